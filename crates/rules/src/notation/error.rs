use thiserror::Error;

use crate::cards::{Card, Suit};
use crate::rank::Rank;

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
    /// One exact card named three times, in a game of two decks.
    #[error("{0} is listed three times; two decks hold it twice")]
    Thrice(Card),
    /// More of a rank than the deck has, with how many that is.
    #[error("too many of {0}: the deck holds only {1}")]
    TooMany(Rank, u8),
    /// A rank that this game is played without.
    #[error("this game's deck has no {0}")]
    NotInDeck(Rank),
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
