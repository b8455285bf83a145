//! The match and account services.
//!
//! A call enters at `api`, and `cluster` takes it to the replica that owns its table. There a task in `host`
//! asks the pure `table` what happens, has `store` write that down, and only then tells anyone.

mod account;
mod api;
mod bots;
mod cluster;
mod code;
mod command;
mod config;
mod host;
mod matchmaker;
mod outbox;
mod refusals;
mod store;
mod table;
mod text;
mod world;

use std::sync::Arc;

use ddz_proto::internal::relay_service_server::RelayServiceServer;
use ddz_proto::v1::account_service_server::AccountServiceServer;
use ddz_proto::v1::match_service_server::MatchServiceServer;
use ddz_runtime::{Secrets, internal::Channel};
use sqlx::PgPool;

pub use crate::account::Accounts;
pub use crate::api::Api;
pub use crate::cluster::{HELD_CONNECTIONS, Relay};
pub use crate::config::Config;
use crate::{account::Tokens, api::Limits, bots::Bots, cluster::Node, outbox::Outbox, world::RealWorld};

/// What the match service is given by the process that runs it.
pub struct Dependencies {
    /// A migrated database.
    pub pool: PgPool,
    /// Signs tokens and calls to other replicas.
    pub secrets: Secrets,
    /// The bot service.
    pub bot: Channel,
    /// The leaderboard service.
    pub leaderboard: Channel,
    /// The `host:port` at which other replicas reach this one's internal port.
    pub advertise: String,
    /// Whether clients on this machine skip the rate limits.
    pub exempt_loopback: bool,
}

/// One running replica of the match service.
#[derive(Clone)]
pub struct Match {
    api: Api,
    accounts: Accounts,
    relay: Relay,
    node: Arc<Node>,
}

impl Match {
    /// Takes a lease, and starts carrying on whatever tables have no owner.
    pub async fn start(config: Config, dependencies: Dependencies) -> anyhow::Result<Self> {
        let Dependencies { pool, secrets, bot, leaderboard, advertise, exempt_loopback } = dependencies;
        declare_metrics();
        let tokens = Tokens::new(&secrets, config.token_lifetime);
        let limits = Limits::new(&config, exempt_loopback);
        let account_settings = account::Settings {
            max_name_length: config.max_name_length,
            guests_per_minute: config.guests_per_minute,
            sign_ins_per_minute: config.sign_ins_per_minute,
            exempt_loopback,
            player_requests: limits.player_requests(),
        };
        let shared = host::Shared {
            world: RealWorld::new(&config),
            bots: Bots::new(bot),
            outbox: Outbox::new(pool.clone(), leaderboard),
            pool,
            config,
        };
        let node = Node::start(shared, advertise).await?;
        node.run_until_drained(outbox::deliver(node.shared.clone()));
        node.run_until_drained(outbox::expire_games(node.shared.clone()));
        node.run_until_drained(matchmaker::run(node.clone()));
        let relay = Relay::new(node.clone(), tokens.clone());
        let shared = node.shared.clone();
        let accounts =
            Accounts::new(shared.pool.clone(), tokens.clone(), account_settings, move || shared.outbox.wake());
        Ok(Self { api: Api::new(node.clone(), tokens, secrets, accounts.clone(), limits), accounts, relay, node })
    }

    /// `MatchService`, for the public port.
    pub fn match_server(&self) -> MatchServiceServer<Api> {
        MatchServiceServer::new(self.api.clone())
    }

    /// `AccountService`, for the public port.
    pub fn account_server(&self) -> AccountServiceServer<Accounts> {
        AccountServiceServer::new(self.accounts.clone())
    }

    /// `RelayService`, for the internal port.
    pub fn relay_server(&self) -> RelayServiceServer<Relay> {
        RelayServiceServer::new(self.relay.clone())
    }

    /// Whether this replica holds a lease, can store a move, and is not draining.
    pub fn is_ready(&self) -> bool {
        self.node.term().is_ok() && self.node.connections.can_write()
    }

    /// Finishes the writes under way, hands the tables to the other replicas, and ends every stream.
    pub async fn drain(&self) {
        self.node.drain().await;
    }
}

/// Starts each count at zero, since Prometheus cannot see the first rise of a series that begins above it.
fn declare_metrics() {
    metrics::gauge!("ddz_tables").increment(0);
    for name in ["ddz_bot_fallbacks_total", "ddz_games_total", "ddz_takeovers_total"] {
        metrics::counter!(name).increment(0);
    }
}

/// Loads `bytes` as a stored table and as a stored game, and shows each to a viewer. It must never panic.
#[doc(hidden)]
pub fn fuzz_stored_log(bytes: &[u8]) {
    if let Ok(history) = table::History::decode(bytes) {
        let table = history.table();
        for player in table.room.people().map(|(id, ..)| id).chain([uuid::Uuid::nil()]) {
            let mut cursor = table::Cursor::new(player, 0);
            while !history.read(&mut cursor).is_empty() {}
            table.seen_by(table.room.seat_of(player).map(|(seat, _)| seat));
        }
    }
    if let Ok(archive) = table::Archive::decode(bytes) {
        archive.record();
    }
}
