use std::sync::Arc;

use ddz_game::{Deal, Move};
use ddz_rules::Played;

use crate::{Actor, Event, Settings, Settlement};

/// A game that has been settled. It outlives its table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FinishedGame {
    /// The table's options.
    pub settings: Settings,
    /// Each deal, of which the last was played out.
    pub deals: Vec<FinishedDeal>,
    /// How it ended.
    pub result: Arc<Settlement>,
}

/// One deal of a [`FinishedGame`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FinishedDeal {
    /// The cards as they were dealt.
    pub deal: Deal,
    /// Each move, and who chose it.
    pub moves: Vec<(Move<Played>, Actor)>,
}

impl FinishedGame {
    /// The game that `events` begin with, if they reach its settlement.
    pub(crate) fn from_events<'a>(settings: Settings, events: impl Iterator<Item = &'a Event>) -> Option<Self> {
        let mut deals: Vec<FinishedDeal> = Vec::new();
        for event in events {
            match event {
                Event::Dealt(deal) => deals.push(FinishedDeal { deal: **deal, moves: Vec::new() }),
                &Event::Acted { seat, action, by } => deals.last_mut()?.moves.push((Move { seat, action }, by)),
                Event::Settled(result) => return Some(Self { settings, deals, result: result.clone() }),
                _ => {}
            }
        }
        None
    }
}
