//! The SQL of accounts. Every write is one statement, so a dropped call never leaves a transaction open.
//!
//! `name_key` is unique among registered players. It holds a name's plain key, which is where a replica of the first
//! release looks for it. If another name has that already, as राम has for रीमा, it holds the marked key.

use ddz_runtime::database;
use ddz_table::Person;
use ddz_wire::Refusal;
use sqlx::PgPool;
use uuid::Uuid;

use super::names::{Name, NameKey};
use super::refusals;
use crate::refusals::bad_token;

/// Runs a query whose failure only means "try again".
async fn ask<T>(query: impl Future<Output = sqlx::Result<T>>) -> Result<T, Refusal> {
    database::run(query).await.map_err(database::unavailable)
}

/// A registered player.
pub(super) struct Account {
    pub person: Person,
    pub password_hash: String,
}

pub(super) async fn create_guest(pool: &PgPool, name: &Name) -> Result<Person, Refusal> {
    check_free(pool, &name.key).await?;
    let id = Uuid::new_v4();
    let query = sqlx::query!(
        "INSERT INTO match.players (id, name, name_key) VALUES ($1, $2, $3)",
        id,
        name.shown,
        name.key.plain(),
    );
    ask(query.execute(pool)).await?;
    Ok(Person { id, name: name.shown.as_str().into(), registered: false })
}

/// The player as others see them. A guest whose name has since been registered is told apart by a suffix.
pub(super) async fn find(pool: &PgPool, id: Uuid) -> Result<Person, Refusal> {
    let query = sqlx::query!(
        r#"SELECT name, password_hash IS NOT NULL AS "registered!",
                  EXISTS (SELECT FROM match.players holder
                          WHERE holder.name_key = player.name_key AND holder.password_hash IS NOT NULL
                            AND holder.id <> player.id) AS "plain_key_taken!"
           FROM match.players player WHERE id = $1"#,
        id,
    );
    let row = ask(query.fetch_optional(pool)).await?.ok_or_else(bad_token)?;
    let is_taken = row.plain_key_taken && is_registered(pool, &NameKey::of(&row.name)).await?;
    let name = if is_taken { format!("{}#{:04x}", row.name, id.as_u128() >> 112) } else { row.name };
    Ok(Person { id, name: name.into(), registered: row.registered })
}

/// Registers a guest. `check_free` comes first, and this settles any race that follows it.
pub(super) async fn register(pool: &PgPool, id: Uuid, name: &Name, password_hash: &str) -> Result<Person, Refusal> {
    for key in [name.key.plain(), name.key.marked()] {
        let query = sqlx::query!(
            "UPDATE match.players SET name = $2, name_key = $3, password_hash = $4, rename_pending = true
             WHERE id = $1 AND password_hash IS NULL",
            id,
            name.shown,
            key,
            password_hash,
        );
        match database::run(query.execute(pool)).await {
            Ok(done) if done.rows_affected() == 0 => return Err(refusals::already_registered()),
            Ok(_) => return Ok(Person { id, name: name.shown.as_str().into(), registered: true }),
            Err(sqlx::Error::Database(error)) if error.is_unique_violation() => check_free(pool, &name.key).await?,
            Err(error) => return Err(database::unavailable(error)),
        }
    }
    Err(refusals::name_taken())
}

pub(super) async fn check_free(pool: &PgPool, key: &NameKey) -> Result<(), Refusal> {
    if is_registered(pool, key).await? { Err(refusals::name_taken()) } else { Ok(()) }
}

async fn is_registered(pool: &PgPool, key: &NameKey) -> Result<bool, Refusal> {
    Ok(closest_account(pool, key).await?.is_some_and(|account| NameKey::of(&account.person.name) == *key))
}

/// The account with that name, or else the first one whose name differs only in its marks, as José's does from Jose.
pub(super) async fn closest_account(pool: &PgPool, key: &NameKey) -> Result<Option<Account>, Refusal> {
    let query = sqlx::query!(
        r#"SELECT id, name, password_hash AS "hash!" FROM match.players
           WHERE name_key IN ($1, $2) AND password_hash IS NOT NULL ORDER BY name_key = $1 DESC LIMIT 1"#,
        key.marked(),
        key.plain(),
    );
    Ok(ask(query.fetch_optional(pool)).await?.map(|row| Account {
        person: Person { id: row.id, name: row.name.into(), registered: true },
        password_hash: row.hash,
    }))
}

pub(crate) async fn pending_renames(pool: &PgPool, limit: i64) -> Result<Vec<Person>, Refusal> {
    let query = sqlx::query!("SELECT id, name FROM match.players WHERE rename_pending LIMIT $1", limit);
    let rows = ask(query.fetch_all(pool)).await?;
    Ok(rows.into_iter().map(|row| Person { id: row.id, name: row.name.into(), registered: true }).collect())
}

pub(crate) async fn confirm_rename(pool: &PgPool, id: Uuid) -> Result<(), Refusal> {
    ask(sqlx::query!("UPDATE match.players SET rename_pending = false WHERE id = $1", id).execute(pool)).await.map(drop)
}
