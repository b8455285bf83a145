//! Finished games.

use std::time::Duration;

use sqlx::PgPool;
use uuid::Uuid;

use super::error::{Unavailable, ask};

pub(crate) async fn find(pool: &PgPool, id: Uuid) -> Result<Option<Vec<u8>>, Unavailable> {
    ask(sqlx::query_scalar!("SELECT record FROM match.games WHERE id = $1", id).fetch_optional(pool)).await
}

/// Deletes some games that ended over `keep` ago and that every consumer has had, and says how many.
///
/// An id begins with the time of its deal, so only those below `dealt_before` need a look.
pub(crate) async fn delete_old(
    pool: &PgPool,
    dealt_before: Uuid,
    keep: Duration,
    limit: i64,
) -> Result<u64, Unavailable> {
    let query = sqlx::query!(
        "DELETE FROM match.games WHERE id IN (
             SELECT id FROM match.games
             WHERE id < $1
               AND NOT EXISTS (SELECT FROM match.feed_set_aside WHERE game_id = id)
               AND NOT EXISTS (SELECT FROM match.feed WHERE game_id = id AND (
                   stored_at > now() - make_interval(secs => $2)
                   OR position IS NULL
                   OR position > (SELECT min(position) FROM match.feed_cursors)))
             ORDER BY id LIMIT $3 FOR UPDATE SKIP LOCKED)",
        dealt_before,
        keep.as_secs_f64(),
        limit,
    );
    Ok(ask(query.execute(pool)).await?.rows_affected())
}
