//! Limits on how much of something one client may hold at a time.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::{Arc, Mutex},
};

use ddz_wire::{Reason, Refusal};

use crate::{ClientAddress, lock, rate};

/// What each client holds, against the limit that one flag sets.
pub(super) struct Quota {
    flag: &'static str,
    most: usize,
    exempt_loopback: bool,
    held: Mutex<HashMap<u128, usize>>,
}

/// A part of a client's quota, given back on drop.
pub(super) struct Share {
    quota: Arc<Quota>,
    key: u128,
    amount: usize,
}

impl Quota {
    /// A `most` of 0 means no limit.
    pub(super) fn new(flag: &'static str, most: u32, exempt_loopback: bool) -> Arc<Self> {
        metrics::counter!("ddz_limited_total", "limit" => flag).increment(0);
        Arc::new(Self { flag, most: most as usize, exempt_loopback, held: Mutex::default() })
    }

    pub(super) fn applies_to(&self, client: ClientAddress) -> bool {
        self.most != 0 && !(self.exempt_loopback && client.is_loopback())
    }

    /// Adds `amount` to what `key` holds, unless that has already reached the limit.
    pub(super) fn take(self: &Arc<Self>, key: u128, amount: usize) -> Option<Share> {
        let mut held = lock(&self.held);
        let held = held.entry(key).or_default();
        (*held < self.most).then(|| {
            *held += amount;
            Share { quota: self.clone(), key, amount }
        })
    }

    /// Counts a client that was turned away, and gives it this advice.
    pub(super) fn refuse(&self, english: &str, chinese: &str) -> Refusal {
        let Self { flag, most, .. } = self;
        let english = format!("{flag} is limited to {most}; {english}");
        rate::exceeded(Reason::LimitReached, flag, english, format!("{flag} 的上限是 {most}，{chinese}"))
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        if let Entry::Occupied(mut held) = lock(&self.quota.held).entry(self.key) {
            *held.get_mut() -= self.amount;
            if *held.get() == 0 {
                held.remove();
            }
        }
    }
}

/// A stream's place among those that have joined no table. A `Play` request carries one as an extension.
#[derive(Clone, Default)]
pub struct StreamSlot(Arc<Mutex<Option<Share>>>);

impl StreamSlot {
    pub(super) fn new(share: Share) -> Self {
        Self(Arc::new(Mutex::new(Some(share))))
    }

    /// Stops counting the stream here, now that its player's own limit does.
    pub fn release(&self) {
        lock(&self.0).take();
    }
}
