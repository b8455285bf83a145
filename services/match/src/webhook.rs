//! Posts the feed to the operator's URL, signed as Standard Webhooks specifies.

use std::time::Duration;

use anyhow::{Context, ensure};
use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD};
use ddz_runtime::outbound::{Client, Request, Uri};
use hmac::{Hmac, KeyInit, Mac};
use serde_json::json;
use sha2::Sha256;

use crate::feed::{Consumer, Entry, NotTaken, What};
use crate::{environment, json};

const DEADLINE: Duration = Duration::from_secs(15);
const SHORTEST_KEY: usize = 24;

pub(crate) struct Webhook {
    client: Client,
    url: Uri,
    /// Each signs every post, so that a receiver can change to a new one at its own time.
    keys: Vec<Vec<u8>>,
}

impl Consumer for Webhook {
    const NAME: &str = "webhook";
    const BACKLOG_GAUGE: &str = "ddz_webhook_backlog";
    const BATCH: usize = 1;
    const LONGEST_PAUSE: Duration = Duration::from_secs(60);

    async fn take(&self, entries: &[Entry]) -> Result<(), NotTaken> {
        for entry in entries {
            if let Err(error) = self.post(entry).await {
                metrics::counter!("ddz_webhook_failures_total").increment(1);
                // Nothing is set aside for a receiver's error, since a void must not overtake its game.
                return Err(NotTaken::Unavailable(format!("{error:#}")));
            }
        }
        Ok(())
    }
}

impl Webhook {
    /// `secrets` is the value of `DDZ_WEBHOOK_SECRET`.
    pub fn new(url: Uri, secrets: &str) -> anyhow::Result<Self> {
        Ok(Self { keys: keys(secrets)?, client: Client::new()?, url })
    }

    async fn post(&self, entry: &Entry) -> anyhow::Result<()> {
        let kind = match entry.what {
            What::Settled(_) => "game.settled",
            What::Voided { .. } => "game.voided",
            What::Closed { .. } => "table.closed",
        };
        let happened_at = jiff::Timestamp::from_millisecond(entry.at as i64)?.to_string();
        let data = json::of("FeedResult", &entry.show())?;
        let body = json!({"type": kind, "timestamp": happened_at, "data": data}).to_string();
        let (id, sent_at) = (entry.id.to_string(), environment::now() / 1000);
        let signatures: Vec<_> = self.keys.iter().map(|key| signature(key, &id, sent_at, &body)).collect();
        let request = Request::post(&self.url)
            .header("content-type", "application/json")
            .header("user-agent", concat!("ddz/", env!("CARGO_PKG_VERSION")))
            .header("webhook-id", id)
            .header("webhook-timestamp", sent_at)
            .header("webhook-signature", signatures.join(" "))
            .body(body.into_bytes())?;
        let status = self.client.send(request, DEADLINE).await?.status();
        ensure!(status.is_success(), "the receiver answered {status}");
        Ok(())
    }
}

fn keys(secrets: &str) -> anyhow::Result<Vec<Vec<u8>>> {
    let key = |secret: &str| {
        let encoded = ddz_runtime::text::trim(secret).strip_prefix("whsec_")?.trim_end_matches('=');
        BASE64_STANDARD_NO_PAD.decode(encoded).ok().filter(|key| key.len() >= SHORTEST_KEY)
    };
    secrets.split(',').map(key).collect::<Option<_>>().with_context(|| {
        format!(
            "--webhook-url needs DDZ_WEBHOOK_SECRET, as whsec_ and at least {SHORTEST_KEY} bytes in base64; \
             make one with `echo whsec_$(openssl rand -base64 32)`"
        )
    })
}

fn signature(key: &[u8], id: &str, sent_at: u64, body: &str) -> String {
    let mac = Hmac::<Sha256>::new_from_slice(key).expect("HMAC takes a key of any length");
    let mac = mac.chain_update(format!("{id}.{sent_at}.")).chain_update(body).finalize();
    format!("v1,{}", BASE64_STANDARD.encode(mac.into_bytes()))
}
