//! Each game with its score itemised.

use std::collections::HashSet;

use ddz_proto::v1;
use sqlx::{PgConnection, PgExecutor, PgPool};
use uuid::Uuid;

use crate::board::Variant;
use crate::calendar::api_time;
use crate::column::column;
use crate::game::{Game, Name, Rated};
use crate::head_to_head::Matchup;
use crate::rating::Change;

const REMOVED_AT_ONCE: i64 = 2000;

/// A game's key, and a point in a history: its time in microseconds, and its id, which only breaks ties.
pub type Cursor = (i64, Uuid);

/// Comes before every game.
pub const NEWEST: Cursor = (i64::MAX, Uuid::max());

/// Stores those of `games` that have never been delivered, and gives them back.
pub async fn store_new(connection: &mut PgConnection, mut games: Vec<Game>) -> sqlx::Result<Vec<Game>> {
    let mut new = write_receipts(connection, &column(&games, |game| game.id)).await?;
    games.sort_by_key(|game| game.id);
    games.retain(|game| new.remove(&game.id));
    if !games.is_empty() {
        store(connection, &games).await?;
    }
    Ok(games)
}

/// Gives the ids that had no receipt.
async fn write_receipts(connection: &mut PgConnection, ids: &[Uuid]) -> sqlx::Result<HashSet<Uuid>> {
    // A repeat waits here for the delivery before it. In one order, two batches cannot wait for each other.
    let new = sqlx::query_scalar!(
        "INSERT INTO leaderboard.receipts SELECT unnest($1::uuid[]) ORDER BY 1 ON CONFLICT DO NOTHING RETURNING game_id",
        ids
    );
    Ok(new.fetch_all(connection).await?.into_iter().collect())
}

async fn store(connection: &mut PgConnection, games: &[Game]) -> sqlx::Result<()> {
    let seats = games.iter().flat_map(|game| game.seats.iter().map(move |seat| (game, seat)));
    let seats: Vec<_> = seats.collect();
    sqlx::query!(
        "WITH games AS (
            INSERT INTO leaderboard.games (settled_us, game_id, base, multiplier, stake, cap, robs, bombs,
                landlord, landlord_won, spring, anti_spring, ranked,
                variant, wilds, open_factor, handicap, bomb_multiplier)
            SELECT unnest($1::int8[]), unnest($2::uuid[]), unnest($3::int8[]), unnest($4::int8[]),
                unnest($5::int[]), unnest($6::int[]), unnest($7::int[]), unnest($8::int[]), unnest($9::int[]),
                unnest($10::bool[]), unnest($11::bool[]), unnest($12::bool[]), unnest($13::bool[]),
                unnest($14::int[]), unnest($15::text[]), unnest($16::int[]), unnest($17::int[]), unnest($18::int8[])
        )
        INSERT INTO leaderboard.seats (
            settled_us, game_id, seat, delta, doubling, bombs, player_id, name, registered, open_factor)
        SELECT unnest($19::int8[]), unnest($20::uuid[]), unnest($21::int[]), unnest($22::int8[]), unnest($23::int[]),
            unnest($24::int[]), unnest($25::uuid[]), unnest($26::text[]), unnest($27::bool[]), unnest($28::int[])",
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
        &column(games, |game| game.variant.0),
        &column(games, |game| game.details.wilds.as_str()) as &[&str],
        &column(games, |game| game.details.open_factor),
        &column(games, |game| game.details.handicap),
        &column(games, |game| game.details.bomb_multiplier),
        &column(&seats, |(game, _)| game.settled_at.as_microsecond()),
        &column(&seats, |(game, _)| game.id),
        &column(&seats, |(_, seat)| seat.number),
        &column(&seats, |(_, seat)| seat.delta),
        &column(&seats, |(_, seat)| seat.doubling),
        &column(&seats, |(_, seat)| seat.bombs),
        &column(&seats, |(_, seat)| seat.id) as &[Option<Uuid>],
        &column(&seats, |(_, seat)| seat.name.text.as_str()) as &[&str],
        &column(&seats, |(_, seat)| seat.name.registered),
        &column(&seats, |(_, seat)| seat.open_factor),
    )
    .execute(connection)
    .await?;
    Ok(())
}

/// Stores what each rated game does to its players' ratings, and whether it is withheld.
pub async fn store_verdicts(connection: &mut PgConnection, games: &[Game]) -> sqlx::Result<()> {
    let seats = games.iter().flat_map(|game| game.seats.iter().filter_map(move |seat| Some((game, seat, seat.rated?))));
    let seats: Vec<_> = seats.collect();
    if seats.is_empty() {
        return Ok(());
    }
    sqlx::query!(
        "UPDATE leaderboard.seats SET rating_change = new.rating, uncertainty_change = new.uncertainty,
            against_newcomers = new.against_newcomers, withheld = new.withheld
        FROM unnest($1::int8[], $2::uuid[], $3::int[], $4::float8[], $5::float8[], $6::bool[], $7::bool[])
            AS new (settled_us, game_id, seat, rating, uncertainty, against_newcomers, withheld)
        WHERE (seats.settled_us, seats.game_id, seats.seat) = (new.settled_us, new.game_id, new.seat)",
        &column(&seats, |(game, ..)| game.settled_at.as_microsecond()),
        &column(&seats, |(game, ..)| game.id),
        &column(&seats, |(_, seat, _)| seat.number),
        &column(&seats, |(.., rated)| rated.change.rating),
        &column(&seats, |(.., rated)| rated.change.uncertainty),
        &column(&seats, |(.., rated)| rated.against_newcomers),
        &column(&seats, |(game, ..)| game.withheld),
    )
    .execute(connection)
    .await?;
    Ok(())
}

/// Up to `limit` of a player's games that come after `cursor`, newest first. With no variant it gives them all.
pub async fn page(
    pool: &PgPool,
    player: Uuid,
    variant: Option<Variant>,
    cursor: Cursor,
    limit: u32,
) -> sqlx::Result<Vec<Cursor>> {
    let query = sqlx::query!(
        "SELECT settled_us, game_id FROM leaderboard.seats s
        WHERE player_id = $1 AND (settled_us, game_id) < ($2, $3) AND ($5::int IS NULL OR $5 = (
            SELECT variant FROM leaderboard.games g WHERE (g.settled_us, g.game_id) = (s.settled_us, s.game_id)))
        ORDER BY settled_us DESC, game_id DESC LIMIT $4",
        player,
        cursor.0,
        cursor.1,
        i64::from(limit),
        variant.map(|variant| variant.0),
    );
    query.map(|row| (row.settled_us, row.game_id)).fetch_all(pool).await
}

/// Those of these games that are in the history.
pub async fn find(database: impl PgExecutor<'_>, ids: &[Uuid]) -> sqlx::Result<Vec<Cursor>> {
    let query = sqlx::query!("SELECT settled_us, game_id FROM leaderboard.games WHERE game_id = ANY($1)", ids);
    query.map(|row| (row.settled_us, row.game_id)).fetch_all(database).await
}

/// Up to `limit` games that any of `players` took part in.
pub async fn of_players(database: impl PgExecutor<'_>, players: &[Uuid], limit: i64) -> sqlx::Result<Vec<Cursor>> {
    let query = sqlx::query!(
        "SELECT DISTINCT settled_us, game_id FROM (
            SELECT settled_us, game_id FROM leaderboard.seats WHERE player_id = ANY($1) LIMIT $2) seats",
        players,
        limit,
    );
    query.map(|row| (row.settled_us, row.game_id)).fetch_all(database).await
}

/// The rated games that may belong to these records.
pub async fn of_matchups(connection: &mut PgConnection, matchups: &[Matchup]) -> sqlx::Result<Vec<Cursor>> {
    let query = sqlx::query!(
        "SELECT DISTINCT settled_us, game_id FROM unnest($1::uuid[], $2::uuid[]) AS matchup (player, opponent)
        JOIN leaderboard.seats own ON player_id = player
        WHERE withheld IS NOT NULL AND CASE WHEN opponent IS NULL THEN against_newcomers ELSE EXISTS (
            SELECT FROM leaderboard.seats other
            WHERE (other.player_id, other.settled_us, other.game_id) = (opponent, own.settled_us, own.game_id)) END",
        &column(matchups, |matchup| matchup.player),
        &column(matchups, |matchup| matchup.person()) as &[Option<Uuid>],
    );
    query.map(|row| (row.settled_us, row.game_id)).fetch_all(connection).await
}

/// A game as the API shows it, and what counting it found.
pub struct Stored {
    pub settled: v1::Settled,
    pub withheld: bool,
    rated: Vec<Option<Rated>>,
}

/// The games with these keys, newest first.
pub async fn read(database: impl PgExecutor<'_>, keys: &[Cursor]) -> sqlx::Result<Vec<Stored>> {
    let rows = sqlx::query!(
        "SELECT g.settled_us, g.game_id, base, multiplier, stake, cap, robs, g.bombs, landlord, landlord_won,
            spring, anti_spring, ranked, variant, wilds, g.open_factor, handicap, bomb_multiplier,
            seat, delta, doubling, s.bombs AS own_bombs, s.open_factor AS own_open_factor, player_id, name, registered,
            rating_change, uncertainty_change, against_newcomers, withheld
        FROM unnest($1::int8[], $2::uuid[]) AS wanted (settled_us, game_id)
        JOIN leaderboard.games g USING (settled_us, game_id)
        JOIN leaderboard.seats s USING (settled_us, game_id)
        ORDER BY g.settled_us DESC, g.game_id DESC, seat",
        &column(keys, |key| key.0),
        &column(keys, |key| key.1),
    );
    let rows = rows.fetch_all(database).await?;
    let games = rows.chunk_by(|one, other| one.game_id == other.game_id).map(|seats| {
        let scores = column(seats, |row| {
            let player = Name { text: row.name.clone(), registered: row.registered }.into_player(row.player_id);
            v1::SeatScore {
                seat: row.seat,
                player_id: player.id.clone(),
                delta: row.delta,
                player: Some(player),
                doubling: row.doubling,
                bombs: row.own_bombs,
                open_factor: row.own_open_factor,
            }
        });
        let rated = column(seats, |row| {
            let change = Change { rating: row.rating_change?, uncertainty: row.uncertainty_change? };
            Some(Rated { change, against_newcomers: row.against_newcomers? })
        });
        let game = &seats[0];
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
            settled_at: Some(api_time(game.settled_us)),
            variant: Variant(game.variant).field(),
            wilds: game.wilds.clone(),
            open_factor: game.open_factor,
            handicap: game.handicap,
            bomb_multiplier: game.bomb_multiplier,
            ..Default::default()
        };
        Stored { settled, withheld: game.withheld == Some(true), rated }
    });
    Ok(games.collect())
}

/// The games with these keys, newest first, as they were counted.
pub async fn games(connection: &mut PgConnection, keys: &[Cursor]) -> sqlx::Result<Vec<Game>> {
    let counted = |Stored { settled, withheld, rated }| -> sqlx::Result<Game> {
        let id = settled.game_id.clone();
        let damaged = |_| sqlx::Error::Decode(format!("the history of game {id} is damaged").into());
        let mut game = Game { withheld, ..Game::try_from(settled).map_err(damaged)? };
        game.seats.iter_mut().zip(rated).for_each(|(seat, rated)| seat.rated = rated);
        Ok(game)
    };
    read(connection, keys).await?.into_iter().map(counted).collect()
}

/// Notes that games are void. One that has yet to arrive gets its receipt, and so will never be counted.
pub async fn mark_void(connection: &mut PgConnection, ids: &[Uuid]) -> sqlx::Result<()> {
    write_receipts(connection, ids).await?;
    sqlx::query!("INSERT INTO leaderboard.voids SELECT unnest($1::uuid[]) ORDER BY 1 ON CONFLICT DO NOTHING", ids)
        .execute(connection)
        .await
        .map(drop)
}

/// Those of these games that are void.
pub async fn void_among(pool: &PgPool, ids: &[Uuid]) -> sqlx::Result<Vec<Uuid>> {
    sqlx::query_scalar!("SELECT game_id FROM leaderboard.voids WHERE game_id = ANY($1)", ids).fetch_all(pool).await
}

pub async fn remove(connection: &mut PgConnection, keys: &[Cursor]) -> sqlx::Result<()> {
    let removal = sqlx::query!(
        "WITH removed AS (
            DELETE FROM leaderboard.games WHERE (settled_us, game_id) IN (SELECT * FROM unnest($1::int8[], $2::uuid[]))
            RETURNING settled_us, game_id
        )
        DELETE FROM leaderboard.seats WHERE (settled_us, game_id) IN (TABLE removed)",
        &column(keys, |key| key.0),
        &column(keys, |key| key.1),
    );
    removal.execute(connection).await.map(drop)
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
