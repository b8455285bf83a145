//! Which language the user reads.

use std::env;

use ddz_wire::Language;

/// The `--lang` option.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct LanguageOption {
    /// The language [default: from LC_ALL, LC_MESSAGES or LANG]
    #[arg(long, value_enum)]
    lang: Option<Lang>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Lang {
    En,
    Zh,
}

impl LanguageOption {
    /// The language asked for, or else the locale's.
    pub fn language(self) -> Language {
        let mut settings = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().filter_map(|name| env::var(name).ok());
        match (self.lang, settings.find(|setting| !setting.is_empty())) {
            (Some(Lang::Zh), _) => Language::Chinese,
            (None, Some(locale)) if locale.starts_with("zh") => Language::Chinese,
            _ => Language::English,
        }
    }
}
