//! The operator's switches and announcements.

use std::sync::Arc;

use sqlx::PgPool;

use super::error::{Unavailable, ask};

#[derive(Clone, PartialEq)]
pub(crate) struct Announcement {
    /// Rises from each to the next.
    pub id: i64,
    pub text: Arc<str>,
}

/// The names of the switches that are off, and the latest standing announcements, oldest first.
pub(crate) async fn read(pool: &PgPool) -> Result<(Vec<String>, Vec<Announcement>), Unavailable> {
    let query = sqlx::query!(
        r#"WITH standing AS (SELECT id, text FROM match.announcements WHERE ends_at > now() ORDER BY id DESC LIMIT 20)
           SELECT ARRAY(SELECT name FROM match.switches_off) AS "off!",
                  ARRAY(SELECT id FROM standing ORDER BY id) AS "ids!",
                  ARRAY(SELECT text FROM standing ORDER BY id) AS "texts!""#
    );
    let row = ask(query.fetch_one(pool)).await?;
    let announcements = row.ids.into_iter().zip(row.texts).map(|(id, text)| Announcement { id, text: text.into() });
    Ok((row.off, announcements.collect()))
}

pub(crate) async fn set_switches(pool: &PgPool, on: &[&str], off: &[&str]) -> Result<(), Unavailable> {
    let query = sqlx::query!(
        "WITH turned_on AS (DELETE FROM match.switches_off WHERE name = ANY($1))
         INSERT INTO match.switches_off SELECT unnest($2::text[]) ON CONFLICT DO NOTHING",
        on as &[&str],
        off as &[&str],
    );
    ask(query.execute(pool)).await.map(drop)
}

pub(crate) async fn announce(pool: &PgPool, text: &str, seconds: u32) -> Result<(), Unavailable> {
    let query = sqlx::query!(
        "WITH ended AS (DELETE FROM match.announcements WHERE ends_at <= now())
         INSERT INTO match.announcements (text, ends_at) VALUES ($1, now() + make_interval(secs => $2))",
        text,
        f64::from(seconds),
    );
    ask(query.execute(pool)).await.map(drop)
}

pub(crate) async fn end_announcements(pool: &PgPool) -> Result<(), Unavailable> {
    ask(sqlx::query!("DELETE FROM match.announcements").execute(pool)).await.map(drop)
}
