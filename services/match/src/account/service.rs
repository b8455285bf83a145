//! `AccountService`.

use std::sync::Arc;

use ddz_proto::v1::{self, account_service_server::AccountService};
use ddz_runtime::token::Tokens;
use ddz_runtime::{ClientAddress, RateLimit};
use ddz_table::Person;
use ddz_wire::Refusal;
use prost_types::Timestamp;
use sqlx::PgPool;
use tonic::{Request, Response, Status};
use uuid::Uuid;

use super::limits::PasswordLimits;
use super::names::{Name, NameKey};
use super::origin::Origin;
use super::passwords::{self, Passwords};
use super::{players, refusals};
use crate::controls::{Controls, Switch};
use crate::render;

type Reply<T> = Result<Response<T>, Status>;

/// The flags that accounts obey.
pub(crate) struct Settings {
    pub max_name_length: usize,
    pub guests_per_minute: u32,
    pub sign_ins_per_minute: u32,
    pub exempt_loopback: bool,
    /// Shared with the match API, so that a player has one allowance.
    pub player_requests: RateLimit,
    pub controls: Controls,
}

/// `AccountService`.
#[derive(Clone)]
pub struct Accounts {
    pool: PgPool,
    tokens: Tokens,
    passwords: Passwords,
    password_limits: Arc<PasswordLimits>,
    new_guests: RateLimit,
    player_requests: RateLimit,
    max_name_length: usize,
    controls: Controls,
    on_rename: Arc<dyn Fn() + Send + Sync>,
}

impl Accounts {
    /// `on_rename` is called when `players::pending_renames` has a new row.
    pub(crate) fn new(
        pool: PgPool,
        tokens: Tokens,
        settings: Settings,
        on_rename: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        let Settings {
            max_name_length,
            guests_per_minute,
            sign_ins_per_minute,
            exempt_loopback,
            player_requests,
            controls,
        } = settings;
        Self {
            pool,
            tokens,
            passwords: Passwords::new(),
            password_limits: Arc::new(PasswordLimits::new(sign_ins_per_minute, exempt_loopback)),
            new_guests: RateLimit::per_minute("guests-per-minute", guests_per_minute, exempt_loopback),
            player_requests,
            max_name_length,
            controls,
            on_rename: Arc::new(on_rename),
        }
    }

    pub(crate) async fn new_guest(&self, address: ClientAddress, name: &str) -> Result<Person, Refusal> {
        self.controls.check(Switch::Guests)?;
        let name = Name::parse(name, self.max_name_length)?;
        self.new_guests.check(address)?;
        players::create_guest(&self.pool, &name).await
    }

    /// The player as others see them.
    pub(crate) async fn person(&self, id: Uuid) -> Result<Person, Refusal> {
        players::find(&self.pool, id).await
    }

    /// The player who signed a call, which counts against their rate limit.
    async fn signer(&self, origin: &Origin) -> Result<Person, Refusal> {
        let id = origin.caller()?.id;
        self.player_requests.check_key(origin.address, id.as_u128())?;
        self.person(id).await
    }

    async fn register_guest(&self, origin: &Origin, request: &v1::RegisterRequest) -> Result<Person, Refusal> {
        let guest = self.signer(origin).await?;
        self.controls.check(Switch::SignUp)?;
        let name = Name::parse(&request.name, self.max_name_length)?;
        passwords::check_length(&request.password)?;
        if guest.registered {
            return Err(refusals::already_registered());
        }
        players::check_free(&self.pool, &name.key).await?;
        self.password_limits.count_hash(origin.address)?;
        let hash = self.passwords.wait_for_hasher().await?.hash(&request.password).await?;
        let person = players::register(&self.pool, guest.id, &name, &hash).await?;
        (self.on_rename)();
        Ok(person)
    }

    async fn check_password(&self, address: ClientAddress, request: &v1::SignInRequest) -> Result<Person, Refusal> {
        // The name is not checked, since the rules may have been looser when it was taken.
        let (name, limits) = (NameKey::of(&request.name), &self.password_limits);
        limits.admit(address, &name)?;
        // An unknown name is refused with no hash. That tells nothing, since registered names are public.
        if let Some(account) = players::closest_account(&self.pool, &name).await? {
            let hasher = self.passwords.wait_for_hasher().await?;
            // The guesses that were ahead in the queue have been counted by now.
            limits.admit(address, &name)?;
            limits.count_hash(address)?;
            if hasher.matches(&request.password, &account.password_hash).await? {
                return limits.admit(address, &name).map(|()| account.person);
            }
        }
        limits.count_wrong(address, &name)?;
        Err(refusals::bad_credentials())
    }
}

/// Answers any account call: with the player that `$person` gives, and a fresh token.
macro_rules! signed_in {
    ($accounts:expr, $origin:expr, $person:expr, $reply:ident) => {
        $origin.reply($person.await.map(|person| {
            let caller = $accounts.tokens.issue(person.id);
            let expires_at = Some(Timestamp { seconds: caller.expires_at, nanos: 0 });
            v1::$reply { player: Some(render::person(&person)), token: caller.token.to_string(), expires_at }
        }))
    };
}

#[tonic::async_trait]
impl AccountService for Accounts {
    async fn create_guest(&self, request: Request<v1::CreateGuestRequest>) -> Reply<v1::CreateGuestResponse> {
        let origin = Origin::of(&request, &self.tokens);
        signed_in!(self, origin, self.new_guest(origin.address, &request.get_ref().name), CreateGuestResponse)
    }

    async fn register(&self, request: Request<v1::RegisterRequest>) -> Reply<v1::RegisterResponse> {
        let origin = Origin::of(&request, &self.tokens);
        signed_in!(self, origin, self.register_guest(&origin, request.get_ref()), RegisterResponse)
    }

    async fn sign_in(&self, request: Request<v1::SignInRequest>) -> Reply<v1::SignInResponse> {
        let origin = Origin::of(&request, &self.tokens);
        signed_in!(self, origin, self.check_password(origin.address, request.get_ref()), SignInResponse)
    }

    async fn renew_token(&self, request: Request<v1::RenewTokenRequest>) -> Reply<v1::RenewTokenResponse> {
        let origin = Origin::of(&request, &self.tokens);
        signed_in!(self, origin, self.signer(&origin), RenewTokenResponse)
    }
}
