//! Bytes that release 1 wrote still read as they did. Beside each file is what that release showed of it to player 1.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use prost::Message;
use prost_reflect::{DescriptorPool, DynamicMessage, SerializeOptions};
use serde_json::Value;

use super::*;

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
        let history = History::decode(&bytes).unwrap();
        assert_eq!(history.encode(), bytes, "{path:?}");

        let mut cursor = Cursor::new(person(1).id, 0);
        let batches = std::iter::repeat_with(|| history.read(&mut cursor)).take_while(|batch| !batch.is_empty());
        let mut today: Vec<_> = batches.flatten().map(|event| as_released("Event", &event)).collect();
        kinds.extend(today.iter().flat_map(|event| event.as_object().unwrap().keys().cloned()));
        let seat = history.table().room.seat_of(person(1).id).map(|(seat, _)| seat);
        today.push(as_released("GetTableResponse", &history.table().seen_by(seat)));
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
        let game = Archive::decode(&bytes).unwrap();
        assert_eq!(game.encode(), bytes, "{path:?}");
        assert_eq!([as_released("GameRecord", &game.record())], *shown, "{path:?}");
    }
}
