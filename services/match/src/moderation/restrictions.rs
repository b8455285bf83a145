//! This replica's copy of `match.restrictions`, so that checking a token or a line of chat takes no query.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Context;
use ddz_runtime::lock;
use ddz_runtime::token::Caller;
use ddz_wire::{Reason, Refusal};
use jiff::Timestamp;
use sqlx::PgPool;
use tokio::sync::watch;
use tokio::time::{Instant, sleep};
use uuid::Uuid;

use super::sanctions::{self, Restriction, Sanction};
use crate::store::Unavailable;

const REFRESH_EVERY: Duration = Duration::from_millis(250);
/// `match.revoke_tokens` counts on at most twice this.
const UPKEEP_EVERY: Duration = Duration::from_secs(60);
const BATCH: i64 = 5000;

#[derive(Clone)]
pub(crate) struct Restrictions(Arc<Inner>);

struct Inner {
    pool: PgPool,
    /// The latest version read. Its lock lets one refresh run at a time.
    version: tokio::sync::Mutex<i64>,
    players: Mutex<HashMap<Uuid, Arc<Restriction>>>,
    /// One for each player with a stream, so that a change wakes only theirs.
    watchers: Mutex<HashMap<Uuid, watch::Sender<()>>>,
}

impl Restrictions {
    /// Reads them all, so that they hold from the first call.
    pub async fn load(pool: PgPool, token_lifetime: Duration) -> anyhow::Result<Self> {
        sanctions::note_token_lifetime(&pool, token_lifetime).await.context("cannot note the tokens' lifetime")?;
        let inner = Inner { pool, version: 0.into(), players: Mutex::default(), watchers: Mutex::default() };
        let restrictions = Self(Arc::new(inner));
        restrictions.read_changes().await.context("cannot read the bans")?;
        Ok(restrictions)
    }

    /// Follows the changes, for ever. While Postgres is away, what was last read holds.
    pub async fn follow(self, token_lifetime: Duration) {
        let mut kept_up_at = Instant::now();
        loop {
            sleep(REFRESH_EVERY).await;
            self.refresh().await;
            if kept_up_at.elapsed() > UPKEEP_EVERY
                && sanctions::note_token_lifetime(&self.0.pool, token_lifetime).await.is_ok()
            {
                lock(&self.0.players).retain(|_, restriction| restriction.matters());
                lock(&self.0.watchers).retain(|_, watcher| !watcher.is_closed());
                kept_up_at = Instant::now();
            }
        }
    }

    /// Called after a write, so that it holds here before its caller is answered. `follow` makes up for a failure.
    pub async fn refresh(&self) {
        _ = self.read_changes().await;
    }

    /// Refuses a token that has been revoked, or whose player is banned.
    pub fn admit(&self, caller: &Caller) -> Result<(), Refusal> {
        self.of(caller.id).map_or(Ok(()), |restriction| restriction.admit(caller))
    }

    pub fn check_not_muted(&self, player: Uuid) -> Result<(), Refusal> {
        self.of(player).map_or(Ok(()), |restriction| restriction.check_not_muted())
    }

    pub fn of(&self, player: Uuid) -> Option<Arc<Restriction>> {
        lock(&self.0.players).get(&player).cloned()
    }

    /// Waits until `admit` refuses the caller.
    pub fn cut_off(&self, caller: &Caller) -> impl Future<Output = Refusal> + Send + use<> {
        let mut changes = lock(&self.0.watchers).entry(caller.id).or_default().subscribe();
        let (restrictions, caller) = (self.clone(), caller.clone());
        async move {
            loop {
                if let Err(refusal) = restrictions.admit(&caller) {
                    return refusal;
                }
                // The sender stays for as long as it has a receiver.
                _ = changes.changed().await;
            }
        }
    }

    async fn read_changes(&self) -> Result<(), Unavailable> {
        let mut latest = self.0.version.lock().await;
        loop {
            let rows = sanctions::changed(&self.0.pool, *latest, BATCH).await?;
            let is_last = rows.len() < BATCH as usize;
            for (version, player, restriction) in rows {
                match restriction.matters() {
                    true => lock(&self.0.players).insert(player, Arc::new(restriction)),
                    false => lock(&self.0.players).remove(&player),
                };
                if let Some(watcher) = lock(&self.0.watchers).get(&player) {
                    watcher.send_replace(());
                }
                *latest = version;
            }
            if is_last {
                return Ok(());
            }
        }
    }
}

impl Restriction {
    pub fn admit(&self, caller: &Caller) -> Result<(), Refusal> {
        if caller.expires_at <= self.revoked_through {
            let english = "this token has been revoked; sign in again, or start as a guest";
            return Err(Refusal::new(Reason::BadToken, english, "令牌已被撤销；请重新登录，或以游客身份开始"));
        }
        self.check_not_banned()
    }

    pub fn check_not_muted(&self) -> Result<(), Refusal> {
        self.mute.refuse(Reason::Muted, "muted", "禁言")
    }

    pub fn check_not_banned(&self) -> Result<(), Refusal> {
        self.ban.refuse(Reason::Banned, "banned", "封禁")
    }
}

impl Sanction {
    fn refuse(&self, reason: Reason, english: &str, chinese: &str) -> Result<(), Refusal> {
        if !self.holds() {
            return Ok(());
        }
        let until = self.ends_at().and_then(|end| Timestamp::from_second(end.div_ceil(1000) as i64).ok());
        let (mut english, mut chinese) = match until {
            Some(until) => (format!("you are {english} until {until}"), format!("你已被{chinese}至 {until}")),
            None => (format!("you are {english}"), format!("你已被永久{chinese}")),
        };
        if !self.reason.is_empty() {
            english += &format!(": {}", self.reason);
            chinese += &format!("：{}", self.reason);
        }
        Err(until
            .into_iter()
            .fold(Refusal::new(reason, english, chinese), |refusal, until| refusal.with("until", until)))
    }
}
