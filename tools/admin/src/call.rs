//! A gRPC call known only by its descriptor.

use anyhow::{Context, anyhow};
use ddz_client::{Server, harmless};
use ddz_wire::Language;
use prost::Message;
use prost_reflect::{DynamicMessage, MessageDescriptor, MethodDescriptor};
use tonic::codec::{Codec, DecodeBuf, Decoder, EncodeBuf, Encoder};
use tonic::metadata::MetadataValue;
use tonic::{Code, Request, Status, client::Grpc};
use tonic_types::StatusExt;

const LARGEST_REPLY: usize = 64 << 20;

pub(crate) async fn make(
    server: &Server,
    key: &str,
    language: Language,
    method: &MethodDescriptor,
    request: DynamicMessage,
) -> anyhow::Result<DynamicMessage> {
    let mut request = Request::new(request);
    let bearer = format!("Bearer {key}").parse().ok().context("DDZ_ADMIN_KEY has a character that no key has")?;
    request.metadata_mut().insert("authorization", bearer);
    if language == Language::Chinese {
        request.metadata_mut().insert("accept-language", MetadataValue::from_static("zh"));
    }
    let address = harmless(&server.address);
    let channel = server.endpoint()?.connect().await.map_err(|error| {
        let cause = anyhow::Error::from(error).root_cause().to_string();
        anyhow!("cannot reach {address}: {cause}. Give --server the address of the server's --admin-listen")
    })?;
    let mut client = Grpc::new(channel).max_decoding_message_size(LARGEST_REPLY);
    client.ready().await?;
    let path = format!("/{}/{}", method.parent_service().full_name(), method.name()).parse()?;
    let reply = client.unary(request, path, Dynamic(method.output())).await.map_err(|status| {
        let message = harmless(status.message());
        match status.get_details_error_info() {
            _ if status.code() == Code::Unimplemented => {
                anyhow!("{address} does not serve {}; give --server the address of --admin-listen", method.name())
            }
            Some(refusal) => anyhow!("{message} ({})", harmless(&refusal.reason)),
            None => anyhow!("{message}"),
        }
    })?;
    Ok(reply.into_inner())
}

/// Writes any message, and reads the one described.
#[derive(Clone)]
struct Dynamic(MessageDescriptor);

impl Codec for Dynamic {
    type Encode = DynamicMessage;
    type Decode = DynamicMessage;
    type Encoder = Self;
    type Decoder = Self;

    fn encoder(&mut self) -> Self {
        self.clone()
    }

    fn decoder(&mut self) -> Self {
        self.clone()
    }
}

impl Encoder for Dynamic {
    type Item = DynamicMessage;
    type Error = Status;

    fn encode(&mut self, message: DynamicMessage, buffer: &mut EncodeBuf<'_>) -> Result<(), Status> {
        message.encode(buffer).map_err(|error| Status::internal(error.to_string()))
    }
}

impl Decoder for Dynamic {
    type Item = DynamicMessage;
    type Error = Status;

    fn decode(&mut self, buffer: &mut DecodeBuf<'_>) -> Result<Option<DynamicMessage>, Status> {
        DynamicMessage::decode(self.0.clone(), buffer).map(Some).map_err(|error| Status::internal(error.to_string()))
    }
}
