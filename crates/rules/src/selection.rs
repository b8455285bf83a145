use thiserror::Error;

use crate::cards::Cards;
use crate::play::Play;
use crate::ranks::Ranks;

/// The part of a selection that a hand lacks, as text.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("the hand lacks {0}; choose from the cards that it holds")]
pub struct NotInHand(pub String);

/// Cards as someone named them: each by rank, and some by suit too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    pub(crate) ranks: Ranks,
    pub(crate) exact: Cards,
    /// Empty unless a reading was named.
    pub(crate) stands_for: Ranks,
}

impl Selection {
    /// All the cards, without suits.
    pub const fn ranks(self) -> Ranks {
        self.ranks
    }

    /// The ranks that they were said to stand for, if a reading was named.
    pub fn stands_for(self) -> Option<Ranks> {
        Some(self.stands_for).filter(|ranks| !ranks.is_empty())
    }

    /// The same cards, with that reading named, or with none.
    pub fn standing_for(self, stands_for: Option<Ranks>) -> Self {
        Self { stands_for: stands_for.unwrap_or_default(), ..self }
    }

    /// The cards, if each was named exactly.
    pub fn exact(self) -> Option<Cards> {
        (self.exact.ranks() == self.ranks).then_some(self.exact)
    }

    /// The cards of `hand` that this names. Suits that were left out are picked from the hand.
    pub fn pick_from(self, hand: Cards) -> Result<Cards, NotInHand> {
        if !hand.contains(self.exact) {
            return Err(NotInHand((self.exact - hand).to_string()));
        }
        self.check_ranks(hand.ranks())?;
        Ok(self.exact + (hand - self.exact).pick(self.ranks - self.exact.ranks()))
    }

    /// Checks that a hand, whose own suits may be partly unknown, can hold these cards.
    pub fn check_within(self, hand: Self) -> Result<(), NotInHand> {
        self.check_ranks(hand.ranks)?;
        let unaccounted = self.exact - hand.exact;
        let lacking = unaccounted.ranks().saturating_sub(hand.ranks - hand.exact.ranks());
        if lacking.is_empty() { Ok(()) } else { Err(NotInHand(unaccounted.pick(lacking).to_string())) }
    }

    fn check_ranks(self, hand: Ranks) -> Result<(), NotInHand> {
        let lacking = self.ranks.saturating_sub(hand);
        if lacking.is_empty() { Ok(()) } else { Err(NotInHand(lacking.to_string())) }
    }
}

impl From<Ranks> for Selection {
    fn from(ranks: Ranks) -> Self {
        Self { ranks, ..Self::default() }
    }
}

impl From<Cards> for Selection {
    fn from(cards: Cards) -> Self {
        Self { ranks: cards.ranks(), exact: cards, stands_for: Ranks::EMPTY }
    }
}

impl From<Play> for Selection {
    fn from(play: Play) -> Self {
        Self::from(play.ranks()).standing_for(play.stands_for())
    }
}
