//! Dropping, coming back and walking out.

use ddz_harness::eventually;

use super::client::*;
use crate::cluster;

#[tokio::test]
async fn the_others_see_a_player_drop_and_return_to_the_same_seat() {
    let cluster = cluster().start().await;
    let Trio { players, streams: [mut ana, bo, _cy], table_id } = Trio::playing(&cluster, brisk()).await;
    let mut second_device = players[1].join(to(Target::Code(bo.joined.code.clone()))).await;
    assert_eq!(second_device.joined.seat, 2);
    let hand = second_device.until(found!(Kind::Dealt(dealt) => dealt.hand)).await;
    drop((bo, second_device));
    let change = ana.until(found!(Kind::PresenceChanged(change) => change)).await;
    assert_eq!(change, v1::PresenceChanged { seat: 2, offline: true });
    assert!(!players[0].look(&table_id).await.unwrap().table.unwrap().seats[1].trustee);

    let found = players[1].matches().find_table(v1::FindTableRequest {}).await.unwrap().into_inner();
    assert_eq!((found.table_id, found.seat), (table_id, 2));
    let mut back = Player::nobody(&cluster).join(Join { token: players[1].token.clone(), ..Join::default() }).await;
    assert_eq!(back.until(found!(Kind::Dealt(dealt) => dealt.hand)).await, hand);
    assert!(!ana.until(found!(Kind::PresenceChanged(change) => change.offline)).await);
}

#[tokio::test]
async fn a_dead_client_loses_its_seat_while_connected_friends_wait() {
    let cluster = cluster().args(["--seat-timeout", "200ms"]).start().await;
    let Trio { players, streams: [mut ana, bo, _cy], table_id } = Trio::seated(&cluster, table(0, brisk())).await;
    drop(bo);
    assert_eq!(
        ana.until(found!(Kind::Left(left) => left)).await,
        v1::Left { seat: 2, mid_game: false, timed_out: true, host_seat: 1 }
    );
    let seats = players[0].look(&table_id).await.unwrap().table.unwrap().seats;
    assert_eq!(seats.iter().map(|held| held.seat).collect::<Vec<_>>(), [1, 3]);
    players[1].matches().create_table(table(0, brisk())).await.unwrap();
}

#[tokio::test]
async fn a_seat_left_in_mid_game_is_finished_by_a_bot_and_still_scored() {
    let cluster = cluster().start().await;
    let mut trio = Trio::playing(&cluster, brisk()).await;
    let [ana, bo, cy] = &mut trio.streams;
    bo.ask(leave()).await.unwrap();
    assert_eq!(bo.join(to(Target::Code(ana.joined.code.clone()))).await, refused("TABLE_FULL"));
    bo.join(create(0, brisk())).await.unwrap();

    let (game, _) = tokio::join!(ana.play_out(), cy.play_out());
    assert_eq!(trio.players[1].standing(&cluster, v1::Board::All, 1).await.score, game.scores[1].delta);
    assert_eq!(trio.players[0].look(&trio.table_id).await.unwrap().table.unwrap().seats.len(), 2);
    assert_eq!(trio.players[1].look(&bo.joined.table_id).await.unwrap().view.unwrap().seat, 1);
}

#[tokio::test]
async fn when_everyone_leaves_or_vanishes_the_game_ends_and_the_table_is_freed() {
    let cluster = cluster().args(["--seat-timeout", "200ms"]).start().await;
    let mut leavers = Trio::playing(&cluster, v1::Options::default()).await;
    for player in &leavers.players {
        player.matches().leave_table(v1::LeaveTableRequest { table_id: leavers.table_id.clone() }).await.unwrap();
    }
    leavers.streams[0].until(found!(Kind::Left(left) if left.mid_game => ())).await;
    let vanisher = Player::guest(&cluster, "di").await;
    drop(vanisher.join(create(2, v1::Options { turn_seconds: Some(1), ..brisk() })).await);

    for player in leavers.players.iter().chain([&vanisher]) {
        player.standing(&cluster, v1::Board::All, 1).await;
    }
    let pool = cluster.postgres().pool();
    let open =
        async || sqlx::query_scalar::<_, i64>("SELECT count(*) FROM match.tables").fetch_one(&pool).await.unwrap();
    eventually("both tables are freed", async || (open().await == 0).then_some(())).await;
}
