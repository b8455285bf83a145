//! Lists the plays of the classic game. Bots search with it, so it is the fast path.

use crate::combination::{Combination, Kind, run};
use crate::play::Play;
use crate::rank::Rank;
use crate::ranks::{ONES, RUN_RANKS, Ranks};

/// Every play that `hand` can make on `to_beat`, or lead when that is `None`, in the order of [`for_each_play`].
pub fn plays(hand: Ranks, to_beat: Option<Combination>) -> Vec<Play> {
    let mut all = Vec::new();
    for_each_play(hand, to_beat, |play| all.push(play));
    all
}

/// Visits each legal play once, without allocating: by kind, then length, then body, then kickers, each rising.
#[inline]
pub fn for_each_play(hand: Ranks, to_beat: Option<Combination>, mut visit: impl FnMut(Play)) {
    // Kinds are named one by one, so that each call is compiled for its own shape.
    let visit = &mut visit;
    let has_four = !hand.at_least(4).is_empty();
    match to_beat {
        None => {
            visit_lengths(hand, Kind::Single, visit);
            visit_lengths(hand, Kind::Pair, visit);
            let has_triple = visit_kind(hand, Kind::Triple, 1, ONES, visit);
            if has_triple {
                visit_lengths(hand, Kind::TripleWithSingle, visit);
                visit_lengths(hand, Kind::TripleWithPair, visit);
            }
            visit_lengths(hand, Kind::Straight, visit);
            visit_lengths(hand, Kind::PairStraight, visit);
            if has_triple && visit_lengths(hand, Kind::Plane, visit) {
                visit_lengths(hand, Kind::PlaneWithSingles, visit);
                visit_lengths(hand, Kind::PlaneWithPairs, visit);
            }
            if has_four {
                visit_lengths(hand, Kind::FourWithSingles, visit);
                visit_lengths(hand, Kind::FourWithPairs, visit);
                visit_lengths(hand, Kind::Bomb, visit);
            }
        }
        Some(Combination { kind: Kind::Rocket, .. }) => return,
        Some(Combination { kind, rank, length, .. }) => {
            let higher = ONES << (4 * (rank.index() + 1));
            match kind {
                Kind::Single => visit_kind(hand, Kind::Single, 1, higher, visit),
                Kind::Pair => visit_kind(hand, Kind::Pair, 1, higher, visit),
                _ => visit_kind(hand, kind, length, higher, visit),
            };
            if has_four && kind != Kind::Bomb {
                visit_kind(hand, Kind::Bomb, 1, ONES, visit);
            }
        }
    }
    if hand.contains(Ranks::JOKERS) {
        visit(Play::ROCKET);
    }
}

/// Visits a kind at every length, and says whether the hand has a body for it.
#[inline(always)]
fn visit_lengths(hand: Ranks, kind: Kind, visit: &mut impl FnMut(Play)) -> bool {
    let shape = kind.shape();
    let mut length = shape.shortest;
    while visit_kind(hand, kind, length, ONES, visit) {
        if length == shape.longest {
            return true;
        }
        length += 1;
    }
    length > shape.shortest
}

/// Visits the plays whose body starts at one of `allowed_starts`, and says whether there was such a body.
#[inline(always)]
fn visit_kind(hand: Ranks, kind: Kind, length: u8, allowed_starts: u64, visit: &mut impl FnMut(Play)) -> bool {
    let shape = kind.shape();
    let usable = hand.at_least(shape.width).0 & if length > 1 { RUN_RANKS } else { ONES };
    let starts = (1..length).fold(allowed_starts & usable, |starts, step| starts & usable >> (4 * step));
    for rank in Ranks(starts).distinct() {
        let body_ranks = run(rank, length);
        let body = Play::new(Ranks(body_ranks * u64::from(shape.width)), Combination::new(kind, rank, length));
        if shape.kicker_width == 0 {
            visit(body);
            continue;
        }
        let spare = Ranks(hand.0 & !(body_ranks * 0xf));
        let pool = if shape.kicker_width == 1 { single_kickers(spare, body_ranks) } else { spare.at_least(2) };
        add_kickers(body, pool, shape.kicker_width, length * shape.kickers_per_rank, visit);
    }
    starts != 0
}

/// The cards of `spare` that may be single kickers together: no four of a rank, and no triple that extends the body.
#[inline(always)]
pub(crate) fn single_kickers(spare: Ranks, body_ranks: u64) -> Ranks {
    let neighbours = (body_ranks << 4 | body_ranks >> 4) & RUN_RANKS;
    let no_fours = spare - spare.at_least(4);
    no_fours - Ranks(no_fours.at_least(3).0 & neighbours)
}

/// Completes `play` in every way that takes `wanted` kickers of `width` cards from `pool`.
fn add_kickers(play: Play, mut pool: Ranks, width: u8, wanted: u8, visit: &mut impl FnMut(Play)) {
    if play.ranks.count(Rank::SMALL_JOKER) > 0 {
        // Only the big joker could follow, and the two are never kickers together.
        return;
    }
    if wanted == 1 {
        return pool.distinct().for_each(|rank| visit(Play { ranks: play.ranks + Ranks::of(rank, width), ..play }));
    }
    while let Some(rank) = pool.lowest() {
        let longer = Play { ranks: play.ranks + Ranks::of(rank, width), ..play };
        add_kickers(longer, pool - Ranks::of(rank, 1), width, wanted - 1, visit);
        pool -= Ranks::of(rank, pool.count(rank));
    }
}
