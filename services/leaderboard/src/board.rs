//! Reading a stretch of a board, with exact ranks.

use ddz_proto::v1;
use sqlx::PgPool;
use uuid::Uuid;

use crate::calendar::Period;
use crate::game::Name;
use crate::{histogram, rating};

/// One ranking: a kind of game, in one day, week or month, or in all time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Board {
    pub period: Period,
    pub starts: i32,
    pub ranked: bool,
}

/// A place on a board. Boards run from the highest score down, and among equals from the latest arrival.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub score: i64,
    pub arrival: i64,
}

impl Place {
    pub const TOP: Self = Self { score: i64::MAX, arrival: i64::MAX };

    /// The place just after this one.
    pub fn next(self) -> Self {
        Self { arrival: self.arrival - 1, ..self }
    }
}

/// Where to read.
#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    Place(Place),
    Player(Uuid),
}

#[derive(Debug)]
pub struct Line {
    pub player: Uuid,
    pub place: Place,
    pub entry: v1::Entry,
}

impl Board {
    /// In board order, up to `above` lines before `anchor` and up to `from` lines from it on.
    /// There are none if the anchor is a player who is not on the board.
    pub async fn lines(self, pool: &PgPool, anchor: Anchor, above: u32, from: u32) -> sqlx::Result<Vec<Line>> {
        let (player, place) = match anchor {
            Anchor::Place(place) => (None, place),
            Anchor::Player(player) => (Some(player), Place::TOP),
        };
        // One statement, so that the lines and the histogram come from one snapshot.
        let rows = sqlx::query!(
            r#"SELECT player_id AS "player_id!", name AS "name!", registered AS "registered!", rating AS "rating!",
                score AS "score!", arrival AS "arrival!", games AS "games!", wins AS "wins!",
                CASE row_number() OVER (ORDER BY score DESC, arrival DESC)
                    WHEN 1 THEN leaderboard.counts_from($1, $2, $3, score) END AS counts_from
            FROM leaderboard.lines_near($1, $2, $3, $4, $5, $6, $7, $8) ORDER BY score DESC, arrival DESC"#,
            self.ranked,
            self.period as i32,
            self.starts,
            player,
            place.score,
            place.arrival,
            above as i32,
            from as i32,
        );
        let rows = rows.fetch_all(pool).await?;

        // Only the first score can have holders before these lines, so every later rank follows by counting.
        let mut lines = Vec::with_capacity(rows.len());
        let mut ahead = 0;
        for equals in rows.chunk_by(|one, other| one.score == other.score) {
            let counted = equals[0].counts_from.as_deref().map(histogram::tied_and_above);
            let (tied, above) = counted.unwrap_or((equals.len() as i64, ahead));
            let rank = above + 1;
            ahead = above + tied;
            lines.extend(equals.iter().map(|row| {
                let name = Name { text: row.name.clone(), registered: row.registered };
                let entry = v1::Entry {
                    rank: i32::try_from(rank).unwrap_or(i32::MAX),
                    player: Some(name.into_player(Some(row.player_id))),
                    score: row.score,
                    games: row.games,
                    wins: row.wins,
                    rating: if self.ranked { rating::shown(row.rating) } else { 0 },
                };
                Line { player: row.player_id, place: Place { score: row.score, arrival: row.arrival }, entry }
            }));
        }
        Ok(lines)
    }
}
