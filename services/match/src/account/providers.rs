//! OpenID Connect: the providers that the operator has named, their keys, and the ID tokens that they sign.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use ddz_runtime::lock;
use ddz_runtime::outbound::{self, Client, Request, Uri};
use ddz_wire::{Reason, Refusal};
use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::jwk::{Jwk, PublicKeyUse};
use jsonwebtoken::{DecodingKey, Header, Validation};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::time::Instant;

use super::signatures;

const DEADLINE: Duration = Duration::from_secs(4);
/// How long a key that the provider has withdrawn may still be trusted, while the provider can be reached.
const KEEP_KEYS: Duration = Duration::from_secs(10 * 60);
/// Anyone can send a token that names an unknown key, so that alone fetches the keys no more often than this.
const BETWEEN_FETCHES: Duration = Duration::from_secs(5);

pub(crate) struct Providers(HashMap<String, Arc<Provider>>);

struct Provider {
    issuer: String,
    client_ids: Vec<String>,
    http: Client,
    keys: Mutex<Option<Arc<Keys>>>,
    /// When a fetch last ended. Its lock lets one run at a time.
    tried_at: tokio::sync::Mutex<Option<Instant>>,
}

struct Keys {
    /// Each with its `kid`.
    keys: Vec<(Option<String>, DecodingKey)>,
    fetched_at: Instant,
}

/// What a checked ID token says.
#[derive(Deserialize)]
pub(super) struct Claims {
    pub sub: String,
    #[serde(flatten)]
    profile: HashMap<String, Value>,
}

impl Claims {
    /// A chosen name comes before a real one. An e-mail address is never shown to other players.
    pub fn nickname(&self) -> &str {
        let names = ["nickname", "preferred_username", "name"].into_iter();
        let mut given = names.filter_map(|claim| self.profile.get(claim)?.as_str());
        given.find(|name| !name.trim().is_empty() && !name.contains('@')).unwrap_or_default()
    }
}

impl Providers {
    /// Reads the values of `--oidc-provider`. Nothing is fetched before the first sign-in.
    pub fn new(settings: &[String]) -> anyhow::Result<Self> {
        signatures::install();
        let mut providers = HashMap::new();
        for setting in settings.iter().flat_map(|setting| setting.split([';', '\n'])).map(str::trim) {
            if !setting.is_empty() {
                let (name, provider) =
                    Provider::parse(setting).with_context(|| format!("--oidc-provider {setting}"))?;
                let is_new = providers.insert(name.to_owned(), Arc::new(provider)).is_none();
                ensure!(is_new, "--oidc-provider: {name} is given twice");
            }
        }
        Ok(Self(providers))
    }

    pub(super) async fn verify(&self, provider: &str, id_token: &str) -> Result<Claims, Refusal> {
        let provider = self.0.get(provider).ok_or_else(|| {
            Refusal::bad_field("provider", "this server has no provider of that name", "本服务器没有这个登录方式")
        })?;
        let header = jsonwebtoken::decode_header(id_token).map_err(|error| bad_id_token(error.kind()))?;
        let mut validation = Validation::new(header.alg);
        validation.set_issuer(&[&provider.issuer]);
        validation.set_audience(&provider.client_ids);
        validation.set_required_spec_claims(&["iss", "aud", "exp", "sub"]);
        validation.validate_nbf = true;
        let mut refusal = bad_id_token(&ErrorKind::InvalidSignature);
        for key in provider.keys_for(&header).await?.named_by(&header) {
            match jsonwebtoken::decode(id_token, key, &validation) {
                Ok(token) => return Ok(token.claims),
                Err(error) if matches!(error.kind(), ErrorKind::InvalidSignature | ErrorKind::InvalidAlgorithm) => {}
                Err(error) => refusal = bad_id_token(error.kind()),
            }
        }
        Err(refusal)
    }
}

impl Provider {
    fn parse(setting: &str) -> anyhow::Result<(&str, Self)> {
        let (name, rest) = setting.split_once('=').unwrap_or_default();
        let mut parts = rest.split(',').map(str::trim).filter(|part| !part.is_empty()).map(str::to_owned);
        let (issuer, client_ids) = (parts.next().unwrap_or_default(), parts.collect::<Vec<_>>());
        if name.trim().is_empty() || client_ids.is_empty() {
            bail!("expected NAME=ISSUER,CLIENT_ID, such as google=https://accounts.google.com,1234.apps.example");
        }
        safe_url(&issuer)?;
        let provider = Self { issuer, client_ids, http: Client::new()?, keys: Mutex::default(), tried_at: None.into() };
        Ok((name.trim(), provider))
    }

    /// While the provider cannot be reached, the keys that it last gave still serve.
    async fn keys_for(self: &Arc<Self>, header: &Header) -> Result<Arc<Keys>, Refusal> {
        let known = lock(&self.keys).clone().filter(|keys| keys.named_by(header).next().is_some());
        if let Some(keys) = known.filter(|keys| keys.fetched_at.elapsed() < KEEP_KEYS) {
            return Ok(keys);
        }
        // In a task, so that callers who hang up cannot start one fetch after another.
        _ = tokio::spawn(self.clone().refresh()).await;
        lock(&self.keys).clone().ok_or_else(|| {
            let english = "the provider's keys cannot be fetched just now; try again shortly";
            Refusal::new(Reason::Unavailable, english, "暂时无法获取登录方的密钥，请稍后重试")
        })
    }

    async fn refresh(self: Arc<Self>) {
        let mut tried_at = self.tried_at.lock().await;
        if tried_at.is_none_or(|at| at.elapsed() >= BETWEEN_FETCHES) {
            match self.fetch_keys().await {
                Ok(keys) => *lock(&self.keys) = Some(Arc::new(keys)),
                Err(error) => {
                    tracing::warn!(issuer = self.issuer, error = ?format!("{error:#}"), "cannot fetch a provider's keys");
                }
            }
            *tried_at = Some(Instant::now());
        }
    }

    async fn fetch_keys(&self) -> anyhow::Result<Keys> {
        #[derive(Deserialize)]
        struct Discovery {
            issuer: String,
            jwks_uri: String,
        }
        #[derive(Deserialize)]
        struct KeySet {
            keys: Vec<Value>,
        }
        let address = format!("{}/.well-known/openid-configuration", self.issuer.trim_end_matches('/'));
        let discovery: Discovery = self.get(&address).await?;
        ensure!(discovery.issuer == self.issuer, "it calls itself {}; name the issuer exactly so", discovery.issuer);
        let set: KeySet = self.get(&discovery.jwks_uri).await?;
        // A key of a kind that is not known here must not spoil the others.
        let known = set.keys.into_iter().filter_map(|key| serde_json::from_value::<Jwk>(key).ok());
        let signing = known.filter(|key| key.common.public_key_use != Some(PublicKeyUse::Encryption));
        let keys = signing.filter_map(|key| Some((key.common.key_id.clone(), DecodingKey::from_jwk(&key).ok()?)));
        Ok(Keys { keys: keys.collect(), fetched_at: Instant::now() })
    }

    async fn get<T: DeserializeOwned>(&self, address: &str) -> anyhow::Result<T> {
        let request = Request::get(safe_url(address)?).header("accept", "application/json").body(Vec::new())?;
        let reply = self.http.send(request, DEADLINE).await.with_context(|| address.to_owned())?;
        ensure!(reply.status().is_success(), "{address} answered {}", reply.status());
        serde_json::from_str(&ddz_runtime::text::decode(reply.body())).with_context(|| address.to_owned())
    }
}

impl Keys {
    fn named_by(&self, header: &Header) -> impl Iterator<Item = &DecodingKey> {
        self.keys.iter().filter(|(id, _)| header.kid.is_none() || *id == header.kid).map(|(_, key)| key)
    }
}

/// Whoever can change the keys on their way can sign in as anyone.
fn safe_url(text: &str) -> anyhow::Result<Uri> {
    let url = outbound::url(text).map_err(|complaint| anyhow!(complaint))?;
    let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
    let is_local = host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback());
    ensure!(url.scheme_str() == Some("https") || is_local, "{text} must be https, unless it is on this machine");
    Ok(url)
}

fn bad_id_token(error: &ErrorKind) -> Refusal {
    let (english, chinese) = match error {
        ErrorKind::ExpiredSignature => ("it has expired; get a new one", "已过期；请重新获取"),
        ErrorKind::ImmatureSignature => ("it is not valid yet", "尚未生效"),
        ErrorKind::InvalidAudience => ("it is for another client id", "它属于另一个客户端"),
        ErrorKind::InvalidIssuer => ("it is from another issuer", "它来自另一个签发方"),
        ErrorKind::InvalidSignature => ("the provider has not signed it", "它没有该登录方的签名"),
        _ => ("it is not an OpenID Connect ID token", "它不是 OpenID Connect 的 ID 令牌"),
    };
    Refusal::new(Reason::BadCredentials, english, chinese).in_field("id_token")
}
