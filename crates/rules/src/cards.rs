use std::fmt::{self, Write};
use std::ops::{BitOr, Sub};

use crate::rank::Rank;
use crate::ranks::{ONES, Ranks};

/// A suit. It tells cards apart and never decides a play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Suit {
    /// ♠
    Spades,
    /// ♥
    Hearts,
    /// ♦
    Diamonds,
    /// ♣
    Clubs,
}

impl Suit {
    /// The suits in output order.
    pub const ALL: [Self; 4] = [Self::Spades, Self::Hearts, Self::Diamonds, Self::Clubs];

    /// The symbol that output uses.
    pub const fn symbol(self) -> char {
        ['♠', '♥', '♦', '♣'][self as usize]
    }
}

/// One of the 54 cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    /// The card of that rank and suit. A joker ignores the suit.
    pub const fn new(rank: Rank, suit: Suit) -> Self {
        Self(4 * rank.index() as u8 + if rank.is_joker() { 0 } else { suit as u8 })
    }

    /// The card's rank.
    pub const fn rank(self) -> Rank {
        Rank::at(self.0 as u32 / 4)
    }

    /// The card's suit. Jokers have none.
    pub const fn suit(self) -> Option<Suit> {
        if self.rank().is_joker() { None } else { Some(Suit::ALL[self.0 as usize % 4]) }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rank().fmt(f)?;
        self.suit().map_or(Ok(()), |suit| f.write_char(suit.symbol()))
    }
}

/// A set of exact cards.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cards(u64);

impl Cards {
    /// No cards.
    pub const EMPTY: Self = Self(0);
    /// All 54 cards.
    pub const DECK: Self = Self(0x011f_ffff_ffff_ffff);

    /// One bit for each card, at `4 × rank + suit`. Stored games hold this number, so it never changes.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The inverse of [`Cards::bits`], if every bit stands for a card.
    pub const fn from_bits(bits: u64) -> Option<Self> {
        if Self::DECK.contains(Self(bits)) { Some(Self(bits)) } else { None }
    }

    /// How many cards there are.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are no cards.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether every card of `other` is here too.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The same cards without their suits.
    pub const fn ranks(self) -> Ranks {
        Ranks((self.0 & ONES) + (self.0 >> 1 & ONES) + (self.0 >> 2 & ONES) + (self.0 >> 3 & ONES))
    }

    /// The cards from low to high.
    pub fn iter(self) -> impl Iterator<Item = Card> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let card = (left != 0).then(|| Card(left.trailing_zeros() as u8))?;
            left &= left - 1;
            Some(card)
        })
    }

    /// As many of `wanted` as are here, taking suits in output order.
    pub fn pick(self, mut wanted: Ranks) -> Self {
        let take = |card: &Card| {
            let before = wanted;
            wanted = wanted.saturating_sub(Ranks::of(card.rank(), 1));
            wanted != before
        };
        self.iter().filter(take).collect()
    }
}

impl From<Card> for Cards {
    fn from(card: Card) -> Self {
        Self(1 << card.0)
    }
}

impl TryFrom<u64> for Cards {
    type Error = &'static str;

    fn try_from(bits: u64) -> Result<Self, Self::Error> {
        Self::from_bits(bits).ok_or("not cards of one deck")
    }
}

impl From<Cards> for u64 {
    fn from(cards: Cards) -> Self {
        cards.bits()
    }
}

impl FromIterator<Card> for Cards {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self::EMPTY, |set, card| set | card.into())
    }
}

impl BitOr for Cards {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Cards {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Display for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, card) in self.iter().enumerate() {
            if position > 0 {
                f.write_char(' ')?;
            }
            card.fmt(f)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cards({self})")
    }
}
