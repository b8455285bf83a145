//! Leases, on the database's clock.

use std::time::Duration;

use ddz_runtime::database;
use sqlx::{PgExecutor, PgPool};
use uuid::Uuid;

/// Takes a lease as `id`, and gives up any left from this process's `former` ids.
pub(crate) async fn register(
    pool: &PgPool,
    id: Uuid,
    former: &[Uuid],
    address: &str,
    lease: Duration,
) -> sqlx::Result<()> {
    let query = sqlx::query!(
        "WITH resigned AS (DELETE FROM match.nodes WHERE id = ANY($2))
         INSERT INTO match.nodes (id, address, expires_at) VALUES ($1, $3, now() + make_interval(secs => $4))",
        id,
        former,
        address,
        lease.as_secs_f64(),
    );
    database::run(query.execute(pool)).await.map(drop)
}

/// Says whether the lease was still there to renew.
pub(crate) async fn renew(pool: &PgPool, id: Uuid, lease: Duration) -> sqlx::Result<bool> {
    let query = sqlx::query!(
        "UPDATE match.nodes SET expires_at = now() + make_interval(secs => $2) WHERE id = $1",
        id,
        lease.as_secs_f64(),
    );
    Ok(database::run(query.execute(pool)).await?.rows_affected() == 1)
}

pub(crate) async fn resign(executor: impl PgExecutor<'_>, id: Uuid) -> sqlx::Result<()> {
    database::run(sqlx::query!("DELETE FROM match.nodes WHERE id = $1", id).execute(executor)).await.map(drop)
}

/// Ends the leases that have run out, which frees their tables.
pub(crate) async fn expire(pool: &PgPool) -> sqlx::Result<u64> {
    let query = sqlx::query!(
        "DELETE FROM match.nodes
         WHERE id IN (SELECT id FROM match.nodes WHERE expires_at < now() FOR UPDATE SKIP LOCKED)"
    );
    Ok(database::run(query.execute(pool)).await?.rows_affected())
}
