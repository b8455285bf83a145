//! Shows that the checker can fail: each test breaks a guarantee, in its own database or in what was recorded.

use std::collections::BTreeSet;
use std::time::Duration;

use ddz_proto::v1::event::Kind;
use ddz_proto::v1::{Action, GameRecord, Move, Snapshot, action, r#move};

use crate::check::Guarantee;
use crate::client::StreamLog;
use crate::run::{Evidence, Run, few_tables, run_beside_others};
use crate::schedule::Fault;
use crate::stats::PROMISED_MEDIAN;
use crate::workload::Workload;

#[tokio::test(flavor = "multi_thread")]
async fn writes_that_are_not_fenced_are_noticed() {
    let _running = run_beside_others().await;
    let sabotage = "CREATE OR REPLACE FUNCTION match.may_write(
            stored_epoch bigint, stored_version bigint, writer_epoch bigint, writer_version bigint
        ) RETURNS boolean LANGUAGE sql IMMUTABLE RETURN true";
    let broken = Run { workload: few_tables(), faults: vec![Fault::LateWrite], sabotage }.run().await.broken();
    assert!(broken.contains(&Guarantee::Fenced), "found only {broken:?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn repeats_that_take_effect_are_noticed() {
    let _running = run_beside_others().await;
    let sabotage = "ALTER TABLE leaderboard.receipts DROP CONSTRAINT receipts_pkey;
        ALTER TABLE leaderboard.games DROP CONSTRAINT games_pkey;
        ALTER TABLE leaderboard.seats DROP CONSTRAINT seats_pkey";
    let workload = Workload { sends_turn: false, patience: ddz_harness::PATIENCE, ..few_tables() };
    let broken = Run { workload, faults: vec![Fault::LostSettlementReply], sabotage }.run().await.broken();
    assert!(broken.is_superset(&[Guarantee::MovesOnce, Guarantee::Leaderboard].into()), "found only {broken:?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_slow_handover_is_noticed() {
    let _running = run_beside_others().await;
    let sabotage = "CREATE FUNCTION linger() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN PERFORM pg_sleep(1); RETURN OLD; END';
        CREATE TRIGGER linger BEFORE DELETE ON match.nodes FOR EACH ROW EXECUTE FUNCTION linger()";
    let workload = Workload { think: Duration::from_millis(20), ..few_tables() };
    let missed = Run { workload, faults: vec![Fault::Restart(0)], sabotage }.run().await.stats.missed(PROMISED_MEDIAN);
    assert!(missed.iter().any(|time| time.starts_with("pause: ")), "found only {missed:?}");
}

/// Three people sit here, and they double.
const TABLE: usize = 1;

#[tokio::test(flavor = "multi_thread")]
async fn planted_leaks_and_false_records_are_noticed() {
    let _running = run_beside_others().await;
    // After a second game the stored log starts with a snapshot, taken just before the first one's result.
    let workload = Workload { tables: 2, least_games: 2, think: Duration::from_millis(10), ..few_tables() };
    let mut evidence = Run { workload, faults: Vec::new(), sabotage: "" }.run().await;
    evidence.assert_no_violation();
    let mut snapshot = evidence.stored.tables[TABLE].as_ref().unwrap().log.events[0].clone();
    let first_game = record(&mut evidence).clone();
    let deal = first_game.deals.last().unwrap();
    let (own, others) = (&deal.hands[0], &deal.hands[1]);

    let events = evidence.tables[TABLE].client_logs[0].streams.iter().flat_map(|stream| &stream.events);
    let first_game_events: Vec<_> = events.filter(|event| event.seq <= snapshot.seq).cloned().collect();
    let last = |wanted: fn(&Kind) -> bool| {
        first_game_events.iter().rfind(|event| event.kind.as_ref().is_some_and(wanted)).unwrap().seq
    };
    let dealt = last(|kind| matches!(kind, Kind::Dealt(_)));
    let own_turn = last(|kind| matches!(kind, Kind::TurnStarted(turn) if turn.seat == 1));
    let others_turn = last(|kind| matches!(kind, Kind::TurnStarted(turn) if turn.seat == 2));
    let others_double = last(|kind| matches!(kind, Kind::Acted(acted) if acted.action.is_none()));
    let double = Some(Action { kind: Some(action::Kind::Doubling(2)), ..Default::default() });
    for seq in [dealt, own_turn, others_turn, others_double] {
        let broken = with_event_changed(&mut evidence, seq, |kind| match kind {
            Kind::Dealt(dealt) => dealt.hand = others.clone(),
            Kind::TurnStarted(turn) => turn.hand = others.clone(),
            Kind::Acted(acted) => acted.action = double.clone(),
            _ => unreachable!(),
        });
        assert_eq!(broken, [Guarantee::Privacy].into(), "in event {seq}");
    }

    // As if seat 1 had got a snapshot just after the deal.
    snapshot.seq = dealt;
    let mut leaks = |change: &dyn Fn(&mut Snapshot)| {
        let mut event = snapshot.clone();
        let Some(Kind::Snapshot(shown)) = &mut event.kind else { panic!("the log starts with {event:?}") };
        change(shown);
        evidence.tables[TABLE].client_logs[0].streams.push(StreamLog { after_seq: 0, events: vec![event] });
        let broken = evidence.broken();
        evidence.tables[TABLE].client_logs[0].streams.pop();
        broken.contains(&Guarantee::Privacy)
    };
    assert!(!leaks(&|shown| shown.view.as_mut().unwrap().hand = own.clone()));
    assert!(leaks(&|shown| shown.view.as_mut().unwrap().hand = others.clone()));
    assert!(leaks(&|shown| shown.view.as_mut().unwrap().kitty = deal.kitty.clone()));
    assert!(leaks(&|shown| shown.view.as_mut().unwrap().unseen = [("R".to_owned(), 0)].into()));
    assert!(leaks(&|shown| shown.view.as_mut().unwrap().moves = vec![Move { seat: 2, action: double.clone(), by: 0 }]));
    assert!(leaks(&|shown| shown.view.as_mut().unwrap().wilds = "7".into()));
    let open = ddz_proto::v1::OpenHand { seat: 2, hand: others.clone(), factor: 5 };
    assert!(leaks(&|shown| shown.view.as_mut().unwrap().open_hands = vec![open.clone()]));
    assert!(leaks(&|shown| shown.table.as_mut().unwrap().last_result = first_game.result.clone()));

    evidence.assert_no_violation();
    record(&mut evidence).deals[0].moves[0].set_by(r#move::Actor::Clock);
    assert_eq!(evidence.broken(), [Guarantee::Stored].into());
}

/// The table's first game.
fn record(evidence: &mut Evidence) -> &mut GameRecord {
    let log = &evidence.stored.tables[TABLE].as_ref().unwrap().log;
    let Some(Kind::Settled(result)) = &log.events[1].kind else { panic!("no result follows the snapshot") };
    evidence.stored.games.get_mut(&result.game_id).unwrap().as_mut().unwrap()
}

/// What the checker finds if seat 1 had seen event `seq` otherwise, on every reading.
fn with_event_changed(evidence: &mut Evidence, seq: i64, change: impl Fn(&mut Kind)) -> BTreeSet<Guarantee> {
    fn readings(evidence: &mut Evidence, seq: i64) -> impl Iterator<Item = &mut Kind> {
        let events = evidence.tables[TABLE].client_logs[0].streams.iter_mut().flat_map(|stream| &mut stream.events);
        events.filter(move |event| event.seq == seq).flat_map(|event| &mut event.kind)
    }
    let original: Vec<_> = readings(evidence, seq).map(|kind| kind.clone()).collect();
    readings(evidence, seq).for_each(change);
    let broken = evidence.broken();
    readings(evidence, seq).zip(original).for_each(|(kind, original)| *kind = original);
    broken
}
