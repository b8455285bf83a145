//! Bytes that release 1 wrote still read as they did. Beside each file is what that release showed of it to player 1.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use ddz_stored::{read_game, read_table, write_game, write_table};
use ddz_table::Cursor;
use ddz_table::testing::person;
use prost::Message;
use prost_reflect::{DescriptorPool, DynamicMessage, SerializeOptions};
use serde_json::Value;

use super::support::read_all;
use crate::render::{ReadyClock, fuzz_stored_log, record, state};

fn files(extension: &str) -> Vec<(PathBuf, Vec<u8>, Vec<Value>)> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/stored/format-1")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path()).filter(|path| path.extension().unwrap() == extension);
    let read = |path: PathBuf| {
        let shown = fs::read_to_string(path.with_extension("jsonl")).unwrap();
        (path.clone(), fs::read(path).unwrap(), shown.lines().map(|line| line.parse().unwrap()).collect())
    };
    paths.map(read).collect()
}

/// `message` as a client of release 1 reads it, without the fields added since.
fn as_released(name: &str, message: &impl Message) -> Value {
    let contracts = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/released/contracts-1.binpb"));
    let kind = DescriptorPool::decode(&contracts[..]).unwrap().get_message_by_name(&format!("doudizhu.v1.{name}"));
    let read = DynamicMessage::decode(kind.unwrap(), &*message.encode_to_vec()).unwrap();
    let every_field = SerializeOptions::new().skip_default_fields(false);
    read.serialize_with_options(serde_json::value::Serializer, &every_field).unwrap()
}

#[test]
fn every_kind_of_event_reads_and_writes_as_it_did() {
    let mut kinds = BTreeSet::new();
    for (path, bytes, shown) in files("log") {
        let (history, _) = read_table(&bytes).unwrap();
        assert_eq!(write_table(&history).bytes, bytes, "{path:?}");

        let mut cursor = Cursor::new(&history, person(1).id, 0);
        let mut today: Vec<_> =
            read_all(&history, &mut cursor).iter().map(|event| as_released("Event", event)).collect();
        kinds.extend(today.iter().flat_map(|event| event.as_object().unwrap().keys().cloned()));
        let seat = history.table().room.seat_of(person(1).id).map(|(seat, _)| seat);
        today.push(as_released("GetTableResponse", &state(history.table(), seat, ReadyClock::default())));
        assert_eq!(today, shown, "{path:?}");
    }
    // `seq`, `snapshot` and the 15 stored kinds.
    assert_eq!(kinds.len(), 17, "{kinds:?}");
}

#[test]
fn finished_games_read_and_write_as_they_did() {
    let games = files("game");
    assert_eq!(games.len(), 3);
    for (path, bytes, shown) in games {
        let game = read_game(&bytes).unwrap();
        assert_eq!(write_game(&game), bytes, "{path:?}");
        assert_eq!([as_released("GameRecord", &record(&game))], *shown, "{path:?}");
    }
}

#[test]
fn damaged_bytes_never_panic() {
    for (_, bytes, _) in [files("log"), files("game")].concat() {
        for at in 0..bytes.len() {
            let mut damaged = bytes.clone();
            damaged[at] = damaged[at].wrapping_add(1 + at as u8 % 3 * 63);
            fuzz_stored_log(&damaged);
        }
    }
}
