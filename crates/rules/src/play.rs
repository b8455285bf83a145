use std::fmt;

use thiserror::Error;

use crate::combination::{Combination, Kind, Shape, Tier, run};
use crate::rank::Rank;
use crate::ranks::{RUN_RANKS, Ranks};

/// The landlord's hand, with one deck and with two.
pub(crate) const MOST_CARDS: usize = 20;
pub(crate) const MOST_CARDS_OF_TWO_DECKS: u8 = 33;
pub(crate) const FOUR_JOKERS: Ranks = Ranks(2 * Ranks::JOKERS.0);
/// Marks [`Play::stand_in`] as in use.
const HOLDS_WILD: u32 = 1 << 31;

/// Cards that form a combination.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Play {
    pub(crate) ranks: Ranks,
    pub(crate) combination: Combination,
    /// 0 unless a card is wild. Then it has the rank of each kicker stood for, four bits apiece; the body is known.
    pub(crate) stand_in: u32,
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
    /// Jokers that are neither a pair nor the rocket of two decks.
    #[error("with two decks the rocket is all four jokers, and a pair is two equal ones")]
    UnequalJokers,
    /// A triple or plane with the wrong kickers, with two decks.
    #[error("with two decks each triple takes one pair or nothing; the pairs differ, and are never all four jokers")]
    PairKickers,
    /// Wild cards that fit no play.
    #[error(
        "these cards form no combination, whatever the wild ones stand for; a wild is never a joker, and up to three alone are only themselves"
    )]
    NoReading,
}

impl Play {
    #[inline]
    pub(crate) const fn new(ranks: Ranks, combination: Combination) -> Self {
        Self { ranks, combination, stand_in: 0 }
    }

    /// Reads cards of one deck by the classic rules, in which no cards have two readings.
    pub fn classify(ranks: Ranks) -> Result<Self, NotACombination> {
        if ranks == Ranks::JOKERS {
            return Ok(Self::ROCKET);
        }
        let mut kinds = Kind::CLASSIC.into_iter().filter(|&kind| kind != Kind::Rocket);
        let combination = kinds.find_map(|kind| read_as(kind, kind.shape(), ranks));
        combination.map(|combination| Self::new(ranks, combination)).ok_or_else(|| diagnose(ranks))
    }

    /// Rebuilds a stored play. `None` unless `ranks` hold that body and the right number of other cards.
    ///
    /// Which cards may be kickers is a rule, so it is not judged again.
    pub fn from_parts(ranks: Ranks, kind: Kind, rank: Rank, length: u8) -> Option<Self> {
        let (play, shape) = (Self::new(ranks, Combination::new(kind, rank, length)), kind.shape());
        let fits = match kind {
            Kind::Rocket => play.combination == Combination::ROCKET && [Ranks::JOKERS, FOUR_JOKERS].contains(&ranks),
            Kind::Bomb => return Self::bomb(ranks, None).filter(|bomb| (bomb.combination.rank, 1) == (rank, length)),
            _ => {
                (shape.shortest..=shape.for_hands_of(MOST_CARDS_OF_TWO_DECKS).longest).contains(&length)
                    && (length == 1 || rank.index() + usize::from(length) <= Rank::TWO.index())
                    && ranks.len() == usize::from(length * shape.cards_per_rank())
                    && ranks.contains(play.combination.body())
            }
        };
        fits.then_some(play)
    }

    /// The bomb that `ranks` are, if they are four or more of one rank.
    pub(crate) fn bomb(ranks: Ranks, tier: Option<Tier>) -> Option<Self> {
        let rank = ranks.lowest().filter(|&rank| ranks.highest() == Some(rank) && ranks.count(rank) >= 4)?;
        Some(Self::new(ranks, Combination::bomb(rank, ranks.count(rank), tier)))
    }

    /// The same play, and of that tier if it is a bomb.
    pub fn with_tier(self, tier: Option<Tier>) -> Self {
        let Some(size) = self.combination.bomb_size() else { return self };
        Self { combination: Combination::bomb(self.combination.rank, size, tier), ..self }
    }

    /// This play as made with `held`, of which some are wild. `None` unless they are as many, and 20 at the most.
    pub fn made_with(self, held: Ranks) -> Option<Self> {
        let fits = held.len() == self.ranks.len() && held.len() <= MOST_CARDS && self.stand_in == 0;
        if !fits || self.combination.kind == Kind::Rocket {
            return None;
        }
        let width = self.combination.kind.shape().kicker_width.max(1);
        let kickers = (self.ranks - self.combination.body()).iter().step_by(width.into());
        let stand_in = kickers.fold(0, |packed, rank| packed << 4 | rank.index() as u32);
        Some(Self { ranks: held, stand_in: HOLDS_WILD | stand_in, ..self })
    }

    /// One card on its own.
    #[inline]
    pub const fn single(rank: Rank) -> Self {
        Self::new(Ranks::of(rank, 1), Combination::new(Kind::Single, rank, 1))
    }

    pub(crate) const ROCKET: Self = Self::new(Ranks::JOKERS, Combination::ROCKET);

    /// The cards as they are printed.
    #[inline]
    pub const fn ranks(self) -> Ranks {
        self.ranks
    }

    /// The ranks that the cards stand for, if any of them is wild.
    pub fn stands_for(self) -> Option<Ranks> {
        (self.stand_in != 0).then(|| {
            let width = self.combination.kind.shape().kicker_width;
            let kickers = (0..self.combination.kickers()).map(|place| Rank::at(self.stand_in >> (4 * place) & 0xf));
            kickers.fold(self.combination.body(), |sum, rank| sum + Ranks::of(rank, width))
        })
    }

    /// The ranks that the cards count as: those stood for, or else their own.
    pub fn reading(self) -> Ranks {
        self.stands_for().unwrap_or(self.ranks)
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

/// What `ranks` are as that kind, by the classic rules for kickers.
#[inline]
pub(crate) fn read_as(kind: Kind, shape: Shape, ranks: Ranks) -> Option<Combination> {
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
    Some(Combination::new(kind, rank, length))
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

pub(crate) fn diagnose_run(kind: Kind, body: Ranks) -> Option<NotACombination> {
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
