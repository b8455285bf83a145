//! `AccountService`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use ddz_proto::v1::{self, account_service_server::AccountService};
use ddz_runtime::token::Tokens;
use ddz_runtime::{ClientAddress, RateLimit};
use ddz_wire::Refusal;
use prost_types::Timestamp;
use sqlx::PgPool;
use tonic::{Request, Response, Status};
use uuid::Uuid;

use super::limits::Limits;
use super::names::Name;
use super::origin::Origin;
use super::passwords::Passwords;
use super::{players, refusals};
use crate::table::Person;

type Reply<T> = Result<Response<T>, Status>;

/// The flags that accounts obey.
pub(crate) struct Settings {
    pub max_name_length: usize,
    pub guests_per_minute: u32,
    pub sign_ins_per_minute: u32,
    pub exempt_loopback: bool,
    /// Shared with the match API, so that a player has one allowance.
    pub player_requests: RateLimit,
}

/// `AccountService`.
#[derive(Clone)]
pub struct Accounts {
    pool: PgPool,
    tokens: Tokens,
    passwords: Arc<Passwords>,
    limits: Arc<Limits>,
    player_requests: RateLimit,
    max_name_length: usize,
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
        let limits = Limits::new(settings.guests_per_minute, settings.sign_ins_per_minute, settings.exempt_loopback);
        Self {
            pool,
            tokens,
            passwords: Arc::new(Passwords::new()),
            limits: Arc::new(limits),
            player_requests: settings.player_requests,
            max_name_length: settings.max_name_length,
            on_rename: Arc::new(on_rename),
        }
    }

    pub(crate) async fn new_guest(&self, address: ClientAddress, name: &str) -> Result<Person, Refusal> {
        let name = Name::parse(name, self.max_name_length)?;
        self.limits.guests.check(address)?;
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

    async fn set_password(&self, origin: &Origin, request: &v1::RegisterRequest) -> Result<Person, Refusal> {
        let guest = self.signer(origin).await?;
        let name = Name::parse(&request.name, self.max_name_length)?;
        self.limits.sign_ins.check(origin.address)?;
        let hash = self.passwords.hash(&request.password).await?;
        let person = players::register(&self.pool, guest.id, &name, &hash).await?;
        (self.on_rename)();
        Ok(person)
    }

    async fn check_password(&self, address: ClientAddress, request: &v1::SignInRequest) -> Result<Person, Refusal> {
        self.limits.sign_ins.check(address)?;
        // With no limit on length, since the limit may have been higher when the name was taken.
        let name = Name::parse(&request.name, usize::MAX).map_err(|_| refusals::bad_credentials())?;
        let mut hasher = DefaultHasher::new();
        name.key.hash(&mut hasher);
        self.limits.sign_ins.check_key(address, hasher.finish().into())?;
        let found = players::credentials(&self.pool, &name.key).await?;
        let (person, hash) = found.ok_or_else(refusals::bad_credentials)?;
        self.passwords.verify(&request.password, hash).await?;
        Ok(person)
    }
}

/// Answers any account call: with the player that `$person` gives, and a fresh token.
macro_rules! signed_in {
    ($accounts:expr, $origin:expr, $person:expr, $reply:ident) => {
        $origin.reply($person.await.map(|person| {
            let caller = $accounts.tokens.issue(person.id);
            let expires_at = Some(Timestamp { seconds: caller.expires_at, nanos: 0 });
            v1::$reply { player: Some((&person).into()), token: caller.token.to_string(), expires_at }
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
        signed_in!(self, origin, self.set_password(&origin, request.get_ref()), RegisterResponse)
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
