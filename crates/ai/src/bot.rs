use ddz_game::{Action, Bidding, Phase, View};
use ddz_rules::{Ruleset, Seat};

use crate::position::{Move, Opening, Role, Table};
use crate::{Expert, easy, normal};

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
            Self::Expert(expert) => return expert.rank_before_play(view, seed),
        };
        actions.sort_by_key(|&action| action != favourite);
        actions
    }
}

/// The table that `view` shows, if cards are being played in a classic game.
pub(crate) fn table_in_play(view: &View) -> Option<Table> {
    let progress = view.progress();
    (progress.phase() == Phase::Playing && progress.rules().ruleset == Ruleset::CLASSIC).then(|| {
        let mut table = Table::new(opening(view), view.kitty());
        view.moves().iter().filter_map(|made| to_move(made.action)).for_each(|choice| table.apply(choice));
        table
    })
}

pub(crate) fn opening(view: &View) -> Opening {
    match view.progress().auction().leader() {
        _ if view.progress().rules().bidding == Bidding::Random => Opening::NoKitty,
        Some(_) => Opening::Auction,
        None => Opening::Drawn,
    }
}

/// The seat of each role.
pub(crate) fn seats(landlord: Seat) -> [Seat; 3] {
    [landlord, landlord.next(), landlord.previous()]
}

pub(crate) fn role_of(seat: Seat, landlord: Seat) -> Role {
    Role::ALL[(seat.index() + 3 - landlord.index()) % 3]
}

pub(crate) fn to_action(choice: Move) -> Action {
    choice.map_or(Action::Pass, Action::Play)
}

/// The move that an action is, unless it belongs to the auction or the doubling.
pub(crate) fn to_move(action: Action) -> Option<Move> {
    match action {
        Action::Play(play) => Some(Some(play)),
        Action::Pass => Some(None),
        Action::Bid(_) | Action::Rob(_) | Action::Double(_) => None,
    }
}
