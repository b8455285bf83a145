//! Messages of the contract as proto JSON.

use std::sync::LazyLock;

use anyhow::Context;
use prost::Message;
use prost_reflect::{DescriptorPool, DynamicMessage};
use serde_json::Value;

static CONTRACTS: LazyLock<DescriptorPool> =
    LazyLock::new(|| DescriptorPool::decode(ddz_proto::DESCRIPTORS).expect("the contracts were compiled"));

/// `message`, whose type in `doudizhu.v1` is called `name`.
pub(crate) fn of(name: &str, message: &impl Message) -> anyhow::Result<Value> {
    let descriptor = CONTRACTS.get_message_by_name(&format!("doudizhu.v1.{name}")).context("no such message")?;
    Ok(serde_json::to_value(DynamicMessage::decode(descriptor, message.encode_to_vec().as_slice())?)?)
}
