//! The `Play` stream. tonic polls it only while the client reads, so a client that does not is not served.

use std::pin::{Pin, pin};
use std::sync::Arc;
use std::time::Duration;

use async_stream::try_stream;
use ddz_proto::v1::play_request::{Join, Request};
use ddz_proto::v1::{self, event::Kind, play_response::Response};
use ddz_runtime::server::StreamSlot;
use ddz_wire::Refusal;
use futures_util::stream::BoxStream;
use tokio::time::{Sleep, sleep};
use tokio_stream::StreamExt;
use tonic::{Status, Streaming};
use uuid::Uuid;

use super::inbound::Inbound;
use super::lobby::{Arrival, Destination, Identity};
use super::streams::StreamPermit;
use super::{Operations, Origin, counted};
use crate::account::Caller;
use crate::cluster::{Feed, Visit};
use crate::host::Batch;
use crate::store::tickets;
use crate::{refusals, text};

struct Session {
    operations: Arc<Operations>,
    origin: Origin,
    slot: StreamSlot,
    inbound: Inbound,
    identity: Option<Identity>,
    seat: Option<Seat>,
    /// Ends a stream that stays away from any table.
    idle: Option<Pin<Box<Sleep>>>,
}

/// The stream's place at a table, as a player or a spectator.
struct Seat {
    visit: Visit,
    feed: Feed,
    _permit: StreamPermit,
    sent: i64,
    until: Until,
}

/// How far a table's events go on.
#[derive(Clone, Copy, PartialEq)]
enum Until {
    /// Requests are still being taken.
    Told,
    /// The player has left, and this event of theirs must go out before any further request is taken.
    Left(i64),
    Seq(i64),
    SettledAfter(i64),
}

enum Step {
    Events(Option<Result<Batch, Refusal>>),
    Request(Option<Result<v1::PlayRequest, Status>>),
    End(Refusal),
}

pub(super) fn serve(
    operations: Arc<Operations>,
    origin: Origin,
    slot: StreamSlot,
    requests: Streaming<v1::PlayRequest>,
) -> BoxStream<'static, Result<v1::PlayResponse, Status>> {
    let node = operations.node.clone();
    let inbound = Inbound::new(requests);
    let mut session = Session { operations, origin, slot, inbound, identity: None, seat: None, idle: None };
    Box::pin(try_stream! {
        let mut draining = pin!(node.draining());
        loop {
            let step = tokio::select! {
                biased;
                step = session.next_step() => step,
                () = &mut draining => Step::End(refusals::handing_over()),
            };
            match step {
                Step::Events(batch) => {
                    for event in session.take_events(batch).await.map_err(|refusal| session.origin.status(&refusal))? {
                        yield v1::PlayResponse { request_id: String::new(), response: Some(Response::Event(event)) };
                    }
                }
                // Boxed, since a stream spends nearly all its time waiting, and must be small then.
                Step::Request(Some(request)) => yield Box::pin(session.reply(request?)).await,
                Step::Request(None) => {
                    Box::pin(session.wind_down()).await.map_err(|refusal| session.origin.status(&refusal))?;
                }
                Step::End(refusal) => Err(session.origin.status(&refusal))?,
            }
            if session.is_over() {
                break;
            }
        }
    })
}

impl Session {
    /// Safe to cancel.
    async fn next_step(&mut self) -> Step {
        let Some(seat) = &mut self.seat else {
            let patience = self.operations.shared.config.join_timeout;
            return tokio::select! {
                request = self.inbound.next() => Step::Request(request),
                () = self.idle.get_or_insert_with(|| Box::pin(sleep(patience))) => {
                    Step::End(refusals::limit("join-timeout", format_args!("{patience:?}")))
                }
            };
        };
        tokio::select! {
            biased;
            batch = seat.feed.next() => Step::Events(batch),
            request = self.inbound.next(), if seat.until == Until::Told => Step::Request(request),
        }
    }

    fn is_over(&self) -> bool {
        self.seat.is_none() && self.inbound.is_finished()
    }

    /// The events of a batch that the client gets.
    async fn take_events(&mut self, batch: Option<Result<Batch, Refusal>>) -> Result<Vec<v1::Event>, Refusal> {
        let Some(seat) = &mut self.seat else { return Ok(Vec::new()) };
        let Batch { mut events, mut last } = match batch {
            Some(Ok(batch)) => batch,
            Some(Err(refusal)) if !matches!(seat.until, Until::Left(_)) => return Err(refusal),
            // After a takeover, one who has left cannot get back in for their own `left`.
            _ => Batch { events: Vec::new(), last: true },
        };
        let ends = |event: &v1::Event| match seat.until {
            Until::Seq(seq) | Until::Left(seq) => event.seq >= seq,
            Until::SettledAfter(seq) => event.seq > seq && matches!(event.kind, Some(Kind::Settled(_))),
            Until::Told => false,
        };
        if let Some(position) = events.iter().position(ends) {
            events.truncate(position + 1);
            last = true;
        }
        seat.sent = events.last().map_or(seat.sent, |event| event.seq);
        // A quick match that somebody leaves before its first deal never starts.
        let called_off = |event: &v1::Event| matches!(event.kind, Some(Kind::Left(left)) if !left.mid_game);
        if last {
            self.seat = None;
        } else if matches!(seat.until, Until::SettledAfter(seq) if seat.sent > seq) && events.iter().any(called_off) {
            Box::pin(self.wind_down()).await?;
        }
        Ok(events)
    }

    /// Decides where the events end, now that the client has no more to say.
    async fn wind_down(&mut self) -> Result<(), Refusal> {
        let Some(seat) = &mut self.seat else { return Ok(()) };
        let state = self.operations.router.look(&seat.visit, None).await?;
        if state.table.is_some_and(|table| table.phase() != v1::Phase::Waiting || table.starts_at.is_some()) {
            seat.until = Until::SettledAfter(state.seq);
        } else if seat.sent < state.seq {
            seat.until = Until::Seq(state.seq);
        } else {
            self.seat = None;
        }
        Ok(())
    }

    async fn reply(&mut self, mut request: v1::PlayRequest) -> v1::PlayResponse {
        let (request_id, answer) = match text::tag("request_id", &request.request_id) {
            Ok(_) => (std::mem::take(&mut request.request_id), self.answer(&request).await),
            Err(refusal) => (String::new(), Err(refusal)),
        };
        let response =
            answer.unwrap_or_else(|refusal| Response::Refused(counted(&refusal).reply(self.origin.language)));
        v1::PlayResponse { request_id, response: Some(response) }
    }

    async fn answer(&mut self, request: &v1::PlayRequest) -> Result<Response, Refusal> {
        let operations = &self.operations;
        let claimed = match &request.request {
            Some(Request::Join(join)) => operations.claimed(&self.origin, join, self.identity.as_ref()),
            _ => self.identity.as_ref().map(|who| Ok(who.caller.clone())).or_else(|| self.origin.signature.clone()),
        };
        let player = claimed.as_ref().and_then(|caller| Some(caller.as_ref().ok()?.id));
        operations.limits.request(self.origin.address, player).inspect_err(|_| self.inbound.slow_down())?;
        let leaving = matches!(request.request, Some(Request::Leave(_)));
        let seat = match (&request.request, &mut self.seat) {
            (Some(Request::Join(join)), _) => return Box::pin(self.join(join, player, claimed)).await,
            (Some(Request::Ping(_)), _) => {
                return Ok(Response::Pong(v1::Pong { server_time: Some(std::time::SystemTime::now().into()) }));
            }
            (None, _) => return Err(refusals::empty_request()),
            (_, None) if leaving => return Ok(Response::Accepted(v1::Accepted::default())),
            (_, None) => return Err(refusals::not_joined()),
            (_, Some(seat)) => seat,
        };
        seat.visit.caller.check_fresh()?;
        if matches!(request.request, Some(Request::Hint(_))) {
            return Box::pin(operations.hint(&seat.visit)).await.map(Response::Hint);
        }
        let seq = match operations.command(&self.origin, &seat.visit, request).await {
            Ok(seq) if leaving => {
                seat.until = Until::Left(seq);
                seq
            }
            // A spectator has no seat to give up.
            Err(refusal) if leaving && refusal == refusals::not_at_table() => {
                self.seat.take().map_or(0, |seat| seat.sent)
            }
            answer => answer?,
        };
        Ok(Response::Accepted(v1::Accepted { seq }))
    }

    async fn join(
        &mut self,
        join: &Join,
        player: Option<Uuid>,
        claimed: Option<Result<Caller, Refusal>>,
    ) -> Result<Response, Refusal> {
        let operations = &self.operations;
        let destination = operations.destination(&self.origin, player, join).await?;
        let who = operations.joiner(&self.origin, join, claimed).await?;
        // Whatever can refuse the join comes before a seat is taken.
        let permit = operations.streams.open(who.caller.id)?;
        if let (Destination::Existing { place, watch: false }, 1..) = (&destination, join.after_seq) {
            let latest = operations.router.look(&place.visit(who.caller.clone()), None).await?.seq;
            if join.after_seq > latest {
                return Err(refusals::seq_ahead(latest as u64));
            }
        }
        let queues = matches!(destination, Destination::QuickMatch { .. });
        let cancelling = async {
            self.inbound.leave_requested().await;
            // Without a ticket, it is either still being made or has turned into a seat.
            while tickets::cancel(&operations.shared.pool, who.caller.id, None).await != Ok(true) {
                sleep(Duration::from_millis(50)).await;
            }
            refusals::cancelled()
        };
        let Arrival { visit, seq, seat, table } = tokio::select! {
            biased;
            arrival = operations.arrive(&who, destination) => arrival?,
            cancelled = cancelling, if queues => return Err(cancelled),
        };
        let feed = operations.router.follow(visit.clone(), join.after_seq).await?;
        self.seat = Some(Seat { visit, feed, _permit: permit, sent: join.after_seq, until: Until::Told });
        self.slot.release();
        (self.identity, self.idle) = (Some(who.clone()), None);
        Ok(Response::Joined(Box::new(v1::Joined {
            table_id: table.table_id.clone(),
            code: table.code.clone(),
            seat,
            player: Some(who.person.as_ref().into()),
            token: who.caller.token.to_string(),
            commitment: table.commitment.clone(),
            table: Some(table),
            seq,
            server_time: Some(std::time::SystemTime::now().into()),
        })))
    }
}
