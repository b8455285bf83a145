//! The calls of both services.

use ddz_proto::internal::settlement_service_server::SettlementService;
use ddz_proto::v1::leaderboard_service_server::LeaderboardService;
use ddz_proto::{internal, v1};
use ddz_runtime::database;
use ddz_wire::{Language, Reason, Refusal, decode};
use jiff::Timestamp;
use tonic::{Request, Response, Status};
use uuid::Uuid;

use crate::board::{Anchor, Board, Line, Place};
use crate::calendar::Period;
use crate::game::{Game, Name, id};
use crate::standing::{self, Standing};
use crate::{Leaderboard, history, rating, token};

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
    async fn page(&self, request: v1::GetLeaderboardRequest) -> Result<v1::GetLeaderboardResponse, Refusal> {
        let board = self.board(request.board, request.period)?;
        let size = decode::page_size(request.page_size)?;
        let place = token::read(&list_name(board), &request.page_token)?;
        let place = place.map_or(Place::TOP, |(score, arrival)| Place { score, arrival });
        let mut lines = read(board.lines(&self.pool, Anchor::Place(place), 0, size + 1)).await?;
        let next_page_token = end_page(board, &mut lines, size as usize);
        Ok(v1::GetLeaderboardResponse {
            entries: lines.into_iter().map(|line| line.entry).collect(),
            next_page_token,
            ..Default::default()
        })
    }

    async fn standing(&self, request: v1::GetStandingRequest) -> Result<v1::GetStandingResponse, Refusal> {
        let player = id("player_id", &request.player_id)?;
        let board = self.board(request.board, request.period)?;
        let around = decode::within("around", request.around.min(MOST_NEIGHBOURS), 0..=MOST_NEIGHBOURS)?;
        let mut lines = read(board.lines(&self.pool, Anchor::Player(player), around, around + 2)).await?;
        let own = lines.iter().position(|line| line.player == player).ok_or_else(not_listed)?;
        let next_page_token = end_page(board, &mut lines, own + 1 + around as usize);
        let mut entries = lines.into_iter().map(|line| line.entry);
        let above = entries.by_ref().take(own).collect();
        Ok(v1::GetStandingResponse {
            above,
            entry: entries.next(),
            below: entries.collect(),
            next_page_token,
            ..Default::default()
        })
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
        let place = token::read(&list, &request.page_token)?.unwrap_or(history::NEWEST);
        let mut games = read(history::list(&self.pool, player, place, size + 1)).await?;
        let next_page_token = cut(&mut games, size as usize).map(|&(last, _)| token::write(&list, last));
        Ok(v1::ListPlayerGamesResponse {
            next_page_token: next_page_token.unwrap_or_default(),
            games: games.into_iter().map(|(_, game)| game).collect(),
        })
    }

    fn board(&self, board: i32, period: i32) -> Result<Board, Refusal> {
        let ranked = decode::known::<v1::Board>("board", board)? == v1::Board::Ranked;
        let period = match decode::known("period", period)? {
            v1::Period::Unspecified | v1::Period::AllTime => Period::AllTime,
            v1::Period::Day => Period::Day,
            v1::Period::Week => Period::Week,
            v1::Period::Month => Period::Month,
        };
        Ok(Board { period, starts: self.calendar.starts(Timestamp::now())[period], ranked })
    }

    /// A player's row for all games, and their ranked one, which is a newcomer's if they have none.
    async fn rows(&self, player: Uuid) -> Result<(Option<Standing>, Standing), Refusal> {
        let rows = read(standing::load(&self.pool, &[player])).await?;
        let row = |ranked| rows.iter().find(|row| row.ranked == ranked).cloned();
        Ok((row(false), row(true).unwrap_or_else(|| Standing::new(player, true, Name::default()))))
    }
}

/// Cuts `items` down to `size`, and gives the last one kept if more followed it.
fn cut<T>(items: &mut Vec<T>, size: usize) -> Option<&T> {
    let more = items.len() > size;
    items.truncate(size);
    items.last().filter(|_| more)
}

/// Cuts `lines` down to `size`, and gives the token for what follows.
fn end_page(board: Board, lines: &mut Vec<Line>, size: usize) -> String {
    let next = cut(lines, size).map(|last| last.place.next());
    next.map(|next| token::write(&list_name(board), (next.score, next.arrival))).unwrap_or_default()
}

fn list_name(board: Board) -> String {
    format!("{}.{}.{}", u8::from(board.ranked), board.period as u8, board.starts)
}

fn role(games: i32, wins: i32) -> v1::RoleStats {
    v1::RoleStats { games, wins, win_rate: f64::from(wins) / f64::from(games.max(1)) }
}

fn not_listed() -> Refusal {
    let english = "no game of this player counts here yet; ask again after one has settled";
    Refusal::new(Reason::PlayerNotFound, english, "这位玩家还没有计入此榜的对局；请在对局结算后再查")
}
