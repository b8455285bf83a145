use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Context;
use ddz_runtime::lock;
use ddz_wire::Refusal;
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tokio_util::sync::{CancellationToken, WaitForCancellationFuture};
use tokio_util::task::TaskTracker;
use uuid::Uuid;

use super::Term;
use super::connections::Connections;
use super::term::{LEASE, RENEW_EVERY};
use crate::host::Shared;
use crate::refusals;
use crate::store::nodes;

const RETRY_EVERY: Duration = Duration::from_millis(250);
const LONGEST_FLUSH: Duration = Duration::from_secs(2);

/// This process as a replica. It holds one lease after another, each under a fresh id.
pub(crate) struct Node {
    pub shared: Arc<Shared>,
    pub connections: Connections,
    address: String,
    term: Mutex<Option<Arc<Term>>>,
    draining: CancellationToken,
    tasks: TaskTracker,
}

impl Node {
    pub async fn start(shared: Shared, address: String) -> anyhow::Result<Arc<Self>> {
        let node = Arc::new(Self {
            connections: Connections::open(&shared.pool).await?,
            shared: Arc::new(shared),
            address,
            term: Mutex::default(),
            draining: CancellationToken::new(),
            tasks: TaskTracker::new(),
        });
        let first = node.begin_term(Uuid::new_v4(), &[]).await.context("cannot take a lease")?;
        node.tasks.spawn(node.clone().hold_leases(first));
        Ok(node)
    }

    /// The current term, if its lease has not run out.
    pub fn term(&self) -> Result<Arc<Term>, Refusal> {
        let term = lock(&self.term).clone();
        term.filter(|term| term.is_valid()).ok_or_else(Refusal::unavailable)
    }

    pub fn check_not_draining(&self) -> Result<(), Refusal> {
        if self.draining.is_cancelled() { Err(refusals::handing_over()) } else { Ok(()) }
    }

    pub fn draining(&self) -> WaitForCancellationFuture<'_> {
        self.draining.cancelled()
    }

    pub fn run_until_drained(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.tasks.spawn(self.draining.clone().run_until_cancelled_owned(work));
    }

    pub async fn drain(&self) {
        self.draining.cancel();
        self.tasks.close();
        self.tasks.wait().await;
    }

    async fn begin_term(&self, id: Uuid, former: &[Uuid]) -> sqlx::Result<Arc<Term>> {
        let asked_at = Instant::now();
        nodes::register(self.connections.lease.pool(), id, former, &self.address, LEASE).await?;
        let term = Term::begin(
            id,
            self.shared.clone(),
            &self.connections,
            asked_at,
            !former.is_empty(),
            self.draining.child_token(),
        );
        *lock(&self.term) = Some(term.clone());
        Ok(term)
    }

    async fn hold_leases(self: Arc<Self>, mut term: Arc<Term>) {
        loop {
            tokio::select! {
                reason = self.keep_renewing(&term) => term.end(reason),
                () = term.ended() => {}
            }
            // Writes still under way are safe either way, but letting them finish spares their callers a retry.
            _ = timeout(LONGEST_FLUSH, term.flushed()).await;
            match self.draining.run_until_cancelled(self.succeed(term.id)).await {
                Some(next) => term = next,
                None => break,
            }
            tracing::info!(node = %term.id, "took a new lease");
        }
        match timeout(LONGEST_FLUSH, nodes::resign(self.connections.lease.pool(), term.id)).await {
            Ok(Ok(())) => tracing::info!("handed the tables over"),
            _ => tracing::warn!("could not hand the tables over; they move when the lease runs out"),
        }
    }

    /// Takes the next lease, however long Postgres is away.
    async fn succeed(&self, former: Uuid) -> Arc<Term> {
        loop {
            match self.begin_term(Uuid::new_v4(), &[former]).await {
                Ok(next) => return next,
                Err(_) => sleep(RETRY_EVERY).await,
            }
        }
    }

    /// Gives the reason when the lease can be kept no longer.
    async fn keep_renewing(&self, term: &Term) -> &'static str {
        let connection = self.connections.lease.pool();
        loop {
            sleep(RENEW_EVERY).await;
            let asked_at = Instant::now();
            let renewal = async {
                match nodes::renew(connection, term.id, LEASE).await {
                    Ok(held) => Ok(held),
                    Err(_) => {
                        term.note_trouble();
                        nodes::renew(connection, term.id, LEASE).await
                    }
                }
            };
            match timeout_at(term.expires_at(), renewal).await {
                Ok(Ok(true)) => term.renewed(asked_at),
                Ok(Ok(false)) => return "another replica has ended the lease",
                Ok(Err(_)) | Err(_) => return "the lease cannot be renewed",
            }
        }
    }
}
