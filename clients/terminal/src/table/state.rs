//! A table as one viewer knows it, built from its events.

use std::collections::VecDeque;
use std::time::{SystemTime, UNIX_EPOCH};

use ddz_proto::v1::event::Kind;
use ddz_proto::v1::{self, Phase, action};
use ddz_rules::{BySeat, Cards, Play, Ranks, Seat, Selection, plays};
use ddz_wire::decode;
use prost_types::Timestamp;

const CHAT_LINES: usize = 50;

/// What a seat last did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    Bid(i32),
    Call(bool),
    Rob(bool),
    /// The factor is secret until all three have chosen.
    Double(Option<i32>),
    Play(Cards),
    Pass,
}

#[derive(Clone, Copy)]
pub struct Turn {
    pub seq: i64,
    /// In seconds of the server's clock.
    deadline: f64,
}

#[derive(Default)]
pub struct Place {
    pub occupant: Option<v1::Occupant>,
    pub cards_left: i32,
    pub deed: Option<Deed>,
    pub turn: Option<Turn>,
    /// Their own factor, or 0 while unknown.
    pub doubling: i32,
}

impl Place {
    pub fn name(&self) -> &str {
        self.occupant.as_ref().and_then(|occupant| occupant.player.as_ref()).map_or("", |player| &player.name)
    }
}

/// What is known of the running or the last deal.
#[derive(Default)]
pub struct Deal {
    pub hand: Cards,
    pub kitty: Cards,
    pub to_beat: Cards,
    played: Cards,
    pub landlord: Option<Seat>,
    pub highest_bid: i32,
    pub base: i64,
    pub multiplier: i64,
}

#[derive(Default)]
pub struct Table {
    /// None for a spectator.
    pub me: Option<Seat>,
    pub code: String,
    pub ranked: bool,
    pub options: v1::Options,
    pub phase: Phase,
    pub places: BySeat<Place>,
    pub deal: Deal,
    /// Shown until the next deal.
    pub result: Option<v1::Settled>,
    /// Known for `result` if the viewer added entropy to it.
    pub promise_kept: Option<bool>,
    /// Names and their lines, the latest last.
    pub chat: VecDeque<(String, String)>,
    /// Events up to this one happened before the viewer came.
    history_ends: i64,
    seq: i64,
    /// How far the server's clock is ahead of this one, in seconds.
    skew: f64,
}

/// Cards as the server writes them.
pub fn read_cards(text: &str) -> Cards {
    text.parse::<Selection>().map_or(Cards::EMPTY, |named| named.pick_from(Cards::DECK).unwrap_or_default())
}

pub fn seat(number: i32) -> Option<Seat> {
    decode::seat("seat", number).ok()
}

impl Table {
    /// An empty room, which the replayed events then fill.
    pub fn new(joined: &v1::Joined) -> Self {
        let mut table = Self { phase: Phase::Waiting, ..Self::default() };
        table.resume(joined);
        table
    }

    pub fn resume(&mut self, joined: &v1::Joined) {
        (self.me, self.history_ends, self.code) = (seat(joined.seat), joined.seq, joined.code.clone());
        if let Some(room) = &joined.table {
            (self.ranked, self.options) = (room.ranked, room.options.unwrap_or_default());
        }
    }

    /// Whether the last event happened just now.
    pub fn is_live(&self) -> bool {
        self.seq > self.history_ends
    }

    pub fn is_caught_up(&self) -> bool {
        self.seq >= self.history_ends
    }

    pub fn is_running(&self) -> bool {
        self.phase != Phase::Waiting
    }

    pub fn my_turn(&self) -> Option<Turn> {
        self.places[self.me?].turn
    }

    pub fn my_occupant(&self) -> Option<&v1::Occupant> {
        self.places[self.me?].occupant.as_ref()
    }

    pub fn seconds_left(&self, turn: Turn) -> u32 {
        (turn.deadline - now() - self.skew).ceil() as u32
    }

    /// Whether nothing in the viewer's hand beats the play on the table.
    pub fn must_pass(&self) -> bool {
        let needed = Play::classify(self.deal.to_beat.ranks());
        needed.is_ok_and(|needed| plays(self.deal.hand.ranks(), Some(needed.combination())).is_empty())
    }

    /// The card counter: what is neither in the viewer's hand nor played.
    pub fn unseen(&self) -> Ranks {
        (Cards::DECK - self.deal.hand - self.deal.played).ranks()
    }

    pub fn apply(&mut self, event: v1::Event) {
        self.seq = event.seq;
        match event.kind {
            Some(Kind::Snapshot(snapshot)) => self.restore(*snapshot),
            Some(Kind::Seated(v1::Seated { seat, player })) => {
                let ready = player.as_ref().is_some_and(|player| player.bot);
                let occupant = Some(v1::Occupant { seat, player, ready, ..Default::default() });
                self.at(seat, |place| *place = Place { occupant, ..Place::default() });
            }
            Some(Kind::Left(left)) if left.mid_game => self.person(left.seat, |person| person.left = true),
            Some(Kind::Left(left)) => {
                self.at(left.seat, |place| *place = Place::default());
                self.ranked = false;
            }
            Some(Kind::ReadyChanged(change)) => self.person(change.seat, |person| person.ready = change.ready),
            Some(Kind::TrusteeChanged(change)) => self.person(change.seat, |person| person.trustee = change.trustee),
            Some(Kind::PresenceChanged(change)) => self.person(change.seat, |person| person.offline = change.offline),
            Some(Kind::Dealt(dealt)) => self.start_deal(read_cards(&dealt.hand), dealt.cards_each),
            Some(Kind::TurnStarted(turn)) => self.start_turn(&turn),
            Some(Kind::Acted(acted)) => {
                self.record(acted.seat, acted.action);
                self.at(acted.seat, |place| (place.turn, place.cards_left) = (None, acted.cards_left));
                self.deal.multiplier = acted.multiplier;
            }
            Some(Kind::LandlordChosen(chosen)) => self.crown(&chosen),
            Some(Kind::Doubled(doubled)) => {
                for (place, factor) in self.places.0.iter_mut().zip(doubled.doubles) {
                    (place.doubling, place.deed) = (factor, Some(Deed::Double(Some(factor))));
                }
            }
            Some(Kind::DeadlineExtended(extended)) => self.at(extended.seat, |place| {
                place.turn = place.turn.map(|turn| Turn { deadline: seconds(extended.deadline), ..turn });
            }),
            Some(Kind::Settled(result)) => self.settle(*result),
            Some(Kind::Chatted(line)) => {
                let name = seat(line.seat).map_or("", |seat| self.places[seat].name()).to_owned();
                self.chat.push_back((name, line.text));
                if self.chat.len() > CHAT_LINES {
                    self.chat.pop_front();
                }
            }
            Some(Kind::Committed(_) | Kind::Closed(_) | Kind::Announced(_)) | None => {}
        }
    }

    fn at(&mut self, number: i32, change: impl FnOnce(&mut Place)) {
        if let Some(seat) = seat(number) {
            change(&mut self.places[seat]);
        }
    }

    fn person(&mut self, number: i32, change: impl FnOnce(&mut v1::Occupant)) {
        self.at(number, |place| place.occupant.as_mut().map_or((), change));
    }

    fn start_deal(&mut self, hand: Cards, cards_each: i32) {
        (self.phase, self.result) = (Phase::Bidding, None);
        self.deal = Deal { hand, multiplier: 1, ..Deal::default() };
        for place in &mut self.places.0 {
            *place = Place { occupant: place.occupant.take(), cards_left: cards_each, ..Place::default() };
        }
    }

    fn start_turn(&mut self, started: &v1::TurnStarted) {
        let deadline = seconds(started.deadline);
        if self.is_live() {
            self.skew = deadline - f64::from(started.seconds) - now();
        }
        self.phase = started.phase();
        (self.deal.to_beat, self.deal.highest_bid) = (read_cards(&started.to_beat), started.highest_bid);
        let turn = Some(Turn { seq: self.seq, deadline });
        self.at(started.seat, |place| (place.turn, place.deed) = (turn, None));
    }

    fn record(&mut self, number: i32, action: Option<v1::Action>) {
        let deed = match action.and_then(|action| action.kind) {
            Some(action::Kind::Bid(points)) => {
                self.deal.highest_bid = self.deal.highest_bid.max(points);
                Deed::Bid(points)
            }
            Some(action::Kind::Rob(wanted)) if self.deal.highest_bid == 0 => {
                self.deal.highest_bid = wanted.into();
                Deed::Call(wanted)
            }
            Some(action::Kind::Rob(wanted)) => Deed::Rob(wanted),
            Some(action::Kind::Doubling(factor)) => Deed::Double(Some(factor)),
            None => Deed::Double(None),
            Some(action::Kind::Play(text)) if ddz_rules::is_pass(&text) => Deed::Pass,
            Some(action::Kind::Play(text)) => {
                let cards = read_cards(&text);
                (self.deal.hand, self.deal.played) = (self.deal.hand - cards, self.deal.played | cards);
                Deed::Play(cards)
            }
        };
        self.at(number, |place| place.deed = Some(deed));
    }

    fn crown(&mut self, chosen: &v1::LandlordChosen) {
        let deal = &mut self.deal;
        (deal.landlord, deal.kitty) = (seat(chosen.seat), read_cards(&chosen.kitty));
        (deal.base, deal.multiplier) = (chosen.base, chosen.multiplier);
        if deal.landlord == self.me {
            deal.hand = deal.hand | deal.kitty;
        }
        let taken = deal.kitty.len() as i32;
        self.at(chosen.seat, |place| place.cards_left += taken);
    }

    fn settle(&mut self, result: v1::Settled) {
        (self.phase, self.deal.multiplier) = (Phase::Waiting, result.multiplier);
        for (place, score) in self.places.0.iter_mut().zip(&result.scores) {
            place.turn = None;
            self.ranked &= place.occupant.take_if(|occupant| occupant.left).is_none();
            if let Some(occupant) = &mut place.occupant {
                occupant.total = occupant.total.saturating_add(score.delta);
                occupant.ready = occupant.player.as_ref().is_some_and(|player| player.bot);
            }
        }
        (self.result, self.promise_kept) = (Some(result), None);
    }

    fn restore(&mut self, snapshot: v1::Snapshot) {
        let (view, room) = (snapshot.view.unwrap_or_default(), snapshot.table.unwrap_or_default());
        (self.places, self.deal) = Default::default();
        self.phase = room.phase();
        for made in view.moves {
            if let Some(action::Kind::Doubling(factor)) = made.action.as_ref().and_then(|action| action.kind.as_ref()) {
                self.at(made.seat, |place| place.doubling = *factor);
            }
            self.record(made.seat, made.action);
        }
        let deal = &mut self.deal;
        (deal.hand, deal.kitty, deal.to_beat) =
            (read_cards(&view.hand), read_cards(&view.kitty), read_cards(&view.to_beat));
        (deal.landlord, deal.base, deal.multiplier) = (seat(view.landlord), view.base, view.multiplier);
        for (place, cards_left) in self.places.0.iter_mut().zip(view.cards_left) {
            place.cards_left = cards_left;
        }
        for occupant in room.seats {
            self.at(occupant.seat, |place| place.occupant = Some(occupant));
        }
        for open in room.turns {
            let turn = Some(Turn { seq: open.turn, deadline: seconds(open.deadline) });
            self.at(open.seat, |place| (place.turn, place.deed) = (turn, None));
        }
        self.result = room.last_result.filter(|_| !self.is_running());
    }
}

fn seconds(time: Option<Timestamp>) -> f64 {
    time.map_or(0.0, |time| time.seconds as f64 + f64::from(time.nanos) / 1e9)
}

fn now() -> f64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64()
}
