//! A player as the command line names it, and the time that it takes.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use ddz_ai::duel::Player;
use ddz_ai::model::Model;
use ddz_ai::{Bot, Expert, Search};
use ddz_game::{Action, Phase, View};
use ddz_proto::v1::BotLevel;
use hdrhistogram::Histogram;

use crate::remote::Remote;

pub(crate) struct Entrant {
    player: Box<dyn Player + Sync>,
    /// Bids and doubles in the player's place.
    bidder: Option<Bot>,
    nanoseconds: Mutex<Histogram<u64>>,
}

impl Entrant {
    /// Reads `NAME[,SETTING=VALUE]…`. Without `classic_plays` it refuses an EXPERT, whose result would be NORMAL's.
    pub fn parse(text: &str, classic_plays: bool) -> Result<Self> {
        let mut parts = text.split(',');
        let name = parts.next().unwrap_or_default();
        let (mut search, mut bidder, mut asked_level) = (Search::default(), None, None);
        for setting in parts {
            match setting.split_once('=').unwrap_or((setting, "")) {
                ("budget", percent) => {
                    let percent = percent.parse().ok().filter(|&percent| percent <= Search::FULL_BUDGET);
                    search.budget = percent.context("budget must be 0 to 100")?;
                }
                ("bidding", name) => bidder = Some(level(name)?),
                ("level", name) => asked_level = Some(level(name)?),
                ("guesser", "off") => search.guesser = false,
                ("endings", "off") => search.endings = false,
                _ => bail!("{setting:?} is not a setting; --help lists them"),
            }
        }

        let is_address = name.contains(':') && !Path::new(name).exists();
        ensure!(is_address || asked_level.is_none(), "level= is only for the address of a service");
        ensure!(!is_address || search.guesser && search.endings, "a service takes only level=, budget= and bidding=");
        let is_expert = !is_address && !matches!(level(name), Ok(BotLevel::Easy | BotLevel::Normal));
        ensure!(
            classic_plays || !is_expert && bidder != Some(BotLevel::Expert),
            "expert and weights files know only the classic plays; choose easy, normal or a service"
        );
        let player: Box<dyn Player + Sync> = match level(name) {
            Ok(level) => Box::new(bot(level, search)),
            Err(_) if is_address => {
                Box::new(Remote::connect(name, asked_level.unwrap_or(BotLevel::Expert), search.budget)?)
            }
            Err(_) => {
                let bytes = std::fs::read(name).context("it is no level or address, and cannot be read as a file")?;
                Box::new(Bot::Expert(Expert { model: Arc::new(Model::from_bytes(&bytes)?), search }))
            }
        };
        let bidder = bidder.map(|level| bot(level, Search::default()));
        Ok(Self { player, bidder, nanoseconds: Mutex::new(Histogram::new(3)?) })
    }

    /// The time per decision, in words. Turns with one legal action are not counted.
    pub fn timing(&self) -> String {
        let times = self.nanoseconds.lock().unwrap_or_else(PoisonError::into_inner);
        let (mean, p99) = (times.mean() / 1e6, times.value_at_quantile(0.99) as f64 / 1e6);
        format!("{} decisions, {mean:.3} ms on average, {p99:.3} ms at p99", times.len())
    }
}

impl Player for Entrant {
    fn act(&self, view: &View, seed: u64) -> Result<Action, String> {
        let started = Instant::now();
        let action = match &self.bidder {
            Some(bidder) if view.progress().phase() != Phase::Playing => bidder.act(view, seed),
            _ => self.player.act(view, seed),
        };
        let taken = started.elapsed().as_nanos() as u64;
        let mut times = self.nanoseconds.lock().unwrap_or_else(PoisonError::into_inner);
        times.record(taken).map_err(|error| error.to_string())?;
        action
    }
}

fn level(name: &str) -> Result<BotLevel> {
    let level = BotLevel::from_str_name(&format!("BOT_LEVEL_{}", name.to_ascii_uppercase()));
    level
        .filter(|&level| level != BotLevel::Unspecified)
        .with_context(|| format!("{name:?} is not easy, normal or expert"))
}

fn bot(level: BotLevel, search: Search) -> Bot {
    match level {
        BotLevel::Easy => Bot::Easy,
        BotLevel::Unspecified | BotLevel::Normal => Bot::Normal,
        BotLevel::Expert => Bot::Expert(Expert { search, ..Expert::default() }),
    }
}
