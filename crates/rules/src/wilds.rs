use std::fmt;

use crate::rank::Rank;
use crate::ranks::Ranks;

/// The ranks that are wild (癞子): up to two, from 3 to 2, in the order drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Wilds([Option<Rank>; 2]);

impl Wilds {
    /// No rank is wild.
    pub const NONE: Self = Self([None; 2]);

    /// Those ranks, unless there are more than two, or one is a joker or comes twice.
    pub fn new(ranks: impl IntoIterator<Item = Rank>) -> Option<Self> {
        ranks.into_iter().try_fold(Self::NONE, |wilds, rank| match wilds.0 {
            _ if rank.is_joker() => None,
            [None, _] => Some(Self([Some(rank), None])),
            [Some(first), None] if first != rank => Some(Self([Some(first), Some(rank)])),
            _ => None,
        })
    }

    /// The ranks in the order drawn.
    pub fn iter(self) -> impl Iterator<Item = Rank> + Clone {
        self.0.into_iter().flatten()
    }

    /// How many ranks are wild.
    pub fn len(self) -> usize {
        self.iter().count()
    }

    /// Whether no rank is wild.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0[0].is_none()
    }

    /// Whether `rank` is wild.
    pub fn contains(self, rank: Rank) -> bool {
        self.0.contains(&Some(rank))
    }

    /// The first `count` that were drawn.
    pub fn first(self, count: usize) -> Self {
        Self(std::array::from_fn(|place| self.0[place].filter(|_| place < count)))
    }

    /// The wild cards among `cards`.
    pub fn among(self, cards: Ranks) -> Ranks {
        self.iter().fold(Ranks::EMPTY, |sum, rank| sum + Ranks::of(rank, cards.count(rank)))
    }
}

impl fmt::Display for Wilds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|rank| rank.fmt(f))
    }
}
