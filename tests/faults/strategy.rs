//! Legal moves for the test's players, with little thought.

use ddz_proto::v1::{Action, Bidding, Options, Phase, TurnStarted, action::Kind};
use ddz_rules::{Cards, Play, Ruleset, Selection};
use ddz_wire::{decode, encode};
use rand::RngExt;
use rand::rngs::StdRng;

/// An action written as the server will write it, so that the two can be compared.
pub fn choose(turn: &TurnStarted, options: &Options, wilds: &str, rng: &mut StdRng) -> Action {
    let kind = match turn.phase() {
        Phase::Bidding if options.bidding() == Bidding::Rob => Kind::Rob(rng.random() || turn.must_call),
        Phase::Bidding => Kind::Bid(if rng.random() || turn.must_call { turn.highest_bid + 1 } else { 0 }),
        Phase::Doubling => Kind::Doubling(1 << rng.random_range(0..3)),
        _ => return longest_play(turn, decode::with_all_wilds(ruleset(options), "wilds", wilds).unwrap()),
    };
    Action { kind: Some(kind), ..Default::default() }
}

fn longest_play(turn: &TurnStarted, ruleset: Ruleset) -> Action {
    let (hand, reading) = (cards(&turn.hand), decode::reading("", &turn.to_beat_stands_for).unwrap());
    let to_beat = ruleset.choose(Selection::from(cards(&turn.to_beat)).standing_for(reading), None).ok();
    let plays = ruleset.plays(hand.ranks(), to_beat.map(Play::combination));
    let longest = plays.into_iter().rev().max_by_key(|play| play.ranks().len());
    let kind = Kind::Play(longest.map_or("pass".to_owned(), |play| hand.pick(play.ranks()).to_string()));
    Action { kind: Some(kind), stands_for: encode::stands_for(longest.and_then(Play::stands_for)), open: false }
}

pub fn ruleset(options: &Options) -> Ruleset {
    decode::house_rules(options).unwrap().ruleset
}

/// Cards of any variant.
pub fn cards(text: &str) -> Cards {
    Ruleset::FOUR_PLAYER.parse(text).unwrap().exact().expect("events name suits")
}
