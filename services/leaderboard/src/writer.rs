//! The transactions that change the boards.
//!
//! Nearly every game moves somebody through the same few histogram rows, so writers would queue on those anyway.
//! They queue on one advisory lock instead, which cannot deadlock and spares them locking each player.

use std::collections::BTreeMap;
use std::sync::Arc;

use ddz_runtime::database;
use ddz_wire::Refusal;
use futures_util::future::BoxFuture;
use jiff::Timestamp;
use sqlx::{Connection, PgConnection, PgPool};
use tokio::sync::Semaphore;
use uuid::Uuid;

use crate::board::BoardId;
use crate::calendar::{Calendar, Starts};
use crate::column::column;
use crate::game::{Game, Name};
use crate::histogram::{self, Changes};
use crate::standing::{self, Standing};
use crate::{history, rating};

/// One transaction can store its history while the other holds the lock. More would only take readers' connections.
const TRANSACTIONS_AT_ONCE: usize = 2;
/// The statements have one good plan each, so planning them again for each batch would be waste.
const BEGIN: &str = "BEGIN; SET LOCAL plan_cache_mode = force_generic_plan; \
    SET LOCAL enable_seqscan = off; SET LOCAL jit = off";
/// The key of the advisory lock.
const LOCK: i64 = i64::from_be_bytes(*b"ddzboard");

#[derive(Clone, Debug)]
pub struct Writer {
    pool: PgPool,
    calendar: Calendar,
    turns: Arc<Semaphore>,
}

impl Writer {
    pub fn new(pool: PgPool, calendar: Calendar) -> Self {
        Self { pool, calendar, turns: Arc::new(Semaphore::new(TRANSACTIONS_AT_ONCE)) }
    }

    /// Counts those of `games` that are new, and says how many that was.
    pub async fn settle(&self, games: Vec<Game>) -> Result<usize, Refusal> {
        let calendar = self.calendar.clone();
        self.transact(move |connection| Box::pin(settle(connection, calendar, games))).await
    }

    pub async fn rename(&self, player: Uuid, name: Name) -> Result<(), Refusal> {
        self.transact(move |connection| Box::pin(rename(connection, player, name))).await
    }

    pub async fn prune_histogram(&self) -> Result<(), Refusal> {
        let oldest_kept = self.calendar.oldest_kept(Timestamp::now());
        self.transact(move |connection| Box::pin(prune_histogram(connection, oldest_kept))).await
    }

    /// Runs in a task of its own, so that a caller who goes away cannot leave a transaction half done.
    async fn transact<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut PgConnection) -> BoxFuture<'_, sqlx::Result<T>> + Send + 'static,
    ) -> Result<T, Refusal> {
        let turn = self.turns.clone().acquire_owned().await;
        let pool = self.pool.clone();
        let task = tokio::spawn(async move {
            let _turn = turn;
            let mut connection = pool.acquire().await.map_err(database::unavailable)?;
            let result = database::run(async {
                let mut transaction = connection.begin_with(BEGIN).await?;
                let value = work(&mut transaction).await?;
                transaction.commit().await.map(|()| value)
            });
            let result = result.await;
            if result.is_err() {
                // It may still be inside the transaction.
                drop(connection.detach());
            }
            result.map_err(database::unavailable)
        });
        task.await.unwrap_or_else(|_| Err(Refusal::unavailable()))
    }
}

async fn lock(connection: &mut PgConnection) -> sqlx::Result<()> {
    sqlx::query!("SELECT FROM pg_advisory_xact_lock($1)", LOCK).execute(connection).await.map(drop)
}

async fn try_lock(connection: &mut PgConnection) -> sqlx::Result<bool> {
    sqlx::query_scalar!(r#"SELECT pg_try_advisory_xact_lock($1) AS "locked!""#, LOCK).fetch_one(connection).await
}

async fn settle(connection: &mut PgConnection, calendar: Calendar, games: Vec<Game>) -> sqlx::Result<usize> {
    let mut games = history::store_new(connection, games).await?;
    if games.is_empty() {
        return Ok(0);
    }
    // Ratings depend on the order, which ids do not give: a game has its id from the deal.
    games.sort_by_key(|game| game.settled_at);
    let players: Vec<_> = games.iter().flat_map(Game::people).map(|(_, player)| player).collect();

    if !try_lock(connection).await? {
        // On a large board these pages are seldom in the cache, so the wait is spent fetching them.
        standing::load(&mut *connection, &players).await?;
        lock(connection).await?;
    }
    let now = Timestamp::now();
    let mut batch = Batch::new(standing::load(&mut *connection, &players).await?, calendar.oldest_kept(now));
    for game in &games {
        // A match replica whose clock runs ahead must not push its players off today's board.
        batch.count(game, calendar.starts(game.settled_at.min(now)));
    }
    batch.save(connection).await?;
    Ok(games.len())
}

async fn rename(connection: &mut PgConnection, player: Uuid, name: Name) -> sqlx::Result<()> {
    lock(connection).await?;
    if standing::rename(connection, player, &name).await? {
        return Ok(());
    }
    // Their first game may still be on its way, with the old name in it.
    standing::save(connection, &[Standing::new(player, BoardId::ALL, name)]).await
}

async fn prune_histogram(connection: &mut PgConnection, oldest_kept: Starts) -> sqlx::Result<()> {
    lock(connection).await?;
    histogram::prune(connection, oldest_kept).await
}

/// The standings of a batch's players, by player and by board.
struct Batch {
    unchanged: BTreeMap<(Uuid, BoardId), Standing>,
    changed: BTreeMap<(Uuid, BoardId), Standing>,
    histogram: Changes,
}

impl Batch {
    fn new(stored: Vec<Standing>, oldest_kept: Starts) -> Self {
        let unchanged = stored.into_iter().map(|row| ((row.player, row.board), row)).collect();
        Self { unchanged, changed: BTreeMap::new(), histogram: Changes::new(oldest_kept) }
    }

    fn count(&mut self, game: &Game, starts: Starts) {
        let mut names = column(&game.seats, |seat| seat.name.clone());
        for board in BoardId::counting(game) {
            let mut ratings = vec![rating::NEWCOMER; game.seats.len()];
            for (index, player) in game.people() {
                let standing = self.edit(player, board, &names[index]);
                standing.count(game, index, starts);
                // The first board may know a later name than the game does.
                (names[index], ratings[index]) = (standing.name.clone(), standing.rating);
            }
            if board.is_rated() {
                let ratings = rating::after_game(&ratings, game.landlord, game.details.landlord_won);
                for (index, player) in game.people() {
                    self.edit(player, board, &names[index]).rating = ratings[index];
                }
            }
        }
    }

    /// A row to change, which is made with `name` if the player is new to the board.
    fn edit(&mut self, player: Uuid, board: BoardId, name: &Name) -> &mut Standing {
        self.changed.entry((player, board)).or_insert_with(|| {
            let stored = self.unchanged.remove(&(player, board)).inspect(|stored| self.histogram.remove(stored));
            stored.unwrap_or_else(|| Standing::new(player, board, name.clone()))
        })
    }

    async fn save(mut self, connection: &mut PgConnection) -> sqlx::Result<()> {
        let rows: Vec<_> = self.changed.into_values().inspect(|row| self.histogram.add(row)).collect();
        standing::save(connection, &rows).await?;
        self.histogram.save(connection).await
    }
}
