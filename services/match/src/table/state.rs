use ddz_game::{Corrupt, Game, Move};
use ddz_rules::{BySeat, Seat};

use super::event::{Actor, Event, Millis, Trustee};
use super::room::{Occupant, Room};

/// A table after some event: the room, and the game if one is running.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Table {
    pub room: Room,
    pub game: Option<Game>,
    pub turns: BySeat<Option<Turn>>,
}

/// A turn that has started and not been taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub seq: u64,
    pub deadline: Millis,
}

impl From<Room> for Table {
    fn from(room: Room) -> Self {
        Self { room, game: None, turns: BySeat::default() }
    }
}

impl Table {
    pub fn open_turns(&self) -> impl Iterator<Item = (Seat, Turn)> + use<> {
        let turns = self.turns;
        Seat::ALL.into_iter().filter_map(move |seat| Some((seat, turns[seat]?)))
    }

    /// Whether a bot takes this seat's turns.
    pub fn is_automated(&self, seat: Seat) -> bool {
        self.room.seats[seat].as_ref().is_some_and(|held| held.person().is_none() || held.trustee != Trustee::Off)
    }

    /// Takes an event as fact, without judging it again.
    pub(super) fn apply(&mut self, event: &Event) -> Result<(), Corrupt> {
        // Clients see seq as a signed number.
        self.room.seq = Some(self.room.seq).filter(|&seq| seq < i64::MAX as u64).ok_or(Corrupt("seq overflows"))? + 1;
        match *event {
            Event::Committed(ref seed) => self.room.server_seed = **seed,
            Event::Seated { seat, ref who } => self.room.seats[seat] = Some(Occupant::new(who.clone(), self.room.seq)),
            Event::Left { seat, .. } if self.room.in_game => self.occupant(seat)?.left = true,
            Event::Left { seat, .. } => self.room.vacate(seat),
            Event::Ready { seat, ref entropy } => self.occupant(seat)?.entropy = entropy.clone(),
            Event::Dealt(ref deal) if self.game.is_some() => self.running()?.apply(ddz_game::Event::Dealt(**deal))?,
            Event::Dealt(ref deal) => {
                self.game = Some(Game::checked(self.room.settings.rules, **deal)?);
                (self.room.in_game, self.room.starts_at) = (true, None);
                for seat in Seat::ALL {
                    self.occupant(seat)?.asides = 0;
                }
            }
            Event::TurnStarted { seat, deadline, .. } => self.turns[seat] = Some(Turn { seq: self.room.seq, deadline }),
            Event::Acted { seat, action, by } => {
                self.running()?.apply(ddz_game::Event::Acted(Move { seat, action }))?;
                self.turns[seat] = None;
                let timeouts = &mut self.occupant(seat)?.timeouts_in_a_row;
                *timeouts = if by == Actor::Clock { timeouts.saturating_add(1) } else { 0 };
            }
            Event::LandlordChosen(seat) => self.running()?.apply(ddz_game::Event::LandlordChosen(seat))?,
            Event::Doubled(_) => {}
            Event::Settled(ref result) => {
                self.room.settle(result);
                self.game = None;
            }
            Event::Extended { seat, deadline } => {
                self.turns[seat].as_mut().ok_or(Corrupt("more time for a turn that is not open"))?.deadline = deadline;
            }
            Event::Trustee { seat, mode } => {
                let occupant = self.aside(seat, event)?;
                (occupant.trustee, occupant.timeouts_in_a_row) = (mode, 0);
            }
            Event::Presence { seat, offline } => self.occupant(seat)?.offline = offline,
            Event::Chatted { seat, .. } => _ = self.aside(seat, event)?,
            Event::Closed => self.room.closed = true,
        }
        Ok(())
    }

    fn running(&mut self) -> Result<&mut Game, Corrupt> {
        self.game.as_mut().ok_or(Corrupt("a move outside a game"))
    }

    fn occupant(&mut self, seat: Seat) -> Result<&mut Occupant, Corrupt> {
        self.room.seats[seat].as_mut().ok_or(Corrupt("an event for an empty seat"))
    }

    fn aside(&mut self, seat: Seat, event: &Event) -> Result<&mut Occupant, Corrupt> {
        let occupant = self.occupant(seat)?;
        occupant.asides = occupant.asides.saturating_add(event.weight() as u32);
        Ok(occupant)
    }
}
