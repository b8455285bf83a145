//! Checks a token's signature, and that it has not been revoked or its player banned. Neither takes a query.

use std::time::Duration;

use ddz_runtime::Secrets;
use ddz_runtime::token::{self, Caller};
use ddz_wire::Refusal;
use tonic::metadata::MetadataMap;
use uuid::Uuid;

use crate::moderation::Restrictions;
use crate::moderation::sanctions::Restriction;

#[derive(Clone)]
pub(crate) struct Tokens {
    signer: token::Tokens,
    lifetime: Duration,
    restrictions: Restrictions,
}

impl Tokens {
    pub fn new(secrets: &Secrets, lifetime: Duration, restrictions: Restrictions) -> Self {
        Self { signer: token::Tokens::new(secrets, lifetime), lifetime, restrictions }
    }

    pub fn for_new_guest(&self, id: Uuid) -> Caller {
        self.signer.issue(id)
    }

    /// A token that outlasts the player's last revocation, and falls to any made since the second `read_at`.
    pub fn issue(&self, id: Uuid, restriction: &Restriction, read_at: i64) -> Result<Caller, Refusal> {
        restriction.check_not_banned()?;
        let expires_at = read_at + self.lifetime.as_secs() as i64;
        Ok(self.signer.issue_until(id, expires_at.max(restriction.revoked_through + 1)))
    }

    pub fn verify(&self, token: &str) -> Result<Caller, Refusal> {
        self.signer.verify(token).and_then(|caller| self.check_again(caller))
    }

    /// `None` without an `authorization` header.
    pub fn verify_header(&self, headers: &MetadataMap) -> Option<Result<Caller, Refusal>> {
        Some(self.signer.verify_header(headers.as_ref())?.and_then(|caller| self.check_again(caller)))
    }

    /// Checks that a token which was good still is.
    pub fn check_again(&self, caller: Caller) -> Result<Caller, Refusal> {
        caller.check_fresh()?;
        self.restrictions.admit(&caller).map(|()| caller)
    }
}
