//! A game record as proto3 JSON.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, bail, ensure};
use ddz_client::decode_text;
use ddz_proto::v1::GameRecord;
use prost_reflect::{DescriptorPool, DeserializeOptions, DynamicMessage, MessageDescriptor};
use serde_json::Value;

use crate::language::say;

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
    let json =
        match serde_json::from_str(&decode_text(bytes)?).with_context(|| say!("it is not JSON", "内容不是 JSON"))? {
            Value::Object(mut reply) if reply.len() == 1 && reply.contains_key("game") => reply["game"].take(),
            record @ Value::Object(_) => record,
            _ => bail!(say!("it must hold one JSON object", "内容必须是一个 JSON 对象")),
        };
    // A later release may add fields.
    let options = DeserializeOptions::new().deny_unknown_fields(false);
    Ok(DynamicMessage::deserialize_with_options(DESCRIPTOR.clone(), json, &options)?.transcode_to()?)
}

/// Reads a file, or standard input for `-`.
pub fn load(path: &Path) -> anyhow::Result<GameRecord> {
    let (name, source): (_, Box<dyn Read>) = if path == Path::new("-") {
        (say!("standard input", "标准输入"), Box::new(io::stdin()))
    } else {
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| {
            say!("{name} is neither a game's id nor a readable file", "{name} 既不是对局的编号或链接，也不是可读的文件")
        })?;
        (name, Box::new(file))
    };
    let mut bytes = Vec::new();
    source
        .take(LARGEST_FILE + 1)
        .read_to_end(&mut bytes)
        .with_context(|| say!("cannot read {name}", "无法读取 {name}"))?;
    ensure!(
        bytes.len() as u64 <= LARGEST_FILE,
        say!("{name} is too large to be a game record", "{name} 太大，不会是对局记录")
    );
    from_json(&bytes).with_context(|| say!("{name} is not a game record", "{name} 不是对局记录"))
}
