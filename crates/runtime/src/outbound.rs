//! HTTP requests to addresses that the operator has set.

use std::time::Duration;

use anyhow::{Context, anyhow};
use bytes::Bytes;
pub use http::{Request, Response, Uri};
use http_body_util::{BodyExt, Full, Limited};
use hyper_rustls::{ConfigBuilderExt, HttpsConnector, HttpsConnectorBuilder};
use hyper_util::{client::legacy, rt::TokioExecutor};
use rustls::{ClientConfig, RootCertStore};
use tokio::time::timeout;

const LARGEST_REPLY: usize = 1 << 20;

/// Speaks HTTP/1.1, with or without TLS. It follows no redirect and uses no proxy.
#[derive(Clone)]
pub struct Client(legacy::Client<HttpsConnector<legacy::connect::HttpConnector>, Full<Bytes>>);

impl Client {
    /// Trusts the system's certificate authorities, or those that `SSL_CERT_FILE` and `SSL_CERT_DIR` name.
    pub fn new() -> anyhow::Result<Self> {
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but is the provider that tonic links")]
        let provider = rustls::crypto::ring::default_provider();
        let tls = ClientConfig::builder_with_provider(provider.into()).with_safe_default_protocol_versions()?;
        // A machine with no certificates can still use plain HTTP.
        let tls =
            tls.clone().with_native_roots().unwrap_or_else(|_| tls.with_root_certificates(RootCertStore::empty()));
        let connector = HttpsConnectorBuilder::new().with_tls_config(tls.with_no_client_auth());
        Ok(Self(legacy::Client::builder(TokioExecutor::new()).build(connector.https_or_http().enable_http1().build())))
    }

    /// Sends `request`, and reads a reply of up to 1 MiB within `deadline`.
    pub async fn send(&self, request: Request<Vec<u8>>, deadline: Duration) -> anyhow::Result<Response<Bytes>> {
        let exchange = async {
            let (head, body) = self.0.request(request.map(Full::from)).await?.into_parts();
            let body = Limited::new(body, LARGEST_REPLY).collect().await.map_err(|error| anyhow!(error))?;
            Ok(Response::from_parts(head, body.to_bytes()))
        };
        timeout(deadline, exchange).await.with_context(|| format!("no answer within {deadline:?}"))?
    }
}

/// Reads a setting that must be an `http` or `https` URL.
pub fn url(text: &str) -> Result<Uri, &'static str> {
    let url = crate::text::trim(text).parse::<Uri>().ok();
    let url = url.filter(|url| matches!(url.scheme_str(), Some("http" | "https")) && url.host() != Some(""));
    match url {
        Some(url) if url.authority().is_some_and(|authority| authority.as_str().contains('@')) => {
            Err("a user name or password in the URL would not be sent")
        }
        url => url.ok_or("expected a URL such as https://example.com/path"),
    }
}
