//! The one place where a table's truth becomes what a viewer is sent.

mod events;
mod fuzz;
mod results;
mod state;
#[cfg(test)]
mod tests;
mod values;

pub(crate) use events::read;
pub use fuzz::fuzz_stored_log;
pub(crate) use results::{record, score, settled};
pub(crate) use state::{ReadyClock, state, summary, view};
pub(crate) use values::{person, server_time, timestamp};
