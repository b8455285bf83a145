//! Who has sat at which table, and under what name. A trigger on `match.seats` writes the rows.

use std::time::Duration;

use sqlx::PgPool;
use uuid::Uuid;

use super::error::{Unavailable, ask};

/// The tables where a player sat under one name.
pub(crate) struct Sittings {
    pub name: String,
    pub tables: Vec<Uuid>,
}

pub(crate) async fn of(pool: &PgPool, player: Uuid) -> Result<Vec<Sittings>, Unavailable> {
    let query = sqlx::query_as!(
        Sittings,
        r#"SELECT name, array_agg(table_id) AS "tables!" FROM match.sittings WHERE player_id = $1 GROUP BY name"#,
        player,
    );
    ask(query.fetch_all(pool)).await
}

/// An open arranged table whose games count for the player, even if they have left it.
pub(crate) async fn open_arranged_table(pool: &PgPool, player: Uuid) -> Result<Option<Uuid>, Unavailable> {
    let query = sqlx::query_scalar!(
        "SELECT tables.id FROM match.sittings JOIN match.bookings USING (table_id)
         JOIN match.tables ON tables.id = table_id WHERE player_id = $1 LIMIT 1",
        player,
    );
    ask(query.fetch_optional(pool)).await
}

/// Deletes some that are older than `keep`, at closed tables of which no words are stored, and says how many.
pub(crate) async fn delete_old(pool: &PgPool, keep: Duration, limit: i64) -> Result<u64, Unavailable> {
    let query = sqlx::query!(
        "DELETE FROM match.sittings WHERE (player_id, table_id, name) IN (
             SELECT player_id, table_id, name FROM match.sittings
             WHERE sat_at < now() - make_interval(secs => $1)
               AND NOT EXISTS (SELECT FROM match.tables WHERE id = sittings.table_id)
               AND NOT EXISTS (SELECT FROM match.chat WHERE table_id = sittings.table_id)
               AND NOT EXISTS (SELECT FROM match.reports WHERE table_id = sittings.table_id)
               AND NOT EXISTS (SELECT FROM match.feed WHERE id = sittings.table_id)
             LIMIT $2 FOR UPDATE SKIP LOCKED)",
        keep.as_secs_f64(),
        limit,
    );
    Ok(ask(query.execute(pool)).await?.rows_affected())
}
