//! Reads a database URL as libpq does, and refuses one whose meaning cannot be kept.
//!
//! sqlx alone would skip a parameter that it does not know, even one that asks for security, and log its value.

use std::{collections::BTreeMap, env};

use anyhow::{Context, bail, ensure};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use sqlx::{
    ConnectOptions,
    postgres::{PgConnectOptions, PgSslMode},
};
use tracing::subscriber::{NoSubscriber, with_default};

use super::tls;
use crate::text;

const SHAPE: &str = "the database URL must look like postgres://USER:PASSWORD@HOST:5432/DATABASE";

/// Those that sqlx reads as libpq does.
const PASSED_ON: [&str; 9] = [
    "host",
    "hostaddr",
    "port",
    "dbname",
    "user",
    "password",
    "application_name",
    "options",
    "statement-cache-capacity",
];
/// Those that only tune what ddz has its own time limits and settings for.
const IGNORED: [&str; 14] = [
    "connect_timeout",
    "tcp_user_timeout",
    "keepalives",
    "keepalives_idle",
    "keepalives_interval",
    "keepalives_count",
    "client_encoding",
    "fallback_application_name",
    "load_balance_hosts",
    "sslcompression",
    "sslnegotiation",
    "sslsni",
    "krbsrvname",
    "gsslib",
];
/// Those that are met only with these values.
const RESTRICTED: [(&str, &[&str]); 6] = [
    ("target_session_attrs", &["any", "read-write", "primary"]),
    ("channel_binding", &["disable", "prefer"]),
    ("gssencmode", &["disable", "prefer"]),
    ("sslcertmode", &["allow"]),
    ("ssl_min_protocol_version", &["TLSv1", "TLSv1.1", "TLSv1.2"]),
    ("ssl_max_protocol_version", &["TLSv1.3"]),
];
/// How the names begin that bear on security, or on which server is meant.
const NEVER_SKIPPED: [&str; 9] = ["ssl", "tls", "require", "gss", "oauth", "scram", "service", "passfile", "target"];
/// The variables that libpq reads for a connection over TCP, where the URL says nothing.
const VARIABLES: [(&str, &str); 12] = [
    ("sslmode", "PGSSLMODE"),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("sslcert", "PGSSLCERT"),
    ("sslkey", "PGSSLKEY"),
    ("sslcrl", "PGSSLCRL"),
    ("sslcrldir", "PGSSLCRLDIR"),
    ("sslcertmode", "PGSSLCERTMODE"),
    ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION"),
    ("channel_binding", "PGCHANNELBINDING"),
    ("gssencmode", "PGGSSENCMODE"),
    ("require_auth", "PGREQUIREAUTH"),
    ("target_session_attrs", "PGTARGETSESSIONATTRS"),
];

type Parameters = BTreeMap<String, String>;

/// All that a URL says.
pub(super) struct Target {
    pub options: PgConnectOptions,
    /// The name or address that is dialled.
    pub host: String,
    /// The only authorities to trust, as PEM, if it names any.
    pub authorities: Option<Vec<u8>>,
}

/// Reads a `postgres://` URL. The error never repeats it, since it may hold a password.
pub fn parse_url(url: &str) -> anyhow::Result<PgConnectOptions> {
    Ok(read(url)?.options)
}

pub(super) fn read(url: &str) -> anyhow::Result<Target> {
    let mut parameters = split(text::trim(url))?;
    let address = parameters.get("hostaddr").cloned().or(env::var("PGHOSTADDR").ok());
    let mut options = destination(&mut parameters)?.extra_float_digits(None).disable_statement_logging();
    if options.get_application_name().is_none() {
        options = options.application_name("ddz");
    }
    let over_tcp = options.get_socket().is_none() && !options.get_host().starts_with('/');
    for (name, variable) in VARIABLES.into_iter().filter(|_| over_tcp) {
        if let Some(value) = env::var(variable).ok().filter(|value| !value.is_empty()) {
            parameters.entry(name.into()).or_insert(value);
        }
    }
    let tls = tls::PARAMETERS.map(|name| parameters.remove(name));
    for (name, value) in parameters.iter().filter(|(name, _)| !IGNORED.contains(&name.as_str())) {
        match RESTRICTED.iter().find(|restricted| restricted.0 == name) {
            Some((_, met)) if met.contains(&value.as_str()) => {}
            Some((_, met)) => bail!("ddz supports the database parameter {name} only as {}", met.join(" or ")),
            None if NEVER_SKIPPED.iter().any(|start| name.to_lowercase().starts_with(start)) => {
                bail!("ddz does not support the database parameter {name:?}; leave it out")
            }
            // Hosted databases hand out URLs with parameters for other drivers.
            None => tracing::warn!(name, "skipping a database parameter that ddz does not know"),
        }
    }
    let (options, authorities) =
        if over_tcp { tls::secure(options, tls)? } else { (options.ssl_mode(PgSslMode::Disable), None) };
    Ok(Target { host: address.unwrap_or_else(|| options.get_host().into()), options, authorities })
}

/// Gives every part of the URL by the name of its parameter.
fn split(url: &str) -> anyhow::Result<Parameters> {
    let rest = url.strip_prefix("postgres://").or(url.strip_prefix("postgresql://")).context(SHAPE)?;
    // A password may hold `?`, `#` and `@`, but not `/`.
    let before_path = &rest[..rest.find('/').unwrap_or(rest.len())];
    let (login, rest) = before_path.rfind('@').map_or(("", rest), |at| (&rest[..at], &rest[at + 1..]));
    let (user, password) = login.split_once(':').unwrap_or((login, ""));
    let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
    let (address, database) = rest.split_once('/').unwrap_or((rest, ""));
    ensure!(!database.contains('@'), "{SHAPE}; write a / in the password as %2F, and an @ in the database as %40");
    ensure_one_host(address)?;
    let (host, port) = address.rsplit_once(':').filter(|(_, port)| !port.contains(']')).unwrap_or((address, ""));

    let mut parts = vec![("user", user), ("password", password), ("host", host), ("port", port), ("dbname", database)];
    for pair in query.split('&').filter(|pair| !pair.is_empty()) {
        parts.push(match pair.split_once('=').with_context(|| format!("{SHAPE}?NAME=VALUE&NAME=VALUE"))? {
            ("ssl", "true") => ("sslmode", "require"),
            ("ssl-mode", value) => ("sslmode", value),
            ("ssl-root-cert" | "ssl-ca", value) => ("sslrootcert", value),
            ("ssl-cert", value) => ("sslcert", value),
            ("ssl-key", value) => ("sslkey", value),
            pair => pair,
        });
    }
    let decode = |text: &str| percent_decode_str(text).decode_utf8().map(String::from).ok().context(SHAPE);
    let given = parts.into_iter().filter(|(_, value)| !value.is_empty());
    given
        .map(|(name, value)| {
            // URL builders write the spaces between options as `+`.
            let value = if name.starts_with("options") { value.replace('+', " ") } else { value.into() };
            Ok((decode(name)?, decode(&value)?))
        })
        .collect()
}

/// Takes out the parameters that say where to connect, and as whom.
fn destination(parameters: &mut Parameters) -> anyhow::Result<PgConnectOptions> {
    let encode = |text: &str| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string();
    let mut url = String::from("postgres:///?");
    for (name, value) in
        parameters.extract_if(.., |name, _| PASSED_ON.contains(&&**name) || name.starts_with("options["))
    {
        match &*name {
            "host" | "hostaddr" => ensure_one_host(&value)?,
            "port" => ensure!(value.parse::<u16>().is_ok(), "{SHAPE} (invalid port number)"),
            _ => {}
        }
        url += &format!("{}={}&", encode(&name), encode(&value));
    }
    // Only a URL makes sqlx read `~/.pgpass`, and it would log a malformed line of that file.
    let options: PgConnectOptions = with_default(NoSubscriber::new(), || url.parse()).ok().context(SHAPE)?;
    ensure_one_host(options.get_host())?;
    Ok(options)
}

fn ensure_one_host(hosts: &str) -> anyhow::Result<()> {
    ensure!(!hosts.contains(','), "the database URL names several hosts; give one address that follows the primary");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(url: &str) -> String {
        split(url).unwrap().iter().map(|(name, value)| format!("{name}={value};")).collect()
    }

    #[test]
    fn a_url_is_split_as_libpq_splits_it() {
        assert_eq!(parts("postgres://"), "");
        assert_eq!(parts("postgresql://a:b?#+@c@h:1/d"), "dbname=d;host=h;password=b?#+@c;port=1;user=a;");
        assert_eq!(parts("postgres://[::1]/d?password=a+b%2F"), "dbname=d;host=[::1];password=a+b/;");
        assert_eq!(parts("postgres://[::1]:7?ssl=true"), "host=[::1];port=7;sslmode=require;");
        assert_eq!(parts("postgres://%2Frun/d?user=a@b&dbname=e"), "dbname=e;host=/run;user=a@b;");
        assert_eq!(parts("postgres://h?options=-c+a%3Db"), "host=h;options=-c a=b;");
    }

    #[test]
    fn a_url_from_a_file_may_have_a_byte_order_mark_and_a_line_end() {
        let options =
            parse_url("\u{feff}postgres://a@h/d?sslmode=disable&connect_timeout=5&schema=public\r\n").unwrap();
        assert_eq!((options.get_username(), options.get_host(), options.get_database()), ("a", "h", Some("d")));
    }

    #[test]
    fn what_cannot_be_honoured_is_refused_by_name_and_never_by_value() {
        for (url, cause) in [
            ("host=h password=hunter2", "must look like"),
            ("postgres://a:12/hunter2@h/d", "%2F"),
            ("postgres://a:hunter2/d", "port"),
            ("postgres://a:hunter2@h:1,i:2/d", "several hosts"),
            ("postgres://a:hunter2@/d?host=h,i&port=1,2", "several hosts"),
            ("postgres://h/d?hunter2", "NAME=VALUE"),
            ("postgres://h/d?sslpassword=hunter2", "sslpassword"),
            ("postgres://h/d?sslmod=hunter2", "sslmod"),
            ("postgres://h/d?sslmode=hunter2", "sslmode must be"),
            ("postgres://h/d?channel_binding=require", "channel_binding"),
            ("postgres://h/d?target_session_attrs=standby", "target_session_attrs"),
            ("postgres://h/d?sslmode=require&sslrootcert=system", "verify-full"),
            ("postgres://h/d?sslmode=require&sslrootcert=/no/such.crt", "/no/such.crt"),
            ("postgres://h/d?sslmode=require&sslrootcert=/dev/null", "not PEM"),
        ] {
            let error = format!("{:#}", parse_url(url).unwrap_err());
            assert!(error.contains(cause) && !error.contains("hunter2"), "{url}: {error}");
        }
    }
}
