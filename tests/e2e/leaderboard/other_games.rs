//! Results and boards that the classic game does not make, and a database shared with release 0.1.

use super::*;

/// A ranked game that seat 1, the landlord, has won.
fn result(seats: &[(&Player, i64)]) -> Settled {
    let score = |(&(player, delta), seat): (&(&Player, i64), i32)| SeatScore {
        seat,
        delta,
        player_id: player.id.clone(),
        player: Some(player.clone()),
        doubling: 3,
        bombs: 20,
        ..Default::default()
    };
    let scores = seats.iter().zip(1..).map(score).collect();
    Settled { scores, ranked: true, bombs: 80, base: 7, ..game([&bot(); 3], |_| ()) }
}

#[tokio::test]
async fn any_result_of_two_to_four_seats_that_sums_to_zero_is_stored_whole() {
    let cluster = cluster().start().await;
    let mut client = Client::of(&cluster);
    let [ana, bo, cy] = ["ana", "bo", "cy"].map(person);
    let two = Settled { settled_at: days_ago(1), ..result(&[(&ana, 5), (&bo, -5)]) };
    let four = result(&[(&ana, 6), (&bo, -1), (&cy, -2), (&bot(), -3)]);
    assert_eq!(client.settle(&[two.clone(), four.clone()]).await, 2);

    assert_eq!(client.history(&ana).await, [four, two]);
    assert_eq!(client.board(Board::Ranked, Period::AllTime).await, ["1 ana 11", "2 cy -2", "3 bo -6"]);
    assert!(client.stats(&ana).await.rating > 1500 && client.stats(&cy).await.rating < 1500);
}

#[tokio::test]
async fn no_result_makes_a_total_overflow() {
    let cluster = cluster().start().await;
    let mut client = Client::of(&cluster);
    let [ana, bo, cy] = ["ana", "bo", "cy"].map(person);
    for _ in 0..2 {
        client.settle(&[result(&[(&ana, i64::MAX), (&bo, i64::MIN), (&cy, 1)])]).await;
    }
    let expected = [format!("1 ana {}", 1_i64 << 62), "2 cy 2".into(), format!("3 bo -{}", 1_i64 << 62)];
    assert_eq!(client.board(Board::All, Period::AllTime).await, expected);
}

#[tokio::test]
async fn games_count_in_the_order_that_they_ended_whatever_their_ids() {
    let cluster = cluster().start().await;
    let mut client = Client::of(&cluster);
    let mut ratings = Vec::new();
    for ids_rise in [true, false] {
        let [ana, bo, cy] = ["ana", "bo", "cy"].map(person);
        let mut games = [4, 3, 2, 1].map(|days| {
            game([&ana, &bo, &cy], |game| {
                (game.ranked, game.landlord_won, game.settled_at) = (true, days > 2, days_ago(days))
            })
        });
        if !ids_rise {
            games.iter_mut().rev().for_each(|game| game.game_id = Uuid::now_v7().to_string());
        }
        client.settle(&games).await;
        games.reverse();
        assert_eq!(client.history(&ana).await, games);
        ratings.push(client.stats(&ana).await.rating);
    }
    assert!(ratings[0] < 1500 && ratings[0] == ratings[1], "{ratings:?}");
}

#[tokio::test]
async fn a_later_board_stays_apart_and_release_0_1_can_still_read_and_write_its_own() {
    let cluster = cluster().start().await;
    let mut client = Client::of(&cluster);
    let [ana, bo] = ["ana", "bo"].map(person);
    client.settle(&[result(&[(&ana, 5), (&bo, -5)])]).await;
    let pool = cluster.postgres().pool();
    let copy = async |table: &str, change: &str, conflict: &str| {
        let statement = format!(
            "INSERT INTO leaderboard.{table} SELECT (jsonb_populate_record(old, '{change}')).*
             FROM leaderboard.{table} old WHERE board = 0 {conflict}"
        );
        sqlx::raw_sql(sqlx::AssertSqlSafe(statement)).execute(&pool).await
    };
    let third_board = r#"{"board": 2, "score": 99}"#;
    copy("board_standings", third_board, "").await.unwrap();
    copy("histogram", third_board, "").await.unwrap();
    copy("board_standings", third_board, "").await.expect_err("a player has one row on a board");
    client.settle(&[result(&[(&ana, 5), (&bo, -5)])]).await;
    assert_eq!(client.board(Board::All, Period::AllTime).await, ["1 ana 10", "2 bo -10"]);

    let as_of_old = r#"{"board": null, "ranked": true, "name": "new"}"#;
    copy("standings", as_of_old, "ON CONFLICT (player_id, ranked) DO UPDATE SET name = excluded.name").await.unwrap();
    assert_eq!(client.board(Board::Ranked, Period::AllTime).await, ["1 new 10", "2 new -10"]);
    let seen = "SELECT (SELECT count(*) FROM leaderboard.standings),
        (SELECT count(*) FROM leaderboard.board_standings WHERE score = 99),
        (SELECT min(score) FROM leaderboard.lines_near(true, 0, 0, NULL, 99, 0, 0, 9))";
    assert_eq!(sqlx::query_as::<_, (i64, i64, i64)>(seen).fetch_one(&pool).await.unwrap(), (4, 2, -10));
}
