//! EASY: leads low, answers with the smallest play that wins, and hoards its bombs.

use std::cmp::Reverse;

use ddz_game::{Action, Phase, View};
use ddz_rules::{Play, Ranks};

use crate::plan::bombs_in;
use crate::position::{Move, Table};
use crate::strength::high_card_points;

/// An opponent with this many cards or fewer is worth a bomb.
const NEARLY_OUT: usize = 3;

/// Makes the lowest bid when it holds enough high cards, and doubles when it holds very many.
pub(crate) fn before_play(view: &View) -> Action {
    let points = high_card_points(view.hand());
    let auction = view.progress().auction();
    match view.progress().phase() {
        Phase::Doubling => Action::Double(if points >= 12 { 2 } else { 1 }),
        _ => auction.choices()[usize::from(points >= 7 + 2 * i32::from(auction.bid() + auction.robs()))],
    }
}

/// Every legal move, best first.
pub(crate) fn rank_moves(table: &Table, hand: Ranks) -> Vec<Move> {
    let mut moves = Vec::new();
    table.list_moves(hand, &mut moves);
    moves.sort_by_cached_key(|&choice| {
        (priority(table, hand, choice), choice.map(|play| size_order(table, hand, play)))
    });
    moves
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    GoOut,
    Ordinary,
    NeededBomb,
    Pass,
    SpareBomb,
    BrokenBomb,
}

fn priority(table: &Table, hand: Ranks, choice: Move) -> Priority {
    let Some(play) = choice else { return Priority::Pass };
    let rest = hand - play.ranks();
    if rest.is_empty() {
        Priority::GoOut
    } else if play.combination().kind().is_bomb() {
        let against_opponent = table.trick.is_some_and(|(_, owner)| owner.opposes(table.turn));
        let needed = Play::classify(rest).is_ok() || against_opponent && table.shortest_opponent() <= NEARLY_OUT;
        if needed { Priority::NeededBomb } else { Priority::SpareBomb }
    } else if bombs_in(rest) < bombs_in(hand) {
        Priority::BrokenBomb
    } else {
        Priority::Ordinary
    }
}

/// The lowest body first. A lead takes the whole rank, and as many low cards with it as it can.
fn size_order(table: &Table, hand: Ranks, play: Play) -> impl Ord + use<> {
    let rank = play.combination().rank();
    let splits = table.trick.is_none() && play.ranks().count(rank) < hand.count(rank);
    (rank, splits, Reverse(play.ranks().len()), play.ranks().bits())
}
