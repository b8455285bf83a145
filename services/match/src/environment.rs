use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{SystemTime, UNIX_EPOCH};

use ddz_game::Seed;
use ddz_table::{Environment, Millis};
use sha2::{Digest, Sha256};

use crate::controls::{Controls, Switch};

/// The system's clock, and a cryptographic generator unless the operator asked for repeatable deals.
pub(crate) struct SystemEnvironment {
    deal_seed: Option<u64>,
    chat_bytes_per_game: u32,
    seeds_drawn: AtomicU64,
    controls: Controls,
}

impl SystemEnvironment {
    pub fn new(deal_seed: Option<u64>, chat_bytes_per_game: u32, controls: Controls) -> Self {
        Self { deal_seed, chat_bytes_per_game, seeds_drawn: AtomicU64::new(0), controls }
    }
}

impl Environment for SystemEnvironment {
    fn now(&self) -> Millis {
        now()
    }

    fn server_seed(&self) -> Seed {
        self.deal_seed.map_or_else(rand::random, |fixed| {
            let number = self.seeds_drawn.fetch_add(1, Ordering::Relaxed);
            Sha256::new().chain_update(fixed.to_be_bytes()).chain_update(number.to_be_bytes()).finalize().into()
        })
    }

    fn chat_bytes_per_game(&self) -> u32 {
        self.chat_bytes_per_game
    }

    fn may_deal(&self) -> bool {
        self.controls.is_on(Switch::NewGames)
    }
}

pub(crate) fn now() -> Millis {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as Millis)
}
