use ddz_game::{Move, deal_seed};
use ddz_proto::v1;
use ddz_rules::Cards;
use ddz_table::{FinishedDeal, FinishedGame, Settlement, Who};
use ddz_wire::encode;

use super::values::{actor, commitment, player, timestamp};
use crate::options;

const RECORD_VERSION: i32 = 1;

/// A finished game in full.
pub(crate) fn record(game: &FinishedGame) -> v1::GameRecord {
    let people = game.result.seats.values().filter(|seat| seat.who != Who::Bot).count();
    let made = |(Move { seat, action }, by)| v1::Move {
        seat: encode::seat(seat),
        action: Some(encode::action(action)),
        by: actor(by).into(),
    };
    let deal = |FinishedDeal { deal, moves }: &FinishedDeal| v1::DealRecord {
        hands: deal.hands.values().map(Cards::to_string).collect(),
        kitty: deal.kitty.to_string(),
        first_seat: encode::seat(deal.first),
        moves: moves.iter().copied().map(made).collect(),
        ..Default::default()
    };
    v1::GameRecord {
        version: RECORD_VERSION,
        options: Some(options::show(&game.settings, people)),
        deals: game.deals.iter().map(deal).collect(),
        result: Some(settled(&game.result)),
    }
}

/// A result with the hands and seeds that it reveals.
pub(crate) fn settled(result: &Settlement) -> v1::Settled {
    let entropy = result.seats.each_ref().map(|own| &*own.entropy);
    let reveal = v1::Reveal {
        version: result.shuffle.version() as i32,
        commitment: commitment(&result.server_seed),
        server_seed: hex::encode(result.server_seed),
        entropy: entropy.map(str::to_owned).into_vec(),
        deal_seeds: (1..=result.deals).map(|n| hex::encode(deal_seed(&result.server_seed, entropy, n))).collect(),
    };
    let hands = result.seats.values().map(|seat| seat.hand.to_string()).collect();
    v1::Settled { hands, reveal: Some(reveal), ..score(result) }
}

/// The score alone.
pub(crate) fn score(result: &Settlement) -> v1::Settled {
    let scores = result.seats.iter().map(|(seat, own)| {
        let player = player(&own.who, seat);
        v1::SeatScore {
            seat: encode::seat(seat),
            player_id: player.id.clone(),
            delta: own.delta,
            player: Some(player),
            doubling: own.double.into(),
            bombs: own.bombs.into(),
            ..Default::default()
        }
    });
    v1::Settled {
        game_id: result.game_id.to_string(),
        base: result.base as i64,
        bombs: result.seats.values().map(|seat| i32::from(seat.bombs)).sum(),
        multiplier: result.multiplier,
        scores: scores.collect(),
        landlord: encode::seat(result.landlord),
        landlord_won: result.landlord_won,
        spring: result.spring && result.landlord_won,
        anti_spring: result.spring && !result.landlord_won,
        robs: result.robs as i32,
        stake: result.stake as i32,
        cap: result.cap.unwrap_or(0) as i32,
        ranked: result.ranked,
        settled_at: Some(timestamp(result.at)),
        limited_seats: result.limited_seats.iter().copied().map(encode::seat).collect(),
        hands: Vec::new(),
        reveal: None,
        ..Default::default()
    }
}
