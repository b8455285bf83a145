//! What release 1 stored. The encoding is positional, so nothing here may ever change.
//!
//! A log is a [`Room`], then [`Event`]s to the end of the bytes. A finished game is a [`Game`].

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// A number from `codes`.
type Code = u32;
/// A bit for each card.
type Cards = u64;

#[derive(Serialize, Deserialize)]
pub(super) struct Room {
    pub id: Uuid,
    pub code: Arc<str>,
    pub public: bool,
    pub ranked: bool,
    pub settings: Settings,
    pub seq: u64,
    pub seats: [Option<Occupant>; 3],
    pub server_seed: [u8; 32],
    pub games_played: u32,
    pub last_result: Option<Settlement>,
    pub starts_at: Option<u64>,
    pub in_game: bool,
    pub closed: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Settings {
    pub bidding: Code,
    pub all_pass: Code,
    pub doubling: bool,
    pub stake: u32,
    pub cap: Option<u32>,
    pub turn_seconds: Option<u16>,
    pub bot_level: Code,
    pub bot_delay_ms: u16,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Occupant {
    pub who: Who,
    pub since: u64,
    pub entropy: Option<Arc<str>>,
    pub offline: bool,
    pub trustee: Code,
    pub timeouts_in_a_row: u8,
    pub left: bool,
    pub total: i64,
    pub chat_bytes: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Who {
    Bot,
    Person { id: Uuid, name: Arc<str>, registered: bool },
}

#[derive(Serialize, Deserialize)]
pub(super) enum Event {
    Committed([u8; 32]),
    Seated { seat: Code, who: Who },
    Left { seat: Code, timed_out: bool },
    Ready { seat: Code, entropy: Option<Arc<str>> },
    Dealt(Deal),
    TurnStarted { seat: Code, deadline: u64, seconds: u16 },
    Acted { seat: Code, action: Action, by: Code },
    LandlordChosen(Code),
    Doubled([u8; 3]),
    Settled(Box<Settlement>),
    Extended { seat: Code, deadline: u64 },
    Trustee { seat: Code, mode: Code },
    Presence { seat: Code, offline: bool },
    Chatted { seat: Code, text: Arc<str> },
    Closed,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Deal {
    pub hands: [Cards; 3],
    pub first: Code,
    pub drawn: Code,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Action {
    Bid(u8),
    Rob(bool),
    Double(u8),
    /// In the classic game, cards have only one reading.
    Play(Cards),
    Pass,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Settlement {
    pub game_id: Uuid,
    pub at: u64,
    pub ranked: bool,
    pub stake: u32,
    pub cap: Option<u32>,
    pub base: u64,
    pub robs: u32,
    pub spring: bool,
    pub multiplier: i64,
    pub landlord: Code,
    pub landlord_won: bool,
    pub server_seed: [u8; 32],
    pub deals: u8,
    pub seats: [SeatResult; 3],
}

#[derive(Serialize, Deserialize)]
pub(super) struct SeatResult {
    pub who: Who,
    pub delta: i64,
    pub double: u8,
    pub bombs: u8,
    pub hand: Cards,
    pub entropy: Arc<str>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Game {
    pub settings: Settings,
    pub deals: Vec<GameDeal>,
    pub result: Settlement,
}

#[derive(Serialize, Deserialize)]
pub(super) struct GameDeal {
    pub deal: Deal,
    /// Each with its seat.
    pub moves: Vec<(Code, Action)>,
    /// Who chose each move.
    pub actors: Vec<Code>,
}
