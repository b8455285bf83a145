use crate::draft::Draft;
use crate::{
    Command, Entry, Environment, Event, FinishedGame, History, Table, TableError, player_commands, system_commands,
};

/// A step that has been decided, and counts once it is stored.
#[derive(Debug)]
pub struct Change {
    entries: Vec<Entry>,
    compacted: Option<Box<History>>,
    table: Table,
}

impl History {
    /// Decides what `command` does. It gives the seq that answers the command, and a change unless nothing happens.
    pub fn propose(
        &self,
        command: Command,
        environment: &dyn Environment,
    ) -> Result<(u64, Option<Box<Change>>), TableError> {
        if self.table().room.closed {
            return Err(TableError::Closed);
        }
        let mut draft = Draft::new(self, environment);
        let seq = match command {
            Command::Player(player, command) => player_commands::carry_out(&mut draft, player, command),
            Command::System(command) => system_commands::carry_out(&mut draft, command),
        }?;
        let (entries, table) = draft.finish()?;
        if entries.is_empty() {
            return Ok((seq, None));
        }
        let compacted = self.compacted_for(&entries).map(Box::new);
        Ok((seq, Some(Box::new(Change { entries, compacted, table }))))
    }

    /// Makes final a change that this history proposed.
    pub fn commit(&mut self, change: Change) {
        if let Some(compacted) = change.compacted {
            *self = *compacted;
        }
        self.extend(change.entries, change.table);
    }
}

impl Change {
    /// The table after this step.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The new events.
    pub fn events(&self) -> impl Iterator<Item = &Event> + Clone {
        self.entries.iter().map(|entry| &entry.event)
    }

    /// The shorter history that the new events follow, if this step drops old ones.
    pub fn compacted(&self) -> Option<&History> {
        self.compacted.as_deref()
    }

    /// The game that this step settles, if it settles one.
    pub fn finished(&self, before: &History) -> Option<FinishedGame> {
        self.events().find(|event| matches!(event, Event::Settled(_)))?;
        let events = before.latest_game().map(|(_, event)| event).chain(self.events());
        FinishedGame::from_events(self.table.room.settings, events)
    }
}
