//! Brings the database's tables up to date.

use anyhow::anyhow;
use sqlx::{
    Executor, PgConnection, Row,
    migrate::{Migrate, MigrateError},
};

use super::{query::has_code, session};

const INSUFFICIENT_PRIVILEGE: &str = "42501";
/// The list of applied migrations is in the role's default schema, unless the role may not create tables there.
/// Since Postgres 15 that is so of `public`, for all but the database's owner.
const NEEDS_OWN_SCHEMA: &str = "
    SELECT EXISTS (SELECT FROM pg_tables WHERE (schemaname, tablename) = ('ddz', '_sqlx_migrations'))
        OR to_regclass('_sqlx_migrations') IS NULL AND has_schema_privilege(current_schema(), 'CREATE') IS NOT TRUE";
const USE_OWN_SCHEMA: &str = "
    DO 'BEGIN IF to_regnamespace(''ddz'') IS NULL THEN CREATE SCHEMA ddz; END IF; END'; SET search_path = ddz";
const GRANTS: &str = "
    SELECT format('GRANT CREATE ON DATABASE %I TO %I; GRANT CREATE ON SCHEMA %I TO %2$I',
                  current_database(), current_user, coalesce(current_schema(), 'public'))";

pub(super) async fn migrate(connection: &mut PgConnection) -> anyhow::Result<()> {
    match apply(connection).await {
        Ok(()) => Ok(()),
        Err(MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _))
            if has_code(&error, INSUFFICIENT_PRIVILEGE) =>
        {
            let grants: String = connection.fetch_one(GRANTS).await?.try_get(0)?;
            let cause = session::cause(&error);
            Err(anyhow!("{cause}; the role must own ddz's tables, and needs `{grants}`"))
        }
        Err(error) => Err(anyhow!("{error}")),
    }
}

async fn apply(connection: &mut PgConnection) -> Result<(), MigrateError> {
    // Replicas that start together take turns, however short the role's time limits are.
    connection.execute("SET statement_timeout = 0; SET lock_timeout = 0").await?;
    connection.lock().await?;
    if connection.fetch_one(NEEDS_OWN_SCHEMA).await?.try_get(0)? {
        connection.execute(USE_OWN_SCHEMA).await?;
    }
    let mut migrator = sqlx::migrate!("../../migrations");
    // During a rolling upgrade the database knows migrations that this release does not.
    migrator.set_ignore_missing(true).set_locking(false).run_direct(None, &mut *connection, false).await?;
    connection.execute("RESET search_path").await?;
    connection.unlock().await
}
