//! Plays with wild cards: the readings of some cards, and the plays of a hand.

mod listing;
mod readings;

pub(crate) use listing::{for_each_play, playable};
pub(crate) use readings::{preference, readings};
