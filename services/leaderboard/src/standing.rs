//! A player's totals on one board, and how a game changes them.

use sqlx::{PgConnection, PgExecutor};
use uuid::Uuid;

use crate::board::BoardId;
use crate::calendar::Period::{self, AllTime, Day, Month, Week};
use crate::calendar::{ByPeriod, Starts};
use crate::column::column;
use crate::game::{Game, Name};
use crate::rating::{NEWCOMER, Rating};

/// Totals stop here, far beyond any real play, so that no result can make them overflow.
pub const LARGEST_SCORE: i64 = 1 << 62;

/// What a player did in one period.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub starts: i32,
    pub score: i64,
    pub games: i32,
    pub wins: i32,
}

#[derive(Clone, Debug)]
pub struct Standing {
    pub player: Uuid,
    pub board: BoardId,
    pub name: Name,
    pub rating: Rating,
    /// All time, and the latest day, week and month with a game.
    pub tallies: ByPeriod<Tally>,
    pub landlord_games: i32,
    pub landlord_wins: i32,
    pub bombs: i32,
    pub springs: i32,
}

impl Standing {
    pub fn new(player: Uuid, board: BoardId, name: Name) -> Self {
        let (rating, tallies) = (NEWCOMER, ByPeriod::default());
        Self { player, board, name, rating, tallies, landlord_games: 0, landlord_wins: 0, bombs: 0, springs: 0 }
    }

    /// Counts the seat at `index` in a game that was played in the periods `starts`.
    pub fn count(&mut self, game: &Game, index: usize, starts: Starts) {
        let seat = &game.seats[index];
        let (points, won) = (seat.delta / i64::from(game.details.stake), i32::from(seat.won));
        for period in Period::ALL {
            let tally = &mut self.tallies[period];
            if tally.starts < starts[period] {
                *tally = Tally { starts: starts[period], ..Tally::default() };
            }
            // A game delivered late may belong to a period that is over, and that no board shows any more.
            if tally.starts == starts[period] {
                tally.score = tally.score.saturating_add(points).clamp(-LARGEST_SCORE, LARGEST_SCORE);
                tally.games += 1;
                tally.wins += won;
            }
        }
        if index == game.landlord {
            self.landlord_games += 1;
            self.landlord_wins += won;
        }
        self.bombs = self.bombs.saturating_add(seat.bombs);
        self.springs += won * i32::from(game.details.spring || game.details.anti_spring);
        // A guest's name gains a suffix or is registered, and an older game must undo neither. Other changes come by `rename`.
        let gains_suffix = seat.name.text.strip_prefix(&self.name.text).is_some_and(|rest| rest.starts_with('#'));
        if !self.name.registered && (seat.name.registered || gains_suffix) {
            self.name = seat.name.clone();
        }
    }
}

/// The rows of `players`, on every board.
pub async fn load(database: impl PgExecutor<'_>, players: &[Uuid]) -> sqlx::Result<Vec<Standing>> {
    sqlx::query!(
        "SELECT player_id, board, name, registered, rating, uncertainty, score, games, wins,
            day, day_score, day_games, day_wins, week, week_score, week_games, week_wins,
            month, month_score, month_games, month_wins, landlord_games, landlord_wins, bombs, springs
        FROM leaderboard.board_standings WHERE player_id = ANY($1)",
        players
    )
    .map(|row| Standing {
        player: row.player_id,
        board: BoardId(row.board),
        name: Name { text: row.name, registered: row.registered },
        rating: Rating { rating: row.rating, uncertainty: row.uncertainty },
        tallies: ByPeriod([
            Tally { starts: 0, score: row.score, games: row.games, wins: row.wins },
            Tally { starts: row.day, score: row.day_score, games: row.day_games, wins: row.day_wins },
            Tally { starts: row.week, score: row.week_score, games: row.week_games, wins: row.week_wins },
            Tally { starts: row.month, score: row.month_score, games: row.month_games, wins: row.month_wins },
        ]),
        landlord_games: row.landlord_games,
        landlord_wins: row.landlord_wins,
        bombs: row.bombs,
        springs: row.springs,
    })
    .fetch_all(database)
    .await
}

/// Changes the name on the player's rows, which keep their places, and says whether they have any.
pub async fn rename(connection: &mut PgConnection, player: Uuid, name: &Name) -> sqlx::Result<bool> {
    let query = sqlx::query!(
        "UPDATE leaderboard.board_standings SET name = $2, registered = $3 WHERE player_id = $1",
        player,
        name.text,
        name.registered,
    );
    Ok(query.execute(connection).await?.rows_affected() > 0)
}

/// Writes whole rows, so the caller must have held the writers' lock since it loaded them.
pub async fn save(connection: &mut PgConnection, rows: &[Standing]) -> sqlx::Result<()> {
    let starts = |period: Period| column(rows, |row| row.tallies[period].starts);
    let scores = |period: Period| column(rows, |row| row.tallies[period].score);
    let games = |period: Period| column(rows, |row| row.tallies[period].games);
    let wins = |period: Period| column(rows, |row| row.tallies[period].wins);
    let (players, boards) = (column(rows, |row| row.player), column(rows, |row| row.board.0));
    // No one index covers every board, so there can be no `ON CONFLICT`. The subquery is kept from becoming a join.
    sqlx::query!(
        "DELETE FROM leaderboard.board_standings
        WHERE player_id = ANY($1) AND ((player_id, board) IN (SELECT unnest($1), unnest($2::int[]))) IS TRUE",
        &players,
        &boards,
    )
    .execute(&mut *connection)
    .await?;
    sqlx::query!(
        "INSERT INTO leaderboard.board_standings (
            player_id, board, name, registered, rating, uncertainty, score, games, wins,
            day, day_score, day_games, day_wins, week, week_score, week_games, week_wins,
            month, month_score, month_games, month_wins, landlord_games, landlord_wins, bombs, springs)
        SELECT unnest($1::uuid[]), unnest($2::int[]), unnest($3::text[]), unnest($4::bool[]),
            unnest($5::float8[]), unnest($6::float8[]), unnest($7::int8[]), unnest($8::int[]), unnest($9::int[]),
            unnest($10::int[]), unnest($11::int8[]), unnest($12::int[]), unnest($13::int[]),
            unnest($14::int[]), unnest($15::int8[]), unnest($16::int[]), unnest($17::int[]),
            unnest($18::int[]), unnest($19::int8[]), unnest($20::int[]), unnest($21::int[]),
            unnest($22::int[]), unnest($23::int[]), unnest($24::int[]), unnest($25::int[])",
        &players,
        &boards,
        &column(rows, |row| row.name.text.as_str()) as &[&str],
        &column(rows, |row| row.name.registered),
        &column(rows, |row| row.rating.rating),
        &column(rows, |row| row.rating.uncertainty),
        &scores(AllTime),
        &games(AllTime),
        &wins(AllTime),
        &starts(Day),
        &scores(Day),
        &games(Day),
        &wins(Day),
        &starts(Week),
        &scores(Week),
        &games(Week),
        &wins(Week),
        &starts(Month),
        &scores(Month),
        &games(Month),
        &wins(Month),
        &column(rows, |row| row.landlord_games),
        &column(rows, |row| row.landlord_wins),
        &column(rows, |row| row.bombs),
        &column(rows, |row| row.springs),
    )
    .execute(connection)
    .await?;
    Ok(())
}
