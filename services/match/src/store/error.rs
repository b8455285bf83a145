use ddz_runtime::database;
use thiserror::Error;

/// A query failed, which only means "try again". The cause has been logged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("Postgres is unavailable")]
pub(crate) struct Unavailable;

/// Runs a query that is safe to try again.
pub(crate) async fn ask<T>(query: impl Future<Output = sqlx::Result<T>>) -> Result<T, Unavailable> {
    database::run(query).await.map_err(database::unavailable).or(Err(Unavailable))
}

/// How a write to a table can fail.
#[derive(Clone, Debug)]
pub(crate) enum WriteError {
    /// The player has a seat elsewhere. Nothing was written.
    SeatTaken,
    /// Another table has the code. Nothing was written.
    CodeTaken,
    /// Postgres was not reached, or said no. Nothing was written.
    Rejected,
    /// The write may or may not have happened, or another replica owns the table. What is in memory is worthless.
    Lost,
}

impl From<sqlx::Error> for WriteError {
    fn from(error: sqlx::Error) -> Self {
        let failure = match &error {
            sqlx::Error::Database(cause) if cause.constraint() == Some("one_seat_each") => return Self::SeatTaken,
            sqlx::Error::Database(cause) if cause.constraint() == Some("table_codes") => return Self::CodeTaken,
            sqlx::Error::Database(cause) if cause.constraint() == Some("one_booking_each") => return Self::Rejected,
            // These classes end the session, which can happen after the commit.
            sqlx::Error::Database(cause) => match cause.code().as_deref().and_then(|code| code.get(..2)) {
                Some("08" | "57" | "58" | "XX") | None => Self::Lost,
                Some(_) => Self::Rejected,
            },
            sqlx::Error::PoolTimedOut => Self::Rejected,
            _ => Self::Lost,
        };
        database::unavailable(error);
        failure
    }
}
