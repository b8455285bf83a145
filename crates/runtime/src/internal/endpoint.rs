//! The HTTP/2 settings of connections between ddz processes.

use std::time::Duration;

use tonic::transport::Endpoint;

/// How much of one stream may be in flight. Many streams share a connection, whose own window is far
/// larger, so that a few which nobody reads cannot stall the rest.
pub(crate) const STREAM_WINDOW: u32 = 64 << 10;
pub(crate) const SHARED_CONNECTION_WINDOW: u32 = 1 << 30;

pub(super) fn configure(endpoint: Endpoint) -> Endpoint {
    endpoint
        .connect_timeout(Duration::from_secs(1))
        .http2_keep_alive_interval(Duration::from_secs(10))
        .keep_alive_timeout(Duration::from_secs(5))
        .initial_stream_window_size(STREAM_WINDOW)
        .initial_connection_window_size(SHARED_CONNECTION_WINDOW)
}
