//! Any message between JSON and protobuf, by its descriptor.

use std::sync::LazyLock;

use bytes::Bytes;
use ddz_wire::{Reason, Refusal};
use prost::Message;
use prost_reflect::{DescriptorPool, DynamicMessage, MessageDescriptor, MethodDescriptor, ServiceDescriptor};
use tonic::Status;

/// How much of a parser's complaint is sent back, since it quotes the client's text.
const COMPLAINT_CHARS: usize = 200;

static DESCRIPTORS: LazyLock<DescriptorPool> = LazyLock::new(|| {
    let mut pool = DescriptorPool::decode(ddz_proto::DESCRIPTORS).expect("the contracts were compiled");
    pool.decode_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET).expect("tonic's descriptors are valid");
    pool
});

/// Finds the call at `path`, which is `/SERVICE/METHOD`.
pub(super) fn method(path: &str) -> Option<MethodDescriptor> {
    let (service, method) = path.strip_prefix('/')?.split_once('/')?;
    DESCRIPTORS.get_service_by_name(service)?.methods().find(|found| found.name() == method)
}

/// All services in the public API.
pub(super) fn public_services() -> impl Iterator<Item = ServiceDescriptor> {
    DESCRIPTORS.services().filter(|service| service.package_name() == "doudizhu.v1" && service.name() != "AdminService")
}

/// How a client writes its messages.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Format {
    /// proto3 JSON, with either spelling of a field's name. A field that does not exist is refused.
    Json,
    Protobuf,
}

impl Format {
    /// Turns a client's message into protobuf that decodes.
    pub(super) fn read(self, descriptor: &MessageDescriptor, message: Bytes) -> Result<Bytes, Refusal> {
        if self == Self::Protobuf {
            let decoded = DynamicMessage::decode(descriptor.clone(), &*message);
            return decoded.map(|_| message).map_err(|error| unreadable(descriptor, "protobuf", error));
        }
        let (json, _, malformed) = encoding_rs::UTF_8.decode(&message);
        if malformed {
            return Err(unreadable(descriptor, "JSON", "the text is not UTF-8"));
        }
        let mut reader = serde_json::Deserializer::from_str(&json);
        let message = DynamicMessage::deserialize(descriptor.clone(), &mut reader);
        let message = message.and_then(|message| reader.end().map(|()| message));
        Ok(message.map_err(|error| unreadable(descriptor, "JSON", error))?.encode_to_vec().into())
    }

    /// Turns a service's protobuf into a message for the client.
    pub(super) fn write(self, descriptor: &MessageDescriptor, protobuf: Bytes) -> Result<Bytes, Status> {
        if self == Self::Protobuf {
            return Ok(protobuf);
        }
        let failed =
            |error: &dyn std::fmt::Display| Status::internal(format!("the reply cannot be written as JSON: {error}"));
        let message = DynamicMessage::decode(descriptor.clone(), protobuf).map_err(|error| failed(&error))?;
        Ok(serde_json::to_vec(&message).map_err(|error| failed(&error))?.into())
    }
}

fn unreadable(descriptor: &MessageDescriptor, format: &str, error: impl ToString) -> Refusal {
    let name = descriptor.name();
    let complaint: String = error.to_string().chars().filter(|c| !c.is_control()).take(COMPLAINT_CHARS).collect();
    Refusal::new(
        Reason::BadRequest,
        format!("this is not a {name} in {format}: {complaint}"),
        format!("无法将此 {format} 解析为 {name}：{complaint}"),
    )
}
