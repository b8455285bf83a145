//! A table whose seats and games were given, stored in format 2.

use ddz_harness::Service;
use ddz_table::testing::FixedEnvironment;
use ddz_table::{Arrangement, Founding, Person, Settings, Who};
use uuid::Uuid;

use super::client::*;
use crate::cluster;

#[tokio::test]
async fn an_arranged_table_plays_its_games_through_a_restart_and_closes() {
    let mut cluster = cluster().start().await;
    let ana = Player::guest(&cluster, "ana").await;
    let person = Person { id: ana.id.parse().unwrap(), name: "ana".into(), registered: false };
    let seats = vec![Who::Bot, Who::Person(person.into()), Who::Bot];
    let settings = Settings { bot_delay_ms: 0, ..Settings::default() };
    let founding = Founding::arranged(
        settings,
        seats,
        Arrangement { games: 2, seeds: vec![[7; 32], [8; 32]], ..Default::default() },
    );
    let (id, long_ago) = (Uuid::now_v7(), FixedEnvironment { now: 0, ..Default::default() });
    let history = founding.open(id, "K7QM2P", &long_ago).unwrap();
    let log = ddz_stored::write_table(&history).bytes;
    assert_eq!(log[0], 2);
    let insert = sqlx::query("INSERT INTO match.tables VALUES ($1, 'K7QM2P', false, false, NULL, 1, $2, $3)");
    insert.bind(id).bind(history.table().room.seq as i64).bind(log).execute(&cluster.postgres().pool()).await.unwrap();

    let back = || Join { resume: true, ..to(Target::TableId(id.to_string())) };
    let mut stream = ana.join(back()).await;
    stream.own_turn().await;
    stream.take_hint().await;
    let after_seq = stream.seq();
    cluster.node_mut(Service::Match).restart().await;

    let ana = ana.via(cluster.channel(Service::Match));
    let mut stream = ana.join(Join { after_seq, ..back() }).await;
    let first = stream.play_out().await;
    stream.ask(Ask::Ready(true)).await.unwrap();
    let second = stream.play_out().await;
    assert_eq!([first, second].map(|game| game.reveal.unwrap().server_seed), ["07".repeat(32), "08".repeat(32)]);
    stream.until(found!(Kind::Closed(_) => ())).await;
    ana.standing(&cluster, v1::Board::All, 2).await;
}
