//! A call at the replica that owns its table, whether it came in there or was relayed.

use std::sync::Arc;

use ddz_proto::internal::{call_request, call_response};
use ddz_table::{Person, PlayerCommand};
use ddz_wire::Refusal;
use tonic::Code;

use crate::host::{Access, HostError, Subscription, TableHandle};
use crate::request;

/// The code with which the relay says "not here, and nothing was done".
pub(super) const MOVED: Code = Code::Aborted;

/// Why a call got no answer.
pub(super) enum Failure {
    Refused(Refusal),
    /// The table is not there any more, and the call had no effect. Look for it again.
    Moved,
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<HostError> for Failure {
    fn from(error: HostError) -> Self {
        if matches!(error, HostError::Moved) { Self::Moved } else { Self::Refused(error.into()) }
    }
}

pub(super) async fn execute(
    table: &TableHandle,
    access: Access,
    call: &call_request::Command,
    max_chat_length: usize,
) -> Result<call_response::Result, Failure> {
    match call {
        call_request::Command::Play(asked) => {
            let seq = table.command(access, request::command(asked, table.rules().ruleset, max_chat_length)?).await?;
            return Ok(call_response::Result::Seq(seq as i64));
        }
        call_request::Command::Sit(player) => {
            let person = Person { id: access.player, name: player.name.as_str().into(), registered: player.registered };
            table.command(access, PlayerCommand::Sit(Arc::new(person))).await?;
        }
        call_request::Command::Look(_) => {}
    }
    Ok(call_response::Result::State(Box::new(table.look(access)?)))
}

pub(super) fn subscribe(table: &TableHandle, access: Access, after_seq: i64) -> Result<Subscription, Failure> {
    Ok(table.subscribe(access, request::after_seq(after_seq)?)?)
}
