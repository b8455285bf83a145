//! The SQL of `match.restrictions`: bans, mutes, revoked tokens, and whom each player has muted.

use std::time::Duration;

use ddz_proto::v1;
use ddz_table::Millis;
use jiff::Timestamp;
use sqlx::PgPool;
use uuid::Uuid;

use crate::store::{Unavailable, ask};
use crate::{environment, render};

pub(crate) const MOST_MUTED_PLAYERS: i32 = 200;

/// What limits one player.
#[derive(Clone, Debug, Default)]
pub(crate) struct Restriction {
    /// Tokens that expire up to this second are revoked.
    pub revoked_through: i64,
    pub ban: Sanction,
    pub mute: Sanction,
    /// Whose chat they have chosen not to see.
    pub muted_players: Vec<Uuid>,
}

/// A ban or a mute. The default one ended long ago.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sanction {
    /// `Millis::MAX` if it is for good.
    pub until: Millis,
    pub reason: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Penalty {
    Ban,
    Mute,
}

impl Restriction {
    /// Whether any of it still has an effect.
    pub fn matters(&self) -> bool {
        let revokes = self.revoked_through >= Timestamp::now().as_second();
        revokes || self.ban.holds() || self.mute.holds() || !self.muted_players.is_empty()
    }
}

impl Sanction {
    /// From a row, where the end is in seconds and may be infinite.
    pub fn stored(until: Option<f64>, reason: Option<String>) -> Self {
        Self { until: (until.unwrap_or(0.0) * 1000.0) as Millis, reason: reason.unwrap_or_default() }
    }

    pub fn holds(&self) -> bool {
        self.until > environment::now()
    }

    pub fn ends_at(&self) -> Option<Millis> {
        Some(self.until).filter(|&until| until != Millis::MAX)
    }

    pub fn show(&self) -> Option<v1::Sanction> {
        let ends_at = self.ends_at().map(render::timestamp);
        self.holds().then(|| v1::Sanction { reason: self.reason.clone(), ends_at })
    }
}

/// The rows that have changed after `version`, oldest first, each with its version.
pub(super) async fn changed(
    pool: &PgPool,
    version: i64,
    limit: i64,
) -> Result<Vec<(i64, Uuid, Restriction)>, Unavailable> {
    let query = sqlx::query!(
        "SELECT version, player_id, revoked_through, ban_reason, mute_reason, muted_players,
                extract(epoch FROM banned_until)::float8 AS banned, extract(epoch FROM muted_until)::float8 AS muted
         FROM match.restrictions WHERE version > $1 ORDER BY version LIMIT $2",
        version,
        limit,
    );
    let query = query.map(|row| {
        let restriction = Restriction {
            revoked_through: row.revoked_through,
            ban: Sanction::stored(row.banned, Some(row.ban_reason)),
            mute: Sanction::stored(row.muted, Some(row.mute_reason)),
            muted_players: row.muted_players,
        };
        (row.version, row.player_id, restriction)
    });
    ask(query.fetch_all(pool)).await
}

/// Notes that tokens are being issued for `lifetime`, so that a revocation reaches that far.
pub(super) async fn note_token_lifetime(pool: &PgPool, lifetime: Duration) -> Result<(), Unavailable> {
    let query = sqlx::query!(
        "INSERT INTO match.token_lifetimes (seconds) VALUES ($1) ON CONFLICT (seconds) DO UPDATE SET used_at = now()",
        lifetime.as_secs() as i64,
    );
    ask(query.execute(pool)).await.map(drop)
}

pub(crate) async fn revoke_tokens(pool: &PgPool, player: Uuid) -> Result<(), Unavailable> {
    let query = sqlx::query_scalar!("SELECT match.revoke_tokens($1, $2)", player, Timestamp::now().as_second());
    ask(query.fetch_one(pool)).await.map(drop)
}

/// Bans or mutes a player for `length`, or for good, in place of what was in force.
pub(crate) async fn impose(
    pool: &PgPool,
    player: Uuid,
    penalty: Penalty,
    length: Option<Duration>,
    reason: &str,
) -> Result<(), Unavailable> {
    let until = length.map_or(f64::INFINITY, |length| environment::now() as f64 / 1000.0 + length.as_secs_f64());
    let query = match penalty {
        Penalty::Ban => sqlx::query!(
            "INSERT INTO match.restrictions (player_id, banned_until, ban_reason) VALUES ($1, to_timestamp($2), $3)
             ON CONFLICT (player_id) DO UPDATE SET banned_until = excluded.banned_until, ban_reason = $3",
            player,
            until,
            reason,
        ),
        Penalty::Mute => sqlx::query!(
            "INSERT INTO match.restrictions (player_id, muted_until, mute_reason) VALUES ($1, to_timestamp($2), $3)
             ON CONFLICT (player_id) DO UPDATE SET muted_until = excluded.muted_until, mute_reason = $3",
            player,
            until,
            reason,
        ),
    };
    ask(query.execute(pool)).await.map(drop)
}

pub(crate) async fn pardon(pool: &PgPool, player: Uuid) -> Result<(), Unavailable> {
    let query = sqlx::query!(
        "UPDATE match.restrictions SET banned_until = NULL, muted_until = NULL, ban_reason = '', mute_reason = ''
         WHERE player_id = $1",
        player,
    );
    ask(query.execute(pool)).await.map(drop)
}

/// Leaves nothing of a deleted player's row but the revocation.
pub(crate) async fn forget(pool: &PgPool, player: Uuid) -> Result<(), Unavailable> {
    let query = sqlx::query!(
        "UPDATE match.restrictions
         SET banned_until = NULL, muted_until = NULL, ban_reason = '', mute_reason = '', muted_players = '{}'
         WHERE player_id = $1",
        player,
    );
    ask(query.execute(pool)).await.map(drop)
}

/// Hides `other`'s chat from `player`. It says whether their list had room, which deleted players do not take up.
pub(crate) async fn mute_for(pool: &PgPool, player: Uuid, other: Uuid) -> Result<bool, Unavailable> {
    let query = sqlx::query!(
        "INSERT INTO match.restrictions AS stored (player_id, muted_players) VALUES ($1, ARRAY[$2::uuid])
         ON CONFLICT (player_id) DO UPDATE
         SET muted_players = ARRAY(SELECT id FROM match.players WHERE id = ANY(stored.muted_players || $2::uuid))
         WHERE (SELECT count(*) FROM match.players WHERE id = ANY(stored.muted_players || $2::uuid)) <= $3::integer",
        player,
        other,
        MOST_MUTED_PLAYERS,
    );
    Ok(ask(query.execute(pool)).await?.rows_affected() == 1)
}

pub(crate) async fn unmute_for(pool: &PgPool, player: Uuid, other: Uuid) -> Result<(), Unavailable> {
    let query = sqlx::query!(
        "UPDATE match.restrictions SET muted_players = array_remove(muted_players, $2) WHERE player_id = $1",
        player,
        other,
    );
    ask(query.execute(pool)).await.map(drop)
}
