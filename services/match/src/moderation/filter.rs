//! Decides whether a name or a line of chat is allowed: by the operator's word list, and then by their URL.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use anyhow::{Context, anyhow, ensure};
use ddz_runtime::lock;
use ddz_runtime::outbound::{self, Client, Request, Uri};
use ddz_wire::{Reason, Refusal};
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;
use tokio::time::sleep;
use uuid::Uuid;

use super::config::{Config, OnFailure};
use super::word_list::WordList;

const LOOK_AT_FILE_EVERY: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(crate) struct Filter {
    words: Arc<Mutex<Arc<WordList>>>,
    file: Option<PathBuf>,
    remote: Option<Arc<Remote>>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum TextKind {
    Name,
    Chat,
}

struct Remote {
    http: Client,
    url: Uri,
    token: Option<String>,
    timeout: Duration,
    on_failure: OnFailure,
}

impl Filter {
    /// A blank setting, as from an empty variable in Compose, is none.
    pub fn new(config: &Config) -> anyhow::Result<Self> {
        let given = |setting: &Option<String>| setting.clone().filter(|value| !value.trim().is_empty());
        let remote = |url: String| -> anyhow::Result<_> {
            let url = outbound::url(&url).map_err(|complaint| anyhow!("--filter-url: {complaint}"))?;
            let token = given(&config.filter_token);
            let is_printable = token.iter().all(|token| token.bytes().all(|byte| byte.is_ascii_graphic()));
            ensure!(is_printable, "--filter-token: use only printable ASCII, with no space");
            ensure!(!config.filter_timeout.is_zero(), "--filter-timeout: give a time above 0");
            let (timeout, on_failure) = (config.filter_timeout, config.filter_failure);
            Ok(Arc::new(Remote { http: Client::new()?, url, token, timeout, on_failure }))
        };
        metrics::counter!("ddz_filter_failures_total").increment(0);
        let file = given(&config.word_list).map(PathBuf::from);
        let words = file.as_deref().map(read_list).transpose()?.unwrap_or_default();
        let remote = given(&config.filter_url).map(remote).transpose()?;
        Ok(Self { words: Arc::new(Mutex::new(Arc::new(words))), file, remote })
    }

    /// Reads the word list again whenever it changes, for ever. While it cannot be read, the last list holds.
    pub async fn follow_file(self) {
        let Some(path) = self.file else { return };
        let mut seen: Option<(SystemTime, u64)> = None;
        loop {
            sleep(LOOK_AT_FILE_EVERY).await;
            let now = tokio::fs::metadata(&path).await.and_then(|file| Ok((file.modified()?, file.len()))).ok();
            if std::mem::replace(&mut seen, now) != now {
                let path = path.clone();
                match spawn_blocking(move || read_list(&path)).await.map_err(anyhow::Error::from).flatten() {
                    Ok(words) => *lock(&self.words) = Arc::new(words),
                    Err(error) => tracing::warn!(error = format!("{error:#}"), "keeping the word list as it was"),
                }
            }
        }
    }

    /// `player` is `None` for the name of a guest who is yet to be made.
    pub async fn check(&self, kind: TextKind, player: Option<Uuid>, text: &str) -> Result<(), Refusal> {
        let words = lock(&self.words).clone();
        let is_allowed = match &self.remote {
            _ if words.is_in(text) => false,
            Some(remote) => remote.allows(kind, player, text).await?,
            None => true,
        };
        match kind {
            _ if is_allowed => Ok(()),
            TextKind::Name => {
                let english = "that name is not allowed here; choose another";
                Err(Refusal::new(Reason::BadName, english, "这个名字不允许使用，请换一个").in_field("name"))
            }
            TextKind::Chat => {
                let english = "that is not allowed here; say it another way";
                Err(Refusal::new(Reason::Filtered, english, "这句话不允许发送，请换个说法"))
            }
        }
    }
}

impl Remote {
    async fn allows(&self, kind: TextKind, player: Option<Uuid>, text: &str) -> Result<bool, Refusal> {
        self.ask(kind, player, text).await.or_else(|error| {
            tracing::warn!(error = ?format!("{error:#}"), "--filter-url gave no verdict");
            metrics::counter!("ddz_filter_failures_total").increment(1);
            let english = "the text cannot be checked just now; try again shortly";
            match self.on_failure {
                OnFailure::Allow => Ok(true),
                OnFailure::Refuse => {
                    Err(Refusal::new(Reason::Unavailable, english, "暂时无法审核这段文字，请稍后重试"))
                }
            }
        })
    }

    async fn ask(&self, kind: TextKind, player: Option<Uuid>, text: &str) -> anyhow::Result<bool> {
        #[derive(Deserialize)]
        struct Verdict {
            allow: bool,
        }
        let body = serde_json::json!({"kind": kind, "text": text, "playerId": player});
        let mut request = Request::post(&self.url).header("content-type", "application/json");
        if let Some(token) = &self.token {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        let reply = self.http.send(request.body(body.to_string().into_bytes())?, self.timeout).await?;
        ensure!(reply.status().is_success(), "it answered {}", reply.status());
        let verdict = serde_json::from_str::<Verdict>(&ddz_runtime::text::decode(reply.body()));
        Ok(verdict.context(r#"expected {"allow": true} or {"allow": false}"#)?.allow)
    }
}

fn read_list(path: &Path) -> anyhow::Result<WordList> {
    let list = ddz_runtime::text::read(path).map_err(anyhow::Error::from).and_then(|file| WordList::parse(&file));
    list.with_context(|| format!("--word-list {}", path.display()))
}
