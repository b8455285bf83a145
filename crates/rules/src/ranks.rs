use std::fmt;
use std::ops::{Add, AddAssign, Sub, SubAssign};

use crate::rank::Rank;

/// The lowest bit of each rank's four.
pub(crate) const ONES: u64 = 0x0111_1111_1111_1111;
/// The highest bit of each rank's four.
const EIGHTS: u64 = ONES * 8;
/// The lowest bit for the ranks that may join a run, `3` to `A`.
pub(crate) const RUN_RANKS: u64 = 0x0000_1111_1111_1111;

/// Cards without their suits: a count for each rank, four bits apiece.
///
/// A count must stay from 0 to 15. Two decks hold 8 of a rank, and wild cards can stand for 12.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Ranks(pub(crate) u64);

impl Ranks {
    /// No cards.
    pub const EMPTY: Self = Self(0);
    /// All 54 cards.
    pub const DECK: Self = Self(0x0114_4444_4444_4444);
    /// Both jokers.
    pub const JOKERS: Self = Self(0x0110_0000_0000_0000);

    /// `count` cards of one rank.
    #[inline]
    pub const fn of(rank: Rank, count: u8) -> Self {
        Self((count as u64) << (4 * rank.index()))
    }

    /// The packed counts, with `3` in the lowest four bits.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The inverse of [`Ranks::bits`], if one deck holds those cards.
    #[inline]
    pub const fn from_bits(bits: u64) -> Option<Self> {
        if bits & !(ONES * 7) == 0 && Self::DECK.contains(Self(bits)) { Some(Self(bits)) } else { None }
    }

    /// The inverse of [`Ranks::bits`], whatever the counts.
    pub const fn from_counts(bits: u64) -> Option<Self> {
        if bits & !(ONES * 15) == 0 { Some(Self(bits)) } else { None }
    }

    /// How many cards of `rank` there are.
    #[inline]
    pub const fn count(self, rank: Rank) -> u8 {
        (self.0 >> (4 * rank.index())) as u8 & 0xf
    }

    /// How many cards there are.
    #[inline]
    pub const fn len(self) -> usize {
        const LOW: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        let bytes = (self.0 & LOW) + (self.0 >> 4 & LOW);
        (bytes.wrapping_mul(0x0101_0101_0101_0101) >> 56) as usize
    }

    /// Whether there are no cards.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether every card of `other` is here too.
    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        self.covers(other) == EIGHTS
    }

    /// The cards here that `other` does not account for.
    #[inline]
    pub const fn saturating_sub(self, other: Self) -> Self {
        let covered = (self.covers(other) >> 3) * 15;
        Self((self.0 & covered) - (other.0 & covered))
    }

    /// The top bit of each rank of which there are at least as many here as in `other`.
    #[inline]
    const fn covers(self, other: Self) -> u64 {
        // Where the top bits are equal the low three decide: they borrow exactly when `other` has more.
        let low = (self.0 | EIGHTS) - (other.0 & !EIGHTS);
        (self.0 & !other.0 | !(self.0 ^ other.0) & low) & EIGHTS
    }

    /// The cards here whose rank is not in `other` at all.
    #[inline]
    pub const fn without_ranks_of(self, other: Self) -> Self {
        Self(self.0 & !(other.present() * 15))
    }

    #[inline]
    const fn present(self) -> u64 {
        let folded = self.0 | self.0 >> 1;
        (folded | folded >> 2) & ONES
    }

    /// One card of each rank that is here at least `count` times, for a `count` of 1 to 8 and cards of two decks.
    #[inline]
    pub const fn at_least(self, count: u8) -> Self {
        Self((self.0 + ONES * (8 - count as u64)) >> 3 & ONES)
    }

    /// One card of each rank that is here exactly `count` times, for a `count` of 1 to 7 and cards of two decks.
    #[inline]
    pub const fn exactly(self, count: u8) -> Self {
        Self(self.at_least(count).0 & !self.at_least(count + 1).0)
    }

    /// The lowest rank here.
    #[inline]
    pub const fn lowest(self) -> Option<Rank> {
        Rank::new(self.0.trailing_zeros() as usize / 4)
    }

    /// The highest rank here.
    #[inline]
    pub const fn highest(self) -> Option<Rank> {
        if self.0 == 0 { None } else { Some(Rank::at(self.0.ilog2() / 4)) }
    }

    /// Each rank that is here, once, from low to high, for cards of two decks.
    #[inline]
    pub fn distinct(self) -> impl Iterator<Item = Rank> + Clone {
        let mut left = self.at_least(1).0;
        std::iter::from_fn(move || {
            let rank = (left != 0).then(|| Rank::at(left.trailing_zeros() / 4))?;
            left &= left - 1;
            Some(rank)
        })
    }

    /// The rank of each card, from low to high.
    pub fn iter(self) -> impl Iterator<Item = Rank> + Clone {
        Self(self.present()).distinct().flat_map(move |rank| std::iter::repeat_n(rank, self.count(rank).into()))
    }
}

impl Add for Ranks {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        debug_assert!(Self(ONES * 15 - self.0).contains(other));
        Self(self.0 + other.0)
    }
}

impl Sub for Ranks {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        debug_assert!(self.contains(other));
        Self(self.0 - other.0)
    }
}

impl AddAssign for Ranks {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Ranks {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl FromIterator<Rank> for Ranks {
    fn from_iter<I: IntoIterator<Item = Rank>>(ranks: I) -> Self {
        ranks.into_iter().fold(Self::EMPTY, |sum, rank| sum + Self::of(rank, 1))
    }
}

impl fmt::Display for Ranks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|rank| rank.fmt(f))
    }
}

/// The same text as `to_string` gives, and faster, for replies that list many plays.
impl From<Ranks> for String {
    fn from(ranks: Ranks) -> Self {
        let mut text = Self::with_capacity(ranks.len());
        ranks.iter().for_each(|rank| text.push(rank.letter()));
        text
    }
}

impl fmt::Debug for Ranks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ranks({self})")
    }
}
