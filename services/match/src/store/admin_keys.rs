//! The admin service's named keys.

use sqlx::PgPool;

use super::error::{Unavailable, ask};

/// Times are milliseconds since 1970.
pub(crate) struct Key {
    pub name: String,
    pub role: String,
    pub created_at: i64,
    pub revoked_at: Option<i64>,
}

/// Says whether the name was free.
pub(crate) async fn create(pool: &PgPool, name: &str, role: &str, hash: &[u8]) -> Result<bool, Unavailable> {
    let query = sqlx::query!(
        "INSERT INTO match.admin_keys (name, role, hash) VALUES ($1, $2, $3) ON CONFLICT (name) DO NOTHING",
        name,
        role,
        hash,
    );
    Ok(ask(query.execute(pool)).await?.rows_affected() == 1)
}

/// The key with that hash, or else every key, oldest first.
pub(crate) async fn list(pool: &PgPool, hash: Option<&[u8]>) -> Result<Vec<Key>, Unavailable> {
    let query = sqlx::query_as!(
        Key,
        r#"SELECT name, role, (extract(epoch FROM created_at) * 1000)::bigint AS "created_at!",
                  (extract(epoch FROM revoked_at) * 1000)::bigint AS revoked_at
           FROM match.admin_keys WHERE hash = $1 OR $1 IS NULL ORDER BY admin_keys.created_at"#,
        hash,
    );
    ask(query.fetch_all(pool)).await
}

/// Says whether there is such a key.
pub(crate) async fn revoke(pool: &PgPool, name: &str) -> Result<bool, Unavailable> {
    let query =
        sqlx::query!("UPDATE match.admin_keys SET revoked_at = coalesce(revoked_at, now()) WHERE name = $1", name);
    Ok(ask(query.execute(pool)).await?.rows_affected() == 1)
}
