//! The deployment's secrets, and the keys derived from them.

use std::{fmt, sync::Arc};

use anyhow::ensure;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use crate::text;

const MIN_BYTES: usize = 32;
/// Catches padding such as `aaaa…`. Random hex of the shortest length falls below it about once in 10¹⁰ times.
const MIN_DISTINCT_BYTES: usize = 6;

/// The secret that signs, followed by any others that are accepted during a rotation.
#[derive(Clone)]
pub struct Secrets(Arc<[String]>);

impl Secrets {
    /// Checks that every secret is strong enough. White space around a secret is not part of it, nor is a byte order mark.
    pub fn new(current: &str, also_accepted: &[String]) -> anyhow::Result<Self> {
        let mut secrets = vec![strong("DDZ_SECRET", current)?];
        for secret in also_accepted.iter().filter(|secret| !text::trim(secret).is_empty()) {
            secrets.push(strong("each of DDZ_ACCEPTED_SECRETS", secret)?);
        }
        Ok(Self(secrets.into()))
    }

    /// Makes a secret that no other process knows.
    pub fn random() -> Self {
        Self(Arc::new([generate()]))
    }

    /// Derives one key per secret for `purpose`. Sign with the first, and accept any.
    pub fn keys(&self, purpose: &str) -> Vec<[u8; 32]> {
        let derive = |secret: &String| mac(secret.as_bytes(), "ddz/v1/").chain_update(purpose).finalize();
        self.0.iter().map(|secret| derive(secret).into_bytes().into()).collect()
    }
}

impl fmt::Debug for Secrets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Secrets").finish_non_exhaustive()
    }
}

pub(crate) fn generate() -> String {
    hex::encode(rand::random::<[u8; 32]>())
}

pub(crate) fn mac(key: &[u8], message: &str) -> Hmac<Sha256> {
    Hmac::<Sha256>::new_from_slice(key).expect("HMAC takes a key of any length").chain_update(message)
}

/// The secret in the setting `name`, without the white space around it, if it is strong enough.
pub fn strong(name: &str, secret: &str) -> anyhow::Result<String> {
    const ADVICE: &str = "make one with `openssl rand -hex 32`";
    let secret = text::trim(secret);
    ensure!(secret.len() >= MIN_BYTES, "{name} must be at least {MIN_BYTES} bytes, not {}; {ADVICE}", secret.len());
    ensure!(!secret.contains(','), "{name} must have no comma, since commas separate lists of secrets; {ADVICE}");
    let distinct = secret.bytes().collect::<std::collections::HashSet<_>>().len();
    ensure!(distinct >= MIN_DISTINCT_BYTES, "{name} is too repetitive to be a secret; {ADVICE}");
    Ok(secret.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    const OLD: &str = "0123456789abcdef0123456789abcdef";
    const NEW: &str = "fedcba9876543210fedcba9876543210";

    #[test]
    fn keys_differ_by_purpose_and_put_the_signing_one_first() {
        let old = Secrets::new(OLD, &[]).unwrap();
        let new = Secrets::new(NEW, &[]).unwrap();
        let both = Secrets::new(&format!("{NEW}\n"), &[OLD.into(), String::new()]).unwrap();
        assert_eq!(both.keys("a"), [new.keys("a")[0], old.keys("a")[0]]);
        assert_ne!(old.keys("a"), old.keys("b"));
    }

    #[test]
    fn unusable_secrets_are_refused_without_being_shown() {
        for weak in ["hunter2", &"ab".repeat(30), &format!("{OLD},{NEW}")] {
            for result in [Secrets::new(weak, &[]), Secrets::new(OLD, &[weak.into()])] {
                assert!(!result.unwrap_err().to_string().contains(weak));
            }
        }
    }
}
