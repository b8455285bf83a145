//! A response's body on its way out.

use std::{
    pin::Pin,
    task::{Context, Poll, ready},
};

use bytes::Bytes;
use http_body::{Frame, SizeHint};
use tonic::{Status, body::Body};

use super::peer::OpenCall;

/// A response body, which keeps its call open until it is sent or dropped.
pub(super) struct Reply {
    body: Body,
    large: LargeChunk,
    _call: OpenCall,
}

impl Reply {
    pub(super) fn new(body: Body, call: OpenCall) -> Self {
        Self { body, large: LargeChunk::default(), _call: call }
    }
}

impl http_body::Body for Reply {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Result<Frame<Bytes>, Status>>> {
        let frame = ready!(Pin::new(&mut self.body).poll_frame(cx));
        if let Some(data) = frame.iter().flatten().find_map(Frame::data_ref) {
            self.large.note(data);
        }
        Poll::Ready(frame)
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

/// Keeps a stream's buffer from staying as large as its largest message.
///
/// tonic reuses a full buffer unless part of it is still held, and then starts a small one.
#[derive(Default)]
struct LargeChunk {
    held: Bytes,
    /// The buffer is at most twice the chunk, so it is full before this many more bytes have been sent.
    bytes_to_go: usize,
}

impl LargeChunk {
    const LARGE: usize = 256;

    fn note(&mut self, chunk: &Bytes) {
        if chunk.len() > Self::LARGE {
            *self = Self { held: chunk.clone(), bytes_to_go: self.bytes_to_go.max(2 * chunk.len()) };
        } else if chunk.len() < self.bytes_to_go {
            self.bytes_to_go -= chunk.len();
        } else if !self.held.is_empty() {
            *self = Self::default();
        }
    }
}
