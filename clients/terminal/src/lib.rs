//! `ddz play`: Dou Dizhu in a terminal, over the public API only.

mod app;
mod calls;
mod command;
mod house_rules;
mod input;
mod look;
mod pages;
mod table;
mod tty;
mod widgets;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{anyhow, ensure};
use ddz_client::{Connection, Identities, LanguageOption, Link, ServerOption};

use crate::app::App;
use crate::look::Look;

/// The options of `ddz play`.
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    server: ServerOption,
    /// Play as the remembered player of this name, or as a new guest [default: whoever played last]
    #[arg(long)]
    name: Option<String>,
    /// Go straight to the table with this code or invitation link
    #[arg(long, value_name = "CODE")]
    join: Option<String>,
    #[command(flatten)]
    lang: LanguageOption,
    /// Draw suits and frames with ASCII characters only
    #[arg(long)]
    ascii: bool,
    /// Where players are remembered [default: ddz in the user's config folder]
    #[arg(long, env = "DDZ_CONFIG_DIR", value_name = "DIR")]
    config_dir: Option<PathBuf>,
}

/// Plays until the user quits or a signal comes. The terminal is left as it was found, on errors too.
pub async fn run(args: Args) -> anyhow::Result<()> {
    // An error may quote the server, and it is printed outside the screen's own filter.
    play(args).await.map_err(|error| anyhow!(look::harmless(&format!("{error:#}"))))
}

async fn play(args: Args) -> anyhow::Result<()> {
    ensure!(io::stdin().is_terminal() && io::stdout().is_terminal(), "ddz play needs a terminal for input and output");
    let language = args.lang.language();
    let link = args.join.as_deref().and_then(Link::find);
    let server = Connection::open(&args.server.choose(link.as_ref()), language).await?;
    let identities = Identities::new(args.config_dir, server.address())?;
    let invitation = args.join.map(|text| pages::by_invitation(text, false));
    let app = App::start(server, identities, Look { language, ascii: args.ascii }, args.name, invitation).await?;
    tty::show(app).await
}
