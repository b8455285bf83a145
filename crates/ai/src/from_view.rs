//! Translates between a game's view and the compact table that the bots play on.

use ddz_game::{Action, Bidding, Phase, View};
use ddz_rules::{Ruleset, Seat};

use crate::position::{Move, Opening, Role, Table};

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
