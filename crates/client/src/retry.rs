//! When to try again, and what may be sent again.

use std::time::Duration;

use ddz_proto::v1::PlayRequest;
use ddz_proto::v1::play_request::Request;
use tonic::{Code, Status};

/// How long a session waits for things.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// The pause before reconnecting. It doubles with each failure in a row.
    pub first_pause: Duration,
    /// The most that the pause grows to.
    pub longest_pause: Duration,
    /// A stream that owes a reply and says nothing for this long is given up.
    pub reply_timeout: Option<Duration>,
    /// How often to ask for the server's time. Behind a proxy, nothing else shows that the server is still there.
    pub ping_interval: Option<Duration>,
}

impl Default for Timing {
    fn default() -> Self {
        Self {
            first_pause: Duration::from_millis(100),
            longest_pause: Duration::from_secs(2),
            reply_timeout: Some(Duration::from_secs(10)),
            ping_interval: Some(Duration::from_secs(15)),
        }
    }
}

/// A connection that breaks in mid-stream shows as any of these.
pub(crate) fn is_broken_connection(status: &Status) -> bool {
    use Code::{Cancelled, DeadlineExceeded, Internal, Unavailable, Unknown};
    matches!(status.code(), Unavailable | Unknown | Internal | Cancelled | DeadlineExceeded)
        || std::error::Error::source(status).is_some()
}

/// An act that names its turn happens once at most, and the other repeatable requests set a state.
pub(crate) fn is_repeatable(request: &PlayRequest) -> bool {
    match request.request {
        Some(Request::Act(_)) => request.turn != 0,
        Some(Request::Chat(_) | Request::AddBot(_) | Request::RemoveBot(_) | Request::RemovePlayer(_)) => false,
        _ => true,
    }
}
