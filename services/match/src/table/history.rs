use ddz_game::Action;
use ddz_proto::v1;
use ddz_rules::{Seat, Selection};
use uuid::Uuid;

use super::event::{Actor, Event};
use super::format::{self, Unreadable};
use super::room::Room;
use super::{Entry, Table, render};

/// Every write rewrites the log, so between games it holds only about this many bytes of events.
const HEAVIEST_WAIT: usize = 8192;
const BATCH: usize = 64;
/// Room for events is added in steps. Doubling it would leave a third of a table's memory unused.
const GROWTH: usize = 8;

/// The events that a table still holds, the room before them, and the table after them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct History {
    checkpoint: Room,
    entries: Vec<Entry>,
    table: Table,
}

/// One viewer's place in a table's events.
#[derive(Debug)]
pub(crate) struct Cursor {
    player: Uuid,
    seq: u64,
    /// The seat that the viewer was last known to hold, and the event that gave it to them.
    held: Option<(Seat, u64)>,
    ended: bool,
}

impl Cursor {
    pub fn new(player: Uuid, after_seq: u64) -> Self {
        Self { player, seq: after_seq, held: None, ended: false }
    }

    /// Whether the viewer gets no more: the table has closed, or they have left it.
    pub fn ended(&self) -> bool {
        self.ended
    }

    fn seat_at(&self, seq: u64) -> Option<Seat> {
        self.held.filter(|&(_, since)| since <= seq).map(|(seat, _)| seat)
    }
}

impl History {
    pub(super) fn new(checkpoint: Room) -> Self {
        Self { table: checkpoint.clone().into(), checkpoint, entries: Vec::new() }
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Unreadable> {
        let (checkpoint, mut rest) = postcard::take_from_bytes(format::body(bytes)?)?;
        let mut history = Self::new(checkpoint);
        while !rest.is_empty() {
            let event;
            (event, rest) = postcard::take_from_bytes(rest)?;
            history.entries.push(history.table.record(event)?);
        }
        Ok(history)
    }

    pub fn encode(&self) -> Vec<u8> {
        Self::encode_after(format::begin(&self.checkpoint), &self.entries)
    }

    pub(super) fn encode_after(bytes: Vec<u8>, entries: &[Entry]) -> Vec<u8> {
        entries.iter().fold(bytes, |bytes, entry| format::append(bytes, &entry.event))
    }

    pub(super) fn extend(&mut self, entries: Vec<Entry>, table: Table) {
        let needed = self.entries.len() + entries.len();
        self.entries.reserve_exact(needed.next_multiple_of(GROWTH) - self.entries.len());
        self.entries.extend(entries);
        self.table = table;
    }

    /// This history less what need not be held once `coming` follows it, if that is anything.
    pub(super) fn compacted_for(&self, coming: &[Entry]) -> Option<Self> {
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

    /// The events of the latest game, from its first deal on.
    pub(super) fn latest_game(&self) -> impl Iterator<Item = &Event> {
        let start = self.entries.iter().rposition(Entry::starts_game).unwrap_or(self.entries.len());
        self.entries[start..].iter().map(|entry| &entry.event)
    }

    /// The seq of the event in which `player` answered `turn` with the same action, if they did.
    pub(super) fn repeat(&self, player: Uuid, turn: u64, request: Action<Selection>) -> Option<u64> {
        let (seat, _) = self.table.room.seat_of(player).filter(|(_, occupant)| occupant.since < turn)?;
        let mut from_turn = self.after(turn - 1).filter(|_| turn > self.checkpoint.seq);
        from_turn.next().filter(|(_, entry)| matches!(entry.event, Event::TurnStarted { seat: s, .. } if s == seat))?;
        let (seq, action, by) = from_turn.find_map(|(seq, entry)| match entry.event {
            Event::Acted { seat: s, action, by } if s == seat => Some((seq, action, by)),
            _ => None,
        })?;
        let same = match (action, request) {
            (Action::Play(cards), Action::Play(selection)) => selection.pick_from(cards) == Ok(cards),
            _ => action.map(Selection::from) == request,
        };
        (same && by == Actor::Player).then_some(seq)
    }

    /// Brings up to date which seat the cursor's viewer holds, and says whether they hold one now.
    pub fn locate(&self, cursor: &mut Cursor) -> bool {
        let holding = self.table.room.seat_of(cursor.player).map(|(seat, occupant)| (seat, occupant.since));
        cursor.held = holding.or(cursor.held);
        holding.is_some()
    }

    /// The viewer's next few events, which moves their cursor on.
    pub fn read(&self, cursor: &mut Cursor) -> Vec<v1::Event> {
        let seated = self.locate(cursor);
        let mut events = Vec::new();
        let fell_behind = cursor.seq < self.checkpoint.seq;
        // Their `left` may be among the dropped events, and whoever sits there now must not be taken for them.
        cursor.ended |= fell_behind && cursor.held.is_some() && !seated;
        if fell_behind && !cursor.ended {
            cursor.seq = self.checkpoint.seq;
            events.push(render::snapshot(&self.checkpoint.clone().into(), cursor.seat_at(cursor.seq)));
        }
        for (seq, entry) in self.after(cursor.seq).take(BATCH) {
            if cursor.ended {
                break;
            }
            let viewer = cursor.seat_at(seq);
            events.push(render::event(seq, entry, viewer));
            cursor.seq = seq;
            cursor.ended = matches!(entry.event, Event::Left { seat, .. } if Some(seat) == viewer);
        }
        cursor.ended |= self.table.room.closed && cursor.seq == self.table.room.seq;
        events
    }

    fn after(&self, seq: u64) -> impl Iterator<Item = (u64, &Entry)> {
        let skipped = seq.saturating_sub(self.checkpoint.seq).min(self.entries.len() as u64);
        let first = self.checkpoint.seq + skipped;
        self.entries[skipped as usize..].iter().zip(1..).map(move |(entry, offset)| (first + offset, entry))
    }
}
