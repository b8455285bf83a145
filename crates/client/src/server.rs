//! Which server to call, and how to reach it.

use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, anyhow, bail};
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};
use tonic::transport::{Certificate, Channel, ClientTlsConfig, Endpoint, Error};

use crate::link::Link;
use crate::text::{decode_text, plain};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

/// The `--server` option.
#[derive(Clone, Debug, Args)]
pub struct Server {
    /// The server, as http://HOST:PORT or https://HOST
    #[arg(long = "server", env = "DDZ_SERVER", default_value = "http://127.0.0.1:50051", value_name = "URL")]
    pub address: String,
}

impl Server {
    /// Where to connect. An address without a scheme is plain HTTP.
    pub fn endpoint(&self) -> anyhow::Result<Endpoint> {
        let address = plain(&self.address);
        let address = address.trim();
        let url = if address.contains("://") { address.to_owned() } else { format!("http://{address}") };
        let endpoint = Endpoint::from_shared(url).ok();
        let endpoint = endpoint.with_context(|| format!("--server {address:?} is no server's address"))?;
        let endpoint = endpoint.connect_timeout(CONNECT_TIMEOUT);
        match endpoint.uri().scheme_str() {
            Some("http") => Ok(endpoint),
            Some("https") => Ok(endpoint.tls_config(trusted_roots()?)?),
            _ => bail!("--server {address:?} must start with http:// or https://"),
        }
    }

    /// Opens a connection, or says in one line why not.
    pub async fn connect(&self) -> anyhow::Result<Channel> {
        self.endpoint()?.connect().await.map_err(|error| self.unreachable(error))
    }

    /// A failure to connect, with what to do about it.
    pub fn unreachable(&self, error: Error) -> anyhow::Error {
        anyhow!("cannot reach {}: {}. Start one with `ddz serve`, or give --server", self.address, root_cause(error))
    }
}

pub(crate) fn root_cause(error: Error) -> String {
    anyhow::Error::from(error).root_cause().to_string()
}

/// The system's roots, or those that `SSL_CERT_FILE` and `SSL_CERT_DIR` name.
fn trusted_roots() -> anyhow::Result<ClientTlsConfig> {
    let setting = |name| env::var_os(name).filter(|value| !value.is_empty());
    let Some(path) = setting("SSL_CERT_FILE") else { return Ok(ClientTlsConfig::new().with_native_roots()) };
    // The TLS library would skip a certificate that follows a byte order mark.
    let read = || anyhow::Ok(Certificate::from_pem(decode_text(&fs::read(&path)?)?.as_bytes()));
    let roots = read().with_context(|| format!("cannot read SSL_CERT_FILE {}", path.display()))?;
    let config = ClientTlsConfig::new().ca_certificate(roots);
    Ok(if setting("SSL_CERT_DIR").is_some() { config.with_native_roots() } else { config })
}

/// The `--server` option of a command that also takes links.
#[derive(Clone, Debug)]
pub struct ServerOption {
    server: Server,
    on_command_line: bool,
}

impl ServerOption {
    /// The first that is given of `--server`, the link's server, `DDZ_SERVER` and the default.
    pub fn choose(&self, link: Option<&Link>) -> Server {
        let linked = link.and_then(|link| link.server.clone()).filter(|_| !self.on_command_line);
        linked.map_or_else(|| self.server.clone(), |address| Server { address })
    }
}

// Derived options cannot tell where their value came from.
impl FromArgMatches for ServerOption {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let on_command_line = matches.value_source("address") == Some(ValueSource::CommandLine);
        Ok(Self { server: Server::from_arg_matches(matches)?, on_command_line })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}

impl Args for ServerOption {
    fn augment_args(command: Command) -> Command {
        Server::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Server::augment_args_for_update(command)
    }
}
