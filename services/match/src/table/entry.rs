//! An event as a table holds it. A table holds a game's worth, so each must be small.

use ddz_game::{Corrupt, Game, Phase};
use ddz_rules::Cards;

use super::Table;
use super::event::Event;

/// An event, with the facts from just after it that its viewers are told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub event: Event,
    /// `None` between games.
    pub game: Option<Facts>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Facts {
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
    /// The event says it all.
    Nothing,
}

/// What the auction ended with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Contract {
    pub kitty: Cards,
    pub base: u64,
    pub multiplier: i64,
}

impl Table {
    /// Applies an event, and notes what its viewers will be told.
    pub(super) fn record(&mut self, event: Event) -> Result<Entry, Corrupt> {
        self.apply(&event)?;
        Ok(Entry { game: self.game.as_ref().map(|game| Facts::after(&event, game)), event })
    }
}

impl Entry {
    pub fn starts_game(&self) -> bool {
        matches!(self.game, Some(Facts::Dealt { number: 1 }))
    }
}

impl Facts {
    fn after(event: &Event, game: &Game) -> Self {
        let progress = game.progress();
        match *event {
            Event::Dealt(_) => Self::Dealt { number: game.deal_number() },
            Event::TurnStarted { seat, .. } => Self::Turn {
                phase: progress.phase(),
                bid: progress.auction().bid(),
                hand: game.hand(seat),
                to_beat: game.to_beat(),
            },
            Event::Acted { seat, .. } => {
                Self::Acted { cards_left: game.hand(seat).len() as u8, multiplier: progress.multiplier() }
            }
            Event::LandlordChosen(_) => Self::Landlord(Box::new(Contract {
                kitty: game.seen_by(None).kitty,
                base: progress.base(),
                multiplier: progress.multiplier(),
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
