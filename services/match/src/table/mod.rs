//! A table as a pure state machine: commands in, events out, and the bytes that store them.
//!
//! Nothing here does I/O or reads a clock; a [`World`] supplies time and chance.

mod archive;
mod change;
mod draft;
mod entry;
mod event;
mod format;
mod history;
mod render;
mod room;
mod settings;
mod state;
#[cfg(test)]
mod tests;

pub(crate) use archive::Archive;
pub(crate) use draft::{Command, Draft, Founding, World};
use entry::Entry;
pub(crate) use event::{Millis, Person};
pub(crate) use history::{Cursor, History};
pub(crate) use settings::Settings;
pub(crate) use state::Table;
