use std::fmt;

use thiserror::Error;

use crate::rank::Rank;

/// The 14 kinds of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// `5`
    Single,
    /// `55`
    Pair,
    /// `555`
    Triple,
    /// `3555`
    TripleWithSingle,
    /// `33555`
    TripleWithPair,
    /// `34567`
    Straight,
    /// `334455`
    PairStraight,
    /// `333444`
    Plane,
    /// `33344459`
    PlaneWithSingles,
    /// `3334445599`
    PlaneWithPairs,
    /// `333359`
    FourWithSingles,
    /// `33335599`
    FourWithPairs,
    /// `7777`
    Bomb,
    /// `BR`
    Rocket,
}

/// How a kind is built: a body of consecutive ranks, and kickers for each of them.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    /// Cards in each rank of the body.
    pub width: u8,
    pub shortest: u8,
    pub longest: u8,
    pub kickers_per_rank: u8,
    /// Cards in each kicker.
    pub kicker_width: u8,
}

impl Shape {
    #[inline]
    pub const fn cards_per_rank(self) -> u8 {
        self.width + self.kickers_per_rank * self.kicker_width
    }
}

impl Kind {
    /// Every kind, in the order of declaration.
    pub const ALL: [Self; 14] = [
        Self::Single,
        Self::Pair,
        Self::Triple,
        Self::TripleWithSingle,
        Self::TripleWithPair,
        Self::Straight,
        Self::PairStraight,
        Self::Plane,
        Self::PlaneWithSingles,
        Self::PlaneWithPairs,
        Self::FourWithSingles,
        Self::FourWithPairs,
        Self::Bomb,
        Self::Rocket,
    ];

    /// Whether this is a bomb or the rocket: it beats other kinds and doubles the score.
    #[inline]
    pub const fn is_bomb(self) -> bool {
        matches!(self, Self::Bomb | Self::Rocket)
    }

    #[inline]
    pub(crate) const fn shape(self) -> Shape {
        // The longest of each run is what 20 cards, or the ranks from 3 to A, allow.
        let (width, shortest, longest, kickers_per_rank, kicker_width) = match self {
            Self::Single => (1, 1, 1, 0, 0),
            Self::Pair | Self::Rocket => (2, 1, 1, 0, 0),
            Self::Triple => (3, 1, 1, 0, 0),
            Self::TripleWithSingle => (3, 1, 1, 1, 1),
            Self::TripleWithPair => (3, 1, 1, 1, 2),
            Self::Straight => (1, 5, 12, 0, 0),
            Self::PairStraight => (2, 3, 10, 0, 0),
            Self::Plane => (3, 2, 6, 0, 0),
            Self::PlaneWithSingles => (3, 2, 5, 1, 1),
            Self::PlaneWithPairs => (3, 2, 4, 1, 2),
            Self::FourWithSingles => (4, 1, 1, 2, 1),
            Self::FourWithPairs => (4, 1, 1, 2, 2),
            Self::Bomb => (4, 1, 1, 0, 0),
        };
        Shape { width, shortest, longest, kickers_per_rank, kicker_width }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Single => "single",
            Self::Pair => "pair",
            Self::Triple => "triple",
            Self::TripleWithSingle => "triple with a single",
            Self::TripleWithPair => "triple with a pair",
            Self::Straight => "straight",
            Self::PairStraight => "pair straight",
            Self::Plane => "plane",
            Self::PlaneWithSingles => "plane with singles",
            Self::PlaneWithPairs => "plane with pairs",
            Self::FourWithSingles => "four with two singles",
            Self::FourWithPairs => "four with two pairs",
            Self::Bomb => "bomb",
            Self::Rocket => "rocket",
        })
    }
}

/// All that matters when two plays are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Combination {
    pub(crate) kind: Kind,
    pub(crate) rank: Rank,
    pub(crate) length: u8,
}

/// Why one combination does not beat another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum Mismatch {
    /// The other is the rocket.
    #[error("nothing beats the rocket; pass")]
    Rocket,
    /// The kinds differ, and this one is no bomb.
    #[error("a {played} does not beat a {needed}; play a higher {needed}, or pass")]
    Kind {
        /// The kind of the attempt.
        played: Kind,
        /// The kind to beat.
        needed: Kind,
    },
    /// The runs differ in length.
    #[error("the {kind} to beat runs over {needed} ranks; match its length, or pass")]
    Length {
        /// The kind of both.
        kind: Kind,
        /// The length to match.
        needed: u8,
    },
    /// The body is not higher.
    #[error("play a {kind} higher than {rank}, or pass")]
    TooLow {
        /// The kind of both.
        kind: Kind,
        /// The rank to exceed.
        rank: Rank,
    },
}

impl Combination {
    pub(crate) const ROCKET: Self = Self { kind: Kind::Rocket, rank: Rank::SMALL_JOKER, length: 1 };

    /// The kind.
    #[inline]
    pub const fn kind(self) -> Kind {
        self.kind
    }

    /// The lowest rank of the body.
    #[inline]
    pub const fn rank(self) -> Rank {
        self.rank
    }

    /// How many ranks the body has; 1 unless it is a run.
    #[inline]
    pub const fn length(self) -> u8 {
        self.length
    }

    /// Whether this may be played on `other`.
    #[inline]
    pub fn beats(self, other: Self) -> bool {
        self.check_beats(other).is_ok()
    }

    /// Like [`Combination::beats`], with the reason when it does not.
    #[inline]
    pub fn check_beats(self, other: Self) -> Result<(), Mismatch> {
        if other.kind == Kind::Rocket {
            Err(Mismatch::Rocket)
        } else if self.kind != other.kind {
            if self.kind.is_bomb() { Ok(()) } else { Err(Mismatch::Kind { played: self.kind, needed: other.kind }) }
        } else if self.length != other.length {
            Err(Mismatch::Length { kind: other.kind, needed: other.length })
        } else if self.rank <= other.rank {
            Err(Mismatch::TooLow { kind: other.kind, rank: other.rank })
        } else {
            Ok(())
        }
    }
}
