//! Games through the calls that the match and bot services make. Each function plays one, and gives its moves.

use std::fmt::Display;
use std::hint::black_box;

use ddz_ai::{Bot, Random};
use ddz_game::{Action, Claim, Deal, Event, Game, HouseRules, Move, Step, View};
use ddz_rules::{Play, Ranks, Seat, Selection};
use rand::RngExt;
use rand::seq::IndexedRandom;

/// Random moves, each sent as text and checked against a copy of the game.
pub fn table(random: &mut Random) -> u64 {
    play(random, |game, seat, random| any_action(&game.view(seat), random))
}

/// The same, with each view written out and read back as `BotService` reads it.
pub fn views(random: &mut Random) -> u64 {
    play(random, |game, seat, random| {
        let sight = game.seen_by(Some(seat));
        let classify = |cards| Play::classify(through_text(cards)).expect("the game took this play");
        let claim = Claim {
            open_hands: Vec::new(),
            rules: sight.progress.rules(),
            seat,
            phase: sight.progress.phase(),
            hand: through_text(sight.hand),
            landlord: sight.progress.landlord(),
            kitty: through_text(sight.kitty),
            moves: sight.moves.iter().map(|made| Move { seat: made.seat, action: made.action.map(classify) }).collect(),
        };
        any_action(&View::try_from(claim).expect("the game reached this view"), random)
    })
}

/// Three of `bot`.
pub fn bots(bot: &Bot, random: &mut Random) -> u64 {
    play(random, |game, seat, random| bot.decide(&game.view(seat), random.random()).expect("the seat has a turn"))
}

fn play(random: &mut Random, choose: impl Fn(&Game, Seat, &mut Random) -> Action) -> u64 {
    let rules = HouseRules::default();
    let (mut game, mut moves) = (Game::new(rules, Deal::shuffled(&random.random(), rules.bidding)), 0);
    loop {
        let event = match game.next_step() {
            Step::Deal(_) => Event::Dealt(Deal::shuffled(&random.random(), rules.bidding)),
            Step::Crown(seat) => Event::LandlordChosen(seat),
            Step::Wait(seat) => {
                let request = choose(&game, seat, random).map(|play| Selection::from(through_text(play)));
                game = black_box(&game).clone();
                moves += 1;
                Event::Acted(game.check(seat, request).expect("the action is legal"))
            }
            Step::Settle(outcome) => {
                black_box(outcome.score().ok());
                return moves;
            }
        };
        game.apply(event).expect("the game asked for or checked this event");
    }
}

fn any_action(view: &View, random: &mut Random) -> Action {
    *view.legal_actions().choose(random).expect("the seat has a turn")
}

fn through_text(cards: impl Display) -> Ranks {
    cards.to_string().parse().expect("any output is valid input")
}
