//! Inflicts each fault, waits for the platform to get over it, and times that.

use std::ops::Range;
use std::time::{Duration, Instant, SystemTime};

use ddz_harness::{PATIENCE, Service, eventually};
use ddz_proto::v1::account_service_client::AccountServiceClient;
use ddz_proto::v1::leaderboard_service_client::LeaderboardServiceClient;
use ddz_proto::v1::match_service_client::MatchServiceClient;
use ddz_proto::v1::{CreateGuestRequest, GetLeaderboardRequest, GetTableRequest, ListTablesRequest};
use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tonic::{Code, Status};

use crate::crowd::{Crowd, LONGEST_BOT_PAUSE, SHORT_CLOCK};
use crate::figures::Figures;
use crate::platform::{Holding, Platform, REPLICAS, signed};
use crate::proxy::Strike;
use crate::schedule::Fault;
use crate::workload::Cue;

/// Every write of a table has this in it.
const TABLE_WRITE: &str = "match.may_write";
const SETTLEMENT: &str = "leaderboard.receipts";
/// Twice what a pool holds.
const SWAMPING_CALLS: usize = 32;
const POLL: Duration = Duration::from_millis(50);

/// A stretch of time in which these tables certainly could not be played.
pub struct Outage {
    pub tables: Vec<String>,
    pub during: Range<SystemTime>,
    /// If nobody was connected: the end of that.
    pub unwatched_until: Option<SystemTime>,
}

/// What the checker needs to know of the faults.
#[derive(Default)]
pub struct Chronicle {
    pub outages: Vec<Outage>,
    /// All the tables as Postgres held them, at one moment after another.
    pub samples: Vec<Vec<Holding>>,
    /// A table just before and after a former owner's write arrived, with no replica alive.
    pub late_writes: Vec<(Holding, Holding)>,
}

pub struct Nemesis<'a> {
    platform: &'a mut Platform,
    crowd: &'a Crowd,
    rng: StdRng,
    chronicle: Chronicle,
    figures: Figures,
}

impl<'a> Nemesis<'a> {
    pub fn new(platform: &'a mut Platform, crowd: &'a Crowd, seed: u64) -> Self {
        Self {
            platform,
            crowd,
            rng: StdRng::seed_from_u64(seed),
            chronicle: Chronicle::default(),
            figures: Figures::new(),
        }
    }

    pub fn finish(mut self) -> (Chronicle, Figures) {
        self.figures.stop_the_clock();
        (self.chronicle, self.figures)
    }

    pub fn platform(&mut self) -> &mut Platform {
        self.platform
    }

    pub async fn inflict(&mut self, fault: Fault) {
        while !self.try_to_inflict(fault).await {}
        self.platform.cluster.start_all().await;
    }

    /// Gives `false` if the victim got away.
    async fn try_to_inflict(&mut self, fault: Fault) -> bool {
        sleep(Duration::from_millis(self.rng.random_range(100..500))).await;
        let all = eventually("every table has an owner", async || {
            let all = self.platform.holdings().await;
            all.iter().all(|table| table.replica.is_some()).then_some(all)
        });
        let all = all.await;
        self.chronicle.samples.push(all.clone());
        // The owner of a random table, so the victim always has something to lose.
        let victim = match fault {
            Fault::Restart(replica) => replica,
            _ => all.choose(&mut self.rng).unwrap().replica.unwrap(),
        };
        let held: Vec<_> = all.iter().filter(|table| table.replica == Some(victim)).cloned().collect();
        self.figures.count_fault(fault, victim, held.len());
        match fault {
            Fault::Kill(Service::Match) => self.kill(victim, &held, "takeover after kill -9").await,
            Fault::Kill(service) => self.platform.cluster.node_mut(service).kill(),
            Fault::KillUnwatched => self.kill_unwatched(victim, &held).await,
            Fault::KillSwamped => self.kill_swamped(victim, &held).await,
            Fault::Restart(_) => self.terminate(victim, &held).await,
            Fault::Freeze => {
                self.platform.cluster.replica(victim).freeze();
                self.await_takeover(victim, &held, "takeover after SIGSTOP").await;
                self.await_moves(&held).await;
                self.platform.cluster.replica(victim).thaw();
            }
            Fault::Cut => {
                self.platform.replica_proxies[victim].cut();
                self.await_takeover(victim, &held, "takeover after a cut from Postgres").await;
                self.await_moves(&held).await;
                self.platform.replica_proxies[victim].heal();
            }
            Fault::Sever => self.platform.replica_proxies[victim].sever(),
            Fault::LateWrite if !self.strike_a_write(victim, Strike::Cut).await => return false,
            Fault::LateWrite => self.deliver_write_late(victim, &held).await,
            Fault::LostCommitReply => return self.strike_a_write(victim, Strike::LoseReply).await,
            Fault::LostSettlementReply => self.platform.leaderboard_proxy.strike(SETTLEMENT, Strike::LoseReply).await,
            Fault::CrashPostgres => self.crash_postgres(&all).await,
        }
        true
    }

    /// Gives `false` if the victim first loses its tables, as it may just after an earlier fault.
    async fn strike_a_write(&self, victim: usize, strike: Strike) -> bool {
        let proxy = &self.platform.replica_proxies[victim];
        let owns_nothing = async {
            while self.platform.holdings().await.iter().any(|table| table.replica == Some(victim)) {
                sleep(10 * POLL).await;
            }
        };
        tokio::select! {
            biased;
            () = proxy.strike(TABLE_WRITE, strike) => true,
            () = owns_nothing => {
                proxy.reset();
                false
            }
        }
    }

    async fn kill(&mut self, victim: usize, held: &[Holding], figure: &'static str) {
        self.platform.cluster.replica_mut(victim).kill();
        self.await_takeover(victim, held, figure).await;
    }

    async fn kill_unwatched(&mut self, victim: usize, held: &[Holding]) {
        self.crowd.cue(Cue::StayAway);
        self.kill(victim, held, "takeover after kill -9, with no client connected").await;
        // Time for the bots to show that they play on by themselves.
        sleep(2 * LONGEST_BOT_PAUSE).await;
        self.chronicle.outages.last_mut().unwrap().unwatched_until = Some(SystemTime::now());
        self.crowd.cue(Cue::Play);
    }

    async fn kill_swamped(&mut self, victim: usize, held: &[Holding]) {
        let mut lock = self.platform.database.begin().await.unwrap();
        sqlx::raw_sql("LOCK TABLE match.players IN SHARE MODE").execute(&mut *lock).await.unwrap();
        let mut callers = JoinSet::new();
        for survivor in (0..REPLICAS).filter(|&replica| replica != victim) {
            let accounts = AccountServiceClient::new(self.platform.cluster.replica(survivor).channel());
            for mut accounts in vec![accounts; SWAMPING_CALLS] {
                callers.spawn(async move {
                    while accounts.create_guest(CreateGuestRequest { name: "stuck".to_owned() }).await.is_err() {
                        sleep(POLL).await;
                    }
                });
            }
        }
        self.kill(victim, held, "takeover after kill -9, with the others' pools swamped").await;
        lock.rollback().await.unwrap();
    }

    /// Times the takeover from now. It only reads Postgres, so it does nothing to bring one about.
    async fn await_takeover(&mut self, victim: usize, held: &[Holding], figure: &'static str) {
        let (started, from) = (Instant::now(), SystemTime::now());
        let until = self.await_new_owners(victim, held).await;
        self.figures.time(figure, started.elapsed());
        self.note_outage(held, from..until);
    }

    /// Gives the last time at which none of the tables had moved.
    async fn await_new_owners(&self, victim: usize, held: &[Holding]) -> SystemTime {
        let (started, mut unmoved_at) = (Instant::now(), SystemTime::now());
        loop {
            let (asked_at, now) = (SystemTime::now(), self.now_holding(held).await);
            if now.iter().all(|table| table.replica.is_some_and(|owner| owner != victim)) {
                return unmoved_at;
            }
            if now.iter().zip(held).all(|(now, before)| now.epoch == before.epoch) {
                unmoved_at = asked_at;
            }
            assert!(started.elapsed() < PATIENCE, "nobody took over the tables of replica {victim}");
            sleep(POLL).await;
        }
    }

    async fn now_holding(&self, held: &[Holding]) -> Vec<Holding> {
        let mut all = self.platform.holdings().await;
        all.retain(|table| held.binary_search_by_key(&&table.table_id, |held| &held.table_id).is_ok());
        all
    }

    /// Waits until the new owners have written, so that the old one's idea of the tables is out of date.
    async fn await_moves(&self, held: &[Holding]) {
        let events = async || self.now_holding(held).await.iter().map(|table| table.version).sum::<i64>();
        let enough = events().await + 2;
        eventually("the new owners write", async || (events().await >= enough).then_some(())).await;
    }

    fn note_outage(&mut self, tables: &[Holding], during: Range<SystemTime>) {
        let tables = tables.iter().map(|table| table.table_id.clone()).collect();
        self.chronicle.outages.push(Outage { tables, during, unwatched_until: None });
    }

    /// Times a SIGTERM from the signal until the last of the tables has answered at its new owner.
    async fn terminate(&mut self, victim: usize, held: &[Holding]) {
        let started = Instant::now();
        self.platform.cluster.replica(victim).begin_terminating();
        self.await_new_owners(victim, held).await;
        let matches = MatchServiceClient::new(self.platform.cluster.replica((victim + 1) % REPLICAS).channel());
        let answers = async |table: &Holding| {
            let ask = async || matches.clone().get_table(self.look_at(table)).await.ok();
            eventually("a table answers after SIGTERM", ask).await
        };
        join_all(held.iter().map(answers)).await;
        if !held.is_empty() {
            self.figures.time("pause after SIGTERM", started.elapsed());
        }
        let exit = self.platform.cluster.replica_mut(victim).exited().await;
        assert!(exit.success(), "after SIGTERM, replica {victim} ended with {exit}");
    }

    fn look_at(&self, table: &Holding) -> tonic::Request<GetTableRequest> {
        signed(GetTableRequest { code: table.code.clone(), ..Default::default() }, &self.crowd.visitor)
    }

    /// With the next owners dead, whatever the late write does to a table is what the one after them loads.
    async fn deliver_write_late(&mut self, victim: usize, held: &[Holding]) {
        self.await_takeover(victim, held, "takeover after a cut from Postgres").await;
        self.await_moves(held).await;
        (0..REPLICAS).for_each(|replica| self.platform.cluster.replica_mut(replica).kill());
        let from = SystemTime::now();
        let proxies = &self.platform.replica_proxies;
        let only_one_left = || (0..REPLICAS).all(|replica| replica == victim || proxies[replica].is_empty());
        eventually("the last writes of the next owners have arrived", async || only_one_left().then_some(())).await;
        let before = self.now_holding(held).await;
        proxies[victim].heal();
        eventually("the late write has arrived", async || proxies[victim].is_empty().then_some(())).await;
        let after = self.now_holding(held).await;
        self.chronicle.late_writes.extend(before.into_iter().zip(after));
        let all = self.platform.holdings().await;
        self.note_outage(&all, from..SystemTime::now());
        self.await_revival(&all, "recovery after kill -9 of all replicas").await;
    }

    async fn crash_postgres(&mut self, all: &[Holding]) {
        tokio::task::block_in_place(|| self.platform.cluster.postgres_mut().crash());
        let from = SystemTime::now();
        let probes = async {
            let at_once = self.probe_without_postgres().await;
            sleep(SHORT_CLOCK).await;
            [at_once, self.probe_without_postgres().await].concat()
        };
        for (took, code) in probes.await {
            assert_eq!(code, Code::Unavailable, "the answer to a call while Postgres is away");
            self.figures.time("refusal while Postgres is away", took);
        }
        self.note_outage(all, from..SystemTime::now());
        tokio::task::block_in_place(|| self.platform.cluster.postgres_mut().restart());
        self.await_revival(all, "recovery after Postgres is back").await;
    }

    /// Times from now until every table answers.
    async fn await_revival(&mut self, all: &[Holding], figure: &'static str) {
        let started = Instant::now();
        self.platform.cluster.start_all().await;
        let matches = MatchServiceClient::new(self.platform.cluster.replica(0).channel());
        let answers = async |table: &Holding| {
            let is_away = |status: Status| status.code() == Code::Unavailable;
            while matches.clone().get_table(self.look_at(table)).await.is_err_and(is_away) {
                sleep(4 * POLL).await;
            }
        };
        // A table that answers wrongly, or never, is for the checker to find.
        let _ = timeout(self.crowd.patience(), stream::iter(all).for_each_concurrent(8, answers)).await;
        self.figures.time(figure, started.elapsed());
    }

    /// Makes calls that need the database, at every process that has one.
    async fn probe_without_postgres(&self) -> Vec<(Duration, Code)> {
        async fn timed<T>(call: impl Future<Output = Result<T, Status>>) -> (Duration, Code) {
            let started = Instant::now();
            let answer = timeout(PATIENCE, call).await.expect("a call ends while Postgres is away");
            (started.elapsed(), answer.map_or_else(|status| status.code(), |_| Code::Ok))
        }
        let cluster = &self.platform.cluster;
        let at_replica = async |replica: usize| {
            let channel = cluster.replica(replica).channel();
            let (mut accounts, mut matches) =
                (AccountServiceClient::new(channel.clone()), MatchServiceClient::new(channel));
            let guest = timed(accounts.create_guest(CreateGuestRequest { name: "latecomer".to_owned() }));
            <[_; 2]>::from(tokio::join!(guest, timed(matches.list_tables(ListTablesRequest::default()))))
        };
        let mut boards = LeaderboardServiceClient::new(cluster.channel(Service::Leaderboard));
        let board = timed(boards.get_leaderboard(GetLeaderboardRequest::default()));
        let (board, replicas) = tokio::join!(board, join_all((0..REPLICAS).map(at_replica)));
        replicas.into_iter().flatten().chain([board]).collect()
    }
}
