//! Cards the way people type them. `cases.tsv` is model-written, from public bug reports against other programs.

use ddz_rules::{Cards, Play, Ranks, Selection, is_pass};

fn verdict(cards: &str, to_beat: &str) -> String {
    let Ok(ranks) = cards.parse() else { return "BAD_CARDS".into() };
    let Ok(play) = Play::classify(ranks) else { return "NOT_A_COMBINATION".into() };
    match Play::classify(to_beat.parse().unwrap()) {
        Ok(last) if !play.combination().beats(last.combination()) => "DOES_NOT_BEAT".into(),
        _ => format!("{:?}", play.combination().kind()).to_uppercase(),
    }
}

fn exact(text: &str) -> Cards {
    text.parse::<Selection>().unwrap().exact().unwrap()
}

#[test]
fn the_cases_that_other_programs_got_wrong() {
    let cases: Vec<Vec<&str>> =
        include_str!("cases.tsv").lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert_eq!(cases.len(), 29);
    for case in cases {
        assert_eq!(verdict(case[0], case[1]).replace('_', ""), case[2].replace('_', ""), "{}", case[3]);
    }
}

#[test]
fn ranks_are_read_in_every_form() {
    let cases = [
        ("1010103", "3TTT"),
        ("0 t 10 １０", "TTTT"),
        ("j，q、k-a+2\u{3000}b\tr\r\n", "JQKA2BR"),
        ("s d", "BR"),
        ("xD", "BR"),
        ("火箭", "BR"),
        ("333小王", "333B"),
        ("333s", "333B"),
        ("3 d", "3R"),
        ("\u{feff}34", "34"),
    ];
    for (text, expected) in cases {
        assert_eq!(text.parse::<Ranks>().map(|ranks| ranks.to_string()).as_deref(), Ok(expected), "{text}");
    }
}

/// Each line is a hand, and then ways to write it.
#[test]
fn words_ranges_emoji_and_pasted_text_are_read() {
    let cases = [
        "3 = 单3 = 单张3 = 一张3 = 1个3 = 三 = 3\u{fe0f}\u{20e3} = ③ = 𝟑 = 3. = 3~",
        "T = 🔟 = 十 = ⑩ = ten = 1\u{200b}0 = 1\u{fe0f}\u{20e3}0\u{fe0f}\u{20e3}",
        "33 = 对3 = 對3 = 一对3 = 对三 = 对子3 = 对儿3 = 对33 = 3一对 = 两个3 = 兩張3 = 2个3 = 俩3 = 对 3",
        "33 = 出33 = 我出对3！ = 出牌：33 = play 33 = “33” = 「33」 = (3, 3) = [\"3\",\"3\"] = 3/3 = 3；3 = 33吧 = 33……",
        "33 = 3\u{200b}3 = \u{202a}33\u{202c} = 3\u{ad}3\u{2060} = 3\u{a0}3 = 3\u{3164}3 = `33`",
        "22 = 对2 = 对2？ = 对二 = 2个2 = 二二",
        "333 = 三个3 = 三個3 = 3个3 = 三张三 = 仨3 = 三条3 = 三不带333",
        "3334 = 333带4 = 333帶4 = 三个3带一个4 = 三带一 3334 = 333—4 = 333和4 = 333 with 4 = 333带4s",
        "3332 = 三个三带二",
        "33344 = 333带对4 = 三个3带一对4 = 3个3带1对4 = 333对4 = 三带二：33344 = 333–44",
        "KKKK = 四个K = 炸弹K = K炸 = KKKK炸弹 = 💣K = 炸彈KKKK = 4张老K",
        "33334455 = 四个3带两对45 = 3333带对4对5 = 四带两对33334455",
        "34567 = 3到7 = 3~7 = 3～7 = 3〜7 = 3至7 = 三到七 = 7到3 = 3 to 7 = 3–7 = 3…7 = 3..7 = 3...7 = 顺子3到7",
        "34567 = 3—4—5—6—7 = 3~4~5~6~7 = 順子34567 = 3.4.5.6.7 = 三四五六七",
        "37 = 3-7",
        "357 = 3–5–7",
        "TJQKA = 10勾圈K尖 = 十钩圈凯尖儿 = 10到A = A到10 = 🔟JQK🅰\u{fe0f} = ten jack queen king ace",
        "334455 = 33到55 = 对3到对5 = 连对3到5 = 連對345 = 连对334455 = 对3对4对5 = 33–55",
        "33344456 = 飞机34带56 = 333到444带5和6 = 飛機333444帶56 = 飞机带翅膀33344456",
        "B = 小鬼 = 小貓",
        "R = 大鬼 = 大猫 = CJ = 🂿",
        "BR = 大小王 = 双王 = 雙王 = 对王 = 王炸！ = 🚀 = BJ-CJ = bj rj = Rocket",
        "333444JB = 333444 BJ",
    ];
    for line in cases {
        let (cards, texts) = line.split_once(" = ").unwrap();
        for text in texts.split(" = ") {
            assert_eq!(text.parse::<Ranks>(), Ok(cards.parse().unwrap()), "{text:?}");
            assert!(!is_pass(text), "{text:?}");
        }
    }
}

#[test]
fn suits_are_read_on_either_side() {
    for text in [
        "3♠ T♥",
        "3♠10♥",
        "♠3♥10",
        "♤ 3 ♡ T",
        "3♠\u{fe0f} t❤\u{fe0f}",
        "3s 10h",
        "TH,3S",
        "黑桃3 红桃10",
        "黑桃三紅心十",
        "🂣🂺",
    ] {
        assert_eq!(exact(text).to_string(), "3♠ T♥", "{text}");
    }
    assert_eq!(exact("大王 ♦3 ♣3").to_string(), "3♦ 3♣ R");
    assert_eq!(exact("方块J 梅花Q 🃞 🂡").to_string(), "J♦ Q♣ K♣ A♠");
    assert_eq!(exact("3d 3c").to_string(), "3♦ 3♣");
}

#[test]
fn unreadable_text_is_refused_with_the_part_named() {
    let cases = [
        ("3 hello", "\"HELLO\" is not a card"),
        ("X", "B or 小王"),
        ("3王", "王 could be either"),
        ("31", "a ten or an ace"),
        ("3♠ 3♠", "3♠ is listed twice"),
        ("BB", "B is listed twice"),
        ("33333", "too many of 3"),
        ("3♠♥", "♥ has no rank"),
        ("♠3 4♥", "♥ has no rank"),
        ("B♠", "♠ has no rank"),
        ("\u{1b}[2J", "\\u{1b}"),
        ("🃏", "🃏 could be either"),
        ("鬼", "鬼 could be either"),
        ("joker", "\"JOKER\" is not a card"),
        ("对一", "a ten or an ace"),
        ("3*4", "\"*4\" is not a card"),
        ("3²", "\"²\" is not a card"),
        ("🂬", "is not a card"),
        ("不出3", "\"不出3\" is not a card"),
        ("三带一", "\"三带一\" is not a card"),
        ("飞机", "\"飞机\" is not a card"),
        ("3? 4?", "\"?\" is not a card"),
        ("!", "\"!\" is not a card"),
        ("对", "a count goes before"),
        ("对333", "a count goes before"),
        ("34炸", "a count goes before"),
        ("五个3", "too many of 3"),
        ("对大王", "R is listed twice"),
        ("3到", "a range goes"),
        ("到7", "a range goes"),
        ("33到5", "a range goes"),
        ("A到5", "a range goes"),
        ("2~6", "a range goes"),
        ("K到大王", "a range goes"),
        ("♠3到♠7", "a range goes"),
        ("33 pass", "\"PASS\""),
    ];
    for (text, expected) in cases {
        let message = text.parse::<Selection>().unwrap_err().to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
}

#[test]
fn only_a_whole_play_is_a_pass() {
    assert!(["p", " Pass ", "ｐａｓｓ", "过", "过牌", "不出", "不要", "要不起"].into_iter().all(is_pass));
    assert!(["不要。", "過", "過牌", "我不要了~", "Pass!", "“过”", "过\u{200b}", "管不上…"].into_iter().all(is_pass));
    assert!(!["", "pp", "pass 3", "不", "不要3", "我", "要", "。"].into_iter().any(is_pass));
}

#[test]
fn missing_suits_come_from_the_hand() {
    let hand = exact("3♠ 3♥ 3♣ 4♦");
    let pick = |text: &str| text.parse::<Selection>().unwrap().pick_from(hand).map(|cards| cards.to_string());
    assert_eq!(pick("33").as_deref(), Ok("3♠ 3♥"));
    assert_eq!(pick("3 3♣").as_deref(), Ok("3♠ 3♣"));
    assert_eq!(pick("3♦").unwrap_err().0, "3♦");
    assert_eq!(pick("3445").unwrap_err().0, "45");
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 2000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(3),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn any_mix_of_words_is_cards_of_one_deck_or_refused(text in "([3-5A210BSX ~—.♠]|对|三|个|到|带|飞机|连对|炸|王|出|过){0,9}") {
        if let Ok(selection) = text.parse::<Selection>() {
            assert_eq!(selection.pick_from(Cards::DECK).map(Cards::ranks), Ok(selection.ranks()));
            assert!(!is_pass(&text));
        }
    }
}
