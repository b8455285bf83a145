//! Puts millions of players straight into the leaderboard's tables, since settling their games would take hours.

use sqlx::{AssertSqlSafe, Connection, PgConnection, raw_sql};
use uuid::Uuid;

/// Scatters the ids of consecutive players over the key space, as random ids are.
const SCATTER: u32 = 2_654_435_761;

/// Everyone has played today, so all four periods are as large as they can be.
/// Scores crowd round zero and have long tails, which gives both huge ties and many distinct scores.
const STANDINGS: &str = "
    INSERT INTO leaderboard.board_standings (player_id, arrival, board, name, registered, rating, uncertainty,
        score, games, wins, day, day_score, day_games, day_wins, week, week_score, week_games, week_wins,
        month, month_score, month_games, month_wins, landlord_games, landlord_wins, bombs, springs)
    SELECT (lpad(to_hex(n * $2 % 4294967296), 8, '0') || lpad(to_hex(n), 24, '0'))::uuid, n, 0,
        'player ' || n, false, 1500, 150,
        (random() - random()) * exp(10 * random()), 100, 50, $3, (random() - random()) * exp(5 * random()), 4, 2,
        $4, (random() - random()) * exp(7 * random()), 10, 5, $5, (random() - random()) * exp(8 * random()), 30, 15,
        33, 17, 9, 1
    FROM (SELECT generate_series(1, $1) AS n) players";

/// A board that grew by itself is in Postgres's cache, but building an index leaves it on disk.
const WARM: &str = "CREATE EXTENSION pg_prewarm;
    SELECT pg_prewarm(oid) FROM pg_class WHERE relnamespace = 'leaderboard'::regnamespace AND relkind IN ('r', 'i')";

/// The id of player `number`, counted from 1.
pub fn player_id(number: u32) -> String {
    Uuid::from_u128(u128::from(number.wrapping_mul(SCATTER)) << 96 | u128::from(number)).to_string()
}

pub async fn fill(url: &str, players: u32) -> anyhow::Result<()> {
    let database = &mut PgConnection::connect(url).await?;
    let periods = "SELECT to_char(date_trunc(unit, now() AT TIME ZONE 'UTC'), 'YYYYMMDD')::int
        FROM unnest(ARRAY['day', 'week', 'month']) unit";
    let starts: Vec<i32> = sqlx::query_scalar(periods).fetch_all(&mut *database).await?;

    // Building the indexes afterwards is many times as quick as keeping them up.
    let indexes = "SELECT indexname::text, indexdef FROM pg_indexes
        WHERE (schemaname, tablename) = ('leaderboard', 'board_standings')";
    let indexes: Vec<(String, String)> = sqlx::query_as(indexes).fetch_all(&mut *database).await?;
    for (name, _) in &indexes {
        run(database, &format!("DROP INDEX IF EXISTS leaderboard.{name}")).await?;
    }
    let insert = sqlx::query(STANDINGS).bind(i64::from(players)).bind(i64::from(SCATTER));
    insert.bind(starts[0]).bind(starts[1]).bind(starts[2]).execute(&mut *database).await?;
    run(database, "VACUUM (FREEZE, ANALYZE) leaderboard.board_standings").await?;
    run(database, "SET maintenance_work_mem = '1GB'; SET work_mem = '64MB'").await?;
    for (_, definition) in &indexes {
        run(database, definition).await?;
    }
    run(database, &format!("SELECT setval('leaderboard.arrivals', {players})")).await?;
    ddz_leaderboard_service::count_all_scores(database).await?;
    run(database, WARM).await?;
    run(database, "CHECKPOINT").await
}

/// A player's rank among all games of all time, the slow and obvious way.
pub async fn counted_rank(url: &str, player_id: &str) -> anyhow::Result<i64> {
    let count = "SELECT 1 + count(*) FROM leaderboard.board_standings WHERE board = 0 AND games > 0
        AND score > (SELECT score FROM leaderboard.board_standings WHERE player_id = $1::uuid AND board = 0)";
    Ok(sqlx::query_scalar(count).bind(player_id).fetch_one(&mut PgConnection::connect(url).await?).await?)
}

async fn run(database: &mut PgConnection, statement: &str) -> anyhow::Result<()> {
    raw_sql(AssertSqlSafe(statement)).execute(database).await?;
    Ok(())
}
