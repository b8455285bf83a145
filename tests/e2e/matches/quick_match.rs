//! The queue, and ranked games.

use ddz_harness::{Cluster, eventually};

use super::client::*;
use crate::cluster;

fn quick_match(wait_for_ready: bool) -> Ask {
    Ask::Join(Box::new(Join { wait_for_ready, ..to(Target::QuickMatch(Default::default())) }))
}

async fn until_queued(cluster: &Cluster, count: i64) {
    let pool = cluster.postgres().pool();
    let fresh = "SELECT count(*) FROM match.tickets WHERE seen_at > now() - interval '4 s'";
    let queued = async || sqlx::query_scalar::<_, i64>(fresh).fetch_one(&pool).await.unwrap();
    eventually("the queue has that length", async || (queued().await == count).then_some(())).await;
}

#[tokio::test]
async fn three_people_on_two_replicas_play_a_ranked_game() {
    let cluster = cluster().replicas(2).args(["--quick-match-wait", "1h"]).start().await;
    let (mut players, mut streams) = (Vec::new(), Vec::new());
    for number in 0..3 {
        let player = Player::guest(&cluster, "ana").await.via(cluster.replica(number % 2).channel());
        streams.push(player.connect().await);
        // The first asks to wait and then never gets ready.
        streams[number].send(quick_match(number == 0));
        players.push(player);
    }
    for stream in &mut streams {
        stream.reply().await.unwrap();
    }
    let room = streams[0].joined.table.clone().unwrap();
    let options = room.options.unwrap();
    assert!(room.ranked && streams.iter().all(|stream| stream.joined.table_id == room.table_id));
    assert_eq!((options.cap, options.turn_seconds, options.bot_level()), (Some(64), Some(20), v1::BotLevel::Normal));

    let game = futures_util::future::join_all(streams.iter_mut().map(Stream::play_out)).await.remove(0);
    assert!(game.ranked);
    for (player, stream) in players.iter().zip(&streams) {
        let (entry, delta) =
            (player.standing(&cluster, v1::Board::Ranked, 1).await, game.scores[stream.joined.seat as usize - 1].delta);
        assert_eq!((entry.score, entry.rating > 1500), (delta, delta > 0));
    }
    streams[0].ask(leave()).await.unwrap();
    assert!(!players[1].look(&room.table_id).await.unwrap().table.unwrap().ranked);
}

#[tokio::test]
async fn bots_fill_the_table_after_the_wait_and_the_game_is_not_ranked() {
    let cluster = cluster().args(["--quick-match-wait", "300ms"]).start().await;
    let ana = Player::guest(&cluster, "ana").await;
    let matched = ana.matches().quick_match(v1::QuickMatchRequest::default()).await.unwrap().into_inner();
    let room = ana.look(&matched.table_id).await.unwrap().table.unwrap();
    let bots = room.seats.iter().filter(|held| held.player.as_ref().unwrap().bot).count();
    assert_eq!((bots, room.ranked, room.phase()), (2, false, v1::Phase::Bidding));
    assert_eq!(reason(ana.matches().quick_match(v1::QuickMatchRequest::default()).await), "ALREADY_SEATED");
}

#[tokio::test]
async fn a_wait_ends_by_leave_by_cancel_or_by_hanging_up() {
    let cluster = cluster().args(["--quick-match-wait", "1h"]).start().await;
    let ana = Player::guest(&cluster, "ana").await;
    let mut stream = ana.connect().await;
    stream.send(quick_match(false));
    assert_eq!(stream.ask(leave()).await, refused("CANCELLED"));
    stream.reply().await.unwrap();
    until_queued(&cluster, 0).await;

    stream.send(quick_match(false));
    until_queued(&cluster, 1).await;
    assert!(ana.matches().cancel_quick_match(v1::CancelQuickMatchRequest {}).await.unwrap().into_inner().cancelled);
    assert_eq!(stream.reply().await.unwrap_err().reason, "CANCELLED");

    stream.send(quick_match(false));
    until_queued(&cluster, 1).await;
    drop(stream);
    until_queued(&cluster, 0).await;
    assert!(!ana.matches().cancel_quick_match(v1::CancelQuickMatchRequest {}).await.unwrap().into_inner().cancelled);
}
