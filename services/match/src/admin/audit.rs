//! The audit log. Every call that is not a read passes through here, so no change can be made without an entry.

use ddz_proto::v1::{self, Role};
use ddz_wire::{Reason, Refusal, decode};
use prost::Message;
use serde_json::Value;
use sqlx::PgPool;
use uuid::Uuid;

use super::context::Context;
use super::fields;
use crate::store::audit_log;
use crate::{json, refusals};

const READS: [&str; 4] = ["Get", "List", "Find", "Export"];

/// Runs `work`, which answers `request`, with an entry in the log unless the call's name says that it only reads.
pub(super) async fn record<R: Message>(
    pool: &PgPool,
    key: &v1::AdminKey,
    call: &str,
    request: &impl Message,
    work: impl Future<Output = Result<R, Refusal>>,
) -> Result<R, Refusal> {
    if READS.iter().any(|verb| call.starts_with(verb)) {
        return work.await;
    }
    // A request that has no JSON form, such as one with a time beyond the year 9999, is for the call to refuse.
    let mut asked = json::of(&format!("{call}Request"), request).unwrap_or_default();
    redact(&mut asked);
    let signer = (key.key_name.as_str(), key.role().as_str_name());
    let entry = audit_log::begin(pool, signer, call, &asked.to_string(), &ids_in(&[&asked])).await?;
    let answer = work.await;
    // If either write fails, the entry stays and says that it is unconfirmed.
    match &answer {
        Ok(reply) => {
            let reply = json::of(&format!("{call}Response"), reply).map_err(refusals::internal).unwrap_or_default();
            _ = audit_log::confirm(pool, entry, &ids_in(&[&asked, &reply])).await;
        }
        Err(refusal) if matches!(refusal.reason(), Reason::Unavailable | Reason::Internal) => {}
        Err(_) => _ = audit_log::withdraw(pool, entry).await,
    }
    answer
}

/// Drops secrets, and whatever would still name a player after their account is deleted.
fn redact(request: &mut Value) {
    if let Value::Object(fields) = request {
        fields.retain(|field, _| !matches!(&**field, "name" | "subject") && !field.to_lowercase().contains("password"));
    }
}

/// The ids in the fields called `id`, `…Id` and `…Ids`, each once.
fn ids_in(messages: &[&Value]) -> Vec<Uuid> {
    fn collect(value: &Value, is_id: bool, ids: &mut Vec<Uuid>) {
        match value {
            Value::String(text) if is_id => ids.extend(Uuid::try_parse(crate::text::trim(text))),
            Value::Array(items) => items.iter().for_each(|item| collect(item, is_id, ids)),
            Value::Object(fields) => fields.iter().for_each(|(field, value)| {
                collect(value, field == "id" || field.ends_with("Id") || field.ends_with("Ids"), ids);
            }),
            _ => {}
        }
    }
    let mut ids = Vec::new();
    messages.iter().for_each(|message| collect(message, false, &mut ids));
    ids.sort_unstable();
    ids.dedup();
    ids
}

pub(super) async fn list(
    admin: &Context,
    request: v1::ListAuditLogRequest,
) -> Result<v1::ListAuditLogResponse, Refusal> {
    let size = decode::page_size(request.page_size)?;
    let newest = fields::page_token(&request.page_token)?.unwrap_or(i64::MAX);
    let key_name = Some(fields::line("key_name", &request.key_name, usize::MAX)?).filter(|name| !name.is_empty());
    let about = fields::optional_id("about", &request.about)?;
    let mut rows = audit_log::page(&admin.pool, newest, key_name, about, size + 1).await?;
    let next_page_token = fields::end_page(&mut rows, size, |row| row.id);
    let entries = rows.into_iter().map(|row| v1::AuditEntry {
        at: Some(fields::time(row.at)),
        key_name: row.key_name,
        role: Role::from_str_name(&row.role).unwrap_or_default().into(),
        call: row.call,
        request: row.request,
        ids: row.ids.into_iter().map(String::from).collect(),
        unconfirmed: !row.confirmed,
    });
    Ok(v1::ListAuditLogResponse { entries: entries.collect(), next_page_token })
}
