//! Unary calls as plain HTTP, in JSON or protobuf, as the Connect protocol defines them.

use base64::{Engine, prelude::BASE64_STANDARD_NO_PAD};
use bytes::Bytes;
use ddz_wire::{Language, Reason, Refusal};
use http::{
    HeaderValue, Request, Response, StatusCode,
    header::{CONTENT_ENCODING, CONTENT_TYPE},
    uri::PathAndQuery,
};
use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::Incoming;
use prost::Message;
use serde_json::json;
use tonic::{Code, Status, body::Body, client::Grpc};
use tonic_types::pb;

use super::{
    gate::{Gate, too_large},
    public::media_type,
    routes::{REPLY_TIMEOUT, code_name, no_such_call, too_slow, with_code},
    transcode::{self, Verbatim},
};
use crate::ClientAddress;

const JSON: &str = "application/json";
const PROTOBUF: &str = "application/proto";

pub(super) async fn answer(gate: &Gate, request: Request<Incoming>, client: ClientAddress) -> Response<Body> {
    let language = Language::of(request.headers());
    let asked = media_type(request.headers());
    let Some(format) = [JSON, PROTOBUF].into_iter().find(|format| format.eq_ignore_ascii_case(asked)) else {
        let refusal = Refusal::new(
            Reason::BadRequest,
            "send the header `content-type: application/json`, or application/proto",
            "请添加请求头 `content-type: application/json`（或 application/proto）",
        );
        return respond(StatusCode::UNSUPPORTED_MEDIA_TYPE, JSON, error_json(&refusal.status(language)));
    };
    match call(gate, request, client, format, language).await {
        Ok(reply) => respond(StatusCode::OK, format, reply),
        Err(status) => respond(http_status(status.code()), JSON, error_json(&status)),
    }
}

async fn call(
    gate: &Gate,
    request: Request<Incoming>,
    client: ClientAddress,
    format: &str,
    language: Language,
) -> Result<Bytes, Status> {
    let (head, body) = request.into_parts();
    // Before the body is read, so that a body which never ends counts too.
    let gate = gate.prepaid(client).map_err(|limit| limit.status(language))?;
    let unsupported = |english, chinese| {
        with_code(Code::Unimplemented, Refusal::new(Reason::BadRequest, english, chinese).status(language))
    };
    let method = transcode::method(head.uri.path()).ok_or_else(|| no_such_call(language))?;
    if method.is_client_streaming() || method.is_server_streaming() {
        return Err(unsupported(
            "that call is a stream; use gRPC, gRPC-Web for Watch, or the WebSocket at /ws for Play",
            "该调用是流式的，请使用 gRPC；Watch 也可用 gRPC-Web，Play 也可用 /ws 上的 WebSocket",
        ));
    }
    if head.headers.get(CONTENT_ENCODING).is_some_and(|encoding| encoding != "identity") {
        return Err(unsupported("send the request uncompressed", "请发送未压缩的请求"));
    }

    let body = read(body, gate.max_message_bytes(), language).await?;
    let message = match format {
        JSON if body.is_empty() => Ok(body),
        JSON => transcode::from_json(&method.input(), &body),
        _ => transcode::from_protobuf(&method.input(), body),
    };
    let request = transcode::request(&head.headers, client, message.map_err(|bad| bad.status(language))?);
    let path = PathAndQuery::try_from(head.uri.path()).map_err(|_| no_such_call(language))?;
    let reply = Grpc::new(gate).unary(request, path, Verbatim).await?.into_inner();
    Ok(if format == JSON { transcode::to_json(&method.output(), reply)?.into() } else { reply })
}

async fn read(body: Incoming, limit: usize, language: Language) -> Result<Bytes, Status> {
    match tokio::time::timeout(REPLY_TIMEOUT, Limited::new(body, limit).collect()).await.map_err(|_| too_slow())? {
        Ok(body) => Ok(body.to_bytes()),
        Err(error) if error.is::<LengthLimitError>() => Err(too_large(limit).status(language)),
        Err(_) => Err(Status::cancelled("the request was cut short")),
    }
}

fn respond(status: StatusCode, format: &'static str, body: Bytes) -> Response<Body> {
    let mut response = Response::new(Body::new(Full::new(body)));
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(format));
    response
}

fn error_json(status: &Status) -> Bytes {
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
    json!({"code": code_name(status.code()), "message": status.message(), "details": details}).to_string().into()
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
