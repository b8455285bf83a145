//! EXPERT: a net trained by self-play, checked by search over deals that fit its view.

mod auction;
mod search;

use std::sync::{Arc, LazyLock};

use ddz_game::{Action, View};
use rand::SeedableRng;

pub use self::search::Search;
use self::search::Searcher;
use crate::from_view::{role_of, seats, table_in_play, to_action, to_move};
use crate::model::Model;
use crate::position::{Move, Table};
use crate::random::Random;

static EMBEDDED: LazyLock<Arc<Model>> = LazyLock::new(|| {
    let model = Model::from_bytes(include_bytes!("../../weights/expert.ddzw"));
    Arc::new(model.expect("the embedded weights are in this release's format, as a test checks"))
});

/// The EXPERT level. It is cheap to clone.
#[derive(Clone)]
pub struct Expert {
    /// What it has learned.
    pub model: Arc<Model>,
    /// How it searches.
    pub search: Search,
}

/// EXPERT's opinion of a move that was made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opinion {
    /// What it would have done.
    pub best: Action,
    /// How much less the seat could expect to score by the move that was made, in units of the base. Never negative.
    pub cost: f32,
}

impl Default for Expert {
    /// The embedded weights, with the full search.
    fn default() -> Self {
        Self { model: EMBEDDED.clone(), search: Search::default() }
    }
}

impl Expert {
    /// Judges `played` from the view of the seat that played it. `None` unless it was one of several legal moves.
    pub fn review(&self, view: &View, played: Action) -> Option<Opinion> {
        let legal = view.legal_actions();
        let table = table_in_play(view).filter(|_| legal.len() > 1 && legal.contains(&played))?;
        let (played, best) = (to_move(played)?, *self.rank_moves(view, &table, 0).first()?);
        let points = if played == best { 0.0 } else { self.searcher(view, &table, 1).points_between(best, played) };
        let cost = stakes(view).into_iter().sum::<f32>() * points.max(0.0);
        Some(Opinion { best: to_action(best), cost })
    }

    pub(crate) fn rank_moves(&self, view: &View, table: &Table, seed: u64) -> Vec<Move> {
        self.searcher(view, table, seed).rank_moves()
    }

    pub(crate) fn rank_before_play(&self, view: &View, seed: u64) -> Vec<Action> {
        auction::rank_actions(&self.model, view, self.search, &mut Random::seed_from_u64(seed))
    }

    fn searcher(&self, view: &View, table: &Table, seed: u64) -> Searcher<'_> {
        let least = stakes(view).into_iter().fold(f32::MAX, f32::min);
        let most_points = view.progress().rules().cap.map_or(f32::MAX, |cap| (cap as f32 / least).max(1.0));
        Searcher::new(&self.model, self.search, *table, view.hand(), most_points, Random::seed_from_u64(seed))
    }
}

/// The multiplier from robs and doubles between the seat and each opponent that it settles with, within the cap.
fn stakes(view: &View) -> Vec<f32> {
    let progress = view.progress();
    let (Some(landlord), Some(doubles)) = (progress.landlord(), progress.doubles()) else { return Vec::new() };
    let mut opponents = role_of(view.seat(), landlord).opponents().to_vec();
    opponents.dedup();
    let own = u32::from(doubles[view.seat()]) << progress.auction().robs();
    let cap = progress.rules().cap.unwrap_or(u32::MAX);
    opponents.into_iter().map(|role| cap.min(own * u32::from(doubles[seats(landlord)[role]])) as f32).collect()
}
