//! The feed of results, and how far each consumer has read it.

use std::time::Duration;

use sqlx::PgPool;
use uuid::Uuid;

use super::error::{Unavailable, ask};

/// An entry as it is stored.
pub(crate) struct Row {
    pub position: i64,
    pub stamp: Uuid,
    pub id: Uuid,
    pub kind: String,
    /// Milliseconds since 1970.
    pub stored_at: i64,
    pub table_id: Option<Uuid>,
    pub label: Option<String>,
    /// The game that was settled or voided.
    pub record: Option<Vec<u8>>,
    pub voided_game: Option<Uuid>,
    pub reason: Option<String>,
    pub game_abandoned: Option<bool>,
}

/// A point in the feed. After a restored backup, the same position has another stamp.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Mark {
    pub position: i64,
    pub stamp: Uuid,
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
             SELECT id FROM match.feed
             WHERE position IS NULL AND (SELECT pg_try_advisory_xact_lock(hashtext('match.feed')))
             ORDER BY stored_at, id LIMIT $1
         ), numbered AS (
             SELECT id, nextval('match.feed_positions') AS position FROM waiting
         )
         UPDATE match.feed SET position = numbered.position, stamp = gen_random_uuid() FROM numbered
         WHERE feed.id = numbered.id AND feed.position IS NULL",
        limit,
    );
    ask(query.execute(pool)).await.map(drop)
}

/// The consumer's cursor, if the lease `node` holds it or can take it. A new consumer starts at the oldest game.
pub(crate) async fn claim(pool: &PgPool, consumer: &str, node: Uuid) -> Result<Option<i64>, Unavailable> {
    let query = sqlx::query_scalar!(
        r#"WITH added AS (
               INSERT INTO match.feed_cursors (consumer, position) SELECT $1, position FROM match.feed_start
               ON CONFLICT DO NOTHING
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
        r#"SELECT position AS "position!", coalesce(stamp, id) AS "stamp!", id, kind,
                  (extract(epoch FROM stored_at) * 1000)::bigint AS "stored_at!", table_id,
                  (SELECT label FROM match.bookings WHERE bookings.table_id = feed.table_id),
                  (SELECT record FROM match.games WHERE games.id = coalesce(voided_game, feed.id)),
                  voided_game, reason, game_abandoned
           FROM match.feed WHERE position > $1 ORDER BY position LIMIT $2"#,
        position,
        limit,
    );
    ask(query.fetch_all(pool)).await
}

/// The point just before the oldest entry kept.
pub(crate) async fn start(pool: &PgPool) -> Result<Mark, Unavailable> {
    ask(sqlx::query_as!(Mark, "SELECT position, stamp FROM match.feed_start").fetch_one(pool)).await
}

/// Whether `mark` is that of an entry.
pub(crate) async fn has(pool: &PgPool, mark: Mark) -> Result<bool, Unavailable> {
    let query = sqlx::query_scalar!(
        r#"SELECT EXISTS (SELECT FROM match.feed WHERE position = $1 AND coalesce(stamp, id) = $2) AS "found!""#,
        mark.position,
        mark.stamp,
    );
    ask(query.fetch_one(pool)).await
}

/// Tells the feed that these games are void, and gives those of which it had not been told.
pub(crate) async fn post_voids(pool: &PgPool, games: &[Uuid], reason: &str) -> Result<Vec<Uuid>, Unavailable> {
    let query = sqlx::query_scalar!(
        r#"INSERT INTO match.feed (id, kind, table_id, voided_game, reason)
           SELECT left(encode(sha256('voided' || uuid_send(game)), 'hex'), 32)::uuid, 'voided',
                  (SELECT table_id FROM match.games WHERE id = game), game, $2
           FROM unnest($1::uuid[]) AS game ORDER BY game
           ON CONFLICT DO NOTHING RETURNING voided_game AS "voided!""#,
        games,
        reason,
    );
    ask(query.fetch_all(pool)).await
}

/// Whether the consumer's cursor has passed every entry that is older than `age`.
pub(crate) async fn has_read(pool: &PgPool, consumer: &str, age: Duration) -> Result<bool, Unavailable> {
    let query = sqlx::query_scalar!(
        r#"SELECT NOT EXISTS (
               SELECT FROM match.feed WHERE stored_at <= now() - make_interval(secs => $2)
                 AND (position IS NULL OR position BETWEEN
                     (SELECT position + 1 FROM match.feed_cursors WHERE consumer = $1)
                     AND (SELECT max(position) FROM match.feed))) AS "read!""#,
        consumer,
        age.as_secs_f64(),
    );
    ask(query.fetch_one(pool)).await
}

/// Whether the consumer has yet to take a void of one of these games, because it was set aside.
pub(crate) async fn any_void_set_aside(pool: &PgPool, consumer: &str, games: &[Uuid]) -> Result<bool, Unavailable> {
    let query = sqlx::query_scalar!(
        r#"SELECT EXISTS (SELECT FROM match.feed_set_aside JOIN match.feed ON id = game_id
                          WHERE consumer = $1 AND voided_game = ANY($2)) AS "found!""#,
        consumer,
        games,
    );
    ask(query.fetch_one(pool)).await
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
    let query = sqlx::query_scalar!(
        r#"UPDATE match.feed_set_aside refused SET retry_at = DEFAULT FROM match.feed
           WHERE consumer = $1 AND feed.id = refused.game_id AND refused.game_id = ANY(ARRAY(
               SELECT game_id FROM match.feed_set_aside WHERE consumer = $1 AND retry_at <= now()
               ORDER BY retry_at LIMIT $2))
           RETURNING position AS "position!""#,
        consumer,
        limit,
    );
    let mut positions = ask(query.fetch_all(pool)).await?;
    positions.sort_unstable();
    let mut rows = Vec::new();
    for position in positions {
        rows.extend(after(pool, position - 1, 1).await?.into_iter().filter(|row| row.position == position));
    }
    Ok(rows)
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
