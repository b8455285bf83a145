//! Telling connections to close, and waiting for them.

use std::time::Duration;

use tokio_util::{sync::CancellationToken, task::TaskTracker};

/// How long open calls get to finish when their connection is closed.
pub(super) const CLOSING_GRACE: Duration = Duration::from_millis(1500);

#[derive(Clone, Default)]
pub(super) struct Shutdown {
    pub(super) signal: CancellationToken,
    pub(super) tasks: TaskTracker,
}

impl Shutdown {
    pub(super) async fn run(self) {
        self.signal.cancel();
        self.tasks.close();
        let _ = tokio::time::timeout(CLOSING_GRACE, self.tasks.wait()).await;
    }
}
