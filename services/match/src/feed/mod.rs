//! The feed of results. Every consumer gets every finished game, void and closed table, in one order, at its own pace.

mod consumer;
mod delivery;
mod entry;
mod retention;

pub(crate) use consumer::{Consumer, NotTaken};
pub(crate) use delivery::Delivery;
pub(crate) use entry::{Entry, What};
pub(crate) use retention::delete_old_games;
