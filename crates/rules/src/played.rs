use std::fmt;

use crate::cards::Cards;
use crate::combination::{Combination, Kind};
use crate::play::{NotACombination, Play};
use crate::rank::Rank;
use crate::ruleset::Ruleset;

/// Exact cards, with what they were read as when they were played.
///
/// A game keeps both, so that a later change to the rules cannot alter a move that was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Played {
    cards: Cards,
    combination: Combination,
}

impl Played {
    /// Reads `cards` by `ruleset`.
    #[inline]
    pub fn read(cards: Cards, ruleset: Ruleset) -> Result<Self, NotACombination> {
        Ok(Self { cards, combination: ruleset.classify(cards.ranks())?.combination() })
    }

    /// Reads `cards` by the classic rules, for a record that holds no reading.
    pub fn classic(cards: Cards) -> Result<Self, NotACombination> {
        Self::read(cards, Ruleset::CLASSIC)
    }

    /// Rebuilds a stored move, with the checks of [`Play::from_parts`].
    pub fn from_parts(cards: Cards, kind: Kind, rank: Rank, length: u8) -> Option<Self> {
        Some(Self { cards, combination: Play::from_parts(cards.ranks(), kind, rank, length)?.combination() })
    }

    /// The cards, with their suits.
    #[inline]
    pub const fn cards(self) -> Cards {
        self.cards
    }

    /// What they were read as.
    #[inline]
    pub const fn combination(self) -> Combination {
        self.combination
    }

    /// The play, without suits.
    #[inline]
    pub const fn play(self) -> Play {
        Play { ranks: self.cards.ranks(), combination: self.combination }
    }
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cards.fmt(f)
    }
}
