//! What the match service tells the leaderboard, and asks of it.

use std::time::Duration;

use ddz_proto::internal::{self, settlement_service_client::SettlementServiceClient};
use ddz_proto::v1;
use ddz_rules::Variant;
use ddz_runtime::internal::Channel;
use ddz_table::Person;
use ddz_wire::{Refusal, encode};
use tokio::time::timeout;
use tonic::{Code, Response, Status};
use uuid::Uuid;

use crate::feed::{Consumer, Entry, NotTaken, What};
use crate::{refusals, render};

const DEADLINE: Duration = Duration::from_secs(5);
const RATING_DEADLINE: Duration = Duration::from_secs(1);
/// For one step, which the leaderboard gives a minute.
const REBUILD_DEADLINE: Duration = Duration::from_secs(70);
const NEWCOMER_RATING: i32 = 1500;

#[derive(Clone)]
pub(crate) struct Leaderboard(SettlementServiceClient<Channel>);

impl Consumer for Leaderboard {
    const NAME: &str = "leaderboard";
    const BACKLOG_GAUGE: &str = "ddz_unsettled_games";

    async fn take(&self, entries: &[Entry]) -> Result<(), NotTaken> {
        let (mut games, mut game_ids) = (Vec::new(), Vec::new());
        for entry in entries {
            match &entry.what {
                What::Settled(game) => games.push(render::score(&game.result)),
                What::Voided { game_id, .. } => game_ids.push(game_id.to_string()),
                What::Closed { .. } => {}
            }
        }
        // Release 0.1.0 would count any game in Settle as classic. It lacks the other two calls, so what they carry is
        // set aside until a newer leaderboard answers. Any of the three may repeat, and in any order.
        let (classic, variants): (Vec<_>, Vec<_>) = games.into_iter().partition(|game| game.variant == 0);
        let mut client = self.0.clone();
        if !classic.is_empty() {
            within(DEADLINE, client.settle(internal::SettleRequest { games: classic })).await.map_err(not_taken)?;
        }
        if !variants.is_empty() {
            let request = internal::SettleVariantsRequest { games: variants };
            within(DEADLINE, client.settle_variants(request)).await.map_err(not_taken)?;
        }
        if !game_ids.is_empty() {
            within(DEADLINE, client.void(internal::VoidRequest { game_ids })).await.map_err(not_taken)?;
        }
        Ok(())
    }
}

fn not_taken(status: Status) -> NotTaken {
    match status.code() {
        Code::InvalidArgument => NotTaken::Refused(status.message().into()),
        Code::Unimplemented => NotTaken::Refused("the leaderboard service is too old for this; upgrade it".into()),
        _ => NotTaken::Unavailable(status.to_string()),
    }
}

/// What the operator asks for.
impl Leaderboard {
    /// Those of these games that count, and those that are void.
    pub async fn find_games(&self, ids: &[Uuid]) -> Result<(Vec<Uuid>, Vec<Uuid>), Refusal> {
        let game_ids = ids.iter().map(Uuid::to_string).collect();
        let request = internal::FindGamesRequest { game_ids, ..Default::default() };
        let found = ask(DEADLINE, self.0.clone().find_games(request)).await?;
        Ok((uuids(&found.game_ids), uuids(&found.void_game_ids)))
    }

    pub async fn games_of(&self, player: Uuid, limit: usize) -> Result<Vec<Uuid>, Refusal> {
        let request =
            internal::FindGamesRequest { player_id: player.into(), limit: limit as i32, game_ids: Vec::new() };
        Ok(uuids(&ask(DEADLINE, self.0.clone().find_games(request)).await?.game_ids))
    }

    pub async fn set_listed(&self, player: Uuid, listed: bool) -> Result<(), Refusal> {
        let request = internal::SetListedRequest { player_id: player.into(), listed };
        ask(DEADLINE, self.0.clone().set_listed(request)).await.map(drop)
    }

    pub async fn rebuild(&self, step: String) -> Result<internal::RebuildResponse, Refusal> {
        ask(REBUILD_DEADLINE, self.0.clone().rebuild(internal::RebuildRequest { step })).await
    }

    pub async fn odd_pairs(&self, request: v1::ListOddPairsRequest) -> Result<v1::ListOddPairsResponse, Refusal> {
        let request = internal::RankPairsRequest { request: Some(request) };
        Ok(ask(DEADLINE, self.0.clone().rank_pairs(request)).await?.reply.unwrap_or_default())
    }
}

fn uuids(ids: &[String]) -> Vec<Uuid> {
    ids.iter().filter_map(|id| id.parse().ok()).collect()
}

/// For a request that has been checked, so that any failure is the leaderboard's.
async fn ask<T>(deadline: Duration, call: impl Future<Output = Result<Response<T>, Status>>) -> Result<T, Refusal> {
    within(deadline, call).await.map_err(|status| {
        tracing::warn!(%status, "the leaderboard did not answer");
        Refusal::unavailable()
    })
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

    /// A player's classic totals, if they have any, and a page of their games of every variant.
    pub async fn history(
        &self,
        player: Uuid,
        page_size: i32,
        page_token: String,
    ) -> Result<(Option<v1::GetPlayerStatsResponse>, v1::ListPlayerGamesResponse), Refusal> {
        let player_id = player.to_string();
        let games =
            Some(v1::ListPlayerGamesRequest { player_id, page_size, page_token, variant: 0, all_variants: true });
        match within(DEADLINE, self.0.clone().get_history(internal::GetHistoryRequest { games })).await {
            Ok(history) => Ok((history.stats, history.games.unwrap_or_default())),
            Err(status) if status.code() == Code::InvalidArgument => Err(refusals::bad_page_token()),
            Err(_) => Err(Refusal::unavailable()),
        }
    }

    /// A player's totals in each variant but classic that they have played.
    pub async fn variant_stats(&self, player: Uuid) -> Result<Vec<v1::VariantStats>, Refusal> {
        let mut all = Vec::new();
        for variant in (v1::Variant::Classic as i32 + 1..).take_while(|&number| v1::Variant::try_from(number).is_ok()) {
            let page = v1::ListPlayerGamesRequest {
                player_id: player.to_string(),
                page_size: 1,
                variant,
                ..Default::default()
            };
            let history =
                within(DEADLINE, self.0.clone().get_history(internal::GetHistoryRequest { games: Some(page) })).await;
            let stats = history.map_err(|_| Refusal::unavailable())?.stats;
            all.extend(stats.is_some().then_some(v1::VariantStats { variant, stats }));
        }
        Ok(all)
    }

    pub async fn erase_name(&self, player: Uuid) -> Result<(), Refusal> {
        let request = internal::EraseNameRequest { player: Some(render::person(&Person::erased(player))) };
        let erased = within(DEADLINE, self.0.clone().erase_name(request)).await;
        erased.map(drop).map_err(|status| {
            tracing::warn!(%status, "the leaderboard has yet to erase a deleted player's name");
            Refusal::unavailable()
        })
    }

    pub async fn rename(&self, person: &Person) -> Result<(), Status> {
        let request = internal::RenameRequest { player: Some(render::person(person)) };
        within(DEADLINE, self.0.clone().rename(request)).await.map(drop)
    }
}

async fn within<T>(deadline: Duration, call: impl Future<Output = Result<Response<T>, Status>>) -> Result<T, Status> {
    let answer =
        timeout(deadline, call).await.map_err(|_| Status::deadline_exceeded("the leaderboard took too long"))?;
    Ok(answer?.into_inner())
}
