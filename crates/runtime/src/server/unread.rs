//! A bound on the large replies that a client leaves unread. HTTP/2 holds a whole message until it is taken.

use std::{
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, ready},
};

use bytes::Bytes;
use ddz_wire::Language;
use http::{HeaderMap, Response, header::CONTENT_TYPE};
use http_body::{Frame, SizeHint};
use tonic::{Status, body::Body};

use super::quota::{Quota, Share};
use crate::Requester;

/// Smaller pieces of a reply are not counted, so a game never pays for this.
const SMALL: usize = 16 << 10;

/// Makes `reply` fail in place of a large piece, while `requester`'s quota of unread bytes is used up.
pub(super) fn meter(
    reply: Response<Body>,
    quota: &Arc<Quota>,
    requester: Requester,
    language: Language,
) -> Response<Body> {
    if !quota.applies_to(requester.address) {
        return reply;
    }
    let has_trailers = reply.headers().get(CONTENT_TYPE).is_some_and(|kind| kind == "application/grpc");
    reply.map(|body| Body::new(Metered { body, quota: quota.clone(), key: requester.key(), language, has_trailers }))
}

/// Bytes that count until the last of them has been sent.
struct Held {
    data: Bytes,
    _share: Share,
}

impl AsRef<[u8]> for Held {
    fn as_ref(&self) -> &[u8] {
        &self.data
    }
}

struct Metered {
    body: Body,
    quota: Arc<Quota>,
    key: u128,
    language: Language,
    /// Without trailers there is no way left to say why, so the reply is cut off.
    has_trailers: bool,
}

impl Metered {
    fn pass(&mut self, data: Bytes) -> Result<Frame<Bytes>, Status> {
        if data.len() <= SMALL {
            return Ok(Frame::data(data));
        }
        if let Some(share) = self.quota.take(self.key, data.len()) {
            return Ok(Frame::data(Bytes::from_owner(Held { data, _share: share })));
        }
        self.body = Body::empty();
        let status = self.quota.refuse("read the earlier replies first", "请先读完之前的回复").status(self.language);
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
