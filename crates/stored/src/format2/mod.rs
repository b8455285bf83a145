//! Format 2: protobuf of the private schema in `proto/format2.proto`.

mod read;
mod schema;
mod write;

pub(crate) use read::{read_game, read_log};
pub(crate) use write::{write_game, write_log};
