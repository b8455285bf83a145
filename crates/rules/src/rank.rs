use std::fmt;

/// One of the 15 ranks, ordered from `3` to the big joker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(u8);

const LETTERS: &[u8; Rank::COUNT] = b"3456789TJQKA2BR";

impl Rank {
    /// How many ranks there are.
    pub const COUNT: usize = 15;
    /// The lowest rank.
    pub const THREE: Self = Self(0);
    /// Written `T`, `10` or `0`.
    pub const TEN: Self = Self(7);
    /// Written `J`.
    pub const JACK: Self = Self(8);
    /// Written `Q`.
    pub const QUEEN: Self = Self(9);
    /// Written `K`.
    pub const KING: Self = Self(10);
    /// The highest rank that joins a run.
    pub const ACE: Self = Self(11);
    /// The highest rank that has suits.
    pub const TWO: Self = Self(12);
    /// Written `B`.
    pub const SMALL_JOKER: Self = Self(13);
    /// Written `R`.
    pub const BIG_JOKER: Self = Self(14);

    /// The rank at `index`, where `3` is 0.
    #[inline]
    pub const fn new(index: usize) -> Option<Self> {
        if index < Self::COUNT { Some(Self(index as u8)) } else { None }
    }

    /// Every rank, from low to high.
    #[inline]
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// The position among the ranks, where `3` is 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether this is one of the two jokers.
    #[inline]
    pub const fn is_joker(self) -> bool {
        self.0 > Self::TWO.0
    }

    /// The letter that output uses.
    pub const fn letter(self) -> char {
        LETTERS[self.index()] as char
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::all().find(|rank| rank.letter() == letter)
    }

    #[inline]
    pub(crate) const fn at(index: u32) -> Self {
        debug_assert!((index as usize) < Self::COUNT);
        Self(index as u8)
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Write::write_char(f, self.letter())
    }
}
