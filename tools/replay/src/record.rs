//! A game record as proto3 JSON.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, bail, ensure};
use ddz_proto::v1::GameRecord;
use prost_reflect::{DescriptorPool, DeserializeOptions, DynamicMessage, MessageDescriptor};
use serde_json::Value;

/// A record is some 10 KB.
const LARGEST_FILE: u64 = 1 << 20;

static DESCRIPTOR: LazyLock<MessageDescriptor> = LazyLock::new(|| {
    let pool = DescriptorPool::decode(ddz_proto::DESCRIPTORS).expect("the contracts were compiled");
    pool.get_message_by_name("doudizhu.v1.GameRecord").expect("the contracts define it")
});

pub fn to_json(record: &GameRecord) -> anyhow::Result<String> {
    let mut message = DynamicMessage::new(DESCRIPTOR.clone());
    message.transcode_from(record)?;
    Ok(serde_json::to_string_pretty(&message)? + "\n")
}

/// Reads a record, alone or as the `game` of a `GetGame` reply.
pub fn from_json(bytes: &[u8]) -> anyhow::Result<GameRecord> {
    let json = match serde_json::from_str(&text(bytes)?).context("it is not JSON")? {
        Value::Object(mut reply) if reply.len() == 1 && reply.contains_key("game") => reply["game"].take(),
        record @ Value::Object(_) => record,
        _ => bail!("it must hold one JSON object"),
    };
    // A later release may add fields.
    let options = DeserializeOptions::new().deny_unknown_fields(false);
    Ok(DynamicMessage::deserialize_with_options(DESCRIPTOR.clone(), json, &options)?.transcode_to()?)
}

/// Reads a file, or standard input for `-`.
pub fn load(path: &Path) -> anyhow::Result<GameRecord> {
    let (name, source): (_, Box<dyn Read>) = if path == Path::new("-") {
        ("standard input".to_owned(), Box::new(io::stdin()))
    } else {
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("{name} is neither a game's id nor a readable file"))?;
        (name, Box::new(file))
    };
    let mut bytes = Vec::new();
    source.take(LARGEST_FILE + 1).read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
    ensure!(bytes.len() as u64 <= LARGEST_FILE, "{name} is too large to be a game record");
    from_json(&bytes).with_context(|| format!("{name} is not a game record"))
}

/// Windows editors start a file with a byte order mark, and PowerShell's `>` writes UTF-16.
fn text(bytes: &[u8]) -> anyhow::Result<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>()).ok()
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8(rest.to_vec()).ok(),
    };
    text.context("it is neither UTF-8 nor UTF-16 text")
}
