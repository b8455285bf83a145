//! Whole games under rulesets that exist only here, and moves that carry their reading.

use ddz_game::{
    Action, Bidding, Claim, Corrupt, Deal, Event, Game, HouseRules, Illegal, Move, Shuffle, Step, Unreachable, View,
};
use ddz_rules::{BySeat, Cards, Kind, NotACombination, Outcome, Played, Rank, Ranks, Ruleset, Seat, Seats};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

fn cards(ranks: &str) -> Cards {
    Cards::DECK.pick(ranks.parse().unwrap())
}

/// No 3s or 4s, and nine cards that nobody sees.
fn for_two() -> Ruleset {
    Ruleset::variant(200).dealing(Cards::DECK - cards("33334444"), Seats::Two, 17, 3)
}

const FOR_FOUR: Ruleset =
    Ruleset::variant(201).dealing(Cards::DECK, Seats::Four, 12, 6).without(Kind::TripleWithSingle).with_doublings(0, 2);

fn rules(ruleset: Ruleset) -> HouseRules {
    HouseRules { ruleset, ..HouseRules::default() }
}

fn act(game: &mut Game, seat: Seat, action: Action<&str>) -> Result<(), Illegal> {
    let made = game.check(seat, action.map(|text| text.parse().unwrap()))?;
    game.apply(Event::Acted(made)).unwrap();
    Ok(())
}

/// Seat 1 is landlord, and leads. The last of `piles` is the kitty.
fn in_play(ruleset: Ruleset, piles: &[&str]) -> Game {
    let mut left = ruleset.deck();
    let mut piles = piles.iter().map(|ranks| {
        let pile = left.pick(ranks.parse().unwrap());
        left = left - pile;
        pile
    });
    let hands = BySeat::from_fn(ruleset.seats(), |_| piles.next().unwrap());
    let deal = Deal { hands, kitty: piles.next().unwrap(), first: Seat::One, drawn: Seat::One };
    let mut game = Game::checked(rules(ruleset), deal).unwrap();
    game.apply(Event::LandlordChosen(Seat::One)).unwrap();
    game
}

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
    }
}

fn deltas(outcome: Outcome) -> Vec<i64> {
    outcome.score().unwrap().deltas.into_vec()
}

#[test]
fn with_two_seats_one_pass_ends_a_trick_and_undealt_cards_stay_unseen() {
    let mut game = in_play(for_two(), &["55667788999TTJJQQ", "5566778TTJJQQKKKK", "AAA"]);
    assert_eq!(game.view(Seat::One).unseen().len(), 17 + 9);
    act(&mut game, Seat::One, Action::Play("5566778899TTJJQQ")).unwrap();
    act(&mut game, Seat::Two, Action::Pass).unwrap();
    assert_eq!(act(&mut game, Seat::One, Action::Pass), Err(Illegal::MustLead));
    act(&mut game, Seat::One, Action::Play("9AAA")).unwrap();
    assert_eq!(deltas(game.progress().outcome().unwrap()), [2, -2]);
}

#[test]
fn with_four_seats_three_passes_end_a_trick_and_each_farmer_pays() {
    let mut game = in_play(FOR_FOUR, &["3333445566BR", "445566TTTTJJ", "JJQQQQKKKKAA", "77889AA22229", "778899"]);
    let banned = NotACombination::Banned(Kind::TripleWithSingle);
    assert_eq!(act(&mut game, Seat::One, Action::Play("3334")), Err(banned.into()));
    for lead in ["3333", "BR"] {
        act(&mut game, Seat::One, Action::Play(lead)).unwrap();
        for farmer in [Seat::Two, Seat::Three, Seat::Four] {
            act(&mut game, farmer, Action::Pass).unwrap();
        }
    }
    assert_eq!((game.progress().bombs(), game.progress().multiplier()), (2, 4));
    act(&mut game, Seat::One, Action::Play("445566778899")).unwrap();
    assert_eq!(deltas(game.progress().outcome().unwrap()), [24, -8, -8, -8]);
}

#[test]
fn a_seat_or_a_deal_of_another_ruleset_is_refused() {
    let deal = Shuffle::V1.deal(&[1; 32], rules(for_two()));
    let strangers = [
        Deal::shuffled(&[1; 32], Bidding::Points),
        Deal { first: Seat::Three, ..deal },
        Deal { drawn: Seat::Four, ..deal },
        Deal { kitty: cards("333"), ..deal },
        Deal { kitty: deal.hands[Seat::One].iter().take(3).collect(), ..deal },
    ];
    for stranger in strangers {
        assert!(Game::checked(rules(for_two()), stranger).is_err(), "{stranger:?}");
    }

    let mut game = Game::checked(rules(for_two()), deal).unwrap();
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
    let piles = ["34566677789TJQKA2", "33344455589TJQKA2", "678899TTJJQQKKAA2", "2BR"];
    let mut game = in_play(Ruleset::CLASSIC, &piles);
    let loose = game.hand(Seat::One).pick("666777BR".parse().unwrap());
    assert_eq!(Played::classic(loose), Err(NotACombination::JokersAsKickers));

    let played = Played::from_parts(loose, Kind::PlaneWithSingles, Rank::new(3).unwrap(), 2).unwrap();
    game.apply(Event::Acted(Move { seat: Seat::One, action: Action::Play(played) })).unwrap();
    let view = game.view(Seat::Two);
    assert_eq!(view.moves(), [Move { seat: Seat::One, action: Action::Play(played.play()) }]);
    assert_eq!(view.progress().to_beat(), Some((Seat::One, played.play())));
}

#[test]
fn stored_numbers_name_the_same_things_for_ever() {
    assert_eq!((Ruleset::from_id(0), Ruleset::from_id(FOR_FOUR.id())), (Some(Ruleset::CLASSIC), None));
    assert!(Ruleset::ALL.iter().all(|&ruleset| Ruleset::from_id(ruleset.id()) == Some(ruleset)));
    assert_eq!([0, 1, 2].map(Shuffle::from_version), [None, Some(Shuffle::V1), None]);
    assert_eq!((cards("3R").bits(), Cards::from_bits(1 << 53)), (1 << 56 | 1, None));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_game_of_two_or_four_ends_sums_to_zero_and_loads_again(
        seed: [u8; 32],
        ruleset in select(vec![for_two(), FOR_FOUR]),
        bidding in select(&[Bidding::Points, Bidding::Rob, Bidding::Random]),
        doubling: bool,
        choices in proptest::collection::vec(any::<Index>(), 250),
    ) {
        let rules = HouseRules { bidding, doubling, ..rules(ruleset) };
        let deal = Shuffle::LATEST.deal(&seed, rules);
        let mut game = Game::checked(rules, deal).unwrap();
        let (mut loaded, mut choices) = (game.clone(), choices.iter());
        let outcome = loop {
            let event = match game.next_step() {
                Step::Deal(number) => Event::Dealt(Shuffle::LATEST.deal(&[number; 32], rules)),
                Step::Crown(seat) => Event::LandlordChosen(seat),
                Step::Wait(seat) => {
                    let view = game.view(seat);
                    let legal = view.legal_actions();
                    prop_assert!(legal.contains(&view.timeout_action()));
                    prop_assert!(legal.iter().all(|&action| game.check(seat, action.into()).is_ok()));
                    prop_assert_eq!(&View::try_from(claim(&view)).unwrap().legal_actions(), &legal);
                    Event::Acted(game.check(seat, (*choices.next().unwrap().get(&legal)).into()).unwrap())
                }
                Step::Settle(outcome) => break outcome,
            };
            game.apply(event).unwrap();
            loaded.apply(match event {
                Event::Acted(made) => Event::Acted(made.map(|played| {
                    let (cards, reading) = (Cards::from_bits(played.cards().bits()).unwrap(), played.combination());
                    Played::from_parts(cards, reading.kind(), reading.rank(), reading.length()).unwrap()
                })),
                other => other,
            }).unwrap();
        };
        prop_assert_eq!(&loaded, &game);
        let deltas = outcome.score().unwrap().deltas;
        prop_assert_eq!((deltas.seats(), deltas.values().sum::<i64>()), (ruleset.seats(), 0));
        for (seat, &delta) in deltas.iter() {
            prop_assert_eq!(delta.signum(), if (seat == outcome.landlord) == outcome.landlord_won { 1 } else { -1 });
            prop_assert_eq!(game.hand(seat).len(), game.progress().cards_left(seat));
        }
    }
}
