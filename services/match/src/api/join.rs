//! Reads the `join` of a `Play` stream: who comes, and where to.

use std::sync::Arc;

use ddz_proto::v1::{
    self,
    play_request::{Join, join::Target},
};
use ddz_wire::Refusal;
use uuid::Uuid;

use super::lobby::{Destination, Identity};
use super::{Operations, Origin};
use crate::account::Caller;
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
            return Err(Refusal::bad_field(
                "after_seq",
                "give the last seq that you saw at this table",
                "应为你在本桌见到的最后一个 seq",
            ));
        }
        let (table_id, code) = match &join.target {
            Some(Target::Create(create)) => {
                let wait_for_ready = create.wait_for_ready || join.wait_for_ready;
                return Destination::new_table(&v1::CreateTableRequest { wait_for_ready, ..*create });
            }
            Some(Target::QuickMatch(wish)) => {
                return Ok(Destination::QuickMatch { wait_for_ready: wish.wait_for_ready || join.wait_for_ready });
            }
            None => return Ok(Destination::OwnSeat),
            Some(Target::TableId(table_id)) => (table_id.as_str(), ""),
            Some(Target::Code(code)) => ("", code.as_str()),
        };
        Ok(Destination::Existing { place: self.place(origin, player, table_id, code).await?, watch: join.watch })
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
        Some(caller.check_fresh().map(|()| caller))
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
        Ok(Identity { caller: self.tokens.issue(person.id), person })
    }
}
