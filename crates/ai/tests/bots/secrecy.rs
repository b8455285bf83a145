//! Nothing that a seat cannot see reaches its bot, at any turn of a game.

use std::collections::BTreeSet;

use ddz_ai::{Bot, Random};
use ddz_game::{Action, Bidding, Deal, Event, Game, HouseRules, Move, Phase, Step};
use ddz_rules::{Card, Cards, Seat};
use rand::SeedableRng;
use rand::seq::SliceRandom;

use crate::expert;

/// The game after the same `events`, with all that `viewer` has not seen dealt again and secret doubles changed.
fn with_other_secrets(game: &Game, deal: Deal, events: &[Event], viewer: Seat, random: &mut Random) -> Game {
    let kitty_is_shown = game.progress().landlord().is_some();
    let others = Seat::ALL.into_iter().filter(|&seat| seat != viewer);
    let held = others.fold(Cards::EMPTY, |held, seat| held | game.hand(seat));
    let secret = if kitty_is_shown { held - deal.kitty } else { held | deal.kitty };
    let mut shuffled: Vec<Card> = secret.iter().collect();
    shuffled.shuffle(random);
    let mut redeal = |pile: Cards| {
        let kept = pile - secret;
        kept | shuffled.drain(..pile.len() - kept.len()).collect()
    };
    let deal = Deal { hands: deal.hands.map(&mut redeal), kitty: redeal(deal.kitty), ..deal };

    let mut other = Game::checked(game.progress().rules(), deal).unwrap();
    for &event in events {
        let event = match event {
            Event::Acted(Move { seat, action: Action::Double(factor) })
                if game.progress().phase() == Phase::Doubling =>
            {
                Event::Acted(Move { seat, action: Action::Double(if factor == 4 { 1 } else { 4 }) })
            }
            _ => event,
        };
        other.apply(event).unwrap();
    }
    other
}

#[test]
fn other_hidden_hands_kitty_and_doubles_change_no_decision() {
    let (bots, random) = ([Bot::Easy, Bot::Normal, expert(2)], &mut Random::seed_from_u64(1));
    let mut phases_with_other_secrets = BTreeSet::new();
    for (number, bidding) in (0..9).zip([Bidding::Points, Bidding::Rob, Bidding::Random].into_iter().cycle()) {
        let deal = Deal::shuffled(&[number; 32], bidding);
        let mut game = Game::new(HouseRules { bidding, doubling: true, ..HouseRules::default() }, deal);
        let mut events = Vec::new();
        loop {
            let event = match game.next_step() {
                Step::Deal(_) => Event::LandlordChosen(deal.drawn),
                Step::Crown(seat) => Event::LandlordChosen(seat),
                Step::Settle(_) => break,
                Step::Wait(seat) => {
                    let other = with_other_secrets(&game, deal, &events, seat, random);
                    if other.hand(seat.next()).ranks() != game.hand(seat.next()).ranks() {
                        phases_with_other_secrets.insert(game.progress().phase());
                    }
                    // EXPERT ignores parts of its view, so a leak need not show in a decision.
                    assert_eq!(game.view(seat), other.view(seat));
                    for bot in &bots {
                        assert_eq!(bot.rank(&game.view(seat), 1), bot.rank(&other.view(seat), 1));
                    }
                    Event::Acted(game.check(seat, Bot::Normal.decide(&game.view(seat), 1).unwrap().into()).unwrap())
                }
            };
            game.apply(event).unwrap();
            events.push(event);
        }
    }
    assert_eq!(phases_with_other_secrets, [Phase::Bidding, Phase::Doubling, Phase::Playing].into());
}
