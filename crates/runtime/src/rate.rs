//! Rate limits with bounded memory.

use std::{
    collections::HashMap,
    hash::{BuildHasher, RandomState},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use ddz_wire::{Reason, Refusal};

use crate::{ClientAddress, lock};

const MINUTE: Duration = Duration::from_secs(60);
/// Past this many keys, new callers share this many buckets instead of having one each.
const MAX_KEYS: usize = 100_000;
const SWEEP_EVERY: Duration = Duration::from_secs(10);
/// A whole address may guess wrong this many times as often as one guesser.
const GUESSERS_PER_ADDRESS: u32 = 10;

/// Allows each caller so many uses a minute, all of which may come at once. Clones share their counts.
///
/// It is not built on `governor`, which cannot look at an allowance without spending it, as [`GuessLimit`] must.
#[derive(Clone)]
pub struct RateLimit(Option<Arc<Limit>>);

struct Limit {
    flag_name: &'static str,
    count: u32,
    exempt_loopback: bool,
    buckets: Mutex<Buckets>,
}

/// When each caller's allowance will be whole again. Each use puts that off by its share of a minute.
struct Buckets {
    whole_at: HashMap<u128, Instant>,
    swept_at: Instant,
    hasher: RandomState,
}

impl RateLimit {
    /// Makes the limit that the flag `flag_name` sets. A `count` of 0 switches it off.
    pub fn per_minute(flag_name: &'static str, count: u32, exempt_loopback: bool) -> Self {
        let flag_name = flag_name.trim_start_matches('-');
        metrics::counter!("ddz_limited_total", "limit" => flag_name).increment(0);
        let buckets = Buckets { whole_at: HashMap::new(), swept_at: Instant::now(), hasher: RandomState::new() };
        Self((count > 0).then(|| Arc::new(Limit { flag_name, count, exempt_loopback, buckets: Mutex::new(buckets) })))
    }

    /// Counts one use by `client`'s address.
    pub fn check(&self, client: ClientAddress) -> Result<(), Refusal> {
        self.check_key(client, client.network())
    }

    /// Counts one use by `key`, such as a player's id. `client` only decides whether the caller is exempt.
    pub fn check_key(&self, client: ClientAddress, key: u128) -> Result<(), Refusal> {
        self.check_uses(client, key, 1)
    }

    /// The same, but gives `false` for a refusal, and so adds nothing to the count of callers turned away.
    pub fn allows(&self, client: ClientAddress, key: u128) -> bool {
        self.applying_to(client).is_none_or(|limit| limit.spend(key, 1, Instant::now()).is_ok())
    }

    /// Refuses if `key` has no use left. Otherwise it counts `uses`, which may be none.
    fn check_uses(&self, client: ClientAddress, key: u128, uses: u32) -> Result<(), Refusal> {
        let Some(limit) = self.applying_to(client) else { return Ok(()) };
        limit.spend(key, uses, Instant::now()).map_err(|wait| {
            let (Limit { flag_name, count, .. }, seconds) = (limit, wait.as_secs() + 1);
            exceeded(
                Reason::RateLimited,
                flag_name,
                format!("too fast: {flag_name} is limited to {count}; try again in {seconds} s"),
                format!("操作太频繁：{flag_name} 的上限是 {count}，请在 {seconds} 秒后重试"),
            )
            .with("retry_after_seconds", seconds)
        })
    }

    fn applying_to(&self, client: ClientAddress) -> Option<&Limit> {
        self.0.as_deref().filter(|limit| !(limit.exempt_loopback && client.is_loopback()))
    }
}

impl Limit {
    /// The error is how long `key` must wait for its next use.
    fn spend(&self, key: u128, uses: u32, now: Instant) -> Result<(), Duration> {
        let share = MINUTE / self.count;
        let mut buckets = lock(&self.buckets);
        let key = buckets.bucket_for(key, now);
        let owed = buckets.whole_at.get(&key).map_or(Duration::ZERO, |at| at.saturating_duration_since(now));
        if owed + share > MINUTE {
            return Err(owed + share - MINUTE);
        }
        if uses > 0 {
            buckets.whole_at.insert(key, now + owed + share * uses);
        }
        Ok(())
    }
}

impl Buckets {
    fn bucket_for(&mut self, key: u128, now: Instant) -> u128 {
        if now > self.swept_at + SWEEP_EVERY {
            self.whole_at.retain(|_, at| *at > now);
            self.swept_at = now;
        }
        if self.whole_at.len() < MAX_KEYS || self.whole_at.contains_key(&key) {
            key
        } else {
            u128::from(self.hasher.hash_one(key) % MAX_KEYS as u64)
        }
    }
}

/// Limits wrong guesses at a secret, such as a table code. Right ones cost nothing.
///
/// Each guesser has an allowance, so that one cannot stop the others at a shared address. A new identity is easy to
/// get, so the address has an allowance too, which is larger.
pub struct GuessLimit {
    each: RateLimit,
    address: RateLimit,
}

impl GuessLimit {
    /// Allows each guesser `count` wrong guesses a minute. A `count` of 0 switches it off.
    pub fn per_minute(flag_name: &'static str, count: u32, exempt_loopback: bool) -> Self {
        let limit = |count| RateLimit::per_minute(flag_name, count, exempt_loopback);
        Self { each: limit(count), address: limit(count.saturating_mul(GUESSERS_PER_ADDRESS)) }
    }

    /// Refuses one who has no guess left. Ask again before confirming a right guess, since many can run at once.
    pub fn admit(&self, client: ClientAddress, guesser: u128) -> Result<(), Refusal> {
        self.each.check_uses(client, guesser, 0)?;
        self.address.check_uses(client, client.network(), 0)
    }

    /// Counts a wrong guess, as `cost` of the guesser's own. A refusal replaces the answer that it was wrong.
    pub fn count_wrong(&self, client: ClientAddress, guesser: u128, cost: u32) -> Result<(), Refusal> {
        self.each.check_uses(client, guesser, cost)?;
        self.address.check(client)
    }
}

/// Counts a caller who went past the limit that `flag_name` sets, and names that limit in the refusal.
pub(crate) fn exceeded(reason: Reason, flag_name: &'static str, english: String, chinese: String) -> Refusal {
    metrics::counter!("ddz_limited_total", "limit" => flag_name).increment(1);
    Refusal::new(reason, english, chinese).with("limit", flag_name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn client(address: &str) -> ClientAddress {
        ClientAddress(address.parse().unwrap())
    }

    fn allowed(limit: &RateLimit, address: &str) -> usize {
        (0..5).filter(|_| limit.check(client(address)).is_ok()).count()
    }

    #[test]
    fn each_address_has_its_own_allowance() {
        let limit = RateLimit::per_minute("tries", 2, true);
        assert_eq!(allowed(&limit, "192.0.2.1"), 2);
        assert_eq!(allowed(&limit.clone(), "192.0.2.1"), 0);
        assert_eq!(allowed(&limit, "192.0.2.2"), 2);
    }

    #[test]
    fn loopback_is_exempt_only_when_asked_and_zero_means_no_limit() {
        assert_eq!(allowed(&RateLimit::per_minute("tries", 2, true), "::1"), 5);
        assert_eq!(allowed(&RateLimit::per_minute("tries", 2, false), "127.0.0.1"), 2);
        assert_eq!(allowed(&RateLimit::per_minute("tries", 0, false), "192.0.2.1"), 5);
    }

    #[test]
    fn endless_new_keys_take_bounded_memory() {
        let limit = RateLimit::per_minute("tries", 1, false);
        for key in 0..3 * MAX_KEYS as u128 {
            let _ = limit.check_key(client("192.0.2.1"), key << 64);
        }
        let limit = limit.0.unwrap();
        assert!(lock(&limit.buckets).whole_at.len() <= 2 * MAX_KEYS);
        assert_eq!(limit.spend(1, 1, Instant::now() + 2 * MINUTE), Ok(()));
        assert_eq!(lock(&limit.buckets).whole_at.len(), 1);
    }

    #[test]
    fn an_allowance_comes_back_evenly_and_never_exceeds_the_limit() {
        let (limit, start) = (RateLimit::per_minute("tries", 6, false).0.unwrap(), Instant::now());
        let spend = |second| limit.spend(7, 1, start + Duration::from_secs(second));
        let allowed_at = |second| (0..20).filter(|_| spend(second).is_ok()).count();
        assert_eq!(allowed_at(0), 6);
        assert_eq!(spend(3), Err(Duration::from_secs(7)));
        assert_eq!([9, 10, 35, 1000].map(allowed_at), [0, 1, 2, 6]);
    }

    #[test]
    fn a_guesser_stops_nobody_else_and_gains_little_from_new_identities() {
        let (limit, school) = (GuessLimit::per_minute("tries", 2, false), client("192.0.2.1"));
        let wrong = |guesser| (0..50).filter(|_| limit.count_wrong(school, guesser, 1).is_ok()).count();
        assert_eq!(wrong(0), 2);
        assert!(limit.admit(school, 0).is_err());
        assert!((0..50).all(|_| limit.admit(school, 1).is_ok()));
        assert_eq!((1..50).map(wrong).sum::<usize>(), 18);
        assert!(limit.admit(school, 50).is_err());
        assert!(limit.admit(client("192.0.2.2"), 50).is_ok());
    }
}
