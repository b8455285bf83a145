//! Which key signed a call, and whether its role allows that call.

use ddz_proto::v1::{self, Role};
use ddz_wire::{Reason, Refusal};
use sha2::{Digest, Sha256};
use sqlx::PgPool;
use tonic::metadata::MetadataMap;

use super::fields;
use crate::store::admin_keys;

/// The name of the key in the server's settings.
pub(super) const OWNER_KEY_NAME: &str = "DDZ_ADMIN_KEY";
/// Begins every named key, so that other text is refused without a query and a leaked key is easy to search for.
const PREFIX: &str = "ddz_key_";

/// The hash of `DDZ_ADMIN_KEY`.
#[derive(Clone, Copy)]
pub(crate) struct OwnerKey([u8; 32]);

impl OwnerKey {
    pub fn new(secret: &str) -> anyhow::Result<Self> {
        let secret = ddz_runtime::strong_secret(OWNER_KEY_NAME, secret)?;
        let fits_a_header = secret.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        anyhow::ensure!(fits_a_header, "{OWNER_KEY_NAME} must be printable ASCII, since it is sent in a header");
        Ok(Self(hash(&secret)))
    }
}

pub(super) fn new_secret() -> String {
    format!("{PREFIX}{}", hex::encode(rand::random::<[u8; 32]>()))
}

/// Only hashes are compared, so the time that a comparison takes tells nothing of a secret.
pub(super) fn hash(secret: &str) -> [u8; 32] {
    Sha256::digest(secret).into()
}

/// The key in a call's `authorization` header. A named one is looked up each time, so a revocation holds at once.
pub(super) async fn signer(pool: &PgPool, owner: OwnerKey, headers: &MetadataMap) -> Result<v1::AdminKey, Refusal> {
    let header = headers.get("authorization").ok_or_else(no_key)?.to_str().map_err(|_| bad_key())?;
    let parts = header.trim().split_once(' ').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
    let secret = parts.ok_or_else(no_key)?.1.trim();
    let hash = hash(secret);
    if hash == owner.0 {
        return Ok(v1::AdminKey { key_name: OWNER_KEY_NAME.into(), role: Role::Owner.into(), ..Default::default() });
    }
    if !secret.starts_with(PREFIX) {
        return Err(bad_key());
    }
    let key = admin_keys::list(pool, Some(&hash)).await?.pop().filter(|key| key.revoked_at.is_none());
    key.map(show).ok_or_else(bad_key)
}

/// Whether `key` may make a call that is open to `roles`. An owner's may make any.
pub(super) fn allows(key: &v1::AdminKey, roles: &[Role]) -> bool {
    key.role() == Role::Owner || roles.contains(&key.role())
}

pub(super) fn wrong_role(key: &v1::AdminKey, call: &str) -> Refusal {
    let role = key.role().as_str_name();
    let english = format!("a key with {role} may not call {call}; ask an owner for another key");
    Refusal::new(Reason::WrongRole, english, format!("角色为 {role} 的密钥不能调用 {call}；请向所有者申请其他密钥"))
}

pub(super) fn show(key: admin_keys::Key) -> v1::AdminKey {
    v1::AdminKey {
        key_name: key.name,
        role: Role::from_str_name(&key.role).unwrap_or_default().into(),
        created_at: Some(fields::time(key.created_at)),
        revoked_at: key.revoked_at.map(fields::time),
    }
}

fn no_key() -> Refusal {
    let english = "sign the call with `authorization: Bearer KEY`, giving DDZ_ADMIN_KEY or a key from CreateKey";
    Refusal::new(
        Reason::NoToken,
        english,
        "请带上 `authorization: Bearer KEY`；KEY 为 DDZ_ADMIN_KEY 或 CreateKey 生成的密钥",
    )
}

fn bad_key() -> Refusal {
    let english = "this is not an admin key, or it has been revoked; a player's token is no key";
    Refusal::new(Reason::BadToken, english, "这不是管理密钥，或已被吊销；玩家令牌不能用作密钥")
}
