//! The bytes in which tables and finished games are stored: one byte for the format, then that format's encoding.
//!
//! Each format has private types of its own, so the live types can change freely. Everything is written in the lowest
//! format that can hold it, so that earlier releases can still read whatever needs nothing new.

mod codes;
mod error;
mod format1;
mod format2;

use ddz_table::{Change, Event, FinishedGame, History, Room};

pub use crate::error::Unreadable;

/// How a log or a game is encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Positional, and frozen: classic games as release 1 wrote them.
    One = 1,
    /// Tagged, so that it can grow.
    Two = 2,
}

/// Bytes for a table's log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogWrite {
    /// The format of the log once they are stored.
    pub format: Format,
    /// The bytes.
    pub bytes: Vec<u8>,
    /// Whether they take the place of the stored log, rather than following it.
    pub replaces: bool,
}

/// The whole log of a table.
pub fn write_table(history: &History) -> LogWrite {
    whole_log(history.checkpoint(), history.events())
}

/// What to store for `change`, on top of `before` whose log is in `format`.
pub fn write_change(format: Format, before: &History, change: &Change) -> LogWrite {
    let appended = match format {
        _ if change.compacted().is_some() => None,
        Format::One => format1::write_events(Vec::new(), change.events()),
        Format::Two => Some(format2::write_log(Vec::new(), None, change.events())),
    };
    appended.map(|bytes| LogWrite { format, bytes, replaces: false }).unwrap_or_else(|| {
        let kept = change.compacted().unwrap_or(before);
        whole_log(kept.checkpoint(), kept.events().chain(change.events()))
    })
}

/// Loads a table, and says which format its log is in.
pub fn read_table(bytes: &[u8]) -> Result<(History, Format), Unreadable> {
    let (format, body) = split(bytes)?;
    let (checkpoint, events) = match format {
        Format::One => format1::read_log(body)?,
        Format::Two => format2::read_log(body)?,
    };
    Ok((History::replay(checkpoint, events)?, format))
}

/// The bytes of a finished game.
pub fn write_game(game: &FinishedGame) -> Vec<u8> {
    format1::write_game(vec![Format::One as u8], game)
        .unwrap_or_else(|| format2::write_game(vec![Format::Two as u8], game))
}

/// Loads a finished game.
pub fn read_game(bytes: &[u8]) -> Result<FinishedGame, Unreadable> {
    match split(bytes)? {
        (Format::One, body) => format1::read_game(body),
        (Format::Two, body) => format2::read_game(body),
    }
}

fn whole_log<'a>(checkpoint: &Room, events: impl Iterator<Item = &'a Event> + Clone) -> LogWrite {
    match format1::write_log(vec![Format::One as u8], checkpoint, events.clone()) {
        Some(bytes) => LogWrite { format: Format::One, bytes, replaces: true },
        None => {
            let bytes = format2::write_log(vec![Format::Two as u8], Some(checkpoint), events);
            LogWrite { format: Format::Two, bytes, replaces: true }
        }
    }
}

fn split(bytes: &[u8]) -> Result<(Format, &[u8]), Unreadable> {
    match bytes {
        [1, body @ ..] => Ok((Format::One, body)),
        [2, body @ ..] => Ok((Format::Two, body)),
        _ => Err(Unreadable::Format(bytes.first().copied())),
    }
}
