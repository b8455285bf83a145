//! The plays that the options add to the classic ones. Cards that are a classic play keep that reading.

use crate::combination::{Combination, Kind, Shape};
use crate::play::{Play, read_as};
use crate::ranks::Ranks;

/// Consecutive bombs (连炸).
pub(crate) fn chain(ranks: Ranks) -> Option<Play> {
    read_as(Kind::ChainedBomb, Kind::ChainedBomb.shape(), ranks).map(|combination| Play::new(ranks, combination))
}

/// A plane or a four with any kickers at all. A plane comes before a four, and then the highest body.
pub(crate) fn with_loose_kickers(ranks: Ranks) -> Option<Play> {
    let kinds = [Kind::PlaneWithSingles, Kind::PlaneWithPairs, Kind::FourWithSingles, Kind::FourWithPairs];
    let of_that_size = |kind: Kind| {
        let (shape, per_rank) = (kind.shape(), usize::from(kind.shape().cards_per_rank()));
        let length = (shape.shortest..=shape.longest).find(|&length| usize::from(length) * per_rank == ranks.len())?;
        Some(Combination::every(kind, Shape { shortest: length, longest: length, ..shape }).rev())
    };
    let fits = |combination: &Combination| {
        let (body, width) = (combination.body(), combination.kind.shape().kicker_width);
        ranks.contains(body) && (ranks - body).distinct().all(|rank| (ranks - body).count(rank).is_multiple_of(width))
    };
    kinds.into_iter().filter_map(of_that_size).flatten().find(fits).map(|combination| Play::new(ranks, combination))
}
