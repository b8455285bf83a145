//! What the actor sees: its own hand and the public table, and no more.

use ddz_rules::{Play, Rank, Ranks};

use super::inputs::{Inputs, RANKS, family, flag, kind_of, rank_of, role_of};
use crate::plan::{Plan, Threat, body, bombs_in, from_rank, size};
use crate::position::{Move, Role, Table, cards_of};

/// One decision from the side of the player to move.
pub struct Observation {
    table: Table,
    plan: Plan,
    unseen: Ranks,
    threat: Threat,
    /// The inputs that all moves share.
    pub state: Inputs,
}

impl Observation {
    /// The player to move holds `hand`.
    pub fn new(table: &Table, hand: Ranks) -> Self {
        let (plan, unseen, threat) = (Plan::of(hand), table.unseen(hand), table.threat(hand));
        Self { table: *table, plan, unseen, threat, state: state_inputs(table, &plan, unseen) }
    }

    /// The inputs that describe one legal move and the hand that it leaves.
    pub fn move_inputs(&self, choice: Move) -> Inputs {
        let Self { table, plan, unseen, threat, .. } = self;
        let mut inputs = Inputs::starting_at(self.state.end());
        let (me, cards) = (table.turn, cards_of(choice));
        let combination = choice.map(Play::combination);
        let after = if choice.is_some() { Plan::of(plan.hand - cards) } else { *plan };
        let (situation, family, rank) = (situation(table), family(combination), rank_of(combination));
        let length = combination.map_or(0, |combination| combination.length().into());
        let answers = combination.map_or(0, |combination| match body(combination) {
            Some(run) => threat.answers(run),
            None => size(unseen.at_least(4).bits() & from_rank(rank.0 + 1)),
        });
        let shortest = table.shortest_opponent();

        inputs.one([situation, family, rank]);
        inputs.one([kind_of(combination), (length, 8), flag(table.trick.is_some())]);
        inputs.one([role_of(me), family, (answers, 6), (shortest - 1, 4)]);
        inputs.one([situation, family, ((after.plays() + 1).saturating_sub(plan.plays()), 4)]);

        let compare = |role: Role| ((table.cards_left(role).cmp(&cards.len()) as isize + 1) as usize, 3);
        inputs.one([role_of(me), compare(me.next()), compare(me.previous()), (answers, 3)]);

        // Where the body stands among the hand's own sets of that size.
        let own = plan.hand.at_least(combination.and_then(body).map_or(4, |run| run.width)).bits();
        let floor = table.needs_beating().map_or(0, |to_beat| to_beat.rank().index() + 1);
        let (higher, lower) = (own & from_rank(rank.0 + 1), own & from_rank(floor) & !from_rank(rank.0));
        inputs.one([family, (size(higher), 4), (size(lower), 4), flag(table.trick.is_some())]);

        let spent = |card: Rank| {
            let before = usize::from(plan.hand.count(card));
            let is_kicker = !(rank.0..rank.0 + length).contains(&card.index());
            [is_kicker.into(), card.index(), before * (before - 1) / 2 + usize::from(after.hand.count(card))]
        };
        inputs.some([2, RANKS, 10], cards.distinct().map(spent));

        let losers = inputs.prospects(&after, threat, shortest);
        let holds_lead = if choice.is_none() { 3 } else { answers.min(2) };
        inputs.one([role_of(me), (after.plays(), 10), (holds_lead, 4)]);
        inputs.one([(losers, 5), (holds_lead, 4), (after.bombs(), 3), flag(family.0 == 4), (bombs_in(*unseen), 2)]);
        inputs
    }
}

/// The role to move, and whether it leads or answers the next or the previous player.
#[inline(always)]
fn situation(table: &Table) -> (usize, usize) {
    let owner = table.trick.map_or(0, |(_, owner)| if owner == table.turn.next() { 1 } else { 2 });
    (3 * table.turn as usize + owner, 9)
}

fn state_inputs(table: &Table, plan: &Plan, unseen: Ranks) -> Inputs {
    let mut inputs = Inputs::starting_at(0);
    let (me, to_beat) = (table.turn, table.needs_beating());
    let left = |role: Role| table.cards_left(role) - 1;

    inputs.one([role_of(me), (table.opening as usize, 3), (table.bombs.into(), 3)]);
    inputs.one([role_of(me), flag(table.spring_open(Role::Landlord)), flag(table.spring_open(Role::Down))]);
    inputs.one([role_of(me), (left(me), 20)]);
    inputs.one([role_of(me), (left(me.next()), 6), (left(me.previous()), 6)]);
    inputs.one([situation(table), kind_of(to_beat)]);
    inputs.one([family(to_beat), rank_of(to_beat)]);
    inputs.one([(size(unseen.at_least(4).bits()), 6), flag(unseen.contains(Ranks::JOKERS))]);
    inputs.cards(plan);
    inputs.some([RANKS, 4], unseen.distinct().map(|rank| [rank.index(), usize::from(unseen.count(rank)) - 1]));
    inputs.some([2, RANKS], table.kitty.distinct().map(|rank| [(me == Role::Landlord).into(), rank.index()]));

    for other in [me.next(), me.previous()] {
        let history = &table.histories[other];
        inputs.one([role_of(me), (left(other), 20)]);
        inputs.one([role_of(me), kind_of(history.last_lead)]);
        inputs.one([family(history.last_lead), rank_of(history.last_lead)]);
        inputs.one([family(history.last_answer), rank_of(history.last_answer)]);
        let passed = (0..3).filter_map(|width| Some([me as usize, width, history.lowest_passed[width]?.into()]));
        inputs.some([3, 3, RANKS], passed);
        // What a player has shown of a rank matters only while more of it is unseen.
        let open = history.played.distinct().filter(|&rank| unseen.count(rank) > 0 || rank >= Rank::TWO);
        inputs.some(
            [3, RANKS, 2],
            open.map(|rank| [me as usize, rank.index(), usize::from(history.played.count(rank)) - 1]),
        );
    }
    inputs
}
