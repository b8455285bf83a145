//! Turns the end of a game into its result.

use ddz_game::{Action, Corrupt, Game, Move};
use ddz_rules::{BySeat, Outcome, Played, limit_losses};
use sha2::{Digest, Sha256};
use uuid::{Builder, Uuid};

use crate::{Event, History, Millis, Room, SeatResult, Settlement, VariantResult, Who};

/// The result of `game`, which began within `history` and ends `at` that time.
pub(crate) fn settle(
    history: &History,
    room: &Room,
    game: &Game,
    outcome: Outcome,
    at: Millis,
) -> Result<Settlement, Corrupt> {
    let score = outcome.score().map_err(|_| Corrupt("a score beyond 64 bits"))?;
    let deltas = limit_losses(score.deltas, room.loss_limits());
    let moves = game.seen_by(None).moves;
    let is_bomb =
        |made: &&Move<Played>| matches!(made.action, Action::Play(played) if played.combination().kind().is_bomb());
    let seats = BySeat::from_fn(room.seats.seats(), |seat| SeatResult {
        who: room.seats[seat].as_ref().map_or(Who::Bot, |occupant| occupant.who.clone()),
        delta: deltas[seat],
        double: outcome.doubles[seat],
        bombs: moves.iter().filter(|made| made.seat == seat).filter(is_bomb).count() as u8,
        hand: game.hand(seat),
        entropy: room.entropy()[seat].into(),
    });
    Ok(Settlement {
        game_id: game_id(history, room).ok_or(Corrupt("a game in which no turn began"))?,
        at,
        ranked: room.ranked,
        stake: room.settings.rules.stake,
        cap: room.settings.rules.cap,
        base: outcome.base,
        robs: outcome.robs,
        spring: outcome.spring,
        multiplier: score.multiplier,
        landlord: outcome.landlord,
        landlord_won: outcome.landlord_won,
        server_seed: room.server_seed,
        shuffle: room.settings.shuffle,
        deals: game.deal_number(),
        limited_seats: room.seats.seats().iter().filter(|&seat| deltas[seat] > score.deltas[seat]).collect(),
        seats,
        variant: (room.settings.rules.rules_version() > 1).then(|| VariantResult {
            variant: room.settings.rules.ruleset.variant(),
            wilds: game.wilds(),
            handicap: game.progress().handicap(),
            bomb_doublings: game.progress().bomb_doublings(),
            opened: game.progress().opened(),
        }),
    })
}

/// A version 7 UUID made only of what was stored with the deal.
///
/// A game that is finished twice, either side of a restored backup, thus has one id and is paid once.
fn game_id(history: &History, room: &Room) -> Option<Uuid> {
    let (first_turn, dealt_at) = history.latest_game().find_map(|(seq, event)| match *event {
        Event::TurnStarted { deadline, seconds, .. } => Some((seq, deadline.saturating_sub(1000 * u64::from(seconds)))),
        _ => None,
    })?;
    let hash = Sha256::new().chain_update(b"ddz-game-id").chain_update(room.server_seed).chain_update(room.id);
    let hash = hash.chain_update(first_turn.to_be_bytes()).finalize();
    Some(Builder::from_unix_timestamp_millis(dealt_at, hash.first_chunk()?).into_uuid())
}
