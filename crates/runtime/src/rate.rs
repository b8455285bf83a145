//! Rate limits with bounded memory.

use std::{
    hash::{BuildHasher, RandomState},
    num::NonZeroU32,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
};

use ddz_wire::{Reason, Refusal};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter, clock::Clock};

use crate::ClientAddress;

/// Past this many keys, callers share this many buckets instead of having one each.
const MAX_KEYS: usize = 100_000;
const CHECKS_PER_SWEEP: usize = 8192;

/// Allows each caller so many uses a minute, all of which may come at once. Clones share their counts.
#[derive(Clone)]
pub struct RateLimit(Option<Arc<Buckets>>);

struct Buckets {
    flag_name: &'static str,
    count: u32,
    exempt_loopback: bool,
    limiter: DefaultKeyedRateLimiter<u128>,
    checks: AtomicUsize,
    crowded: AtomicBool,
    hasher: RandomState,
}

impl RateLimit {
    pub(crate) const OFF: Self = Self(None);

    /// Makes the limit that the flag `flag_name` sets. A `count` of 0 switches it off.
    pub fn per_minute(flag_name: &'static str, count: u32, exempt_loopback: bool) -> Self {
        let flag_name = flag_name.trim_start_matches('-');
        metrics::counter!("ddz_limited_total", "limit" => flag_name).increment(0);
        Self(NonZeroU32::new(count).map(|quota| {
            Arc::new(Buckets {
                flag_name,
                count,
                exempt_loopback,
                limiter: RateLimiter::keyed(Quota::per_minute(quota)),
                checks: AtomicUsize::new(1),
                crowded: AtomicBool::new(false),
                hasher: RandomState::new(),
            })
        }))
    }

    /// Counts one use by `client`'s address.
    pub fn check(&self, client: ClientAddress) -> Result<(), Refusal> {
        self.check_key(client, client.network())
    }

    /// Counts one use by `key`, such as a player's id. `client` only decides whether the caller is exempt.
    pub fn check_key(&self, client: ClientAddress, key: u128) -> Result<(), Refusal> {
        match &self.0 {
            Some(buckets) if !(buckets.exempt_loopback && client.is_loopback()) => buckets.take(key),
            _ => Ok(()),
        }
    }
}

impl Buckets {
    fn take(&self, mut key: u128) -> Result<(), Refusal> {
        if self.checks.fetch_add(1, Relaxed).is_multiple_of(CHECKS_PER_SWEEP) {
            self.limiter.retain_recent();
            self.crowded.store(self.limiter.len() > MAX_KEYS, Relaxed);
        }
        if self.crowded.load(Relaxed) {
            key = u128::from(self.hasher.hash_one(key) % MAX_KEYS as u64);
        }
        self.limiter.check_key(&key).map_err(|early| {
            let Self { flag_name, count, .. } = self;
            let seconds = early.wait_time_from(self.limiter.clock().now()).as_secs() + 1;
            exceeded(
                Reason::RateLimited,
                flag_name,
                format!("too fast: {flag_name} is limited to {count}; try again in {seconds} s"),
                format!("操作太频繁：{flag_name} 的上限是 {count}，请在 {seconds} 秒后重试"),
            )
            .with("retry_after_seconds", seconds)
        })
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
        assert!(limit.0.unwrap().limiter.len() <= 2 * MAX_KEYS + CHECKS_PER_SWEEP);
    }
}
