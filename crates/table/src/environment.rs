use ddz_game::Seed;

use crate::Millis;

/// The time, the chance and the limits that a table cannot supply itself.
pub trait Environment {
    /// The wall clock.
    fn now(&self) -> Millis;
    /// A fresh secret for one game's shuffle.
    fn server_seed(&self) -> Seed;
    /// How much one player may chat in one game.
    fn chat_bytes_per_game(&self) -> u32;
    /// Whether a new game may begin. Tables wait between games while it may not.
    fn may_deal(&self) -> bool {
        true
    }
}
