use ddz_wire::Refusal;

use super::{Archive, Draft, Entry, History, Table, World};

/// A step that has been decided, and counts once it is stored.
pub(crate) struct Change {
    entries: Vec<Entry>,
    compacted: Option<Box<History>>,
    pub table: Table,
}

impl History {
    /// Drafts a step with `decide`. There is no change if nothing happens.
    pub fn propose<T>(
        &self,
        world: &dyn World,
        decide: impl FnOnce(&mut Draft) -> Result<T, Refusal>,
    ) -> Result<(T, Option<Box<Change>>), Refusal> {
        let mut draft = Draft::new(self, world);
        let answer = decide(&mut draft)?;
        let (entries, table) = draft.finish()?;
        if entries.is_empty() {
            return Ok((answer, None));
        }
        let compacted = self.compacted_for(&entries).map(Box::new);
        Ok((answer, Some(Box::new(Change { entries, compacted, table }))))
    }

    pub fn commit(&mut self, change: Change) {
        if let Some(compacted) = change.compacted {
            *self = *compacted;
        }
        self.extend(change.entries, change.table);
    }
}

impl Change {
    /// Whether [`Self::log`] takes the place of the stored log, rather than following it.
    pub fn replaces_log(&self) -> bool {
        self.compacted.is_some()
    }

    pub fn log(&self) -> Vec<u8> {
        History::encode_after(self.compacted.as_deref().map(History::encode).unwrap_or_default(), &self.entries)
    }

    /// The game that this step settles, if it settles one.
    pub fn finished(&self, before: &History) -> Option<Archive> {
        Archive::of(before, &self.entries)
    }
}
