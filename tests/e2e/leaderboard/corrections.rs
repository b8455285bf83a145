//! Voiding games, unlisting players and rebuilding.

use ddz_harness::Layout;
use ddz_proto::v1::GetStandingRequest;
use futures_util::future::join_all;
use rand::RngExt;

use super::played::{Style, Tables, crowd};
use super::*;

/// All that can be read about these people, with equals in the order of their names.
async fn everything(client: &mut Client, people: &[(Player, Style)]) -> (Vec<Vec<Entry>>, Vec<GetPlayerStatsResponse>) {
    let (mut boards, mut stats) = (Vec::new(), Vec::new());
    for board in [Board::All, Board::Ranked] {
        for period in [Period::AllTime, Period::Day, Period::Week, Period::Month] {
            for at in [None, days_ago(40), days_ago(80)] {
                let (board, period) = (board.into(), period.into());
                let mut entries = client.read(GetLeaderboardRequest { board, period, at, ..Default::default() }).await;
                entries.sort_by_key(|entry| entry.player.clone().unwrap().name);
                boards.push(entries);
            }
        }
    }
    for (player, _) in people {
        stats.push(client.stats(player).await);
    }
    (boards, stats)
}

/// Games of today and of two earlier months.
fn season(people: &[(Player, Style)], games: usize) -> Tables {
    let mut tables = Tables::new(4);
    tables.mingle(people, games);
    for game in &mut tables.games {
        (game.ranked, game.scores[0].bombs) = (tables.random.random(), game.bombs);
        game.settled_at = [game.settled_at, days_ago(40), days_ago(80)][tables.random.random_range(0..3)];
    }
    tables
}

#[tokio::test]
async fn voided_games_are_as_if_never_played_however_often_they_are_voided() {
    let (cluster, other) = tokio::join!(cluster().layout(Layout::AllInOne).replicas(2).start(), cluster().start());
    let (mut client, mut control) = (Client::of(&cluster), Client::of(&other));
    let people = crowd(12);
    let games = season(&people, 150).games;
    let (kept, voided) = games.split_at(100);
    control.settle(kept).await;
    client.settle(kept).await;
    client.settle(&voided[..40]).await;
    assert_ne!(everything(&mut client, &people).await, everything(&mut control, &people).await);

    // The last ten are voided before they arrive.
    let voids = (0..6).map(async |n| Client::at(cluster.replica(n % 2)).void(&voided[n * 5 % 15..]).await);
    join_all(voids).await;
    assert_eq!(client.settle(&games).await, 0);
    assert_eq!(everything(&mut client, &people).await, everything(&mut control, &people).await);
    assert_eq!(client.history(&people[0].0).await, control.history(&people[0].0).await);
    assert_eq!(client.rebuild().await, [12, 0, 0]);

    client.void(kept).await;
    let (boards, stats) = everything(&mut client, &people).await;
    assert!(boards.concat().is_empty() && stats.iter().all(|own| (own.games, own.score, own.rating) == (0, 0, 1500)));
}

#[tokio::test]
async fn a_game_that_release_0_1_counted_can_be_voided_and_its_rating_outlives_a_rebuild() {
    let cluster = cluster().start().await;
    let mut client = Client::of(&cluster);
    let [ana, bo, cy] = ["ana", "bo", "cy"].map(person);
    let games = [(); 3].map(|()| game([&ana, &bo, &cy], |game| game.ranked = true));
    client.settle(&games).await;
    let as_of_old = "DELETE FROM leaderboard.head_to_head; UPDATE leaderboard.seats
        SET rating_change = NULL, uncertainty_change = NULL, against_newcomers = NULL, withheld = NULL";
    sqlx::raw_sql(as_of_old).execute(&cluster.postgres().pool()).await.unwrap();
    assert_eq!(client.rebuild().await, [3, 0, 0]);

    client.void(&games[1..]).await;
    let rating = client.stats(&ana).await.rating;
    assert!(rating.abs_diff(1535) <= 10, "one win gives 1535, and the estimate is {rating}");
    client.void(&games).await;
    assert_eq!(client.stats(&ana).await.rating, 1500);
}

#[tokio::test]
async fn an_unlisted_player_plays_on_unseen_and_comes_back_whole() {
    let cluster = cluster().start().await;
    let mut client = Client::of(&cluster);
    let [ana, bo, cy] = ["ana", "bo", "cy"].map(person);
    let ranked = |at| game([&ana, &bo, &cy], |game| (game.ranked, game.settled_at) = (true, at));
    client.settle(&[ranked(days_ago(1)), ranked(days_ago(0))]).await;
    client.set_listed(&ana, false).await;
    client.set_listed(&ana, false).await;
    client.settle(&[ranked(days_ago(0))]).await;
    let ana = client.register(&ana, "Ana").await;
    assert_eq!(client.rebuild().await, [3, 0, 0]);

    let yesterday = GetLeaderboardRequest { period: Period::Day.into(), at: days_ago(1), ..Default::default() };
    assert_eq!(lines(client.read(yesterday.clone()).await), ["1 bo -1", "1 cy -1"]);
    for board in [Board::All, Board::Ranked] {
        assert_eq!(client.board(board, Period::Day).await, ["1 bo -2", "1 cy -2"]);
    }
    let own = GetStandingRequest { player_id: ana.id.clone(), ..Default::default() };
    assert_eq!(refusal(client.public.get_standing(own).await.unwrap_err()).1, "PLAYER_NOT_FOUND");
    let stats = client.stats(&ana).await;
    assert_eq!((stats.score, stats.ranked_games), (6, 3));

    client.set_listed(&ana, true).await;
    assert_eq!(client.board(Board::Ranked, Period::AllTime).await, ["1 Ana 6", "2 bo -3", "2 cy -3"]);
    assert_eq!(lines(client.read(yesterday).await), ["1 Ana 2", "2 bo -1", "2 cy -1"]);
    assert_eq!(client.stats(&ana).await, stats);
}

#[tokio::test]
async fn a_rebuild_mends_damaged_boards_while_games_arrive_and_leaves_sound_ones_alone() {
    let (cluster, other) = tokio::join!(cluster().start(), cluster().start());
    let (mut client, mut control) = (Client::of(&cluster), Client::of(&other));
    let people = crowd(30);
    // Enough seats for a rebuild to take several steps.
    let games = season(&people, 1500).games;
    let (earlier, later) = games.split_at(1400);
    for client in [&mut client, &mut control] {
        for batch in earlier.chunks(200) {
            client.settle(batch).await;
        }
        client.register(&people[0].0, "renamed").await;
    }
    let in_order = client.entries(Board::All, Period::Day).await;
    assert_eq!(client.rebuild().await, [30, 0, 0]);
    assert_eq!(client.entries(Board::All, Period::Day).await, in_order);

    let damage = "DELETE FROM leaderboard.past_tallies; DELETE FROM leaderboard.histogram WHERE period = 1;
        DELETE FROM leaderboard.board_standings WHERE name = 'p1';
        UPDATE leaderboard.board_standings SET score = 9999, week_wins = 0, rating = 2000 WHERE name = 'renamed' AND ranked;
        UPDATE leaderboard.board_standings SET games = 1, bombs = -1 WHERE name = 'p2'";
    sqlx::raw_sql(damage).execute(&cluster.postgres().pool()).await.unwrap();
    let later: Vec<_> = later.iter().map(|game| Settled { ranked: false, ..game.clone() }).collect();
    let mut feed = client.clone();
    let arrivals = async {
        for batch in later.chunks(10) {
            feed.settle(batch).await;
        }
    };
    assert_eq!(tokio::join!(client.rebuild(), arrivals).0, [30, 3, 0]);
    control.settle(&later).await;
    assert_eq!(everything(&mut client, &people).await, everything(&mut control, &people).await);
}
