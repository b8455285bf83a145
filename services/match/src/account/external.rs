//! Players whom a provider vouches for: a studio's backend, or an OpenID Connect provider.

use ddz_proto::v1;
use ddz_runtime::ClientAddress;
use ddz_runtime::token::Caller;
use ddz_table::Person;
use ddz_wire::Refusal;
use uuid::Uuid;

use super::accounts::Accounts;
use super::names::Name;
use super::players::{self, Account, Namer};
use crate::moderation::TextKind;

const LONGEST_PROVIDER: usize = 64;
/// As OpenID Connect has it.
const LONGEST_SUBJECT: usize = 255;

/// Checks the two fields that name such a player. They are compared exactly, so nothing is trimmed.
pub(crate) fn identity<'a>(provider: &'a str, subject: &'a str) -> Result<(&'a str, &'a str), Refusal> {
    for (field, value, longest) in [("provider", provider, LONGEST_PROVIDER), ("subject", subject, LONGEST_SUBJECT)] {
        if value.trim().is_empty() || value.len() > longest || value.contains(char::is_control) {
            let english = format!("use 1 to {longest} bytes, with no control character");
            return Err(Refusal::bad_field(field, english, format!("请用 1 到 {longest} 字节，且不含控制字符")));
        }
    }
    Ok((provider, subject))
}

impl Accounts {
    pub(super) async fn sign_in_by_id_token(
        &self,
        address: ClientAddress,
        request: &v1::SignInWithProviderRequest,
    ) -> Result<Account, Refusal> {
        // A signature costs processor time to check, as a password does.
        self.password_limits.count_hash(address)?;
        let claims = self.parts.providers.verify(&request.provider, request.id_token.trim()).await?;
        self.vouched_for(identity(&request.provider, &claims.sub)?, claims.nickname(), Some(address)).await
    }

    pub(crate) async fn issue_token(&self, request: &v1::IssueTokenRequest) -> Result<(Person, Caller), Refusal> {
        let account = self.vouched_for(identity(&request.provider, &request.subject)?, &request.name, None).await?;
        let caller = self.new_token(&account)?;
        Ok((account.person, caller))
    }

    /// Finds or makes the player, and follows their nickname. A new one counts against the rate limit of `address`.
    async fn vouched_for(
        &self,
        identity: (&str, &str),
        nickname: &str,
        address: Option<ClientAddress>,
    ) -> Result<Account, Refusal> {
        let (pool, name) = (&self.parts.pool, Name::clean(nickname, self.max_name_length));
        let Some(id) = players::with_subject(pool, identity).await? else {
            address.map_or(Ok(()), |address| self.new_guests.check(address))?;
            let id = Uuid::new_v4();
            let name = self.allowed(id, name).await.unwrap_or_else(|| Name::stand_in(id));
            return self.find(players::create_for_provider(pool, id, identity, &name).await?).await;
        };
        let account = self.find(id).await?;
        account.restriction.check_not_banned()?;
        let changed = name.filter(|name| name.shown != account.name && !account.name_locked);
        let Some(name) = self.allowed(id, changed).await else { return Ok(account) };
        self.rename(id, &name, Namer::Provider).await?;
        self.find(id).await
    }

    /// A nickname is never refused. One that the filter does not pass is left out, and tried again at the next sign-in.
    async fn allowed(&self, id: Uuid, name: Option<Name>) -> Option<Name> {
        let name = name?;
        self.parts.filter.check(TextKind::Name, Some(id), &name.shown).await.ok().map(|()| name)
    }
}
