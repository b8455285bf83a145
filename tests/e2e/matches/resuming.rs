//! Coming back to a table: after a drop, after losing the seat, and after a restored backup.

use std::time::SystemTime;

use ddz_harness::Service;

use super::client::*;
use crate::cluster;

#[tokio::test]
async fn after_a_restore_a_client_gets_a_snapshot_and_the_game_keeps_its_id() {
    let mut cluster = cluster().start().await;
    let ana = Player::guest(&cluster, "ana").await;
    let mut before = ana.join(create(2, brisk())).await;
    before.own_turn().await;
    let pool = cluster.postgres().pool();
    sqlx::query("CREATE TABLE backup AS SELECT id, version, log FROM match.tables").execute(&pool).await.unwrap();
    before.take_hint().await;
    let first = before.play_out().await;
    ana.standing(&cluster, v1::Board::All, 1).await;

    // The leaderboard is left as it is, like a wallet that has paid for the game.
    cluster.node_mut(Service::Match).terminate().await;
    let restore = "DELETE FROM match.outbox; DELETE FROM match.games;
                   UPDATE match.tables SET version = backup.version, log = backup.log FROM backup";
    sqlx::raw_sql(restore).execute(&pool).await.unwrap();
    cluster.start_all().await;

    let ana = ana.via(cluster.channel(Service::Match));
    let (table_id, after_seq) = (before.joined.table_id.clone(), before.seq());
    let watched = ana.watch(&table_id, after_seq).await.unwrap().message().await.unwrap().unwrap().event.unwrap();
    assert!(matches!(watched.kind, Some(Kind::Snapshot(_))) && watched.seq < after_seq, "{watched:?}");
    let mut after = ana.join(Join { after_seq, resume: true, ..to(Target::TableId(table_id)) }).await;
    let view = after.until(found!(Kind::Snapshot(snapshot) => snapshot.view.unwrap())).await;
    assert!(view.turn > 0 && !view.hand.is_empty(), "{view:?}");
    after.ask(Ask::Trustee(true)).await.unwrap();
    assert_eq!(after.settled().await.game_id, first.game_id);
}

#[tokio::test]
async fn a_restored_table_that_has_moved_past_a_client_still_sends_a_snapshot() {
    let mut cluster = cluster().start().await;
    let mut trio = Trio::playing(&cluster, brisk()).await;
    let pool = cluster.postgres().pool();
    sqlx::query("CREATE TABLE backup AS SELECT id, version, log FROM match.tables").execute(&pool).await.unwrap();
    let undone = trio.streams[0].ask(Ask::Chat("never said".into())).await.unwrap();
    cluster.node_mut(Service::Match).terminate().await;
    sqlx::query("UPDATE match.tables SET version = backup.version, log = backup.log FROM backup")
        .execute(&pool)
        .await
        .unwrap();
    cluster.start_all().await;

    let [ana, bo, cy] = trio.players.map(|player| player.via(cluster.channel(Service::Match)));
    let mut other = bo.join(Join { after_seq: undone - 1, ..Join::default() }).await;
    while other.ask(Ask::Chat("meanwhile".into())).await.unwrap() <= undone {}
    assert_eq!(other.event().await.unwrap().seq, undone, "a client that lost nothing gets no snapshot");
    let mut back = ana.join(Join { after_seq: undone, ..Join::default() }).await;
    assert!(matches!(back.event().await.unwrap().kind, Some(Kind::Snapshot(_))));

    // Nor does one that has just read the table.
    let seq = cy.look(&trio.table_id).await.unwrap().seq;
    let mut events = cy.watch(&trio.table_id, seq).await.unwrap();
    other.ask(Ask::Chat("once more".into())).await.unwrap();
    let next = events.message().await.unwrap().unwrap().event.unwrap();
    assert!(next.seq == seq + 1 && !matches!(next.kind, Some(Kind::Snapshot(_))), "{next:?}");
}

#[tokio::test]
async fn the_server_tells_its_time_on_joining_and_to_a_ping() {
    let cluster = cluster().start().await;
    let ana = Player::guest(&cluster, "ana").await;
    let started = SystemTime::now() - std::time::Duration::from_millis(1);
    let mut stream = ana.connect().await;
    stream.send(Ask::Ping(Default::default()));
    let Ok(Answer::Pong(pong)) = stream.reply().await else { panic!("no pong") };
    stream.join(create(2, brisk())).await.unwrap();
    for time in [pong.server_time, stream.joined.server_time] {
        assert!((started..=SystemTime::now()).contains(&time.unwrap().try_into().unwrap()));
    }
}

#[tokio::test]
async fn resume_never_takes_a_seat() {
    let cluster = cluster().start().await;
    for public in [true, false] {
        let mut trio = Trio::seated(&cluster, v1::CreateTableRequest { public, ..table(0, brisk()) }).await;
        let targets = [Target::TableId(trio.table_id.clone()), Target::Code(trio.streams[0].joined.code.clone())];
        let resume = |target: &Target| Join { resume: true, ..to(target.clone()) };
        assert_eq!(trio.players[1].join(resume(&targets[0])).await.joined.seat, 2);
        trio.streams[1].ask(leave()).await.unwrap();

        let mut stream = trio.players[1].connect().await;
        for target in &targets {
            assert_eq!(stream.join(resume(target)).await, refused("NOT_AT_TABLE"));
        }
        assert_eq!(stream.join(Join { resume: true, ..create(0, brisk()) }).await, refused("BAD_REQUEST"));
        assert_eq!(trio.players[0].look(&trio.table_id).await.unwrap().table.unwrap().seats.len(), 2);
    }
}

#[tokio::test]
async fn a_record_says_whether_a_player_a_bot_or_the_clock_moved() {
    let cluster = cluster().start().await;
    let ana = Player::guest(&cluster, "ana").await;
    let mut stream = ana.join(create(2, v1::Options { turn_seconds: Some(1), ..brisk() })).await;
    stream.until(found!(Kind::Acted(acted) if acted.by() == v1::Actor::Clock => ())).await;
    stream.own_turn().await;
    _ = stream.ask(Ask::Trustee(true)).await;
    let record = ana.game(&stream.settled().await.game_id).await.unwrap();
    let seen = stream.events.iter().filter_map(|event| found!(Kind::Acted(acted) => acted.by)(event.kind.clone()?));
    assert!(record.deals.iter().flat_map(|deal| &deal.moves).map(|made| made.by).eq(seen));
}
