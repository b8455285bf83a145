//! The calls that set or check a password or a recovery code.

use ddz_proto::v1;
use ddz_runtime::ClientAddress;
use ddz_wire::Refusal;
use uuid::Uuid;

use super::accounts::Accounts;
use super::names::{Name, NameKey};
use super::origin::Origin;
use super::players::{self, Account};
use super::{passwords, recovery, refusals};
use crate::controls::Switch;
use crate::moderation::sanctions;

impl Accounts {
    /// Gives the registered player and their recovery code.
    pub(super) async fn register_guest(
        &self,
        origin: &Origin,
        request: &v1::RegisterRequest,
    ) -> Result<(Account, String), Refusal> {
        let guest = self.signer(origin).await?;
        if guest.provider.is_some() {
            return Err(refusals::has_provider());
        }
        self.parts.controls.check(Switch::SignUp)?;
        let name = Name::parse(&request.name, self.max_name_length)?;
        passwords::check_length("password", &request.password)?;
        if guest.person.registered {
            return Err(refusals::already_registered());
        }
        self.check_name(&name, Some(guest.person.id)).await?;
        let (hash, code) = (self.hash(origin.address, &request.password).await?, recovery::random_code());
        players::register(&self.parts.pool, guest.person.id, &name, (&hash, &recovery::hash(&code))).await?;
        self.parts.new_names.wake();
        Ok((self.read_signer(origin).await?, code))
    }

    pub(super) async fn sign_in_by_name(
        &self,
        address: ClientAddress,
        request: &v1::SignInRequest,
    ) -> Result<Account, Refusal> {
        // The name is not checked, since the rules may have been looser when it was taken.
        let name = NameKey::of(&request.name);
        self.password_limits.admit(address, &name)?;
        // An unknown name is refused with no hash. That tells nothing, since registered names are public.
        let Some(account) = players::closest_account(&self.parts.pool, &name).await? else {
            return self.password_limits.count_wrong(address, &name).and(Err(refusals::bad_credentials()));
        };
        let is_right = self.is_password(address, &account, &request.password).await?;
        is_right.then_some(account).ok_or_else(refusals::bad_credentials)
    }

    pub(super) async fn change_own_password(
        &self,
        origin: &Origin,
        request: &v1::ChangePasswordRequest,
    ) -> Result<Account, Refusal> {
        let account = self.signer(origin).await?;
        passwords::check_length("new_password", &request.new_password)?;
        self.confirm_password(origin.address, &account, "old_password", &request.old_password).await?;
        let (hash, recovery_hash) =
            (self.hash(origin.address, &request.new_password).await?, account.recovery_hash.clone());
        let changed = self.replace_password(account, hash, recovery_hash).await?;
        changed.ok_or_else(|| refusals::wrong_password("old_password"))
    }

    pub(super) async fn new_recovery_code(&self, origin: &Origin, password: &str) -> Result<String, Refusal> {
        let account = self.signer(origin).await?;
        self.confirm_password(origin.address, &account, "password", password).await?;
        let code = recovery::random_code();
        let is_set = players::set_recovery_hash(&self.parts.pool, &account, &recovery::hash(&code)).await?;
        is_set.then_some(code).ok_or_else(|| refusals::wrong_password("password"))
    }

    /// Gives the player and their next recovery code.
    pub(super) async fn recover(
        &self,
        address: ClientAddress,
        request: &v1::RecoverAccountRequest,
    ) -> Result<(Account, String), Refusal> {
        let (name, shown) = (NameKey::of(&request.name), Some(recovery::hash(&request.recovery_code)));
        passwords::check_length("new_password", &request.new_password)?;
        self.password_limits.admit(address, &name)?;
        let account = players::closest_account(&self.parts.pool, &name).await?;
        let Some(account) = account.filter(|account| account.recovery_hash == shown) else {
            return self.password_limits.count_wrong(address, &name).and(Err(refusals::bad_recovery_code()));
        };
        // Before the code is used up, since the reply with the next one would not come.
        account.restriction.check_not_banned()?;
        let (hash, code) = (self.hash(address, &request.new_password).await?, recovery::random_code());
        let changed = self.replace_password(account, hash, Some(recovery::hash(&code))).await?;
        Ok((changed.ok_or_else(refusals::bad_recovery_code)?, code))
    }

    /// Gives a random password. The recovery code goes too, since whoever took the account may have made it.
    pub(crate) async fn reset_password(&self, id: Uuid) -> Result<String, Refusal> {
        let password = recovery::random_code();
        let hash = self.passwords.wait_for_hasher().await?.hash(&password).await?;
        let account = Some(self.find(id).await?).filter(|account| account.person.registered);
        let changed = self.replace_password(account.ok_or_else(refusals::not_registered)?, hash, None).await?;
        changed.map(|_| password).ok_or_else(Refusal::unavailable)
    }

    pub(crate) async fn revoke_tokens(&self, id: Uuid) -> Result<(), Refusal> {
        sanctions::revoke_tokens(&self.parts.pool, id).await?;
        self.parts.restrictions.refresh().await;
        Ok(())
    }

    /// For a call that a stolen token must not be enough for.
    pub(super) async fn confirm_password(
        &self,
        address: ClientAddress,
        account: &Account,
        field: &str,
        password: &str,
    ) -> Result<(), Refusal> {
        let is_right = self.is_password(address, account, password).await?;
        is_right.then_some(()).ok_or_else(|| refusals::wrong_password(field))
    }

    /// Checks a password under the rate limits on guessing.
    async fn is_password(&self, address: ClientAddress, account: &Account, password: &str) -> Result<bool, Refusal> {
        let stored = account.password_hash.as_ref().ok_or_else(refusals::not_registered)?;
        let (name, limits) = (NameKey::of(&account.name), &self.password_limits);
        limits.admit(address, &name)?;
        let hasher = self.passwords.wait_for_hasher().await?;
        // The guesses that were ahead in the queue have been counted by now.
        limits.admit(address, &name)?;
        limits.count_hash(address)?;
        match hasher.matches(password, stored).await? {
            true => limits.admit(address, &name).map(|()| true),
            false => limits.count_wrong(address, &name).map(|()| false),
        }
    }

    async fn hash(&self, address: ClientAddress, password: &str) -> Result<String, Refusal> {
        self.password_limits.count_hash(address)?;
        self.passwords.wait_for_hasher().await?.hash(password).await
    }

    async fn replace_password(
        &self,
        account: Account,
        hash: String,
        recovery_hash: Option<Vec<u8>>,
    ) -> Result<Option<Account>, Refusal> {
        let changed = players::replace_password(&self.parts.pool, account, hash, recovery_hash).await?;
        self.parts.restrictions.refresh().await;
        Ok(changed)
    }
}
