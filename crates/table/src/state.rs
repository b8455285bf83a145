use ddz_game::{Corrupt, Game, Move};
use ddz_rules::{BySeat, Seat};

use crate::{Actor, Event, Millis, Occupant, Room, Trustee};

/// A table after some event: the room, and the game if one is running.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    /// All but the game.
    pub room: Room,
    /// The running game, with every hand.
    pub game: Option<Game>,
    /// Each seat's open turn.
    pub turns: BySeat<Option<Turn>>,
}

/// A turn that has started and not been taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The event that started it.
    pub seq: u64,
    /// When the clock runs out.
    pub deadline: Millis,
}

impl From<Room> for Table {
    fn from(room: Room) -> Self {
        Self { game: None, turns: BySeat::filled(room.seats.seats(), None), room }
    }
}

impl Table {
    /// The turns that are open: one, or several while doubling.
    pub fn open_turns(&self) -> impl Iterator<Item = (Seat, Turn)> {
        self.turns.iter().filter_map(|(seat, turn)| Some((seat, (*turn)?)))
    }

    /// Whether a bot takes this seat's turns.
    pub fn is_automated(&self, seat: Seat) -> bool {
        self.room.seats[seat].as_ref().is_some_and(|held| held.person().is_none() || held.trustee != Trustee::Off)
    }

    pub(crate) fn is_open(&self, seat: Seat, turn: u64) -> bool {
        self.open_turns().any(|(holder, open)| (holder, open.seq) == (seat, turn))
    }

    /// Takes an event as fact, without judging it again.
    pub(crate) fn apply(&mut self, event: &Event) -> Result<(), Corrupt> {
        // Clients see seq as a signed number.
        self.room.seq = Some(self.room.seq).filter(|&seq| seq < i64::MAX as u64).ok_or(Corrupt("seq overflows"))? + 1;
        let seq = self.room.seq;
        match *event {
            Event::Committed(ref seed) => self.room.server_seed = **seed,
            Event::Seated { seat, ref who } => *self.seat(seat)? = Some(Occupant::new(who.clone(), seq)),
            Event::Left { seat, .. } => {
                self.occupant(seat)?.left = true;
                if !self.room.in_game && self.room.arrangement().is_none() {
                    self.room.vacate(seat);
                }
            }
            Event::Ready { seat, ref entropy, open } => {
                let occupant = self.occupant(seat)?;
                (occupant.entropy, occupant.open) = (entropy.clone(), open);
            }
            Event::Dealt(ref deal) if self.game.is_some() => self.running()?.apply(ddz_game::Event::Dealt(**deal))?,
            Event::Dealt(ref deal) => {
                self.game = Some(Game::checked(self.room.settings.rules, **deal)?);
                (self.room.in_game, self.room.starts_at) = (true, None);
                for (seat, _) in deal.hands.iter() {
                    self.occupant(seat)?.chat_bytes = 0;
                }
            }
            Event::TurnStarted { seat, deadline, .. } => *self.turn(seat)? = Some(Turn { seq, deadline }),
            Event::Acted { seat, action, by } => {
                *self.turn(seat)? = None;
                self.running()?.apply(ddz_game::Event::Acted(Move { seat, action }))?;
                let timeouts = &mut self.occupant(seat)?.timeouts_in_a_row;
                *timeouts = if by == Actor::Clock { timeouts.saturating_add(1) } else { 0 };
            }
            Event::LandlordChosen(seat) => self.running()?.apply(ddz_game::Event::LandlordChosen(seat))?,
            Event::HandOpened(seat, opening) => self.running()?.apply(ddz_game::Event::Opened(seat, opening))?,
            Event::Doubled(_) | Event::WildsShown(_) | Event::Announced(_) => {}
            Event::Settled(ref result) if result.seats.seats() != self.room.seats.seats() => {
                return Err(Corrupt("a result for another number of seats"));
            }
            Event::Settled(ref result) => {
                self.room.settle(result);
                self.game = None;
            }
            Event::Extended { seat, deadline } => {
                self.turn(seat)?.as_mut().ok_or(Corrupt("more time for a turn that is not open"))?.deadline = deadline;
            }
            Event::Trustee { seat, mode } => {
                let occupant = self.charge(seat, event)?;
                (occupant.trustee, occupant.timeouts_in_a_row) = (mode, 0);
            }
            Event::Presence { seat, offline } => self.occupant(seat)?.offline = offline,
            Event::Chatted { seat, .. } => _ = self.charge(seat, event)?,
            Event::Closed => *self = Room { closed: true, in_game: false, starts_at: None, ..self.room.clone() }.into(),
        }
        Ok(())
    }

    fn running(&mut self) -> Result<&mut Game, Corrupt> {
        self.game.as_mut().ok_or(Corrupt("a move outside a game"))
    }

    fn seat(&mut self, seat: Seat) -> Result<&mut Option<Occupant>, Corrupt> {
        self.room.seats.get_mut(seat).ok_or(Corrupt("an event for a seat that the table lacks"))
    }

    fn occupant(&mut self, seat: Seat) -> Result<&mut Occupant, Corrupt> {
        self.seat(seat)?.as_mut().ok_or(Corrupt("an event for an empty seat"))
    }

    fn turn(&mut self, seat: Seat) -> Result<&mut Option<Turn>, Corrupt> {
        self.occupant(seat)?;
        Ok(&mut self.turns[seat])
    }

    /// Counts an event that a player can repeat at will, which would otherwise grow the log without bound.
    fn charge(&mut self, seat: Seat, event: &Event) -> Result<&mut Occupant, Corrupt> {
        let occupant = self.occupant(seat)?;
        occupant.chat_bytes = occupant.chat_bytes.saturating_add(event.weight() as u32);
        Ok(occupant)
    }
}
