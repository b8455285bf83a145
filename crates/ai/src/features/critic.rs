//! What the critic sees: all three hands, of a game of self-play or of an imagined deal.

use ddz_rules::Ranks;

use super::inputs::{Inputs, family, flag, kind_of, rank_of, role_of};
use crate::plan::{Mask, Threat, body, ceiling, from_rank, size};
use crate::position::{Position, Role};

/// The inputs for a position where the game is not over.
pub fn critic_inputs(position: &Position) -> Inputs {
    let Position { table, plans } = position;
    let mut inputs = Inputs::starting_at(0);
    let to_beat = table.needs_beating();
    let owner = table.trick.map_or(table.turn, |(_, owner)| owner);

    inputs.one([(table.opening as usize, 3), (table.bombs.into(), 3)]);
    inputs.one([role_of(table.turn), flag(table.spring_open(Role::Landlord)), flag(table.spring_open(Role::Down))]);
    inputs.one([role_of(table.turn), role_of(owner), kind_of(to_beat)]);
    inputs.one([role_of(owner), family(to_beat), rank_of(to_beat)]);
    inputs.one([(top_holders(position, 1, 4), 256)]);
    inputs.one([(top_holders(position, 2, 3), 64)]);
    inputs.one([(top_holders(position, 3, 2), 16)]);
    inputs.one([(top_holders(position, 4, 2), 16), (plans.iter().position(|plan| plan.has_rocket()).unwrap_or(3), 4)]);

    for role in Role::ALL {
        let plan = &plans[role];
        let opponents = role.opponents().map(|opponent| position.hand(opponent));
        let threat = Threat::new(opponents, Ranks::DECK.len());
        inputs.cards(plan);
        let losers = inputs.prospects(plan, &threat, opponents[0].len().min(opponents[1].len()));
        inputs.one([(table.cards_left(role) - 1, 20)]);
        inputs.one([role_of(table.turn), role_of(owner), (plan.plays(), 8)]);

        // Whether it can answer the trick: not at all, by breaking its plan, or with a set to spare.
        let answer = to_beat.and_then(body).map_or(0, |run| {
            let spare = run.length == 1 && plan.sets_of(run.width) & from_rank(usize::from(run.start) + 1) != 0;
            Threat::new([plan.hand; 2], plan.hand.len()).answers(run).min(1) + usize::from(spare)
        });
        inputs.one([role_of(table.turn), role_of(owner), (answer, 3), (losers, 4)]);
    }
    inputs
}

/// Who holds each of the `depth` highest ranks that anyone holds `width` of, in base 4. Both sides at once is 3.
#[inline(always)]
fn top_holders(position: &Position, width: u8, depth: usize) -> usize {
    let held: [Mask; 3] = position.plans.each_ref().map(|plan| plan.hand.at_least(width).bits());
    let mut left = held[0] | held[1] | held[2];
    (0..depth).fold(0, |code, _| {
        let top = left & from_rank(ceiling(left).saturating_sub(1));
        left &= !top;
        let [landlord, down, up] = held.map(|mask| size(mask & top) > 0);
        4 * code + if landlord == (down || up) { 3 } else { usize::from(!landlord) + usize::from(up) }
    })
}
