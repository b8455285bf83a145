//! What is stored. The encoding is positional: add variants at the end, and change nothing else without a new format.

use std::sync::Arc;

use ddz_game::{Action, Deal, Seed};
use ddz_rules::{BySeat, Cards, Seat};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// Milliseconds since 1970.
pub(crate) type Millis = u64;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Person {
    pub id: Uuid,
    pub name: Arc<str>,
    pub registered: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Who {
    Bot,
    Person(Arc<Person>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Actor {
    Player,
    Bot,
    Clock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Trustee {
    Off,
    /// Switched on by the player. It stays on from game to game.
    Chosen,
    /// Switched on by timeouts. Getting ready shows that the player is back.
    Imposed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Event {
    Committed(Box<Seed>),
    Seated {
        seat: Seat,
        who: Who,
    },
    Left {
        seat: Seat,
        timed_out: bool,
    },
    /// `entropy` is present exactly when the seat is ready.
    Ready {
        seat: Seat,
        entropy: Option<Arc<str>>,
    },
    Dealt(Box<Deal>),
    TurnStarted {
        seat: Seat,
        deadline: Millis,
        seconds: u16,
    },
    Acted {
        seat: Seat,
        action: Action<Cards>,
        by: Actor,
    },
    LandlordChosen(Seat),
    Doubled(BySeat<u8>),
    Settled(Arc<Settlement>),
    Extended {
        seat: Seat,
        deadline: Millis,
    },
    Trustee {
        seat: Seat,
        mode: Trustee,
    },
    Presence {
        seat: Seat,
        offline: bool,
    },
    Chatted {
        seat: Seat,
        text: Arc<str>,
    },
    Closed,
}

impl Event {
    /// Roughly the bytes that it adds to a log, counting the text that a player chose.
    pub fn weight(&self) -> usize {
        match self {
            Self::Chatted { text, .. } | Self::Ready { entropy: Some(text), .. } => 8 + text.len(),
            _ => 8,
        }
    }
}

/// A game's result as it was announced. It is never worked out again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Settlement {
    pub game_id: Uuid,
    pub at: Millis,
    pub ranked: bool,
    pub stake: u32,
    pub cap: Option<u32>,
    pub base: u64,
    pub robs: u32,
    pub spring: bool,
    pub multiplier: i64,
    pub landlord: Seat,
    pub landlord_won: bool,
    pub server_seed: Seed,
    pub deals: u8,
    pub seats: BySeat<SeatResult>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SeatResult {
    pub who: Who,
    pub delta: i64,
    pub double: u8,
    pub bombs: u8,
    pub hand: Cards,
    pub entropy: Arc<str>,
}
