//! The boards: two for each variant, one of all its games and one of the ranked ones.

use ddz_proto::v1;
use ddz_wire::{Refusal, decode};

use crate::calendar::Period;

/// Added to a board's number for the rows of unlisted players, so that no reader has to leave them out.
const UNLISTED: i32 = 1000;

/// A variant's number, which is stored. Classic is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant(pub i32);

impl Variant {
    /// The variant that the API's field `variant` names.
    pub fn read(field: i32) -> Result<Self, Refusal> {
        decode::known::<v1::Variant>("variant", field).map(|_| Self((field - 1).max(0)))
    }

    /// The API's value, which leaves classic out.
    pub fn field(self) -> i32 {
        if self.0 == 0 { 0 } else { self.0 + 1 }
    }

    pub fn all_games(self) -> BoardId {
        BoardId(2 * self.0)
    }

    pub fn ranked_games(self) -> BoardId {
        BoardId(2 * self.0 + 1)
    }
}

/// A board's number, which is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BoardId(pub i32);

impl BoardId {
    /// Every classic game. It also holds the name of a player who has yet to play.
    pub const ALL: Self = Self(0);

    /// Whether its games change the ratings that it keeps.
    pub fn is_rated(self) -> bool {
        self.0 % 2 == 1
    }

    /// The number under which this board keeps a player who is listed, or one who is not.
    pub fn for_player(self, listed: bool) -> Self {
        Self(self.0 % UNLISTED + if listed { 0 } else { UNLISTED })
    }

    /// The board as requests name it.
    pub fn public(self) -> Self {
        self.for_player(true)
    }
}

/// A board in one day, week or month, or in all time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranking {
    pub period: Period,
    pub starts: i32,
    pub board: BoardId,
}
