//! Failures of the transport, and how a gRPC status is written for clients that speak plain HTTP.

use base64::{Engine, prelude::BASE64_STANDARD_NO_PAD};
use bytes::Bytes;
use ddz_wire::{Language, Reason, Refusal};
use http::{HeaderValue, Response, StatusCode, header::CONTENT_TYPE};
use http_body_util::Full;
use prost::Message;
use serde_json::{Value, json};
use tonic::{Code, Status, body::Body};
use tonic_types::{StatusExt, pb};

use crate::rate;

pub(super) fn too_large(limit: usize) -> Refusal {
    rate::exceeded(
        Reason::LimitReached,
        "max-message-bytes",
        format!("the message is too large: max-message-bytes is {limit}; send a shorter one"),
        format!("消息过大：max-message-bytes 的上限是 {limit}，请缩短后重试"),
    )
}

pub(super) fn no_such_call(language: Language) -> Status {
    unimplemented(
        "this port does not serve that call; reflection lists the ones that it does",
        "此端口不提供该调用，可通过反射查看可用的调用",
        language,
    )
}

/// A `BAD_REQUEST` with the code that gRPC prescribes for what a server does not offer.
pub(super) fn unimplemented(english: &str, chinese: &str, language: Language) -> Status {
    let status = Refusal::new(Reason::BadRequest, english, chinese).status(language);
    Status::with_error_details(Code::Unimplemented, status.message(), status.get_error_details())
}

/// An error as the Connect protocol writes it.
pub(super) fn to_json(status: &Status) -> Value {
    let details = pb::Status::decode(status.details()).unwrap_or_default().details;
    let details = details.iter().map(|detail| {
        let name = detail.type_url.rsplit('/').next().unwrap_or_default();
        let mut json = json!({"type": name, "value": BASE64_STANDARD_NO_PAD.encode(&detail.value)});
        if name == "google.rpc.ErrorInfo"
            && let Ok(info) = pb::ErrorInfo::decode(&*detail.value)
        {
            json["debug"] = json!({"reason": info.reason, "domain": info.domain, "metadata": info.metadata});
        }
        json
    });
    let details: Vec<_> = details.collect();
    json!({"code": code_name(status.code()), "message": status.message(), "details": details})
}

/// That JSON, under the HTTP status that fits its code.
pub(super) fn to_response(status: &Status) -> Response<Body> {
    let mut response = Response::new(Body::new(Full::new(Bytes::from(to_json(status).to_string()))));
    *response.status_mut() = http_status(status.code());
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response
}

fn http_status(code: Code) -> StatusCode {
    match code {
        Code::InvalidArgument | Code::FailedPrecondition | Code::OutOfRange => StatusCode::BAD_REQUEST,
        Code::Unauthenticated => StatusCode::UNAUTHORIZED,
        Code::PermissionDenied => StatusCode::FORBIDDEN,
        Code::NotFound => StatusCode::NOT_FOUND,
        Code::AlreadyExists | Code::Aborted => StatusCode::CONFLICT,
        Code::ResourceExhausted => StatusCode::TOO_MANY_REQUESTS,
        Code::Cancelled => StatusCode::from_u16(499).expect("499 is in range"),
        Code::Unimplemented => StatusCode::NOT_IMPLEMENTED,
        Code::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        Code::DeadlineExceeded => StatusCode::GATEWAY_TIMEOUT,
        Code::Ok | Code::Unknown | Code::Internal | Code::DataLoss => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

/// A code as Connect and the metrics spell it.
pub(super) fn code_name(code: Code) -> &'static str {
    match code {
        Code::Ok => "ok",
        Code::Cancelled => "canceled",
        Code::Unknown => "unknown",
        Code::InvalidArgument => "invalid_argument",
        Code::DeadlineExceeded => "deadline_exceeded",
        Code::NotFound => "not_found",
        Code::AlreadyExists => "already_exists",
        Code::PermissionDenied => "permission_denied",
        Code::ResourceExhausted => "resource_exhausted",
        Code::FailedPrecondition => "failed_precondition",
        Code::Aborted => "aborted",
        Code::OutOfRange => "out_of_range",
        Code::Unimplemented => "unimplemented",
        Code::Internal => "internal",
        Code::Unavailable => "unavailable",
        Code::DataLoss => "data_loss",
        Code::Unauthenticated => "unauthenticated",
    }
}
