use std::sync::Arc;

use ddz_game::{Deal, Move};
use ddz_proto::v1;
use ddz_rules::Cards;
use ddz_wire::encode;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::event::{Actor, Event, Settlement, Who};
use super::format::{self, Unreadable};
use super::{Entry, History, Settings, render};

const RECORD_VERSION: i32 = 1;

/// A finished game, stored apart from its table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Archive {
    settings: Settings,
    deals: Vec<ArchivedDeal>,
    result: Arc<Settlement>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct ArchivedDeal {
    deal: Deal,
    moves: Vec<Move<Cards>>,
    /// Who chose each move.
    actors: Vec<Actor>,
}

impl Archive {
    /// The game that `coming` settles, if it settles one.
    pub(super) fn of(history: &History, coming: &[Entry]) -> Option<Self> {
        let coming = coming.iter().map(|entry| &entry.event);
        let result = coming.clone().find_map(|event| match event {
            Event::Settled(result) => Some(result.clone()),
            _ => None,
        })?;
        let mut deals: Vec<ArchivedDeal> = Vec::new();
        for event in history.latest_game().chain(coming) {
            match (event, deals.last_mut()) {
                (Event::Dealt(deal), _) => {
                    deals.push(ArchivedDeal { deal: **deal, moves: Vec::new(), actors: Vec::new() })
                }
                (&Event::Acted { seat, action, by }, Some(current)) => {
                    current.moves.push(Move { seat, action });
                    current.actors.push(by);
                }
                _ => {}
            }
        }
        Some(Self { settings: history.table().room.settings, deals, result })
    }

    pub fn id(&self) -> Uuid {
        self.result.game_id
    }

    pub fn encode(&self) -> Vec<u8> {
        format::begin(self)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Unreadable> {
        Ok(postcard::from_bytes(format::body(bytes)?)?)
    }

    /// The score alone, for the leaderboard.
    pub fn score(&self) -> v1::Settled {
        render::score(&self.result)
    }

    pub fn record(&self) -> v1::GameRecord {
        let people = self.result.seats.0.iter().filter(|seat| seat.who != Who::Bot).count();
        let deal = |ArchivedDeal { deal, moves, .. }: &ArchivedDeal| v1::DealRecord {
            hands: deal.hands.0.iter().map(Cards::to_string).collect(),
            kitty: deal.kitty().to_string(),
            first_seat: encode::seat(deal.first),
            moves: encode::moves(moves),
        };
        v1::GameRecord {
            version: RECORD_VERSION,
            options: Some(self.settings.options(people)),
            deals: self.deals.iter().map(deal).collect(),
            result: Some(render::settled(&self.result)),
        }
    }
}
