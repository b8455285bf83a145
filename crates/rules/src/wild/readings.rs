use std::cmp::Reverse;

use crate::combination::{Combination, Kind, Tier};
use crate::kickers::for_each_choice;
use crate::play::Play;
use crate::rank::Rank;
use crate::ranks::Ranks;
use crate::wilds::Wilds;

/// Every way to read `cards`, which one deck holds and of which at least one is wild.
pub(crate) fn readings(cards: Ranks, wilds: Wilds, longest_bomb: u8) -> Vec<Play> {
    let (plain, size) = (cards - wilds.among(cards), cards.len() as u8);
    let mut found = Vec::new();
    let mut keep = |play: Option<Play>| found.extend(play.and_then(|play| play.made_with(cards)));
    match plain.lowest() {
        None if size < 4 => keep(Play::classify(cards).ok()),
        None => keep(cards.highest().and_then(|rank| Play::bomb(Ranks::of(rank, size), Some(Tier::Pure)))),
        Some(rank) => {
            if plain.highest() == Some(rank) && !rank.is_joker() && size <= longest_bomb {
                keep(Play::bomb(Ranks::of(rank, size), Some(Tier::Soft)));
            }
            for kind in Kind::CLASSIC.into_iter().filter(|kind| !kind.is_bomb()) {
                let has_size = |body: &Combination| body.length * kind.shape().cards_per_rank() == size;
                for combination in Combination::every(kind, kind.shape()).filter(has_size) {
                    complete(plain, size, combination, &mut |ranks| {
                        keep(Play::classify(ranks).ok().filter(|play| play.combination == combination));
                    });
                }
            }
        }
    }
    found
}

/// Visits each way for wild cards to bring `plain` up to `size` cards that hold that body and whole kickers.
fn complete(plain: Ranks, size: u8, combination: Combination, visit: &mut impl FnMut(Ranks)) {
    let (body, width) = (combination.body(), combination.kind.shape().kicker_width.max(1));
    let kickers = plain.saturating_sub(body);
    let halves = if width == 2 { kickers.exactly(1) } else { Ranks::EMPTY };
    let least = body + kickers + halves;
    let Some(spare) = size.checked_sub(least.len() as u8) else { return };
    let makes_a_joker = (least - plain).highest().is_some_and(Rank::is_joker);
    if !makes_a_joker && Ranks::DECK.contains(least) && spare.is_multiple_of(width) {
        for_each_choice(least, (Ranks::DECK - least).without_ranks_of(Ranks::JOKERS), width, spare / width, visit);
    }
}

/// Sorts the readings of some cards, with the one that is taken when none is named first.
pub(crate) fn preference(play: Play, to_beat: Option<Combination>) -> impl Ord {
    let (reading, Combination { kind, rank, .. }) = (play.reading(), play.combination);
    let changed = reading.saturating_sub(play.ranks).len();
    let follows = to_beat.is_some_and(|last| last.kind == kind);
    let counts_from_lowest: [u8; Rank::COUNT] = std::array::from_fn(|index| reading.count(Rank::at(index as u32)));
    (changed > 0, !follows, !kind.is_bomb(), kind, Reverse(rank), changed, Reverse(counts_from_lowest))
}
