//! Ranking pairs of players by how oddly points flow between them.
//!
//! Each game in which two people were opponents gives a flow: the square root of the points paid, so that one bomb
//! cannot make or hide a case. A strong player takes points from everyone, so a pair is measured against what each of
//! the two does against others.

use std::collections::HashMap;

use ddz_proto::v1;
use sqlx::PgPool;
use uuid::Uuid;

use crate::calendar::api_time;
use crate::standing::{self, LARGEST_SCORE};

const GAMES_EXAMINED: i64 = 50_000;
const FLAGGED_FROM: f64 = 4.0;
/// A player's average against others starts from this many even games, so that a short run does not pass for skill.
const EVEN_GAMES: f64 = 20.0;
/// One opponent counts in that average as this many games at most, so that two accomplices cannot vouch for each other.
const MOST_GAMES_AN_OPPONENT: i32 = 3;
/// A pair's variance starts from this many games that could go either way, so that a short run is not taken as certain.
const UNCERTAIN_GAMES: f64 = 4.0;

/// Two opponents. Wins, points and flow are the first one's.
struct Pair {
    first: Uuid,
    second: Uuid,
    games: i32,
    wins: i32,
    points: i64,
    flow: f64,
    flow_squared: f64,
    oldest_us: i64,
}

impl Pair {
    fn mean(&self) -> f64 {
        self.flow / f64::from(self.games)
    }

    fn weight(&self) -> f64 {
        self.games.min(MOST_GAMES_AN_OPPONENT).into()
    }

    fn standard_error(&self) -> f64 {
        let games = f64::from(self.games);
        let squares = self.flow_squared - self.flow * self.mean() + UNCERTAIN_GAMES * self.flow_squared / games;
        (squares / (games + UNCERTAIN_GAMES) / games).sqrt().max(f64::EPSILON)
    }
}

/// The `size` oddest pairs in the latest games before `before_us`, or in those of one player.
pub async fn rank(
    pool: &PgPool,
    player: Option<Uuid>,
    before_us: i64,
    size: usize,
) -> sqlx::Result<v1::ListOddPairsResponse> {
    let pairs = pairs(pool, player, before_us).await?;
    let mut ranked = by_oddness(&pairs);
    ranked.retain(|(pair, _)| player.is_none_or(|player| [pair.first, pair.second].contains(&player)));
    let pairs_examined = ranked.len() as i32;
    let pairs_flagged = ranked.iter().filter(|(_, oddness)| *oddness >= FLAGGED_FROM).count() as i32;
    ranked.truncate(size);

    let people: Vec<_> = ranked.iter().flat_map(|(pair, _)| [pair.first, pair.second]).collect();
    let names: HashMap<_, _> = standing::load(pool, &people).await?.into_iter().map(|r| (r.player, r.name)).collect();
    let person = |id| Some(names.get(&id).cloned().unwrap_or_default().into_player(Some(id)));
    let shown = ranked.into_iter().map(|(pair, oddness)| {
        let (winner, loser, wins, points) = if pair.flow >= 0.0 {
            (pair.first, pair.second, pair.wins, pair.points)
        } else {
            (pair.second, pair.first, pair.games - pair.wins, -pair.points)
        };
        let (winner, loser, flagged) = (person(winner), person(loser), oddness >= FLAGGED_FROM);
        v1::OddPair { winner, loser, games: pair.games, wins, points, oddness, flagged }
    });
    let oldest_game_at = pairs.iter().map(|pair| pair.oldest_us).min().map(api_time);
    Ok(v1::ListOddPairsResponse { pairs: shown.collect(), pairs_examined, pairs_flagged, oldest_game_at })
}

fn by_oddness(pairs: &[Pair]) -> Vec<(&Pair, f64)> {
    let mut totals: HashMap<Uuid, (f64, f64)> = HashMap::new();
    for pair in pairs {
        for (player, mean) in [(pair.first, pair.mean()), (pair.second, -pair.mean())] {
            let total = totals.entry(player).or_default();
            *total = (total.0 + mean * pair.weight(), total.1 + pair.weight());
        }
    }
    let oddness = |pair: &Pair| {
        let against_others = |player, mean: f64| {
            let (flow, weight) = totals[&player];
            (flow - mean * pair.weight()) / (weight - pair.weight() + EVEN_GAMES)
        };
        let usual = against_others(pair.first, pair.mean()) - against_others(pair.second, -pair.mean());
        // Only a usual flow in the same direction explains anything.
        let explained = (usual * pair.flow.signum()).max(0.0);
        (pair.mean().abs() - explained).max(0.0) / pair.standard_error()
    };
    let mut ranked: Vec<_> = pairs.iter().map(|pair| (pair, oddness(pair))).collect();
    ranked.sort_by(|(one, odd), (other, odder)| {
        odder.total_cmp(odd).then((one.first, one.second).cmp(&(other.first, other.second)))
    });
    ranked
}

async fn pairs(pool: &PgPool, player: Option<Uuid>, before_us: i64) -> sqlx::Result<Vec<Pair>> {
    let query = sqlx::query_as!(
        Pair,
        r#"WITH examined AS (
            (SELECT settled_us, game_id, landlord, landlord_won, stake FROM leaderboard.games
            WHERE $1::uuid IS NULL AND settled_us < $2 ORDER BY settled_us DESC LIMIT $3)
            UNION ALL
            (SELECT settled_us, game_id, landlord, landlord_won, stake
            FROM leaderboard.seats JOIN leaderboard.games USING (settled_us, game_id)
            WHERE player_id = $1 AND settled_us < $2 ORDER BY settled_us DESC LIMIT $3)
        ), payments AS (
            SELECT settled_us, least(lord, farmer) AS first, greatest(lord, farmer) AS second,
                landlord_won = (lord < farmer) AS won,
                (delta / stake)::float8 * CASE WHEN lord < farmer THEN -1 ELSE 1 END AS points
            FROM examined game, LATERAL (
                SELECT player_id AS farmer, delta, seat,
                    first_value(player_id) OVER (ORDER BY seat <> landlord) AS lord
                FROM leaderboard.seats WHERE (settled_us, game_id) = (game.settled_us, game.game_id)
            ) seats
            WHERE lord <> farmer
        )
        SELECT first AS "first!", second AS "second!", count(*)::int AS "games!",
            count(*) FILTER (WHERE won)::int AS "wins!",
            least(greatest(sum(points), -$4::int8), $4)::int8 AS "points!",
            sum(sign(points) * sqrt(abs(points))) AS "flow!", sum(abs(points)) AS "flow_squared!",
            min(settled_us) AS "oldest_us!"
        FROM payments GROUP BY 1, 2"#,
        player,
        before_us,
        GAMES_EXAMINED,
        LARGEST_SCORE,
    );
    query.fetch_all(pool).await
}
