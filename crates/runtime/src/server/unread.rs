//! A bound on the large replies that a client leaves unread. HTTP/2 holds a whole message until it is taken.

use std::{
    collections::{HashMap, hash_map::Entry},
    pin::Pin,
    sync::{Arc, Mutex},
    task::{Context, Poll, ready},
};

use bytes::Bytes;
use ddz_wire::{Language, Reason};
use http::{HeaderMap, Response, header::CONTENT_TYPE};
use http_body::{Frame, SizeHint};
use tonic::{Status, body::Body};

use super::Config;
use crate::{ClientAddress, lock, rate};

const FLAG: &str = "unread-bytes-per-address";
/// Smaller pieces of a reply are not counted, so a game never pays for this.
const SMALL: usize = 16 << 10;

/// The bytes that wait for each address.
pub(super) struct Unread {
    waiting: Mutex<HashMap<u128, usize>>,
    most: usize,
    exempt_loopback: bool,
}

impl Unread {
    pub(super) fn new(config: &Config) -> Arc<Self> {
        metrics::counter!("ddz_limited_total", "limit" => FLAG).increment(0);
        let (most, exempt_loopback) = (config.unread_bytes_per_address as usize, config.exempt_loopback());
        Arc::new(Self { waiting: Mutex::default(), most, exempt_loopback })
    }

    /// Makes `reply` fail in place of a large piece, while too much waits for `client`.
    pub(super) fn meter(
        self: &Arc<Self>,
        reply: Response<Body>,
        client: ClientAddress,
        language: Language,
    ) -> Response<Body> {
        if self.most == 0 || self.exempt_loopback && client.is_loopback() {
            return reply;
        }
        let has_trailers = reply.headers().get(CONTENT_TYPE).is_some_and(|kind| kind == "application/grpc");
        let network = client.network();
        reply.map(|body| Body::new(Metered { body, unread: self.clone(), network, language, has_trailers }))
    }

    /// Counts `data` until the last of it has been sent.
    fn hold(self: &Arc<Self>, network: u128, data: Bytes) -> Option<Bytes> {
        let mut waiting = lock(&self.waiting);
        let bytes = waiting.entry(network).or_default();
        if *bytes >= self.most {
            return None;
        }
        *bytes += data.len();
        Some(Bytes::from_owner(Held { data, unread: self.clone(), network }))
    }

    fn too_much(&self, language: Language) -> Status {
        let english = format!("{FLAG} is limited to {}; read the earlier replies first", self.most);
        let chinese = format!("{FLAG} 的上限是 {}，请先读完之前的回复", self.most);
        rate::exceeded(Reason::LimitReached, FLAG, english, chinese).status(language)
    }
}

struct Held {
    data: Bytes,
    unread: Arc<Unread>,
    network: u128,
}

impl AsRef<[u8]> for Held {
    fn as_ref(&self) -> &[u8] {
        &self.data
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        if let Entry::Occupied(mut bytes) = lock(&self.unread.waiting).entry(self.network) {
            *bytes.get_mut() -= self.data.len();
            if *bytes.get() == 0 {
                bytes.remove();
            }
        }
    }
}

struct Metered {
    body: Body,
    unread: Arc<Unread>,
    network: u128,
    language: Language,
    /// Without trailers there is no way left to say why, so the reply is cut off.
    has_trailers: bool,
}

impl Metered {
    fn pass(&mut self, data: Bytes) -> Result<Frame<Bytes>, Status> {
        if data.len() <= SMALL {
            return Ok(Frame::data(data));
        }
        if let Some(held) = self.unread.hold(self.network, data) {
            return Ok(Frame::data(held));
        }
        self.body = Body::empty();
        let status = self.unread.too_much(self.language);
        if !self.has_trailers {
            return Err(status);
        }
        let mut trailers = HeaderMap::new();
        status.add_header(&mut trailers).map(|()| Frame::trailers(trailers))
    }
}

impl http_body::Body for Metered {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Result<Frame<Bytes>, Status>>> {
        let frame = ready!(Pin::new(&mut self.body).poll_frame(cx));
        Poll::Ready(frame.map(|frame| frame?.into_data().map_or_else(Ok, |data| self.pass(data))))
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}
