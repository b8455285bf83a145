//! Connections that a service cannot do without, and that its health check reports on.

use std::{
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use anyhow::anyhow;
use sqlx::{Connection, PgPool};
use tokio::time::{sleep, timeout};
use tokio_util::task::AbortOnDropHandle;

use super::{
    pool::{self, ACQUIRE_TIMEOUT, CROWDED_OUT},
    query::{has_code, run},
    session::{self, TOO_MANY_CONNECTIONS},
};

const PROBE_EVERY: Duration = Duration::from_millis(250);
/// A connection that takes longer than this to get is probably being refused.
const SLOW_TO_OPEN: Duration = Duration::from_millis(500);

/// One connection that is open from the start, so that a busy pool can neither delay it nor take its place.
///
/// It is tested four times a second, and opened again when it fails. Its statements should find their rows by index.
#[derive(Debug)]
pub struct HeldConnection {
    probe: Arc<Probe>,
    _probing: AbortOnDropHandle<()>,
}

impl HeldConnection {
    /// Opens one beside the pool `shared`.
    ///
    /// `statement` tests it. An `UPDATE … WHERE false` changes nothing, yet needs the same rights and locks as a write.
    pub async fn open(shared: &PgPool, statement: &'static str) -> anyhow::Result<Self> {
        let probe = Probe { held: pool::single(shared), shared: shared.clone(), statement, passed: true.into() };
        if let Err(error) = probe.test().await {
            let full = has_code(&error, TOO_MANY_CONNECTIONS) || !matches!(error, sqlx::Error::Database(_));
            let advice =
                if full { "; raise the connection limit of Postgres, or the pool size of its pooler" } else { "" };
            return Err(anyhow!("cannot hold a connection to Postgres: {}{advice}", session::cause(&error)));
        }
        let probe = Arc::new(probe);
        Ok(Self { _probing: AbortOnDropHandle::new(tokio::spawn(probe.clone().repeat())), probe })
    }

    /// The connection, as a pool of one.
    pub fn pool(&self) -> &PgPool {
        &self.probe.held
    }

    /// Whether it passed its latest test.
    pub fn can_write(&self) -> bool {
        self.probe.passed.load(Relaxed)
    }
}

#[derive(Debug)]
struct Probe {
    held: PgPool,
    shared: PgPool,
    statement: &'static str,
    passed: AtomicBool,
}

impl Probe {
    async fn repeat(self: Arc<Self>) {
        let mut last_cause = None;
        while !self.shared.is_closed() {
            sleep(PROBE_EVERY).await;
            let cause = self.test().await.err().map(|error| session::cause(&error));
            self.passed.store(cause.is_none(), Relaxed);
            match &cause {
                same if *same == last_cause => {}
                Some(cause) => tracing::warn!(cause, "cannot write to Postgres"),
                None => tracing::info!("can write to Postgres again"),
            }
            last_cause = cause;
        }
    }

    async fn test(&self) -> sqlx::Result<()> {
        let write = async {
            let mut acquiring = pin!(self.held.acquire());
            let mut connection = match timeout(SLOW_TO_OPEN, &mut acquiring).await {
                Ok(acquired) => acquired?,
                Err(_) => tokio::select! {
                    acquired = acquiring => acquired?,
                    Err(error) = self.find_room() => return Err(error),
                },
            };
            sqlx::query(self.statement).execute(&mut *connection).await
        };
        run(write).await.map(drop)
    }

    /// Learns why the connection does not open, which a pool never says. If Postgres is full, the shared pool gives way.
    async fn find_room(&self) -> sqlx::Result<()> {
        match session::open(&self.held.connect_options(), ACQUIRE_TIMEOUT).await {
            Ok(trial) => trial.close().await,
            Err(error) => {
                if has_code(&error, TOO_MANY_CONNECTIONS) {
                    CROWDED_OUT.note();
                    drop(self.shared.try_acquire());
                }
                Err(error)
            }
        }
    }
}
