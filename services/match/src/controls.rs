//! What the operator has told every replica: which switches are off, and what is being announced.

use std::sync::Arc;
use std::time::Duration;

use clap::ValueEnum;
use ddz_wire::{Reason, Refusal};
use sqlx::PgPool;
use tokio::sync::{Mutex, watch};
use tokio::time::sleep;

use crate::store::Unavailable;
use crate::store::controls::{self, Announcement};

const REFRESH_EVERY: Duration = Duration::from_millis(500);

/// A part of the server that can be turned off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Switch {
    Guests,
    #[value(alias = "sign_up")]
    SignUp,
    #[value(alias = "quick_match")]
    QuickMatch,
    Chat,
    #[value(alias = "player_tables")]
    PlayerTables,
    #[value(alias = "new_games")]
    NewGames,
}

impl Switch {
    /// Its name in the contract and in Postgres.
    pub fn name(self) -> &'static str {
        match self {
            Self::Guests => "guests",
            Self::SignUp => "sign_up",
            Self::QuickMatch => "quick_match",
            Self::Chat => "chat",
            Self::PlayerTables => "player_tables",
            Self::NewGames => "new_games",
        }
    }

    fn refusal(self) -> Refusal {
        let (english, chinese) = match self {
            Self::Guests => ("this server takes no new guests; sign in instead", "本服务器不接受新游客，请登录"),
            Self::SignUp => ("this server takes no new registrations", "本服务器已关闭注册"),
            Self::QuickMatch => ("this server has no quick match", "本服务器已关闭快速匹配"),
            Self::Chat => ("chat is turned off on this server", "本服务器已关闭聊天"),
            Self::PlayerTables => ("players cannot make tables on this server", "本服务器不允许玩家自建牌桌"),
            Self::NewGames => {
                ("no new games start during maintenance; come back later", "服务器维护中，暂不开始新牌局，请稍后再来")
            }
        };
        let reason = if self == Self::NewGames { Reason::Maintenance } else { Reason::Closed };
        Refusal::new(reason, english, chinese).with("switch", self.name())
    }
}

#[derive(Default, PartialEq)]
pub(crate) struct State {
    off: Vec<Switch>,
    /// Oldest first.
    announcements: Vec<Announcement>,
}

/// This replica's copy of the controls, so that obeying them costs no query.
#[derive(Clone)]
pub(crate) struct Controls {
    pool: PgPool,
    always_off: Arc<[Switch]>,
    state: watch::Sender<State>,
    /// Keeps an older reading from replacing a newer one.
    refreshing: Arc<Mutex<()>>,
}

impl Controls {
    /// Reads the controls. The switches in `always_off` stay off whatever Postgres says.
    pub async fn load(pool: PgPool, always_off: &[Switch]) -> Result<Self, Unavailable> {
        let controls =
            Self { pool, always_off: always_off.into(), state: Default::default(), refreshing: Arc::default() };
        controls.refresh().await.map(|()| controls)
    }

    /// Follows the changes made through other replicas, for ever.
    pub async fn keep_fresh(self) {
        loop {
            sleep(REFRESH_EVERY).await;
            _ = self.refresh().await;
        }
    }

    pub async fn refresh(&self) -> Result<(), Unavailable> {
        let _turn = self.refreshing.lock().await;
        let (names, announcements) = controls::read(&self.pool).await?;
        let is_off = |switch: &Switch| self.is_always_off(*switch) || names.iter().any(|name| name == switch.name());
        let fresh = State { off: Switch::value_variants().iter().copied().filter(is_off).collect(), announcements };
        if *self.state.borrow() != fresh {
            self.state.send_replace(fresh);
        }
        Ok(())
    }

    pub fn is_on(&self, switch: Switch) -> bool {
        !self.state.borrow().off.contains(&switch)
    }

    pub fn names_of_those_off(&self) -> Vec<String> {
        self.state.borrow().off.iter().map(|switch| switch.name().to_owned()).collect()
    }

    pub fn is_always_off(&self, switch: Switch) -> bool {
        self.always_off.contains(&switch)
    }

    /// Refuses a request for something that is turned off.
    pub fn check(&self, switch: Switch) -> Result<(), Refusal> {
        if self.is_on(switch) { Ok(()) } else { Err(switch.refusal()) }
    }

    /// The oldest standing announcement that came after the one numbered `told`.
    pub fn announcement_after(&self, told: i64) -> Option<Announcement> {
        self.state.borrow().announcements.iter().find(|announcement| announcement.id > told).cloned()
    }

    pub fn latest_announcement(&self) -> Option<Announcement> {
        self.state.borrow().announcements.last().cloned()
    }

    pub fn changes(&self) -> watch::Receiver<State> {
        self.state.subscribe()
    }
}
