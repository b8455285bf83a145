//! The rate limits on making guests and on trying passwords.

use ddz_runtime::RateLimit;

pub(super) struct Limits {
    pub guests: RateLimit,
    pub sign_ins: RateLimit,
}

impl Limits {
    pub fn new(guests_per_minute: u32, sign_ins_per_minute: u32, exempt_loopback: bool) -> Self {
        Self {
            guests: RateLimit::per_minute("guests-per-minute", guests_per_minute, exempt_loopback),
            sign_ins: RateLimit::per_minute("sign-ins-per-minute", sign_ins_per_minute, exempt_loopback),
        }
    }
}
