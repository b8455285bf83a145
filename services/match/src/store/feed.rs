//! The feed of results, and how far each consumer has read it.

use sqlx::PgPool;
use uuid::Uuid;

use super::error::{Unavailable, ask};

/// A finished game as it is stored.
pub(crate) struct Row {
    pub position: i64,
    pub game_id: Uuid,
    pub record: Vec<u8>,
}

/// A game that a consumer did not take.
pub(crate) struct Refused {
    pub game_id: Uuid,
    pub reason: String,
}

/// How many games a consumer has yet to take.
pub(crate) struct Backlog {
    pub waiting: i64,
    pub set_aside: i64,
}

/// Gives positions to some committed games that have none.
///
/// The lock is held until the commit, so positions come into view in rising order.
pub(crate) async fn number(pool: &PgPool, limit: i64) -> Result<(), Unavailable> {
    let query = sqlx::query!(
        "WITH waiting AS (
             SELECT game_id FROM match.feed
             WHERE position IS NULL AND (SELECT pg_try_advisory_xact_lock(hashtext('match.feed')))
             ORDER BY stored_at, game_id LIMIT $1
         ), numbered AS (
             SELECT game_id, nextval('match.feed_positions') AS position FROM waiting
         )
         UPDATE match.feed SET position = numbered.position FROM numbered
         WHERE feed.game_id = numbered.game_id AND feed.position IS NULL",
        limit,
    );
    ask(query.execute(pool)).await.map(drop)
}

/// The consumer's cursor, if the lease `node` holds it or can take it. A new consumer starts at the oldest game.
pub(crate) async fn claim(pool: &PgPool, consumer: &str, node: Uuid) -> Result<Option<i64>, Unavailable> {
    let query = sqlx::query_scalar!(
        r#"WITH added AS (
               INSERT INTO match.feed_cursors (consumer) VALUES ($1) ON CONFLICT DO NOTHING
           ), taken AS (
               UPDATE match.feed_cursors SET owner = $2 WHERE consumer = $1 AND owner IS NULL RETURNING position
           )
           SELECT position AS "position!" FROM taken
           UNION ALL SELECT position FROM match.feed_cursors WHERE consumer = $1 AND owner = $2"#,
        consumer,
        node,
    );
    ask(query.fetch_optional(pool)).await
}

/// Lets another replica take the consumer's cursor.
pub(crate) async fn release(pool: &PgPool, consumer: &str, node: Uuid) -> Result<(), Unavailable> {
    let query =
        sqlx::query!("UPDATE match.feed_cursors SET owner = NULL WHERE consumer = $1 AND owner = $2", consumer, node);
    ask(query.execute(pool)).await.map(drop)
}

pub(crate) async fn after(pool: &PgPool, position: i64, limit: i64) -> Result<Vec<Row>, Unavailable> {
    let query = sqlx::query_as!(
        Row,
        r#"SELECT position AS "position!", game_id, (SELECT record FROM match.games WHERE id = game_id) AS "record!"
           FROM match.feed WHERE position > $1 ORDER BY position LIMIT $2"#,
        position,
        limit,
    );
    ask(query.fetch_all(pool)).await
}

/// Moves the cursor on and sets `refused` aside, both or neither. It says whether the cursor was still at `from`.
pub(crate) async fn advance(
    pool: &PgPool,
    consumer: &str,
    (from, to): (i64, i64),
    refused: Vec<Refused>,
) -> Result<bool, Unavailable> {
    let (games, reasons): (Vec<_>, Vec<_>) = refused.into_iter().map(|game| (game.game_id, game.reason)).unzip();
    let query = sqlx::query_scalar!(
        r#"WITH moved AS (
               UPDATE match.feed_cursors SET position = $3 WHERE consumer = $1 AND position = $2 RETURNING consumer
           ), set_aside AS (
               INSERT INTO match.feed_set_aside (consumer, game_id, reason)
               SELECT consumer, game_id, reason FROM moved, unnest($4::uuid[], $5::text[]) AS refused (game_id, reason)
               ON CONFLICT DO NOTHING
           )
           SELECT EXISTS (SELECT FROM moved) AS "moved!""#,
        consumer,
        from,
        to,
        &games,
        &reasons,
    );
    ask(query.fetch_one(pool)).await
}

/// Some games set aside whose next try is due. The one after that is put off by a minute.
pub(crate) async fn due_again(pool: &PgPool, consumer: &str, limit: i64) -> Result<Vec<Row>, Unavailable> {
    let query = sqlx::query_as!(
        Row,
        r#"UPDATE match.feed_set_aside refused SET retry_at = DEFAULT FROM match.feed
           WHERE consumer = $1 AND feed.game_id = refused.game_id AND refused.game_id = ANY(ARRAY(
               SELECT game_id FROM match.feed_set_aside WHERE consumer = $1 AND retry_at <= now()
               ORDER BY retry_at LIMIT $2))
           RETURNING position AS "position!", feed.game_id,
                     (SELECT record FROM match.games WHERE id = feed.game_id) AS "record!""#,
        consumer,
        limit,
    );
    ask(query.fetch_all(pool)).await
}

/// Notes that the consumer has taken games that were set aside.
pub(crate) async fn taken_at_last(pool: &PgPool, consumer: &str, games: &[Uuid]) -> Result<(), Unavailable> {
    let query =
        sqlx::query!("DELETE FROM match.feed_set_aside WHERE consumer = $1 AND game_id = ANY($2)", consumer, games);
    ask(query.execute(pool)).await.map(drop)
}

pub(crate) async fn backlog(pool: &PgPool, consumer: &str) -> Result<Backlog, Unavailable> {
    let query = sqlx::query_as!(
        Backlog,
        r#"SELECT (SELECT count(*) FROM match.feed WHERE position IS NULL OR position BETWEEN
                       (SELECT position + 1 FROM match.feed_cursors WHERE consumer = $1)
                       AND (SELECT max(position) FROM match.feed)) AS "waiting!",
                  (SELECT count(*) FROM match.feed_set_aside WHERE consumer = $1) AS "set_aside!""#,
        consumer,
    );
    ask(query.fetch_one(pool)).await
}
