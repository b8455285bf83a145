//! Reading the feed from a cursor that the reader keeps.

use ddz_proto::v1;
use ddz_wire::{Reason, Refusal, decode};

use super::context::Context;
use crate::feed::Entry;
use crate::store::feed::{self, Mark};
use crate::{refusals, text};

const USUAL_PAGE: u32 = 100;
const LARGEST_PAGE: u32 = 1000;

pub(super) async fn list(admin: &Context, request: v1::ListResultsRequest) -> Result<v1::ListResultsResponse, Refusal> {
    let size = match decode::within("page_size", request.page_size, 0..=i32::MAX)? {
        0 => USUAL_PAGE,
        size => size.min(LARGEST_PAGE),
    };
    let cursor = read_cursor(&request.cursor)?;
    feed::number(&admin.pool, LARGEST_PAGE.into()).await?;
    let mut mark = match cursor {
        Some(cursor) => cursor,
        None => feed::start(&admin.pool).await?,
    };
    let rows = feed::after(&admin.pool, mark.position, size.into()).await?;
    // Checked after the read, so that nothing can have been deleted from under it.
    let start = feed::start(&admin.pool).await?;
    if mark.position < start.position {
        return Err(if cursor.is_some() { expired() } else { Refusal::unavailable() });
    }
    if mark != start && !feed::has(&admin.pool, mark).await? {
        return Err(not_of_this_feed());
    }
    let mut results = Vec::new();
    for row in &rows {
        match Entry::read(row) {
            Ok(entry) => results.push(entry.show()),
            // Skipping it would lose a result. A later release may have written it, and can give it.
            Err(error) if results.is_empty() => {
                return Err(refusals::internal(format!("cannot read result {}: {error}", row.id)));
            }
            Err(_) => break,
        }
        mark = Mark { position: row.position, stamp: row.stamp };
    }
    Ok(v1::ListResultsResponse { results, next_cursor: format!("{}_{}", mark.stamp.simple(), mark.position) })
}

fn read_cursor(cursor: &str) -> Result<Option<Mark>, Refusal> {
    let read =
        |(stamp, position): (&str, &str)| Some(Mark { stamp: stamp.parse().ok()?, position: position.parse().ok()? });
    match text::trim(cursor) {
        "" => Ok(None),
        cursor => cursor.split_once('_').and_then(read).map(Some).ok_or_else(|| {
            Refusal::bad_field(
                "cursor",
                "give the next_cursor of a page, or none",
                "请使用某一页的 next_cursor，或者留空",
            )
        }),
    }
}

fn expired() -> Refusal {
    let english = "--keep-games has deleted results that this cursor had yet to read; start again with an empty one";
    Refusal::new(Reason::CursorExpired, english, "该游标尚未读取的结果已被 --keep-games 删除；请用空游标重新开始")
}

fn not_of_this_feed() -> Refusal {
    Refusal::new(
        Reason::BadCursor,
        "this cursor is from after the backup that was restored, or from another server; \
         start again with an empty one, and skip the ids that you have",
        "该游标来自所恢复的备份之后，或来自另一台服务器；请用空游标重新开始，并跳过已处理的 id",
    )
}
