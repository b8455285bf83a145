use std::time::Duration;

use sqlx::PgPool;
use tokio::time::sleep;
use uuid::Uuid;

use crate::environment;
use crate::store::games;

const BATCH: i64 = 2000;

/// Deletes finished games as they grow older than `keep`, for ever. With zero it keeps them all.
pub(crate) async fn delete_old_games(pool: PgPool, keep: Duration) {
    if keep.is_zero() {
        return;
    }
    loop {
        // A version 7 UUID starts with 48 bits of milliseconds.
        let cutoff = Uuid::from_u128(u128::from(environment::now()).saturating_sub(keep.as_millis()) << 80);
        if games::delete_old(&pool, cutoff, keep, BATCH).await != Ok(BATCH as u64) {
            sleep(keep.clamp(Duration::from_secs(1), Duration::from_secs(60))).await;
        }
    }
}
