//! The connection to a receiver of traces, set by the variables that OpenTelemetry specifies.

use std::{env, path::Path};

use anyhow::{Context, ensure};
use opentelemetry_otlp::{SpanExporter, WithExportConfig, WithTonicConfig};
use tonic::transport::{Certificate, ClientTlsConfig, Identity};

use crate::pem;

#[derive(Clone, Debug, clap::Args)]
#[group(id = "otlp")]
pub(super) struct Config {
    /// Export traces to this OTLP/gRPC receiver, such as `http://localhost:4317`; `https` uses TLS
    #[arg(long, env = "OTEL_EXPORTER_OTLP_ENDPOINT", value_name = "URL")]
    otlp_endpoint: Option<String>,
}

impl Config {
    /// `None` if no receiver is set.
    pub(super) fn exporter(&self) -> anyhow::Result<Option<SpanExporter>> {
        let flag =
            self.otlp_endpoint.clone().filter(|flag| env::var("OTEL_EXPORTER_OTLP_ENDPOINT").as_ref() != Ok(flag));
        let endpoint = flag.or_else(|| variable("ENDPOINT")).unwrap_or_default();
        let endpoint = match endpoint.trim() {
            "" => return Ok(None),
            url if url.contains("://") => url.to_owned(),
            host if variable("INSECURE").is_some_and(|on| on.eq_ignore_ascii_case("true")) => format!("http://{host}"),
            host => format!("https://{host}"),
        };
        let mut builder = SpanExporter::builder().with_tonic().with_endpoint(&endpoint);
        if !endpoint.starts_with("http://") {
            ensure!(endpoint.starts_with("https://"), "--otlp-endpoint must look like http://HOST:4317, or https://");
            builder = builder.with_tls_config(tls()?);
        }
        builder.build().map(Some).context("cannot export traces")
    }
}

fn tls() -> anyhow::Result<ClientTlsConfig> {
    let file = |name: &str| {
        let text = variable(name).map(|path| pem::read(Path::new(&path))).transpose();
        text.with_context(|| format!("OTEL_EXPORTER_OTLP_{name}"))
    };
    let tls = match file("CERTIFICATE")? {
        Some(authority) => ClientTlsConfig::new().ca_certificate(Certificate::from_pem(authority)),
        None => ClientTlsConfig::new().with_native_roots(),
    };
    let (certificate, key) = (file("CLIENT_CERTIFICATE")?, file("CLIENT_KEY")?);
    ensure!(
        certificate.is_some() == key.is_some(),
        "set both OTEL_EXPORTER_OTLP_CLIENT_CERTIFICATE and OTEL_EXPORTER_OTLP_CLIENT_KEY, or neither"
    );
    Ok(match certificate.zip(key) {
        Some((certificate, key)) => tls.identity(Identity::from_pem(certificate, key)),
        None => tls,
    })
}

/// The setting for traces, or else the one for every signal. An empty variable is unset.
fn variable(name: &str) -> Option<String> {
    let read = |signal| env::var(format!("OTEL_EXPORTER_OTLP_{signal}{name}")).ok().filter(|value| !value.is_empty());
    read("TRACES_").or_else(|| read(""))
}
