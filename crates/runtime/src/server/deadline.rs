//! The time that a client gives its call. When it is up, the handler is dropped, as if the client had hung up.

use std::{
    pin::Pin,
    task::{Context, Poll, ready},
    time::Duration,
};

use bytes::Bytes;
use ddz_wire::Refusal;
use http::{HeaderMap, HeaderName};
use http_body::Frame;
use tokio::time::{Sleep, sleep};
use tonic::{Status, body::Body};

const GRPC_TIMEOUT: HeaderName = HeaderName::from_static("grpc-timeout");
pub(super) const CONNECT_TIMEOUT: HeaderName = HeaderName::from_static("connect-timeout-ms");

/// How long the client will wait, if it says.
pub(super) fn timeout_of(headers: &HeaderMap) -> Result<Option<Duration>, Refusal> {
    let read = |name: HeaderName, parse: fn(&str) -> Option<Duration>, example| {
        let timeout = headers.get(&name)?.to_str().ok().and_then(parse);
        Some(timeout.ok_or_else(|| {
            Refusal::bad_field(
                name.as_str(),
                format!("write a timeout like {example}"),
                format!("超时应写作 {example}"),
            )
        }))
    };
    let millis = |text: &str| text.parse().ok().map(Duration::from_millis);
    read(GRPC_TIMEOUT, grpc_timeout, "500m").or_else(|| read(CONNECT_TIMEOUT, millis, "500")).transpose()
}

fn grpc_timeout(text: &str) -> Option<Duration> {
    let (count, unit) = text.split_at_checked(text.len().checked_sub(1)?)?;
    let count: u64 = count.parse().ok()?;
    Some(match unit {
        "H" => Duration::from_secs(count.saturating_mul(3600)),
        "M" => Duration::from_secs(count.saturating_mul(60)),
        "S" => Duration::from_secs(count),
        "m" => Duration::from_millis(count),
        "u" => Duration::from_micros(count),
        "n" => Duration::from_nanos(count),
        _ => return None,
    })
}

pub(super) fn exceeded(timeout: Duration) -> Status {
    Status::deadline_exceeded(format!("the call did not finish within {timeout:?}"))
}

/// Ends a stream of replies with `DEADLINE_EXCEEDED` once the rest of `timeout` has passed.
pub(super) fn limit(body: Body, timeout: Duration, spent: Duration) -> Body {
    Body::new(Limited { body, timeout, timer: Box::pin(sleep(timeout.saturating_sub(spent))) })
}

struct Limited {
    body: Body,
    timeout: Duration,
    timer: Pin<Box<Sleep>>,
}

impl http_body::Body for Limited {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Result<Frame<Bytes>, Status>>> {
        // A reply that is ready goes out even if it is late, since its request has taken effect.
        if let Poll::Ready(frame) = Pin::new(&mut self.body).poll_frame(cx) {
            return Poll::Ready(frame);
        }
        ready!(self.timer.as_mut().poll(cx));
        self.body = Body::empty();
        let mut trailers = HeaderMap::new();
        Poll::Ready(Some(exceeded(self.timeout).add_header(&mut trailers).map(|()| Frame::trailers(trailers))))
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(name: HeaderName, value: &str) -> Result<Option<Duration>, Refusal> {
        timeout_of(&HeaderMap::from_iter([(name, http::HeaderValue::from_bytes(value.as_bytes()).unwrap())]))
    }

    #[test]
    fn every_unit_is_read_and_anything_else_is_refused_by_name() {
        let hour = Ok(Some(Duration::from_secs(3600)));
        for text in ["1H", "60M", "3600S", "3600000m", "3600000000u", "3600000000000n"] {
            assert_eq!(read(GRPC_TIMEOUT, text), hour, "{text}");
        }
        assert_eq!(read(CONNECT_TIMEOUT, "3600000"), hour);
        assert_eq!(timeout_of(&HeaderMap::new()), Ok(None));
        for text in ["", "m", "5s", "-5m", "1.5S", "5 m", "5秒"] {
            for name in [GRPC_TIMEOUT, CONNECT_TIMEOUT] {
                assert!(read(name.clone(), text).unwrap_err().to_string().starts_with(name.as_str()), "{text}");
            }
        }
    }
}
