//! The tables of a run and the clients at them.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use ddz_proto::v1::account_service_client::AccountServiceClient;
use ddz_proto::v1::match_service_client::MatchServiceClient;
use ddz_proto::v1::{Bidding, BotLevel, CreateGuestRequest, CreateTableRequest, JoinTableRequest, Options, Variant};
use ddz_wire::decode;
use futures_util::{StreamExt, stream};
use tokio::task::JoinHandle;
use tonic::transport::Channel;

use crate::client::{Behaviour, Client, ClientLog};
use crate::platform::{Platform, REPLICAS, signed};
use crate::workload::{Control, Order, Table, Workload};

/// The clock of the tables where someone lets it run out, so that deadlines keep falling inside outages.
pub const SHORT_CLOCK: Duration = Duration::from_secs(2);
pub const LONGEST_BOT_PAUSE: Duration = Duration::from_millis(800);
/// No outage is this long, so a player who is paying attention never runs out of time.
const USUAL_CLOCK: Duration = Duration::from_secs(120);
/// The first few tables play fast, so that games settle during every fault.
const FAST_TABLES: usize = 3;
const FAST_THINK: Duration = Duration::from_millis(120);

/// A table after the run, with what each of its clients saw.
pub struct TableLog {
    pub table: Arc<Table>,
    pub client_logs: Vec<ClientLog>,
}

pub struct Players {
    control: Arc<Control>,
    tables: Vec<(Arc<Table>, Vec<JoinHandle<ClientLog>>)>,
    /// The token of a guest who sits nowhere.
    pub outsider_token: String,
}

impl Players {
    /// Makes the tables, spread over the replicas, and starts their clients.
    pub async fn start(platform: &Platform, workload: Workload) -> Self {
        let control =
            Control { workload, urls: platform.urls(), order: Default::default(), events_seen: Default::default() };
        let control = Arc::new(control);
        let channels: Vec<_> = (0..REPLICAS).map(|replica| platform.cluster.replica(replica).channel()).collect();
        let tables =
            stream::iter(0..workload.tables).map(|number| make_table(&control, number, &channels[number % REPLICAS]));
        let tables: Vec<_> = tables.buffered(3).collect().await;
        let outsider_token = guest(&channels[0], "outsider".to_owned()).await;
        let start = |clients: Vec<Client>| clients.into_iter().map(|client| tokio::spawn(client.run())).collect();
        let tables = tables.into_iter().map(|(table, clients)| (table, start(clients))).collect();
        Self { outsider_token, control, tables }
    }

    pub fn patience(&self) -> Duration {
        self.control.workload.patience
    }

    pub fn order(&self, order: Order) {
        self.control.order.send_replace(order);
    }

    /// Lets the running games finish, and collects the logs.
    pub async fn finish(self) -> Vec<TableLog> {
        const POLL: Duration = Duration::from_millis(100);
        self.order(Order::Finish);
        let (mut seen, mut quiet) = (0, Duration::ZERO);
        while quiet < self.control.workload.patience
            && !self.tables.iter().flat_map(|table| &table.1).all(JoinHandle::is_finished)
        {
            tokio::time::sleep(POLL).await;
            let before = std::mem::replace(&mut seen, self.control.events_seen.load(Relaxed));
            quiet = if seen == before { quiet + POLL } else { Duration::ZERO };
        }
        self.order(Order::GiveUp);
        let collect = async |(table, clients): (_, Vec<_>)| TableLog {
            table,
            client_logs: futures_util::future::try_join_all(clients).await.unwrap(),
        };
        stream::iter(self.tables).then(collect).collect().await
    }
}

async fn guest(channel: &Channel, name: String) -> String {
    AccountServiceClient::new(channel.clone())
        .create_guest(CreateGuestRequest { name })
        .await
        .unwrap()
        .into_inner()
        .token
}

/// Seven tables in thirteen get a variant or its options. The first few stay classic.
fn with_variant(classic: Options, number: usize) -> Options {
    let on = Some(true);
    let with_auction = Options { bidding: classic.bidding.min(Some(Bidding::Rob.into())), ..classic };
    let playing = |variant: Variant| Options { variant: Some(variant.into()), ..with_auction };
    match number % 13 {
        3 => Options { variant: Some(Variant::Wild.into()), ..classic },
        4 => Options { no_shuffle: on, ..playing(Variant::TwoWild) },
        5 => playing(Variant::FourPlayer),
        6 => Options { open_hands: on, ..playing(Variant::TwoPlayer) },
        7 => Options { no_shuffle: on, chains: on, loose_kickers: on, must_call: on, ..with_auction },
        8 => Options { open_hands: on, must_call: on, ..playing(Variant::TwoWild) },
        9 => Options { no_shuffle: on, ..playing(Variant::FourPlayer) },
        _ => classic,
    }
}

/// The moduli share no factor, so that every mix of people, rules and behaviours comes up.
async fn make_table(control: &Arc<Control>, number: usize, channel: &Channel) -> (Arc<Table>, Vec<Client>) {
    let has_slow_player = number % 25 == 7;
    let think = if number < FAST_TABLES { FAST_THINK.min(control.workload.think) } else { control.workload.think };
    let options = Options {
        bidding: Some(
            [Bidding::Points, Bidding::Rob, Bidding::Points, Bidding::Random, Bidding::Rob][number % 5].into(),
        ),
        doubling: Some(number % 7 == 1),
        stake: Some(if number % 11 == 2 { 10 } else { 1 }),
        turn_seconds: Some(if has_slow_player { SHORT_CLOCK } else { USUAL_CLOCK }.as_secs() as i32),
        bot_level: Some(BotLevel::Easy.into()),
        bot_delay_ms: Some(think.min(LONGEST_BOT_PAUSE).as_millis() as i32),
        ..Default::default()
    };
    let options = if control.workload.variants { with_variant(options, number) } else { options };
    let seat_count = decode::house_rules(&options).unwrap().seats().count() as i32;
    let people = [1, seat_count, 1, 2][number % 4];

    let mut matches = MatchServiceClient::new(channel.clone());
    let host = guest(channel, format!("host {number}")).await;
    let create =
        CreateTableRequest { bots: seat_count - people, options: Some(options), wait_for_ready: true, public: false };
    let made = matches.create_table(signed(create, &host)).await.unwrap().into_inner();
    let mut seats = vec![(made.seat, host)];
    for friend in 1..people {
        let token = guest(channel, format!("friend {number}.{friend}")).await;
        let join = JoinTableRequest { code: made.code.clone(), rules_version: 2, ..Default::default() };
        seats.push((matches.join_table(signed(join, &token)).await.unwrap().into_inner().seat, token));
    }
    if number.is_multiple_of(9) {
        seats.push((0, guest(channel, format!("spectator {number}")).await));
    }

    let table = Arc::new(Table {
        id: made.table_id,
        code: made.code,
        options,
        think,
        games: Mutex::new(control.workload.least_games),
    });
    let clients = seats.into_iter().enumerate().map(|(index, (seat, token))| {
        let behaviour = match seat {
            0 if number.is_multiple_of(2) => Behaviour::NeverReads,
            _ if has_slow_player && index == 0 => Behaviour::TimesOut,
            _ => [
                Behaviour::Repeats,
                Behaviour::Polite,
                Behaviour::HangsUp,
                Behaviour::StopsReading,
                Behaviour::Rewinds,
                Behaviour::Polite,
            ][(number + number / 6 + index) % 6],
        };
        Client::new(control.clone(), table.clone(), seat, token, behaviour, (number * 5 + index) as u64)
    });
    (table.clone(), clients.collect())
}
