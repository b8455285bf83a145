use ddz_rules::Seat;
use uuid::Uuid;

use crate::{Entry, Event, History, Table};

const BATCH: usize = 64;

/// One viewer's position in a table's events.
#[derive(Debug)]
pub struct Cursor {
    player: Uuid,
    /// The last event read. `None` for a viewer who has seen events that the table does not have.
    seq: Option<u64>,
    /// The seat that the viewer was last known to hold, and the event that gave it to them.
    held: Option<(Seat, u64)>,
    ended: bool,
}

/// What a cursor reads. It has every secret, so it must be shown only as the seat that comes with it may see it.
#[derive(Clone, Copy, Debug)]
pub enum Seen<'a> {
    /// The table at some point, in place of all the events up to there.
    Snapshot(&'a Table),
    /// One event and its seq.
    Event(u64, &'a Entry),
}

impl Cursor {
    /// A cursor for `player` that reads on from `after_seq`.
    ///
    /// A seq beyond the table's latest means that a backup was restored. That viewer starts with a snapshot.
    pub fn new(history: &History, player: Uuid, after_seq: u64) -> Self {
        let seq = Some(after_seq).filter(|&seq| seq <= history.table().room.seq);
        let mut cursor = Self { player, seq, held: None, ended: false };
        cursor.locate(history);
        cursor
    }

    /// Whether the viewer gets no more: the table has closed, or they have left it.
    pub fn ended(&self) -> bool {
        self.ended
    }

    /// Reads the next few events. `show` gets each with the seat that the viewer held then.
    pub fn read<T>(&mut self, history: &History, show: impl Fn(Seen, Option<Seat>) -> T) -> Vec<T> {
        let (checkpoint, table) = (history.checkpoint(), history.table());
        let seated = self.locate(history);
        let mut shown = Vec::new();
        let next = self.seq.filter(|&seq| seq >= checkpoint.seq);
        // Their `left` may be among the events skipped, and whoever sits there now must not be taken for them.
        self.ended |= next.is_none() && self.held.is_some() && !seated;
        if self.ended {
            return shown;
        }
        let after = next.unwrap_or_else(|| {
            let start = if self.seq.is_some() { &Table::from(checkpoint.clone()) } else { table };
            shown.push(show(Seen::Snapshot(start), self.seat_at(start.room.seq)));
            start.room.seq
        });
        self.seq = Some(after);
        for (seq, entry) in history.after(after).take(BATCH) {
            let viewer = self.seat_at(seq);
            shown.push(show(Seen::Event(seq, entry), viewer));
            self.seq = Some(seq);
            if matches!(entry.event, Event::Left { seat, .. } if Some(seat) == viewer) {
                self.ended = true;
                break;
            }
        }
        self.ended |= table.room.closed && self.seq == Some(table.room.seq);
        shown
    }

    /// Brings up to date which seat the viewer holds, and says whether they hold one now.
    fn locate(&mut self, history: &History) -> bool {
        let holding = history.table().room.seat_of(self.player).map(|(seat, occupant)| (seat, occupant.since));
        self.held = holding.or(self.held);
        holding.is_some()
    }

    fn seat_at(&self, seq: u64) -> Option<Seat> {
        self.held.filter(|&(_, since)| since <= seq).map(|(seat, _)| seat)
    }
}
