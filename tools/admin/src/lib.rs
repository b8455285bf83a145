//! `ddz admin`: every call of `AdminService` as a command. The commands and their flags come from the contract.

mod call;
mod commands;
mod output;
mod request;

use std::env;
use std::io::{self, ErrorKind, Write};

use anyhow::Context;
use clap::{ArgMatches, Command, FromArgMatches};
use ddz_client::{LanguageOption, Server};

/// The command line of `ddz admin`.
pub struct Args(ArgMatches);

impl clap::Args for Args {
    fn augment_args(command: Command) -> Command {
        // Deferred, so that the other commands of `ddz` do not pay for reading the contract.
        command.defer(commands::add_all)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Args {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0 = matches.clone();
        Ok(())
    }
}

/// Makes the call, and prints its reply as JSON.
pub async fn run(Args(matches): Args) -> anyhow::Result<()> {
    let (name, flags) = matches.subcommand().context("name a call; `ddz admin --help` lists them")?;
    let method = commands::method(name).context("there is no such call")?;
    let request = request::from_flags(&method.input(), flags)?;
    // It has no flag, since other users of a machine can read a command line.
    let key = env::var("DDZ_ADMIN_KEY").ok().filter(|key| !key.is_empty());
    let key = key.context("set DDZ_ADMIN_KEY to the server's own key, or to the secret of a named one")?;
    let server = Server { address: matches.get_one::<String>(commands::SERVER).cloned().unwrap_or_default() };
    let language = LanguageOption::from_arg_matches(&matches)?.language();
    let reply = call::make(&server, &key, language, &method, request).await?;
    match writeln!(io::stdout(), "{}", output::json(&reply)?) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}
