//! Wakes background work, and carries to it the trace of the request that caused it.

use std::time::Duration;

use opentelemetry::Context;
use tokio::sync::watch;
use tokio::time::timeout;
use tracing::Span;
use tracing_opentelemetry::OpenTelemetrySpanExt;

/// Puts `span` into the trace of an earlier one, without keeping that one open.
pub(crate) fn caused_by(span: Span, cause: Context) -> Span {
    // It fails only when traces are off.
    _ = span.set_parent(cause);
    span
}

/// Tells background tasks that something has been stored for them, sooner than they would have looked.
#[derive(Clone, Default)]
pub(crate) struct Waker(watch::Sender<Context>);

pub(crate) struct Wakeups(watch::Receiver<Context>);

impl Waker {
    pub fn wake(&self) {
        self.0.send_replace(Span::current().context());
    }

    pub fn subscribe(&self) -> Wakeups {
        Wakeups(self.0.subscribe())
    }
}

impl Wakeups {
    /// Waits `at_most` that long to be woken, and gives the trace of whoever did it last.
    pub async fn next(&mut self, at_most: Duration) -> Option<Context> {
        let woken = async {
            if self.0.changed().await.is_err() {
                std::future::pending().await
            }
        };
        timeout(at_most, woken).await.ok()?;
        Some(self.0.borrow().clone())
    }
}
