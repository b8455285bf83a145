use std::fmt;
use std::ops::{Add, AddAssign, Sub, SubAssign};

use crate::rank::Rank;

/// The lowest bit of each rank's four.
pub(crate) const ONES: u64 = 0x0111_1111_1111_1111;
/// The same for the ranks that may join a run, `3` to `A`.
pub(crate) const RUN_RANKS: u64 = 0x0000_1111_1111_1111;

/// Cards without their suits: a count for each rank, four bits apiece.
///
/// Sums must stay within one deck, and differences must not go below zero.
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
        // A rank's spare top bit is borrowed exactly when `other` has more of it.
        (self.0 | (ONES * 8)).wrapping_sub(other.0) & (ONES * 8) == ONES * 8
    }

    /// The cards here that `other` does not account for.
    #[inline]
    pub const fn saturating_sub(self, other: Self) -> Self {
        let difference = (self.0 | (ONES * 8)) - other.0;
        Self(difference & ((difference >> 3 & ONES) * 7))
    }

    /// One card of each rank that is here at least `count` times, for a `count` of 1 to 4.
    #[inline]
    pub const fn at_least(self, count: u8) -> Self {
        Self((self.0 + ONES * (8 - count as u64)) >> 3 & ONES)
    }

    /// One card of each rank that is here exactly `count` times, for a `count` of 1 to 4.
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

    /// Each rank that is here, once, from low to high.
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
        self.distinct().flat_map(move |rank| std::iter::repeat_n(rank, self.count(rank).into()))
    }
}

impl Add for Ranks {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        debug_assert!((Self::DECK - self).contains(other));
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

impl fmt::Debug for Ranks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ranks({self})")
    }
}
