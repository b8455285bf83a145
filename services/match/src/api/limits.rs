//! The rate limits of the match API. They count by player, and by address until the player is known.

use ddz_runtime::{ClientAddress, GuessLimit, RateLimit};
use ddz_wire::Refusal;
use uuid::Uuid;

use crate::config::Config;

pub(crate) struct Limits {
    requests: RateLimit,
    chats: RateLimit,
    reports: RateLimit,
    codes: GuessLimit,
}

impl Limits {
    pub fn new(config: &Config, exempt_loopback: bool) -> Self {
        let rate = |flag, count| RateLimit::per_minute(flag, count, exempt_loopback);
        Self {
            requests: rate("player-requests-per-minute", config.player_requests_per_minute),
            chats: rate("chats-per-minute", config.chats_per_minute),
            reports: rate("reports-per-minute", config.moderation.reports_per_minute),
            codes: GuessLimit::per_minute("codes-per-minute", config.codes_per_minute, exempt_loopback),
        }
    }

    /// The limit behind `request`, which account calls count against too.
    pub fn player_requests(&self) -> RateLimit {
        self.requests.clone()
    }

    /// Counts one call, or one request on a stream.
    pub fn request(&self, address: ClientAddress, player: Option<Uuid>) -> Result<(), Refusal> {
        match player {
            Some(player) => self.requests.check_key(address, player.as_u128()),
            None => self.requests.check(address),
        }
    }

    pub fn chat(&self, address: ClientAddress, player: Uuid) -> Result<(), Refusal> {
        self.chats.check_key(address, player.as_u128())
    }

    pub fn report(&self, address: ClientAddress, player: Uuid) -> Result<(), Refusal> {
        self.reports.check_key(address, player.as_u128())
    }

    /// Runs `lookup`, which finds a table by its code. `None` is a wrong guess.
    pub async fn guess_code<T>(
        &self,
        address: ClientAddress,
        player: Option<Uuid>,
        lookup: impl Future<Output = Result<Option<T>, Refusal>>,
    ) -> Result<Option<T>, Refusal> {
        let guesser = player.map_or(address.network(), |player| player.as_u128());
        self.codes.admit(address, guesser)?;
        let found = lookup.await?;
        match found {
            Some(_) => self.codes.admit(address, guesser)?,
            None => self.codes.count_wrong(address, guesser, 1)?,
        }
        Ok(found)
    }
}
