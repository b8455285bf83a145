//! Restarts, resuming, replicas, and services that are away.

use ddz_harness::{Layout, Service, eventually};

use super::client::*;
use crate::cluster;

#[tokio::test]
async fn after_kill_9_the_game_goes_on_with_no_gap_or_repeat() {
    let mut cluster = cluster().start().await;
    let ana = Player::guest(&cluster, "ana").await;
    let mut before = ana.join(create(2, brisk())).await;
    before.own_turn().await;
    let (action, turn) = (before.hints().await.remove(0), before.seq());
    let acknowledged = before.ask(on_turn(Ask::Act(action.clone()), turn)).await;
    cluster.node_mut(Service::Match).restart().await;

    let ana = ana.via(cluster.channel(Service::Match));
    let table_id = before.joined.table_id.clone();
    let mut after = ana.join(Join { after_seq: turn, ..to(Target::TableId(table_id.clone())) }).await;
    assert_eq!(after.ask(on_turn(Ask::Act(action), turn)).await, acknowledged);
    let settled = after.play_out().await;

    let mut replayed = ana.watch(&table_id, 0).await.unwrap();
    for seen in before.events.iter().chain(&after.events) {
        assert_eq!(replayed.message().await.unwrap().unwrap().event.as_ref(), Some(seen));
    }
    cluster.node_mut(Service::Match).restart().await;
    assert_eq!(ana.standing(&cluster, v1::Board::All, 1).await.score, settled.scores[0].delta);
}

#[tokio::test]
async fn an_old_point_resumes_with_a_snapshot_and_the_previous_result() {
    let cluster = cluster().start().await;
    let ana = Player::guest(&cluster, "ana").await;
    let mut stream = ana.join(create(2, brisk())).await;
    let first = stream.play_out().await;
    let settled_at = stream.seq();
    stream.ask(Ask::Ready(true)).await.unwrap();

    let mut late = ana.join(Join { after_seq: 3, ..Join::default() }).await;
    let snapshot = late.event().await.unwrap();
    assert!(snapshot.seq == settled_at - 1 && matches!(snapshot.kind, Some(Kind::Snapshot(_))), "{snapshot:?}");
    assert_eq!(late.settled().await, first);
    assert_eq!(late.own_turn().await, stream.own_turn().await);
    assert_eq!(reason(ana.watch(&stream.joined.table_id, -1).await), "BAD_REQUEST");
}

#[tokio::test]
async fn any_replica_serves_any_table_and_streams_outlive_its_owner() {
    let mut cluster = cluster().replicas(3).start().await;
    let ana = Player::guest(&cluster, "ana").await;
    let table_id = ana.matches().create_table(table(2, brisk())).await.unwrap().into_inner().table_id;
    let elsewhere = Player { language: "zh", ..ana.via(cluster.replica(1).channel()) };
    let mut stream = elsewhere.join(to(Target::TableId(table_id))).await;

    stream.own_turn().await;
    stream.send(play("banana"));
    assert!(stream.reply().await.unwrap_err().message.contains("不是牌"));
    stream.take_hint().await;
    stream.own_turn().await;
    let turn = stream.seq();
    assert!(cluster.replica_mut(0).terminate().await.success());

    let extended = stream.until(found!(Kind::DeadlineExtended(extended) => extended)).await;
    let action = stream.hints().await.remove(0);
    assert_eq!((extended.seat, stream.ask(on_turn(Ask::Act(action), turn)).await), (1, Ok(turn + 2)));
    stream.play_out().await;
}

#[tokio::test]
async fn games_go_on_without_bots_or_leaderboard_and_no_score_is_lost() {
    let mut cluster = cluster().layout(Layout::Split).start().await;
    cluster.node_mut(Service::Bot).kill();
    cluster.node_mut(Service::Leaderboard).kill();
    let ana = Player::guest(&cluster, "ana").await;
    let settled = ana.join(create(2, brisk())).await.play_out().await;
    let node = cluster.node(Service::Match);
    assert!(node.metric("ddz_bot_fallbacks_total").await > 0.0);
    eventually("the game counts as unsettled", async || {
        (node.metric("ddz_unsettled_games").await == 1.0).then_some(())
    })
    .await;

    cluster.node_mut(Service::Match).kill();
    cluster.start_all().await;
    assert_eq!(ana.standing(&cluster, v1::Board::All, 1).await.score, settled.scores[0].delta);
}

#[tokio::test]
async fn nothing_is_acknowledged_or_streamed_before_it_is_stored() {
    let cluster = cluster().start().await;
    let mut trio = Trio::playing(&cluster, brisk()).await;
    let (first, _) = trio.next_turn().await;
    let turn = trio.streams[first].seq();
    let pool = cluster.postgres().pool();
    let refuse_writes = "ALTER TABLE match.tables ADD CONSTRAINT full_disk CHECK (false) NOT VALID";
    sqlx::query(refuse_writes).execute(&pool).await.unwrap();
    assert_eq!(trio.streams[first].ask(bid(3)).await, refused("UNAVAILABLE"));
    assert_eq!(trio.players[0].look(&trio.table_id).await.unwrap().seq, turn);

    sqlx::query("ALTER TABLE match.tables DROP CONSTRAINT full_disk").execute(&pool).await.unwrap();
    assert_eq!(trio.streams[first].ask(bid(1)).await, Ok(turn + 1));
    let acted = trio.streams[(first + 1) % 3].until(found!(Kind::Acted(acted) => acted)).await;
    assert_eq!(Ask::Act(acted.action.unwrap()), bid(1));
}

#[tokio::test]
async fn a_table_from_a_later_release_is_left_for_a_replica_that_can_read_it() {
    let mut cluster = cluster().start().await;
    Player::guest(&cluster, "ana").await.matches().create_table(table(0, brisk())).await.unwrap();
    cluster.node_mut(Service::Match).terminate().await;
    let pool = cluster.postgres().pool();
    sqlx::query(r"UPDATE match.tables SET log = log || '\x7f'::bytea").execute(&pool).await.unwrap();
    cluster.start_all().await;

    let state = "SELECT epoch, owner IS NULL FROM match.tables ORDER BY id LIMIT 1";
    let given_back = async || sqlx::query_as::<_, (i64, bool)>(state).fetch_one(&pool).await.unwrap() == (2, true);
    eventually("the table is tried and given back", async || given_back().await.then_some(())).await;
    Player::guest(&cluster, "bo").await.join(create(2, brisk())).await.play_out().await;
    assert!(given_back().await && cluster.logs().contains("cannot load a table"));
}

#[tokio::test]
async fn a_move_never_scans_the_other_tables() {
    let mut cluster = cluster().start().await;
    let mut stream = Player::guest(&cluster, "ana").await.join(create(2, brisk())).await;
    let pool = cluster.postgres().pool();
    // Statistics that show a tiny table tempt Postgres into a plan that would stay when it has grown.
    sqlx::query("ANALYZE match.tables").execute(&pool).await.unwrap();
    stream.play_out().await;
    cluster.node_mut(Service::Match).terminate().await;

    let counts = "SELECT seq_scan, n_tup_upd FROM pg_stat_user_tables WHERE relid = 'match.tables'::regclass";
    let (scans, updates) = eventually("Postgres has counted the moves", async || {
        let (scans, updates): (i64, i64) = sqlx::query_as(counts).fetch_one(&pool).await.unwrap();
        (updates >= 10).then_some((scans, updates))
    })
    .await;
    assert!(scans < 10, "{scans} scans for {updates} updates");
}
