//! Takes a deleted player's name out of the history.

use sqlx::PgPool;
use uuid::Uuid;

use crate::game::Name;

const AT_ONCE: i64 = 2000;

/// Puts `name` on some of the player's seats that have another, and says how many that was.
pub async fn rename_some_seats(pool: &PgPool, player: Uuid, name: &Name) -> sqlx::Result<u64> {
    let query = sqlx::query!(
        "UPDATE leaderboard.seats SET name = $2, registered = $3 WHERE (settled_us, game_id, seat) IN (
             SELECT settled_us, game_id, seat FROM leaderboard.seats WHERE player_id = $1 AND name <> $2 LIMIT $4)",
        player,
        name.text,
        name.registered,
        AT_ONCE,
    );
    Ok(query.execute(pool).await?.rows_affected())
}
