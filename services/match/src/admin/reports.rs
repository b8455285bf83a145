//! Reading and closing players' reports.

use ddz_proto::v1;
use ddz_wire::{Reason, Refusal, decode};
use prost::Message;
use uuid::Uuid;

use super::context::Context;
use super::fields;
use crate::moderation::reports;

/// Well under the 4 MB that gRPC clients take by default.
const FULL_PAGE_BYTES: usize = 2 << 20;
const LONGEST_RESOLUTION: usize = 500;

pub(super) async fn list(admin: &Context, request: v1::ListReportsRequest) -> Result<v1::ListReportsResponse, Refusal> {
    let size = decode::page_size(request.page_size)?;
    let newest = fields::page_token(&request.page_token)?.unwrap_or(Uuid::max());
    let about = fields::optional_id("player_id", &request.player_id)?;
    let (mut page, mut bytes) = (v1::ListReportsResponse::default(), 0);
    for (id, mut report) in reports::list(&admin.pool, request.closed, about, newest, size + 1).await? {
        if page.reports.len() == size as usize || bytes > FULL_PAGE_BYTES {
            page.next_page_token = id.to_string();
            break;
        }
        report.chat = reports::chat(&admin.pool, id).await?;
        bytes += report.encoded_len();
        page.reports.push(report);
    }
    Ok(page)
}

pub(super) async fn close(
    admin: &Context,
    request: v1::CloseReportRequest,
) -> Result<v1::CloseReportResponse, Refusal> {
    let resolution = fields::line("resolution", &request.resolution, LONGEST_RESOLUTION)?;
    match reports::close(&admin.pool, fields::id("report_id", &request.report_id)?, resolution).await? {
        true => Ok(v1::CloseReportResponse {}),
        false => Err(Refusal::new(Reason::ReportNotFound, "no report has that id", "没有这个 id 的举报")),
    }
}
