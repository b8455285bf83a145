//! Holds what the clients saw against each other and against what is stored.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::time::{Duration, SystemTime};

use ddz_proto::v1::event::Kind;
use ddz_proto::v1::{Acted, Action, Actor, Event, GameRecord, Move, Phase, Settled, Variant, r#move};
use prost_types::Timestamp;

use crate::audit::{Stored, StoredTable};
use crate::client::{ClientLog, StreamLog};
use crate::injector::{FaultLog, Outage};
use crate::players::{SHORT_CLOCK, TableLog};
use crate::privacy::{Secrets, Timeline, is_double};
use crate::stats::Stats;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guarantee {
    /// A stream's events are in order, with none twice and none missing.
    Sequence,
    /// An event is the same for every viewer, on every reading, and in the stored log.
    Agreement,
    /// Nobody sees another seat's cards or secret double, or a wild rank before its time.
    Privacy,
    /// A client that resumes and retries by the rules is never turned away.
    Resumable,
    /// Each acknowledged move is there once, and no move is made that its player did not send for that turn.
    MovesOnce,
    /// Every game that began has ended.
    Finished,
    /// The stored tables and games are those that were seen, and each game is settled once.
    Stored,
    /// What is stored of a table never goes back to an earlier event.
    Durable,
    /// A write from a former owner changes nothing.
    Fenced,
    /// The leaderboard is the sum of the stored games.
    Leaderboard,
    /// No turn goes to the clock because of an outage.
    Clock,
}

#[derive(Debug)]
pub struct Violation {
    pub guarantee: Guarantee,
    what: String,
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {}", self.guarantee, self.what)
    }
}

struct Checker<'a> {
    /// What is being checked, for the messages.
    subject: String,
    violations: Vec<Violation>,
    games_seen: BTreeSet<String>,
    stats: &'a mut Stats,
}

pub fn all(tables: &[TableLog], stored: &Stored, fault_log: &FaultLog, stats: &mut Stats) -> Vec<Violation> {
    let mut checker = Checker { subject: String::new(), violations: Vec::new(), games_seen: BTreeSet::new(), stats };
    for (TableLog { table, client_logs }, stored_table) in tables.iter().zip(&stored.tables) {
        checker.subject = format!("table {}", table.id);
        let timeline = checker.timeline(client_logs, stored_table.as_ref().ok());
        client_logs.iter().for_each(|client_log| checker.client_log(client_log, &timeline));
        let secrets = Secrets::new(&timeline, &stored.games);
        let streams =
            client_logs.iter().flat_map(|client_log| client_log.streams.iter().map(|stream| (client_log.seat, stream)));
        for (seat, stream) in streams.chain(stored_table.iter().map(|stored| (0, &stored.log))) {
            checker.privacy(&secrets, seat, stream);
        }
        let games = checker.games(&timeline, client_logs, stored);
        let is_at_rest =
            |stored: &StoredTable| (stored.room.phase(), stored.room.games_played) == (Phase::Waiting, games);
        checker.require(stored_table.as_ref().is_ok_and(is_at_rest), Guarantee::Stored, || {
            format!("after {games} games it is stored as {:?}", stored_table.as_ref().map(|stored| &stored.room))
        });
        let outages: Vec<_> = fault_log.outages.iter().filter(|outage| outage.tables.contains(&table.id)).collect();
        checker.clocks(&timeline, &outages);
        checker.stats.count("tables", 1);
    }
    checker.subject = "all tables".to_owned();
    for (before, after) in fault_log.samples.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1])) {
        let has_grown = before.table_id == after.table_id && before.version <= after.version;
        checker.require(has_grown, Guarantee::Durable, || format!("{before:?} became {after:?}"));
    }
    for (before, after) in &fault_log.late_writes {
        let is_unchanged = (before.version, before.log_bytes) == (after.version, after.log_bytes);
        checker.require(is_unchanged, Guarantee::Fenced, || format!("{before:?} became {after:?}"));
    }
    checker.leaderboard(stored);
    checker.violations
}

impl Checker<'_> {
    fn require(&mut self, holds: bool, guarantee: Guarantee, what: impl FnOnce() -> String) {
        if !holds {
            self.violations.push(Violation { guarantee, what: format!("{}: {}", self.subject, what()) });
        }
    }

    /// Merges every stream of a table into one timeline.
    fn timeline(&mut self, client_logs: &[ClientLog], stored: Option<&StoredTable>) -> Timeline {
        let mut timeline = Timeline::new();
        for client_log in client_logs {
            let mut own = BTreeMap::new();
            for event in client_log.streams.iter().flat_map(|stream| &stream.events).filter(|event| !is_snapshot(event))
            {
                let first = *own.entry(event.seq).or_insert(event);
                self.require(first == event, Guarantee::Agreement, || format!("{first:?} came again as {event:?}"));
            }
            client_log.streams.iter().for_each(|stream| self.merge(stream, client_log.seat, &mut timeline));
            self.stats.count("streams opened", client_log.streams.len());
        }
        let last_seen = timeline.last_key_value().map_or(0, |(seq, _)| *seq);
        if let Some(stored) = stored {
            let last_stored = stored.log.events.last().map_or(0, |event| event.seq);
            self.require(last_stored >= last_seen, Guarantee::Stored, || {
                format!("{last_seen} events were seen and {last_stored} are stored")
            });
            self.merge(&stored.log, 0, &mut timeline);
        }
        let gap = timeline.keys().zip(1..).find(|(seq, expected)| *seq != expected).map(|(_, missing)| missing);
        self.require(gap.is_none(), Guarantee::Sequence, || format!("nobody got event {gap:?}"));

        // A snapshot may skip only what lies before the result of an earlier game.
        let streams = client_logs.iter().flat_map(|client_log| &client_log.streams);
        for snapshot in streams.flat_map(|stream| &stream.events).filter(|event| is_snapshot(event)) {
            let result_follows = matches!(timeline.get(&(snapshot.seq + 1)), Some(Kind::Settled(_)));
            self.require(result_follows, Guarantee::Sequence, || format!("a snapshot ends at {}", snapshot.seq));
        }
        timeline
    }

    fn merge(&mut self, stream: &StreamLog, seat: i32, timeline: &mut Timeline) {
        let mut last = stream.after_seq;
        for event in &stream.events {
            let follows = if is_snapshot(event) { event.seq > last } else { event.seq == last + 1 };
            self.require(follows, Guarantee::Sequence, || format!("seat {seat} got event {} after {last}", event.seq));
            last = event.seq;
            if let Some(kind) = event.kind.clone().filter(|_| !is_snapshot(event)) {
                let public = public_part(kind);
                let known = timeline.entry(event.seq).or_insert_with(|| public.clone());
                self.require(*known == public, Guarantee::Agreement, || {
                    format!("event {last} is both {known:?} and {public:?}")
                });
            }
        }
        self.stats.count("events received", stream.events.len());
    }

    fn privacy(&mut self, secrets: &Secrets, seat: i32, stream: &StreamLog) {
        for event in &stream.events {
            self.require(!secrets.is_leaked_by(event, seat), Guarantee::Privacy, || {
                format!("seat {seat} saw {event:?}")
            });
            self.stats.count("snapshots received", is_snapshot(event).into());
        }
    }

    fn client_log(&mut self, client_log: &ClientLog, timeline: &Timeline) {
        let seat = client_log.seat;
        self.require(client_log.unexpected.is_none(), Guarantee::Resumable, || {
            format!("seat {seat}: {:?}", client_log.unexpected)
        });
        self.require(client_log.finished, Guarantee::Finished, || format!("seat {seat} never saw its last game end"));

        // For each of the seat's turns: the event in which its player took it.
        let mut taken = BTreeMap::new();
        let mut open = 0;
        for (&seq, kind) in timeline {
            match kind {
                Kind::TurnStarted(turn) if turn.seat == seat => open = seq,
                Kind::Acted(acted) if acted.seat == seat => {
                    let Some(Kind::Acted(own)) = own_view(client_log, seq) else { continue };
                    if own.by() == Actor::Player {
                        let sent = client_log.sent_actions.get(&open);
                        self.require(sent == own.action.as_ref(), Guarantee::MovesOnce, || {
                            format!("seat {seat} sent {sent:?} for turn {open}, and {:?} was made", own.action)
                        });
                        taken.insert(open, seq);
                    }
                }
                _ => {}
            }
        }
        for (turn, seq) in &client_log.acknowledged {
            self.require(taken.get(turn) == Some(seq), Guarantee::MovesOnce, || {
                format!("seat {seat}'s turn {turn} was acknowledged as event {seq}, and is {:?}", taken.get(turn))
            });
        }
        let distinct = client_log.acknowledged.iter().collect::<BTreeSet<_>>().len();
        self.stats.count("moves acknowledged", distinct);
        self.stats.count("repeats acknowledged", client_log.acknowledged.len() - distinct);
    }

    /// Compares each game that was seen with its stored record, and counts them.
    fn games(&mut self, timeline: &Timeline, client_logs: &[ClientLog], stored: &Stored) -> i32 {
        let mut deals: Vec<Vec<Move>> = Vec::new();
        let mut games = 0;
        for (&seq, kind) in timeline {
            match kind {
                Kind::Dealt(dealt) => {
                    self.require(dealt.number as usize == deals.len() + 1, Guarantee::Finished, || {
                        format!("event {seq} deals over a running game")
                    });
                    deals.push(Vec::new());
                }
                Kind::Acted(acted) => {
                    if let Some(moves) = deals.last_mut() {
                        moves.push(seen_move(timeline, client_logs, seq, acted));
                    }
                    self.stats.count("moves", 1);
                }
                Kind::Settled(result) => {
                    let is_new = self.games_seen.insert(result.game_id.clone()) && !deals.is_empty();
                    self.require(is_new, Guarantee::Stored, || format!("event {seq} settles a game again"));
                    let record = stored.games.get(&result.game_id).and_then(|record| record.as_ref().ok());
                    let is_same = record.is_some_and(|record| is_record_of(record, &deals, result));
                    self.require(is_same, Guarantee::Stored, || {
                        format!("game {} is stored as {record:?}", result.game_id)
                    });
                    self.stats.count("games stored with who made each move", record.is_some_and(names_actors).into());
                    let unaware = client_logs
                        .iter()
                        .find(|client_log| client_log.seat != 0 && own_view(client_log, seq).is_none());
                    self.require(unaware.is_none(), Guarantee::Finished, || {
                        format!("a player missed the result in event {seq}")
                    });
                    games += 1;
                    deals.clear();
                }
                _ => {}
            }
        }
        self.require(games > 0 && deals.is_empty(), Guarantee::Finished, || format!("game {} never ended", games + 1));
        self.stats.count("games", games as usize);
        games
    }

    fn clocks(&mut self, timeline: &Timeline, outages: &[&Outage]) {
        let in_outage = |deadline: &SystemTime| outages.iter().any(|outage| outage.during.contains(deadline));
        let unwatched = |at| {
            outages
                .iter()
                .any(|outage| outage.unwatched_until.is_some_and(|end| (outage.during.end..end).contains(&at)))
        };
        let mut deadlines = BTreeMap::new();
        let (mut short_clock, mut bot_moved) = (false, false);
        for (seq, kind) in timeline {
            match kind {
                Kind::TurnStarted(turn) => {
                    let (deadline, length) = (time(turn.deadline), Duration::from_secs(turn.seconds as u64));
                    self.stats.count(
                        "bot moves after a takeover with no client connected",
                        (bot_moved && unwatched(deadline - length)).into(),
                    );
                    deadlines.insert(turn.seat, deadline);
                    short_clock = length == SHORT_CLOCK;
                }
                Kind::DeadlineExtended(extended) => {
                    let before = deadlines.insert(extended.seat, time(extended.deadline));
                    self.stats.count(
                        "deadlines that fell in an outage and were extended",
                        before.as_ref().is_some_and(in_outage).into(),
                    );
                }
                Kind::Acted(acted) if acted.by() == Actor::Clock => {
                    let is_fair = short_clock && !deadlines.get(&acted.seat).is_some_and(in_outage);
                    self.require(is_fair, Guarantee::Clock, || {
                        format!("an outage cost seat {} the turn of event {seq}", acted.seat)
                    });
                    self.stats.count("turns left to the clock", 1);
                }
                _ => {}
            }
            bot_moved = matches!(kind, Kind::Acted(acted) if acted.by() == Actor::Bot);
        }
    }

    fn leaderboard(&mut self, stored: &Stored) {
        let unseen: Vec<_> = stored.games.keys().filter(|id| !self.games_seen.contains(*id)).collect();
        self.require(unseen.is_empty(), Guarantee::Stored, || format!("nobody saw the stored games {unseen:?}"));

        let mut sums = BTreeMap::<(Variant, String), (i64, i32, i32)>::new();
        for result in stored.games.values().flatten().flat_map(|record| &record.result) {
            let total: i64 = result.scores.iter().map(|score| score.delta).sum();
            self.require(total == 0, Guarantee::Stored, || format!("game {} sums to {total}", result.game_id));
            for score in result.scores.iter().filter(|score| !score.player_id.is_empty()) {
                let variant = result.variant().max(Variant::Classic);
                let (points, games, wins) = sums.entry((variant, score.player_id.clone())).or_default();
                *points += score.delta / i64::from(result.stake);
                *games += 1;
                *wins += i32::from(score.delta > 0);
            }
        }
        for (variant, entry) in &stored.leaderboard {
            let sum = sums.remove(&(*variant, entry.player.clone().unwrap_or_default().id));
            let is_sum = sum == Some((entry.score, entry.games, entry.wins));
            self.require(is_sum, Guarantee::Leaderboard, || format!("{entry:?} has games that sum to {sum:?}"));
        }
        self.require(sums.is_empty(), Guarantee::Leaderboard, || format!("the board lacks {:?}", sums.keys()));
        let (counted, archived) = (stored.games_counted, stored.games.len() as i64);
        self.require(counted == archived, Guarantee::Leaderboard, || {
            format!("it counted {counted} of {archived} games")
        });
    }
}

fn is_snapshot(event: &Event) -> bool {
    matches!(event.kind, Some(Kind::Snapshot(_)))
}

/// An event as a spectator would see it.
fn public_part(mut kind: Kind) -> Kind {
    match &mut kind {
        Kind::Dealt(dealt) => dealt.hand.clear(),
        Kind::TurnStarted(turn) => (turn.hand, turn.must_call) = Default::default(),
        Kind::Acted(acted) if is_double(&acted.action) => (acted.action, acted.by) = (None, Actor::Unspecified.into()),
        _ => {}
    }
    kind
}

/// A move as its record should have it. Only its own seat sees who chose a double, and a bot's seat has no log.
fn seen_move(timeline: &Timeline, client_logs: &[ClientLog], seq: i64, acted: &Acted) -> Move {
    if acted.action.is_some() {
        return Move { seat: acted.seat, action: acted.action.clone(), by: acted.by };
    }
    let by = match client_logs
        .iter()
        .find(|client_log| client_log.seat == acted.seat)
        .and_then(|client_log| own_view(client_log, seq))
    {
        Some(Kind::Acted(own)) => own.by,
        _ => Actor::Bot.into(),
    };
    Move { seat: acted.seat, action: secret_double(timeline, seq, acted.seat), by }
}

/// The choice in event `seq`, as the `doubled` event after it shows.
fn secret_double(timeline: &Timeline, seq: i64, seat: i32) -> Option<Action> {
    timeline.range(seq..).find_map(|(_, kind)| match kind {
        Kind::Doubled(doubled) => Some(Action {
            kind: Some(ddz_proto::v1::action::Kind::Doubling(doubled.doubles[seat as usize - 1])),
            ..Default::default()
        }),
        _ => None,
    })
}

fn own_view(client_log: &ClientLog, seq: i64) -> Option<&Kind> {
    client_log.streams.iter().find_map(|stream| {
        let event = &stream.events[stream.events.binary_search_by_key(&seq, |event| event.seq).ok()?];
        event.kind.as_ref().filter(|_| !is_snapshot(event))
    })
}

fn is_record_of(record: &GameRecord, deals: &[Vec<Move>], result: &Settled) -> bool {
    let mut deals = deals.to_vec();
    if !names_actors(record) {
        deals.iter_mut().flatten().for_each(|made| made.set_by(r#move::Actor::Unspecified));
    }
    record.result.as_ref() == Some(result) && record.deals.iter().map(|deal| &deal.moves).eq(&deals)
}

/// The first release neither stored nor told who made each move.
fn names_actors(record: &GameRecord) -> bool {
    record.deals.iter().flat_map(|deal| &deal.moves).any(|made| made.by() != r#move::Actor::Unspecified)
}

fn time(timestamp: Option<Timestamp>) -> SystemTime {
    timestamp.expect("a turn has a deadline").try_into().unwrap()
}
