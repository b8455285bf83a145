//! Nobody is left waiting at a table that will never start.

use std::time::Duration;

use ddz_harness::{Cluster, eventually};
use futures_util::future::join_all;

use super::client::*;
use crate::cluster;

async fn matched(cluster: &Cluster) -> Vec<Stream> {
    let join = || Join { wait_for_ready: true, ..to(Target::QuickMatch(Default::default())) };
    let mut streams =
        join_all(["ana", "bo", "cy"].map(async |name| Player::guest(cluster, name).await.join(join()).await)).await;
    streams.sort_by_key(|stream| stream.joined.seat);
    streams
}

fn remove(seat: i32) -> Ask {
    Ask::RemovePlayer(v1::play_request::RemovePlayer { seat })
}

#[tokio::test]
async fn a_bot_takes_the_seat_of_one_who_leaves_a_quick_match() {
    let cluster = cluster().args(["--quick-match-wait", "1h"]).start().await;
    let mut streams = matched(&cluster).await;
    streams[1].ask(leave()).await.unwrap();
    let seated = streams[0].until(found!(Kind::Seated(seated) if seated.player.as_ref()?.bot => seated.seat)).await;
    assert_eq!(seated, 2);
    streams[0].until(found!(Kind::Dealt(_) => ())).await;
}

#[tokio::test]
async fn a_quick_match_whose_players_are_all_killed_deals_nothing() {
    let cluster = cluster().args(["--quick-match-wait", "1h"]).start().await;
    drop(matched(&cluster).await);
    let pool = cluster.postgres().pool();
    let count = async |query| sqlx::query_scalar::<_, i64>(query).fetch_one(&pool).await.unwrap();
    eventually("the table closes", async || (count("SELECT count(*) FROM match.tables").await == 0).then_some(()))
        .await;
    assert_eq!(count("SELECT count(*) FROM match.games").await, 0);
}

#[tokio::test]
async fn an_idle_player_loses_a_seat_at_a_full_public_table_at_the_stated_time() {
    let cluster = cluster().args(["--ready-timeout", "3s"]).start().await;
    let mut trio = Trio::seated(&cluster, v1::CreateTableRequest { public: true, ..table(0, brisk()) }).await;
    for ready in [0, 2] {
        trio.streams[ready].ask(Ask::Ready(true)).await.unwrap();
    }
    let room = trio.players[0].look(&trio.table_id).await.unwrap().table.unwrap();
    assert_eq!(room.ready_seconds, 3);

    let left = trio.streams[1].until(found!(Kind::Left(left) => left)).await;
    assert_eq!((left.seat, left.timed_out), (2, true));
    assert!(std::time::SystemTime::now() >= room.ready_by.unwrap().try_into().unwrap());
    trio.streams[0].ask(Ask::AddBot(Default::default())).await.unwrap();
    trio.streams[2].until(found!(Kind::Dealt(_) => ())).await;
}

#[tokio::test]
async fn nothing_is_dealt_until_an_offline_player_is_back() {
    let cluster = cluster().start().await;
    let Trio { players, streams: [mut ana, mut bo, mut cy], table_id } =
        Trio::seated(&cluster, table(0, brisk())).await;
    bo.ask(Ask::Ready(true)).await.unwrap();
    drop(bo);
    ana.until(found!(Kind::PresenceChanged(change) if change.offline => ())).await;
    ana.ask(Ask::Ready(true)).await.unwrap();
    cy.ask(Ask::Ready(true)).await.unwrap();
    assert_eq!(players[0].look(&table_id).await.unwrap().table.unwrap().phase(), v1::Phase::Waiting);
    players[1].join(Join::default()).await.until(found!(Kind::Dealt(_) => ())).await;
}

#[tokio::test]
async fn whoever_made_a_table_removes_a_player_between_games() {
    let cluster = cluster().replicas(2).start().await;
    let mut trio = Trio::seated(&cluster, table(0, brisk())).await;
    assert_eq!(trio.streams[0].joined.table.as_ref().unwrap().host_seat, 1);
    assert_eq!(trio.streams[1].ask(remove(3)).await, refused("NOT_HOST"));
    for seat in [-1, 0, 1, 4, 5] {
        assert_eq!(trio.streams[0].ask(remove(seat)).await, refused("BAD_REQUEST"), "seat {seat}");
    }
    trio.ready().await;
    assert_eq!(trio.streams[0].ask(remove(3)).await, refused("WRONG_PHASE"));
    trio.play_out().await;

    let request = v1::RemovePlayerRequest { table_id: trio.table_id.clone(), seat: 3 };
    trio.players[0].via(cluster.replica(1).channel()).matches().remove_player(request).await.unwrap();
    let left = trio.streams[2].until(found!(Kind::Left(left) => left)).await;
    assert_eq!(left, v1::Left { seat: 3, mid_game: false, timed_out: false, host_seat: 1 });
    trio.players[2].matches().create_table(table(0, brisk())).await.unwrap();
}

#[tokio::test]
async fn a_wait_on_one_device_outlives_a_wait_on_another() {
    let cluster = cluster().args(["--quick-match-wait", "1h"]).start().await;
    let ana = Player::guest(&cluster, "ana").await;
    let mut first = ana.connect().await;
    first.send(Ask::Join(Box::new(to(Target::QuickMatch(Default::default())))));

    let mut impatient = tonic::Request::new(v1::QuickMatchRequest::default());
    impatient.set_timeout(Duration::from_millis(600));
    ana.matches().quick_match(impatient).await.unwrap_err();
    let broken = ana.connect().await;
    broken.send(Ask::Join(Box::new(to(Target::QuickMatch(Default::default())))));
    tokio::time::sleep(Duration::from_millis(600)).await;
    drop(broken);
    tokio::time::sleep(Duration::from_millis(600)).await;

    let others = ["bo", "cy"]
        .map(async |name| Player::guest(&cluster, name).await.join(to(Target::QuickMatch(Default::default()))).await);
    let (answer, others) = tokio::join!(first.reply(), join_all(others));
    answer.unwrap();
    assert_eq!(first.joined.table_id, others[0].joined.table_id);
}
