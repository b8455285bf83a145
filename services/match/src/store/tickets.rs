//! The quick-match queue. A ticket is matched only while a waiting call keeps it fresh.

use std::sync::Arc;
use std::time::Duration;

use ddz_table::Person;
use sqlx::PgPool;
use uuid::Uuid;

use super::error::{Unavailable, ask};

#[derive(Clone, Debug)]
pub(crate) struct Ticket {
    pub person: Arc<Person>,
    pub rating: i32,
    pub wait_for_ready: bool,
    pub waited: Duration,
}

/// Queues the player. If another call of theirs is waiting already, the two share its ticket and its place.
pub(crate) async fn enqueue(pool: &PgPool, ticket: &Ticket) -> Result<(), Unavailable> {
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
pub(crate) async fn refresh(pool: &PgPool, player: Uuid) -> Result<bool, Unavailable> {
    let query = sqlx::query!("UPDATE match.tickets SET seen_at = now() WHERE player_id = $1", player);
    Ok(ask(query.execute(pool)).await?.rows_affected() == 1)
}

/// Makes the player's ticket stale at once. If another call of theirs still waits, its next refresh revives it.
pub(crate) async fn withdraw(pool: &PgPool, player: Uuid) -> Result<(), Unavailable> {
    let query = sqlx::query!("UPDATE match.tickets SET seen_at = now() - interval '5 s' WHERE player_id = $1", player);
    ask(query.execute(pool)).await.map(drop)
}

/// Removes the player's ticket, and says whether anyone was waiting on it.
pub(crate) async fn cancel(pool: &PgPool, player: Uuid) -> Result<bool, Unavailable> {
    let query = sqlx::query_scalar!(
        r#"DELETE FROM match.tickets WHERE player_id = $1 RETURNING seen_at > now() - interval '5 s' AS "live!""#,
        player,
    );
    Ok(ask(query.fetch_optional(pool)).await? == Some(true))
}

/// The oldest tickets whose players still wait. Those long stale are dropped.
pub(crate) async fn waiting(pool: &PgPool, limit: i64) -> Result<Vec<Ticket>, Unavailable> {
    let query = sqlx::query!(
        r#"WITH abandoned AS (
               DELETE FROM match.tickets WHERE player_id IN (
                   SELECT player_id FROM match.tickets WHERE seen_at < now() - interval '30 s' FOR UPDATE SKIP LOCKED))
           SELECT player_id, name, registered, rating, wait_for_ready,
                  extract(epoch FROM now() - queued_at)::float8 AS "waited!"
           FROM match.tickets
           WHERE seen_at > now() - interval '2 s'
             AND NOT EXISTS (SELECT FROM match.seats WHERE seats.player_id = tickets.player_id)
           ORDER BY queued_at LIMIT $1"#,
        limit,
    );
    let rows = ask(query.fetch_all(pool)).await?.into_iter().map(|row| Ticket {
        person: Arc::new(Person { id: row.player_id, name: row.name.into(), registered: row.registered }),
        rating: row.rating,
        wait_for_ready: row.wait_for_ready,
        waited: Duration::try_from_secs_f64(row.waited).unwrap_or_default(),
    });
    Ok(rows.collect())
}
