//! Simulations of thrown games among honest ones. `--nocapture` prints the figures that docs/leaderboard.md gives.

use std::collections::HashSet;

use ddz_proto::internal::RankPairsRequest;
use ddz_proto::v1::{ListOddPairsRequest, ListOddPairsResponse, OddPair};

use super::played::{Style, Tables, crowd};
use super::*;

async fn withheld(cluster: &Cluster) -> HashSet<String> {
    let query = sqlx::query_scalar("SELECT game_id::text FROM leaderboard.seats WHERE withheld");
    query.fetch_all(&cluster.postgres().pool()).await.unwrap().into_iter().collect()
}

#[tokio::test]
async fn ten_thrown_games_earn_neither_a_place_nor_a_rating() {
    let cluster = cluster().start().await;
    let (mut client, mut tables) = (Client::of(&cluster), Tables::new(1));
    tables.mingle(&crowd(9), 12);
    tables.deliver(&mut client, 200).await;
    let honest = client.entries(Board::Ranked, Period::Day).await;

    for (style, fresh_guests) in [Style::Throws, Style::ThrowsQuietly].into_iter().flat_map(|s| [(s, false), (s, true)])
    {
        let mut failed = 0;
        for attempt in 0..10 {
            let [cheat, mut one, mut other] = ["cheat", "one", "other"].map(person);
            for _ in 0..10 {
                tables.play([(&cheat, Style::Collects), (&one, style), (&other, style)]);
                if fresh_guests {
                    [one, other] = ["one", "other"].map(person);
                }
            }
            // The verdict must not depend on how the games were batched.
            let games = tables.deliver(&mut client, [1, 4, 10][attempt % 3]).await;
            let stats = client.stats(&cheat).await;
            assert_eq!((stats.games, stats.score), (10, games.iter().map(|game| game.scores[0].delta).sum()));
            failed += usize::from((stats.rating, stats.ranked_games) == (1500, 0));
        }
        println!("{style:?}, fresh guests each game: {fresh_guests}: {failed} of 10 attempts earned nothing");
        assert_eq!(failed, 10);
    }
    assert_eq!(client.entries(Board::Ranked, Period::Day).await, honest);
    assert_eq!(client.rebuild().await[1], 0);
}

#[tokio::test]
async fn a_lucky_run_counts_again_once_the_friends_play_on() {
    let cluster = cluster().start().await;
    let mut client = Client::of(&cluster);
    let [ana, bo, cy] = ["ana", "bo", "cy"].map(person);
    let result = |won| game([&ana, &bo, &cy], |game| (game.ranked, game.landlord_won) = (true, won));
    client.settle(&[true; 7].map(result)).await;
    assert_eq!(client.board(Board::Ranked, Period::Week).await, ["1 ana 14", "2 bo -7", "2 cy -7"]);

    let eighth = [result(true)];
    client.settle(&eighth).await;
    assert!(client.board(Board::Ranked, Period::Week).await.is_empty());
    let request = ListPlayerGamesRequest { player_id: bo.id.clone(), ..Default::default() };
    assert_eq!(client.public.list_player_games(request).await.unwrap().into_inner().withheld_game_ids.len(), 8);

    let loss = [result(false)];
    client.settle(&loss).await;
    assert_eq!(client.board(Board::Ranked, Period::Week).await, ["1 ana 14", "2 bo -7", "2 cy -7"]);
    assert_eq!(client.stats(&ana).await.ranked_games, 9);

    // A void game is no part of a record either.
    client.void(&loss).await;
    assert_eq!(client.stats(&ana).await.ranked_games, 0);
    client.void(&eighth).await;
    assert_eq!(client.stats(&ana).await.ranked_games, 7);
}

#[tokio::test]
async fn honest_friends_and_strangers_keep_their_games() {
    use Style::{Easy, Normal};
    const GROUPS: usize = 100;
    let cluster = cluster().start().await;
    let (mut client, mut tables) = (Client::of(&cluster), Tables::new(12));
    for styles in [[Normal; 3], [Normal, Normal, Easy], [Normal, Easy, Easy]] {
        let groups: Vec<_> = (0..GROUPS).map(|_| styles.map(|style| (person("friend"), style))).collect();
        let (mut games, mut hurt) = (Vec::new(), Vec::new());
        for _ in 0..3 {
            groups.iter().for_each(|friends| tables.mingle(friends, 10));
            games.extend(tables.deliver(&mut client, 200).await);
            let withheld = withheld(&cluster).await;
            let theirs = games.iter().filter(|game| withheld.contains(&game.game_id));
            let group = |game: &Settled| game.scores.iter().map(|seat| seat.player_id.clone()).min();
            hurt.push(theirs.map(group).collect::<HashSet<_>>().len());
        }
        println!("{styles:?}: of {GROUPS} groups, {hurt:?} have a game withheld after 10, 20 and 30 games");
        assert!(hurt.iter().all(|&groups| groups <= 2));
    }
    tables.mingle(&crowd(150), 2000);
    let games = tables.deliver(&mut client, 200).await;
    let withheld = withheld(&cluster).await;
    let lost = games.iter().filter(|game| withheld.contains(&game.game_id)).count();
    println!("strangers: {lost} of {} games are withheld", games.len());
    assert!(lost <= games.len() / 200);
}

#[tokio::test]
async fn planted_colluders_are_the_oddest_pairs() {
    let cluster = cluster().start().await;
    let (mut client, mut tables) = (Client::of(&cluster), Tables::new(13));
    let people = crowd(150);
    tables.mingle(&people, 2000);
    people[30..].chunks(3).for_each(|friends| tables.mingle(friends, 30));
    // Ten pairs of those same people. One loses 12 games as the landlord to the other, beside changing strangers.
    let mut planted: Vec<_> = people[..20].chunks(2).map(|pair| (&pair[0].0, &pair[1].0)).collect();
    for (pair, &(winner, loser)) in planted.iter().enumerate() {
        for (stranger, style) in &people[20 + 10 * pair..][..12] {
            tables.play([(winner, Style::Normal), (loser, Style::Dumps), (stranger, *style)]);
        }
    }
    // And five rings of three new guests.
    let rings: Vec<_> = (0..5).map(|_| ["cheat", "one", "other"].map(person)).collect();
    for [cheat, one, other] in rings.iter().flat_map(|ring| [ring; 12]) {
        tables.play([(cheat, Style::Collects), (one, Style::ThrowsQuietly), (other, Style::ThrowsQuietly)]);
    }
    planted.extend(rings.iter().flat_map(|[cheat, one, other]| [(cheat, one), (cheat, other)]));
    let games = tables.deliver(&mut client, 200).await;

    let mut rank = async |request| -> ListOddPairsResponse {
        let reply = client.internal.rank_pairs(RankPairsRequest { request: Some(request) }).await;
        reply.unwrap().into_inner().reply.unwrap()
    };
    let found = rank(ListOddPairsRequest { page_size: 100, ..Default::default() }).await;
    let is_planted = |pair: &OddPair| planted.contains(&(pair.winner.as_ref().unwrap(), pair.loser.as_ref().unwrap()));
    let places: Vec<_> = found.pairs.iter().zip(1..).filter(|(pair, _)| is_planted(pair)).map(|(_, n)| n).collect();
    let caught = found.pairs.iter().filter(|pair| pair.flagged && is_planted(pair)).count();
    let honest = found.pairs_flagged as usize - caught;
    println!("{} games, {} pairs; the 20 planted are in places {places:?}", games.len(), found.pairs_examined);
    println!("flagged: {caught} planted pairs, and {honest} honest ones");
    assert!(places.len() == 20 && caught >= 15 && honest <= 5);

    let own = rank(ListOddPairsRequest { player_id: rings[0][1].id.clone(), ..Default::default() }).await;
    let paid = games.iter().flat_map(|game| &game.scores).filter(|seat| seat.player_id == rings[0][1].id);
    let pair = &own.pairs[0];
    assert_eq!(
        (own.pairs_examined, pair.games, pair.wins, pair.points),
        (1, 12, 12, -paid.map(|s| s.delta).sum::<i64>())
    );
    let earlier = rank(ListOddPairsRequest { before: found.oldest_game_at, ..Default::default() }).await;
    assert_eq!(earlier, ListOddPairsResponse::default());
}
