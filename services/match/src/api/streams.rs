//! Counts each player's streams on this replica.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use ddz_runtime::lock;
use ddz_wire::Refusal;
use uuid::Uuid;

use crate::refusals;

pub(crate) struct OpenStreams {
    counts: Mutex<HashMap<Uuid, usize>>,
    most: usize,
}

/// One stream's share of its player's limit, given back on drop.
pub(super) struct StreamPermit {
    streams: Arc<OpenStreams>,
    player: Uuid,
}

impl OpenStreams {
    pub fn new(most: usize) -> Self {
        metrics::gauge!("ddz_players_connected").set(0);
        Self { counts: Mutex::default(), most }
    }

    pub(super) fn open(self: &Arc<Self>, player: Uuid) -> Result<StreamPermit, Refusal> {
        self.change(player, |count| (count < self.most).then_some(count + 1))
            .map(|()| StreamPermit { streams: self.clone(), player })
            .ok_or_else(|| refusals::limit("max-streams-per-player", self.most))
    }

    fn change(&self, player: Uuid, change: impl FnOnce(usize) -> Option<usize>) -> Option<()> {
        let mut counts = lock(&self.counts);
        match change(counts.get(&player).copied().unwrap_or(0))? {
            0 => counts.remove(&player),
            count => counts.insert(player, count),
        };
        metrics::gauge!("ddz_players_connected").set(counts.len() as f64);
        Some(())
    }
}

impl Drop for StreamPermit {
    fn drop(&mut self) {
        self.streams.change(self.player, |count| count.checked_sub(1));
    }
}
