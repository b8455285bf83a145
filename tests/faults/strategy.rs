//! Legal moves for the test's players, with little thought.

use ddz_proto::v1::{Action, Bidding, Phase, TurnStarted, action::Kind};
use ddz_rules::{Cards, Play, Selection, plays};
use rand::RngExt;
use rand::rngs::StdRng;

/// An action written as the server will write it, so that the two can be compared.
pub fn choose(turn: &TurnStarted, bidding: Bidding, rng: &mut StdRng) -> Action {
    let kind = match turn.phase() {
        Phase::Bidding if bidding == Bidding::Rob => Kind::Rob(rng.random()),
        Phase::Bidding => Kind::Bid(if rng.random() { turn.highest_bid + 1 } else { 0 }),
        Phase::Doubling => Kind::Doubling(1 << rng.random_range(0..3)),
        _ => {
            let hand = cards(&turn.hand);
            let to_beat = Play::classify(cards(&turn.to_beat).ranks()).ok().map(Play::combination);
            let longest = plays(hand.ranks(), to_beat).into_iter().rev().max_by_key(|play| play.ranks().len());
            Kind::Play(longest.map_or("pass".to_owned(), |play| hand.pick(play.ranks()).to_string()))
        }
    };
    Action { kind: Some(kind), ..Default::default() }
}

pub fn cards(text: &str) -> Cards {
    text.parse::<Selection>().unwrap().exact().expect("events name suits")
}
