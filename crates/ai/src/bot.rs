use ddz_game::{Action, View};
use ddz_rules::Ruleset;

use crate::expert::Expert;
use crate::from_view::{table_in_play, to_action};
use crate::{easy, normal};

/// One of the three levels.
#[derive(Clone)]
pub enum Bot {
    /// Greedy.
    Easy,
    /// Plans its hand, counts cards and helps its partner.
    Normal,
    /// A trained net with search.
    Expert(Expert),
}

impl Bot {
    /// The action that it takes, or `None` if the seat has no turn. The same view and seed give the same action.
    pub fn decide(&self, view: &View, seed: u64) -> Option<Action> {
        self.rank(view, seed).first().copied()
    }

    /// Every legal action, best first. The bots know only the classic game: in any other they do as the clock would.
    pub fn rank(&self, view: &View, seed: u64) -> Vec<Action> {
        let mut actions = view.legal_actions();
        if actions.len() < 2 {
            return actions;
        }
        if let Some(table) = table_in_play(view) {
            let moves = match self {
                Self::Easy => easy::rank_moves(&table, view.hand()),
                Self::Normal => normal::rank_moves(&table, view.hand()),
                Self::Expert(expert) => expert.rank_moves(view, &table, seed),
            };
            return moves.into_iter().map(to_action).collect();
        }
        let favourite = match self {
            _ if view.progress().rules().ruleset != Ruleset::CLASSIC => view.timeout_action(),
            Self::Easy => easy::before_play(view),
            Self::Normal => normal::before_play(view),
            Self::Expert(expert) => {
                return expert.rank_before_play(view, seed).into_iter().filter(|it| actions.contains(it)).collect();
            }
        };
        actions.sort_by_key(|&action| action != favourite);
        actions
    }
}
