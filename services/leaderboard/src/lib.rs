//! The leaderboard service: it stores each settled game once, and ranks the players.
//!
//! Games come in through the internal `SettlementService`. Boards, standings and histories go out through the
//! public `LeaderboardService`. `docs/leaderboard.md` describes the tables.

mod board;
mod calendar;
mod game;
mod grpc;
mod histogram;
mod history;
mod rating;
mod standing;
mod token;
mod writer;

use std::time::Duration;

use ddz_proto::internal::settlement_service_server::SettlementServiceServer;
use ddz_proto::v1::leaderboard_service_server::LeaderboardServiceServer;
use ddz_runtime::database::{self, HeldConnection};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use sqlx::PgPool;

use crate::calendar::Calendar;
use crate::writer::Writer;

const PRUNE_EVERY: Duration = Duration::from_secs(10 * 60);
const MICROSECONDS_A_DAY: i64 = 24 * 60 * 60 * 1_000_000;

/// The settings of the leaderboard service.
#[derive(Clone, Debug, clap::Args)]
#[group(id = "leaderboard")]
#[command(next_help_heading = "Leaderboard")]
pub struct Config {
    /// The time zone in which the boards' days, weeks and months begin, such as Asia/Shanghai
    #[arg(long, env = "DDZ_TIME_ZONE", value_name = "ZONE", default_value = "UTC", value_parser = time_zone)]
    pub time_zone: TimeZone,
    /// How long a game stays in its players' histories; 0 for ever. Totals outlive it
    #[arg(long, env = "DDZ_HISTORY_DAYS", value_name = "DAYS", default_value_t = 365)]
    pub history_days: u16,
}

fn time_zone(name: &str) -> Result<TimeZone, &'static str> {
    TimeZone::get(name).map_err(|_| "give an IANA time zone, such as UTC or Asia/Shanghai")
}

/// The leaderboard service. Any number of them may share a database.
#[derive(Clone, Debug)]
pub struct Leaderboard {
    pool: PgPool,
    calendar: Calendar,
    writer: Writer,
    history_days: u16,
}

impl Leaderboard {
    /// A service over a migrated database.
    pub fn new(config: &Config, pool: PgPool) -> Self {
        let calendar = Calendar::new(config.time_zone.clone());
        Self { writer: Writer::new(pool.clone(), calendar.clone()), pool, calendar, history_days: config.history_days }
    }

    /// The public `LeaderboardService`.
    pub fn server(&self) -> LeaderboardServiceServer<Self> {
        LeaderboardServiceServer::new(self.clone())
    }

    /// The `SettlementService`. It trusts its callers, so it belongs on the internal port only.
    pub fn settlement_server(&self) -> SettlementServiceServer<Self> {
        SettlementServiceServer::new(self.clone())
    }

    /// A connection that says whether a result could be stored.
    pub async fn hold_connection(&self) -> anyhow::Result<HeldConnection> {
        HeldConnection::open(&self.pool, "UPDATE leaderboard.standings SET score = score WHERE false").await
    }

    /// Removes past periods and expired history, at once and then every few minutes. It never returns.
    pub async fn keep_pruned(self) {
        loop {
            // A failure is logged where it happens, and the next round makes up for it.
            let _ = self.writer.prune_histogram().await;
            let _ = self.prune_history().await.map_err(database::unavailable);
            tokio::time::sleep(PRUNE_EVERY).await;
        }
    }

    async fn prune_history(&self) -> sqlx::Result<()> {
        let expired = Timestamp::now().as_microsecond() - i64::from(self.history_days) * MICROSECONDS_A_DAY;
        while self.history_days > 0 && database::run(history::remove_some(&self.pool, expired)).await? > 0 {}
        Ok(())
    }
}

/// One field of every row, as the array that `unnest` turns back into a column.
fn column<'a, R, T>(rows: &'a [R], field: impl FnMut(&'a R) -> T) -> Vec<T> {
    rows.iter().map(field).collect()
}
