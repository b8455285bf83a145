use thiserror::Error;

use crate::cards::{Card, Suit};
use crate::rank::Rank;
use crate::ranks::Ranks;

const LONGEST_QUOTE: usize = 12;

/// Why text could not be read as cards.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum BadCards {
    /// Text that names no card.
    #[error("{0:?} is not a card; use 3 to 9, T or 10, J, Q, K, A, 2, and B and R for the jokers")]
    Unknown(String),
    /// A joker that could be either.
    #[error("{0} could be either joker; write B or 小王 for the small one, R or 大王 for the big one")]
    WhichJoker(char),
    /// A `1` that could be a ten or an ace.
    #[error("1 could be a ten or an ace; write T or 10, or A")]
    TenOrAce,
    /// A suit with no rank to belong to.
    #[error("{} has no rank to go with; put every suit on the same side of its rank, and none on a joker", .0.symbol())]
    StraySuit(Suit),
    /// One exact card named twice.
    #[error("{0} is listed twice; name each card once")]
    Twice(Card),
    /// More of a rank than a deck has.
    #[error("too many of {0}: the deck holds only {n}", n = Ranks::DECK.count(*.0))]
    TooMany(Rank),
    /// A range whose ends do not fit each other.
    #[error(
        "a range goes from a lower rank to a higher, with as many cards at each end and no suits or jokers, as in 3~7 or 33~55"
    )]
    Range,
    /// A count with no rank to count, or with another number of cards after it.
    #[error("a count goes before one rank, as in 对3 or 三个3; or write each card, as in 33")]
    Count,
}

impl BadCards {
    pub(super) fn unknown(text: &str) -> Self {
        Self::Unknown(text.chars().take(LONGEST_QUOTE).collect())
    }
}
