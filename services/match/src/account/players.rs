//! The SQL of accounts. Every write is one statement, so a dropped call never leaves a transaction open.

use ddz_runtime::database;
use ddz_wire::Refusal;
use sqlx::PgPool;
use uuid::Uuid;

use super::names::Name;
use super::refusals;
use crate::refusals::bad_token;
use crate::table::Person;

/// Runs a query whose failure only means "try again".
async fn ask<T>(query: impl Future<Output = sqlx::Result<T>>) -> Result<T, Refusal> {
    database::run(query).await.map_err(database::unavailable)
}

pub(super) async fn create_guest(pool: &PgPool, name: &Name) -> Result<Person, Refusal> {
    let query = sqlx::query_scalar!(
        "INSERT INTO match.players (id, name, name_key) SELECT $1, $2, $3
         WHERE NOT EXISTS (SELECT FROM match.players WHERE name_key = $3 AND password_hash IS NOT NULL)
         RETURNING id",
        Uuid::new_v4(),
        name.shown,
        name.key,
    );
    let id = ask(query.fetch_optional(pool)).await?.ok_or_else(refusals::name_taken)?;
    Ok(Person { id, name: name.shown.as_str().into(), registered: false })
}

/// The player as others see them. A guest whose name has since been registered is told apart by a suffix.
pub(super) async fn find(pool: &PgPool, id: Uuid) -> Result<Person, Refusal> {
    let query = sqlx::query!(
        r#"SELECT name, password_hash IS NOT NULL AS "registered!",
                  EXISTS (SELECT FROM match.players holder
                          WHERE holder.name_key = player.name_key AND holder.password_hash IS NOT NULL
                            AND holder.id <> player.id) AS "outranked!"
           FROM match.players player WHERE id = $1"#,
        id,
    );
    let row = ask(query.fetch_optional(pool)).await?.ok_or_else(bad_token)?;
    let name = if row.outranked { format!("{}#{:04x}", row.name, id.as_u128() >> 112) } else { row.name };
    Ok(Person { id, name: name.into(), registered: row.registered })
}

pub(super) async fn register(pool: &PgPool, id: Uuid, name: &Name, password_hash: &str) -> Result<Person, Refusal> {
    let query = sqlx::query!(
        "UPDATE match.players SET name = $2, name_key = $3, password_hash = $4, rename_pending = true
         WHERE id = $1 AND password_hash IS NULL",
        id,
        name.shown,
        name.key,
        password_hash,
    );
    match database::run(query.execute(pool)).await {
        Ok(done) if done.rows_affected() == 1 => Ok(Person { id, name: name.shown.as_str().into(), registered: true }),
        Ok(_) => find(pool, id).await.and(Err(refusals::already_registered())),
        Err(sqlx::Error::Database(error)) if error.is_unique_violation() => Err(refusals::name_taken()),
        Err(error) => Err(database::unavailable(error)),
    }
}

/// The registered player with that name key, and their password hash.
pub(super) async fn credentials(pool: &PgPool, name_key: &str) -> Result<Option<(Person, String)>, Refusal> {
    let query = sqlx::query!(
        r#"SELECT id, name, password_hash AS "hash!" FROM match.players
           WHERE name_key = $1 AND password_hash IS NOT NULL"#,
        name_key,
    );
    let row = ask(query.fetch_optional(pool)).await?;
    Ok(row.map(|row| (Person { id: row.id, name: row.name.into(), registered: true }, row.hash)))
}

pub(crate) async fn pending_renames(pool: &PgPool, limit: i64) -> Result<Vec<Person>, Refusal> {
    let query = sqlx::query!("SELECT id, name FROM match.players WHERE rename_pending LIMIT $1", limit);
    let rows = ask(query.fetch_all(pool)).await?;
    Ok(rows.into_iter().map(|row| Person { id: row.id, name: row.name.into(), registered: true }).collect())
}

pub(crate) async fn confirm_rename(pool: &PgPool, id: Uuid) -> Result<(), Refusal> {
    ask(sqlx::query!("UPDATE match.players SET rename_pending = false WHERE id = $1", id).execute(pool)).await.map(drop)
}
