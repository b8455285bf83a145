use ddz_proto::v1;
use ddz_table::{Cursor, History};

use crate::render::events::read;
use crate::render::state::ReadyClock;

pub fn read_all(history: &History, cursor: &mut Cursor) -> Vec<v1::Event> {
    let batches = std::iter::repeat_with(|| read(history, cursor, ReadyClock::default()));
    batches.take_while(|batch| !batch.is_empty()).flatten().collect()
}
