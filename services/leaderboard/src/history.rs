//! Each game with its score itemised.

use std::collections::HashSet;

use ddz_proto::v1;
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use crate::column::column;
use crate::game::{Game, Name};

const REMOVED_AT_ONCE: i64 = 2000;
const MICROSECONDS: i64 = 1_000_000;

/// A point in a history: a game's time in microseconds, and its id, which only breaks ties.
pub type Cursor = (i64, Uuid);

/// Comes before every game.
pub const NEWEST: Cursor = (i64::MAX, Uuid::max());

/// Stores those of `games` that have never been delivered, and gives them back.
pub async fn store_new(connection: &mut PgConnection, mut games: Vec<Game>) -> sqlx::Result<Vec<Game>> {
    // A repeat waits here for the delivery before it. In one order, two batches cannot wait for each other.
    games.sort_by_key(|game| game.id);
    let new = sqlx::query_scalar!(
        "INSERT INTO leaderboard.receipts SELECT unnest($1::uuid[]) ON CONFLICT DO NOTHING RETURNING game_id",
        &column(&games, |game| game.id)
    );
    let mut new: HashSet<_> = new.fetch_all(&mut *connection).await?.into_iter().collect();
    games.retain(|game| new.remove(&game.id));
    if !games.is_empty() {
        store(connection, &games).await?;
    }
    Ok(games)
}

async fn store(connection: &mut PgConnection, games: &[Game]) -> sqlx::Result<()> {
    let seats = games.iter().flat_map(|game| game.seats.iter().map(move |seat| (game, seat)));
    let seats: Vec<_> = seats.collect();
    sqlx::query!(
        "WITH games AS (
            INSERT INTO leaderboard.games (settled_us, game_id, base, multiplier, stake, cap, robs, bombs,
                landlord, landlord_won, spring, anti_spring, ranked)
            SELECT unnest($1::int8[]), unnest($2::uuid[]), unnest($3::int8[]), unnest($4::int8[]),
                unnest($5::int[]), unnest($6::int[]), unnest($7::int[]), unnest($8::int[]), unnest($9::int[]),
                unnest($10::bool[]), unnest($11::bool[]), unnest($12::bool[]), unnest($13::bool[])
        )
        INSERT INTO leaderboard.seats (settled_us, game_id, seat, delta, doubling, bombs, player_id, name, registered)
        SELECT unnest($14::int8[]), unnest($15::uuid[]), unnest($16::int[]), unnest($17::int8[]), unnest($18::int[]),
            unnest($19::int[]), unnest($20::uuid[]), unnest($21::text[]), unnest($22::bool[])",
        &column(games, |game| game.settled_at.as_microsecond()),
        &column(games, |game| game.id),
        &column(games, |game| game.details.base),
        &column(games, |game| game.details.multiplier),
        &column(games, |game| game.details.stake),
        &column(games, |game| game.details.cap),
        &column(games, |game| game.details.robs),
        &column(games, |game| game.details.bombs),
        &column(games, |game| game.details.landlord),
        &column(games, |game| game.details.landlord_won),
        &column(games, |game| game.details.spring),
        &column(games, |game| game.details.anti_spring),
        &column(games, |game| game.ranked),
        &column(&seats, |(game, _)| game.settled_at.as_microsecond()),
        &column(&seats, |(game, _)| game.id),
        &column(&seats, |(_, seat)| seat.number),
        &column(&seats, |(_, seat)| seat.delta),
        &column(&seats, |(_, seat)| seat.doubling),
        &column(&seats, |(_, seat)| seat.bombs),
        &column(&seats, |(_, seat)| seat.id) as &[Option<Uuid>],
        &column(&seats, |(_, seat)| seat.name.text.as_str()) as &[&str],
        &column(&seats, |(_, seat)| seat.name.registered),
    )
    .execute(connection)
    .await?;
    Ok(())
}

/// Up to `limit` of a player's games that come after `cursor`, newest first.
pub async fn list(pool: &PgPool, player: Uuid, cursor: Cursor, limit: u32) -> sqlx::Result<Vec<(Cursor, v1::Settled)>> {
    let rows = sqlx::query!(
        "WITH page AS (
            SELECT settled_us, game_id FROM leaderboard.seats
            WHERE player_id = $1 AND (settled_us, game_id) < ($2, $3)
            ORDER BY settled_us DESC, game_id DESC LIMIT $4
        )
        SELECT g.settled_us, g.game_id, base, multiplier, stake, cap, robs, g.bombs, landlord, landlord_won,
            spring, anti_spring, ranked, seat, delta, doubling, s.bombs AS own_bombs, player_id, name, registered
        FROM page
        JOIN leaderboard.games g USING (settled_us, game_id)
        JOIN leaderboard.seats s USING (settled_us, game_id)
        ORDER BY g.settled_us DESC, g.game_id DESC, seat",
        player,
        cursor.0,
        cursor.1,
        i64::from(limit)
    );
    let rows = rows.fetch_all(pool).await?;
    let games = rows.chunk_by(|one, other| one.game_id == other.game_id).map(|seats| {
        let scores = column(seats, |row| {
            let player = Name { text: row.name.clone(), registered: row.registered }.into_player(row.player_id);
            let (seat, delta, doubling, bombs) = (row.seat, row.delta, row.doubling, row.own_bombs);
            v1::SeatScore {
                seat,
                player_id: player.id.clone(),
                delta,
                player: Some(player),
                doubling,
                bombs,
                ..Default::default()
            }
        });
        let game = &seats[0];
        let (seconds, nanos) = (game.settled_us / MICROSECONDS, (game.settled_us % MICROSECONDS * 1000) as i32);
        let settled = v1::Settled {
            game_id: game.game_id.to_string(),
            base: game.base,
            bombs: game.bombs,
            multiplier: game.multiplier,
            scores,
            landlord: game.landlord,
            landlord_won: game.landlord_won,
            spring: game.spring,
            anti_spring: game.anti_spring,
            robs: game.robs,
            stake: game.stake,
            cap: game.cap,
            ranked: game.ranked,
            settled_at: Some(prost_types::Timestamp { seconds, nanos }),
            ..Default::default()
        };
        ((game.settled_us, game.game_id), settled)
    });
    Ok(games.collect())
}

/// Removes a batch of the games from before `expired_us`, and says how many seats they had. Receipts stay.
pub async fn remove_some(pool: &PgPool, expired_us: i64) -> sqlx::Result<u64> {
    let removal = sqlx::query!(
        "WITH expired AS (
            SELECT settled_us, game_id FROM leaderboard.games WHERE settled_us < $1
            ORDER BY settled_us LIMIT $2 FOR UPDATE SKIP LOCKED
        ), games AS (
            DELETE FROM leaderboard.games WHERE (settled_us, game_id) IN (TABLE expired)
        )
        DELETE FROM leaderboard.seats WHERE (settled_us, game_id) IN (TABLE expired)",
        expired_us,
        REMOVED_AT_ONCE
    );
    Ok(removal.execute(pool).await?.rows_affected())
}
