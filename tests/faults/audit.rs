//! Reads what is stored once play has ended.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use ddz_harness::{Service, eventually};
use ddz_proto::v1::account_service_client::AccountServiceClient;
use ddz_proto::v1::leaderboard_service_client::LeaderboardServiceClient;
use ddz_proto::v1::match_service_client::MatchServiceClient;
use ddz_proto::v1::*;
use futures_util::{StreamExt, stream};
use tonic::transport::Channel;
use tonic::{Code, Status};

use crate::client::StreamLog;
use crate::platform::{Platform, REPLICAS, signed};
use crate::players::TableLog;

const AT_ONCE: usize = 16;

pub struct Stored {
    /// In the order of the tables that were asked for.
    pub tables: Vec<Result<StoredTable, Status>>,
    /// Every archived game, by id.
    pub games: BTreeMap<String, Result<GameRecord, Status>>,
    /// The entries of every variant's board.
    pub leaderboard: Vec<(Variant, Entry)>,
    /// How many games the leaderboard's history lists.
    pub games_counted: i64,
}

pub struct StoredTable {
    pub room: Table,
    /// All the events that it still holds.
    pub log: StreamLog,
}

pub async fn read(platform: &mut Platform, tables: &[TableLog], patience: Duration) -> Stored {
    let count = async |query| sqlx::query_scalar::<_, i64>(query).fetch_one(&platform.database).await.unwrap();
    let is_delivered = async || (count("SELECT count(*) FROM match.outbox").await == 0).then_some(());
    eventually("the leaderboard has every game", is_delivered).await;
    let games_counted = count("SELECT count(*) FROM leaderboard.games").await;

    // After this no replica remembers anything, so what they answer is what Postgres holds.
    (0..REPLICAS).for_each(|replica| platform.cluster.replica(replica).begin_terminating());
    for replica in 0..REPLICAS {
        platform.cluster.replica_mut(replica).exited().await;
    }
    platform.cluster.start_all().await;

    let channel = platform.cluster.channel(Service::Match);
    let auditor = CreateGuestRequest { name: "auditor".to_owned() };
    let token = AccountServiceClient::new(channel.clone()).create_guest(auditor).await.unwrap().into_inner().token;
    let matches = MatchServiceClient::new(channel);
    let tables =
        stream::iter(tables).map(|table_log| read_table(matches.clone(), &table_log.table.code, &token, patience));

    let ids = sqlx::query_scalar("SELECT id::text FROM match.games").fetch_all(&platform.database).await.unwrap();
    let games = stream::iter(ids).map(async |game_id: String| {
        let reply = matches.clone().get_game(GetGameRequest { game_id: game_id.clone() }).await;
        (game_id, reply.map(|reply| reply.into_inner().game.unwrap_or_default()))
    });
    Stored {
        tables: tables.buffered(AT_ONCE).collect().await,
        games: games.buffered(AT_ONCE).collect().await,
        leaderboard: read_leaderboard(platform.cluster.channel(Service::Leaderboard)).await,
        games_counted,
    }
}

async fn read_table(
    mut matches: MatchServiceClient<Channel>,
    code: &str,
    token: &str,
    patience: Duration,
) -> Result<StoredTable, Status> {
    let mut read = async || {
        let look = GetTableRequest { code: code.to_owned(), ..Default::default() };
        let state = matches.get_table(signed(look, token)).await?.into_inner();
        let watch = WatchRequest { code: code.to_owned(), ..Default::default() };
        let mut replies = matches.watch(signed(watch, token)).await?.into_inner();
        let mut events: Vec<Event> = Vec::new();
        while events.last().is_none_or(|last| last.seq < state.seq) {
            events.extend(replies.message().await?.ok_or_else(|| Status::data_loss("the events end early"))?.event);
        }
        Ok::<_, Status>(StoredTable { room: state.table.unwrap_or_default(), log: StreamLog { after_seq: 0, events } })
    };
    let started = Instant::now();
    loop {
        let attempt = tokio::time::timeout(patience, read()).await;
        match attempt.unwrap_or_else(|_| Err(Status::deadline_exceeded("the events stop short"))) {
            Err(status) if status.code() == Code::Unavailable && started.elapsed() < patience => {
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
            outcome => return outcome,
        }
    }
}

async fn read_leaderboard(channel: Channel) -> Vec<(Variant, Entry)> {
    let (mut boards, mut entries) = (LeaderboardServiceClient::new(channel), Vec::new());
    for variant in (1..).map_while(|number| Variant::try_from(number).ok()) {
        let mut request = GetLeaderboardRequest { page_size: 100, variant: variant.into(), ..Default::default() };
        loop {
            let page = boards.get_leaderboard(request.clone()).await.unwrap().into_inner();
            entries.extend(page.entries.into_iter().map(|entry| (variant, entry)));
            request.page_token = page.next_page_token;
            if request.page_token.is_empty() {
                break;
            }
        }
    }
    entries
}
