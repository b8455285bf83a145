//! Days, weeks and months that have ended.

use ddz_proto::v1::GetStandingRequest;

use super::*;

#[tokio::test]
async fn a_past_period_stays_readable_whether_or_not_its_players_have_played_since() {
    let cluster = cluster().start().await;
    let mut client = Client::of(&cluster);
    let [ana, bo, cy, di] = ["ana", "bo", "cy", "di"].map(person);
    let on = |days, players: [&Player; 3]| game(players, |game| game.settled_at = days_ago(days));
    client.settle(&[on(40, [&ana, &bo, &cy]), on(40, [&ana, &bo, &di])]).await;
    client.settle(&[on(0, [&cy, &ana, &bot()])]).await;
    // This one is delivered late.
    client.settle(&[on(40, [&ana, &bot(), &bot()])]).await;

    for period in [Period::Day, Period::Week, Period::Month] {
        let (period, at) = (period.into(), days_ago(40));
        let page = GetLeaderboardRequest { period, at, page_size: 1, ..Default::default() };
        let entries = client.read(page.clone()).await;
        assert_eq!(lines(entries.clone()), ["1 ana 6", "2 cy -1", "2 di -1", "4 bo -2"]);
        assert_eq!((entries[0].games, entries[0].wins), (3, 3));

        let player_id = entries[2].player.clone().unwrap().id;
        let own = GetStandingRequest { player_id, period, at, around: 1, ..Default::default() };
        let own = client.public.get_standing(own).await.unwrap().into_inner();
        assert_eq!([own.above, own.entry.into_iter().collect(), own.below].concat(), entries[1..]);
        assert!((own.starts_at.unwrap().seconds..own.ends_at.unwrap().seconds).contains(&at.unwrap().seconds));

        assert_eq!(
            lines(client.read(GetLeaderboardRequest { at: days_ago(0), ..page.clone() }).await),
            ["1 cy 2", "2 ana -1"]
        );
        for days in [100, -100] {
            assert!(client.read(GetLeaderboardRequest { at: days_ago(days), ..page.clone() }).await.is_empty());
        }
    }
    let absent =
        GetStandingRequest { player_id: ana.id, period: Period::Day.into(), at: days_ago(9), ..Default::default() };
    assert_eq!(refusal(client.public.get_standing(absent).await.unwrap_err()).1, "PLAYER_NOT_FOUND");
    for seconds in [-1, i64::MAX, 253_402_207_200] {
        let at = Some(prost_types::Timestamp { seconds, nanos: 0 });
        let status = client.public.get_leaderboard(GetLeaderboardRequest { at, ..Default::default() }).await;
        assert_eq!(refusal(status.unwrap_err()).2, "at");
    }
}
