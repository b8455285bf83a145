//! A connection to a server, for the calls of one player.

use std::time::Duration;

use anyhow::anyhow;
use ddz_proto::v1::account_service_client::AccountServiceClient;
use ddz_proto::v1::{self, play_request::Join};
use ddz_wire::Language;
use tonic::transport::{Channel, Endpoint};
use tonic::{Request, Status};

use crate::identity::Identity;
use crate::retry::Timing;
use crate::server::{Server, root_cause};
use crate::session::Session;
use crate::stream::with_headers;

const CALL_TIMEOUT: Duration = Duration::from_secs(30);
/// A server that has frozen, or a network that has gone quiet, is noticed within twice this.
const KEEPALIVE: Duration = Duration::from_secs(5);

/// A way to get a token.
#[derive(Clone)]
pub enum Credentials {
    /// Makes a guest of this name.
    Guest(String),
    /// Returns to a registered player.
    SignIn {
        /// Their name.
        name: String,
        /// Their password.
        password: String,
    },
    /// Gives the present guest a password.
    Register {
        /// The name to keep.
        name: String,
        /// The new password.
        password: String,
    },
    /// Trades the present token for a fresh one.
    Renew,
}

/// A server, as one player calls it.
#[derive(Clone)]
pub struct Connection {
    endpoint: Endpoint,
    channel: Channel,
    /// What refusals are to be written in.
    pub language: Language,
    /// The player's token; empty until there is a player.
    pub token: String,
}

impl Connection {
    /// Connects, or says in one line why not.
    pub async fn open(server: &Server, language: Language) -> anyhow::Result<Self> {
        let endpoint = server.endpoint()?.http2_keep_alive_interval(KEEPALIVE).keep_alive_timeout(KEEPALIVE);
        let channel = endpoint.connect().await.map_err(|error| match language {
            Language::English => server.unreachable(error),
            Language::Chinese => {
                let (address, cause) = (&server.address, root_cause(error));
                anyhow!("连不上 {address}：{cause}。请用 `ddz serve` 启动服务器，或用 --server 指定")
            }
        })?;
        Ok(Self { endpoint, channel, language, token: String::new() })
    }

    /// The same text however the address was typed.
    pub fn address(&self) -> String {
        self.endpoint.uri().to_string().trim_end_matches('/').to_lowercase()
    }

    /// What to make a service's client from.
    pub fn channel(&self) -> Channel {
        self.channel.clone()
    }

    /// A unary request. It carries the token even where none is needed, so that rate limits count by player.
    pub fn request<T>(&self, message: T) -> Request<T> {
        let mut request = with_headers(message, self.language, &self.token);
        request.set_timeout(CALL_TIMEOUT);
        request
    }

    /// Gets a token, and uses it from now on.
    pub async fn identify(&mut self, credentials: Credentials) -> Result<Identity, Status> {
        let mut accounts = AccountServiceClient::new(self.channel());
        let stranger = Self { token: String::new(), ..self.clone() };
        let (player, token) = match credentials {
            Credentials::Guest(name) => {
                let reply =
                    accounts.create_guest(stranger.request(v1::CreateGuestRequest { name })).await?.into_inner();
                (reply.player, reply.token)
            }
            Credentials::SignIn { name, password } => {
                let reply =
                    accounts.sign_in(stranger.request(v1::SignInRequest { name, password })).await?.into_inner();
                (reply.player, reply.token)
            }
            Credentials::Register { name, password } => {
                let reply = accounts.register(self.request(v1::RegisterRequest { name, password })).await?.into_inner();
                (reply.player, reply.token)
            }
            Credentials::Renew => {
                let reply = accounts.renew_token(self.request(v1::RenewTokenRequest {})).await?.into_inner();
                (reply.player, reply.token)
            }
        };
        self.token.clone_from(&token);
        Ok(Identity::new(player, token))
    }

    /// Goes to a table. Each stream has a connection of its own, so that a load balancer can choose a healthy replica.
    pub fn join(&self, join: Join) -> Session {
        let (endpoint, join) = (self.endpoint.clone(), Join { token: self.token.clone(), ..join });
        Session::new(move || endpoint.connect_lazy(), join, self.language, Timing::default())
    }
}
