//! The calls of both services.

use ddz_proto::internal::settlement_service_server::{SettlementService, SettlementServiceServer};
use ddz_proto::v1::leaderboard_service_server::{LeaderboardService, LeaderboardServiceServer};
use ddz_proto::{internal, v1};
use ddz_runtime::database;
use ddz_wire::{Language, Reason, Refusal, decode};
use jiff::Timestamp;
use prost_types::Timestamp as Time;
use tonic::{Request, Response, Status};
use uuid::Uuid;

use crate::board::{BoardId, Ranking};
use crate::calendar::Period;
use crate::game::{Game, Name, id};
use crate::lines::{Anchor, Line, Position};
use crate::service::Leaderboard;
use crate::standing::{self, Standing};
use crate::{erasure, history, page_token, rating};

const LARGEST_BATCH: usize = 1000;
const MOST_NEIGHBOURS: i32 = 50;

type Reply<T> = Result<Response<T>, Status>;

#[tonic::async_trait]
impl LeaderboardService for Leaderboard {
    async fn get_leaderboard(&self, request: Request<v1::GetLeaderboardRequest>) -> Reply<v1::GetLeaderboardResponse> {
        answer(request, |request| self.page(request)).await
    }

    async fn get_standing(&self, request: Request<v1::GetStandingRequest>) -> Reply<v1::GetStandingResponse> {
        answer(request, |request| self.standing(request)).await
    }

    async fn get_player_stats(&self, request: Request<v1::GetPlayerStatsRequest>) -> Reply<v1::GetPlayerStatsResponse> {
        answer(request, |request| self.stats(request)).await
    }

    async fn list_player_games(
        &self,
        request: Request<v1::ListPlayerGamesRequest>,
    ) -> Reply<v1::ListPlayerGamesResponse> {
        answer(request, |request| self.games(request)).await
    }
}

#[tonic::async_trait]
impl SettlementService for Leaderboard {
    async fn settle(&self, request: Request<internal::SettleRequest>) -> Reply<internal::SettleResponse> {
        answer(request, |request| async {
            let stored = self.writer.settle(checked(request.games)?).await?;
            metrics::counter!("ddz_leaderboard_games_total").increment(stored as u64);
            Ok(internal::SettleResponse { stored: stored as i32 })
        })
        .await
    }

    async fn rename(&self, request: Request<internal::RenameRequest>) -> Reply<internal::RenameResponse> {
        answer(request, |request| async {
            let player = request.player.unwrap_or_default();
            self.writer.rename(id("player.id", &player.id)?, Name::of(player)?).await?;
            Ok(internal::RenameResponse {})
        })
        .await
    }

    async fn erase_name(&self, request: Request<internal::EraseNameRequest>) -> Reply<internal::EraseNameResponse> {
        answer(request, |request| async {
            let player = request.player.unwrap_or_default();
            let (player, name) = (id("player.id", &player.id)?, Name::of(player)?);
            self.writer.rename(player, name.clone()).await?;
            while read(erasure::rename_some_seats(&self.pool, player, &name)).await? > 0 {}
            Ok(internal::EraseNameResponse {})
        })
        .await
    }

    async fn get_history(&self, request: Request<internal::GetHistoryRequest>) -> Reply<internal::GetHistoryResponse> {
        answer(request, |request| async {
            let page = request.games.unwrap_or_default();
            let stats = match self.stats(v1::GetPlayerStatsRequest { player_id: page.player_id.clone() }).await {
                Err(refusal) if refusal.reason() == Reason::PlayerNotFound => None,
                stats => Some(stats?),
            };
            Ok(internal::GetHistoryResponse { stats, games: Some(self.games(page).await?) })
        })
        .await
    }

    async fn get_rating(&self, request: Request<internal::GetRatingRequest>) -> Reply<internal::GetRatingResponse> {
        answer(request, |request| async move {
            let (_, ranked) = self.rows(id("player_id", &request.player_id)?).await?;
            Ok(internal::GetRatingResponse { rating: rating::shown(ranked.rating.rating) })
        })
        .await
    }
}

async fn answer<In, Out, F>(request: Request<In>, handle: impl FnOnce(In) -> F) -> Reply<Out>
where
    F: Future<Output = Result<Out, Refusal>>,
{
    let language = Language::of_request(&request);
    handle(request.into_inner()).await.map(Response::new).map_err(|refusal| refusal.status(language))
}

async fn read<T>(query: impl Future<Output = sqlx::Result<T>>) -> Result<T, Refusal> {
    database::run(query).await.map_err(database::unavailable)
}

fn checked(games: Vec<v1::Settled>) -> Result<Vec<Game>, Refusal> {
    if games.len() > LARGEST_BATCH {
        let english = format!("send at most {LARGEST_BATCH} at once");
        return Err(Refusal::bad_field("games", english, format!("一次最多 {LARGEST_BATCH} 局")));
    }
    let games = games.into_iter().map(Game::try_from).enumerate();
    games.map(|(index, game)| game.map_err(|refusal| refusal.in_field(&format!("games[{index}]")))).collect()
}

impl Leaderboard {
    /// The public `LeaderboardService`.
    pub fn server(&self) -> LeaderboardServiceServer<Self> {
        LeaderboardServiceServer::new(self.clone())
    }

    /// The `SettlementService`. It trusts its callers, so it belongs on the internal port only.
    pub fn settlement_server(&self) -> SettlementServiceServer<Self> {
        SettlementServiceServer::new(self.clone())
    }

    async fn page(&self, request: v1::GetLeaderboardRequest) -> Result<v1::GetLeaderboardResponse, Refusal> {
        let (ranking, [starts_at, ends_at]) = self.current_ranking(request.board, request.period)?;
        let size = decode::page_size(request.page_size)?;
        let from = page_token::read(&list_name(ranking), &request.page_token)?;
        let from = from.map_or(Position::TOP, |(score, arrival)| Position { score, arrival });
        let mut lines = read(ranking.lines(&self.pool, Anchor::Position(from), 0, size + 1)).await?;
        let next_page_token = end_page(ranking, &mut lines, size as usize);
        let entries = lines.into_iter().map(|line| line.entry).collect();
        Ok(v1::GetLeaderboardResponse { entries, next_page_token, starts_at, ends_at })
    }

    async fn standing(&self, request: v1::GetStandingRequest) -> Result<v1::GetStandingResponse, Refusal> {
        let player = id("player_id", &request.player_id)?;
        let (ranking, [starts_at, ends_at]) = self.current_ranking(request.board, request.period)?;
        let around = decode::within("around", request.around.min(MOST_NEIGHBOURS), 0..=MOST_NEIGHBOURS)?;
        let mut lines = read(ranking.lines(&self.pool, Anchor::Player(player), around, around + 2)).await?;
        let own = lines.iter().position(|line| line.player == player).ok_or_else(not_listed)?;
        let next_page_token = end_page(ranking, &mut lines, own + 1 + around as usize);
        let mut entries = lines.into_iter().map(|line| line.entry);
        let (above, entry, below) = (entries.by_ref().take(own).collect(), entries.next(), entries.collect());
        Ok(v1::GetStandingResponse { above, entry, below, next_page_token, starts_at, ends_at })
    }

    async fn stats(&self, request: v1::GetPlayerStatsRequest) -> Result<v1::GetPlayerStatsResponse, Refusal> {
        let (all, ranked) = self.rows(id("player_id", &request.player_id)?).await?;
        let all = all.ok_or_else(not_listed)?;
        let total = all.tallies[Period::AllTime];
        Ok(v1::GetPlayerStatsResponse {
            player: Some(all.name.into_player(Some(all.player))),
            score: total.score,
            games: total.games,
            wins: total.wins,
            landlord: Some(role(all.landlord_games, all.landlord_wins)),
            farmer: Some(role(total.games - all.landlord_games, total.wins - all.landlord_wins)),
            bombs: all.bombs,
            springs: all.springs,
            rating: rating::shown(ranked.rating.rating),
            ranked_games: ranked.tallies[Period::AllTime].games,
        })
    }

    async fn games(&self, request: v1::ListPlayerGamesRequest) -> Result<v1::ListPlayerGamesResponse, Refusal> {
        let player = id("player_id", &request.player_id)?;
        let size = decode::page_size(request.page_size)?;
        let list = player.to_string();
        let cursor = page_token::read(&list, &request.page_token)?.unwrap_or(history::NEWEST);
        let mut games = read(history::list(&self.pool, player, cursor, size + 1)).await?;
        let next_page_token = cut(&mut games, size as usize).map(|&(last, _)| page_token::write(&list, last));
        Ok(v1::ListPlayerGamesResponse {
            next_page_token: next_page_token.unwrap_or_default(),
            games: games.into_iter().map(|(_, game)| game).collect(),
        })
    }

    /// The ranking that a request names, and when it begins and ends.
    fn current_ranking(&self, board: i32, period: i32) -> Result<(Ranking, [Option<Time>; 2]), Refusal> {
        let board = match decode::known("board", board)? {
            v1::Board::Unspecified | v1::Board::All => BoardId::ALL,
            v1::Board::Ranked => BoardId::RANKED,
        };
        let period = match decode::known("period", period)? {
            v1::Period::Unspecified | v1::Period::AllTime => Period::AllTime,
            v1::Period::Day => Period::Day,
            v1::Period::Week => Period::Week,
            v1::Period::Month => Period::Month,
        };
        let now = Timestamp::now();
        let time = |moment: Timestamp| Some(Time { seconds: moment.as_second(), nanos: 0 });
        let bounds = self.calendar.bounds(period, now).map(|bounds| [bounds.start, bounds.end].map(time));
        Ok((Ranking { period, starts: self.calendar.starts(now)[period], board }, bounds.unwrap_or_default()))
    }

    /// A player's row for all games, and their ranked one, which is a newcomer's if they have none.
    async fn rows(&self, player: Uuid) -> Result<(Option<Standing>, Standing), Refusal> {
        let rows = read(standing::load(&self.pool, &[player])).await?;
        let row = |board| rows.iter().find(|row| row.board == board).cloned();
        Ok((
            row(BoardId::ALL),
            row(BoardId::RANKED).unwrap_or_else(|| Standing::new(player, BoardId::RANKED, Name::default())),
        ))
    }
}

/// Cuts `items` down to `size`, and gives the last one kept if more followed it.
fn cut<T>(items: &mut Vec<T>, size: usize) -> Option<&T> {
    let more = items.len() > size;
    items.truncate(size);
    items.last().filter(|_| more)
}

/// Cuts `lines` down to `size`, and gives the token for what follows.
fn end_page(ranking: Ranking, lines: &mut Vec<Line>, size: usize) -> String {
    let next = cut(lines, size).map(|last| last.position.next());
    next.map(|next| page_token::write(&list_name(ranking), (next.score, next.arrival))).unwrap_or_default()
}

fn list_name(ranking: Ranking) -> String {
    format!("{}.{}.{}", ranking.board.0, ranking.period as u8, ranking.starts)
}

fn role(games: i32, wins: i32) -> v1::RoleStats {
    v1::RoleStats { games, wins, win_rate: f64::from(wins) / f64::from(games.max(1)) }
}

fn not_listed() -> Refusal {
    let english = "no game of this player counts here yet; ask again after one has settled";
    Refusal::new(Reason::PlayerNotFound, english, "这位玩家还没有计入此榜的对局；请在对局结算后再查")
}
