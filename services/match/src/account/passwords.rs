use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use ddz_wire::{Reason, Refusal};
use tokio::sync::Semaphore;
use unicode_normalization::UnicodeNormalization;

use super::refusals::bad_credentials;
use crate::refusals;

const LENGTH: RangeInclusive<usize> = 8..=128;
/// Each hash takes 19 MB and tens of milliseconds of a core that tables need too.
const HASHES_AT_ONCE: usize = 2;
const LONGEST_QUEUE: Duration = Duration::from_secs(5);

/// Argon2id, off the async threads and a few at a time.
pub(super) struct Passwords(Arc<Semaphore>);

impl Passwords {
    pub fn new() -> Self {
        Self(Arc::new(Semaphore::new(HASHES_AT_ONCE)))
    }

    pub async fn hash(&self, password: &str) -> Result<String, Refusal> {
        if !LENGTH.contains(&password.chars().count()) {
            let (least, most) = LENGTH.into_inner();
            let (english, chinese) =
                (format!("use {least} to {most} characters"), format!("请用 {least} 到 {most} 个字符"));
            return Err(Refusal::new(Reason::BadPassword, english, chinese).in_field("password"));
        }
        let hash = self.work(password, |password| Argon2::default().hash_password(password)).await?;
        Ok(hash.map_err(refusals::internal)?.to_string())
    }

    /// An unknown name is refused at once. That tells nothing, since registered names are public.
    pub async fn verify(&self, password: &str, hash: String) -> Result<(), Refusal> {
        let verified = self.work(password, move |password| Argon2::default().verify_password(password, hash.as_str()));
        verified.await?.map_err(|_| bad_credentials())
    }

    async fn work<T: Send + 'static>(
        &self,
        password: &str,
        job: impl FnOnce(&[u8]) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        // Keyboards differ in how they compose the same characters.
        let password: String = password.nfkc().collect();
        let turn = tokio::time::timeout(LONGEST_QUEUE, self.0.clone().acquire_owned()).await;
        let permit = turn.ok().and_then(Result::ok).ok_or_else(Refusal::unavailable)?;
        let done = tokio::task::spawn_blocking(move || (job(password.as_bytes()), permit));
        Ok(done.await.map_err(refusals::internal)?.0)
    }
}
