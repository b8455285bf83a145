//! What the public calls read.

use ddz_proto::v1;
use ddz_runtime::database;
use ddz_wire::{Reason, Refusal, decode};
use jiff::Timestamp;
use prost_types::Timestamp as Time;
use uuid::Uuid;

use crate::board::{Ranking, Variant};
use crate::calendar::Period;
use crate::game::{Name, id};
use crate::lines::{Anchor, Line, Position};
use crate::service::Leaderboard;
use crate::standing::{self, Standing};
use crate::{history, page_token, past, rating};

const MOST_NEIGHBOURS: i32 = 50;
/// The start of the year 9000. The calendar needs room to end a period.
const LAST_SECOND: i64 = 221_845_392_000;

pub async fn read<T>(query: impl Future<Output = sqlx::Result<T>>) -> Result<T, Refusal> {
    database::run(query).await.map_err(database::unavailable)
}

/// A time that a request may leave out.
pub fn moment(field: &str, time: Option<Time>) -> Result<Option<Timestamp>, Refusal> {
    let read = |time: Time| {
        let moment = Timestamp::new(time.seconds, time.nanos).ok().filter(|_| (0..LAST_SECOND).contains(&time.seconds));
        moment.ok_or_else(|| {
            Refusal::bad_field(field, "give a time from 1970 to 8999", "应为 1970 年到 8999 年之间的时间")
        })
    };
    time.map(read).transpose()
}

impl Leaderboard {
    pub(crate) async fn page(&self, request: v1::GetLeaderboardRequest) -> Result<v1::GetLeaderboardResponse, Refusal> {
        let (ranking, [starts_at, ends_at]) =
            self.ranking(request.variant, request.board, request.period, request.at)?;
        let size = decode::page_size(request.page_size)?;
        let from = page_token::read(&self.list_name(ranking), &request.page_token)?;
        let from = from.map_or(Position::TOP, |(score, arrival)| Position { score, arrival });
        let mut lines = self.lines(ranking, Anchor::Position(from), 0, size + 1).await?;
        let next_page_token = end_page(&self.list_name(ranking), &mut lines, size as usize);
        let entries = lines.into_iter().map(|line| line.entry).collect();
        Ok(v1::GetLeaderboardResponse { entries, next_page_token, starts_at, ends_at })
    }

    pub(crate) async fn standing(&self, request: v1::GetStandingRequest) -> Result<v1::GetStandingResponse, Refusal> {
        let player = id("player_id", &request.player_id)?;
        let (ranking, [starts_at, ends_at]) =
            self.ranking(request.variant, request.board, request.period, request.at)?;
        let around = decode::within("around", request.around.min(MOST_NEIGHBOURS), 0..=MOST_NEIGHBOURS)?;
        let mut lines = self.lines(ranking, Anchor::Player(player), around, around + 2).await?;
        let own = lines.iter().position(|line| line.player == player).ok_or_else(not_listed)?;
        let next_page_token = end_page(&self.list_name(ranking), &mut lines, own + 1 + around as usize);
        let mut entries = lines.into_iter().map(|line| line.entry);
        let (above, entry, below) = (entries.by_ref().take(own).collect(), entries.next(), entries.collect());
        Ok(v1::GetStandingResponse { above, entry, below, next_page_token, starts_at, ends_at })
    }

    pub(crate) async fn stats(
        &self,
        request: v1::GetPlayerStatsRequest,
    ) -> Result<v1::GetPlayerStatsResponse, Refusal> {
        let (all, ranked) = self.rows(id("player_id", &request.player_id)?, Variant::read(request.variant)?).await?;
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

    pub(crate) async fn games(
        &self,
        request: v1::ListPlayerGamesRequest,
    ) -> Result<v1::ListPlayerGamesResponse, Refusal> {
        let player = id("player_id", &request.player_id)?;
        let size = decode::page_size(request.page_size)?;
        let list = player.to_string();
        let cursor = page_token::read(&list, &request.page_token)?.unwrap_or(history::NEWEST);
        let variant = Some(Variant::read(request.variant)?).filter(|_| !request.all_variants);
        let mut keys = read(history::page(&self.pool, player, variant, cursor, size + 1)).await?;
        let next_page_token = cut(&mut keys, size as usize).map(|&last| page_token::write(&list, last));
        let games = read(history::read(&self.pool, &keys)).await?;
        let withheld = games.iter().filter(|game| game.withheld).map(|game| game.settled.game_id.clone());
        Ok(v1::ListPlayerGamesResponse {
            next_page_token: next_page_token.unwrap_or_default(),
            withheld_game_ids: withheld.collect(),
            games: games.into_iter().map(|game| game.settled).collect(),
        })
    }

    /// The ranking that a request names, and when it begins and ends.
    fn ranking(
        &self,
        variant: i32,
        board: i32,
        period: i32,
        at: Option<Time>,
    ) -> Result<(Ranking, [Option<Time>; 2]), Refusal> {
        let variant = Variant::read(variant)?;
        let board = match decode::known("board", board)? {
            v1::Board::Unspecified | v1::Board::All => variant.all_games(),
            v1::Board::Ranked => variant.ranked_games(),
        };
        let period = match decode::known("period", period)? {
            v1::Period::Unspecified | v1::Period::AllTime => Period::AllTime,
            v1::Period::Day => Period::Day,
            v1::Period::Week => Period::Week,
            v1::Period::Month => Period::Month,
        };
        let at = moment("at", at)?.unwrap_or_else(Timestamp::now);
        let time = |moment: Timestamp| Some(Time { seconds: moment.as_second(), nanos: 0 });
        let bounds = self.calendar.bounds(period, at).map(|bounds| [bounds.start, bounds.end].map(time));
        Ok((Ranking { period, starts: self.calendar.starts(at)[period], board }, bounds.unwrap_or_default()))
    }

    fn is_current(&self, ranking: Ranking) -> bool {
        ranking.starts == self.calendar.starts(Timestamp::now())[ranking.period]
    }

    async fn lines(&self, ranking: Ranking, anchor: Anchor, above: u32, from: u32) -> Result<Vec<Line>, Refusal> {
        if self.is_current(ranking) {
            return read(ranking.lines(&self.pool, anchor, above, from)).await;
        }
        let _turn = self.past_reads.acquire().await;
        read(past::lines(ranking, &self.pool, anchor, above, from)).await
    }

    /// Names a ranking in its page tokens. Equals are in another order once the period has ended.
    fn list_name(&self, ranking: Ranking) -> String {
        let ended = if self.is_current(ranking) { "" } else { ".ended" };
        format!("{}.{}.{}{ended}", ranking.board.0, ranking.period as u8, ranking.starts)
    }

    /// A player's row for all games of a variant, and their ranked one, which is a newcomer's if they have none.
    pub(crate) async fn rows(&self, player: Uuid, variant: Variant) -> Result<(Option<Standing>, Standing), Refusal> {
        let rows = read(standing::load(&self.pool, &[player])).await?;
        let row = |board| rows.iter().find(|row| row.board.public() == board).cloned();
        let ranked = variant.ranked_games();
        Ok((row(variant.all_games()), row(ranked).unwrap_or_else(|| Standing::new(player, ranked, Name::default()))))
    }
}

/// Cuts `items` down to `size`, and gives the last one kept if more followed it.
fn cut<T>(items: &mut Vec<T>, size: usize) -> Option<&T> {
    let more = items.len() > size;
    items.truncate(size);
    items.last().filter(|_| more)
}

/// Cuts `lines` down to `size`, and gives the token for what follows.
fn end_page(list: &str, lines: &mut Vec<Line>, size: usize) -> String {
    let next = cut(lines, size).map(|last| last.position.next());
    next.map(|next| page_token::write(list, (next.score, next.arrival))).unwrap_or_default()
}

fn role(games: i32, wins: i32) -> v1::RoleStats {
    v1::RoleStats { games, wins, win_rate: f64::from(wins) / f64::from(games.max(1)) }
}

fn not_listed() -> Refusal {
    let english = "no game of this player counts here yet; ask again after one has settled";
    Refusal::new(Reason::PlayerNotFound, english, "这位玩家还没有计入此榜的对局；请在对局结算后再查")
}
