//! Seeded tests of the pure table.

mod released;
mod secrecy;
mod simulation;

use std::cell::Cell;
use std::sync::Arc;

use ddz_game::Seed;
use ddz_proto::v1;
use ddz_wire::Refusal;
use proptest::test_runner::{Config, RngSeed};
use uuid::Uuid;

use super::{Archive, Cursor, Draft, Founding, History, Millis, Person, Settings, World};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() }
}

#[derive(Default)]
struct CountingWorld(Cell<u64>);

impl World for CountingWorld {
    fn now(&self) -> Millis {
        1_800_000_000_000
    }

    fn server_seed(&self) -> Seed {
        [self.0.replace(self.0.get() + 1) as u8; 32]
    }

    fn game_id(&self) -> Uuid {
        Uuid::from_u128(self.0.get().into())
    }

    fn chat_bytes_per_game(&self) -> u32 {
        4096
    }
}

fn person(number: u128) -> Arc<Person> {
    Arc::new(Person { id: Uuid::from_u128(number), name: format!("player {number}").into(), registered: false })
}

/// A table with the bytes that Postgres would hold for it.
struct Stored {
    world: CountingWorld,
    history: History,
    log: Vec<u8>,
    games: Vec<Archive>,
}

impl Stored {
    /// People 1 and up sit in order, and are not ready.
    fn open(options: v1::Options, people: u128) -> Self {
        let world = CountingWorld::default();
        let founding = Founding {
            settings: Settings::from_options(&options).unwrap(),
            public: true,
            matched: false,
            people: (1..=people).map(|number| (person(number), false)).collect(),
            bots: 0,
        };
        let history = founding.open(Uuid::nil(), "K7QM2P", &world).unwrap();
        Self { world, log: history.encode(), history, games: Vec::new() }
    }

    fn change<T>(&mut self, decide: impl FnOnce(&mut Draft) -> Result<T, Refusal>) -> Result<T, Refusal> {
        let (answer, change) = self.history.propose(&self.world, decide)?;
        if let Some(change) = change {
            if change.replaces_log() {
                self.log.clear();
            }
            self.log.extend(change.log());
            self.games.extend(change.finished(&self.history));
            self.history.commit(*change);
        }
        Ok(answer)
    }

    fn read_all(&self, cursor: &mut Cursor) -> Vec<v1::Event> {
        std::iter::repeat_with(|| self.history.read(cursor)).take_while(|batch| !batch.is_empty()).flatten().collect()
    }
}
