//! The feed of results. Every consumer gets every finished game, in one order, at its own pace.

mod consumer;
mod delivery;
mod retention;

pub(crate) use consumer::{Consumer, NotTaken};
pub(crate) use delivery::Delivery;
pub(crate) use retention::delete_old_games;
