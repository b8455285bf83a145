//! One visit to a table over the Play stream, carried across lost connections.

use std::time::Duration;

use ddz_proto::v1::play_request::join::Target;
use ddz_proto::v1::play_request::{Join, Request};
use ddz_proto::v1::play_response::Response;
use ddz_proto::v1::{self, PlayRequest};
use ddz_wire::Reason;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::JoinHandle;
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::{Code, Status};

use crate::server::Server;
use crate::witness::Witness;

const JOIN_ID: &str = "join";
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// What a link reports.
pub enum Update {
    /// At the table, for the first time or again.
    Joined(Box<v1::Joined>),
    /// The next event, once and in order.
    Event(v1::Event),
    /// Whether the game just settled used the promised seed and the player's entropy.
    Checked(bool),
    Hints(v1::GetHintResponse),
    Refused(v1::Refusal),
    /// The player went to the seat that they hold, not to where they asked.
    Redirected,
    /// The connection is lost, and the link is trying again.
    Offline,
    /// A request that is not safe to repeat may not have arrived.
    Unconfirmed,
    /// The visit is over: by the player's wish, or for this reason.
    Ended(Option<Status>),
}

/// Dropping it disconnects, and keeps the seat.
pub struct Link {
    requests: UnboundedSender<PlayRequest>,
    updates: UnboundedReceiver<Update>,
    task: JoinHandle<()>,
}

impl Link {
    pub fn open(server: Server, join: Join) -> Self {
        let (requests, wishes) = unbounded_channel();
        let (reports, updates) = unbounded_channel();
        let visit = Visit {
            server,
            join,
            wishes,
            reports,
            unanswered: Vec::new(),
            sent: 0,
            pause: FIRST_PAUSE,
            witness: Witness::default(),
        };
        Self { requests, updates, task: tokio::spawn(visit.run()) }
    }

    pub fn send(&self, request: PlayRequest) {
        // If the visit is over, its last update says so.
        let _ = self.requests.send(request);
    }

    pub async fn next(&mut self) -> Update {
        self.updates.recv().await.unwrap_or(Update::Ended(None))
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.task.abort();
    }
}

/// A request with nothing beside it.
pub fn request(request: Request) -> PlayRequest {
    PlayRequest { request: Some(request), ..Default::default() }
}

/// Why a stream is given up.
enum Break {
    Retry,
    End(Option<Status>),
}

impl From<Status> for Break {
    fn from(status: Status) -> Self {
        match status.code() {
            // A connection that breaks mid-stream shows as any of these.
            Code::Unavailable | Code::Unknown | Code::Internal | Code::Cancelled | Code::DeadlineExceeded => {
                Self::Retry
            }
            _ => Self::End(Some(status)),
        }
    }
}

struct Visit {
    server: Server,
    /// What the next stream starts with. It is kept up to date, to resume after the last event.
    join: Join,
    wishes: UnboundedReceiver<PlayRequest>,
    reports: UnboundedSender<Update>,
    unanswered: Vec<PlayRequest>,
    sent: u64,
    pause: Duration,
    witness: Witness,
}

impl Visit {
    async fn run(mut self) {
        loop {
            let Err(why) = self.stream().await;
            if let Break::End(status) = why {
                return self.report(Update::Ended(status));
            }
            self.report(Update::Offline);
            if self.unanswered.extract_if(.., |request| !is_repeatable(request)).count() > 0 {
                self.report(Update::Unconfirmed);
            }
            // Jitter spreads out the clients of a replica that has died.
            tokio::time::sleep(self.pause.mul_f64(rand::random_range(0.5..1.0))).await;
            self.pause = (self.pause * 2).min(LONGEST_PAUSE);
        }
    }

    async fn stream(&mut self) -> Result<std::convert::Infallible, Break> {
        let (outgoing, queue) = unbounded_channel();
        // A send fails only on a broken stream, which the replies then report.
        let send = |request| drop(outgoing.send(request));
        send(self.join_request());
        let mut replies = self.server.play(UnboundedReceiverStream::new(queue)).await?;
        // A `ready` answers one commitment, so it waits until `joined` has shown which that is.
        let mut joined = false;
        self.unanswered.iter().filter(|request| !is_ready(request)).cloned().for_each(send);
        loop {
            tokio::select! {
                Some(mut wish) = self.wishes.recv() => {
                    self.sent += 1;
                    wish.request_id = self.sent.to_string();
                    self.unanswered.push(wish.clone());
                    if joined || !is_ready(&wish) {
                        send(wish);
                    }
                }
                reply = replies.message() => {
                    let reply = reply?.ok_or(Break::Retry)?;
                    joined |= matches!(reply.response, Some(Response::Joined(_)));
                    self.on_reply(reply)?.into_iter().for_each(send);
                }
            }
        }
    }

    /// Gives the requests that the reply calls for.
    fn on_reply(&mut self, reply: v1::PlayResponse) -> Result<Vec<PlayRequest>, Break> {
        if matches!(&reply.response, Some(Response::Refused(refusal)) if refusal.code == Code::Unavailable as i32) {
            return Err(Break::Retry);
        }
        let asked = self.unanswered.extract_if(.., |request| request.request_id == reply.request_id).next();
        if matches!(asked, Some(PlayRequest { request: Some(Request::Leave(_)), .. })) {
            return Err(Break::End(None));
        }
        match reply.response {
            Some(Response::Joined(joined)) => {
                // At a private table only the code lets a spectator back in, or wins back a seat that has lapsed.
                let (target, watch) = (Some(Target::Code(joined.code.clone())), joined.seat == 0);
                self.join = Join { target, watch, after_seq: self.join.after_seq, ..Default::default() };
                self.pause = FIRST_PAUSE;
                if self.witness.joined(&joined) {
                    self.unanswered.retain(|request| !is_ready(request));
                }
                self.report(Update::Joined(joined));
                return Ok(self.unanswered.iter().filter(|request| is_ready(request)).cloned().collect());
            }
            Some(Response::Event(event)) => {
                self.join.after_seq = event.seq;
                let kept = self.witness.see(&event);
                self.report(Update::Event(event));
                kept.into_iter().for_each(|kept| self.report(Update::Checked(kept)));
            }
            Some(Response::Refused(refusal)) if reply.request_id == JOIN_ID => return self.on_refused_join(refusal),
            Some(Response::Refused(refusal)) => self.report(Update::Refused(refusal)),
            Some(Response::Hint(hints)) => self.report(Update::Hints(hints)),
            Some(Response::Accepted(accepted)) => {
                if let Some(ready) = asked.filter(is_ready) {
                    self.witness.accepted(ready.entropy, accepted.seq);
                }
            }
            Some(Response::Pong(_)) | None => {}
        }
        Ok(Vec::new())
    }

    fn on_refused_join(&mut self, mut refusal: v1::Refusal) -> Result<Vec<PlayRequest>, Break> {
        match (Reason::named(&refusal.reason), refusal.metadata.remove("table_id")) {
            // This is also how a table is found again whose making went unanswered.
            (Some(Reason::AlreadySeated), Some(table_id)) if self.join.after_seq == 0 => {
                self.join = Join { target: Some(Target::TableId(table_id)), ..Default::default() };
                self.report(Update::Redirected);
                Ok(vec![self.join_request()])
            }
            // After an outage, a whole network may be coming back at once.
            (Some(Reason::RateLimited), _) if self.join.after_seq > 0 => Err(Break::Retry),
            (Some(Reason::Cancelled), _) => Err(Break::End(None)),
            _ => Err(Break::End(Some(Status::new(refusal.code.into(), refusal.message)))),
        }
    }

    fn join_request(&self) -> PlayRequest {
        PlayRequest { request_id: JOIN_ID.to_owned(), ..request(Request::Join(Box::new(self.join.clone()))) }
    }

    fn report(&self, update: Update) {
        // The task ends with the link that would have read this.
        let _ = self.reports.send(update);
    }
}

fn is_ready(request: &PlayRequest) -> bool {
    matches!(request.request, Some(Request::Ready(_)))
}

/// An act names its turn, and the others set a state, so sending one twice does no harm.
fn is_repeatable(request: &PlayRequest) -> bool {
    !matches!(request.request, Some(Request::Chat(_) | Request::AddBot(_) | Request::RemoveBot(_)))
}
