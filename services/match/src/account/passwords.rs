//! Argon2id, off the async threads and a few at a time.

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use argon2::password_hash::phc::{Output, Salt};
use argon2::password_hash::{self, Error};
use argon2::{Algorithm, Argon2, Block, Params, PasswordHash, Version};
use ddz_runtime::lock;
use ddz_wire::{Reason, Refusal};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use unicode_normalization::UnicodeNormalization;

use crate::refusals::internal;

const LENGTH: RangeInclusive<usize> = 8..=128;
/// Each hash takes 19 MB and tens of milliseconds of a core that tables need too.
const HASHES_AT_ONCE: usize = 2;
/// Long enough for a whole school that signs in at once, on a busy machine.
const LONGEST_QUEUE: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub(super) struct Passwords {
    permits: Arc<Semaphore>,
    /// Used again, since the allocator keeps what is freed, and would come to hold a copy for every thread.
    spare_memory: Arc<Mutex<Vec<Vec<Block>>>>,
}

/// The right to hash one password now.
pub(super) struct Hasher {
    permit: OwnedSemaphorePermit,
    spare_memory: Arc<Mutex<Vec<Vec<Block>>>>,
}

impl Passwords {
    pub fn new() -> Self {
        Self { permits: Arc::new(Semaphore::new(HASHES_AT_ONCE)), spare_memory: Arc::default() }
    }

    pub async fn wait_for_hasher(&self) -> Result<Hasher, Refusal> {
        let permit = tokio::time::timeout(LONGEST_QUEUE, self.permits.clone().acquire_owned()).await;
        let permit = permit.ok().and_then(Result::ok).ok_or_else(Refusal::unavailable)?;
        Ok(Hasher { permit, spare_memory: self.spare_memory.clone() })
    }
}

pub(super) fn check_length(field: &str, password: &str) -> Result<(), Refusal> {
    if LENGTH.contains(&password.chars().count()) {
        return Ok(());
    }
    let (least, most) = LENGTH.into_inner();
    let (english, chinese) = (format!("use {least} to {most} characters"), format!("请用 {least} 到 {most} 个字符"));
    Err(Refusal::new(Reason::BadPassword, english, chinese).in_field(field))
}

impl Hasher {
    /// Gives a PHC string.
    pub async fn hash(self, password: &str) -> Result<String, Refusal> {
        let recipe = PasswordHash {
            algorithm: Algorithm::Argon2id.ident(),
            version: Some(Version::V0x13.into()),
            params: Params::default().try_into().map_err(internal)?,
            salt: Some(Salt::new(&rand::random::<[u8; 16]>()).map_err(internal)?),
            hash: None,
        };
        let hash = Some(self.run(password, recipe.clone()).await?);
        Ok(PasswordHash { hash, ..recipe }.to_string())
    }

    pub async fn matches(self, password: &str, stored: &str) -> Result<bool, Refusal> {
        let stored = PasswordHash::new(stored).map_err(internal)?;
        // Outputs are compared in constant time.
        Ok(stored.hash == Some(self.run(password, stored.clone()).await?))
    }

    async fn run(self, password: &str, recipe: PasswordHash) -> Result<Output, Refusal> {
        // Keyboards differ in how they compose the same characters.
        let password: String = password.nfkc().collect();
        let done = tokio::task::spawn_blocking(move || {
            let mut memory = lock(&self.spare_memory).pop().unwrap_or_default();
            let output = derive(password.as_bytes(), &recipe, &mut memory);
            lock(&self.spare_memory).push(memory);
            drop(self.permit);
            output
        });
        done.await.map_err(internal)?.map_err(internal)
    }
}

/// Hashes `password` with the algorithm, costs and salt of `recipe`.
fn derive(password: &[u8], recipe: &PasswordHash, memory: &mut Vec<Block>) -> password_hash::Result<Output> {
    let params = Params::try_from(recipe)?;
    let version = recipe.version.map_or(Ok(Version::default()), Version::try_from)?;
    let mut output = vec![0; params.output_len().unwrap_or(Params::DEFAULT_OUTPUT_LEN)];
    memory.resize(params.block_count(), Block::new());
    let argon2 = Argon2::new(Algorithm::try_from(recipe.algorithm.as_str())?, version, params);
    argon2.hash_password_into_with_memory(password, &recipe.salt.ok_or(Error::SaltInvalid)?, &mut output, memory)?;
    Ok(Output::new(&output)?)
}

#[cfg(test)]
mod tests {
    use argon2::{PasswordHasher, PasswordVerifier};

    use super::*;

    /// The first release used the library's own calls, and may share a database with this one.
    #[tokio::test]
    async fn hashes_are_those_of_the_library_in_both_directions() {
        let passwords = Passwords::new();
        let hasher = async || passwords.wait_for_hasher().await.unwrap();
        let theirs = Argon2::default().hash_password(b"correct horse").unwrap().to_string();
        assert_eq!(hasher().await.matches("ｃorrect horse", &theirs).await, Ok(true));
        assert_eq!(hasher().await.matches("correct house", &theirs).await, Ok(false));

        let ours = hasher().await.hash("correct horse").await.unwrap();
        assert_eq!(Argon2::default().verify_password(b"correct horse", ours.as_str()), Ok(()));
        assert_eq!((ours.len(), ours.rsplitn(3, '$').last()), (theirs.len(), theirs.rsplitn(3, '$').last()));
        assert_ne!(ours, hasher().await.hash("correct horse").await.unwrap());
    }
}
