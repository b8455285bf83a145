use ddz_stored::{Format, read_table, write_change, write_table};
use ddz_table::testing::{TestTable, person};
use ddz_table::{Arrangement, Command, Founding, Settings, TableError, Who};

/// A table with the bytes that Postgres would hold for it.
pub struct Stored {
    pub table: TestTable,
    pub log: Vec<u8>,
    pub format: Format,
}

impl Stored {
    pub fn new(table: TestTable) -> Self {
        let first = write_table(&table.history);
        Self { table, log: first.bytes, format: first.format }
    }

    pub fn arranged(settings: Settings, games: u32) -> Self {
        let seats = vec![Who::Person(person(1)), Who::Person(person(2)), Who::Bot];
        let seeds = (0..games).map(|game| [game as u8; 32]).collect();
        Self::new(TestTable::open(&Founding::arranged(
            settings,
            seats,
            Arrangement { games, seeds, ..Default::default() },
        )))
    }

    /// Carries out a command, and checks that the bytes still load as what is in memory.
    pub fn run(&mut self, command: Command) -> Result<u64, TableError> {
        let TestTable { environment, history, games } = &mut self.table;
        let (seq, change) = history.propose(command, environment)?;
        if let Some(change) = change {
            let write = write_change(self.format, history, &change);
            if write.replaces {
                self.log.clear();
            }
            self.log.extend(write.bytes);
            self.format = write.format;
            games.extend(change.finished(history));
            history.commit(*change);
            assert_eq!(read_table(&self.log).unwrap(), (history.clone(), self.format));
        }
        Ok(seq)
    }
}
