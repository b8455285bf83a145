use std::fmt;

use thiserror::Error;

use crate::combination::{Combination, Kind};
use crate::rank::Rank;
use crate::ranks::{ONES, RUN_RANKS, Ranks};

const MOST_CARDS: usize = 20;

/// Cards that form a combination.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Play {
    pub(crate) ranks: Ranks,
    pub(crate) combination: Combination,
}

/// Why some cards are not a play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum NotACombination {
    /// No cards at all.
    #[error("name at least one card")]
    Empty,
    /// More than a hand can hold.
    #[error("a play has at most 20 cards")]
    TooMany,
    /// A run that goes past the ace.
    #[error("{0} cannot be part of a {1}; runs end at A")]
    PastAce(Rank, Kind),
    /// A run with too few ranks; the number is the least it needs.
    #[error("a {0} needs at least {1} consecutive ranks")]
    TooShort(Kind, u8),
    /// A run with a rank missing.
    #[error("the ranks of a {0} must be consecutive, and {1} is missing")]
    Gap(Kind, Rank),
    /// The rocket used as kickers.
    #[error("the two jokers cannot both be kickers; keep one back")]
    JokersAsKickers,
    /// A bomb used as kickers, or split between body and kickers.
    #[error("four {0}s make a bomb or a four with two kickers; they cannot be split or serve as kickers")]
    SplitFour(Rank),
    /// A triple or plane with the wrong kickers.
    #[error("each triple takes one single or one pair, all of the same sort, or nothing")]
    TripleKickers,
    /// Four of a rank with the wrong kickers.
    #[error("four of a rank go alone, or with two singles or two pairs")]
    FourKickers,
    /// Nothing close to any kind.
    #[error("these cards form no combination; play one rank, a run, or a triple or four with kickers")]
    Shapeless,
    /// A kind that the ruleset leaves out.
    #[error("this game has no {0}; play another combination")]
    Banned(Kind),
}

impl Play {
    /// Reads cards as a play. No cards have two readings.
    pub fn classify(ranks: Ranks) -> Result<Self, NotACombination> {
        if ranks == Ranks::JOKERS {
            return Ok(Self::ROCKET);
        }
        let combination =
            Kind::ALL.into_iter().filter(|&kind| kind != Kind::Rocket).find_map(|kind| read_as(kind, ranks));
        combination.map(|combination| Self { ranks, combination }).ok_or_else(|| diagnose(ranks))
    }

    /// Rebuilds a stored play. `None` unless `ranks` hold that body and the right number of other cards.
    ///
    /// Which cards may be kickers is a rule, so it is not judged again.
    pub fn from_parts(ranks: Ranks, kind: Kind, rank: Rank, length: u8) -> Option<Self> {
        let (play, shape) = (Self { ranks, combination: Combination { kind, rank, length } }, kind.shape());
        if kind == Kind::Rocket {
            return (play == Self::ROCKET).then_some(play);
        }
        let fits = (shape.shortest..=shape.longest).contains(&length)
            && (length == 1 || rank.index() + usize::from(length) <= Rank::TWO.index())
            && ranks.len() == usize::from(length * shape.cards_per_rank())
            && ranks.contains(Ranks(run(rank, length) * u64::from(shape.width)));
        fits.then_some(play)
    }

    /// One card on its own.
    #[inline]
    pub const fn single(rank: Rank) -> Self {
        Self { ranks: Ranks::of(rank, 1), combination: Combination { kind: Kind::Single, rank, length: 1 } }
    }

    pub(crate) const ROCKET: Self = Self { ranks: Ranks::JOKERS, combination: Combination::ROCKET };

    /// The cards.
    #[inline]
    pub const fn ranks(self) -> Ranks {
        self.ranks
    }

    /// What the cards form.
    #[inline]
    pub const fn combination(self) -> Combination {
        self.combination
    }
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.ranks.fmt(f)
    }
}

/// One card of each of `length` ranks from `first` up.
#[inline]
pub(crate) const fn run(first: Rank, length: u8) -> u64 {
    (ONES & ((1 << (4 * length)) - 1)) << (4 * first.index())
}

fn read_as(kind: Kind, ranks: Ranks) -> Option<Combination> {
    let shape = kind.shape();
    let per_rank = usize::from(shape.cards_per_rank());
    let length = (ranks.len() / per_rank) as u8;
    if !ranks.len().is_multiple_of(per_rank) || !(shape.shortest..=shape.longest).contains(&length) {
        return None;
    }
    let mut candidates = ranks.exactly(shape.width).0;
    if length > 1 {
        candidates &= RUN_RANKS;
    }
    let rank = Ranks(candidates).distinct().find(|&first| {
        let body = run(first, length);
        if candidates & body != body {
            return false;
        }
        let kickers = ranks - Ranks(body * u64::from(shape.width));
        let extends_body = kickers.at_least(3).0 & (body << 4 | body >> 4) & RUN_RANKS != 0;
        match shape.kicker_width {
            2 => kickers.exactly(2) == kickers.at_least(1),
            _ => kickers.at_least(4).is_empty() && !kickers.contains(Ranks::JOKERS) && !extends_body,
        }
    })?;
    Some(Combination { kind, rank, length })
}

/// Guesses what was meant, so that the refusal can say what to change.
fn diagnose(ranks: Ranks) -> NotACombination {
    let (triples, fours) = (ranks.at_least(3), ranks.at_least(4));
    let even_run = [(1, Kind::Straight), (2, Kind::PairStraight)]
        .into_iter()
        .find(|&(width, _)| ranks.exactly(width) == ranks.at_least(1));
    if ranks.is_empty() {
        NotACombination::Empty
    } else if ranks.len() > MOST_CARDS {
        NotACombination::TooMany
    } else if let Some((_, kind)) = even_run {
        diagnose_run(kind, ranks.at_least(1)).unwrap_or(NotACombination::Shapeless)
    } else if triples.is_empty() {
        NotACombination::Shapeless
    } else if ranks.contains(Ranks::JOKERS) {
        NotACombination::JokersAsKickers
    } else if let Some(rank) = fours.highest() {
        if triples.len() == 1 { NotACombination::FourKickers } else { NotACombination::SplitFour(rank) }
    } else if triples.len() > 1 {
        diagnose_run(Kind::Plane, triples).unwrap_or(NotACombination::TripleKickers)
    } else {
        NotACombination::TripleKickers
    }
}

fn diagnose_run(kind: Kind, body: Ranks) -> Option<NotACombination> {
    let (lowest, highest) = (body.lowest()?, body.highest()?);
    let past_ace = body.distinct().find(|&rank| rank > Rank::ACE);
    let missing = Rank::all().find(|&rank| lowest < rank && rank < highest && body.count(rank) == 0);
    let shortest = kind.shape().shortest;
    if body.len() < usize::from(shortest) {
        missing.is_none().then_some(NotACombination::TooShort(kind, shortest))
    } else if let Some(rank) = past_ace {
        Some(NotACombination::PastAce(rank, kind))
    } else {
        missing.map(|rank| NotACombination::Gap(kind, rank))
    }
}
