//! Calls and streams as plain HTTP, in JSON or protobuf, as the Connect protocol defines them.

use bytes::Bytes;
use ddz_wire::Language;
use futures_util::{Stream, StreamExt, TryStreamExt, future::ready, stream};
use http::{
    HeaderValue, Request, Response,
    header::{ACCEPT_ENCODING, CONTENT_ENCODING, CONTENT_TYPE},
};
use http_body::Frame;
use http_body_util::{Full, StreamBody};
use serde_json::json;
use tonic::{Status, body::Body};

use super::{
    errors,
    gate::{Gate, call_headers},
    messages::{self, ACCEPTED_ENCODINGS, Reader},
    transcode::{self, Format},
};
use crate::Requester;

/// The flag of a stream's last frame, which says in JSON how the call ended.
const END_OF_STREAM: u8 = 2;

pub(super) async fn unary(gate: &Gate, request: Request<Body>, requester: Requester, format: Format) -> Response<Body> {
    let reply = async {
        let replies: Vec<_> = call(gate, request, requester, format, false).await?.try_collect().await?;
        replies.into_iter().next().ok_or_else(|| Status::internal("the call gave no reply"))
    };
    let mut response = match reply.await {
        Ok(reply) if format == Format::Json => respond("application/json", Body::new(Full::new(reply))),
        Ok(reply) => respond("application/proto", Body::new(Full::new(reply))),
        Err(status) => errors::to_response(&status),
    };
    response.headers_mut().insert(ACCEPT_ENCODING, ACCEPTED_ENCODINGS);
    response
}

pub(super) async fn streaming(
    gate: &Gate,
    request: Request<Body>,
    requester: Requester,
    format: Format,
) -> Response<Body> {
    let replies = match call(gate, request, requester, format, true).await {
        Ok(replies) => replies.boxed(),
        Err(status) => stream::iter([Err(status)]).boxed(),
    };
    let frames = stream::unfold(Some(replies), async |replies| {
        let mut replies = replies?;
        let end = match replies.next().await {
            Some(Ok(reply)) => return Some((messages::frame(0, &reply), Some(replies))),
            Some(Err(status)) => json!({"error": errors::to_json(&status)}),
            None => json!({}),
        };
        Some((messages::frame(END_OF_STREAM, end.to_string().as_bytes()), None))
    });
    let body = Body::new(StreamBody::new(frames.map(|frame| Ok::<_, Status>(Frame::data(frame)))));
    let content_type = if format == Format::Json { "application/connect+json" } else { "application/connect+proto" };
    let mut response = respond(content_type, body);
    response.headers_mut().insert("connect-accept-encoding", ACCEPTED_ENCODINGS);
    response
}

/// Makes the gRPC call, and gives its replies in `format`.
async fn call(
    gate: &Gate,
    request: Request<Body>,
    requester: Requester,
    format: Format,
    framed: bool,
) -> Result<impl Stream<Item = Result<Bytes, Status>> + Send + use<>, Status> {
    let (head, body) = request.into_parts();
    let language = Language::of(&head.headers);
    let method = transcode::method(head.uri.path()).ok_or_else(|| errors::no_such_call(language))?;
    if method.is_server_streaming() && !framed {
        return Err(errors::unimplemented(
            "that call is a stream; send it as application/connect+json or by gRPC, or use the WebSocket at /ws for Play",
            "该调用是流式的，请使用 application/connect+json 或 gRPC；Play 也可用 /ws 上的 WebSocket",
            language,
        ));
    }
    let encoding = head.headers.get(if framed { "connect-content-encoding" } else { CONTENT_ENCODING.as_str() });
    let reader = Reader::new(body, encoding, gate.max_message_bytes(), language)?;
    let requests = if framed {
        reader.framed(method.is_client_streaming()).boxed()
    } else {
        stream::once(reader.unframed()).boxed()
    };

    let (input, output) = (method.input(), method.output());
    let requests = requests.and_then(move |request| {
        ready(if request.is_empty() {
            Ok(request)
        } else {
            format.read(&input, request).map_err(|bad| bad.status(language))
        })
    });
    let replies = gate.call(head.uri, call_headers(&head.headers), requester, requests).await?;
    Ok(replies.and_then(move |reply| ready(format.write(&output, reply))))
}

fn respond(content_type: &'static str, body: Body) -> Response<Body> {
    let mut response = Response::new(body);
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    response
}
