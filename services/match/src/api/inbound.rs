//! The client's half of a `Play` stream.

use std::collections::VecDeque;
use std::future::pending;
use std::pin::Pin;
use std::time::Duration;

use ddz_proto::v1::{self, play_request::Request};
use tokio::time::{Sleep, sleep};
use tokio_stream::StreamExt;
use tonic::{Status, Streaming};

/// How many requests are read ahead during a quick match, in search of a `leave`.
const LOOKAHEAD: usize = 16;
/// Refusing costs CPU too, so a flood is read slowly and backs up at its sender.
const FLOOD_PAUSE: Duration = Duration::from_millis(10);

pub(super) struct Inbound {
    stream: Streaming<v1::PlayRequest>,
    ahead: VecDeque<Result<v1::PlayRequest, Status>>,
    closed: bool,
    /// Holds back the next request of a client that is over its rate limit.
    penalty: Option<Pin<Box<Sleep>>>,
}

impl Inbound {
    pub fn new(stream: Streaming<v1::PlayRequest>) -> Self {
        Self { stream, ahead: VecDeque::new(), closed: false, penalty: None }
    }

    /// Whether the client has half-closed, and every request has been taken.
    pub fn is_finished(&self) -> bool {
        self.closed && self.ahead.is_empty()
    }

    pub fn slow_down(&mut self) {
        self.penalty = Some(Box::pin(sleep(FLOOD_PAUSE)));
    }

    /// The next request, or `None` once the client has half-closed. Safe to cancel.
    pub async fn next(&mut self) -> Option<Result<v1::PlayRequest, Status>> {
        if let Some(penalty) = &mut self.penalty {
            penalty.await;
            self.penalty = None;
        }
        match self.ahead.pop_front() {
            None if !self.closed => {
                let request = self.stream.next().await;
                self.closed = request.is_none();
                request
            }
            request => request,
        }
    }

    /// Reads ahead until a `leave` comes or the stream breaks, and says whether it was a `leave`. All is kept for later.
    pub async fn leave_or_break(&mut self) -> bool {
        let ends = |request: &&Result<v1::PlayRequest, _>| {
            request.as_ref().map_or(true, |request| matches!(request.request, Some(Request::Leave(_))))
        };
        loop {
            if let Some(last) = self.ahead.iter().find(ends) {
                return last.is_ok();
            }
            if self.closed || self.ahead.len() >= LOOKAHEAD {
                return pending().await;
            }
            match self.stream.next().await {
                Some(request) => self.ahead.push_back(request),
                None => self.closed = true,
            }
        }
    }
}
