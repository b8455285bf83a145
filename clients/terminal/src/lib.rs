//! `ddz play`: Dou Dizhu in a terminal, over the public API only.

mod app;
mod identity;
mod link;
mod look;
mod pages;
mod server;
mod table;
mod tty;
mod witness;

use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{anyhow, ensure};
use ddz_wire::Language;

use crate::app::App;
use crate::identity::Identities;
use crate::look::Look;
use crate::server::Server;

/// The options of `ddz play`.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The server, as http://HOST:PORT or https://HOST
    #[arg(long, env = "DDZ_SERVER", default_value = "http://127.0.0.1:50051", value_name = "URL")]
    server: String,
    /// Play as the remembered player of this name, or as a new guest [default: whoever played last]
    #[arg(long)]
    name: Option<String>,
    /// Go straight to the table with this code
    #[arg(long, value_name = "CODE")]
    join: Option<String>,
    /// The language [default: from LC_ALL, LC_MESSAGES or LANG]
    #[arg(long, value_enum)]
    lang: Option<Lang>,
    /// Draw suits and frames with ASCII characters only
    #[arg(long)]
    ascii: bool,
    /// Where players are remembered [default: ddz in the user's config folder]
    #[arg(long, env = "DDZ_CONFIG_DIR", value_name = "DIR")]
    config_dir: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Lang {
    En,
    Zh,
}

/// Plays until the user quits or a signal comes. The terminal is left as it was found, on errors too.
pub async fn run(args: Args) -> anyhow::Result<()> {
    // An error may quote the server, and it is printed outside the screen's own filter.
    play(args).await.map_err(|error| anyhow!(look::harmless(&format!("{error:#}"))))
}

async fn play(args: Args) -> anyhow::Result<()> {
    ensure!(io::stdin().is_terminal() && io::stdout().is_terminal(), "ddz play needs a terminal for input and output");
    let language = match args.lang.unwrap_or_else(locale_lang) {
        Lang::En => Language::English,
        Lang::Zh => Language::Chinese,
    };
    let server = Server::connect(&args.server, language).await?;
    let identities = Identities::new(args.config_dir, server.address())?;
    let app = App::start(server, identities, Look { language, ascii: args.ascii }, args.name, args.join).await?;
    tty::show(app).await
}

fn locale_lang() -> Lang {
    let mut settings = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().filter_map(|name| env::var(name).ok());
    match settings.find(|setting| !setting.is_empty()) {
        Some(locale) if locale.starts_with("zh") => Lang::Zh,
        _ => Lang::En,
    }
}
