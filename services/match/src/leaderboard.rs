//! What the match service tells the leaderboard, and asks of it.

use std::time::Duration;

use ddz_proto::internal::{self, settlement_service_client::SettlementServiceClient};
use ddz_rules::Variant;
use ddz_runtime::internal::Channel;
use ddz_wire::encode;
use sqlx::PgPool;
use tokio::time::timeout;
use tonic::{Code, Response, Status};
use uuid::Uuid;

use crate::account::players;
use crate::feed::{Consumer, Entry, NotTaken, What};
use crate::render;
use crate::wakeup::Wakeups;

const DEADLINE: Duration = Duration::from_secs(5);
const RATING_DEADLINE: Duration = Duration::from_secs(1);
const NEWCOMER_RATING: i32 = 1500;
const RENAME_BATCH: i64 = 200;
/// How often to look for the names that another replica, or a failed delivery, left behind.
const RENAME_EVERY: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(crate) struct Leaderboard(SettlementServiceClient<Channel>);

impl Consumer for Leaderboard {
    const NAME: &str = "leaderboard";
    const BACKLOG_GAUGE: &str = "ddz_unsettled_games";

    async fn take(&self, entries: &[Entry]) -> Result<(), NotTaken> {
        let games = entries.iter().filter_map(|entry| match &entry.what {
            What::Settled(game) => Some(render::score(&game.result)),
            What::Voided { .. } | What::Closed { .. } => None,
        });
        let request = internal::SettleRequest { games: games.collect() };
        match within(DEADLINE, self.0.clone().settle(request)).await {
            Ok(_) => Ok(()),
            Err(status) if status.code() == Code::InvalidArgument => Err(NotTaken::Refused(status.message().into())),
            Err(status) => Err(NotTaken::Unavailable(status.to_string())),
        }
    }
}

impl Leaderboard {
    pub fn new(channel: Channel) -> Self {
        Self(SettlementServiceClient::new(channel))
    }

    /// A player's rating in that game, or a newcomer's while the leaderboard is away.
    pub async fn rating(&self, player: Uuid, variant: Variant) -> i32 {
        let request =
            internal::GetRatingRequest { player_id: player.to_string(), variant: encode::variant(variant).into() };
        let answer = within(RATING_DEADLINE, self.0.clone().get_rating(request)).await;
        answer.map_or(NEWCOMER_RATING, |answer| answer.rating)
    }

    /// Sends the names that players register, for ever. One that fails stays pending, and holds up no other.
    pub async fn send_new_names(self, pool: PgPool, mut wakeups: Wakeups) {
        loop {
            for person in players::pending_renames(&pool, RENAME_BATCH).await.unwrap_or_default() {
                let request = internal::RenameRequest { player: Some(render::person(&person)) };
                match within(DEADLINE, self.0.clone().rename(request)).await {
                    Ok(_) => _ = players::confirm_rename(&pool, person.id).await,
                    Err(status) if status.code() == Code::InvalidArgument => {}
                    Err(_) => break,
                }
            }
            wakeups.next(RENAME_EVERY).await;
        }
    }
}

async fn within<T>(deadline: Duration, call: impl Future<Output = Result<Response<T>, Status>>) -> Result<T, Status> {
    let answer =
        timeout(deadline, call).await.map_err(|_| Status::deadline_exceeded("the leaderboard took too long"))?;
    Ok(answer?.into_inner())
}
