//! How many players have each score, as a tree, so that a rank is a sum over few rows however many players there are.
//!
//! A node of level 0 counts 256 adjacent scores, and one of each higher level counts 256 nodes of the level below.

use std::collections::BTreeMap;

use sqlx::PgConnection;

use crate::board::Board;
use crate::calendar::{Period, Starts};
use crate::column;
use crate::standing::Standing;

/// `leaderboard.counts_from` reads the same tree.
const ROOT_LEVEL: i32 = 7;
const SLOTS: usize = 256;
/// Added to each score, to put zero in the middle of its node at every level. At an edge, each player who crossed it
/// would change two nodes of every level.
const CENTRE: i64 = 0x0080_8080_8080_8080;

type Counts = [i32; SLOTS];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Node {
    level: i32,
    board: Board,
    number: i64,
}

/// What a batch of games does to the histogram.
#[derive(Debug)]
pub struct Changes {
    oldest_kept: Starts,
    nodes: BTreeMap<Node, Box<Counts>>,
}

impl Changes {
    pub fn new(oldest_kept: Starts) -> Self {
        Self { oldest_kept, nodes: BTreeMap::new() }
    }

    pub fn remove(&mut self, standing: &Standing) {
        self.count(standing, -1);
    }

    pub fn add(&mut self, standing: &Standing) {
        self.count(standing, 1);
    }

    fn count(&mut self, standing: &Standing, players: i32) {
        for period in Period::ALL {
            let tally = standing.tallies[period];
            if tally.games > 0 && tally.starts >= self.oldest_kept[period] {
                let board = Board { period, starts: tally.starts, ranked: standing.ranked };
                *self.slot(board, 0, tally.score + CENTRE) += players;
            }
        }
    }

    /// Where `level` counts `child`, which is a score or the number of a node below.
    fn slot(&mut self, board: Board, level: i32, child: i64) -> &mut i32 {
        // The root's children run from -128 to 127.
        let child = if level == ROOT_LEVEL { child + 128 } else { child };
        let counts = self.nodes.entry(Node { level, board, number: child >> 8 }).or_insert_with(|| Box::new([0; _]));
        &mut counts[(child & 255) as usize]
    }

    /// Carries the changes up the tree. Most players stay inside their node, and so change nothing above it.
    fn at_every_level(mut self) -> Vec<(Node, Box<Counts>)> {
        let mut changed = Vec::new();
        while let Some((node, counts)) = self.nodes.pop_first() {
            let arrivals: i32 = counts.iter().sum();
            if arrivals != 0 && node.level < ROOT_LEVEL {
                *self.slot(node.board, node.level + 1, node.number) += arrivals;
            }
            changed.push((node, counts));
        }
        changed
    }

    /// Writes whole nodes, so the caller must hold the writers' lock.
    pub async fn save(self, connection: &mut PgConnection) -> sqlx::Result<()> {
        let changed = self.at_every_level();
        let periods = column(&changed, |(node, _)| node.board.period as i32);
        let starts = column(&changed, |(node, _)| node.board.starts);
        let ranked = column(&changed, |(node, _)| node.board.ranked);
        let levels = column(&changed, |(node, _)| node.level);
        let numbers = column(&changed, |(node, _)| node.number);
        let stored = sqlx::query_scalar!(
            "SELECT (SELECT counts FROM leaderboard.histogram
                WHERE (period, starts, ranked, level, node) = (new.period, new.starts, new.ranked, new.level, new.node))
            FROM unnest($1::int[], $2::int[], $3::bool[], $4::int[], $5::int8[])
                WITH ORDINALITY AS new (period, starts, ranked, level, node, position)
            ORDER BY position",
            &periods,
            &starts,
            &ranked,
            &levels,
            &numbers,
        );
        let stored = stored.fetch_all(&mut *connection).await?;
        let updated = changed.into_iter().zip(stored).map(|((_, mut counts), stored)| {
            counts.iter_mut().zip(decode(&stored.unwrap_or_default())).for_each(|(count, before)| *count += before);
            counts.map(i32::to_be_bytes).as_flattened().to_vec()
        });
        sqlx::query!(
            "INSERT INTO leaderboard.histogram (period, starts, ranked, level, node, counts)
            SELECT unnest($1::int[]), unnest($2::int[]), unnest($3::bool[]),
                unnest($4::int[]), unnest($5::int8[]), unnest($6::bytea[])
            ON CONFLICT (period, starts, ranked, level, node) DO UPDATE SET counts = excluded.counts",
            &periods,
            &starts,
            &ranked,
            &levels,
            &numbers,
            &updated.collect::<Vec<_>>(),
        )
        .execute(connection)
        .await?;
        Ok(())
    }
}

fn decode(counts: &[u8]) -> impl Iterator<Item = i32> {
    counts.as_chunks().0.iter().copied().map(i32::from_be_bytes)
}

/// From the result of `leaderboard.counts_from`: how many players have that score, and how many have more.
pub fn tied_and_above(counts_from: &[u8]) -> (i64, i64) {
    let mut counts = decode(counts_from).map(i64::from);
    (counts.next().unwrap_or(0), counts.sum())
}

/// Removes past periods, and nodes that everybody has left.
pub async fn prune(connection: &mut PgConnection, oldest_kept: Starts) -> sqlx::Result<()> {
    sqlx::query!(
        r"DELETE FROM leaderboard.histogram WHERE btrim(counts, '\x00') = '' OR starts < ($1::int[])[period + 1]",
        &oldest_kept.0[..]
    )
    .execute(connection)
    .await?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use uuid::Uuid;

    use super::*;
    use crate::game::Name;

    fn with_score(score: i64) -> Standing {
        let mut standing = Standing::new(Uuid::nil(), false, Name::default());
        (standing.tallies[Period::AllTime].score, standing.tallies[Period::AllTime].games) = (score, 1);
        standing
    }

    #[test]
    fn crossing_zero_changes_few_nodes() {
        for (from, to, levels) in [(-128, 127, &[0][..]), (20_000, -20_000, &[0, 0, 1])] {
            let mut changes = Changes::new(Starts::default());
            changes.remove(&with_score(from));
            changes.add(&with_score(to));
            assert_eq!(column(&changes.at_every_level(), |(node, _)| node.level), levels);
        }
    }
}
