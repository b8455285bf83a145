//! The `Play` stream over a WebSocket.

use std::time::Duration;

use axum::{
    extract::{
        FromRequestParts, WebSocketUpgrade,
        ws::{CloseFrame, Message, WebSocket, close_code},
    },
    response::IntoResponse,
};
use bytes::Bytes;
use ddz_wire::Language;
use futures_util::{FutureExt, SinkExt, StreamExt, TryFutureExt, future::OptionFuture, stream::BoxStream};
use http::{HeaderMap, Request, Response, Uri, header::SEC_WEBSOCKET_KEY};
use tokio::{
    sync::mpsc,
    time::{Instant, interval_at, sleep_until, timeout},
};
use tokio_stream::wrappers::ReceiverStream;
use tonic::{Status, body::Body};

use super::{
    connection::KEEPALIVE,
    errors::too_large,
    frames::{Frame, PLAY, PlayFrames},
    gate::{Gate, call_headers},
    peer::Peer,
    shutdown::{CLOSING_GRACE, Shutdown},
    warnings::Warnings,
};
use crate::Requester;

/// A stream that fails closes its socket with this plus the gRPC code.
const GRPC_CLOSE_BASE: u16 = 4000;
const MAX_CLOSE_REASON_BYTES: usize = 123;
const READ_BUFFER: usize = 1 << 10;
const WRITE_BUFFER: usize = 4 << 10;

/// Opens the sockets of the public port.
pub(super) struct Sockets {
    gate: Gate,
    idle: Duration,
    shutdown: Shutdown,
    failed: Warnings,
}

impl Sockets {
    pub(super) fn new(gate: Gate, idle: Duration, shutdown: Shutdown) -> Self {
        Self { gate, idle, shutdown, failed: Warnings::default() }
    }

    pub(super) async fn open(&self, request: Request<Body>, requester: Requester, peer: &Peer) -> Response<Body> {
        let (mut head, _) = request.into_parts();
        let upgrade = match WebSocketUpgrade::from_request_parts(&mut head, &()).await {
            Ok(upgrade) => upgrade,
            Err(rejection) => {
                // Only a WebSocket client sends a key, so its other headers were lost on the way.
                if head.headers.contains_key(SEC_WEBSOCKET_KEY) && self.failed.is_due(()) {
                    let advice = "a proxy must send /ws over HTTP/1.1, with its Upgrade and Connection headers";
                    tracing::warn!(%rejection, "cannot open a WebSocket; {advice}");
                }
                return rejection.into_response().map(Body::new);
            }
        };
        let (requests, replies) = play(self.gate.clone(), &head.headers, requester);
        let mut bridge = Bridge {
            gate: self.gate.clone(),
            requester,
            language: Language::of(&head.headers),
            frames: PlayFrames::default(),
            requests,
            replies,
            must_speak_by: Some(Instant::now() + self.idle),
        };
        let stopping = self.shutdown.signal.child_token();
        let held = (peer.clone(), self.shutdown.tasks.token());
        let limit = self.gate.max_message_bytes();
        let upgrade = upgrade.read_buffer_size(READ_BUFFER).write_buffer_size(WRITE_BUFFER);
        let response = upgrade.max_message_size(limit).max_frame_size(limit).on_upgrade(async move |mut socket| {
            let end = stopping.run_until_cancelled(bridge.run(&mut socket)).await;
            drop(bridge);
            let end = end.unwrap_or_else(|| Err(Status::unavailable("the server is restarting; reconnect")));
            let _ = timeout(CLOSING_GRACE, close(socket, end)).await;
            drop(held);
        });
        response.map(Body::new)
    }
}

/// A `Play` call, which begins when its replies are first polled.
fn play(
    gate: Gate,
    headers: &HeaderMap,
    requester: Requester,
) -> (mpsc::Sender<Bytes>, BoxStream<'static, Result<Bytes, Status>>) {
    let (requests, queue) = mpsc::channel(1);
    let (headers, queue) = (call_headers(headers), ReceiverStream::new(queue).map(Ok));
    let call = async move { gate.call(Uri::from_static(PLAY), headers, requester, queue).await };
    (requests, call.boxed().try_flatten_stream().fuse().boxed())
}

/// Carries messages between a socket and its call. Each side waits for the other, so neither piles up.
struct Bridge {
    gate: Gate,
    requester: Requester,
    language: Language,
    frames: PlayFrames,
    requests: mpsc::Sender<Bytes>,
    replies: BoxStream<'static, Result<Bytes, Status>>,
    /// A socket is idle until its first request.
    must_speak_by: Option<Instant>,
}

impl Bridge {
    /// Runs until either side ends, and gives the call's outcome.
    async fn run(&mut self, socket: &mut WebSocket) -> Result<(), Status> {
        let mut pings = interval_at(Instant::now() + KEEPALIVE, KEEPALIVE);
        let mut heard = true;
        let mut waiting = None;
        loop {
            tokio::select! {
                reply = self.replies.next() => match reply {
                    Some(reply) => self.send(socket, reply?).await?,
                    None => return Ok(()),
                },
                room = self.requests.clone().reserve_owned(), if waiting.is_some() => {
                    // A call that no longer reads is about to end, and its replies will say how.
                    if let (Some(request), Ok(room)) = (waiting.take(), room) {
                        room.send(request);
                    }
                }
                message = socket.recv(), if waiting.is_none() => {
                    heard = true;
                    waiting = match message {
                        Some(Ok(Message::Text(text))) => self.read(socket, Frame::Text(text.into())).await?,
                        Some(Ok(Message::Binary(bytes))) => self.read(socket, Frame::Binary(bytes)).await?,
                        Some(Ok(Message::Ping(_) | Message::Pong(_))) => None,
                        Some(Ok(Message::Close(_))) | None => return Ok(()),
                        Some(Err(error)) => return Err(self.unreadable(error)),
                    };
                }
                Some(()) = OptionFuture::from(self.must_speak_by.map(sleep_until)) => {
                    return Err(Status::deadline_exceeded("no request came within idle-timeout"));
                }
                _ = pings.tick() => {
                    if !std::mem::take(&mut heard) && waiting.is_none() {
                        return Err(gone());
                    }
                    within_keepalive(socket.send(Message::Ping(Bytes::new()))).await?;
                }
            }
        }
    }

    /// Gives the request in `frame`, or refuses it on the spot.
    async fn read(&mut self, socket: &mut WebSocket, frame: Frame) -> Result<Option<Bytes>, Status> {
        match self.frames.read(frame, self.language) {
            Ok(request) => {
                self.must_speak_by = None;
                Ok(Some(request))
            }
            Err(refused) => {
                self.gate.count_request(self.requester).map_err(|limit| limit.status(self.language))?;
                self.send(socket, refused).await.map(|()| None)
            }
        }
    }

    /// Sends `reply` and any others that are ready, in one write.
    async fn send(&mut self, socket: &mut WebSocket, mut reply: Bytes) -> Result<(), Status> {
        loop {
            let message = match self.frames.write(reply)? {
                Frame::Text(json) => Message::Text(json.try_into().map_err(|_| Status::internal("JSON is not UTF-8"))?),
                Frame::Binary(protobuf) => Message::Binary(protobuf),
            };
            within_keepalive(socket.feed(message)).await?;
            match self.replies.next().now_or_never().flatten() {
                Some(next) => reply = next?,
                None => return within_keepalive(socket.flush()).await,
            }
        }
    }

    fn unreadable(&self, error: axum::Error) -> Status {
        match error.into_inner().downcast_ref() {
            Some(tungstenite::Error::Capacity(_)) => too_large(self.gate.max_message_bytes()).status(self.language),
            _ => Status::invalid_argument("that is not a valid WebSocket frame"),
        }
    }
}

async fn within_keepalive(write: impl Future<Output = Result<(), axum::Error>>) -> Result<(), Status> {
    timeout(KEEPALIVE, write).await.ok().and_then(Result::ok).ok_or_else(gone)
}

fn gone() -> Status {
    Status::unavailable("the client stopped answering; reconnect")
}

async fn close(mut socket: WebSocket, end: Result<(), Status>) {
    let (code, reason) = match &end {
        Ok(()) => (close_code::NORMAL, ""),
        Err(status) => (GRPC_CLOSE_BASE + status.code() as u16, status.message()),
    };
    let reason = reason[..reason.floor_char_boundary(MAX_CLOSE_REASON_BYTES)].into();
    let _ = socket.send(Message::Close(Some(CloseFrame { code, reason }))).await;
    // Hanging up on unread frames would reset the connection, and the client might never see the code.
    while let Some(Ok(_)) = socket.recv().await {}
}
