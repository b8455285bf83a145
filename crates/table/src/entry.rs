//! An event as a table holds it. A table holds a game's worth, so each must be small.

use ddz_game::{Action, Corrupt, Opening, Phase};
use ddz_rules::{Cards, Ranks, Seat};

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
    Turn(PackedTurn),
    Acted {
        cards_left: u8,
        multiplier: i64,
        /// Whether the seat opened its hand with this action.
        opens: bool,
    },
    HandOpened {
        hand: Box<Cards>,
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
    /// The shared multiplier, from robs and open hands.
    pub multiplier: i64,
    /// How many cards the farmer may keep.
    pub handicap: u8,
}

/// What a seat is told when its turn starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnFacts {
    /// What sort of action is due.
    pub phase: Phase,
    /// The highest bid so far.
    pub bid: u8,
    /// Secret to the seat whose turn it is.
    pub hand: Cards,
    /// Whether the seat may not decline. It is as secret as the hand.
    pub must_call: bool,
    /// The cards on the table.
    pub to_beat: Cards,
    /// What they stand for, if any is wild.
    pub stands_for: Option<Ranks>,
}

/// [`TurnFacts`] in less room. Those of the classic game need no allocation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackedTurn(Packing);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Packing {
    OneDeck { phase: Phase, bid: u8, hand: u64, to_beat: u64 },
    Any(Box<TurnFacts>),
}

impl PackedTurn {
    fn new(facts: TurnFacts) -> Self {
        let TurnFacts { phase, bid, hand, to_beat, .. } = facts;
        let small = Self(Packing::OneDeck { phase, bid, hand: hand.bits(), to_beat: to_beat.bits() });
        if small.unpack() == facts { small } else { Self(Packing::Any(Box::new(facts))) }
    }

    /// The facts in full.
    pub fn unpack(&self) -> TurnFacts {
        match self.0 {
            Packing::OneDeck { phase, bid, hand, to_beat } => {
                let [hand, to_beat] = [hand, to_beat].map(|bits| Cards::from_bits(bits).unwrap_or_default());
                TurnFacts { phase, bid, hand, must_call: false, to_beat, stands_for: None }
            }
            Packing::Any(ref facts) => **facts,
        }
    }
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
            (&Event::TurnStarted { seat, .. }, Some(game)) => Self::Turn(PackedTurn::new(TurnFacts {
                phase: game.progress().phase(),
                bid: game.progress().auction().bid(),
                hand: game.hand(seat),
                must_call: game.progress().must_call(game.hand(seat).ranks()),
                to_beat: game.to_beat(),
                stands_for: game.progress().to_beat().and_then(|(_, play)| play.stands_for()),
            })),
            (&Event::Acted { seat, action, .. }, Some(game)) => Self::Acted {
                cards_left: game.hand(seat).len() as u8,
                multiplier: game.progress().multiplier(),
                opens: matches!(action, Action::Play(_))
                    && game.progress().plays(seat) == 1
                    && game.progress().opened()[seat] == Some(Opening::WithLead),
            },
            (&Event::HandOpened(seat, _), Some(game)) => {
                Self::HandOpened { hand: Box::new(game.hand(seat)), multiplier: game.progress().multiplier() }
            }
            (Event::LandlordChosen(_), Some(game)) => Self::Landlord(Box::new(Contract {
                kitty: game.seen_by(None).kitty,
                base: game.progress().base(),
                multiplier: game.progress().multiplier(),
                handicap: game.progress().handicap(),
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
