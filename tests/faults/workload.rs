//! What the clients of a run are told to do.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use ddz_proto::v1::Options;
use tokio::sync::watch;

#[derive(Clone, Copy)]
pub struct Workload {
    pub seed: u64,
    pub tables: usize,
    /// Whether some tables play the variants and their options, which the first release cannot.
    pub variants: bool,
    /// How many games each table plays, however short the run.
    pub least_games: i32,
    /// The mean time that a person takes over a move.
    pub think: Duration,
    /// Whether acts carry `turn`, which is what makes a repeat harmless.
    pub sends_turn: bool,
    /// How long to wait for a table that shows no sign of life.
    pub patience: Duration,
}

/// What all the clients are to do.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Order {
    #[default]
    Play,
    /// Hang up, and do not call.
    StayAway,
    /// Finish the running game at full speed, and start no other.
    Finish,
    GiveUp,
}

/// What the clients share.
pub struct Control {
    pub workload: Workload,
    pub urls: Vec<String>,
    pub order: watch::Sender<Order>,
    pub events_seen: AtomicU64,
}

pub struct Table {
    pub id: String,
    pub code: String,
    pub options: Options,
    pub think: Duration,
    /// How many games its people have agreed to play.
    pub games: Mutex<i32>,
}

impl Table {
    /// Whether game `number` is to be played. All at a table get the same answer, whenever they ask.
    pub fn plays_game(&self, number: i32, order: Order) -> bool {
        let mut games = self.games.lock().unwrap();
        if matches!(order, Order::Play | Order::StayAway) {
            *games = number.max(*games);
        }
        number <= *games
    }
}
