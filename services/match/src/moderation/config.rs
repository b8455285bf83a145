use std::time::Duration;

use ddz_runtime::duration;

/// The settings of filters, kept chat and reports.
#[derive(Clone, Debug, clap::Args)]
#[group(id = "moderation")]
#[command(next_help_heading = "Moderation")]
pub(crate) struct Config {
    /// A text file of words that names and chat may not have, one to a line. It is read again when it changes
    #[arg(long, env = "DDZ_WORD_LIST", value_name = "FILE")]
    pub word_list: Option<String>,

    /// Where to ask whether a name or a line of chat is allowed
    #[arg(long, env = "DDZ_FILTER_URL", value_name = "URL", hide_env_values = true)]
    pub filter_url: Option<String>,

    /// Sent to --filter-url as a bearer token
    #[arg(long, env = "DDZ_FILTER_TOKEN", value_name = "TOKEN", hide_env_values = true)]
    pub filter_token: Option<String>,

    /// How long to wait for --filter-url
    #[arg(long, env = "DDZ_FILTER_TIMEOUT", value_name = "TIME", default_value = "2s", value_parser = duration)]
    pub filter_timeout: Duration,

    /// What becomes of a name or a line of chat while --filter-url is slow or down
    #[arg(long, env = "DDZ_FILTER_FAILURE", value_name = "ACTION", default_value = "refuse")]
    pub filter_failure: OnFailure,

    /// How long chat and closed reports are kept; 0 for ever. The chat around a report stays as long as the report
    #[arg(long, env = "DDZ_KEEP_CHAT", value_name = "TIME", default_value = "7d", value_parser = duration)]
    pub keep_chat: Duration,

    /// Reports a minute from each player; 0 for no limit
    #[arg(long, env = "DDZ_REPORTS_PER_MINUTE", value_name = "N", default_value_t = 10)]
    pub reports_per_minute: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(crate) enum OnFailure {
    Refuse,
    Allow,
}
