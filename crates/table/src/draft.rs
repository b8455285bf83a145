//! Builds up the events of one step. Nothing is final until they have been stored.

use std::sync::Arc;

use ddz_game::{Action, Game, Opening, Phase, Step, deal_seed};
use ddz_rules::{Seat, Selection};

use crate::{Actor, Entry, Environment, Event, History, Millis, Table, TableError, TableKind, Who, settlement};

/// Events on top of a history, and the table that they lead to.
pub(crate) struct Draft<'a> {
    pub history: &'a History,
    pub environment: &'a dyn Environment,
    pub table: Table,
    entries: Vec<Entry>,
}

impl<'a> Draft<'a> {
    pub fn new(history: &'a History, environment: &'a dyn Environment) -> Self {
        Self { history, environment, table: history.table().clone(), entries: Vec::new() }
    }

    /// Adds an event, and gives its seq.
    pub fn emit(&mut self, event: Event) -> Result<u64, TableError> {
        self.entries.push(self.table.record(event)?);
        Ok(self.table.room.seq)
    }

    /// Fixes the server's seed for the next game.
    pub fn commit_to_seed(&mut self) -> Result<u64, TableError> {
        let room = &self.table.room;
        let given = room.arrangement().and_then(|given| given.seeds.get(room.games_played as usize)).copied();
        self.emit(Event::Committed(Box::new(given.unwrap_or_else(|| self.environment.server_seed()))))
    }

    pub fn seat(&mut self, who: Who) -> Result<u64, TableError> {
        self.emit(Event::Seated { seat: self.table.room.free_seat().ok_or(TableError::Full)?, who })
    }

    pub fn act(&mut self, seat: Seat, action: Action<Selection>, by: Actor) -> Result<u64, TableError> {
        let made = self.game()?.check(seat, action)?;
        let seq = self.emit(Event::Acted { seat, action: made.action, by })?;
        if let Some(doubles) = self.game()?.progress().doubles().filter(|_| action.phase() == Phase::Doubling) {
            self.emit(Event::Doubled(doubles))?;
        }
        Ok(seq)
    }

    /// Shows the seat's hand to all, ahead of `lead`.
    pub fn open_with_lead(&mut self, seat: Seat, lead: Action<Selection>) -> Result<(), TableError> {
        self.game()?.check(seat, lead)?;
        if self.game()?.check_opening(seat)?.is_some() {
            self.emit(Event::HandOpened(seat, Opening::WithLead))?;
        }
        Ok(())
    }

    pub fn game(&self) -> Result<&Game, TableError> {
        self.table.game.as_ref().ok_or(TableError::NoGame)
    }

    pub fn check_between_games(&self) -> Result<(), TableError> {
        if self.table.room.in_game { Err(TableError::GameRunning) } else { Ok(()) }
    }

    /// When a turn that starts now ends.
    pub fn deadline(&self) -> Millis {
        self.environment.now() + 1000 * Millis::from(self.table.room.turn_seconds())
    }

    /// Adds all that follows by itself, up to the next point where somebody has to act.
    pub fn finish(mut self) -> Result<(Vec<Entry>, Table), TableError> {
        while let Some(event) = self.next_event()? {
            let settles = matches!(event, Event::Settled(_));
            let (deals, crowns) = (matches!(event, Event::Dealt(_)), matches!(event, Event::LandlordChosen(_)));
            self.emit(event)?;
            if (deals || crowns) && !self.game()?.wilds().is_empty() {
                self.emit(Event::WildsShown(self.game()?.wilds()))?;
            }
            if deals {
                self.show_open_hands()?;
            }
            let room = &self.table.room;
            if settles && room.arrangement().is_none_or(|_| !room.is_finished()) {
                self.commit_to_seed()?;
            }
        }
        Ok((self.entries, self.table))
    }

    fn show_open_hands(&mut self) -> Result<(), TableError> {
        for seat in self.table.room.seats.seats().iter() {
            if self.table.room.seats[seat].as_ref().is_some_and(|occupant| occupant.open) {
                self.emit(Event::HandOpened(seat, Opening::BeforeDeal))?;
            }
        }
        Ok(())
    }

    fn next_event(&self) -> Result<Option<Event>, TableError> {
        let Table { room, game, turns } = &self.table;
        let Some(game) = game else { return Ok(self.next_between_games()) };
        Ok(match game.next_step() {
            Step::Deal(number) => Some(self.deal(number)),
            Step::Crown(seat) => Some(Event::LandlordChosen(seat)),
            Step::Settle(outcome) => {
                let result = settlement::settle(self.history, room, game, outcome, self.environment.now())?;
                Some(Event::Settled(Arc::new(result)))
            }
            Step::Wait(_) => {
                let due = turns.iter().find(|&(seat, turn)| turn.is_none() && game.progress().may_act(seat));
                due.map(|(seat, _)| Event::TurnStarted {
                    seat,
                    deadline: self.deadline(),
                    seconds: room.turn_seconds(),
                })
            }
        })
    }

    fn next_between_games(&self) -> Option<Event> {
        let room = &self.table.room;
        if room.closed || room.is_finished() {
            return (!room.closed).then_some(Event::Closed);
        }
        if room.awaited().next().is_some() {
            return None;
        }
        match room.free_seat() {
            None => self.environment.may_deal().then(|| self.deal(1)),
            Some(seat) => (room.kind == TableKind::QuickMatch).then_some(Event::Seated { seat, who: Who::Bot }),
        }
    }

    fn deal(&self, number: u8) -> Event {
        let room = &self.table.room;
        let seed = deal_seed(&room.server_seed, room.entropy(), number);
        Event::Dealt(Box::new(room.settings.shuffle.deal(&seed, room.settings.rules)))
    }
}
