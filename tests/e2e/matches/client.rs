//! A player as the tests drive one.

use std::collections::VecDeque;
use std::fmt::Debug;

use ddz_harness::{Cluster, PATIENCE, Service, eventually};
use ddz_proto::v1::account_service_client::AccountServiceClient;
use ddz_proto::v1::leaderboard_service_client::LeaderboardServiceClient;
use ddz_proto::v1::match_service_client::MatchServiceClient;
pub use ddz_proto::v1::play_request::{Join, Request as Ask, join::Target};
pub use ddz_proto::v1::{self, event::Kind, play_response::Response as Answer};
use tokio::sync::mpsc;
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::service::{Interceptor, interceptor::InterceptedService};
use tonic::transport::Channel;
use tonic::{Request, Status, Streaming};
use tonic_types::StatusExt;

/// Adds headers to every call.
#[derive(Clone, Default)]
pub struct Headers(pub Vec<(&'static str, String)>);

impl Interceptor for Headers {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        for (name, value) in &self.0 {
            request.metadata_mut().insert(*name, value.parse().unwrap());
        }
        Ok(request)
    }
}

type Signed = InterceptedService<Channel, Headers>;

#[derive(Clone)]
pub struct Player {
    pub id: String,
    pub token: String,
    pub channel: Channel,
    pub language: &'static str,
}

impl Player {
    /// Somebody with no token.
    pub fn nobody(cluster: &Cluster) -> Self {
        Self { id: String::new(), token: String::new(), channel: cluster.channel(Service::Match), language: "en" }
    }

    pub async fn guest(cluster: &Cluster, name: &str) -> Self {
        let nobody = Self::nobody(cluster);
        let guest =
            nobody.accounts().create_guest(v1::CreateGuestRequest { name: name.into() }).await.unwrap().into_inner();
        Self { id: guest.player.unwrap().id, token: guest.token, ..nobody }
    }

    /// The same player on another connection.
    pub fn via(&self, channel: Channel) -> Self {
        Self { channel, ..self.clone() }
    }

    fn headers(&self) -> Headers {
        let token = (!self.token.is_empty()).then(|| ("authorization", format!("Bearer {}", self.token)));
        Headers(token.into_iter().chain([("accept-language", self.language.to_owned())]).collect())
    }

    pub fn matches(&self) -> MatchServiceClient<Signed> {
        MatchServiceClient::with_interceptor(self.channel.clone(), self.headers())
    }

    pub fn accounts(&self) -> AccountServiceClient<Signed> {
        AccountServiceClient::with_interceptor(self.channel.clone(), self.headers())
    }

    pub async fn connect(&self) -> Stream {
        let (sender, requests) = mpsc::unbounded_channel();
        let responses = self.matches().play(UnboundedReceiverStream::new(requests)).await.unwrap().into_inner();
        Stream {
            sender: Some(sender),
            responses,
            unread: VecDeque::new(),
            events: Vec::new(),
            joined: Default::default(),
        }
    }

    pub async fn join(&self, join: Join) -> Stream {
        let mut stream = self.connect().await;
        stream.join(join).await.unwrap();
        stream
    }

    pub async fn look(&self, table_id: &str) -> Result<v1::GetTableResponse, Status> {
        let request = v1::GetTableRequest { table_id: table_id.into(), ..Default::default() };
        Ok(self.matches().get_table(request).await?.into_inner())
    }

    pub async fn watch(&self, table_id: &str, after_seq: i64) -> Result<Streaming<v1::WatchResponse>, Status> {
        let request = v1::WatchRequest { table_id: table_id.into(), after_seq, ..Default::default() };
        Ok(self.matches().watch(request).await?.into_inner())
    }

    pub async fn game(&self, game_id: &str) -> Result<v1::GameRecord, Status> {
        Ok(self.matches().get_game(v1::GetGameRequest { game_id: game_id.into() }).await?.into_inner().game.unwrap())
    }

    /// Their line on a board, once it counts that many games.
    pub async fn standing(&self, cluster: &Cluster, board: v1::Board, games: i32) -> v1::Entry {
        let mut leaderboard = LeaderboardServiceClient::new(cluster.channel(Service::Leaderboard));
        let request = v1::GetStandingRequest { player_id: self.id.clone(), board: board.into(), ..Default::default() };
        eventually("the score is on the board", async || {
            leaderboard
                .get_standing(request.clone())
                .await
                .ok()?
                .into_inner()
                .entry
                .filter(|entry| entry.games == games)
        })
        .await
    }
}

/// A `Play` stream, which checks that its events come in order.
pub struct Stream {
    sender: Option<mpsc::UnboundedSender<v1::PlayRequest>>,
    responses: Streaming<v1::PlayResponse>,
    unread: VecDeque<v1::Event>,
    /// The events read so far.
    pub events: Vec<v1::Event>,
    pub joined: v1::Joined,
}

impl Stream {
    pub fn send(&self, request: impl Into<Sent>) {
        self.sender.as_ref().unwrap().send(request.into().0).unwrap();
    }

    pub fn half_close(&mut self) {
        self.sender = None;
    }

    pub async fn receive(&mut self) -> Result<Option<v1::PlayResponse>, Status> {
        tokio::time::timeout(PATIENCE, self.responses.message()).await.expect("the stream fell silent")
    }

    /// The next reply. Events before it are kept for later.
    pub async fn reply(&mut self) -> Result<Answer, v1::Refusal> {
        loop {
            match self.receive().await.unwrap().expect("the stream ended").response.unwrap() {
                Answer::Event(event) => self.unread.push_back(event),
                Answer::Refused(refusal) => return Err(refusal),
                Answer::Joined(joined) => {
                    (self.joined, self.events, self.unread) = (*joined.clone(), Vec::new(), VecDeque::new());
                    return Ok(Answer::Joined(joined));
                }
                answer => return Ok(answer),
            }
        }
    }

    /// Gives the seq that accepts a request, or the reason that refuses it.
    pub async fn ask(&mut self, request: impl Into<Sent>) -> Result<i64, String> {
        self.send(request);
        match self.reply().await.map_err(|refusal| refusal.reason)? {
            Answer::Accepted(accepted) => Ok(accepted.seq),
            Answer::Joined(joined) => Ok(joined.seq),
            other => panic!("unexpected reply {other:?}"),
        }
    }

    pub async fn join(&mut self, join: Join) -> Result<i64, String> {
        self.ask(Ask::Join(Box::new(join))).await
    }

    pub async fn hints(&mut self) -> Vec<v1::Action> {
        self.send(Ask::Hint(Default::default()));
        let Ok(Answer::Hint(hint)) = self.reply().await else { panic!("no hint") };
        hint.actions
    }

    /// The next event, or `None` at the end of the stream.
    pub async fn event(&mut self) -> Option<v1::Event> {
        let event = match self.unread.pop_front() {
            Some(event) => event,
            None => match self.receive().await.unwrap()?.response.unwrap() {
                Answer::Event(event) => event,
                other => panic!("a reply that nobody asked for: {other:?}"),
            },
        };
        assert!(self.events.last().is_none_or(|last| last.seq + 1 == event.seq), "a gap before {event:?}");
        self.events.push(event.clone());
        Some(event)
    }

    /// Reads on to the first event that `pick` takes.
    pub async fn until<T>(&mut self, pick: impl Fn(Kind) -> Option<T>) -> T {
        loop {
            if let Some(found) = pick(self.event().await.expect("the stream ended").kind.unwrap()) {
                return found;
            }
        }
    }

    pub fn seq(&self) -> i64 {
        self.events.last().map_or(0, |event| event.seq)
    }

    pub async fn own_turn(&mut self) -> v1::TurnStarted {
        let seat = self.joined.seat;
        self.until(found!(Kind::TurnStarted(turn) if turn.seat == seat => turn)).await
    }

    pub async fn settled(&mut self) -> v1::Settled {
        self.until(found!(Kind::Settled(settled) => *settled)).await
    }

    /// Takes the first hint on each turn until the game is settled.
    pub async fn play_out(&mut self) -> v1::Settled {
        loop {
            match self.event().await.expect("the stream ended").kind.unwrap() {
                Kind::Settled(settled) => return *settled,
                Kind::TurnStarted(turn) if turn.seat == self.joined.seat => self.take_hint().await,
                _ => {}
            }
        }
    }

    /// Answers the turn that was read last.
    pub async fn take_hint(&mut self) {
        let action = self.hints().await.remove(0);
        self.ask(on_turn(Ask::Act(action), self.seq())).await.unwrap();
    }
}

/// A request on a stream, with or without the fields beside it.
pub struct Sent(pub v1::PlayRequest);

impl From<Ask> for Sent {
    fn from(request: Ask) -> Self {
        on_turn(request, 0)
    }
}

pub fn on_turn(request: Ask, turn: i64) -> Sent {
    Sent(v1::PlayRequest { request: Some(request), turn, ..Default::default() })
}

/// A closure that gives a value for the events that match a pattern.
macro_rules! found {
    ($pattern:pat $(if $guard:expr)? => $value:expr) => {
        |kind| match kind {
            $pattern $(if $guard)? => Some($value),
            _ => None,
        }
    };
}
pub(crate) use found;

pub fn act(kind: v1::action::Kind) -> Ask {
    Ask::Act(v1::Action { kind: Some(kind), ..Default::default() })
}

pub fn bid(points: i32) -> Ask {
    act(v1::action::Kind::Bid(points))
}

pub fn play(cards: &str) -> Ask {
    act(v1::action::Kind::Play(cards.into()))
}

pub fn leave() -> Ask {
    Ask::Leave(Default::default())
}

/// Options with bots that do not pause.
pub fn brisk() -> v1::Options {
    v1::Options { bot_delay_ms: Some(0), turn_seconds: Some(600), ..Default::default() }
}

pub fn table(bots: i32, options: v1::Options) -> v1::CreateTableRequest {
    v1::CreateTableRequest { bots, options: Some(options), ..Default::default() }
}

pub fn to(target: Target) -> Join {
    Join { target: Some(target), ..Default::default() }
}

pub fn create(bots: i32, options: v1::Options) -> Join {
    to(Target::Create(table(bots, options)))
}

/// The reason of a call that must be refused.
pub fn reason<T: Debug>(answer: Result<T, Status>) -> String {
    let status = answer.expect_err("the call must be refused");
    status.get_details_error_info().unwrap_or_else(|| panic!("no ErrorInfo in {status:?}")).reason
}

pub fn refused(reason: &str) -> Result<i64, String> {
    Err(reason.into())
}

/// Three people at one table, in seat order.
pub struct Trio {
    pub players: [Player; 3],
    pub streams: [Stream; 3],
    pub table_id: String,
}

impl Trio {
    pub async fn seated(cluster: &Cluster, request: v1::CreateTableRequest) -> Self {
        let players = [
            Player::guest(cluster, "ana").await,
            Player::guest(cluster, "小波").await,
            Player::guest(cluster, "cy").await,
        ];
        let host = players[0].join(to(Target::Create(request))).await;
        let (table_id, invitation) = (host.joined.table_id.clone(), to(Target::Code(host.joined.code.clone())));
        let streams = [host, players[1].join(invitation.clone()).await, players[2].join(invitation).await];
        Self { players, streams, table_id }
    }

    pub async fn playing(cluster: &Cluster, options: v1::Options) -> Self {
        let mut trio = Self::seated(cluster, table(0, options)).await;
        trio.ready().await;
        trio
    }

    pub async fn ready(&mut self) {
        for stream in &mut self.streams {
            stream.ask(Ask::Ready(true)).await.unwrap();
        }
    }

    /// Reads every stream on to the next turn, and gives it as its own seat sees it.
    pub async fn next_turn(&mut self) -> (usize, v1::TurnStarted) {
        let mut turns = Vec::new();
        for stream in &mut self.streams {
            turns.push(stream.until(found!(Kind::TurnStarted(turn) => turn)).await);
        }
        let index = turns[0].seat as usize - 1;
        (index, turns.swap_remove(index))
    }

    pub async fn play_out(&mut self) -> v1::Settled {
        let results = futures_util::future::join_all(self.streams.iter_mut().map(Stream::play_out)).await;
        assert!(results.iter().all(|result| *result == results[0]));
        results[0].clone()
    }
}
