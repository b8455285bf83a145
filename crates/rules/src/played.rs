use std::fmt;

use crate::cards::Cards;
use crate::combination::Combination;
use crate::play::{NotACombination, Play};

/// Marks [`Played::extra`] as a play's `stand_in`. No card has this bit.
const WILD: u64 = 1 << 63;

/// Exact cards, with what they were read as when they were played.
///
/// A game keeps both, so that a later change to the rules cannot alter a move that was made.
// A server holds one for every move of every game, so it is packed to leave room for the rest of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(Rust, packed)]
pub struct Played {
    once: u64,
    /// The cards that are here twice, or what wild cards stand for. No game has both.
    extra: u64,
    combination: Combination,
}

impl Played {
    /// `cards` read as `play`. `None` unless they have its ranks.
    #[inline]
    pub fn new(cards: Cards, play: Play) -> Option<Self> {
        let extra = match (cards.twice_bits(), play.stand_in) {
            (twice, 0) => twice,
            (0, stand_in) => WILD | u64::from(stand_in),
            _ => return None,
        };
        (cards.ranks() == play.ranks).then_some(Self { once: cards.bits(), extra, combination: play.combination })
    }

    /// Reads `cards` by the classic rules, for a record that holds no reading.
    pub fn classic(cards: Cards) -> Result<Self, NotACombination> {
        Self::new(cards, Play::classify(cards.ranks())?).ok_or(NotACombination::Shapeless)
    }

    /// The cards, with their suits.
    #[inline]
    pub const fn cards(self) -> Cards {
        Cards::from_valid_bits(self.once, if self.extra & WILD == 0 { self.extra } else { 0 })
    }

    /// What they were read as.
    #[inline]
    pub const fn combination(self) -> Combination {
        self.combination
    }

    /// The play, without suits.
    #[inline]
    pub const fn play(self) -> Play {
        let stand_in = if self.extra & WILD == 0 { 0 } else { self.extra as u32 };
        Play { ranks: self.cards().ranks(), combination: self.combination, stand_in }
    }
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cards().fmt(f)
    }
}
