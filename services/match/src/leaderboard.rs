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
const NEWCOMER_RATING: i32 = 1500;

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

    /// A player's totals, if they have any, and a page of their games.
    pub async fn history(
        &self,
        player: Uuid,
        page_size: i32,
        page_token: String,
    ) -> Result<(Option<v1::GetPlayerStatsResponse>, v1::ListPlayerGamesResponse), Refusal> {
        let games = Some(v1::ListPlayerGamesRequest { player_id: player.to_string(), page_size, page_token });
        match within(DEADLINE, self.0.clone().get_history(internal::GetHistoryRequest { games })).await {
            Ok(history) => Ok((history.stats, history.games.unwrap_or_default())),
            Err(status) if status.code() == Code::InvalidArgument => Err(refusals::bad_page_token()),
            Err(_) => Err(Refusal::unavailable()),
        }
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
