use ddz_table::Cursor;
use uuid::Uuid;

use super::events::read;
use super::results::record;
use super::state::{ReadyClock, state};

/// Loads `bytes` as a stored table and as a stored game, and shows each to a viewer. It must never panic.
pub fn fuzz_stored_log(bytes: &[u8]) {
    if let Ok((history, _)) = ddz_stored::read_table(bytes) {
        let table = history.table();
        for player in table.room.people().map(|(id, ..)| id).chain([Uuid::nil()]) {
            let mut cursor = Cursor::new(&history, player, 0);
            while !read(&history, &mut cursor, ReadyClock::default()).is_empty() {}
            state(table, table.room.seat_of(player).map(|(seat, _)| seat), ReadyClock::default());
        }
    }
    if let Ok(game) = ddz_stored::read_game(bytes) {
        record(&game);
    }
}
