//! Chat as it is kept for moderators, after its table has let go of it.

use std::time::Duration;

use ddz_proto::v1;
use ddz_table::{ERASED, Millis, Person};
use sqlx::PgPool;
use tokio::time::sleep;
use uuid::Uuid;

use crate::render;
use crate::store::{Unavailable, ask, sittings};

const DELETE_BATCH: i64 = 2000;

pub(crate) struct Line {
    pub id: i64,
    pub table_id: Uuid,
    pub seq: i64,
    pub seat: i32,
    pub player_id: Uuid,
    pub name: String,
    pub registered: bool,
    pub text: String,
    pub millis: i64,
}

impl Line {
    pub fn show(self) -> v1::ChatLine {
        let speaker = Person { id: self.player_id, name: self.name.into(), registered: self.registered };
        v1::ChatLine {
            table_id: self.table_id.to_string(),
            seq: self.seq,
            seat: self.seat,
            player: Some(render::person(&speaker)),
            text: self.text,
            said_at: Some(render::timestamp(self.millis as Millis)),
        }
    }
}

/// Keeps a line, unless its speaker has just been deleted.
pub(crate) async fn record(
    pool: &PgPool,
    (table, seq): (Uuid, u64),
    (player, seat): (Uuid, i32),
    text: &str,
) -> Result<(), Unavailable> {
    let query = sqlx::query!(
        "INSERT INTO match.chat (player_id, table_id, seq, seat, text)
         SELECT id, $2, $3, $4, $5 FROM match.players WHERE id = $1",
        player,
        table,
        seq as i64,
        seat,
        text,
    );
    ask(query.execute(pool)).await.map(drop)
}

/// The player's lines from before the one with the id `before`, newest first.
pub(crate) async fn said_by(pool: &PgPool, player: Uuid, before: i64, limit: i64) -> Result<Vec<Line>, Unavailable> {
    let query = sqlx::query_as!(
        Line,
        r#"SELECT chat.id, table_id, seq, seat, player_id, name, password_hash IS NOT NULL AS "registered!", text,
                  (extract(epoch FROM said_at) * 1000)::bigint AS "millis!"
           FROM match.chat JOIN match.players ON players.id = player_id
           WHERE player_id = $1 AND chat.id < $2 ORDER BY chat.id DESC LIMIT $3"#,
        player,
        before,
        limit,
    );
    ask(query.fetch_all(pool)).await
}

/// The chat that goes with a report, from before and after both its making and its latest repeat.
///
/// The reported player's lines have their own count, so others cannot bury them.
pub(super) async fn around(pool: &PgPool, report: Uuid) -> Result<Vec<Line>, Unavailable> {
    let query = sqlx::query_as!(
        Line,
        r#"WITH near AS (
               SELECT chat.*, said_at <= created_at AS earlier, said_at > repeated_at AS later,
                      player_id = reported_id AS reported
               FROM match.reports JOIN match.chat USING (table_id)
               WHERE reports.id = $1
                 AND said_at BETWEEN created_at - interval '1 hour' AND repeated_at + interval '5 min'
           ), shown AS (
               (SELECT * FROM near WHERE earlier ORDER BY id DESC LIMIT 40)
               UNION (SELECT * FROM near WHERE earlier AND reported ORDER BY id DESC LIMIT 40)
               UNION (SELECT * FROM near WHERE NOT earlier ORDER BY id LIMIT 10)
               UNION (SELECT * FROM near WHERE NOT earlier AND NOT later ORDER BY id DESC LIMIT 40)
               UNION (SELECT * FROM near WHERE NOT earlier AND NOT later AND reported ORDER BY id DESC LIMIT 40)
               UNION (SELECT * FROM near WHERE later ORDER BY id LIMIT 10)
           )
           SELECT shown.id AS "id!", table_id AS "table_id!", seq AS "seq!", seat AS "seat!", player_id AS "player_id!",
                  coalesce(name, $2) AS "name!", password_hash IS NOT NULL AS "registered!", text AS "text!",
                  (extract(epoch FROM said_at) * 1000)::bigint AS "millis!"
           FROM shown LEFT JOIN match.players ON players.id = player_id ORDER BY shown.id"#,
        report,
        ERASED,
    );
    ask(query.fetch_all(pool)).await
}

/// Deletes a deleted player's lines, except those that go with an open report about them.
pub(crate) async fn forget_if_deleted(pool: &PgPool, player: Uuid) -> Result<(), Unavailable> {
    let query = sqlx::query!(
        "DELETE FROM match.chat
         WHERE player_id = $1 AND NOT EXISTS (SELECT FROM match.players WHERE id = $1) AND NOT EXISTS (
             SELECT FROM match.reports WHERE reported_id = $1 AND table_id = chat.table_id AND closed_at IS NULL
                AND said_at BETWEEN created_at - interval '1 hour' AND repeated_at + interval '5 min')",
        player,
    );
    ask(query.execute(pool)).await.map(drop)
}

/// Who last spoke from a seat within the hour.
pub(crate) async fn last_speaker(pool: &PgPool, table: Uuid, seat: i32) -> Result<Option<Uuid>, Unavailable> {
    let query = sqlx::query_scalar!(
        "SELECT player_id FROM match.chat WHERE table_id = $1 AND seat = $2 AND said_at > now() - interval '1 hour'
         ORDER BY said_at DESC LIMIT 1",
        table,
        seat,
    );
    ask(query.fetch_optional(pool)).await
}

/// Passes the chat of some tables through `redact`.
pub(crate) async fn redact(
    pool: &PgPool,
    tables: &[Uuid],
    redact: &(dyn Fn(&str) -> String + Send + Sync),
) -> Result<(), Unavailable> {
    let lines = sqlx::query!("SELECT player_id, id, text FROM match.chat WHERE table_id = ANY($1)", tables);
    for line in ask(lines.fetch_all(pool)).await? {
        let text = redact(&line.text);
        if text != line.text {
            let query = sqlx::query!(
                "UPDATE match.chat SET text = $3 WHERE player_id = $1 AND id = $2",
                line.player_id,
                line.id,
                text,
            );
            ask(query.execute(pool)).await?;
        }
    }
    Ok(())
}

/// Deletes chat, sittings and closed reports as they grow older than `keep`, for ever. With zero it keeps them all.
pub(crate) async fn delete_old(pool: PgPool, keep: Duration) {
    if keep.is_zero() {
        return;
    }
    loop {
        let query = sqlx::query!(
            "WITH closed AS (
                 DELETE FROM match.reports WHERE id IN (
                     SELECT id FROM match.reports WHERE closed_at < now() - make_interval(secs => $1)
                     LIMIT $2 FOR UPDATE SKIP LOCKED)
             )
             DELETE FROM match.chat WHERE (player_id, id) IN (
                 SELECT player_id, id FROM match.chat
                 WHERE said_at < now() - make_interval(secs => $1) AND NOT EXISTS (
                     SELECT FROM match.reports WHERE table_id = chat.table_id
                        AND said_at BETWEEN created_at - interval '1 hour' AND repeated_at + interval '5 min')
                 LIMIT $2 FOR UPDATE SKIP LOCKED)",
            keep.as_secs_f64(),
            DELETE_BATCH,
        );
        let lines = ask(query.execute(&pool)).await.map(|done| done.rows_affected());
        let sittings = sittings::delete_old(&pool, keep, DELETE_BATCH).await;
        if ![lines, sittings].contains(&Ok(DELETE_BATCH as u64)) {
            sleep(keep.clamp(Duration::from_secs(1), Duration::from_secs(60))).await;
        }
    }
}
