//! The rules service.

use std::collections::BTreeSet;

use ddz_harness::Service;
use ddz_proto::v1::check_play_response::Verdict;
use ddz_proto::v1::rules_service_client::RulesServiceClient;
use ddz_proto::v1::{
    CheckPlayRequest, CheckPlayResponse, Combination, Kind, ListPlaysRequest, Options, ScoreRequest, Tier, Variant,
};
use tonic::{Code, Request, Response, Status};
use tonic_types::StatusExt;

use crate::cluster;

const CASES: &str = include_str!("../../crates/rules/tests/cases.tsv");

fn play(cards: &str, to_beat: Option<&str>, hand: Option<&str>) -> CheckPlayRequest {
    CheckPlayRequest {
        cards: cards.into(),
        to_beat: to_beat.map(Into::into),
        hand: hand.map(Into::into),
        ..Default::default()
    }
}

/// The reason of an error, which must be `INVALID_ARGUMENT`, and the field that it names.
fn fault(status: &Status) -> String {
    assert_eq!(status.code(), Code::InvalidArgument, "{status:?}");
    let info = status.get_details_error_info().unwrap();
    info.metadata.get("field").map_or(info.reason.clone(), |field| format!("{} in {field}", info.reason))
}

/// The kind, the reason of a refusal, or the fault; and the sentence that goes with the last two.
fn verdict(reply: Result<Response<CheckPlayResponse>, Status>) -> (String, String) {
    match reply.map(|reply| reply.into_inner().verdict) {
        Ok(Some(Verdict::Combination(play))) => (play.kind().as_str_name().replace("KIND_", ""), String::new()),
        Ok(Some(Verdict::Refusal(refusal))) => (refusal.reason, refusal.message),
        Ok(None) => ("a pass".into(), String::new()),
        Err(status) => (fault(&status), status.message().into()),
    }
}

#[tokio::test]
async fn check_play_judges_every_case_in_both_languages() {
    let cluster = cluster().start().await;
    let mut rules = RulesServiceClient::new(cluster.channel(Service::Rules));
    let mut cases: Vec<_> = (CASES.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>()))
        .map(|row| (play(row[0], Some(row[1]), None), row[2].replace("BAD_CARDS", "BAD_CARDS in cards")))
        .collect();
    assert!(cases.len() > 25);
    let more = [
        (play("pass", Some("33"), None), "a pass"),
        (play("不出", None, None), "MUST_LEAD"),
        (play("3", Some("pass"), None), "SINGLE"),
        (play("", None, None), "BAD_CARDS in cards"),
        (play("44", Some("33"), Some("3445")), "PAIR"),
        (play("444", None, Some("3445")), "NOT_IN_HAND"),
        (play("4♠", None, Some("4♥ 4♦")), "NOT_IN_HAND"),
        (play("3333", Some("333"), Some("3333")), "BOMB"),
        (play("4", Some("34"), None), "NOT_A_COMBINATION in to_beat"),
        (play("4", Some("z"), None), "BAD_CARDS in to_beat"),
        (play("4", None, Some("44444")), "BAD_CARDS in hand"),
    ];
    cases.extend(more.map(|(request, expected)| (request, expected.into())));

    for (request, expected) in cases {
        let mut in_chinese = Request::new(request.clone());
        in_chinese.metadata_mut().insert("accept-language", "zh-CN".parse().unwrap());
        let (english, chinese) = (rules.check_play(request.clone()).await, rules.check_play(in_chinese).await);
        let (english, chinese) = (verdict(english), verdict(chinese));
        assert_eq!([&english.0, &chinese.0], [&expected; 2], "{request:?}");
        let has_chinese = chinese.1.contains(|letter| ('一'..='龥').contains(&letter));
        assert!(english.1.is_empty() || (has_chinese && chinese.1 != english.1), "{chinese:?}");
    }

    let plane = rules.check_play(play("444333", None, None)).await.unwrap().into_inner().verdict;
    assert_eq!(
        plane,
        Some(Verdict::Combination(Combination {
            kind: Kind::Plane.into(),
            rank: "3".into(),
            length: 2,
            ..Default::default()
        }))
    );
    let (_, why) = verdict(rules.check_play(play("JQKA2", None, None)).await);
    assert!(why.contains("2 cannot be part of a straight"), "{why}");
}

#[tokio::test]
async fn list_plays_gives_each_legal_play_once() {
    let cluster = cluster().start().await;
    let mut rules = RulesServiceClient::new(cluster.channel(Service::Rules));
    let mut list = async |hand: &str, to_beat: Option<&str>| {
        let request = ListPlaysRequest { hand: hand.into(), to_beat: to_beat.map(Into::into), ..Default::default() };
        rules.list_plays(request).await.map(|reply| reply.into_inner().plays).map_err(|status| fault(&status))
    };

    assert_eq!(list("3♠ 3♥ 4", None).await.unwrap(), ["3", "4", "33"]);
    assert_eq!(list("33557777 王炸", Some("44")).await.unwrap(), ["55", "77", "7777", "BR"]);
    assert!(list("2222", Some("BR")).await.unwrap().is_empty());
    assert_eq!(list("3?", None).await.unwrap_err(), "BAD_CARDS in hand");
    let all = list(&format!("{}BR", "3456789TJQKA2".repeat(4)), None).await.unwrap();
    assert_eq!((all.len(), BTreeSet::from_iter(&all).len()), (27_471, 27_471));
}

#[tokio::test]
async fn score_follows_the_rules_and_refuses_nonsense() {
    let cluster = cluster().start().await;
    let mut rules = RulesServiceClient::new(cluster.channel(Service::Rules));
    let mut score = async |change: fn(&mut ScoreRequest)| {
        let mut request = ScoreRequest { base: 2, bombs: 1, landlord: 1, landlord_won: true, ..Default::default() };
        change(&mut request);
        let reply = rules.score(request).await.map(Response::into_inner);
        reply.map_or_else(|status| fault(&status), |score| format!("x{} {:?}", score.multiplier, score.deltas))
    };

    assert_eq!(score(|_| ()).await, "x2 [8, -4, -4]");
    assert_eq!(score(|game| game.doubles = vec![2, 2, 1]).await, "x2 [24, -16, -8]");
    assert_eq!(
        score(|game| (game.landlord, game.landlord_won, game.spring) = (3, false, true)).await,
        "x4 [8, 8, -16]"
    );
    assert_eq!(score(|game| (game.robs, game.cap) = (3, 5)).await, "x16 [20, -10, -10]");
    assert_eq!(score(|game| game.base = 1 << 40).await, "x2 [4398046511104, -2199023255552, -2199023255552]");
    assert_eq!(score(|game| game.base = i64::MAX).await, "BAD_REQUEST");
    assert_eq!(score(|game| game.bombs = i32::MAX).await, "BAD_REQUEST");
    assert_eq!(score(|game| game.base = 0).await, "BAD_REQUEST in base");
    assert_eq!(score(|game| game.robs = -1).await, "BAD_REQUEST in robs");
    assert_eq!(score(|game| game.cap = -1).await, "BAD_REQUEST in cap");
    assert_eq!(score(|game| game.landlord = 4).await, "BAD_REQUEST in landlord");
    assert_eq!(score(|game| game.doubles = vec![2, 2]).await, "BAD_REQUEST in doubles");
    assert_eq!(score(|game| game.doubles = vec![1, 3, 1]).await, "BAD_DOUBLING in doubles");
}

#[tokio::test]
async fn a_variant_is_judged_listed_and_scored_by_its_own_rules() {
    let cluster = cluster().start().await;
    let mut rules = RulesServiceClient::new(cluster.channel(Service::Rules));
    let playing = |variant: Variant| Some(Options { variant: Some(variant.into()), ..Default::default() });
    let wild =
        |wilds: &str, request| CheckPlayRequest { options: playing(Variant::Wild), wilds: wilds.into(), ..request };

    let reply = rules.check_play(wild("7", play("6677", Some("5553"), None))).await.unwrap().into_inner();
    let bomb = reply.readings.iter().find(|reading| reading.kind() == Kind::Bomb).unwrap();
    assert_eq!((bomb.cards.as_str(), bomb.tier()), ("6666", Tier::Soft));
    assert_eq!((reply.readings.len(), reply.readings[0].cards.as_str()), (13, "6667"));
    assert_eq!(reply.verdict, Some(Verdict::Combination(reply.readings[0].clone())));
    let cases = [
        (wild("7", CheckPlayRequest { stands_for: "77".into(), ..play("37", None, None) }), "BAD_READING"),
        (
            wild("7", CheckPlayRequest { to_beat_stands_for: "3333".into(), ..play("5554", Some("3337"), None) }),
            "DOES_NOT_BEAT",
        ),
        (
            wild("7", CheckPlayRequest { to_beat_stands_for: "4444".into(), ..play("5554", Some("3337"), None) }),
            "BAD_READING in to_beat",
        ),
        (wild("", play("3", None, None)), "BAD_REQUEST in wilds"),
        (wild("B", play("3", None, None)), "BAD_REQUEST in wilds"),
        (CheckPlayRequest { wilds: "7".into(), ..play("3", None, None) }, "BAD_REQUEST in wilds"),
        (CheckPlayRequest { options: playing(Variant::TwoPlayer), ..play("3", None, None) }, "BAD_CARDS in cards"),
        (
            CheckPlayRequest {
                options: playing(Variant::FourPlayer), ..play("大王 大王 小王 小王", None, None)
            },
            "ROCKET",
        ),
    ];
    for (request, expected) in cases {
        assert_eq!(verdict(rules.check_play(request.clone()).await).0, expected, "{request:?}");
    }

    let list = |hand: &str| ListPlaysRequest {
        hand: hand.into(),
        options: playing(Variant::TwoWild),
        wilds: "32".into(),
        ..Default::default()
    };
    // The client's usual limit on a message, 4 MB, is in force.
    let plays = rules.list_plays(list("33332222456789TJQKAB")).await.unwrap().into_inner().plays;
    assert!(plays.len() > 10_000 && plays.iter().collect::<BTreeSet<_>>().len() == plays.len());
    assert_eq!(fault(&rules.list_plays(list("33332222456789TJQKABR")).await.unwrap_err()), "BAD_REQUEST in hand");

    let variant = Variant::FourPlayer.into();
    let score = ScoreRequest { base: 1, bombs: 1, open_factor: 5, landlord: 4, variant, ..Default::default() };
    assert_eq!(rules.score(score).await.unwrap().into_inner().deltas, [10, 10, 10, -30]);
}
