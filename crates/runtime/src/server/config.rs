//! The settings of the public port.

use std::{net::IpAddr, path::PathBuf, time::Duration};

use ipnet::IpNet;

use super::origins;

/// How the public port treats its callers.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Public port")]
#[group(id = "public-port")]
pub struct Config {
    /// Serve the public port over TLS with this PEM certificate chain, read again when it changes
    #[arg(long, env = "DDZ_TLS_CERT", value_name = "FILE", requires = "tls_key")]
    pub(super) tls_cert: Option<PathBuf>,

    /// The certificate's PEM private key
    #[arg(long, env = "DDZ_TLS_KEY", value_name = "FILE", requires = "tls_cert")]
    pub(super) tls_key: Option<PathBuf>,

    /// Other sites whose pages may call the API, separated by commas, or `*` for any
    #[arg(long, env = "DDZ_ALLOWED_ORIGINS", value_name = "ORIGINS", value_delimiter = ',')]
    #[arg(value_parser = origins::parse)]
    pub(super) allowed_origins: Vec<String>,

    /// Addresses or networks whose `X-Forwarded-For` is believed, separated by commas
    #[arg(long, env = "DDZ_TRUSTED_PROXIES", value_name = "NETWORKS", value_delimiter = ',', value_parser = network)]
    pub(super) trusted_proxies: Vec<IpNet>,

    /// Have reflection list every public service, for a proxy that serves them all at one address
    #[arg(long, env = "DDZ_LIST_ALL_SERVICES", value_parser = clap::builder::BoolishValueParser::new())]
    pub(super) list_all_services: bool,

    /// Apply the limits by address and the rates to loopback clients too
    #[arg(long, env = "DDZ_LIMIT_LOOPBACK", value_parser = clap::builder::BoolishValueParser::new())]
    limit_loopback: bool,

    /// New calls a minute from one player, or from one address for calls without a token; 0 for no limit
    #[arg(long, env = "DDZ_REQUESTS_PER_MINUTE", default_value = "12000", value_name = "N")]
    pub(super) requests_per_minute: u32,

    /// Open connections from one address that is not a trusted proxy; 0 for no limit
    #[arg(long, env = "DDZ_CONNECTIONS_PER_ADDRESS", default_value = "10000", value_name = "N")]
    pub(super) connections_per_address: u32,

    /// Calls open at once on one HTTP/2 connection; further calls wait
    #[arg(long, env = "DDZ_STREAMS_PER_CONNECTION", default_value = "1000", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) streams_per_connection: u32,

    /// Streams that have joined no table, from one player, or from one address for streams without a token; 0 for no limit
    #[arg(long, env = "DDZ_MAX_UNJOINED_STREAMS", default_value = "2000", value_name = "N")]
    pub(super) max_unjoined_streams: u32,

    /// The largest message that a client may send, once it is decompressed
    #[arg(long, env = "DDZ_MAX_MESSAGE_BYTES", default_value = "65536", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(256..=4 << 20))]
    pub(super) max_message_bytes: u32,

    /// How many bytes of large replies may wait for one player, or one address without a token, to read them; 0 for no limit
    #[arg(long, env = "DDZ_UNREAD_BYTES_PER_ADDRESS", default_value = "8000000", value_name = "N")]
    pub(super) unread_bytes_per_address: u32,

    /// Close a connection that has had no call open for this long
    #[arg(long, env = "DDZ_IDLE_TIMEOUT", default_value = "2m", value_name = "TIME", value_parser = idle_timeout)]
    pub(super) idle_timeout: Duration,
}

impl Config {
    /// Whether rate limits leave loopback clients alone.
    pub fn exempt_loopback(&self) -> bool {
        !self.limit_loopback
    }

    /// Whether the public port speaks TLS.
    pub fn uses_tls(&self) -> bool {
        self.tls_cert.is_some()
    }
}

fn idle_timeout(text: &str) -> Result<Duration, &'static str> {
    Some(crate::duration(text)?).filter(|&length| length >= Duration::from_secs(1)).ok_or("give at least 1s")
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
    network.map_err(|_| "expected an address or a network, such as 10.0.0.0/8")
}
