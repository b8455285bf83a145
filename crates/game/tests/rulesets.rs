//! Whole games of each variant and option, and moves that carry their reading.

use ddz_game::{
    Action, Bidding, Claim, Corrupt, Deal, Event, Game, HouseRules, Illegal, Move, Opening, Phase, Shuffle, Step,
    Unreachable, View,
};
use ddz_rules::{
    BySeat, Cards, Kind, NotACombination, Outcome, Play, Played, Rank, Ranks, Ruleset, Seat, Seats, Variant, Wilds,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

fn cards(ranks: &str) -> Cards {
    Cards::DECK.pick(ranks.parse().unwrap())
}

fn rules(ruleset: Ruleset) -> HouseRules {
    HouseRules { ruleset, ..HouseRules::default() }
}

fn act(game: &mut Game, seat: Seat, action: Action<&str>) -> Result<(), Illegal> {
    let made = game.check(seat, action.map(|text| game.progress().rules().ruleset.parse(text).unwrap()))?;
    game.apply(Event::Acted(made)).unwrap();
    Ok(())
}

/// Seat 1 speaks first. The last of `piles` is the kitty.
fn dealt(rules: HouseRules, piles: &[&str]) -> Game {
    let mut left = rules.ruleset.deck();
    let mut piles = piles.iter().map(|ranks| {
        let pile = left.pick(rules.ruleset.parse(ranks).unwrap().ranks());
        left = left - pile;
        pile
    });
    let hands = BySeat::from_fn(rules.seats(), |_| piles.next().unwrap());
    let deal = Deal { hands, kitty: piles.next().unwrap(), first: Seat::One, drawn: Seat::One, wilds: Wilds::NONE };
    Game::checked(rules, deal).unwrap()
}

/// Seat 1 is landlord, and leads.
fn in_play(ruleset: Ruleset, piles: &[&str]) -> Game {
    let mut game = dealt(rules(ruleset), piles);
    game.apply(Event::LandlordChosen(Seat::One)).unwrap();
    game
}

const FOR_TWO: [&str; 3] = ["55667788999TTJJQQ", "5566778TTJJQQKKKK", "AAA"];
const FOR_THREE: [&str; 4] = ["34566677789TJQKA2", "33344455589TJQKA2", "678899TTJJQQKKAA2", "2BR"];

fn claim(view: &View) -> Claim {
    let progress = view.progress();
    Claim {
        rules: progress.rules(),
        seat: view.seat(),
        phase: progress.phase(),
        hand: view.hand(),
        landlord: progress.landlord(),
        kitty: view.kitty(),
        moves: view.moves().to_vec(),
        open_hands: view.open_hands().to_vec(),
    }
}

fn deltas(outcome: Outcome) -> Vec<i64> {
    outcome.score().unwrap().deltas.into_vec()
}

#[test]
fn with_two_seats_one_pass_ends_a_trick_and_undealt_cards_stay_unseen() {
    let mut game = in_play(Ruleset::TWO_PLAYER, &FOR_TWO);
    assert_eq!(game.view(Seat::One).unseen().len(), 17 + 9);
    act(&mut game, Seat::One, Action::Play("5566778899TTJJQQ")).unwrap();
    act(&mut game, Seat::Two, Action::Pass).unwrap();
    assert_eq!(act(&mut game, Seat::One, Action::Pass), Err(Illegal::MustLead));
    act(&mut game, Seat::One, Action::Play("9AAA")).unwrap();
    assert_eq!(deltas(game.progress().outcome().unwrap()), [2, -2]);
}

#[test]
fn two_seats_rob_in_turn_and_each_rob_lets_the_farmer_keep_a_card() {
    let after = |wishes: &[bool]| {
        let mut game = dealt(HouseRules { bidding: Bidding::Rob, ..rules(Ruleset::TWO_PLAYER) }, &FOR_TWO);
        for (&wanted, seat) in wishes.iter().zip(Seats::Two.iter().cycle()) {
            act(&mut game, seat, Action::Rob(wanted)).unwrap();
        }
        game
    };
    let auctions: [(&[bool], _, _); 6] = [
        (&[false, false], Step::Deal(2), 0),
        (&[false, true], Step::Crown(Seat::Two), 0),
        (&[true, false], Step::Crown(Seat::One), 0),
        (&[true, true, false], Step::Crown(Seat::Two), 1),
        (&[true; 4], Step::Wait(Seat::One), 3),
        (&[true; 5], Step::Crown(Seat::One), 4),
    ];
    for (wishes, next, handicap) in auctions {
        assert_eq!((after(wishes).next_step(), after(wishes).progress().handicap()), (next, handicap), "{wishes:?}");
    }

    let mut game = after(&[true; 5]);
    game.apply(Event::LandlordChosen(Seat::One)).unwrap();
    act(&mut game, Seat::One, Action::Play("5")).unwrap();
    for cards in ["8", "556677", "TTJJQQ"] {
        act(&mut game, Seat::Two, Action::Play(cards)).unwrap();
        assert_eq!(act(&mut game, Seat::One, Action::Pass).is_err(), cards == "TTJJQQ");
    }
    assert_eq!((game.hand(Seat::Two).len(), deltas(game.progress().outcome().unwrap())), (4, vec![-32, 32]));
}

#[test]
fn with_four_seats_three_passes_end_a_trick_and_each_farmer_pays() {
    let piles = [
        "3333334444455566677788BRR",
        "33444555556666677777888KK",
        "88899999999TTTTTTTTJJJJJJ",
        "JJQQQQQQQQKKKKKKAAAAAAAA2",
        "2222222B",
    ];
    let mut game = in_play(Ruleset::FOUR_PLAYER, &piles);
    let banned = NotACombination::Banned(Kind::TripleWithSingle);
    assert_eq!(act(&mut game, Seat::One, Action::Play("3334")), Err(banned.into()));
    for lead in ["333333", "44444", "BBRR", "2222222", "88"] {
        act(&mut game, Seat::One, Action::Play(lead)).unwrap();
        for farmer in [Seat::Two, Seat::Three, Seat::Four] {
            act(&mut game, farmer, Action::Pass).unwrap();
        }
    }
    assert_eq!((game.progress().bombs(), game.progress().multiplier()), (4, 8));
    act(&mut game, Seat::One, Action::Play("555666777")).unwrap();
    assert_eq!(deltas(game.progress().outcome().unwrap()), [48, -16, -16, -16]);
}

#[test]
fn wild_ranks_are_shown_no_sooner_than_the_rules_say() {
    for (ruleset, with_the_deal) in [(Ruleset::WILD, 0), (Ruleset::TWO_WILD, 1)] {
        let deal = Shuffle::V2.deal(&[1; 32], rules(ruleset));
        let mut game = Game::checked(rules(ruleset), deal).unwrap();
        for _ in 0..2 {
            assert_eq!(game.view(Seat::One).progress().rules().ruleset.wilds(), deal.wilds.first(with_the_deal));
            game.apply(Event::LandlordChosen(Seat::One)).unwrap();
            assert_eq!((game.wilds(), game.wilds().len()), (deal.wilds, with_the_deal + 1));
            game.apply(Event::Dealt(deal)).unwrap();
        }
    }
}

#[test]
fn only_the_largest_open_hand_counts_and_the_landlord_opens_only_with_the_first_lead() {
    let mut game = dealt(HouseRules { open_hands: true, ..HouseRules::default() }, &FOR_THREE);
    assert_eq!(game.check_opening(Seat::One), Err(Illegal::CannotOpen));
    game.apply(Event::LandlordChosen(Seat::One)).unwrap();
    assert_eq!(game.check_opening(Seat::Two), Err(Illegal::CannotOpen));
    game.apply(game.check_opening(Seat::One).unwrap().unwrap()).unwrap();
    assert_eq!((game.progress().multiplier(), game.check_opening(Seat::One)), (2, Ok(None)));
    for farmer in [Seat::Two, Seat::Three] {
        game.apply(Event::Opened(farmer, Opening::BeforeDeal)).unwrap();
        assert_eq!(game.progress().multiplier(), 5);
    }
    act(&mut game, Seat::One, Action::Play("BR")).unwrap();
    assert_eq!((game.progress().multiplier(), game.check_opening(Seat::One)), (10, Err(Illegal::CannotOpen)));
    assert_eq!(game.seen_by(None).open_hands[0].cards, game.hand(Seat::One));
    assert_eq!(in_play(Ruleset::CLASSIC, &FOR_THREE).check_opening(Seat::One), Err(Illegal::CannotOpen));
}

#[test]
fn a_hand_with_every_joker_or_every_two_must_call_until_somebody_has() {
    let piles = ["333344445555666BR", "67777888899992222", "TTTTJJJJQQQQKKKKA", "AAA"];
    let auctions: [(_, Action, Action); 2] =
        [(Bidding::Points, Action::Bid(0), Action::Bid(1)), (Bidding::Rob, Action::Rob(false), Action::Rob(true))];
    for (bidding, decline, least) in auctions {
        let mut game = dealt(HouseRules { bidding, must_call: true, ..HouseRules::default() }, &piles);
        assert_eq!(game.check(Seat::One, decline.into()), Err(Illegal::MustCall));
        assert_eq!((game.view(Seat::One).timeout_action(), game.view(Seat::One).legal_actions()[0]), (least, least));
        assert!(game.progress().must_call(game.hand(Seat::Two).ranks()));
        assert!(!game.progress().must_call("222R".parse().unwrap()));
        game.apply(Event::Acted(game.check(Seat::One, least.into()).unwrap())).unwrap();
        assert!(game.check(Seat::Two, decline.into()).is_ok());
    }
}

#[test]
fn every_deal_is_its_published_vector() {
    let rows = include_str!("deals.tsv").lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>());
    let games = Variant::ALL.into_iter().flat_map(|variant| [(variant, false), (variant, true)]);
    assert_eq!(rows.clone().count(), 10);
    for (row, (variant, no_shuffle)) in rows.zip(games) {
        let rules = HouseRules { no_shuffle, ..rules(Ruleset::of(variant)) };
        let seed = std::array::from_fn(|at| u8::from_str_radix(&row[2][2 * at..][..2], 16).unwrap());
        let Deal { hands, kitty, first, drawn, wilds } = Shuffle::of(rules).deal(&seed, rules);
        let hands = hands.map(|hand| hand.to_string()).into_vec().join(" | ");
        assert_eq!(format!("{hands}\t{kitty}\t{first}\t{drawn}\t{wilds}"), row[3..].join("\t"), "{row:?}");
    }
}

#[test]
fn no_game_can_overflow_its_score() {
    for variant in Variant::ALL {
        let ruleset = Ruleset::of(variant);
        // No bomb doubles more than once for every two of its cards, the rocket apart.
        let bombs = if variant == Variant::FourPlayer { 108 / 4 } else { ruleset.deck().len() as u32 / 2 + 1 };
        let outcome = Outcome {
            base: 3 * u64::from(HouseRules::MAX_STAKE),
            robs: 4,
            bombs,
            open_factor: Opening::BeforeDeal.factor(),
            spring: true,
            cap: None,
            landlord: Seat::One,
            landlord_won: true,
            doubles: BySeat::filled(ruleset.seats(), 4),
        };
        // A JavaScript number holds it exactly, too.
        assert!(deltas(outcome)[0] < 1 << 53, "{variant:?}");
    }
}

#[test]
fn a_seat_or_a_deal_of_another_ruleset_is_refused() {
    let deal = Shuffle::V2.deal(&[1; 32], rules(Ruleset::TWO_PLAYER));
    let strangers = [
        Deal::shuffled(&[1; 32], Bidding::Points),
        Deal { first: Seat::Three, ..deal },
        Deal { drawn: Seat::Four, ..deal },
        Deal { kitty: cards("333"), ..deal },
        Deal { kitty: deal.hands[Seat::One].iter().take(3).collect(), ..deal },
    ];
    for stranger in strangers {
        assert!(Game::checked(rules(Ruleset::TWO_PLAYER), stranger).is_err(), "{stranger:?}");
    }

    let mut game = Game::checked(rules(Ruleset::TWO_PLAYER), deal).unwrap();
    assert_eq!(act(&mut game, Seat::Three, Action::Bid(1)), Err(Illegal::NotYourTurn));
    for event in [Event::LandlordChosen(Seat::Three), Event::Acted(Move { seat: Seat::Four, action: Action::Pass })] {
        assert_eq!(game.apply(event), Err(Corrupt("a seat that the table does not have")));
    }
    let honest = claim(&game.view(deal.first));
    assert_eq!(View::try_from(Claim { seat: Seat::Three, ..honest.clone() }), Err(Unreachable::Seat(Seat::Three)));
    assert_eq!(View::try_from(Claim { hand: Ranks::DECK, ..honest }), Err(Unreachable::TooManyCards));
}

#[test]
fn a_stored_move_keeps_its_reading_even_where_todays_rules_have_none() {
    let mut game = in_play(Ruleset::CLASSIC, &FOR_THREE);
    let loose = game.hand(Seat::One).pick("666777BR".parse().unwrap());
    assert_eq!(Played::classic(loose), Err(NotACombination::JokersAsKickers));

    let plane = Play::from_parts(loose.ranks(), Kind::PlaneWithSingles, Rank::new(3).unwrap(), 2).unwrap();
    let played = Played::new(loose, plane).unwrap();
    game.apply(Event::Acted(Move { seat: Seat::One, action: Action::Play(played) })).unwrap();
    let view = game.view(Seat::Two);
    assert_eq!(view.moves(), [Move { seat: Seat::One, action: Action::Play(played.play()) }]);
    assert_eq!(view.progress().to_beat(), Some((Seat::One, played.play())));
}

#[test]
fn stored_numbers_name_the_same_things_for_ever() {
    assert_eq!([0, 1, 2, 3].map(Shuffle::from_version), [None, Some(Shuffle::V1), Some(Shuffle::V2), None]);
    assert_eq!((cards("3R").bits(), Cards::from_bits(1 << 53)), (1 << 56 | 1, None));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_game_ends_sums_to_zero_and_has_views_that_can_be_claimed(
        seed: [u8; 32],
        ruleset in select(&Variant::ALL).prop_map(Ruleset::of),
        bidding in select(&[Bidding::Points, Bidding::Rob]),
        [doubling, no_shuffle, must_call, chains, loose, open_hands] in any::<[bool; 6]>(),
        choices in proptest::collection::vec(any::<Index>(), 450),
    ) {
        let ruleset = ruleset.with_chains().filter(|_| chains).unwrap_or(ruleset);
        let ruleset = ruleset.with_loose_kickers().filter(|_| loose).unwrap_or(ruleset);
        let rules = HouseRules { bidding, doubling, no_shuffle, must_call, open_hands, ..rules(ruleset) };
        let deal = Shuffle::of(rules).deal(&seed, rules);
        let mut game = Game::checked(rules, deal).unwrap();
        let mut choices = choices.iter();
        let outcome = loop {
            let event = match game.next_step() {
                Step::Deal(number) => Event::Dealt(Shuffle::of(rules).deal(&[number; 32], rules)),
                Step::Crown(seat) => Event::LandlordChosen(seat),
                Step::Wait(seat) if game.check_opening(seat).is_ok_and(|new| new.is_some()) => Event::Opened(seat, Opening::WithLead),
                Step::Wait(seat) => {
                    let view = game.view(seat);
                    let legal = view.legal_actions();
                    prop_assert!(legal.contains(&view.timeout_action()));
                    prop_assert!(legal.iter().step_by(legal.len() / 20 + 1).all(|&action| view.check(action.into()) == Ok(action)));
                    prop_assert_eq!(&View::try_from(claim(&view)).unwrap().legal_actions(), &legal);
                    Event::Acted(game.check(seat, (*choices.next().unwrap().get(&legal)).into()).unwrap())
                }
                Step::Settle(outcome) => break outcome,
            };
            game.apply(event).unwrap();
        };
        prop_assert_eq!(game.progress().phase(), Phase::Over);
        let deltas = outcome.score().unwrap().deltas;
        prop_assert_eq!((deltas.seats(), deltas.values().sum::<i64>()), (ruleset.seats(), 0));
        for (seat, &delta) in deltas.iter() {
            prop_assert_eq!(delta.signum(), if (seat == outcome.landlord) == outcome.landlord_won { 1 } else { -1 });
            prop_assert_eq!(game.hand(seat).len(), game.progress().cards_left(seat));
        }
    }
}
