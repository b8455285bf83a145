use crate::ranks::Ranks;

/// Visits `cards` with each choice of `wanted` more kickers of `width` cards from `pool`. A rank may serve again.
pub(crate) fn for_each_choice(cards: Ranks, mut pool: Ranks, width: u8, wanted: u8, visit: &mut impl FnMut(Ranks)) {
    if wanted == 0 {
        return visit(cards);
    }
    while let Some(rank) = pool.lowest() {
        let kicker = Ranks::of(rank, width);
        if pool.contains(kicker) {
            for_each_choice(cards + kicker, pool - kicker, width, wanted - 1, visit);
        }
        pool = pool.without_ranks_of(kicker);
    }
}
