//! NORMAL: splits its hand into the fewest plays, counts the cards seen, helps its partner and guards last cards.

use std::cmp::Reverse;

use ddz_game::{Action, Phase, View};
use ddz_rules::{Kind, Play, Rank, Ranks};

use crate::plan::{Mask, Plan, Threat, body, bombs_in, from_rank, lowest, size};
use crate::position::{Move, Role, Table};
use crate::strength::{needed_for, sound_double, strength};
use crate::sure_win::{sure_win, sure_win_with_bomb_in_reserve};

/// What holding a single, a pair or a triple costs, by how many unseen ranks beat it. A sure winner is an asset.
const BURDEN: [[i32; 7]; 3] = [[-12, -6, 0, 5, 8, 10, 11], [-11, -2, 3, 6, 8, 9, 10], [-8, 2, 5, 6, 7, 8, 8]];
const RUN_BURDEN: i32 = 7;
const BOMB_BURDEN: i32 = -24;
/// What it is worth to take a trick from an opponent, and from one who is about to go out.
const TEMPO: i32 = 13;
const URGENT_TEMPO: i32 = 40;
/// What breaking a bomb costs a hand that expects to go out, since the bomb would have doubled the win.
const LOST_DOUBLING: i32 = 40;
/// Outweighs any burden.
const DECISIVE: i32 = 200;

pub(crate) fn before_play(view: &View) -> Action {
    let (progress, strength) = (view.progress(), strength(view.hand()));
    if progress.phase() == Phase::Doubling {
        return Action::Double(sound_double(
            strength,
            progress.landlord() == Some(view.seat()),
            progress.rules().bidding,
        ));
    }
    let auction = progress.auction();
    let affordable = |action: &Action| needed_for(*action, auction).is_none_or(|needed| strength >= needed);
    auction.choices().into_iter().rfind(affordable).unwrap_or(view.timeout_action())
}

/// Every legal move, best first.
pub(crate) fn rank_moves(table: &Table, hand: Ranks) -> Vec<Move> {
    let judge = Judge::new(table, hand);
    // On equal bombs the last wins: the one that lets no opponent play, and so keeps a spring open.
    let wins = [sure_win_with_bomb_in_reserve(table, hand), sure_win(table, hand)];
    let certain = wins.into_iter().flatten().max_by_key(|win| win.bombs).map(|win| win.first);
    let mut moves = Vec::new();
    table.list_moves(hand, &mut moves);
    moves.sort_by_cached_key(|&choice| {
        let merit = choice.map_or(0, |play| judge.merit(play));
        (
            choice.is_none() || choice != certain,
            Reverse(merit),
            choice.map(|play| (play.combination().rank(), play.ranks().bits())),
        )
    });
    moves
}

struct Judge<'a> {
    table: &'a Table,
    plan: Plan,
    threat: Threat,
}

impl<'a> Judge<'a> {
    fn new(table: &'a Table, hand: Ranks) -> Self {
        Self { table, plan: Plan::of(hand), threat: table.threat(hand) }
    }

    /// How much better than passing it is to make `play`.
    fn merit(&self, play: Play) -> i32 {
        let after = Plan::of(self.plan.hand - play.ranks());
        let relief = self.burden(&self.plan) - self.burden(&after);
        let holds =
            body(play.combination()).map_or(play.combination().kind().is_bomb(), |run| self.threat.answers(run) == 0);
        // With the lead kept and one weak play left to go last, only a bomb can stop it.
        let closing = if holds && self.threat.losers(&after) <= 1 {
            DECISIVE / 2 - LOST_DOUBLING * self.bombs_broken(play)
        } else {
            0
        };
        relief
            + closing
            + match self.table.trick {
                None => self.lead_merit(play, holds),
                Some((_, owner)) if owner.opposes(self.table.turn) => self.answer_merit(play, owner),
                Some(_) => self.overtake_merit(play, relief),
            }
    }

    fn bombs_broken(&self, play: Play) -> i32 {
        let kept = bombs_in(self.plan.hand - play.ranks()) + usize::from(play.combination().kind().is_bomb());
        (bombs_in(self.plan.hand) - kept) as i32
    }

    fn lead_merit(&self, play: Play, holds: bool) -> i32 {
        let (me, cards) = (self.table.turn, play.ranks().len());
        let rank = play.combination().rank().index() as i32;
        let is_set = matches!(play.combination().kind(), Kind::Single | Kind::Pair);
        let could_finish = |role: Role| is_set && !holds && self.table.cards_left(role) == cards;
        let urgency = if cards == 1 { DECISIVE } else { DECISIVE / 8 };
        if me == Role::Down && could_finish(Role::Up) && cards == 1 {
            2 * DECISIVE - 20 * rank
        } else if me.opponents().into_iter().any(could_finish) {
            // If it must lead what they may hold, it leads from the top.
            3 * rank - urgency - 3 * Rank::COUNT as i32
        } else if me != Role::Landlord
            && [Role::Down, Role::Up].into_iter().any(|role| role != me && could_finish(role))
        {
            urgency / 8 - rank
        } else {
            cards as i32 - rank / 2
        }
    }

    fn answer_merit(&self, play: Play, owner: Role) -> i32 {
        let tempo = match self.table.cards_left(owner) {
            ..=2 => URGENT_TEMPO,
            3..=5 => TEMPO + 8,
            _ => TEMPO,
        };
        tempo + self.block_merit(play)
    }

    /// A partner's play stands, unless it is low and something low can be shed on it, or it would let the landlord out.
    fn overtake_merit(&self, play: Play, relief: i32) -> i32 {
        let Some((trick, partner)) = self.table.trick else { return 0 };
        let exposed = body(trick).is_some_and(|run| self.threat.answers(run) > 0);
        let landlord_to_come = self.table.turn.next() == Role::Landlord;
        match self.block_merit(play) {
            block if block > 0 && exposed => block,
            _ if landlord_to_come && exposed && relief >= 5 && self.table.cards_left(partner) > 2 => 0,
            _ => -DECISIVE,
        }
    }

    /// When the next player is an opponent with one card, the highest single is the one to play.
    fn block_merit(&self, play: Play) -> i32 {
        let next = self.table.turn.next();
        let blocks = play.combination().kind() == Kind::Single
            && next.opposes(self.table.turn)
            && self.table.cards_left(next) == 1;
        let beaten_by = size(self.threat.sets(1) & from_rank(play.combination().rank().index() + 1));
        if blocks { 4 * DECISIVE - 40 * beaten_by as i32 } else { 0 }
    }

    /// How hard the hand is to get rid of.
    fn burden(&self, plan: &Plan) -> i32 {
        let sets = |mut ranks: Mask, width: usize| {
            let mut total = 0;
            while ranks != 0 {
                total += BURDEN[width - 1][size(self.threat.sets(width) & from_rank(lowest(ranks) + 1)).min(6)];
                ranks &= ranks - 1;
            }
            total
        };
        let (singles, pairs) = plan.loose();
        let runs = plan.runs().iter().filter(|&&run| self.threat.answers(run) > 0).count();
        sets(singles, 1)
            + sets(pairs, 2)
            + sets(plan.sets_of(3), 3)
            + RUN_BURDEN * runs as i32
            + BOMB_BURDEN * plan.bombs() as i32
    }
}
