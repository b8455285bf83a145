use ddz_game::{Action, Corrupt};
use ddz_rules::{Played, Selection};
use uuid::Uuid;

use crate::{Actor, Entry, Event, Room, Table};

/// Every write rewrites the log, so between games it holds only about this many bytes of events.
const HEAVIEST_WAIT: usize = 8192;
/// Room for events is added in steps. Doubling it would leave a third of a table's memory unused.
const GROWTH: usize = 8;

/// The events that a table still holds, the room before them, and the table after them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History {
    checkpoint: Room,
    entries: Vec<Entry>,
    table: Table,
}

impl History {
    pub(crate) fn new(checkpoint: Room) -> Self {
        Self { table: checkpoint.clone().into(), checkpoint, entries: Vec::new() }
    }

    /// Loads a table. The events are taken as fact: only seats and cards that do not add up are refused.
    pub fn replay(checkpoint: Room, events: impl IntoIterator<Item = Event>) -> Result<Self, Corrupt> {
        if checkpoint.seats.seats() != checkpoint.settings.rules.seats() {
            return Err(Corrupt("a room with the wrong number of seats"));
        }
        let mut history = Self::new(checkpoint);
        for event in events {
            history.entries.push(history.table.record(event)?);
        }
        Ok(history)
    }

    /// The table after the last event.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The room before the first event held.
    pub fn checkpoint(&self) -> &Room {
        &self.checkpoint
    }

    /// The events held, oldest first.
    pub fn events(&self) -> impl Iterator<Item = &Event> + Clone {
        self.entries.iter().map(|entry| &entry.event)
    }

    /// The seq of each line of chat held, and who said it.
    pub fn speakers(&self) -> impl Iterator<Item = (u64, Uuid)> {
        let mut sitting = self.checkpoint.seats.each_ref().map(|held| held.as_ref().and_then(|held| held.who.id()));
        self.after(0).filter_map(move |(seq, entry)| match entry.event {
            Event::Seated { seat, ref who } => {
                sitting[seat] = who.id();
                None
            }
            Event::Chatted { seat, .. } => Some((seq, sitting[seat]?)),
            _ => None,
        })
    }

    pub(crate) fn extend(&mut self, entries: Vec<Entry>, table: Table) {
        let needed = self.entries.len() + entries.len();
        self.entries.reserve_exact(needed.next_multiple_of(GROWTH) - self.entries.len());
        self.entries.extend(entries);
        self.table = table;
    }

    /// This history less what need not be held once `coming` follows it, if that is anything.
    pub(crate) fn compacted_for(&self, coming: &[Entry]) -> Option<Self> {
        if self.table.room.in_game {
            return None;
        }
        // A checkpoint cannot hold a game, so it never goes before the last settlement.
        let settled = self.entries.iter().rposition(|entry| matches!(entry.event, Event::Settled(_)));
        let waiting = &self.entries[settled.unwrap_or(0)..];
        let weighing_at_most = |most: usize| {
            let totals = waiting.iter().rev().scan(0, |total, entry| {
                *total += entry.event.weight();
                Some(*total)
            });
            totals.take_while(|&total| total <= most).count()
        };
        let keep_from = if weighing_at_most(HEAVIEST_WAIT) < waiting.len() {
            self.entries.len() - weighing_at_most(HEAVIEST_WAIT / 4)
        } else {
            settled.filter(|&index| index > 0 && coming.iter().any(Entry::starts_game))?
        };
        let mut before = Table::from(self.checkpoint.clone());
        self.entries[..keep_from].iter().try_for_each(|entry| before.apply(&entry.event)).ok()?;
        if settled == Some(keep_from) {
            before.room.last_result = None;
        }
        Some(Self { checkpoint: before.room, entries: self.entries[keep_from..].to_vec(), table: self.table.clone() })
    }

    /// The events of the latest game, from its first deal on, each with its seq.
    pub(crate) fn latest_game(&self) -> impl Iterator<Item = (u64, &Event)> {
        let start = self.entries.iter().rposition(Entry::starts_game).unwrap_or(self.entries.len());
        self.after(self.checkpoint.seq + start as u64).map(|(seq, entry)| (seq, &entry.event))
    }

    /// The seq of the event in which `player` answered `turn` with the same action, if they did.
    pub(crate) fn repeat(&self, player: Uuid, turn: u64, request: Action<Selection>) -> Option<u64> {
        let (seat, _) = self.table.room.seat_of(player).filter(|(_, occupant)| occupant.since < turn)?;
        let mut from_turn = self.after(turn - 1).filter(|_| turn > self.checkpoint.seq);
        from_turn.next().filter(|(_, entry)| matches!(entry.event, Event::TurnStarted { seat: s, .. } if s == seat))?;
        let (seq, action, by) = from_turn.find_map(|(seq, entry)| match entry.event {
            Event::Acted { seat: s, action, by } if s == seat => Some((seq, action, by)),
            _ => None,
        })?;
        let same = match (action, request) {
            (Action::Play(played), Action::Play(selection)) => {
                selection.pick_from(played.cards()) == Ok(played.cards())
                    && selection.stands_for().is_none_or(|named| named == played.play().reading())
            }
            _ => action.map(Played::cards).map(Selection::from) == request,
        };
        (same && by == Actor::Player).then_some(seq)
    }

    pub(crate) fn after(&self, seq: u64) -> impl Iterator<Item = (u64, &Entry)> {
        let skipped = seq.saturating_sub(self.checkpoint.seq).min(self.entries.len() as u64);
        let first = self.checkpoint.seq + skipped;
        self.entries[skipped as usize..].iter().zip(1..).map(move |(entry, offset)| (first + offset, entry))
    }
}
