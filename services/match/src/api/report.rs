//! A player reports another to the operator.

use ddz_proto::v1;
use ddz_wire::{Reason, Refusal};
use uuid::Uuid;

use super::operations::Operations;
use crate::account::{Caller, Origin};
use crate::moderation::chat_log;
use crate::moderation::reports::{self, MOST_OPEN_PER_REPORTER, NewReport};
use crate::store::games;
use crate::{environment, refusals, text};

const LONGEST_REASON: usize = 500;
/// How long after its deal a game at a closed table can be reported.
const REPORTABLE_MILLIS: u64 = 2 * 3600 * 1000;

impl Operations {
    pub(super) async fn report(&self, origin: &Origin, request: &v1::ReportRequest) -> Result<Uuid, Refusal> {
        let caller = self.caller(origin)?;
        let reporter = caller.id;
        let reason = text::paragraph("reason", &request.reason, LONGEST_REASON)?;
        let (table, reported) = match self.at_open_table(origin, caller, request).await {
            Err(refusal) if refusal.reason() == Reason::TableNotFound => {
                let table = Uuid::try_parse(request.table_id.trim()).map_err(|_| refusal)?;
                // This comes before the search, which may read many games.
                self.limits.report(origin.address, reporter)?;
                (table, another(self.person_in_last_game(table, reporter, request.seat).await?, reporter)?)
            }
            found => {
                let (table, person) = found?;
                let reported = another(person, reporter)?;
                self.limits.report(origin.address, reporter)?;
                (table, reported)
            }
        };
        let report = NewReport { table, seat: request.seat, reporter, reported, reason: &reason };
        let filed = reports::file(&self.pool, report).await?;
        filed.ok_or_else(|| refusals::limit("open-reports-per-player", MOST_OPEN_PER_REPORTER))
    }

    async fn at_open_table(
        &self,
        origin: &Origin,
        caller: Caller,
        request: &v1::ReportRequest,
    ) -> Result<(Uuid, Option<Uuid>), Refusal> {
        let visit = self.named_table(origin, Some(caller.id), &request.table_id, &request.code).await?.visit(caller);
        let table = self.router.look(&visit, None).await?.table.unwrap_or_default();
        Ok((visit.table, self.person_in(visit.table, &table, request.seat).await?))
    }

    /// Who had a seat in the reporter's last game at a closed table. An arranged one closes as its last game ends.
    async fn person_in_last_game(&self, table: Uuid, reporter: Uuid, seat: i32) -> Result<Option<Uuid>, Refusal> {
        // A version 7 UUID starts with 48 bits of milliseconds.
        let since = Uuid::from_u128(u128::from(environment::now().saturating_sub(REPORTABLE_MILLIS)) << 80);
        let record = games::last_played(&self.pool, (table, reporter), since).await?;
        let game = ddz_stored::read_game(&record.ok_or_else(refusals::table_not_found)?).map_err(refusals::internal)?;
        let held = (1..).zip(game.result.seats.values()).find(|&(number, _)| number == seat);
        Ok(held.and_then(|(_, held)| held.who.id()))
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

fn another(person: Option<Uuid>, reporter: Uuid) -> Result<Uuid, Refusal> {
    person.filter(|&other| other != reporter).ok_or_else(|| {
        Refusal::bad_field("seat", "no other person sits there; name their seat", "那里没有其他玩家；请指定对方的座位")
    })
}
