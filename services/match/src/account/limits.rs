//! The rate limits on passwords. They slow whoever guesses, and leave the name's owner alone.

use std::hash::{BuildHasher, Hash, RandomState};

use ddz_runtime::{ClientAddress, GuessLimit, RateLimit};
use ddz_wire::Refusal;

use super::names::NameKey;

const FLAG: &str = "sign-ins-per-minute";
/// Right passwords cost processor time too, so an address may have only this many times the limit hashed.
const HASHES_PER_ADDRESS: u32 = 30;
/// Once a name has had its minute's wrong passwords from anywhere, each address gets this many a minute.
const TRIES_UNDER_ATTACK: u32 = 4;

pub(super) struct PasswordLimits {
    /// Its guesser is a name and an address together.
    wrong: GuessLimit,
    /// Never refuses anyone, since that would lock the owner out. It only raises the cost of being wrong.
    wrong_for_name: RateLimit,
    cost_under_attack: u32,
    hashes: RateLimit,
    hasher: RandomState,
}

impl PasswordLimits {
    pub fn new(per_minute: u32, exempt_loopback: bool) -> Self {
        Self {
            wrong: GuessLimit::per_minute(FLAG, per_minute, exempt_loopback),
            wrong_for_name: RateLimit::per_minute(FLAG, per_minute, exempt_loopback),
            cost_under_attack: per_minute.div_ceil(TRIES_UNDER_ATTACK),
            hashes: RateLimit::per_minute(FLAG, per_minute.saturating_mul(HASHES_PER_ADDRESS), exempt_loopback),
            hasher: RandomState::new(),
        }
    }

    pub fn admit(&self, address: ClientAddress, name: &NameKey) -> Result<(), Refusal> {
        self.wrong.admit(address, self.guesser(address, name))
    }

    pub fn count_wrong(&self, address: ClientAddress, name: &NameKey) -> Result<(), Refusal> {
        let under_attack = !self.wrong_for_name.allows(address, self.key(name.plain()));
        let cost = if under_attack { self.cost_under_attack } else { 1 };
        self.wrong.count_wrong(address, self.guesser(address, name), cost)
    }

    pub fn count_hash(&self, address: ClientAddress) -> Result<(), Refusal> {
        self.hashes.check(address)
    }

    /// By the plain key, since every spelling that shares it can reach one account.
    fn guesser(&self, address: ClientAddress, name: &NameKey) -> u128 {
        self.key((address.network(), name.plain()))
    }

    fn key(&self, value: impl Hash) -> u128 {
        self.hasher.hash_one(value).into()
    }
}
