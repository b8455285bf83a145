//! A player's totals on one board, and how a game changes them.

use ddz_rules::Seat;
use sqlx::{PgConnection, PgExecutor};
use uuid::Uuid;

use crate::calendar::Period::{self, AllTime, Day, Month, Week};
use crate::calendar::{ByPeriod, Starts};
use crate::column;
use crate::game::{Game, Name};
use crate::rating::{NEWCOMER, Rating};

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
    /// Whether this is the ranked board's row. Only there does the rating change.
    pub ranked: bool,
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
    pub fn new(player: Uuid, ranked: bool, name: Name) -> Self {
        let (rating, tallies) = (NEWCOMER, ByPeriod::default());
        Self { player, ranked, name, rating, tallies, landlord_games: 0, landlord_wins: 0, bombs: 0, springs: 0 }
    }

    /// Counts `seat`'s part in a game that was played in the periods `starts`.
    pub fn count(&mut self, game: &Game, seat: Seat, starts: Starts) {
        let sitter = &game.seats[seat];
        let won = i32::from(game.won(seat));
        for period in Period::ALL {
            let tally = &mut self.tallies[period];
            if tally.starts < starts[period] {
                *tally = Tally { starts: starts[period], ..Tally::default() };
            }
            // A game delivered late may belong to a period that is over, and that no board shows any more.
            if tally.starts == starts[period] {
                tally.score += sitter.delta / i64::from(game.stake);
                tally.games += 1;
                tally.wins += won;
            }
        }
        if seat == game.outcome.landlord {
            self.landlord_games += 1;
            self.landlord_wins += won;
        }
        self.bombs += sitter.bombs;
        self.springs += won * i32::from(game.outcome.spring);
        // A guest's name gains a suffix or is registered, and an older game must undo neither.
        if !self.name.registered && (sitter.name.registered || sitter.name.text.len() > self.name.text.len()) {
            self.name = sitter.name.clone();
        }
    }
}

/// The rows of `players`, on both boards.
pub async fn load(database: impl PgExecutor<'_>, players: &[Uuid]) -> sqlx::Result<Vec<Standing>> {
    sqlx::query!(
        "SELECT player_id, ranked, name, registered, rating, uncertainty, score, games, wins,
            day, day_score, day_games, day_wins, week, week_score, week_games, week_wins,
            month, month_score, month_games, month_wins, landlord_games, landlord_wins, bombs, springs
        FROM leaderboard.standings WHERE player_id = ANY($1)",
        players
    )
    .map(|row| Standing {
        player: row.player_id,
        ranked: row.ranked,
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
        "UPDATE leaderboard.standings SET name = $2, registered = $3 WHERE player_id = $1",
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
    sqlx::query!(
        "INSERT INTO leaderboard.standings (
            player_id, ranked, name, registered, rating, uncertainty, score, games, wins,
            day, day_score, day_games, day_wins, week, week_score, week_games, week_wins,
            month, month_score, month_games, month_wins, landlord_games, landlord_wins, bombs, springs)
        SELECT unnest($1::uuid[]), unnest($2::bool[]), unnest($3::text[]), unnest($4::bool[]),
            unnest($5::float8[]), unnest($6::float8[]), unnest($7::int8[]), unnest($8::int[]), unnest($9::int[]),
            unnest($10::int[]), unnest($11::int8[]), unnest($12::int[]), unnest($13::int[]),
            unnest($14::int[]), unnest($15::int8[]), unnest($16::int[]), unnest($17::int[]),
            unnest($18::int[]), unnest($19::int8[]), unnest($20::int[]), unnest($21::int[]),
            unnest($22::int[]), unnest($23::int[]), unnest($24::int[]), unnest($25::int[])
        ON CONFLICT (player_id, ranked) DO UPDATE SET
            arrival = excluded.arrival, name = excluded.name, registered = excluded.registered,
            rating = excluded.rating, uncertainty = excluded.uncertainty,
            score = excluded.score, games = excluded.games, wins = excluded.wins,
            day = excluded.day, day_score = excluded.day_score,
            day_games = excluded.day_games, day_wins = excluded.day_wins,
            week = excluded.week, week_score = excluded.week_score,
            week_games = excluded.week_games, week_wins = excluded.week_wins,
            month = excluded.month, month_score = excluded.month_score,
            month_games = excluded.month_games, month_wins = excluded.month_wins,
            landlord_games = excluded.landlord_games, landlord_wins = excluded.landlord_wins,
            bombs = excluded.bombs, springs = excluded.springs",
        &column(rows, |row| row.player),
        &column(rows, |row| row.ranked),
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
