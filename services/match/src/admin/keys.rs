//! Making, listing and revoking named keys.

use ddz_proto::v1::{self, Role};
use ddz_wire::{Reason, Refusal, decode};

use super::access::{self, OWNER_KEY_NAME};
use super::context::Context;
use super::fields;
use crate::store::admin_keys;

const LONGEST_NAME: usize = 64;

pub(super) async fn create(admin: &Context, request: v1::CreateKeyRequest) -> Result<v1::CreateKeyResponse, Refusal> {
    let name = fields::required_line("key_name", &request.key_name, LONGEST_NAME)?;
    let role: Role = decode::known("role", request.role)?;
    if role == Role::Unspecified {
        let english = "give ROLE_OWNER, ROLE_MODERATOR or ROLE_BACKEND";
        return Err(Refusal::bad_field("role", english, "应为 ROLE_OWNER、ROLE_MODERATOR 或 ROLE_BACKEND"));
    }
    let secret = access::new_secret();
    let hash = access::hash(&secret);
    // A revoked key keeps its name, so that each name in the audit log means one key.
    if name == OWNER_KEY_NAME || !admin_keys::create(&admin.pool, name, role.as_str_name(), &hash).await? {
        let english = "another key has or had that name; choose a new one";
        return Err(Refusal::new(Reason::NameTaken, english, "该名称已被其他密钥用过，请换一个").in_field("key_name"));
    }
    let key = admin_keys::list(&admin.pool, Some(&hash)).await?.pop().map(access::show);
    Ok(v1::CreateKeyResponse { key, secret })
}

pub(super) async fn list(admin: &Context, _: v1::ListKeysRequest) -> Result<v1::ListKeysResponse, Refusal> {
    Ok(v1::ListKeysResponse {
        keys: admin_keys::list(&admin.pool, None).await?.into_iter().map(access::show).collect(),
    })
}

pub(super) async fn revoke(admin: &Context, request: v1::RevokeKeyRequest) -> Result<v1::RevokeKeyResponse, Refusal> {
    let name = fields::required_line("key_name", &request.key_name, LONGEST_NAME)?;
    if admin_keys::revoke(&admin.pool, name).await? {
        return Ok(v1::RevokeKeyResponse {});
    }
    let english = "no named key is called that; ListKeys gives them, and DDZ_ADMIN_KEY is changed in the settings";
    Err(Refusal::new(
        Reason::KeyNotFound,
        english,
        "没有这个名称的密钥；可用 ListKeys 查看，DDZ_ADMIN_KEY 需在配置中更换",
    ))
}
