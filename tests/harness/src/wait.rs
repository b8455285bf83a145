//! Waiting for a condition.

use std::time::{Duration, Instant};

/// How long to wait for what should take a moment. It is generous, since the machine may be busy.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// Asks `probe` until it gives a value. `what` names the condition if it never does.
pub async fn eventually<T>(what: &str, mut probe: impl AsyncFnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(value) = probe().await {
            return value;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting until {what}");
        tokio::time::sleep(Duration::from_millis(25).max(started.elapsed() / 20)).await;
    }
}
