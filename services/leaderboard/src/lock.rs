//! The writers' lock, which a transaction holds until it ends.
//!
//! Nearly every game moves somebody through the same few histogram rows, so writers would queue on those anyway.
//! They queue on one advisory lock instead, which cannot deadlock and spares them locking each player.

use sqlx::PgConnection;

const KEY: i64 = i64::from_be_bytes(*b"ddzboard");

pub async fn take(connection: &mut PgConnection) -> sqlx::Result<()> {
    sqlx::query!("SELECT FROM pg_advisory_xact_lock($1)", KEY).execute(connection).await.map(drop)
}

pub async fn try_take(connection: &mut PgConnection) -> sqlx::Result<bool> {
    sqlx::query_scalar!(r#"SELECT pg_try_advisory_xact_lock($1) AS "locked!""#, KEY).fetch_one(connection).await
}
