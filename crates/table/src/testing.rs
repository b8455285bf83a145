//! A table driven by hand, with repeatable time and chance.

use std::cell::Cell;
use std::sync::Arc;

use ddz_game::Seed;
use uuid::Uuid;

use crate::{
    Command, Environment, FinishedGame, Founding, History, Millis, Person, PlayerCommand, Room, Settings,
    SystemCommand, TableError,
};

/// A clock that moves only when told to, and seeds that count up.
#[derive(Clone, Debug)]
pub struct FixedEnvironment {
    /// The time.
    pub now: Millis,
    /// How many seeds have been drawn.
    pub seeds: Cell<u8>,
}

impl Default for FixedEnvironment {
    fn default() -> Self {
        Self { now: 1_800_000_000_000, seeds: Cell::new(0) }
    }
}

impl Environment for FixedEnvironment {
    fn now(&self) -> Millis {
        self.now
    }

    fn server_seed(&self) -> Seed {
        [self.seeds.replace(self.seeds.get().wrapping_add(1)); 32]
    }

    fn chat_bytes_per_game(&self) -> u32 {
        4096
    }
}

/// The player whose id is `number`.
pub fn person(number: u128) -> Arc<Person> {
    Arc::new(Person { id: Uuid::from_u128(number), name: format!("player {number}").into(), registered: false })
}

/// A table that commits every change at once.
#[derive(Clone, Debug)]
pub struct TestTable {
    /// Its time and chance.
    pub environment: FixedEnvironment,
    /// Its events.
    pub history: History,
    /// The games that it has settled.
    pub games: Vec<FinishedGame>,
}

impl TestTable {
    /// Opens a table. It panics if the founding is refused.
    pub fn open(founding: &Founding) -> Self {
        let environment = FixedEnvironment::default();
        let history = founding.open(Uuid::nil(), "K7QM2P", &environment).expect("a sound founding");
        Self { environment, history, games: Vec::new() }
    }

    /// A public table at which people 1 and up sit in order, and are not ready.
    pub fn with_people(settings: Settings, people: u128) -> Self {
        let mut table = Self::open(&Founding::by_player(settings, true, person(1), false, 0));
        for number in 2..=people {
            table.ask(number, PlayerCommand::Sit(person(number))).expect("a free seat");
        }
        table
    }

    /// The room as it stands.
    pub fn room(&self) -> &Room {
        &self.history.table().room
    }

    /// Carries out a command of the player with that number.
    pub fn ask(&mut self, number: u128, command: PlayerCommand) -> Result<u64, TableError> {
        self.run(Command::Player(Uuid::from_u128(number), command))
    }

    /// Carries out a command of the system's.
    pub fn order(&mut self, command: SystemCommand) -> Result<u64, TableError> {
        self.run(Command::System(command))
    }

    /// Lets the clock play until the running game is settled.
    pub fn play_out(&mut self) {
        let settled = self.games.len();
        while self.games.len() == settled {
            let (seat, _) = self.history.table().open_turns().next().expect("a running game");
            self.order(SystemCommand::TimeOut(seat)).expect("an open turn");
        }
    }

    fn run(&mut self, command: Command) -> Result<u64, TableError> {
        let (seq, change) = self.history.propose(command, &self.environment)?;
        if let Some(change) = change {
            self.games.extend(change.finished(&self.history));
            self.history.commit(*change);
        }
        Ok(seq)
    }
}
