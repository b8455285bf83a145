//! The plays of the variants and their options.

use std::collections::HashSet;

use ddz_rules::{Card, Cards, Combination, Kind, Play, Ranks, Ruleset, Unplayable, Wilds, parse_reading};
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::RngSeed;

fn ruleset(name: &str, wilds: &str) -> Ruleset {
    let ruleset = name.split('+').fold(Ruleset::CLASSIC, |ruleset, word| match word {
        "classic" => ruleset,
        "wild" => Ruleset::WILD,
        "two_wild" => Ruleset::TWO_WILD,
        "two_player" => Ruleset::TWO_PLAYER,
        "four_player" => Ruleset::FOUR_PLAYER,
        "chains" => ruleset.with_chains().unwrap(),
        "loose" => ruleset.with_loose_kickers().unwrap(),
        _ => panic!("{word} is no variant or option"),
    });
    ruleset.with_wilds(Wilds::new(ranks(wilds).iter()).unwrap())
}

fn ranks(text: &str) -> Ranks {
    parse_reading(text).unwrap()
}

fn judge(ruleset: Ruleset, cards: &str, named: &str, to_beat: Option<Combination>) -> Result<Play, &'static str> {
    let selection = ruleset.parse(cards).map_err(|_| "BAD_CARDS")?.standing_for(Some(ranks(named)));
    ruleset.choose(selection, to_beat).map_err(|fault| match fault {
        Unplayable::NotACombination(_) => "NOT_A_COMBINATION",
        Unplayable::BadReading(_) => "BAD_READING",
        Unplayable::DoesNotBeat(_) => "DOES_NOT_BEAT",
    })
}

/// The cases are model-written.
#[test]
fn each_edge_case_gets_its_verdict() {
    let rows: Vec<Vec<&str>> = include_str!("variant_cases.tsv").lines().map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 1 + 92);
    for row in &rows[1..] {
        let [variant, wilds, cards, named, to_beat, to_beat_named, expected, why] = row[..] else { panic!("{row:?}") };
        let ruleset = ruleset(variant, wilds);
        let last = (!to_beat.is_empty()).then(|| judge(ruleset, to_beat, to_beat_named, None).unwrap().combination());
        let verdict = judge(ruleset, cards, named, last).map_or_else(str::to_owned, |play| {
            let read = play.combination();
            let tier = read.tier().map(|tier| format!(" {tier:?}")).unwrap_or_default();
            format!("{:?} {} {}{tier}", read.kind(), read.rank(), play.reading()).to_uppercase()
        });
        assert_eq!(verdict.replace('_', ""), expected.replace('_', ""), "{why}");
    }
}

#[test]
fn a_whole_deck_has_each_play_once_and_reads_it_back() {
    for (name, count) in [("two_player", 9794), ("four_player", 7951), ("classic+chains", 27_471 + 38)] {
        let ruleset = ruleset(name, "");
        let plays = ruleset.plays(ruleset.deck().ranks(), None);
        assert_eq!((plays.len(), plays.iter().map(|play| play.ranks()).collect::<HashSet<_>>().len()), (count, count));
        assert!(plays.iter().all(|&play| ruleset.classify(play.ranks()) == Ok(play)), "{name}");
    }
}

#[test]
fn bombs_climb_in_order_and_multiply_by_their_sort() {
    let ladders: [(_, _, _, &[u8]); 4] = [
        ("wild", "7", "3337 2227 3333 2222 7777 BR", &[1, 1, 2, 2, 2, 2]),
        ("two_wild", "79", "2227 3333 7777 7799 33337 22279 77779 333779 BR", &[1, 2, 2, 2, 2, 2, 2, 2, 2]),
        ("four_player", "", "2222 33333 22222 333333 22222222 BBRR", &[0, 0, 0, 1, 1, 1]),
        ("classic+chains", "", "2222 33334444 KKKKAAAA 333344445555 BR", &[1, 3, 3, 4, 1]),
    ];
    for (name, wilds, ladder, doublings) in ladders {
        let ruleset = ruleset(name, wilds);
        let readings = ladder.split(' ').flat_map(|cards| ruleset.readings(ranks(cards), None));
        let bombs: Vec<_> = readings.map(Play::combination).filter(|read| read.kind().is_bomb()).collect();
        assert_eq!(bombs.iter().map(|&bomb| ruleset.doublings(bomb)).collect::<Vec<_>>(), doublings, "{name}");
        for (high, bomb) in bombs.iter().enumerate() {
            assert!(bombs.iter().enumerate().all(|(low, &other)| bomb.beats(other) == (high > low)), "{bomb:?}");
        }
    }
}

#[test]
fn two_decks_hold_a_card_twice_and_no_more() {
    let exact = |text| Ruleset::FOUR_PLAYER.parse(text).map(|cards| cards.exact().unwrap());
    let (hand, some) = (exact("3♠ 3♠ 4♥ B B").unwrap(), exact("3♠ 4♥ B B").unwrap());
    assert_eq!((hand.to_string().as_str(), hand.len(), hand - some + some), ("3♠ 3♠ 4♥ B B", 5, hand));
    assert!(hand.contains(some) && !some.contains(hand) && (some - hand).is_empty());
    assert_eq!(Ruleset::FOUR_PLAYER.parse("3♠ 3").unwrap().pick_from(hand), Ok(exact("3♠ 3♠").unwrap()));
    assert!(Ruleset::FOUR_PLAYER.parse("4♥ 4♥").unwrap().pick_from(hand).is_err());
    assert!(exact("3♠ 3♠ 3♠").unwrap_err().to_string().contains("three times"));
    assert_eq!(Cards::TWO_DECKS.iter().collect::<Cards>().len(), 108);
}

fn subsets(hand: Ranks) -> Vec<Ranks> {
    hand.distinct().fold(vec![Ranks::EMPTY], |sets, rank| {
        sets.into_iter().flat_map(|set| (0..=hand.count(rank)).map(move |count| set + Ranks::of(rank, count))).collect()
    })
}

/// A ruleset, and a hand from few ranks, so that it is rich in wilds, planes and bombs.
fn rich_hand() -> impl Strategy<Value = (Ruleset, Ranks)> {
    let games =
        [("wild", "7"), ("wild", "2"), ("two_wild", "59"), ("four_player", ""), ("two_player+chains+loose", "")];
    (select(games.to_vec()), select(&["56789BR", "3579TJQ", "59QKA2BR"])).prop_flat_map(|((name, wilds), few)| {
        let ruleset = ruleset(name, wilds);
        let cards: Vec<Card> = ruleset.deck().iter().filter(|card| few.contains(card.rank().letter())).collect();
        subsequence(cards, 1..=13).prop_map(move |hand| (ruleset, hand.into_iter().map(Card::rank).collect()))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_listing_is_just_the_sets_of_cards_that_have_a_legal_reading((ruleset, hand) in rich_hand(), last: Option<Index>) {
        let leads = ruleset.plays(hand, None);
        let to_beat = last.map(|index| index.get(&leads).combination());
        let kinds = |&cards: &Ranks| {
            ruleset.readings(cards, to_beat).into_iter().map(move |play| (cards, play.combination().kind()))
        };
        let legal: HashSet<(Ranks, Kind)> = subsets(hand).iter().flat_map(kinds).collect();

        let plays = ruleset.plays(hand, to_beat);
        prop_assert_eq!(plays.len(), legal.len());
        prop_assert_eq!(&plays.iter().map(|play| (play.ranks(), play.combination().kind())).collect::<HashSet<_>>(), &legal);
        for play in plays {
            prop_assert_eq!(ruleset.choose(play.into(), to_beat), Ok(play));
        }
        let sets: HashSet<Ranks> = legal.into_iter().map(|(cards, _)| cards).collect();
        let listed = ruleset.playable(hand, to_beat);
        prop_assert_eq!((listed.len(), &listed.into_iter().collect::<HashSet<_>>()), (sets.len(), &sets));
    }
}
