//! Where a process keeps its games and finds its secret.

use std::time::Duration;

use anyhow::{Context, ensure};
use ddz_runtime::{
    DataDir, Secrets,
    database::{self, PrivatePostgres},
};
use sqlx::PgPool;
use tokio::task::block_in_place;

use super::args::{Args, Service};

pub struct Storage {
    pub secrets: Secrets,
    pool: Option<PgPool>,
    /// In this order, so that Postgres has stopped before its folder is free.
    private: Option<(PrivatePostgres, DataDir)>,
}

impl Storage {
    pub async fn open(args: &Args) -> anyhow::Result<Self> {
        let secrets = |current: &str| Secrets::new(current, &args.accepted_secrets);
        let given = args.secret.as_deref().filter(|secret| !secret.is_empty()).map(secrets).transpose()?;

        if !args.service.needs_database() {
            let found = match (given, args.data_dir()) {
                (None, Ok(folder)) => DataDir::secret_in(&folder)?.as_deref().map(secrets).transpose()?,
                (given, _) => given,
            };
            let secrets = found.unwrap_or_else(|| {
                if args.service == Service::Bot {
                    tracing::warn!("DDZ_SECRET is not set, so no match service can call this process");
                }
                Secrets::random()
            });
            return Ok(Self { secrets, pool: None, private: None });
        }

        let (url, secrets, private) = match &args.database_url {
            Some(url) => {
                // A variable that failed to expand must not quietly start an empty database.
                ensure!(!url.is_empty(), "DATABASE_URL is empty; give it a URL, or unset it to use a private Postgres");
                database::parse_url(url)?;
                ensure!(
                    args.matches.deal_seed.is_none(),
                    "--deal-seed makes every deal predictable, so it works only with the private Postgres"
                );
                let secrets = given.context(
                    "an outside database needs DDZ_SECRET, the same for every process; make one with `openssl rand -hex 32`",
                )?;
                (url.clone(), secrets, None)
            }
            None => {
                let folder = DataDir::open(&args.data_dir()?)?;
                let secrets = given.map_or_else(|| secrets(&folder.secret()?), Ok)?;
                let postgres = PrivatePostgres::start(folder.path(), args.postgres_bin.as_deref(), &[])?;
                (postgres.url(), secrets, Some((postgres, folder)))
            }
        };
        let pool = database::connect_beside(&url, args.database_connections, args.service.held_connections()).await?;
        Ok(Self { secrets, pool: Some(pool), private })
    }

    pub fn pool(&self) -> anyhow::Result<PgPool> {
        self.pool.clone().context("this service was started without a database")
    }

    pub fn data_dir(&self) -> Option<&DataDir> {
        self.private.as_ref().map(|(_, folder)| folder)
    }

    /// Starts the private Postgres again if it has died.
    pub fn supervise(&mut self) -> anyhow::Result<()> {
        if let Some((postgres, _)) = &mut self.private
            && block_in_place(|| postgres.revive())?
        {
            tracing::warn!("the private Postgres had stopped, and was started again");
        }
        Ok(())
    }

    pub async fn close(self) {
        if let Some(pool) = &self.pool {
            let _ = tokio::time::timeout(Duration::from_millis(300), pool.close()).await;
        }
    }
}
