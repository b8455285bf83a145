use std::fmt::{self, Write};
use std::ops::{Add, BitOr, Sub};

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

/// Exact cards of up to two decks, so each is here once, twice or not at all.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cards {
    /// One bit for each card that is here, at `4 × rank + suit`.
    once: u64,
    /// The same for those that are here twice.
    twice: u64,
}

impl Cards {
    /// No cards.
    pub const EMPTY: Self = Self { once: 0, twice: 0 };
    /// All 54 cards.
    pub const DECK: Self = Self { once: 0x011f_ffff_ffff_ffff, twice: 0 };
    /// All 54 cards, twice.
    pub const TWO_DECKS: Self = Self { twice: Self::DECK.once, ..Self::DECK };

    /// One bit for each card that is here, at `4 × rank + suit`. Stored games hold this number, so it never changes.
    pub const fn bits(self) -> u64 {
        self.once
    }

    /// The same for the cards that are here twice.
    pub const fn twice_bits(self) -> u64 {
        self.twice
    }

    /// The inverse of [`Cards::bits`] for cards of one deck, if every bit stands for a card.
    pub const fn from_bits(bits: u64) -> Option<Self> {
        Self::from_both_bits(bits, 0)
    }

    /// The inverse of [`Cards::bits`] and [`Cards::twice_bits`] together.
    pub const fn from_both_bits(once: u64, twice: u64) -> Option<Self> {
        if once & !Self::DECK.once == 0 && twice & !once == 0 { Some(Self { once, twice }) } else { None }
    }

    pub(crate) const fn from_valid_bits(once: u64, twice: u64) -> Self {
        Self { once, twice }
    }

    /// The cards from `lowest` up.
    pub(crate) const fn at_or_above(self, lowest: Rank) -> Self {
        let kept = u64::MAX << (4 * lowest.index());
        Self { once: self.once & kept, twice: self.twice & kept }
    }

    /// How many cards there are.
    pub const fn len(self) -> usize {
        self.ranks().len()
    }

    /// Whether there are no cards.
    pub const fn is_empty(self) -> bool {
        self.once == 0
    }

    /// Whether every card of `other` is here too, as many times.
    pub const fn contains(self, other: Self) -> bool {
        other.once & !self.once | other.twice & !self.twice == 0
    }

    /// The same cards without their suits.
    #[inline]
    pub const fn ranks(self) -> Ranks {
        const fn counts(bits: u64) -> u64 {
            (bits & ONES) + (bits >> 1 & ONES) + (bits >> 2 & ONES) + (bits >> 3 & ONES)
        }
        Ranks(counts(self.once) + if self.twice == 0 { 0 } else { counts(self.twice) })
    }

    /// The cards from low to high.
    pub fn iter(self) -> impl Iterator<Item = Card> + Clone {
        let Self { mut once, mut twice } = self;
        std::iter::from_fn(move || {
            let card = (once != 0).then(|| Card(once.trailing_zeros() as u8))?;
            let lowest = 1 << card.0;
            once ^= lowest & !twice;
            twice &= !lowest;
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
        Self { once: 1 << card.0, twice: 0 }
    }
}

impl FromIterator<Card> for Cards {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self::EMPTY, |sum, card| sum + card.into())
    }
}

/// The cards of both together. A third copy of a card is dropped.
impl Add for Cards {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { once: self.once | other.once, twice: self.twice | other.twice | self.once & other.once }
    }
}

/// Each card as many times as the one that has more of it. With one deck, that is the union.
impl BitOr for Cards {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { once: self.once | other.once, twice: self.twice | other.twice }
    }
}

/// The cards that `other` does not account for.
impl Sub for Cards {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { once: self.once & !other.once | self.twice & !other.twice, twice: self.twice & !other.once }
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
