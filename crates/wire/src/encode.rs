//! Game types as protobuf messages.

use std::fmt::Display;

use ddz_game::{Action, AllPass, Bidding, HouseRules, Move, Phase, Sight};
use ddz_proto::v1::{self, action};
use ddz_rules::{Combination, Kind, Rank, Seat};

/// A seat's number.
pub fn seat(seat: Seat) -> i32 {
    seat.number() as i32
}

/// A seat's number, or 0 for none.
pub fn optional_seat(maybe: Option<Seat>) -> i32 {
    maybe.map_or(0, seat)
}

/// An action, with suits if its cards have them.
pub fn action(action: Action<impl Display>) -> v1::Action {
    let kind = match action {
        Action::Bid(points) => action::Kind::Bid(points.into()),
        Action::Rob(wanted) => action::Kind::Rob(wanted),
        Action::Double(factor) => action::Kind::Doubling(factor.into()),
        Action::Play(cards) => action::Kind::Play(cards.to_string()),
        Action::Pass => action::Kind::Play("pass".to_owned()),
    };
    v1::Action { kind: Some(kind), ..Default::default() }
}

/// Moves in order.
pub fn moves(moves: &[Move<impl Display + Copy>]) -> Vec<v1::Move> {
    moves.iter().map(|made| v1::Move { seat: seat(made.seat), action: Some(action(made.action)), by: 0 }).collect()
}

/// What some cards form.
pub fn combination(combination: Combination) -> v1::Combination {
    let kind = match combination.kind() {
        Kind::Single => v1::Kind::Single,
        Kind::Pair => v1::Kind::Pair,
        Kind::Triple => v1::Kind::Triple,
        Kind::TripleWithSingle => v1::Kind::TripleWithSingle,
        Kind::TripleWithPair => v1::Kind::TripleWithPair,
        Kind::Straight => v1::Kind::Straight,
        Kind::PairStraight => v1::Kind::PairStraight,
        Kind::Plane => v1::Kind::Plane,
        Kind::PlaneWithSingles => v1::Kind::PlaneWithSingles,
        Kind::PlaneWithPairs => v1::Kind::PlaneWithPairs,
        Kind::FourWithSingles => v1::Kind::FourWithSingles,
        Kind::FourWithPairs => v1::Kind::FourWithPairs,
        Kind::Bomb => v1::Kind::Bomb,
        Kind::Rocket => v1::Kind::Rocket,
    };
    v1::Combination {
        kind: kind.into(),
        rank: combination.rank().to_string(),
        length: combination.length().into(),
        ..Default::default()
    }
}

/// The stage of a game.
pub fn phase(phase: Phase) -> v1::Phase {
    match phase {
        Phase::Bidding => v1::Phase::Bidding,
        Phase::Doubling => v1::Phase::Doubling,
        Phase::Playing => v1::Phase::Playing,
        Phase::Over => v1::Phase::Settling,
    }
}

/// The options that change the game itself. Those for the clock and the bots are left out.
pub fn house_rules(rules: HouseRules) -> v1::Options {
    let bidding = match rules.bidding {
        Bidding::Points => v1::Bidding::Points,
        Bidding::Rob => v1::Bidding::Rob,
        Bidding::Random => v1::Bidding::Random,
    };
    let all_pass = match rules.all_pass {
        AllPass::Redeal => v1::AllPass::Redeal,
        AllPass::RandomLandlord => v1::AllPass::RandomLandlord,
    };
    v1::Options {
        bidding: Some(bidding.into()),
        all_pass: Some(all_pass.into()),
        doubling: Some(rules.doubling),
        stake: Some(rules.stake as i32),
        cap: rules.cap.map(|cap| cap as i32),
        ..Default::default()
    }
}

/// What `viewer` sees of a game.
pub fn seat_view(viewer: Option<Seat>, sight: &Sight) -> v1::SeatView {
    let progress = &sight.progress;
    let unseen = sight.unseen();
    v1::SeatView {
        seat: optional_seat(viewer),
        phase: phase(progress.phase()).into(),
        hand: sight.hand.to_string(),
        landlord: optional_seat(progress.landlord()),
        kitty: sight.kitty.to_string(),
        moves: moves(&sight.moves),
        options: Some(house_rules(progress.rules())),
        cards_left: progress.rules().seats().iter().map(|seat| progress.cards_left(seat) as i32).collect(),
        to_beat: sight.to_beat.to_string(),
        unseen: Rank::all().map(|rank| (rank.to_string(), unseen.count(rank).into())).collect(),
        base: progress.base() as i64,
        multiplier: progress.multiplier(),
        turn: 0,
        ..Default::default()
    }
}
