//! One player or spectator, who plays through the real client library and keeps a log.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use ddz_client::{Session, Timing, Update, request};
use ddz_proto::v1::event::Kind;
use ddz_proto::v1::play_request::{Join, Request, join::Target};
use ddz_proto::v1::play_response::Response;
use ddz_proto::v1::{Action, Event, PlayRequest, Refusal};
use ddz_wire::Language;
use futures_util::future::OptionFuture;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tonic::Code;
use tonic::transport::Endpoint;

use crate::strategy;
use crate::workload::{Control, Order, Table};

/// With no pings, so that only moves make a client look for another replica.
const TIMING: Timing = Timing {
    first_pause: Duration::from_millis(150),
    longest_pause: Duration::from_secs(3),
    reply_timeout: Some(Duration::from_secs(6)),
    ping_interval: None,
};
/// Small, so that a client who stops reading really holds the server up.
const WINDOW_BYTES: u32 = 1024;
/// How often, per event, a client that misbehaves does so.
const MISBEHAVIOUR_RATE: f64 = 0.04;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Behaviour {
    Polite,
    /// Drops the connection at random, often between an act and its reply.
    HangsUp,
    /// Sends each act twice, and its last one again when the next turn opens.
    Repeats,
    /// Reads nothing for seconds at a time.
    StopsReading,
    /// Reads nothing until the run ends.
    NeverReads,
    /// Resumes from events that it has already seen.
    Rewinds,
    /// Lets the clock run out, and takes the seat back from the trustee.
    TimesOut,
}

/// The events of one stream, as they came.
pub struct StreamLog {
    pub after_seq: i64,
    pub events: Vec<Event>,
}

/// All that one client saw and did.
#[derive(Default)]
pub struct ClientLog {
    /// 0 for a spectator.
    pub seat: i32,
    pub streams: Vec<StreamLog>,
    /// The one action that it ever sent for each turn.
    pub sent_actions: BTreeMap<i64, Action>,
    /// Each `accepted` for an act: the turn, and the seq that the server named.
    pub acknowledged: Vec<(i64, i64)>,
    /// An answer that a correct server would not have given. The client stops at it.
    pub unexpected: Option<String>,
    pub finished: bool,
}

/// Why a client stops following its table.
enum Stop {
    Finished,
    Unexpected(String),
}

pub struct Client {
    control: Arc<Control>,
    table: Arc<Table>,
    session: Session,
    behaviour: Behaviour,
    rng: StdRng,
    client_log: ClientLog,
    /// The last event applied.
    seq: i64,
    /// Where the open stream started, or the next one will.
    after_seq: i64,
    /// While a stream is open, the table's latest event at the time of joining.
    history_ends: Option<i64>,
    games: i32,
    in_game: bool,
    said_ready: bool,
    on_trustee: bool,
    /// The wild ranks shown last.
    wilds: String,
    /// The open turn, its answer, and when to send that.
    turn: Option<(i64, Action, Instant)>,
}

impl Client {
    pub fn new(
        control: Arc<Control>,
        table: Arc<Table>,
        seat: i32,
        token: String,
        behaviour: Behaviour,
        number: u64,
    ) -> Self {
        let mut rng = StdRng::seed_from_u64(control.workload.seed << 32 | number);
        let (urls, mut replica_rng) = (control.urls.clone(), StdRng::seed_from_u64(rng.random()));
        let any_replica = move || {
            let url = urls.choose(&mut replica_rng).unwrap().clone();
            Endpoint::from_shared(url).unwrap().initial_stream_window_size(WINDOW_BYTES).connect_lazy()
        };
        let watch = seat == 0;
        let target = if watch { Target::Code(table.code.clone()) } else { Target::TableId(table.id.clone()) };
        let join = Join { token, target: Some(target), watch, rules_version: 2, ..Default::default() };
        Self {
            control,
            table,
            session: Session::new(any_replica, join, Language::English, TIMING),
            behaviour,
            rng,
            client_log: ClientLog { seat, ..ClientLog::default() },
            seq: 0,
            after_seq: 0,
            history_ends: None,
            games: 0,
            in_game: false,
            said_ready: false,
            on_trustee: false,
            wilds: String::new(),
            turn: None,
        }
    }

    pub async fn run(mut self) -> ClientLog {
        let mut order = self.control.order.subscribe();
        while *order.wait_for(|order| *order != Order::StayAway).await.unwrap() != Order::GiveUp {
            let stop = tokio::select! {
                Err(stop) = self.follow() => Some(stop),
                _ = order.wait_for(|order| matches!(order, Order::StayAway | Order::GiveUp)) => None,
            };
            match stop {
                None => self.hang_up(),
                Some(Stop::Finished) => return ClientLog { finished: true, ..self.client_log },
                Some(Stop::Unexpected(unexpected)) => {
                    return ClientLog { unexpected: Some(unexpected), ..self.client_log };
                }
            }
        }
        self.client_log
    }

    fn order(&self) -> Order {
        *self.control.order.borrow()
    }

    async fn follow(&mut self) -> Result<Infallible, Stop> {
        // The players do not arrive all at once.
        sleep(TIMING.longest_pause.mul_f64(self.rng.random_range(0.1..1.0))).await;
        let mut order = self.control.order.subscribe();
        loop {
            let caught_up = self.history_ends.is_some_and(|end| self.seq >= end);
            if caught_up {
                self.react_to_table()?;
            }
            let answer_at = self.answer_at().filter(|_| caught_up);
            tokio::select! {
                biased;
                update = self.session.next() => self.on_update(update).await?,
                Some(()) = OptionFuture::from(answer_at.map(sleep_until)) => self.answer().await,
                _ = order.changed() => {}
            }
        }
    }

    fn hang_up(&mut self) {
        let unconfirmed = self.session.disconnect();
        self.between_streams(unconfirmed);
    }

    fn between_streams(&mut self, unconfirmed: Vec<PlayRequest>) {
        let rewind = if self.behaviour == Behaviour::Rewinds { self.rng.random_range(0..40) } else { 0 };
        (self.after_seq, self.history_ends) = ((self.seq - rewind).max(0), None);
        self.session.resume_after(self.after_seq);
        // These are acts that name no turn. Sending them blindly is the fault that such a run is there to show.
        unconfirmed.into_iter().for_each(|act| self.session.send(act));
    }

    /// Does what the table's state calls for, turns apart.
    fn react_to_table(&mut self) -> Result<(), Stop> {
        if std::mem::take(&mut self.on_trustee) {
            self.session.send(request(Request::Trustee(false)));
        }
        if self.in_game {
            self.said_ready = false;
        } else if !self.table.plays_game(self.games + 1, self.order()) {
            return Err(Stop::Finished);
        } else if self.client_log.seat != 0 && !std::mem::replace(&mut self.said_ready, true) {
            let open = self.table.options.open_hands() && self.client_log.seat == 1;
            self.session.send(PlayRequest { open, ..request(Request::Ready(true)) });
        }
        Ok(())
    }

    fn answer_at(&self) -> Option<Instant> {
        let (_, _, at) = self.turn.as_ref()?;
        if self.order() == Order::Finish {
            Some(Instant::now())
        } else {
            (self.behaviour != Behaviour::TimesOut).then_some(*at)
        }
    }

    async fn answer(&mut self) {
        let (turn, action, _) = self.turn.take().expect("an answer was due");
        let previous = self.client_log.sent_actions.last_key_value().map(|(turn, _)| *turn);
        self.client_log.sent_actions.insert(turn, action);
        match self.behaviour {
            Behaviour::Repeats => previous.into_iter().chain([turn, turn]).for_each(|turn| self.send_act(turn)),
            _ => self.send_act(turn),
        }
        if self.behaviour == Behaviour::HangsUp && self.misbehaves(5.0) {
            // About as long as the request takes to arrive, so that it may or may not.
            sleep(Duration::from_millis(self.rng.random_range(0..4))).await;
            self.hang_up();
        }
    }

    /// The request's id is its turn, even when the request does not name that.
    fn send_act(&mut self, turn: i64) {
        let act = request(Request::Act(self.client_log.sent_actions[&turn].clone()));
        let named = if self.control.workload.sends_turn { turn } else { 0 };
        self.session.send(PlayRequest { request_id: turn.to_string(), turn: named, ..act });
    }

    fn misbehaves(&mut self, weight: f64) -> bool {
        self.order() == Order::Play && self.rng.random_bool(MISBEHAVIOUR_RATE * weight)
    }

    /// The session gets over much that a correct server never does, so each update is judged here.
    async fn on_update(&mut self, update: Update) -> Result<(), Stop> {
        match update {
            Update::Event(event) => self.on_event(event).await,
            Update::Joined(joined) if joined.seat != self.client_log.seat => {
                return Err(Stop::Unexpected(format!("came back to seat {}", joined.seat)));
            }
            Update::Joined(joined) if joined.seq < self.seq => {
                return Err(Stop::Unexpected(format!(
                    "saw event {}, and the table is back at {}",
                    self.seq, joined.seq
                )));
            }
            Update::Joined(joined) => {
                self.client_log.streams.push(StreamLog { after_seq: self.after_seq, events: Vec::new() });
                (self.history_ends, self.said_ready) = (Some(joined.seq), false);
                let mut seats = joined.table.iter().flat_map(|table| &table.seats);
                self.on_trustee = seats.any(|seat| seat.seat == joined.seat && seat.trustee);
            }
            Update::Reply(asked, Response::Accepted(accepted)) => {
                self.client_log.acknowledged.extend(asked.request_id.parse().map(|turn| (turn, accepted.seq)));
            }
            Update::Reply(asked, Response::Refused(refusal)) if self.may_be_refused(&asked, &refusal) => {}
            Update::Interrupted { cause, unconfirmed }
                if cause.source().is_some() || cause.code() == Code::Unavailable =>
            {
                self.between_streams(unconfirmed);
            }
            other => return Err(Stop::Unexpected(format!("{other:?}"))),
        }
        Ok(())
    }

    fn may_be_refused(&self, asked: &PlayRequest, refusal: &Refusal) -> bool {
        match asked.request {
            // A turn may have gone to the clock, or lie in a game that is no longer held.
            Some(Request::Act(_)) => refusal.reason == "STALE_TURN" || !self.control.workload.sends_turn,
            // An earlier ready, whose reply was lost, may have started the game.
            Some(Request::Ready(_)) => refusal.reason == "WRONG_PHASE",
            _ => false,
        }
    }

    async fn on_event(&mut self, event: Event) {
        if event.seq > self.seq {
            self.apply(&event);
            self.control.events_seen.fetch_add(1, Relaxed);
        }
        self.client_log.streams.last_mut().expect("a stream is open").events.push(event);
        let behaviour = self.behaviour;
        let deaf_for = match behaviour {
            Behaviour::HangsUp | Behaviour::Rewinds if self.misbehaves(0.5) => return self.hang_up(),
            Behaviour::StopsReading if self.misbehaves(1.0) => Duration::from_millis(self.rng.random_range(1000..8000)),
            Behaviour::NeverReads => Duration::MAX,
            _ => return,
        };
        let mut order = self.control.order.subscribe();
        let _ = timeout(deaf_for, order.wait_for(|order| *order == Order::Finish)).await;
    }

    fn apply(&mut self, event: &Event) {
        self.seq = event.seq;
        let seat = self.client_log.seat;
        match event.kind.as_ref().expect("an event has a kind") {
            Kind::Snapshot(snapshot) => {
                let table = snapshot.table.clone().unwrap_or_default();
                (self.games, self.in_game) = (table.games_played, table.phase() != ddz_proto::v1::Phase::Waiting);
            }
            Kind::Dealt(_) => self.in_game = true,
            Kind::WildsDrawn(drawn) => self.wilds.clone_from(&drawn.wilds),
            Kind::Settled(_) => (self.games, self.in_game) = (self.games + 1, false),
            Kind::TurnStarted(turn) if turn.seat == seat => {
                let action = strategy::choose(turn, &self.table.options, &self.wilds, &mut self.rng);
                let think = self.table.think.mul_f64(self.rng.random_range(0.2..1.8));
                self.turn = Some((event.seq, action, Instant::now() + think));
            }
            Kind::Acted(acted) if acted.seat == seat => self.turn = None,
            Kind::TrusteeChanged(change) if change.seat == seat => self.on_trustee = change.trustee,
            _ => {}
        }
    }
}
