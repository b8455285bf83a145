//! Listing, counting and closing the open tables.

use ddz_proto::v1;
use ddz_wire::{Refusal, decode};
use futures_util::future::join_all;
use uuid::Uuid;

use super::context::Context;
use super::fields;
use crate::render::{self, ReadyClock};
use crate::store::overview::{self, LiveTable};
use crate::store::tables;
use crate::{code, refusals};

pub(super) async fn list(
    admin: &Context,
    request: v1::ListLiveTablesRequest,
) -> Result<v1::ListLiveTablesResponse, Refusal> {
    let size = decode::page_size(request.page_size)?;
    let mut ids = (Uuid::nil(), fields::page_token(&request.page_token)?.unwrap_or(Uuid::max()));
    let mut narrow_to = |table: Option<Uuid>| {
        ids = table.map_or((Uuid::max(), Uuid::nil()), |table| (ids.0.max(table), ids.1.min(table)));
    };
    if let Some(player) = fields::optional_id("player_id", &request.player_id)? {
        narrow_to(tables::seating(&admin.pool, player).await?);
    }
    match code::parse(&request.code) {
        Some(code) => narrow_to(tables::with_code(&admin.pool, &code).await?),
        None if request.code.is_empty() => {}
        None => narrow_to(None),
    }
    let mut rows = overview::tables(&admin.pool, ids, size + 1).await?;
    Ok(v1::ListLiveTablesResponse {
        next_page_token: fields::end_page(&mut rows, size, |row| row.id),
        tables: rows.iter().map(summary).collect(),
        labels: rows.into_iter().filter_map(|row| Some((row.id.to_string(), row.label?))).collect(),
    })
}

/// What a spectator may know of the room.
fn summary(row: &LiveTable) -> v1::Table {
    match ddz_stored::read_table(&row.log) {
        Ok((history, _)) => v1::Table { last_result: None, ..render::summary(history.table(), ReadyClock::default()) },
        Err(_) => v1::Table { table_id: row.id.to_string(), code: row.code.clone(), ..Default::default() },
    }
}

pub(super) async fn close(admin: &Context, request: v1::CloseTableRequest) -> Result<v1::CloseTableResponse, Refusal> {
    let reason = fields::reason(&request.reason)?;
    let table = match fields::id("table_id", &request.table_id) {
        Err(_) if !request.table_id.is_empty() => Err(refusals::table_not_found()),
        table => table,
    };
    admin.router.close_table(table?, reason).await?;
    Ok(v1::CloseTableResponse {})
}

pub(super) async fn count(admin: &Context, _: v1::GetLiveCountsRequest) -> Result<v1::GetLiveCountsResponse, Refusal> {
    let stored = overview::counts(&admin.pool).await?;
    let mut counts = v1::GetLiveCountsResponse {
        tables: stored.tables as i32,
        players_seated: stored.seated as i32,
        players_queued: stored.queued as i32,
        games_last_minute: stored.games_last_minute as i32,
        replicas: stored.replicas.len() as i32,
        tables_uncounted: stored.tables as i32,
        ..Default::default()
    };
    let answers = join_all(stored.replicas.iter().map(|address| admin.router.count_at(address))).await;
    for replica in answers.into_iter().flatten() {
        counts.players_online += replica.players_online;
        counts.games_running += replica.games_running;
        counts.tables_uncounted = (counts.tables_uncounted - replica.tables).max(0);
    }
    Ok(counts)
}
