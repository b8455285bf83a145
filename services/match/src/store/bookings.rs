//! Why a table was arranged, which outlives the table.

use sqlx::PgPool;
use uuid::Uuid;

use super::error::{Unavailable, ask};

/// What is stored together with an arranged table.
pub(crate) struct Booking {
    /// No two tables have the same.
    pub idempotency_key: Option<String>,
    /// A hash of what was asked for.
    pub fingerprint: Vec<u8>,
    /// Goes with the table's entries in the feed.
    pub label: String,
}

/// The table that was made under `key`, and its booking's fingerprint.
pub(crate) async fn find(pool: &PgPool, key: &str) -> Result<Option<(Uuid, Vec<u8>)>, Unavailable> {
    let query = sqlx::query!("SELECT table_id, fingerprint FROM match.bookings WHERE idempotency_key = $1", key);
    Ok(ask(query.fetch_optional(pool)).await?.map(|row| (row.table_id, row.fingerprint)))
}
