//! Telling a call's protocol by its content type.

use ddz_wire::{Language, Reason, Refusal};
use http::{HeaderMap, Response, StatusCode, header::CONTENT_TYPE};
use tonic::body::Body;

use super::{errors, transcode::Format};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Protocol {
    Grpc,
    /// With its content type in the one spelling that `tonic-web` knows.
    GrpcWeb(&'static str),
    Connect(Format),
    ConnectStream(Format),
}

impl Protocol {
    pub(super) fn of(headers: &HeaderMap) -> Option<Self> {
        let media_type = media_type(headers);
        let (name, codec) = media_type.split_once('+').unwrap_or((&media_type, "proto"));
        // Clients name their protobuf codecs freely: `proto`, `protobuf`, `vtproto`.
        Some(match (name.strip_prefix("application/")?, codec.contains("proto")) {
            ("grpc", true) => Self::Grpc,
            ("grpc-web", true) => Self::GrpcWeb("application/grpc-web+proto"),
            ("grpc-web-text", true) => Self::GrpcWeb("application/grpc-web-text+proto"),
            ("json", true) => Self::Connect(Format::Json),
            ("proto", true) => Self::Connect(Format::Protobuf),
            ("connect", true) => Self::ConnectStream(Format::Protobuf),
            ("connect", false) if codec == "json" => Self::ConnectStream(Format::Json),
            _ => return None,
        })
    }
}

/// The 415 for a call in no protocol that is served, in a form that its client can read.
pub(super) fn unsupported(headers: &HeaderMap) -> Response<Body> {
    let refusal = |english, chinese| Refusal::new(Reason::BadRequest, english, chinese).status(Language::of(headers));
    let mut response = if media_type(headers).starts_with("application/grpc") {
        refusal(
            "gRPC and gRPC-Web carry only protobuf here; for JSON, send `content-type: application/json`",
            "此处的 gRPC 和 gRPC-Web 只支持 protobuf；如需 JSON，请使用 `content-type: application/json`",
        )
        .into_http()
    } else {
        errors::to_response(&refusal(
            "send the header `content-type: application/json`, or application/proto",
            "请添加请求头 `content-type: application/json`（或 application/proto）",
        ))
    };
    *response.status_mut() = StatusCode::UNSUPPORTED_MEDIA_TYPE;
    response
}

/// The content type in lower case, without its parameters.
fn media_type(headers: &HeaderMap) -> String {
    let content_type = headers.get(CONTENT_TYPE).and_then(|value| value.to_str().ok()).unwrap_or_default();
    content_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase()
}
