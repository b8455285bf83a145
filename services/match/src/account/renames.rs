//! Tells the leaderboard the names that players take.

use std::time::Duration;

use sqlx::PgPool;
use tonic::Code;

use super::players;
use crate::leaderboard::Leaderboard;
use crate::wakeup::Wakeups;

const BATCH: i64 = 200;
/// How often to look for the names that another replica, or a failed delivery, left behind.
const LOOK_EVERY: Duration = Duration::from_secs(1);

/// Runs for ever. A name that is refused stays pending, and holds up no other.
pub(crate) async fn send_new_names(leaderboard: Leaderboard, pool: PgPool, mut wakeups: Wakeups) {
    loop {
        for id in players::pending_renames(&pool, BATCH).await.unwrap_or_default() {
            let Ok(Some(account)) = players::find(&pool, id).await else { break };
            match leaderboard.rename(&account.person).await {
                Ok(()) => _ = players::confirm_rename(&pool, &account).await,
                Err(status) if status.code() == Code::InvalidArgument => {}
                Err(_) => break,
            }
        }
        wakeups.next(LOOK_EVERY).await;
    }
}
