//! The record of the changes made through the admin service.

use sqlx::PgPool;
use uuid::Uuid;

use super::error::{Unavailable, ask};

pub(crate) struct Entry {
    pub id: i64,
    /// Milliseconds since 1970.
    pub at: i64,
    pub key_name: String,
    pub role: String,
    pub call: String,
    pub request: String,
    pub ids: Vec<Uuid>,
    pub confirmed: bool,
}

/// Writes an unconfirmed entry, and gives its id.
pub(crate) async fn begin(
    pool: &PgPool,
    (key_name, role): (&str, &str),
    call: &str,
    request: &str,
    ids: &[Uuid],
) -> Result<i64, Unavailable> {
    let query = sqlx::query_scalar!(
        "INSERT INTO match.audit_log (key_name, role, call, request, ids) VALUES ($1, $2, $3, $4, $5) RETURNING id",
        key_name,
        role,
        call,
        request,
        ids,
    );
    ask(query.fetch_one(pool)).await
}

pub(crate) async fn confirm(pool: &PgPool, entry: i64, ids: &[Uuid]) -> Result<(), Unavailable> {
    let query = sqlx::query!("UPDATE match.audit_log SET confirmed = true, ids = $2 WHERE id = $1", entry, ids);
    ask(query.execute(pool)).await.map(drop)
}

/// Removes the entry of a call that changed nothing.
pub(crate) async fn withdraw(pool: &PgPool, entry: i64) -> Result<(), Unavailable> {
    ask(sqlx::query!("DELETE FROM match.audit_log WHERE id = $1", entry).execute(pool)).await.map(drop)
}

/// The entries up to `newest`, newest first.
pub(crate) async fn page(
    pool: &PgPool,
    newest: i64,
    key_name: Option<&str>,
    about: Option<Uuid>,
    limit: u32,
) -> Result<Vec<Entry>, Unavailable> {
    let query = sqlx::query_as!(
        Entry,
        r#"SELECT id, (extract(epoch FROM at) * 1000)::bigint AS "at!", key_name, role, call, request, ids, confirmed
           FROM match.audit_log
           WHERE id <= $1 AND (key_name = $2 OR $2 IS NULL) AND (ids @> ARRAY[$3::uuid] OR $3 IS NULL)
           ORDER BY id DESC LIMIT $4"#,
        newest,
        key_name,
        about,
        i64::from(limit),
    );
    ask(query.fetch_all(pool)).await
}
