use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use ddz_proto::v1;
use ddz_rules::Seat;
use ddz_runtime::lock;
use ddz_wire::Refusal;
use futures_util::FutureExt;
use sqlx::PgPool;
use tokio::time::{Instant, sleep};
use tokio_util::sync::{CancellationToken, WaitForCancellationFuture};
use tokio_util::task::TaskTracker;
use uuid::Uuid;

use super::connections::Connections;
use crate::host::{Shared, TableHandle, TableTask, Writer};
use crate::store::{WriteError, nodes, tables};
use crate::table::{Founding, History};
use crate::{code, refusals};

pub(super) const LEASE: Duration = Duration::from_secs(4);
pub(super) const RENEW_EVERY: Duration = Duration::from_millis(500);
/// A renewal this late means that Postgres, or this process, has been away.
const LATE: Duration = Duration::from_secs(2);
const SWEEP_EVERY: Duration = Duration::from_millis(200);
/// Small, so that replicas share out the tables, and the reply fits in a socket's buffer even if this one freezes.
const CLAIM_BATCH: i64 = 64;

/// One lease, and the tables held under it.
///
/// Any doubt about what is stored ends the term. Its tables are then loaded afresh, each under a new epoch.
pub(crate) struct Term {
    pub id: Uuid,
    pub shared: Arc<Shared>,
    writer: Writer,
    tables: Mutex<HashMap<Uuid, TableHandle>>,
    health: Mutex<Health>,
    over: CancellationToken,
    tasks: TaskTracker,
}

#[derive(Clone, Copy)]
struct Health {
    /// When the last renewal that succeeded was sent.
    renewed_at: Instant,
    troubled_at: Option<Instant>,
}

impl Term {
    pub(super) fn begin(
        id: Uuid,
        shared: Arc<Shared>,
        connections: &Connections,
        renewed_at: Instant,
        after_trouble: bool,
        over: CancellationToken,
    ) -> Arc<Self> {
        let (for_writer, for_sweep) = (connections.moves.pool().clone(), connections.takeovers.pool().clone());
        let term = Arc::new(Self {
            id,
            writer: Writer::start(for_writer, shared.config.commit_linger),
            shared,
            tables: Mutex::default(),
            health: Mutex::new(Health { renewed_at, troubled_at: after_trouble.then(Instant::now) }),
            over,
            tasks: TaskTracker::new(),
        });
        tokio::spawn(term.over.clone().run_until_cancelled_owned(term.clone().sweep(for_sweep)));
        term
    }

    pub fn table(&self, id: Uuid) -> Option<TableHandle> {
        lock(&self.tables).get(&id).cloned()
    }

    /// Stores a new table and starts it. It gives the table as its first person sees it.
    pub async fn open(self: &Arc<Self>, founding: Founding) -> Result<v1::GetTableResponse, Refusal> {
        // In a task, since a caller who went away in mid-write would leave a table that nobody runs.
        let term = self.clone();
        self.tasks.spawn(async move { term.store_new(&founding).await }).await.map_err(refusals::internal)?
    }

    async fn store_new(self: &Arc<Self>, founding: &Founding) -> Result<v1::GetTableResponse, Refusal> {
        loop {
            let history = founding.open(Uuid::now_v7(), &code::random(), &self.shared.world)?;
            match tables::create(&self.shared.pool, self.id, &history, founding.matched).await {
                Ok(true) => {
                    let opened = history.table().seen_by(Some(Seat::One));
                    tracing::debug!(table_id = %history.table().room.id, "table opened");
                    self.host(tables::FIRST_EPOCH, history);
                    return Ok(opened);
                }
                Ok(false) => return Err(refusals::cancelled()),
                Err(WriteError::CodeTaken) => {}
                Err(error) => return Err(self.explain(&error)),
            }
        }
    }

    /// What to tell the caller of a write that failed. One that leaves doubt ends the term.
    pub fn explain(&self, error: &WriteError) -> Refusal {
        match error {
            WriteError::SeatTaken => return refusals::already_seated(None),
            WriteError::Lost => self.end("a write was fenced off, or its outcome is unknown"),
            WriteError::Rejected | WriteError::CodeTaken => self.note_trouble(),
        }
        Refusal::unavailable()
    }

    pub(super) fn end(&self, reason: &str) {
        if !self.has_ended() {
            tracing::warn!(node = %self.id, reason, "giving up the tables");
            self.over.cancel();
        }
    }

    pub fn has_ended(&self) -> bool {
        self.over.is_cancelled()
    }

    pub fn ended(&self) -> WaitForCancellationFuture<'_> {
        self.over.cancelled()
    }

    /// Waits for the tables' tasks to stop, once the term has ended.
    pub(super) async fn flushed(&self) {
        self.tasks.close();
        self.tasks.wait().await;
    }

    pub(super) fn is_valid(&self) -> bool {
        !self.has_ended() && Instant::now() < self.expires_at()
    }

    pub(super) fn expires_at(&self) -> Instant {
        lock(&self.health).renewed_at + LEASE
    }

    /// Whether Postgres has answered promptly for a whole lease. If not, silence from a player or a replica proves nothing.
    pub fn is_steady(&self) -> bool {
        let Health { renewed_at, troubled_at } = *lock(&self.health);
        renewed_at.elapsed() < LATE && troubled_at.is_none_or(|at| at.elapsed() > LEASE)
    }

    /// How long ago the last renewal that succeeded was sent.
    pub fn since_renewal(&self) -> Duration {
        lock(&self.health).renewed_at.elapsed()
    }

    pub(super) fn renewed(&self, asked_at: Instant) {
        let before = std::mem::replace(&mut lock(&self.health).renewed_at, asked_at);
        if before.elapsed() >= LATE {
            self.note_trouble();
        }
    }

    pub(super) fn note_trouble(&self) {
        lock(&self.health).troubled_at = Some(Instant::now());
    }

    fn host(self: &Arc<Self>, epoch: i64, history: History) {
        let id = history.table().room.id;
        let (task, handle) = TableTask::new(self.clone(), self.writer.clone(), epoch, history);
        lock(&self.tables).insert(id, handle);
        metrics::gauge!("ddz_tables").increment(1);
        let term = self.clone();
        self.tasks.spawn(AssertUnwindSafe(task.run()).catch_unwind().map(move |ran| {
            if ran.is_err() {
                term.end("a table's task failed");
            }
            lock(&term.tables).remove(&id);
            metrics::gauge!("ddz_tables").decrement(1);
        }));
    }

    /// Ends the leases that have run out, and takes over the tables that have no owner.
    async fn sweep(self: Arc<Self>, pool: PgPool) {
        let mut unreadable = Vec::new();
        loop {
            if self.is_steady()
                && let Ok(expired @ 1..) = nodes::expire(&pool).await
            {
                tracing::warn!(expired, "a replica's lease has run out");
            }
            let claimed = tables::claim(&pool, self.id, &unreadable, CLAIM_BATCH).await;
            let claimed = claimed.map_err(|error| self.explain(&error)).unwrap_or_default();
            metrics::counter!("ddz_takeovers_total").increment(claimed.len() as u64);
            for table in &claimed {
                match History::decode(&table.log) {
                    Ok(history) => self.host(table.epoch, history),
                    // A later release may have written it, and be running beside this one.
                    Err(error) => {
                        tracing::error!(table_id = %table.id, %error, "cannot load a table");
                        unreadable.push(table.id);
                        if tables::release(&pool, self.id, table.id).await.is_err() {
                            self.end("a table that cannot be loaded cannot be given back");
                        }
                    }
                }
            }
            if claimed.len() < CLAIM_BATCH as usize {
                sleep(SWEEP_EVERY).await;
            }
        }
    }
}
