//! A player behind anyone's `BotService`.

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use ddz_ai::Search;
use ddz_ai::duel::Player;
use ddz_game::{Action, View};
use ddz_proto::v1::{self, bot_service_client::BotServiceClient};
use ddz_wire::{decode, encode};
use tokio::runtime::{Builder, Runtime};
use tonic::transport::{Channel, Endpoint};

const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) struct Remote {
    client: BotServiceClient<Channel>,
    runtime: Runtime,
    level: v1::BotLevel,
    budget: u32,
}

impl Remote {
    pub fn connect(address: &str, level: v1::BotLevel, budget: u32) -> Result<Self> {
        let url = if address.contains("://") { address.to_owned() } else { format!("http://{address}") };
        let endpoint = Endpoint::new(url).ok().context("expected HOST:PORT or a URL")?;
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let channel = runtime.block_on(async { endpoint.connect_timeout(PATIENCE).timeout(PATIENCE).connect().await });
        let channel =
            channel.map_err(|error| anyhow!("cannot connect: {}", anyhow::Error::from(error).root_cause()))?;
        Ok(Self { client: BotServiceClient::new(channel), runtime, level, budget })
    }
}

impl Player for Remote {
    fn act(&self, view: &View, seed: u64) -> Result<Action, String> {
        let budget = Some(self.budget).filter(|&budget| budget != Search::FULL_BUDGET);
        let request = v1::DecideRequest { level: self.level.into(), seed, view: Some(seat_view(view)), budget };
        let reply = self.runtime.block_on(self.client.clone().decide(request));
        // The service's own words reach a terminal, so control characters are escaped.
        let reply =
            reply.map_err(|status| format!("Decide failed with {:?}: {:?}", status.code(), status.message()))?;
        let action = decode::action(reply.get_ref().action.as_ref(), view.progress().rules().ruleset)
            .map_err(|refusal| format!("bad reply: {refusal}"))?;
        view.check(action).map_err(|illegal| format!("illegal action: {illegal}"))
    }
}

fn seat_view(view: &View) -> v1::SeatView {
    let progress = view.progress();
    let (unseen, stands_for) = (view.unseen(), progress.to_beat().and_then(|(_, play)| play.stands_for()));
    v1::SeatView {
        seat: encode::seat(view.seat()),
        phase: encode::phase(progress.phase()).into(),
        hand: view.hand().to_string(),
        landlord: encode::optional_seat(progress.landlord()),
        kitty: view.kitty().to_string(),
        moves: encode::moves(view.moves()),
        options: Some(encode::house_rules(progress.rules())),
        cards_left: progress.rules().seats().iter().map(|seat| progress.cards_left(seat) as i32).collect(),
        to_beat: progress.to_beat().map(|(_, play)| play.to_string()).unwrap_or_default(),
        unseen: ddz_rules::Rank::all().map(|rank| (rank.to_string(), unseen.count(rank).into())).collect(),
        base: progress.base() as i64,
        multiplier: progress.multiplier(),
        turn: 0,
        wilds: progress.rules().ruleset.wilds().to_string(),
        to_beat_stands_for: stands_for.map(String::from).unwrap_or_default(),
        open_hands: view.open_hands().iter().map(encode::open_hand).collect(),
        handicap: progress.handicap().into(),
        must_call: progress.must_call(view.hand()),
    }
}
