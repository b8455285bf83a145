//! The one place where a table's truth becomes what a viewer is sent.

use ddz_game::{Action, Phase, Seed, commitment, deal_seed};
use ddz_proto::v1::{self, event::Kind};
use ddz_rules::{BySeat, Cards, Seat};
use ddz_wire::encode;
use prost_types::Timestamp;

use super::entry::Facts;
use super::event::{Actor, Event, Millis, Person, Settlement, Trustee, Who};
use super::{Entry, Table};

const SHUFFLE_VERSION: i32 = 1;

fn timestamp(millis: Millis) -> Timestamp {
    Timestamp { seconds: (millis / 1000) as i64, nanos: (millis % 1000) as i32 * 1_000_000 }
}

/// An event as the holder of `viewer` sees it, or a spectator.
pub(super) fn event(seq: u64, entry: &Entry, viewer: Option<Seat>) -> v1::Event {
    let kind =
        entry.game.as_ref().and_then(|facts| game_event(&entry.event, facts, viewer)).or_else(|| room_event(entry));
    v1::Event { seq: seq as i64, kind }
}

fn game_event(event: &Event, facts: &Facts, viewer: Option<Seat>) -> Option<Kind> {
    Some(match (event, facts) {
        (Event::Dealt(deal), &Facts::Dealt { number }) => Kind::Dealt(v1::Dealt {
            hand: viewer.map_or(Cards::EMPTY, |seat| deal.hands[seat]).to_string(),
            number: number.into(),
            cards_each: deal.hands[Seat::One].len() as i32,
        }),
        (&Event::TurnStarted { seat, deadline, seconds }, &Facts::Turn { phase, bid, hand, to_beat }) => {
            Kind::TurnStarted(v1::TurnStarted {
                seat: encode::seat(seat),
                phase: encode::phase(phase).into(),
                hand: if viewer == Some(seat) { hand.to_string() } else { String::new() },
                to_beat: to_beat.to_string(),
                deadline: Some(timestamp(deadline)),
                highest_bid: if phase == Phase::Bidding { bid.into() } else { 0 },
                seconds: seconds.into(),
            })
        }
        (&Event::Acted { seat, action, by }, &Facts::Acted { cards_left, multiplier }) => {
            let secret = action.phase() == Phase::Doubling && viewer != Some(seat);
            let by = match by {
                // A timeout always chooses ×1, so naming the clock would tell the choice.
                _ if secret => v1::Actor::Unspecified,
                Actor::Player => v1::Actor::Player,
                Actor::Bot => v1::Actor::Bot,
                Actor::Clock => v1::Actor::Clock,
            };
            Kind::Acted(v1::Acted {
                seat: encode::seat(seat),
                action: (!secret).then(|| encode::action(action)),
                cards_left: cards_left.into(),
                combination: match action.classify() {
                    Ok(Action::Play(play)) => Some(encode::combination(play.combination())),
                    _ => None,
                },
                multiplier,
                by: by.into(),
            })
        }
        (&Event::LandlordChosen(seat), Facts::Landlord(contract)) => Kind::LandlordChosen(v1::LandlordChosen {
            seat: encode::seat(seat),
            kitty: contract.kitty.to_string(),
            base: contract.base as i64,
            multiplier: contract.multiplier,
        }),
        _ => return None,
    })
}

/// The events that are the same for everyone.
fn room_event(entry: &Entry) -> Option<Kind> {
    let number = |seat: &Seat| encode::seat(*seat);
    Some(match &entry.event {
        Event::Committed(seed) => Kind::Committed(v1::Committed { commitment: published(seed) }),
        Event::Seated { seat, who } => {
            Kind::Seated(v1::Seated { seat: number(seat), player: Some(player(who, *seat)) })
        }
        Event::Left { seat, timed_out } => Kind::Left(v1::Left {
            seat: number(seat),
            mid_game: entry.game.is_some(),
            timed_out: *timed_out,
            host_seat: 0,
        }),
        Event::Ready { seat, entropy } => {
            Kind::ReadyChanged(v1::ReadyChanged { seat: number(seat), ready: entropy.is_some() })
        }
        Event::Doubled(doubles) => Kind::Doubled(v1::Doubled { doubles: doubles.0.map(i32::from).into() }),
        Event::Settled(result) => Kind::Settled(Box::new(settled(result))),
        Event::Extended { seat, deadline } => {
            Kind::DeadlineExtended(v1::DeadlineExtended { seat: number(seat), deadline: Some(timestamp(*deadline)) })
        }
        Event::Trustee { seat, mode } => {
            Kind::TrusteeChanged(v1::TrusteeChanged { seat: number(seat), trustee: *mode != Trustee::Off })
        }
        Event::Presence { seat, offline } => {
            Kind::PresenceChanged(v1::PresenceChanged { seat: number(seat), offline: *offline })
        }
        Event::Chatted { seat, text } => Kind::Chatted(v1::Chatted { seat: number(seat), text: text.to_string() }),
        Event::Closed => Kind::Closed(v1::Closed {}),
        Event::Dealt(_) | Event::TurnStarted { .. } | Event::Acted { .. } | Event::LandlordChosen(_) => return None,
    })
}

pub(super) fn snapshot(table: &Table, viewer: Option<Seat>) -> v1::Event {
    let v1::GetTableResponse { seq, view, table, .. } = table.seen_by(viewer);
    v1::Event { seq, kind: Some(Kind::Snapshot(Box::new(v1::Snapshot { view, table }))) }
}

impl Table {
    pub fn seen_by(&self, viewer: Option<Seat>) -> v1::GetTableResponse {
        v1::GetTableResponse {
            seq: self.room.seq as i64,
            view: Some(self.view(viewer)),
            table: Some(self.summary()),
            server_time: None,
        }
    }

    /// The game as the holder of `viewer` may know it.
    pub fn view(&self, viewer: Option<Seat>) -> v1::SeatView {
        let game = self.game.as_ref().map(|game| encode::seat_view(viewer, &game.seen_by(viewer)));
        v1::SeatView {
            seat: encode::optional_seat(viewer),
            phase: self.phase().into(),
            options: Some(self.options()),
            turn: viewer.and_then(|seat| self.turns[seat]).map_or(0, |turn| turn.seq as i64),
            ..game.unwrap_or_default()
        }
    }

    /// What everyone at the table may know of the room.
    pub fn summary(&self) -> v1::Table {
        let room = &self.room;
        let seats = room.occupants().map(|(seat, occupant)| v1::Occupant {
            seat: encode::seat(seat),
            player: Some(player(&occupant.who, seat)),
            ready: occupant.is_ready(),
            offline: occupant.offline,
            trustee: occupant.trustee != Trustee::Off,
            left: occupant.left,
            total: occupant.total,
        });
        let turns = self.open_turns().map(|(seat, turn)| v1::OpenTurn {
            seat: encode::seat(seat),
            turn: turn.seq as i64,
            deadline: Some(timestamp(turn.deadline)),
        });
        v1::Table {
            table_id: room.id.to_string(),
            code: room.code.to_string(),
            public: room.public,
            ranked: room.ranked,
            options: Some(self.options()),
            phase: self.phase().into(),
            seats: seats.collect(),
            commitment: published(&room.server_seed),
            games_played: room.games_played as i32,
            last_result: room.last_result.as_deref().map(settled),
            turns: turns.collect(),
            starts_at: room.starts_at.map(timestamp),
            ..Default::default()
        }
    }

    fn options(&self) -> v1::Options {
        self.room.settings.options(self.room.people().count())
    }

    fn phase(&self) -> v1::Phase {
        match &self.game {
            Some(game) => encode::phase(game.progress().phase()),
            None if self.room.in_game => v1::Phase::Settling,
            None => v1::Phase::Waiting,
        }
    }
}

impl From<&Person> for v1::Player {
    fn from(person: &Person) -> Self {
        Self { id: person.id.to_string(), name: person.name.to_string(), bot: false, registered: person.registered }
    }
}

fn player(who: &Who, seat: Seat) -> v1::Player {
    match who {
        Who::Person(person) => person.as_ref().into(),
        Who::Bot => v1::Player { name: format!("Bot {seat}"), bot: true, ..Default::default() },
    }
}

fn published(server_seed: &Seed) -> String {
    hex::encode(commitment(server_seed))
}

/// A result with the hands and seeds that it reveals.
pub(super) fn settled(result: &Settlement) -> v1::Settled {
    let entropy = BySeat::from_fn(|seat| &*result.seats[seat].entropy);
    let reveal = v1::Reveal {
        version: SHUFFLE_VERSION,
        commitment: published(&result.server_seed),
        server_seed: hex::encode(result.server_seed),
        entropy: entropy.0.map(str::to_owned).into(),
        deal_seeds: (1..=result.deals).map(|n| hex::encode(deal_seed(&result.server_seed, entropy, n))).collect(),
    };
    let hands = result.seats.0.iter().map(|seat| seat.hand.to_string()).collect();
    v1::Settled { hands, reveal: Some(reveal), ..score(result) }
}

pub(super) fn score(result: &Settlement) -> v1::Settled {
    let scores = result.seats.iter().map(|(seat, own)| {
        let player = player(&own.who, seat);
        v1::SeatScore {
            seat: encode::seat(seat),
            player_id: player.id.clone(),
            delta: own.delta,
            player: Some(player),
            doubling: own.double.into(),
            bombs: own.bombs.into(),
        }
    });
    v1::Settled {
        game_id: result.game_id.to_string(),
        base: result.base as i64,
        bombs: result.seats.0.iter().map(|seat| i32::from(seat.bombs)).sum(),
        multiplier: result.multiplier,
        scores: scores.collect(),
        landlord: encode::seat(result.landlord),
        landlord_won: result.landlord_won,
        spring: result.spring && result.landlord_won,
        anti_spring: result.spring && !result.landlord_won,
        robs: result.robs as i32,
        stake: result.stake as i32,
        cap: result.cap.unwrap_or(0) as i32,
        ranked: result.ranked,
        settled_at: Some(timestamp(result.at)),
        hands: Vec::new(),
        reveal: None,
    }
}
