//! The SQL of players' reports.

use ddz_proto::v1;
use ddz_table::{Millis, Person};
use sqlx::PgPool;
use uuid::Uuid;

use super::chat_log::{self, Line};
use crate::render;
use crate::store::{Unavailable, ask};

pub(crate) const MOST_OPEN_PER_REPORTER: i64 = 100;

pub(crate) struct NewReport<'a> {
    pub table: Uuid,
    pub seat: i32,
    pub reporter: Uuid,
    pub reported: Uuid,
    pub reason: &'a str,
}

/// Stores a report, or brings up to date the open one that it repeats. `None` if the reporter has too many open.
pub(crate) async fn file(pool: &PgPool, report: NewReport<'_>) -> Result<Option<Uuid>, Unavailable> {
    // A repeat keeps both times, since they say which chat goes with it.
    let query = sqlx::query_scalar!(
        "INSERT INTO match.reports AS stored (id, table_id, seat, reporter_id, reported_id, reason)
         SELECT $1, $2, $3, $4, $5, $6
         WHERE (SELECT count(*) FROM match.reports WHERE reporter_id = $4 AND closed_at IS NULL) < $7
         ON CONFLICT (reporter_id, reported_id, table_id) WHERE closed_at IS NULL DO UPDATE
         SET repeated_at = now(),
             reason = CASE WHEN strpos(stored.reason, $6) > 0 THEN stored.reason
                           ELSE left(concat_ws(' / ', nullif(stored.reason, ''), $6), 2000) END
         RETURNING id",
        Uuid::now_v7(),
        report.table,
        report.seat,
        report.reporter,
        report.reported,
        report.reason,
        MOST_OPEN_PER_REPORTER,
    );
    ask(query.fetch_optional(pool)).await
}

/// The reports up to the one with the id `newest`, newest first and without their chat.
pub(crate) async fn list(
    pool: &PgPool,
    closed: bool,
    about: Option<Uuid>,
    newest: Uuid,
    limit: u32,
) -> Result<Vec<(Uuid, v1::Report)>, Unavailable> {
    let query = sqlx::query!(
        r#"SELECT reports.id, table_id, seat, reporter_id, reported_id, reason, resolution,
                  reporter.name AS "reporter?", reporter.password_hash IS NOT NULL AS "reporter_registered!",
                  reported.name AS "reported?", reported.password_hash IS NOT NULL AS "reported_registered!",
                  (extract(epoch FROM reports.created_at) * 1000)::bigint AS "created!",
                  (extract(epoch FROM closed_at) * 1000)::bigint AS closed
           FROM match.reports
           LEFT JOIN match.players reporter ON reporter.id = reporter_id
           LEFT JOIN match.players reported ON reported.id = reported_id
           WHERE (closed_at IS NOT NULL) = $1 AND ($2::uuid IS NULL OR reported_id = $2) AND reports.id <= $3
           ORDER BY reports.id DESC LIMIT $4"#,
        closed,
        about,
        newest,
        i64::from(limit),
    );
    let player = |id, name: Option<String>, registered| {
        let person = name.map_or_else(|| Person::erased(id), |name| Person { id, name: name.into(), registered });
        Some(render::person(&person))
    };
    let query = query.map(move |row| {
        let report = v1::Report {
            report_id: row.id.to_string(),
            table_id: row.table_id.to_string(),
            seat: row.seat,
            reporter: player(row.reporter_id, row.reporter, row.reporter_registered),
            reported: player(row.reported_id, row.reported, row.reported_registered),
            reason: row.reason,
            created_at: Some(render::timestamp(row.created as Millis)),
            chat: Vec::new(),
            closed_at: row.closed.map(|closed| render::timestamp(closed as Millis)),
            resolution: row.resolution,
        };
        (row.id, report)
    });
    ask(query.fetch_all(pool)).await
}

pub(crate) async fn chat(pool: &PgPool, report: Uuid) -> Result<Vec<v1::ChatLine>, Unavailable> {
    Ok(chat_log::around(pool, report).await?.into_iter().map(Line::show).collect())
}

/// Says whether there is such a report. One that is closed already stays as it is.
pub(crate) async fn close(pool: &PgPool, report: Uuid, resolution: &str) -> Result<bool, Unavailable> {
    let query = sqlx::query_scalar!(
        "UPDATE match.reports
         SET closed_at = coalesce(closed_at, now()), resolution = CASE WHEN closed_at IS NULL THEN $2 ELSE resolution END
         WHERE id = $1 RETURNING reported_id",
        report,
        resolution,
    );
    let Some(reported) = ask(query.fetch_optional(pool)).await? else { return Ok(false) };
    chat_log::forget_if_deleted(pool, reported).await?;
    Ok(true)
}

pub(crate) async fn made_by(pool: &PgPool, reporter: Uuid) -> Result<Vec<v1::OwnReport>, Unavailable> {
    let query = sqlx::query!(
        r#"SELECT id, table_id, reported_id, reason, (extract(epoch FROM created_at) * 1000)::bigint AS "created!"
           FROM match.reports WHERE reporter_id = $1 ORDER BY id DESC"#,
        reporter,
    );
    let query = query.map(|row| v1::OwnReport {
        report_id: row.id.to_string(),
        table_id: row.table_id.to_string(),
        reported_id: row.reported_id.to_string(),
        reason: row.reason,
        created_at: Some(render::timestamp(row.created as Millis)),
    });
    ask(query.fetch_all(pool)).await
}

/// Passes the words of the reports from some tables, or by some players, through `redact`.
pub(crate) async fn redact(
    pool: &PgPool,
    ids: &[Uuid],
    redact: &(dyn Fn(&str) -> String + Send + Sync),
) -> Result<(), Unavailable> {
    let reports = sqlx::query!(
        "SELECT id, reason, resolution FROM match.reports WHERE table_id = ANY($1) OR reporter_id = ANY($1)",
        ids
    );
    for report in ask(reports.fetch_all(pool)).await? {
        let (reason, resolution) = (redact(&report.reason), redact(&report.resolution));
        if reason != report.reason || resolution != report.resolution {
            let query = sqlx::query!(
                "UPDATE match.reports SET reason = $2, resolution = $3 WHERE id = $1",
                report.id,
                reason,
                resolution,
            );
            ask(query.execute(pool)).await?;
        }
    }
    Ok(())
}
