//! TLS for the public port, with a certificate that can be renewed in place.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::{Duration, SystemTime},
};

use anyhow::{Context, ensure};
use rustls::{
    ServerConfig,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
};
use tokio::net::TcpStream;
use tokio_rustls::{TlsAcceptor, server::TlsStream};

use crate::{lock, pem};

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);

type Modified = [Option<SystemTime>; 2];

pub(super) struct Tls {
    certificate: PathBuf,
    key: PathBuf,
    loaded: Mutex<(Modified, TlsAcceptor)>,
}

impl Tls {
    pub(super) fn load(certificate: PathBuf, key: PathBuf) -> anyhow::Result<Self> {
        let loaded = Mutex::new((modified(&certificate, &key), read(&certificate, &key)?));
        Ok(Self { certificate, key, loaded })
    }

    pub(super) async fn accept(&self, stream: TcpStream) -> Option<Box<TlsStream<TcpStream>>> {
        tokio::time::timeout(HANDSHAKE_TIMEOUT, self.acceptor().accept(stream)).await.ok()?.ok().map(Box::new)
    }

    fn acceptor(&self) -> TlsAcceptor {
        let modified = modified(&self.certificate, &self.key);
        let mut loaded = lock(&self.loaded);
        if loaded.0 != modified {
            loaded.0 = modified;
            match read(&self.certificate, &self.key) {
                Ok(acceptor) => loaded.1 = acceptor,
                Err(error) => tracing::warn!(error = format!("{error:#}"), "keeping the old TLS certificate"),
            }
        }
        loaded.1.clone()
    }
}

fn modified(certificate: &Path, key: &Path) -> Modified {
    [certificate, key].map(|file| file.metadata().ok()?.modified().ok())
}

fn read(certificate: &Path, key: &Path) -> anyhow::Result<TlsAcceptor> {
    let chain: Vec<_> = CertificateDer::pem_slice_iter(pem::read(certificate)?.as_bytes())
        .collect::<Result<_, _>>()
        .with_context(|| format!("cannot read the certificate {certificate:?}"))?;
    ensure!(!chain.is_empty(), "{certificate:?} holds no PEM certificate");
    let private = PrivateKeyDer::from_pem_slice(pem::read(key)?.as_bytes())
        .with_context(|| format!("{key:?} holds no PEM private key without a password"))?;
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but is the provider that tonic and sqlx link")]
    let provider = rustls::crypto::ring::default_provider();
    let mut config = ServerConfig::builder_with_provider(Arc::new(provider))
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, private)
        .with_context(|| format!("cannot serve {certificate:?} with the key {key:?}"))?;
    config.alpn_protocols = vec![b"h2".into(), b"http/1.1".into()];
    Ok(Arc::new(config).into())
}
