//! The one way from the public port to the services, whichever protocol a call came in.

use std::{
    convert::Infallible,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, ready},
};

use bytes::Bytes;
use ddz_wire::{Language, Reason, Refusal};
use futures_util::future::BoxFuture;
use http::{Request, Response};
use http_body::Frame;
use tonic::{Status, body::Body};
use tower::Service;

use super::{
    Config,
    routes::{Routes, Side},
};
use crate::{ClientAddress, RateLimit, rate};

/// The public gRPC services, behind the limits on the rate of calls and the size of messages.
#[derive(Clone)]
pub(super) struct Gate {
    routes: Arc<Routes>,
    requests: RateLimit,
    max_message_bytes: u32,
}

impl Gate {
    pub(super) fn new(config: &Config, routes: Routes) -> Self {
        Self {
            routes: Arc::new(routes),
            requests: RateLimit::per_minute(
                "requests-per-minute",
                config.requests_per_minute,
                config.exempt_loopback(),
            ),
            max_message_bytes: config.max_message_bytes,
        }
    }

    pub(super) fn max_message_bytes(&self) -> usize {
        self.max_message_bytes as usize
    }

    /// Counts a request that an adapter could not turn into a call.
    pub(super) fn count_request(&self, client: ClientAddress) -> Result<(), Refusal> {
        self.requests.check(client)
    }

    /// Counts a call that is still arriving, and gives a gate that will not count it again.
    pub(super) fn prepaid(&self, client: ClientAddress) -> Result<Self, Refusal> {
        self.count_request(client).map(|()| Self { requests: RateLimit::OFF, ..self.clone() })
    }

    pub(super) async fn pass(&self, request: Request<Body>) -> Response<Body> {
        let language = Language::of(request.headers());
        if let Some(&client) = request.extensions().get()
            && let Err(refusal) = self.requests.check(client)
        {
            return refusal.status(language).into_http();
        }
        let request =
            request.map(|body| Body::new(SizeChecked { body, sizes: Sizes::new(self.max_message_bytes), language }));
        self.routes.call(Side::Public, request).await
    }
}

impl Service<Request<Body>> for Gate {
    type Response = Response<Body>;
    type Error = Infallible;
    type Future = BoxFuture<'static, Result<Response<Body>, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request<Body>) -> Self::Future {
        let gate = self.clone();
        Box::pin(async move { Ok(gate.pass(request).await) })
    }
}

pub(super) fn too_large(limit: usize) -> Refusal {
    rate::exceeded(
        Reason::LimitReached,
        "max-message-bytes",
        format!("the message is too large: max-message-bytes is {limit}; send a shorter one"),
        format!("消息过大：max-message-bytes 的上限是 {limit}，请缩短后重试"),
    )
}

/// A gRPC request body that fails as soon as a message announces too great a length.
struct SizeChecked {
    body: Body,
    sizes: Sizes,
    language: Language,
}

impl http_body::Body for SizeChecked {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Result<Frame<Bytes>, Status>>> {
        let frame = ready!(Pin::new(&mut self.body).poll_frame(cx));
        if let Some(Ok(frame)) = &frame
            && frame.data_ref().is_some_and(|data| !self.sizes.fit(data))
        {
            return Poll::Ready(Some(Err(too_large(self.sizes.limit as usize).status(self.language))));
        }
        Poll::Ready(frame)
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }
}

/// Follows gRPC's framing: a flag byte, a four-byte length, then the message.
struct Sizes {
    limit: u32,
    prefix: [u8; 5],
    prefix_read: usize,
    message_left: usize,
}

impl Sizes {
    fn new(limit: u32) -> Self {
        Self { limit, prefix: [0; 5], prefix_read: 0, message_left: 0 }
    }

    /// Reads on through `data`, and says whether every message so far is within the limit.
    fn fit(&mut self, mut data: &[u8]) -> bool {
        loop {
            let skipped = self.message_left.min(data.len());
            self.message_left -= skipped;
            let [byte, rest @ ..] = &data[skipped..] else { return true };
            data = rest;
            self.prefix[self.prefix_read] = *byte;
            self.prefix_read = (self.prefix_read + 1) % self.prefix.len();
            if self.prefix_read == 0 {
                let [_flag, length @ ..] = self.prefix;
                let length = u32::from_be_bytes(length);
                if length > self.limit {
                    return false;
                }
                self.message_left = length as usize;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_message_is_found_however_the_stream_is_cut() {
        let stream = |lengths: &[u32]| -> Vec<u8> {
            let message = |&length: &u32| [&[0][..], &length.to_be_bytes(), &vec![0xff; length as usize]].concat();
            lengths.iter().flat_map(message).collect()
        };
        for piece in 1..40 {
            let fits = |lengths| {
                let mut sizes = Sizes::new(10);
                stream(lengths).chunks(piece).all(|data| sizes.fit(data))
            };
            assert!(fits(&[10, 0, 3, 10]));
            assert!(!fits(&[10, 0, 11, 3]));
        }
    }
}
