//! The generator and the classifier, against fixed counts and against each other.

use ddz_rules::{BySeat, Card, Cards, Kind, Outcome, Overflow, Play, Rank, Ranks, Seat, plays};
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::RngSeed;
use sha2::{Digest, Sha256};

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(54), failure_persistence: None, ..ProptestConfig::default() }
}

fn all_plays() -> &'static [Play] {
    static ALL: std::sync::LazyLock<Vec<Play>> = std::sync::LazyLock::new(|| plays(Ranks::DECK, None));
    &ALL
}

/// A hand from a few neighbouring ranks and the top cards, where planes and bombs are common.
fn dense_hand() -> impl Strategy<Value = Vec<Card>> {
    (0..9_usize, 3..13_usize).prop_flat_map(|(lowest, width)| {
        let near = |card: &Card| (lowest..lowest + width).contains(&card.rank().index()) || card.rank() >= Rank::TWO;
        subsequence(Cards::DECK.iter().filter(near).collect::<Vec<_>>(), 1..=18)
    })
}

fn parts(hand: Ranks) -> Vec<Ranks> {
    hand.distinct().fold(vec![Ranks::EMPTY], |parts, rank| {
        (0..=hand.count(rank)).flat_map(|count| parts.iter().map(move |&part| part + Ranks::of(rank, count))).collect()
    })
}

#[test]
fn the_deck_has_27471_plays() {
    let counts = Kind::CLASSIC.map(|kind| all_plays().iter().filter(|play| play.combination().kind() == kind).count());
    assert_eq!(counts, [15, 13, 13, 182, 156, 36, 52, 45, 21_822, 2_939, 1_326, 858, 13, 1]);

    let row = |play: &Play| {
        let combination = play.combination();
        format!("{play}\t{:?}\t{}\t{}\n", combination.kind(), combination.rank(), combination.length())
    };
    let mut rows: Vec<String> = all_plays().iter().map(row).collect();
    rows.sort();
    rows.dedup();
    assert_eq!(rows.len(), 27_471);
    assert_eq!(
        hex::encode(Sha256::digest(rows.concat())),
        "48f7d37d8405e746b3acb7aaa2a32f28eb8dd6b76d4a9d24cbdfd605c67009af"
    );
}

#[test]
fn every_play_classifies_as_itself() {
    for &play in all_plays() {
        assert_eq!(Play::classify(play.ranks()), Ok(play));
    }
}

#[test]
fn a_play_is_rebuilt_from_its_own_parts_and_from_no_nonsense() {
    for &play in all_plays() {
        let reading = play.combination();
        assert_eq!(Play::from_parts(play.ranks(), reading.kind(), reading.rank(), reading.length()), Some(play));
    }
    let nonsense = [
        ("34567", Kind::Straight, '4', 5),
        ("34567", Kind::Straight, '3', 255),
        ("JQKA2", Kind::Straight, 'J', 5),
        ("3334", Kind::Bomb, '3', 1),
        ("3334", Kind::Triple, '3', 1),
        ("", Kind::Single, '3', 0),
        ("BR", Kind::Pair, 'B', 1),
        ("BR", Kind::Rocket, 'R', 1),
    ];
    for (cards, kind, letter, length) in nonsense {
        let rank = Rank::all().find(|rank| rank.letter() == letter).unwrap();
        assert_eq!(Play::from_parts(cards.parse().unwrap(), kind, rank, length), None, "{cards} as {kind}");
    }
}

#[test]
fn a_refusal_says_what_to_change() {
    let cases = [
        ("JQKA2", "2 cannot be part of a straight"),
        ("KKAA22", "2 cannot be part of a pair straight"),
        ("AAA222", "2 cannot be part of a plane"),
        ("3456", "a straight needs at least 5"),
        ("3344", "a pair straight needs at least 3"),
        ("34578", "6 is missing"),
        ("33355777", "4 is missing"),
        ("666777BR", "two jokers"),
        ("33334444", "four 4s"),
        ("33334", "two singles or two pairs"),
        ("39992", "one single or one pair"),
        ("334", "no combination"),
        ("333444555666777888999", "at most 20"),
    ];
    for (cards, expected) in cases {
        let message = Play::classify(cards.parse().unwrap()).unwrap_err().to_string();
        assert!(message.contains(expected), "{cards}: {message}");
    }
}

#[test]
fn scores_follow_the_rules() {
    let game = Outcome {
        open_factor: 1,
        base: 2,
        robs: 0,
        bombs: 1,
        spring: false,
        cap: None,
        landlord: Seat::One,
        landlord_won: true,
        doubles: BySeat([1; 3]),
    };
    let deltas = |outcome: Outcome| outcome.score().map(|score| score.deltas.into_vec());
    assert_eq!(deltas(game), Ok(vec![8, -4, -4]));
    assert_eq!(deltas(Outcome { doubles: BySeat([2, 2, 1]), ..game }), Ok(vec![24, -16, -8]));
    assert_eq!(deltas(Outcome { doubles: BySeat([2, 2, 1]), cap: Some(6), ..game }), Ok(vec![20, -12, -8]));
    assert_eq!(deltas(Outcome { robs: 2, spring: true, landlord_won: false, ..game }), Ok(vec![-64, 32, 32]));
    assert_eq!(deltas(Outcome { bombs: 61, ..game }), Err(Overflow));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_generator_lists_what_the_classifier_accepts(
        hand in dense_hand(),
        other in dense_hand(),
        pick in any::<Option<Index>>(),
    ) {
        let hand = Cards::from_iter(hand).ranks();
        let to_beat = pick.map(|pick| pick.get(&plays(Cards::from_iter(other).ranks(), None)).combination());
        let mut accepted: Vec<Play> = parts(hand).into_iter().filter_map(|part| Play::classify(part).ok()).collect();
        accepted.retain(|play| to_beat.is_none_or(|last| play.combination().beats(last)));
        let mut listed = plays(hand, to_beat);
        accepted.sort_by_key(|play| play.ranks().bits());
        listed.sort_by_key(|play| play.ranks().bits());
        prop_assert_eq!(listed, accepted);
    }

    #[test]
    fn the_order_of_the_cards_never_matters(
        (play, shuffled) in select(all_plays())
            .prop_flat_map(|play| (Just(play), Just(play.ranks().iter().collect::<Vec<_>>()).prop_shuffle())),
    ) {
        let text: String = shuffled.into_iter().map(Rank::letter).collect();
        prop_assert_eq!(Play::classify(text.parse().unwrap()), Ok(play));
    }

    #[test]
    fn scores_sum_to_zero(
        (base, robs, bombs) in (1..=3000_u64, 0..=3_u32, 0..=14_u32),
        (spring, landlord_won) in any::<(bool, bool)>(),
        cap in proptest::option::of(1..1000_u64),
        landlord in select(&Seat::ALL),
        doubles in proptest::array::uniform3(select(&[1_u8, 2, 4])),
    ) {
        let outcome = Outcome { open_factor: 1, base, robs, bombs, spring, cap, landlord, landlord_won, doubles: BySeat(doubles) };
        let deltas = outcome.score().unwrap().deltas;
        prop_assert_eq!(deltas.values().sum::<i64>(), 0);
        prop_assert_eq!(deltas[landlord] > 0, landlord_won);
    }

    #[test]
    fn any_output_is_valid_input(cards in subsequence(Cards::DECK.iter().collect::<Vec<_>>(), 0..=54)) {
        let cards = Cards::from_iter(cards);
        prop_assert_eq!(cards.to_string().parse::<ddz_rules::Selection>().unwrap().exact(), Some(cards));
        prop_assert_eq!(cards.ranks().to_string().parse(), Ok(cards.ranks()));
        // With a space in front, it is read the long way.
        for text in [cards.to_string(), cards.ranks().to_string()] {
            prop_assert_eq!(format!(" {text}").parse::<ddz_rules::Selection>(), text.parse());
        }
    }
}
