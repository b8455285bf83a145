//! Carries finished games and new names to the leaderboard, as often as it takes.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use ddz_proto::internal::{self, settlement_service_client::SettlementServiceClient};
use ddz_proto::v1;
use ddz_runtime::{internal::Channel, lock};
use opentelemetry::Context;
use sqlx::PgPool;
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};
use tonic::{Code, Response, Status};
use tracing::Instrument;
use tracing_opentelemetry::OpenTelemetrySpanExt;
use uuid::Uuid;

use crate::account::players;
use crate::host::Shared;
use crate::store::games;
use crate::table::{Archive, World};

const BATCH: i64 = 200;
const DEADLINE: Duration = Duration::from_secs(5);
const RATING_DEADLINE: Duration = Duration::from_secs(1);
/// How often to look for what another replica, or a failed delivery, left behind.
const SWEEP_EVERY: Duration = Duration::from_secs(1);
/// The wait after delivering a new game, so that on a busy replica games share a delivery.
const PAUSE: Duration = Duration::from_secs(1);
const NEWCOMER_RATING: i32 = 1500;
const EXPIRE_BATCH: i64 = 2000;

pub(crate) struct Outbox {
    pool: PgPool,
    leaderboard: SettlementServiceClient<Channel>,
    posted: Notify,
    /// The trace of the latest move that ended a game.
    cause: Mutex<Option<Context>>,
}

impl Outbox {
    pub fn new(pool: PgPool, leaderboard: Channel) -> Self {
        let leaderboard = SettlementServiceClient::new(leaderboard);
        Self { pool, leaderboard, posted: Notify::new(), cause: Mutex::new(None) }
    }

    /// Says that something has been stored for delivery.
    pub fn wake(&self) {
        *lock(&self.cause) = Some(tracing::Span::current().context());
        self.posted.notify_one();
    }

    /// A player's rating, or a newcomer's while the leaderboard is away.
    pub async fn rating(&self, player: Uuid) -> i32 {
        let request = internal::GetRatingRequest { player_id: player.to_string() };
        let answer = within(RATING_DEADLINE, self.leaderboard.clone().get_rating(request)).await;
        answer.map_or(NEWCOMER_RATING, |answer| answer.rating)
    }

    /// Each sweep starts from the beginning, since commits arrive out of order.
    async fn flush(&self) -> anyhow::Result<()> {
        let mut after = Uuid::nil();
        loop {
            let rows = games::unsettled(&self.pool, after, BATCH).await?;
            let readable = rows.iter().filter_map(|(game_id, record)| {
                let archive = Archive::decode(record);
                archive.inspect_err(|error| tracing::error!(%game_id, %error, "cannot read a finished game")).ok()
            });
            let confirmed = self.settle(&readable.collect::<Vec<_>>()).await?;
            if !confirmed.is_empty() {
                games::confirm(&self.pool, &confirmed).await?;
            }
            match rows.last() {
                Some(&(last, _)) if rows.len() as i64 == BATCH => after = last,
                _ => break,
            }
        }
        for person in players::pending_renames(&self.pool, BATCH).await? {
            let request = internal::RenameRequest { player: Some(v1::Player::from(&person)) };
            within(DEADLINE, self.leaderboard.clone().rename(request)).await?;
            players::confirm_rename(&self.pool, person.id).await?;
        }
        Ok(())
    }

    /// Gives the ids of the games that the leaderboard took. One that it refuses must not hold up the rest.
    async fn settle(&self, games: &[Archive]) -> Result<Vec<Uuid>, Status> {
        let mut confirmed = Vec::new();
        let mut batches = vec![games];
        while let Some(batch) = batches.pop().filter(|batch| !batch.is_empty()) {
            let request = internal::SettleRequest { games: batch.iter().map(Archive::score).collect() };
            match (within(DEADLINE, self.leaderboard.clone().settle(request)).await, batch) {
                (Ok(_), _) => confirmed.extend(batch.iter().map(Archive::id)),
                (Err(status), _) if status.code() != Code::InvalidArgument => return Err(status),
                (Err(status), [game]) => {
                    tracing::error!(game_id = %game.id(), %status, "the leaderboard refuses a game")
                }
                (Err(_), _) => batches.extend(batch.chunks(1)),
            }
        }
        Ok(confirmed)
    }
}

async fn within<T>(deadline: Duration, call: impl Future<Output = Result<Response<T>, Status>>) -> Result<T, Status> {
    let answer =
        timeout(deadline, call).await.map_err(|_| Status::deadline_exceeded("the leaderboard took too long"))?;
    Ok(answer?.into_inner())
}

/// Delivers for ever. Replicas may deliver the same game, and the leaderboard stores it once.
pub(crate) async fn deliver(shared: Arc<Shared>) {
    let outbox = &shared.outbox;
    let mut failing = false;
    loop {
        let cause = lock(&outbox.cause).take();
        let was_woken = cause.is_some();
        let span = cause
            .map_or_else(tracing::Span::none, |cause| crate::host::caused_by(tracing::info_span!("deliver"), cause));
        let flushed = outbox.flush().instrument(span).await;
        match &flushed {
            Err(error) if !failing => tracing::warn!(%error, "scores are waiting for the leaderboard"),
            Ok(()) if failing => tracing::info!("scores reach the leaderboard again"),
            _ => {}
        }
        failing = flushed.is_err();
        if let Ok(count) = games::count_unsettled(&outbox.pool).await {
            metrics::gauge!("ddz_unsettled_games").set(count as f64);
        }
        if was_woken {
            sleep(PAUSE).await;
        }
        _ = timeout(SWEEP_EVERY, outbox.posted.notified()).await;
    }
}

/// Deletes finished games as they pass the retention setting.
pub(crate) async fn expire_games(shared: Arc<Shared>) {
    let keep = shared.config.keep_games;
    if keep.is_zero() {
        return;
    }
    loop {
        // A version 7 UUID starts with 48 bits of milliseconds.
        let cutoff = Uuid::from_u128(u128::from(shared.world.now()).saturating_sub(keep.as_millis()) << 80);
        if games::delete_before(&shared.pool, cutoff, EXPIRE_BATCH).await != Ok(EXPIRE_BATCH as u64) {
            sleep(keep.clamp(SWEEP_EVERY, Duration::from_secs(60))).await;
        }
    }
}
