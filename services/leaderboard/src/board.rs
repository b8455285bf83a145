//! The boards, and which games count on each.

use crate::calendar::Period;
use crate::game::Game;

/// A board's number, which is stored. A new board needs a constant here and a line in [`Self::counting`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BoardId(pub i32);

impl BoardId {
    /// Every game. A player's name and totals come from this board.
    pub const ALL: Self = Self(0);
    /// Games among matched people.
    pub const RANKED: Self = Self(1);

    /// The boards that `game` counts on, [`Self::ALL`] first.
    pub fn counting(game: &Game) -> impl Iterator<Item = Self> {
        [Some(Self::ALL), game.ranked.then_some(Self::RANKED)].into_iter().flatten()
    }

    /// Whether its games change the ratings that it keeps.
    pub fn is_rated(self) -> bool {
        self == Self::RANKED
    }
}

/// A board in one day, week or month, or in all time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranking {
    pub period: Period,
    pub starts: i32,
    pub board: BoardId,
}
