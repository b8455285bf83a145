//! Days, weeks and months that have ended.
//!
//! A player's latest period stays in their standing until they play in a newer one, and then moves to `past_tallies`.
//! So nothing has to happen at midnight, and a past board is the two together.

use ddz_proto::v1;
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use crate::board::Ranking;
use crate::column::column;
use crate::game::Name;
use crate::lines::{Anchor, Line, Position};
use crate::rating;
use crate::standing::{LARGEST_SCORE, Standing};

/// Adds what these rows have gathered for their earlier periods.
pub async fn add(connection: &mut PgConnection, rows: &[Standing]) -> sqlx::Result<()> {
    let tallies = rows.iter().flat_map(|row| row.past.iter().map(move |&(period, tally)| (row, period, tally)));
    let tallies: Vec<_> = tallies.collect();
    if tallies.is_empty() {
        return Ok(());
    }
    sqlx::query!(
        "INSERT INTO leaderboard.past_tallies AS old (player_id, board, period, starts, score, games, wins)
        SELECT player_id, board, period, starts, least(greatest(sum(score), -$8::int8), $8), sum(games), sum(wins)
        FROM unnest($1::uuid[], $2::int[], $3::int[], $4::int[], $5::int8[], $6::int[], $7::int[])
            AS new (player_id, board, period, starts, score, games, wins)
        GROUP BY 1, 2, 3, 4
        ON CONFLICT (player_id, board, period, starts) DO UPDATE
        SET score = least(greatest(old.score::numeric + excluded.score, -$8), $8),
            games = old.games + excluded.games, wins = old.wins + excluded.wins",
        &column(&tallies, |(row, ..)| row.player),
        &column(&tallies, |(row, ..)| row.board.public().0),
        &column(&tallies, |&(_, period, _)| period as i32),
        &column(&tallies, |(.., tally)| tally.starts),
        &column(&tallies, |(.., tally)| tally.score),
        &column(&tallies, |(.., tally)| tally.games),
        &column(&tallies, |(.., tally)| tally.wins),
        LARGEST_SCORE,
    )
    .execute(connection)
    .await?;
    Ok(())
}

pub async fn remove(connection: &mut PgConnection, players: &[Uuid]) -> sqlx::Result<()> {
    let removal = sqlx::query!("DELETE FROM leaderboard.past_tallies WHERE player_id = ANY($1)", players);
    removal.execute(connection).await.map(drop)
}

/// As [`Ranking::lines`], for a period that has no histogram. It sorts the whole board.
///
/// Equals go by the end of their ids, which stays the same when a tally moves between two pages.
pub async fn lines(ranking: Ranking, pool: &PgPool, anchor: Anchor, above: u32, from: u32) -> sqlx::Result<Vec<Line>> {
    let (player, position) = anchor.parts();
    let rows = sqlx::query!(
        r#"WITH tallies AS (
            SELECT player_id, score, games, wins FROM leaderboard.lines
            WHERE (board, period, starts) = ($1, $2, $3) AND games > 0
            UNION ALL
            SELECT player_id, score, games, wins FROM leaderboard.past_tallies past
            WHERE (board, period, starts) = ($1, $2, $3) AND games > 0
                AND NOT EXISTS (SELECT FROM leaderboard.unlisted WHERE unlisted.player_id = past.player_id)
        ), board AS (
            SELECT *, rank() OVER (ORDER BY score DESC), row_number() OVER (ORDER BY score DESC, tie DESC) AS line
            FROM tallies, LATERAL (SELECT ('x' || right(player_id::text, 12))::bit(48)::int8 AS tie) t
        ), anchor AS (
            SELECT min(line) AS line FROM board WHERE coalesce(player_id = $4, (score, tie) <= ($5, $6))
        )
        SELECT player_id AS "player_id!", score AS "score!", games AS "games!", wins AS "wins!", rank AS "rank!",
            tie AS "tie!", name, registered, rating
        FROM board, anchor, LATERAL (
            SELECT name, registered, rating FROM leaderboard.board_standings own
            WHERE own.player_id = board.player_id AND own.board + 0 = $1 LIMIT 1
        ) own
        WHERE board.line >= anchor.line - $7::int AND board.line < anchor.line + $8::int ORDER BY board.line"#,
        ranking.board.0,
        ranking.period as i32,
        ranking.starts,
        player,
        position.score,
        position.arrival,
        above as i32,
        from as i32,
    );
    let lines = rows.fetch_all(pool).await?.into_iter().map(|row| {
        let entry = v1::Entry {
            rank: i32::try_from(row.rank).unwrap_or(i32::MAX),
            player: Some(Name { text: row.name, registered: row.registered }.into_player(Some(row.player_id))),
            score: row.score,
            games: row.games,
            wins: row.wins,
            rating: if ranking.board.is_rated() { rating::shown(row.rating) } else { 0 },
        };
        Line { player: row.player_id, position: Position { score: row.score, arrival: row.tie }, entry }
    });
    Ok(lines.collect())
}
