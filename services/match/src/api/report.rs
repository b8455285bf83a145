//! A player reports another to the operator.

use ddz_proto::v1;
use ddz_wire::Refusal;
use uuid::Uuid;

use super::operations::Operations;
use crate::account::Origin;
use crate::moderation::chat_log;
use crate::moderation::reports::{self, MOST_OPEN_PER_REPORTER, NewReport};
use crate::{refusals, text};

const LONGEST_REASON: usize = 500;

impl Operations {
    pub(super) async fn report(&self, origin: &Origin, request: &v1::ReportRequest) -> Result<Uuid, Refusal> {
        let caller = self.caller(origin)?;
        let reporter = caller.id;
        let reason = text::paragraph("reason", &request.reason, LONGEST_REASON)?;
        let visit = self.named_table(origin, Some(reporter), &request.table_id, &request.code).await?.visit(caller);
        let table = self.router.look(&visit, None).await?.table.unwrap_or_default();
        let reported = self.person_in(visit.table, &table, request.seat).await?.filter(|&other| other != reporter);
        let reported = reported.ok_or_else(|| {
            Refusal::bad_field(
                "seat",
                "no other person sits there; name their seat",
                "那里没有其他玩家；请指定对方的座位",
            )
        })?;
        self.limits.report(origin.address, reporter)?;
        let report = NewReport { table: visit.table, seat: request.seat, reporter, reported, reason: &reason };
        let filed = reports::file(&self.pool, report).await?;
        filed.ok_or_else(|| refusals::limit("open-reports-per-player", MOST_OPEN_PER_REPORTER))
    }

    /// Who sits there, or else who last spoke or played from there, so that walking out does not escape a report.
    async fn person_in(&self, id: Uuid, table: &v1::Table, seat: i32) -> Result<Option<Uuid>, Refusal> {
        let sitting = table.seats.iter().find(|held| held.seat == seat).and_then(|held| held.player.as_ref());
        if let Some(person) = sitting.and_then(|player| Uuid::try_parse(&player.id).ok()) {
            return Ok(Some(person));
        }
        let played = table.last_result.iter().flat_map(|result| &result.scores).find(|score| score.seat == seat);
        let played = played.and_then(|score| Uuid::try_parse(&score.player_id).ok());
        Ok(chat_log::last_speaker(&self.pool, id, seat).await?.or(played))
    }
}
