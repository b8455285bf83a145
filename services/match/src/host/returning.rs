//! Notices a player who comes back with events that a restored backup has undone.

use std::sync::Mutex;

use ddz_runtime::lock;
use ddz_table::Room;
use uuid::Uuid;

/// The people who sat at a table when it was loaded, and have not followed it since.
///
/// Clocks and bots move a restored table on, so it may have passed the seq that they come back with. But they cannot
/// have had any event after the load from this owner.
pub(super) struct Returning {
    loaded_at: u64,
    /// Each with the seq of the state that they last read, from which they may follow on.
    people: Mutex<Vec<(Uuid, u64)>>,
}

impl Returning {
    pub fn to(loaded: &Room) -> Self {
        Self { loaded_at: loaded.seq, people: Mutex::new(loaded.people().map(|(player, ..)| (player, 0)).collect()) }
    }

    pub fn note_look(&self, player: Uuid, seq: u64) {
        lock(&self.people).iter_mut().filter(|(who, _)| *who == player).for_each(|(_, read)| *read = seq);
    }

    /// Notes that `player` follows the table again, and says whether `after_seq` is from a history that was undone.
    pub fn comes_from_lost_history(&self, player: Uuid, after_seq: u64) -> bool {
        let back = lock(&self.people).extract_if(.., |(who, _)| *who == player).next();
        back.is_some_and(|(_, read)| after_seq > self.loaded_at && after_seq != read)
    }
}
