//! Reads the `join` of a `Play` stream: who comes, and where to.

use std::sync::Arc;

use ddz_proto::v1::{
    self,
    play_request::{Join, join::Target},
};
use ddz_wire::Refusal;
use uuid::Uuid;

use super::destination::{Destination, Intent};
use super::lobby::Identity;
use super::operations::Operations;
use crate::account::{Caller, Origin};
use crate::controls::Switch;
use crate::refusals;

impl Operations {
    pub(super) async fn destination(
        &self,
        origin: &Origin,
        player: Option<Uuid>,
        join: &Join,
    ) -> Result<Destination, Refusal> {
        let is_new = matches!(join.target, Some(Target::Create(_) | Target::QuickMatch(_)));
        if join.after_seq < 0 || is_new && join.after_seq > 0 {
            return Err(refusals::bad_after_seq());
        }
        if is_new && join.resume {
            return Err(Refusal::bad_field(
                "resume",
                "give the table_id or the code to go back to",
                "请给出要返回的 table_id 或 code",
            ));
        }
        // The switches are checked here too, so that no guest is made for a join that will be refused.
        let (table_id, code) = match &join.target {
            Some(Target::Create(create)) => {
                self.check_offered(Switch::PlayerTables)?;
                let wait_for_ready = create.wait_for_ready || join.wait_for_ready;
                return Destination::new_table(&v1::CreateTableRequest { wait_for_ready, ..*create });
            }
            Some(Target::QuickMatch(asked)) => {
                self.check_offered(Switch::QuickMatch)?;
                let wait_for_ready = asked.wait_for_ready || join.wait_for_ready;
                return Destination::quick_match(&v1::QuickMatchRequest { wait_for_ready, ..*asked });
            }
            None => return Ok(Destination::OwnSeat),
            Some(Target::TableId(table_id)) => (table_id.as_str(), ""),
            Some(Target::Code(code)) => ("", code.as_str()),
        };
        let intent = match (join.watch, join.resume) {
            (true, _) => Intent::Watch,
            (false, true) => Intent::Resume,
            (false, false) => Intent::Sit,
        };
        Ok(Destination::Existing(self.named_table(origin, player, table_id, code).await?, intent))
    }

    /// Who is joining, if the join says. Its own token wins over the header's, and that over an earlier join's.
    pub(super) fn claimed(
        &self,
        origin: &Origin,
        join: &Join,
        earlier: Option<&Identity>,
    ) -> Option<Result<Caller, Refusal>> {
        if !join.token.is_empty() {
            return Some(self.tokens.verify(&join.token));
        }
        let caller = origin.caller().ok().or_else(|| Some(earlier?.caller.clone()))?;
        Some(self.tokens.check_again(caller))
    }

    /// The player that `claimed` found, or else a new guest.
    pub(super) async fn joiner(
        &self,
        origin: &Origin,
        join: &Join,
        claimed: Option<Result<Caller, Refusal>>,
    ) -> Result<Identity, Refusal> {
        if let Some(caller) = claimed {
            return self.identify(caller?).await;
        }
        if join.guest_name.is_empty() {
            return Err(refusals::nobody_joins());
        }
        let person = Arc::new(self.accounts.new_guest(origin.address, &join.guest_name).await?);
        Ok(Identity { caller: self.tokens.for_new_guest(person.id), person })
    }
}
