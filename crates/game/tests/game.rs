//! Auctions, doubling, play and springs, and what a view may claim.

use ddz_game::{
    Action, AllPass, Bidding, Claim, Deal, Event, Game, HouseRules, Illegal, Phase, Step, Unreachable, View,
};
use ddz_rules::{BySeat, Cards, Outcome, Ranks, Seat, Selection, is_pass};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// Seat 1 speaks first, and the kitty is 2BR.
fn deal() -> Deal {
    let mut left = Cards::DECK - Cards::DECK.pick("2BR".parse().unwrap());
    let hands = ["3456789TJQKA33444", "555666777888999TT", "3TJJJQQQKKKAAA222"].map(|ranks| {
        let hand = left.pick(ranks.parse().unwrap());
        left = left - hand;
        hand
    });
    Deal::classic(hands.into(), Seat::One, Seat::Three)
}

fn request(word: &str) -> Action<Selection> {
    match word.split_once(':') {
        Some(("bid", points)) => Action::Bid(points.parse().unwrap()),
        Some(("rob", wanted)) => Action::Rob(wanted == "yes"),
        Some((_, factor)) => Action::Double(factor.parse().unwrap()),
        None if is_pass(word) => Action::Pass,
        None => Action::Play(word.parse().unwrap()),
    }
}

/// Runs on to the next turn, and gives its seat.
fn advance(game: &mut Game) -> Option<Seat> {
    loop {
        match game.next_step() {
            Step::Deal(_) => game.apply(Event::Dealt(deal())).unwrap(),
            Step::Crown(seat) => game.apply(Event::LandlordChosen(seat)).unwrap(),
            Step::Wait(seat) => return Some(seat),
            Step::Settle(_) => return None,
        }
    }
}

fn after(rules: HouseRules, script: &str) -> Game {
    let mut game = Game::checked(rules, deal()).unwrap();
    for word in script.split_whitespace() {
        let seat = advance(&mut game).unwrap();
        game.apply(Event::Acted(game.check(seat, request(word)).unwrap())).unwrap();
    }
    advance(&mut game);
    game
}

fn with(bidding: Bidding) -> HouseRules {
    HouseRules { bidding, ..HouseRules::default() }
}

/// The landlord's seat, the base and the multiplier.
fn terms(game: &Game) -> (u32, u64, i64) {
    let progress = game.progress();
    (progress.landlord().unwrap().number(), progress.base(), progress.multiplier())
}

fn outcome(script: &str) -> Outcome {
    after(HouseRules::default(), script).progress().outcome().unwrap()
}

#[test]
fn the_highest_bid_wins_and_a_three_ends_it() {
    let rules = HouseRules { stake: 10, ..HouseRules::default() };
    assert_eq!(terms(&after(rules, "bid:1 bid:2 bid:0")), (2, 20, 1));
    assert_eq!(terms(&after(rules, "bid:0 bid:0 bid:1")), (3, 10, 1));
    assert_eq!(terms(&after(rules, "bid:3")), (1, 30, 1));
    for bid in ["bid:1", "bid:2", "bid:4"] {
        assert_eq!(after(rules, "bid:2").check(Seat::Two, request(bid)), Err(Illegal::BadBid { highest: 2 }));
    }
}

#[test]
fn each_rob_doubles() {
    let cases = [
        ("yes no no", (1, 1, 1)),
        ("yes yes no no", (2, 1, 2)),
        ("yes yes yes yes", (1, 1, 8)),
        ("no yes yes yes", (2, 1, 4)),
        ("no no yes", (3, 1, 1)),
    ];
    for (words, expected) in cases {
        let script: Vec<_> = words.split(' ').map(|word| format!("rob:{word}")).collect();
        assert_eq!(terms(&after(with(Bidding::Rob), &script.join(" "))), expected, "{words}");
    }
}

#[test]
fn when_all_pass_the_third_deal_is_played() {
    let game = after(HouseRules::default(), &"bid:0 ".repeat(6));
    assert_eq!((game.deal_number(), game.progress().phase()), (3, Phase::Bidding));
    assert_eq!(terms(&after(HouseRules::default(), &"bid:0 ".repeat(9))), (1, 1, 1));

    let rules = HouseRules { all_pass: AllPass::RandomLandlord, ..HouseRules::default() };
    assert_eq!(terms(&after(rules, "bid:0 bid:0 bid:0")), (3, 1, 1));
}

#[test]
fn doubles_stay_hidden_until_all_are_in() {
    let rules = HouseRules { doubling: true, ..HouseRules::default() };
    let (bold, meek) = (after(rules, "bid:3 x:4 x:2"), after(rules, "bid:3 x:1 x:2"));
    for viewer in [None, Some(Seat::Two), Some(Seat::Three)] {
        assert_eq!(bold.seen_by(viewer), meek.seen_by(viewer));
    }
    assert_eq!(bold.check(Seat::Three, request("x:3")), Err(Illegal::BadDouble));
    assert_eq!(after(rules, "bid:3 x:4 x:2 x:1").seen_by(None).progress.doubles(), Some(BySeat([4, 2, 1])));
}

#[test]
fn springs_count_plays() {
    let spring = outcome("bid:3 3456789TJQKA p p 33444 p p 2 p p BR");
    assert_eq!((spring.landlord_won, spring.spring, spring.bombs), (true, true, 1));
    assert!(!outcome("bid:3 33444 555TT p BR p p 3456789TJQKA p p 2").spring);

    let anti_spring = outcome("bid:3 33444 555TT p p 666777888999");
    assert_eq!((anti_spring.landlord_won, anti_spring.spring), (false, true));
    assert!(!outcome("bid:3 3456789TJQKA p p 33444 555TT p p 666777888999").spring);
}

#[test]
fn a_view_that_no_game_reaches_is_refused() {
    let view = after(HouseRules::default(), "bid:3 33444").view(Seat::Two);
    let honest = claim(&view);
    let ranks = |text: &str| text.parse::<Ranks>().unwrap();
    let lies = [
        (Claim { hand: ranks("555"), ..honest.clone() }, Unreachable::HandSize(17)),
        (Claim { hand: ranks("44445556667778889"), ..honest.clone() }, Unreachable::TooManyCards),
        (Claim { kitty: ranks("555"), ..honest.clone() }, Unreachable::Kitty(3)),
        (Claim { landlord: Some(Seat::Three), ..honest.clone() }, Unreachable::Landlord),
        (Claim { phase: Phase::Bidding, ..honest.clone() }, Unreachable::Phase(Phase::Playing)),
        (Claim { moves: vec![honest.moves[1]; 2], ..honest.clone() }, Unreachable::Move(2, Illegal::NotYourTurn)),
    ];
    for (lie, expected) in lies {
        assert_eq!(View::try_from(lie), Err(expected));
    }
    let without_auction = View::try_from(Claim { moves: honest.moves[1..].to_vec(), ..honest });
    assert_eq!(without_auction.unwrap().legal_actions(), view.legal_actions());
}

fn claim(view: &View) -> Claim {
    let progress = view.progress();
    Claim {
        open_hands: Vec::new(),
        rules: progress.rules(),
        seat: view.seat(),
        phase: progress.phase(),
        hand: view.hand(),
        landlord: progress.landlord(),
        kitty: view.kitty(),
        moves: view.moves().to_vec(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(17), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_game_ends_and_every_real_view_is_believed(
        seed: [u8; 32],
        bidding in select(&[Bidding::Points, Bidding::Rob, Bidding::Random]),
        doubling: bool,
        choices in proptest::collection::vec(any::<Index>(), 200),
    ) {
        let mut game = Game::checked(HouseRules { doubling, ..with(bidding) }, Deal::shuffled(&seed, bidding)).unwrap();
        for choice in choices {
            let Some(seat) = advance(&mut game) else { break };
            let view = game.view(seat);
            let legal = view.legal_actions();
            prop_assert!(legal.contains(&view.timeout_action()));
            prop_assert_eq!(&View::try_from(claim(&view)).unwrap().legal_actions(), &legal);
            game.apply(Event::Acted(game.check(seat, (*choice.get(&legal)).into()).unwrap())).unwrap();
        }
        prop_assert_eq!(game.progress().phase(), Phase::Over);
    }
}
