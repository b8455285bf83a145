//! Format 1: [postcard](https://docs.rs/postcard) of the types in `layout`.
//!
//! Each `write` gives `None` for what release 1 could not read.

mod layout;
mod read;
mod write;

pub(crate) use read::{read_game, read_log};
pub(crate) use write::{write_events, write_game, write_log};
