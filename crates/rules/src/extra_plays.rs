//! The plays that the options add to the classic ones. Cards that are a classic play keep that reading.

use crate::combination::{Combination, Kind};
use crate::play::{Play, read_as};
use crate::ranks::Ranks;

/// Consecutive bombs (连炸).
pub(crate) fn chain(ranks: Ranks) -> Option<Play> {
    read_as(Kind::ChainedBomb, Kind::ChainedBomb.shape(), ranks).map(|combination| Play::new(ranks, combination))
}

/// A plane or a four with any kickers at all. A plane comes before a four, and then the highest body.
pub(crate) fn with_loose_kickers(ranks: Ranks) -> Option<Play> {
    let kinds = [Kind::PlaneWithSingles, Kind::PlaneWithPairs, Kind::FourWithSingles, Kind::FourWithPairs];
    let fits = |combination: &Combination| {
        let (shape, body) = (combination.kind.shape(), combination.body());
        ranks.len() == usize::from(combination.length * shape.cards_per_rank())
            && ranks.contains(body)
            && (ranks - body).distinct().all(|rank| (ranks - body).count(rank).is_multiple_of(shape.kicker_width))
    };
    let mut bodies = kinds.into_iter().flat_map(|kind| Combination::every(kind, kind.shape()).rev());
    bodies.find(fits).map(|combination| Play::new(ranks, combination))
}
