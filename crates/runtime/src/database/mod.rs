//! Postgres: connecting, migrating, and failing fast when it is away.

mod installation;
mod private;

use std::{
    io,
    sync::Mutex,
    time::{Duration, Instant},
};

use anyhow::{Context, anyhow, ensure};
use ddz_wire::Refusal;
use sqlx::{
    ConnectOptions, Connection, Executor, PgConnection, PgPool,
    postgres::{PgConnectOptions, PgPoolOptions},
};
use tokio::time::{sleep, timeout};

pub use self::{installation::Installation, private::PrivatePostgres};
use crate::lock;

const STARTUP_PATIENCE: Duration = Duration::from_secs(5);
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(2);
const QUERY_TIMEOUT: Duration = Duration::from_secs(4);
const PING_TIMEOUT: Duration = Duration::from_secs(1);
/// A connection that has rested this long may have outlived its server. Busy ones are never pinged.
const PING_AFTER_IDLE: Duration = Duration::from_secs(2);
/// Postgres must end what a frozen or cut-off replica leaves open, or its locks would stop the others.
const SESSION_SETTINGS: &str = "SET idle_in_transaction_session_timeout = '4s'; SET statement_timeout = '60s'";
/// A plan made while a table was small would go on scanning it as it grew.
const INDEXES_ONLY: &str = "SET enable_seqscan = off; SET plan_cache_mode = force_generic_plan; SET jit = off";

/// When a query was last dropped before its answer came.
static LAST_ABANDONED: Mutex<Option<Instant>> = Mutex::new(None);

/// Reads a `postgres://` URL. The error never repeats it, since it may hold a password.
pub fn parse_url(url: &str) -> anyhow::Result<PgConnectOptions> {
    const SHAPE: &str = "the database URL must look like postgres://USER:PASSWORD@HOST:5432/DATABASE";
    ensure!(url.starts_with("postgres://") || url.starts_with("postgresql://"), SHAPE);
    let options: PgConnectOptions = url.parse().map_err(|error| anyhow!("{SHAPE} ({error})"))?;
    let name = options.get_application_name().unwrap_or("ddz").to_owned();
    Ok(options.application_name(&name).disable_statement_logging())
}

/// Brings the schema up to date, and opens a pool of at most `max_connections`.
pub async fn connect(url: &str, max_connections: u32) -> anyhow::Result<PgPool> {
    let options = parse_url(url)?;
    let mut connection = first_connection(&options).await.map_err(|error| {
        let cause = match error {
            sqlx::Error::Database(error) => error.message().to_owned(),
            sqlx::Error::Io(error) => error.to_string(),
            error => error.to_string(),
        };
        anyhow!("cannot connect to Postgres at {}:{}: {cause}", options.get_host(), options.get_port())
    })?;
    // The migrator holds an advisory lock, so replicas that start together take turns.
    // During a rolling upgrade the database knows migrations that this release does not.
    let migrated =
        sqlx::migrate!("../../migrations").set_ignore_missing(true).run_direct(None, &mut connection, false).await;
    migrated.map_err(|error| anyhow!("{error}")).context("cannot migrate the database")?;
    connection.close().await?;

    Ok(PgPoolOptions::new()
        .max_connections(max_connections)
        .acquire_timeout(ACQUIRE_TIMEOUT)
        .test_before_acquire(false)
        .after_connect(|connection, _| Box::pin(async { connection.execute(SESSION_SETTINGS).await.map(drop) }))
        .before_acquire(|connection, state| Box::pin(ping_if(state.idle_for > PING_AFTER_IDLE, connection)))
        // On release sqlx waits without limit for the answer to an abandoned query, and so would lose the slot.
        .after_release(|connection, _| Box::pin(ping_if(abandoned_lately(), connection)))
        .connect_lazy_with(options))
}

/// One connection apart from `pool`, for frequent statements that find their rows by index. Each is planned once.
pub fn reserve(pool: &PgPool) -> PgPool {
    let reserved = pool.options().clone().max_connections(1).after_connect(|connection, _| {
        Box::pin(async {
            connection.execute(SESSION_SETTINGS).await?;
            connection.execute(INDEXES_ONLY).await.map(drop)
        })
    });
    reserved.connect_lazy_with((*pool.connect_options()).clone())
}

/// Waits a few seconds at most for `query`. After an `Io` error it may or may not have taken effect.
pub async fn run<T>(query: impl Future<Output = Result<T, sqlx::Error>>) -> Result<T, sqlx::Error> {
    // Declared after the query, so that it drops before the query gives its connection back.
    let query = std::pin::pin!(timeout(QUERY_TIMEOUT, query));
    let unanswered = Unanswered;
    let answer = query.await.map_err(|_| no_answer())?;
    std::mem::forget(unanswered);
    answer
}

/// Logs `error`, and tells the caller only to try again.
pub fn unavailable(error: sqlx::Error) -> Refusal {
    tracing::warn!(%error, "a database call failed");
    metrics::counter!("ddz_database_errors_total").increment(1);
    Refusal::unavailable()
}

/// Notes a query that timed out, or whose caller went away.
struct Unanswered;

impl Drop for Unanswered {
    fn drop(&mut self) {
        *lock(&LAST_ABANDONED) = Some(Instant::now());
    }
}

fn abandoned_lately() -> bool {
    lock(&LAST_ABANDONED).is_some_and(|at| at.elapsed() < PING_TIMEOUT)
}

async fn ping_if(in_doubt: bool, connection: &mut PgConnection) -> Result<bool, sqlx::Error> {
    if in_doubt {
        timeout(PING_TIMEOUT, connection.ping()).await.map_err(|_| no_answer())??;
    }
    Ok(true)
}

fn no_answer() -> sqlx::Error {
    io::Error::new(io::ErrorKind::TimedOut, "Postgres did not answer in time").into()
}

/// Gives a Postgres that is starting beside us a few seconds.
async fn first_connection(options: &PgConnectOptions) -> Result<PgConnection, sqlx::Error> {
    const CANNOT_CONNECT_NOW: &str = "57P03";
    let started = Instant::now();
    loop {
        let error = match timeout(STARTUP_PATIENCE, options.connect()).await.map_err(|_| no_answer())? {
            Ok(connection) => return Ok(connection),
            Err(error) => error,
        };
        let starting = match &error {
            sqlx::Error::Io(error) => error.kind() == io::ErrorKind::ConnectionRefused,
            sqlx::Error::Database(error) => error.code().as_deref() == Some(CANNOT_CONNECT_NOW),
            _ => false,
        };
        if !starting || started.elapsed() > STARTUP_PATIENCE {
            return Err(error);
        }
        sleep(Duration::from_millis(200)).await;
    }
}
