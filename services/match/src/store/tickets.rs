//! The quick-match queue. A ticket is matched only while a waiting call keeps it fresh.
//!
//! `match.queue` reads as all tickets. Its child `match.tickets` holds the classic ones, and is all that release 1 sees.

use std::sync::Arc;
use std::time::Duration;

use ddz_rules::Variant;
use ddz_table::Person;
use ddz_wire::{decode, encode};
use sqlx::PgPool;
use uuid::Uuid;

use super::error::{Unavailable, ask};

#[derive(Clone, Debug)]
pub(crate) struct Ticket {
    pub person: Arc<Person>,
    pub variant: Variant,
    pub rating: i32,
    pub wait_for_ready: bool,
    /// Whether their client said that it can play every variant.
    pub gave_rules_version: bool,
    pub waited: Duration,
}

impl Ticket {
    fn variant_number(&self) -> i32 {
        encode::variant(self.variant).into()
    }
}

/// Queues the player. Their calls that wait for one game share a ticket and its place; a wait for another game ends.
pub(crate) async fn enqueue(pool: &PgPool, ticket: &Ticket) -> Result<(), Unavailable> {
    let others = sqlx::query!(
        "DELETE FROM match.queue WHERE player_id = $1 AND variant <> $2",
        ticket.person.id,
        ticket.variant_number(),
    );
    ask(others.execute(pool)).await?;
    match ticket.variant {
        Variant::Classic => enqueue_where_release_1_looks(pool, ticket).await,
        _ => enqueue_apart(pool, ticket).await,
    }
}

async fn enqueue_apart(pool: &PgPool, ticket: &Ticket) -> Result<(), Unavailable> {
    let query = sqlx::query!(
        "INSERT INTO match.queue (player_id, name, registered, rating, wait_for_ready, variant, gave_rules_version)
         VALUES ($1, $2, $3, $4, $5, $6, $7)
         ON CONFLICT (player_id) DO UPDATE
         SET name = $2, registered = $3, rating = $4, wait_for_ready = $5, variant = $6, gave_rules_version = $7,
             seen_at = now(),
             queued_at = CASE WHEN queue.seen_at > now() - interval '2 s' THEN queue.queued_at ELSE now() END",
        ticket.person.id,
        &*ticket.person.name,
        ticket.person.registered,
        ticket.rating,
        ticket.wait_for_ready,
        ticket.variant_number(),
        ticket.gave_rules_version,
    );
    ask(query.execute(pool)).await.map(drop)
}

async fn enqueue_where_release_1_looks(pool: &PgPool, ticket: &Ticket) -> Result<(), Unavailable> {
    // Release 1 removes a ticket only for the call that `waiter` names.
    let query = sqlx::query!(
        "INSERT INTO match.tickets (player_id, waiter, name, registered, rating, wait_for_ready)
         VALUES ($1, gen_random_uuid(), $2, $3, $4, $5)
         ON CONFLICT (player_id) DO UPDATE
         SET waiter = excluded.waiter, name = $2, registered = $3, rating = $4, wait_for_ready = $5, seen_at = now(),
             queued_at = CASE WHEN tickets.seen_at > now() - interval '2 s' THEN tickets.queued_at ELSE now() END",
        ticket.person.id,
        &*ticket.person.name,
        ticket.person.registered,
        ticket.rating,
        ticket.wait_for_ready,
    );
    ask(query.execute(pool)).await.map(drop)
}

/// Notes that the player still waits, and says whether they have a ticket.
pub(crate) async fn refresh(pool: &PgPool, ticket: &Ticket) -> Result<bool, Unavailable> {
    let query = sqlx::query!(
        "UPDATE match.queue SET seen_at = now() WHERE player_id = $1 AND variant = $2",
        ticket.person.id,
        ticket.variant_number()
    );
    Ok(ask(query.execute(pool)).await?.rows_affected() == 1)
}

/// Makes the player's ticket stale at once. If another call of theirs still waits, its next refresh revives it.
pub(crate) async fn withdraw(pool: &PgPool, ticket: &Ticket) -> Result<(), Unavailable> {
    let query = sqlx::query!(
        "UPDATE match.queue SET seen_at = now() - interval '5 s' WHERE player_id = $1 AND variant = $2",
        ticket.person.id,
        ticket.variant_number()
    );
    ask(query.execute(pool)).await.map(drop)
}

/// Removes the player's ticket, and says whether anyone was waiting on it.
pub(crate) async fn cancel(pool: &PgPool, player: Uuid) -> Result<bool, Unavailable> {
    let query = sqlx::query_scalar!(
        r#"DELETE FROM match.queue WHERE player_id = $1 RETURNING seen_at > now() - interval '5 s' AS "live!""#,
        player,
    );
    Ok(ask(query.fetch_all(pool)).await?.contains(&true))
}

/// The oldest tickets whose players still wait. Those long stale are dropped.
pub(crate) async fn waiting(pool: &PgPool, limit: i64) -> Result<Vec<Ticket>, Unavailable> {
    let query = sqlx::query!(
        r#"WITH abandoned AS (
               DELETE FROM match.queue WHERE (player_id, variant) IN (
                   SELECT player_id, variant FROM match.queue WHERE seen_at < now() - interval '30 s' FOR UPDATE SKIP LOCKED))
           SELECT player_id, name, registered, rating, wait_for_ready, variant, gave_rules_version,
                  extract(epoch FROM now() - queued_at)::float8 AS "waited!"
           FROM match.queue
           WHERE seen_at > now() - interval '2 s'
             AND NOT EXISTS (SELECT FROM match.seats WHERE seats.player_id = queue.player_id)
           ORDER BY queued_at LIMIT $1"#,
        limit,
    );
    let rows = ask(query.fetch_all(pool)).await?.into_iter().filter_map(|row| {
        Some(Ticket {
            // A later release may have queued a variant that this one does not know.
            variant: decode::variant("variant", row.variant).ok()?,
            gave_rules_version: row.gave_rules_version,
            person: Arc::new(Person { id: row.player_id, name: row.name.into(), registered: row.registered }),
            rating: row.rating,
            wait_for_ready: row.wait_for_ready,
            waited: Duration::try_from_secs_f64(row.waited).unwrap_or_default(),
        })
    });
    Ok(rows.collect())
}
