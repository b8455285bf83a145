//! Finds what a viewer was shown and may not know. The stored game says who really held which cards.

use std::collections::BTreeMap;

use ddz_proto::v1::event::Kind;
use ddz_proto::v1::{Action, DealRecord, Event, GameRecord, SeatView, Snapshot, action};
use ddz_rules::{Cards, Rank};
use tonic::Status;

use crate::strategy::{cards, ruleset};

/// A table's events by seq, less the parts that differ by viewer.
pub type Timeline = BTreeMap<i64, Kind>;

/// What was hidden at one table, and when.
pub struct Secrets<'a> {
    timeline: &'a Timeline,
    /// By the seq of its `dealt`. A game that was never stored has none, which breaks another guarantee.
    deals: BTreeMap<i64, Option<&'a DealRecord>>,
}

/// What one viewer may know just after one event.
#[derive(Default)]
struct Known {
    /// Every card that has been theirs in this deal.
    own: Cards,
    kitty: Cards,
    wilds: String,
    all_doubles: bool,
}

impl<'a> Secrets<'a> {
    pub fn new(timeline: &'a Timeline, games: &'a BTreeMap<String, Result<GameRecord, Status>>) -> Self {
        let (mut deals, mut record) = (BTreeMap::new(), None);
        for (&seq, kind) in timeline.iter().rev() {
            match kind {
                Kind::Settled(result) => record = games.get(&result.game_id).and_then(|game| game.as_ref().ok()),
                Kind::Dealt(dealt) => {
                    deals.insert(seq, record.and_then(|record| record.deals.get(dealt.number as usize - 1)));
                }
                _ => {}
            }
        }
        Self { timeline, deals }
    }

    /// Whether `event` tells the holder of `seat`, or a spectator for 0, anything that they may not know.
    pub fn is_leaked_by(&self, event: &Event, seat: i32) -> bool {
        let Some(known) = self.known(seat, event.seq) else { return false };
        match &event.kind {
            Some(Kind::Dealt(dealt)) => cards(&dealt.hand) != known.own,
            Some(Kind::TurnStarted(turn)) if turn.seat != seat => !turn.hand.is_empty() || turn.must_call,
            Some(Kind::TurnStarted(turn)) => !known.own.contains(cards(&turn.hand)),
            Some(Kind::Acted(acted)) => acted.seat != seat && is_double(&acted.action),
            Some(Kind::WildsDrawn(drawn)) => drawn.wilds != known.wilds,
            Some(Kind::HandOpened(opened)) => !self.got_ready_open(opened.seat, event.seq),
            Some(Kind::Snapshot(snapshot)) => self.snapshot_leaks(snapshot, event.seq, seat, &known),
            _ => false,
        }
    }

    /// The test's players open a hand in no other way.
    fn got_ready_open(&self, seat: i32, seq: i64) -> bool {
        let said = |(_, kind): (_, &Kind)| match kind {
            Kind::ReadyChanged(change) if change.seat == seat => Some(change.open),
            _ => None,
        };
        self.timeline.range(..seq).rev().find_map(said) == Some(true)
    }

    fn known(&self, seat: i32, seq: i64) -> Option<Known> {
        let Some((&dealt_at, &deal)) = self.deals.range(..=seq).next_back() else { return Some(Known::default()) };
        let (deal, mut known) = (deal?, Known::default());
        known.wilds = deal.wilds[..deal.wilds.len().saturating_sub(1)].to_owned();
        if seat != 0 {
            known.own = cards(&deal.hands[seat as usize - 1]);
        }
        for (_, kind) in self.timeline.range(dealt_at..=seq) {
            match kind {
                Kind::LandlordChosen(chosen) => {
                    (known.kitty, known.wilds) = (cards(&deal.kitty), deal.wilds.clone());
                    if chosen.seat == seat {
                        known.own = known.own + known.kitty;
                    }
                }
                Kind::Doubled(_) => known.all_doubles = true,
                _ => {}
            }
        }
        Some(known)
    }

    fn snapshot_leaks(&self, snapshot: &Snapshot, seq: i64, seat: i32, known: &Known) -> bool {
        let view = snapshot.view.clone().unwrap_or_default();
        let others_double = view.moves.iter().any(|made| made.seat != seat && is_double(&made.action));
        // A result shows every hand and the seeds.
        let result = snapshot.table.as_ref().and_then(|table| table.last_result.as_ref());
        let is_past = |id: &str| {
            self.timeline.range(..=seq).any(|(_, kind)| matches!(kind, Kind::Settled(past) if past.game_id == id))
        };
        !known.own.contains(cards(&view.hand))
            || !known.kitty.contains(cards(&view.kitty))
            || !known.wilds.starts_with(&view.wilds)
            || view.open_hands.iter().any(|open| !self.got_ready_open(open.seat, seq))
            || others_double && !known.all_doubles
            || counter_knows_more(&view)
            || result.is_some_and(|result| !is_past(&result.game_id))
    }
}

/// The card counter must follow from the viewer's hand and the plays alone.
fn counter_knows_more(view: &SeatView) -> bool {
    let played = view.moves.iter().filter_map(|made| match made.action.as_ref()?.kind.as_ref()? {
        action::Kind::Play(text) if text != "pass" => Some(cards(text)),
        _ => None,
    });
    let deck = ruleset(&view.options.unwrap_or_default()).deck();
    let unseen = played.fold(deck - cards(&view.hand), |unseen, played| unseen - played).ranks();
    let differs = |rank: Rank| view.unseen.get(&rank.to_string()) != Some(&unseen.count(rank).into());
    !view.unseen.is_empty() && Rank::all().any(differs)
}

pub fn is_double(action: &Option<Action>) -> bool {
    matches!(action, Some(Action { kind: Some(action::Kind::Doubling(_)), .. }))
}
