//! What `sslmode` and the certificate files mean to libpq, said in sqlx's terms.

use std::{
    env,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, bail, ensure};
use rustls::{
    CertificateError, ClientConfig, RootCertStore,
    pki_types::{CertificateDer, PrivateKeyDer, ServerName, pem::PemObject},
};
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use tokio_rustls::TlsConnector;

use crate::text;

/// The parameters that [`secure`] takes, in order.
pub(super) const PARAMETERS: [&str; 4] = ["sslmode", "sslrootcert", "sslcert", "sslkey"];
pub(super) const WRONG_AUTHORITY: &str = "sslrootcert must hold the authority that signed the server's certificate";
const SSL_REQUEST: [u8; 8] = [0, 0, 0, 8, 4, 210, 22, 47];

/// Applies the parameters. It also gives the PEM of the only authorities to trust, if they name any.
pub(super) fn secure(
    options: PgConnectOptions,
    [mode, root, cert, key]: [Option<String>; 4],
) -> anyhow::Result<(PgConnectOptions, Option<Vec<u8>>)> {
    use PgSslMode::{Allow, Disable, Prefer, Require, VerifyCa, VerifyFull};
    let mode = mode.map(|mode| mode.parse::<PgSslMode>()).transpose().ok();
    let mode = mode.context("sslmode must be disable, allow, prefer, require, verify-ca or verify-full")?;
    let system = root.as_deref() == Some("system");
    let root = root.map(PathBuf::from).or_else(|| usual_file("root.crt")).filter(|_| !system);
    let mode = match mode {
        None | Some(VerifyFull) if system => VerifyFull,
        Some(_) if system => bail!("sslrootcert=system needs sslmode=verify-full"),
        Some(Disable) => return Ok((options.ssl_mode(Disable), None)),
        Some(Require) if root.is_some() => VerifyCa,
        Some(VerifyCa) if root.is_none() => bail!("sslmode=verify-ca needs sslrootcert; or use sslmode=verify-full"),
        // For `allow` sqlx never tries TLS, and so would fail where the server demands it.
        None | Some(Allow) => Prefer,
        Some(mode) => mode,
    };
    let root = root.filter(|_| !matches!(mode, Prefer)).map(|path| pem::<CertificateDer>("sslrootcert", &path));
    let root = root.transpose()?;
    let options = options.ssl_mode(mode).ssl_root_cert_from_pem(root.clone().unwrap_or_default());

    let Some(cert) = cert.map(PathBuf::from).or_else(|| usual_file("postgresql.crt")) else {
        ensure!(key.is_none(), "sslkey needs sslcert");
        return Ok((options, root));
    };
    let key = key.map(PathBuf::from).or_else(|| usual_file("postgresql.key")).context("sslcert needs sslkey")?;
    let (cert, key) = (pem::<CertificateDer>("sslcert", &cert)?, pem::<PrivateKeyDer>("sslkey", &key)?);
    Ok((options.ssl_client_cert_from_pem(cert).ssl_client_key_from_pem(key), root))
}

/// A file that libpq uses unasked, if it is there.
fn usual_file(name: &str) -> Option<PathBuf> {
    Some(env::home_dir()?.join(".postgresql").join(name)).filter(|path| path.is_file())
}

/// Reads a file that must hold a `T`. A variable such as `PGSSLROOTCERT` may hold the PEM itself.
fn pem<T: PemObject>(name: &str, path: &Path) -> anyhow::Result<Vec<u8>> {
    let (pem, place) = match path.to_str().filter(|inline| inline.contains("-----BEGIN")) {
        Some(inline) => (inline.to_owned(), name.to_owned()),
        None => {
            let place = format!("the {name} file {path:?}");
            (text::read(path).with_context(|| format!("cannot read {place}"))?, place)
        }
    };
    ensure!(T::from_pem_slice(pem.as_bytes()).is_ok(), "{place} is not PEM of the right kind, or is encrypted");
    Ok(pem.into_bytes())
}

/// Refuses a server that `authorities` did not sign.
///
/// sqlx always trusts the system's authorities as well, so a wrong `sslrootcert` could otherwise go unnoticed.
pub(super) async fn check_signer(host: &str, port: u16, authorities: &[u8]) -> anyhow::Result<()> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(CertificateDer::pem_slice_iter(authorities).flatten());
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but is the provider that sqlx links")]
    let config = ClientConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = config.with_safe_default_protocol_versions()?.with_root_certificates(roots).with_no_client_auth();

    let host = host.trim_matches(['[', ']']);
    let mut stream = TcpStream::connect((host, port)).await?;
    stream.write_all(&SSL_REQUEST).await?;
    stream.read_u8().await?;
    let error = match TlsConnector::from(Arc::new(config)).connect(ServerName::try_from(host.to_owned())?, stream).await
    {
        Ok(mut stream) => return Ok(stream.shutdown().await?),
        Err(error) => error,
    };
    // Whatever else is wrong, such as the name, sqlx has judged as `sslmode` asks.
    use CertificateError::{BadSignature, UnknownIssuer};
    let cause = error.get_ref().and_then(|error| error.downcast_ref());
    ensure!(!matches!(cause, Some(rustls::Error::InvalidCertificate(UnknownIssuer | BadSignature))), WRONG_AUTHORITY);
    Ok(())
}
