//! An event as a table holds it. A table holds a game's worth, so each must be small.

use ddz_game::{Corrupt, Phase};
use ddz_rules::{Cards, Seat};

use crate::{Event, Table};

/// An event, with the facts from just after it that its viewers are told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// What happened.
    pub event: Event,
    /// What followed from it.
    pub facts: Facts,
}

/// What viewers are told beside an event. `event.proto` describes the fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each goes with the event of that name")]
pub enum Facts {
    Dealt {
        number: u8,
    },
    Turn {
        phase: Phase,
        bid: u8,
        /// Secret to the seat whose turn it is.
        hand: Cards,
        to_beat: Cards,
    },
    Acted {
        cards_left: u8,
        multiplier: i64,
    },
    Landlord(Box<Contract>),
    Left {
        bot_plays_on: bool,
        host: Option<Seat>,
    },
    /// The event says it all.
    Nothing,
}

/// What the auction ended with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contract {
    /// The cards that the landlord took.
    pub kitty: Cards,
    /// The stake times the bid.
    pub base: u64,
    /// The shared multiplier, from robs.
    pub multiplier: i64,
}

impl Table {
    /// Applies an event, and notes what its viewers will be told.
    pub(crate) fn record(&mut self, event: Event) -> Result<Entry, Corrupt> {
        self.apply(&event)?;
        Ok(Entry { facts: Facts::after(&event, self), event })
    }
}

impl Entry {
    pub(crate) fn starts_game(&self) -> bool {
        self.facts == Facts::Dealt { number: 1 }
    }
}

impl Facts {
    fn after(event: &Event, table: &Table) -> Self {
        match (event, &table.game) {
            (&Event::Left { seat, .. }, _) => {
                Self::Left { bot_plays_on: table.room.seats[seat].is_some(), host: table.room.host() }
            }
            (Event::Dealt(_), Some(game)) => Self::Dealt { number: game.deal_number() },
            (&Event::TurnStarted { seat, .. }, Some(game)) => Self::Turn {
                phase: game.progress().phase(),
                bid: game.progress().auction().bid(),
                hand: game.hand(seat),
                to_beat: game.to_beat(),
            },
            (&Event::Acted { seat, .. }, Some(game)) => {
                Self::Acted { cards_left: game.hand(seat).len() as u8, multiplier: game.progress().multiplier() }
            }
            (Event::LandlordChosen(_), Some(game)) => Self::Landlord(Box::new(Contract {
                kitty: game.seen_by(None).kitty,
                base: game.progress().base(),
                multiplier: game.progress().multiplier(),
            })),
            _ => Self::Nothing,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_stays_small() {
        assert!(size_of::<Entry>() <= 48, "{} bytes", size_of::<Entry>());
    }
}
