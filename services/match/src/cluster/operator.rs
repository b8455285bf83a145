//! What the operator asks of a table, at the replica that owns it.

use ddz_proto::internal::operate_request::Operation;
use uuid::Uuid;

use super::calls::Failure;
use crate::host::TableHandle;
use crate::refusals;

pub(super) async fn execute(table: &TableHandle, operation: &Operation) -> Result<(), Failure> {
    match operation {
        Operation::CloseReason(reason) => table.close(reason).await?,
        Operation::RemovePlayerId(player) => {
            table.remove(Uuid::try_parse(player).map_err(|_| refusals::not_at_table())?).await?
        }
    }
    Ok(())
}
