//! What cards form in the four-player game.

use crate::combination::{Combination, Kind};
use crate::play::{FOUR_JOKERS, MOST_CARDS_OF_TWO_DECKS, NotACombination, Play, diagnose_run, read_as};
use crate::ranks::Ranks;

/// The kinds beside bombs and the rocket.
pub(crate) const PLAIN_KINDS: [Kind; 8] = [
    Kind::Single,
    Kind::Pair,
    Kind::Triple,
    Kind::TripleWithPair,
    Kind::Straight,
    Kind::PairStraight,
    Kind::Plane,
    Kind::PlaneWithPairs,
];

pub(crate) fn classify(ranks: Ranks) -> Result<Play, NotACombination> {
    if ranks == FOUR_JOKERS {
        return Ok(Play::new(ranks, Combination::ROCKET));
    }
    let read = |kind: Kind| read_as(kind, kind.shape().for_hands_of(MOST_CARDS_OF_TWO_DECKS), ranks);
    let plain = PLAIN_KINDS.into_iter().find_map(read).filter(|_| !ranks.contains(FOUR_JOKERS));
    let play = plain.map(|combination| Play::new(ranks, combination)).or_else(|| Play::bomb(ranks, None));
    play.ok_or_else(|| diagnose(ranks))
}

fn diagnose(ranks: Ranks) -> NotACombination {
    let even_run = [(1, Kind::Straight), (2, Kind::PairStraight), (3, Kind::Plane)]
        .into_iter()
        .find(|&(width, _)| ranks.exactly(width) == ranks.at_least(1));
    match (Play::classify(ranks), even_run) {
        _ if ranks.is_empty() => NotACombination::Empty,
        _ if FOUR_JOKERS.contains(ranks) => NotACombination::UnequalJokers,
        (_, Some((_, kind))) => diagnose_run(kind, ranks.at_least(1)).unwrap_or(NotACombination::Shapeless),
        (Ok(play), _) if !PLAIN_KINDS.contains(&play.combination.kind) => {
            NotACombination::Banned(play.combination.kind)
        }
        _ if ranks.exactly(3).is_empty() => NotACombination::Shapeless,
        _ => NotACombination::PairKickers,
    }
}
