//! A board and a rating for each variant.

use ddz_proto::internal::{GetRatingRequest, SettleVariantsRequest};
use ddz_proto::v1::Variant;

use super::*;

#[tokio::test]
async fn each_variant_has_its_own_boards_totals_rating_and_history() {
    let cluster = cluster().start().await;
    let mut client = Client::of(&cluster);
    let [ana, bo, cy] = ["guest", "bo", "cy"].map(person);
    client.register(&ana, "ana").await;
    let classic = game([&bo, &ana, &cy], |game| (game.ranked, game.settled_at) = (true, days_ago(1)));
    let wild = game([&ana, &bo, &cy], |game| {
        (game.ranked, game.base, game.variant, game.wilds) = (true, 3, Variant::Wild.into(), "7".into());
        (game.open_factor, game.scores[1].open_factor, game.handicap, game.bomb_multiplier) = (5, 5, 1, 4);
    });
    client.settle(std::slice::from_ref(&classic)).await;
    client.internal.settle_variants(SettleVariantsRequest { games: vec![wild.clone()] }).await.unwrap();

    let of_classic = (&["1 bo 2", "2 ana -1", "2 cy -1"][..], Some(-1), 1482, vec![classic.clone()]);
    let expected = [
        (Variant::Unspecified, of_classic.clone()),
        (Variant::Classic, of_classic),
        (Variant::Wild, (&["1 ana 6", "2 bo -3", "2 cy -3"], Some(6), 1535, vec![wild.clone()])),
        (Variant::FourPlayer, (&[], None, 1500, vec![])),
    ];
    for (variant, (entries, score, rating, games)) in expected {
        let (variant, id) = (variant.into(), || ana.id.clone());
        for board in [Board::All, Board::Ranked] {
            let page = GetLeaderboardRequest { variant, board: board.into(), ..Default::default() };
            assert_eq!(lines(client.read(page).await), entries);
        }
        let stats = client.public.get_player_stats(GetPlayerStatsRequest { player_id: id(), variant }).await;
        assert_eq!(stats.ok().map(|stats| stats.into_inner().score), score);
        let rated = client.internal.get_rating(GetRatingRequest { player_id: id(), variant }).await;
        assert_eq!(rated.unwrap().into_inner().rating, rating);
        let history = ListPlayerGamesRequest { player_id: id(), variant, ..Default::default() };
        assert_eq!(client.public.list_player_games(history).await.unwrap().into_inner().games, games);
    }
    let history = ListPlayerGamesRequest { player_id: ana.id.clone(), all_variants: true, ..Default::default() };
    assert_eq!(client.public.list_player_games(history).await.unwrap().into_inner().games, [wild, classic]);
    let unknown = client.public.get_leaderboard(GetLeaderboardRequest { variant: 99, ..Default::default() }).await;
    assert_eq!(refusal(unknown.unwrap_err()).2, "variant");
}
