//! The whole server at a glance, for its operator.

use sqlx::PgPool;
use uuid::Uuid;

use super::error::{Unavailable, ask};

pub(crate) struct LiveTable {
    pub id: Uuid,
    pub code: String,
    pub log: Vec<u8>,
    pub label: Option<String>,
}

pub(crate) struct Counts {
    pub tables: i64,
    pub seated: i64,
    pub queued: i64,
    pub games_last_minute: i64,
    /// Where each replica's internal port is.
    pub replicas: Vec<String>,
}

/// The open tables with ids from `lowest` to `highest`, newest first.
pub(crate) async fn tables(
    pool: &PgPool,
    (lowest, highest): (Uuid, Uuid),
    limit: u32,
) -> Result<Vec<LiveTable>, Unavailable> {
    let query = sqlx::query_as!(
        LiveTable,
        "SELECT id, code, log, (SELECT label FROM match.bookings WHERE table_id = id)
         FROM match.tables WHERE id BETWEEN $1 AND $2 ORDER BY id DESC LIMIT $3",
        lowest,
        highest,
        i64::from(limit),
    );
    ask(query.fetch_all(pool)).await
}

pub(crate) async fn counts(pool: &PgPool) -> Result<Counts, Unavailable> {
    // Positions follow time, so the last minute is found by walking back to the first older entry.
    let query = sqlx::query_as!(
        Counts,
        r#"WITH older AS (
               SELECT position FROM match.feed WHERE position > 0 AND stored_at < now() - interval '1 minute'
               ORDER BY position DESC LIMIT 1
           ), recent AS (
               SELECT kind FROM match.feed WHERE position > coalesce((TABLE older), 0)
               UNION ALL SELECT kind FROM match.feed WHERE position IS NULL AND stored_at >= now() - interval '1 minute'
           )
           SELECT (SELECT count(*) FROM match.tables) AS "tables!",
                  (SELECT count(*) FROM match.seats) AS "seated!",
                  (SELECT count(*) FROM match.queue) AS "queued!",
                  (SELECT count(*) FROM recent WHERE kind = 'settled') AS "games_last_minute!",
                  ARRAY(SELECT DISTINCT address FROM match.nodes) AS "replicas!""#
    );
    ask(query.fetch_one(pool)).await
}
