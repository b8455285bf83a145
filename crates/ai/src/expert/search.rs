//! Monte Carlo search: tries the actor's likeliest moves on the same imagined deals.

use ddz_rules::Ranks;

use crate::belief::{Belief, GUESSES};
use crate::features::Observation;
use crate::model::Model;
use crate::net::Row;
use crate::plan::bombs_in;
use crate::policy::Policy;
use crate::position::{Move, Position, Table, Value};
use crate::random::Random;
use crate::sure_win::{SureWin, sure_win};

/// The work after which a full search starts no new round. Scoring one move with the actor is one unit.
const FULL_WORK: usize = 44_000;
/// How many of the actor's moves are considered, and how much less likely than its favourite they may be.
const CONSIDERED: usize = 8;
const LEAST_ODDS: f32 = 1e-6;
/// The critic alone narrows those down, on this many deals, to this many finalists.
const SCREEN_DEALS: usize = 20;
const FINALISTS: usize = 4;
/// What a move's log-probability counts for, against its mean utility.
const PRIOR_WEIGHT: f32 = 0.008;
/// Decisions played out after the move.
const DEPTH: usize = 9;
/// Deals between two looks at which moves are still in the running.
const ROUND: usize = 6;
/// A move drops out when this many standard errors would not put it ahead by more than a negligible gain.
const STANDARD_ERRORS: f32 = 1.8;
const NEGLIGIBLE: f32 = 0.01;
/// The deals on which a review compares two moves.
const REVIEW_DEALS: usize = 128;

/// How EXPERT searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Search {
    /// The share of the full work that it may do, in percent. At 0 the actor decides alone.
    pub budget: u32,
    /// Whether imagined deals follow the guesser, or are all equally likely.
    pub guesser: bool,
    /// Whether it looks for sure wins.
    pub endings: bool,
}

impl Search {
    /// The budget of a full search.
    pub const FULL_BUDGET: u32 = 100;

    /// The budget's share of `full`.
    pub(super) fn share_of(self, full: usize) -> usize {
        full * self.budget.min(Self::FULL_BUDGET) as usize / Self::FULL_BUDGET as usize
    }
}

impl Default for Search {
    fn default() -> Self {
        Self { budget: Self::FULL_BUDGET, guesser: true, endings: true }
    }
}

/// A move in the running.
struct Candidate {
    choice: Move,
    /// The handicap that the actor's opinion gives it.
    prior: f32,
    /// What it is sure to bring.
    floor: f32,
    /// Its utility on each deal so far.
    results: Vec<f32>,
}

impl Candidate {
    fn new(choice: Move, odds: f32) -> Self {
        Self { choice, prior: PRIOR_WEIGHT * odds.ln(), floor: f32::MIN, results: Vec::new() }
    }

    fn score(&self) -> f32 {
        self.prior + self.results.iter().sum::<f32>() / self.results.len().max(1) as f32
    }

    /// Whether more deals could still put this ahead of `leader`.
    fn can_catch(&self, leader: &Self) -> bool {
        let deals = self.results.len() as f32;
        let gaps = || self.results.iter().zip(&leader.results).map(|(own, other)| own - other);
        let mean = gaps().sum::<f32>() / deals;
        // The constant stands for the rare deals that have not come up yet.
        let spread = gaps().map(|gap| (gap - mean).powi(2)).sum::<f32>() + 0.1;
        self.score() + STANDARD_ERRORS * spread.sqrt() / deals >= leader.score() + NEGLIGIBLE
    }
}

/// One decision's search.
pub(super) struct Searcher<'a> {
    model: &'a Model,
    settings: Search,
    table: Table,
    hand: Ranks,
    /// The multiplier past which the table's cap pays no more.
    most_points: f32,
    random: Random,
    policy: Policy,
    work: usize,
}

impl<'a> Searcher<'a> {
    pub fn new(
        model: &'a Model,
        settings: Search,
        table: Table,
        hand: Ranks,
        most_points: f32,
        random: Random,
    ) -> Self {
        Self { model, settings, table, hand, most_points, random, policy: Policy::default(), work: 0 }
    }

    /// Every legal move: the one that the search prefers, then the rest in the actor's order.
    pub fn rank_moves(mut self) -> Vec<Move> {
        self.policy.evaluate(&self.model.actor, &self.table, self.hand);
        let Policy { moves, probabilities, .. } = &self.policy;
        let mut ranked: Vec<_> = moves.iter().copied().zip(probabilities.iter().copied()).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        let best = self.choose(&ranked);
        ranked.sort_by_key(|&(choice, _)| choice != best);
        ranked.into_iter().map(|(choice, _)| choice).collect()
    }

    /// How many more points the player to move can expect from `first` than from `second`.
    pub fn points_between(mut self, first: Move, second: Move) -> f32 {
        let belief = self.belief();
        let gap = |_| {
            let deal = self.imagine(&belief);
            self.roll_out(deal, first).points - self.roll_out(deal, second).points
        };
        (0..REVIEW_DEALS).map(gap).sum::<f32>() / REVIEW_DEALS as f32
    }

    fn choose(&mut self, ranked: &[(Move, f32)]) -> Move {
        let (favourite, top) = ranked[0];
        let win = sure_win(&self.table, self.hand).filter(|_| self.settings.endings);
        if let Some(win) = win.filter(|&win| self.cannot_be_bettered(win)) {
            return Some(win.first);
        }
        if self.settings.budget == 0 {
            return favourite;
        }

        let considered = ranked.iter().take(CONSIDERED).filter(|(_, chance)| *chance >= LEAST_ODDS * top);
        let mut candidates: Vec<_> = considered.map(|&(choice, chance)| Candidate::new(choice, chance / top)).collect();
        if let Some(win) = win {
            let floor = self.utility(self.value_of(win));
            candidates.retain(|candidate| candidate.choice != Some(win.first));
            candidates.insert(0, Candidate { floor, ..Candidate::new(Some(win.first), 1.0) });
        }
        let belief = self.belief();
        self.screen(&belief, &mut candidates);
        self.race(&belief, candidates)
    }

    /// A slower way out pays only by a further bomb: one that the sure win wastes, or one that is still unseen.
    fn cannot_be_bettered(&self, win: SureWin) -> bool {
        usize::from(win.bombs) == bombs_in(self.hand) && (win.plays == 1 || bombs_in(self.table.unseen(self.hand)) == 0)
    }

    /// Keeps the first candidate, and the few others that the critic likes best at a glance.
    fn screen(&mut self, belief: &Belief, candidates: &mut Vec<Candidate>) {
        if candidates.len() <= FINALISTS {
            return;
        }
        for _ in 0..SCREEN_DEALS {
            let deal = self.imagine(belief);
            for candidate in &mut candidates[1..] {
                let mut after = deal;
                after.advance(candidate.choice);
                let value = self.value(&after);
                candidate.results.push(self.utility(value));
            }
        }
        candidates[1..].sort_by(|a, b| b.score().total_cmp(&a.score()));
        candidates.truncate(FINALISTS);
        candidates.iter_mut().for_each(|candidate| candidate.results.clear());
    }

    /// Plays the candidates out, round by round, until one is left or the work is done.
    fn race(&mut self, belief: &Belief, mut candidates: Vec<Candidate>) -> Move {
        while candidates.len() > 1 && self.work < self.settings.share_of(FULL_WORK) {
            for _ in 0..ROUND {
                let deal = self.imagine(belief);
                for candidate in &mut candidates {
                    let value = self.roll_out(deal, candidate.choice);
                    candidate.results.push(self.utility(value).max(candidate.floor));
                }
            }
            candidates.sort_by(|a, b| b.score().total_cmp(&a.score()));
            let leader = candidates.remove(0);
            candidates.retain(|candidate| candidate.can_catch(&leader));
            candidates.insert(0, leader);
        }
        candidates[0].choice
    }

    fn belief(&self) -> Belief {
        let mut guesses = [0.0; GUESSES];
        if self.settings.guesser {
            guesses =
                self.model.guesser.evaluate(&Row::default(), Observation::new(&self.table, self.hand).state.rows());
        }
        Belief::new(&self.table, self.hand, &guesses)
    }

    fn imagine(&mut self, belief: &Belief) -> Position {
        Position::new(self.table, belief.sample(&mut self.random))
    }

    /// Makes `first`, and lets the actor play on for a while from each seat's own view.
    ///
    /// The result is the mean of the critic's values along the way: the early ones are steady, the late ones exact.
    fn roll_out(&mut self, mut position: Position, first: Move) -> Value {
        position.advance(first);
        let mut mean = Value::default();
        for _ in 0..DEPTH {
            if position.outcome().is_none() {
                self.policy.evaluate(&self.model.actor, position.table(), position.mover());
                self.work += self.policy.moves.len() + 2;
                position.advance(self.policy.moves[self.policy.best()]);
            }
            mean = mean.plus(1.0 / DEPTH as f32, self.value(&position));
        }
        mean
    }

    /// The value for the player who searches.
    fn value(&mut self, position: &Position) -> Value {
        self.work += if position.outcome().is_some() { 1 } else { 3 };
        let value = Value::default().plus(self.table.turn.sign(), self.model.value(position));
        Value { points: value.points.clamp(-self.most_points, self.most_points), ..value }
    }

    /// The utility in units of what is at stake now, so that the prior weighs the same after any number of bombs.
    fn utility(&self, value: Value) -> f32 {
        value.utility() / Value { win: 1.0, points: self.table.multiplier().min(self.most_points) }.utility()
    }

    fn value_of(&self, win: SureWin) -> Value {
        let doublings = win.bombs + u8::from(self.table.spring_open(self.table.turn));
        Value { win: 1.0, points: (self.table.multiplier() * f32::from(1_u16 << doublings)).min(self.most_points) }
    }
}
