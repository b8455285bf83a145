use crate::combination::{Combination, Kind};
use crate::play::{Play, run};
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
    for_each_family(hand, to_beat, &mut |family| {
        Ranks(family.choices).distinct().for_each(|rank| visit(family.with(rank)));
    });
}

/// The legal plays of a turn, in the order of [`for_each_play`], for a caller who wants their number and one of them.
///
/// It spells out only the play that is asked for. Once it has grown, filling it again allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct PlayList {
    /// Each with the number of plays before it.
    families: Vec<(usize, Family)>,
    len: usize,
}

impl PlayList {
    /// Replaces the list with what `hand` can play on `to_beat`, or lead when that is `None`.
    #[inline]
    pub fn fill(&mut self, hand: Ranks, to_beat: Option<Combination>) {
        self.families.clear();
        let mut len = 0;
        for_each_family(hand, to_beat, &mut |family| {
            self.families.push((len, family));
            len += Ranks(family.choices).len();
        });
        self.len = len;
    }

    /// How many plays there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no play.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The play at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Play> {
        if index >= self.len {
            return None;
        }
        let (before, family) = self.families[self.families.partition_point(|&(before, _)| before <= index) - 1];
        // The product counts the choices up to each rank, so the one wanted is the first whose count is its number.
        let gaps = family.choices.wrapping_mul(ONES) ^ (ONES * (index - before + 1) as u64);
        Ranks(gaps.wrapping_sub(ONES) & !gaps & (ONES * 8)).lowest().map(|rank| family.with(rank))
    }
}

/// Plays that differ in one choice of rank: where the body starts, or else what the last kicker is.
#[derive(Clone, Copy, Debug)]
struct Family {
    /// One card of each rank that may be chosen. There may be none.
    choices: u64,
    /// The cards that a choice adds, as if it were the lowest rank.
    pattern: u64,
    /// What all have in common: no cards, or the body and the other kickers.
    common: Play,
}

impl Family {
    #[inline]
    fn with(self, choice: Rank) -> Play {
        let Play { ranks, combination } = self.common;
        let rank = if ranks.is_empty() { choice } else { combination.rank };
        let ranks = ranks + Ranks(self.pattern << (4 * choice.index()));
        Play { ranks, combination: Combination { rank, ..combination } }
    }
}

/// Kinds are named one by one, so that each call is compiled for its own shape.
#[inline(always)]
fn for_each_family(hand: Ranks, to_beat: Option<Combination>, visit: &mut impl FnMut(Family)) {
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
        Some(Combination { kind, rank, length }) => {
            visit_kind(hand, kind, length, ONES << (4 * (rank.index() + 1)), visit);
            if has_four && kind != Kind::Bomb {
                visit_kind(hand, Kind::Bomb, 1, ONES, visit);
            }
        }
    }
    if hand.contains(Ranks::JOKERS) {
        visit(Family { choices: 1, pattern: 0, common: Play::ROCKET });
    }
}

/// Visits a kind at every length, and says whether the hand has a body for it.
#[inline(always)]
fn visit_lengths(hand: Ranks, kind: Kind, visit: &mut impl FnMut(Family)) -> bool {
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
fn visit_kind(hand: Ranks, kind: Kind, length: u8, allowed_starts: u64, visit: &mut impl FnMut(Family)) -> bool {
    let shape = kind.shape();
    let usable = hand.at_least(shape.width).0 & if length > 1 { RUN_RANKS } else { ONES };
    let starts = (1..length).fold(allowed_starts & usable, |starts, step| starts & usable >> (4 * step));
    let pattern = run(Rank::THREE, length) * u64::from(shape.width);
    let common = Play { ranks: Ranks::EMPTY, combination: Combination { kind, rank: Rank::THREE, length } };
    let bodies = Family { choices: starts, pattern, common };
    if shape.kicker_width == 0 {
        visit(bodies);
        return starts != 0;
    }
    for rank in Ranks(starts).distinct() {
        let body_ranks = run(rank, length);
        let spare = Ranks(hand.0 & !(body_ranks * 0xf));
        let pool = if shape.kicker_width == 1 {
            let neighbours = (body_ranks << 4 | body_ranks >> 4) & RUN_RANKS;
            let no_fours = spare - spare.at_least(4);
            no_fours - Ranks(no_fours.at_least(3).0 & neighbours)
        } else {
            spare.at_least(2)
        };
        add_kickers(bodies.with(rank), pool, shape.kicker_width, length * shape.kickers_per_rank, visit);
    }
    starts != 0
}

/// Completes `play` in every way that takes `wanted` kickers of `width` cards from `pool`.
fn add_kickers(play: Play, mut pool: Ranks, width: u8, wanted: u8, visit: &mut impl FnMut(Family)) {
    if play.ranks.count(Rank::SMALL_JOKER) > 0 {
        // Only the big joker could follow, and the two are never kickers together.
        return;
    }
    if wanted == 1 {
        return visit(Family { choices: pool.at_least(1).0, pattern: width.into(), common: play });
    }
    while let Some(rank) = pool.lowest() {
        let longer = Play { ranks: play.ranks + Ranks::of(rank, width), ..play };
        add_kickers(longer, pool - Ranks::of(rank, 1), width, wanted - 1, visit);
        pool -= Ranks::of(rank, pool.count(rank));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_play_list_holds_the_plays_in_order() {
        let mut list = PlayList::default();
        let answers = plays(Ranks::DECK, None).into_iter().step_by(997).map(|play| Some(play.combination()));
        for to_beat in answers.chain([None, Some(Combination::ROCKET)]) {
            for hand in [Ranks::DECK, Ranks::EMPTY, "3334445556789TTTT2BR".parse().unwrap()] {
                list.fill(hand, to_beat);
                let listed: Vec<_> = (0..).map_while(|index| list.get(index)).collect();
                assert_eq!(list.len(), listed.len());
                assert_eq!(listed, plays(hand, to_beat));
            }
        }
    }
}
