//! What a table does for a player. Each gives the seq that answers the command.

use std::sync::Arc;

use ddz_game::{Action, Illegal};
use ddz_rules::{Seat, Selection};
use uuid::Uuid;

use crate::draft::Draft;
use crate::{Actor, Event, Occupant, PlayerCommand, TableError, Trustee, Who};

/// Keeps the trustee switch working for someone who has talked up to the limit.
const TRUSTEE_MARGIN: u32 = 2048;

pub(crate) fn carry_out(draft: &mut Draft, player: Uuid, command: PlayerCommand) -> Result<u64, TableError> {
    let room = &draft.history.table().room;
    let Some((seat, occupant)) = room.seat_of(player) else {
        return match command {
            PlayerCommand::Sit(person) => draft.seat(Who::Person(person)),
            _ => Err(TableError::NotAtTable),
        };
    };
    let allowance = draft.environment.chat_bytes_per_game();
    let spent = if room.in_game { occupant.chat_bytes } else { 0 };
    match command {
        PlayerCommand::Sit(_) => Ok(room.seq),
        PlayerCommand::Leave => draft.emit(Event::Left { seat, timed_out: false }),
        PlayerCommand::AddBot => draft.seat(Who::Bot),
        PlayerCommand::RemoveBot(_) if room.arrangement().is_some() => Err(TableError::FixedSeats),
        PlayerCommand::RemoveBot(wanted) => {
            draft.check_between_games()?;
            let bots = room.occupants().filter(|(_, occupant)| occupant.who == Who::Bot).map(|(seat, _)| seat);
            let seat = bots.filter(|&seat| wanted.is_none_or(|wanted| wanted == seat)).last();
            draft.emit(Event::Left { seat: seat.ok_or(TableError::NoSuchBot)?, timed_out: false })
        }
        PlayerCommand::RemovePlayer(_) if room.host() != Some(seat) => Err(TableError::NotHost),
        PlayerCommand::RemovePlayer(other) => {
            draft.check_between_games()?;
            room.people().find(|&(_, held, _)| held == other && held != seat).ok_or(TableError::NoSuchPerson)?;
            draft.emit(Event::Left { seat: other, timed_out: false })
        }
        PlayerCommand::Ready(entropy) => set_ready(draft, seat, occupant, entropy, false),
        PlayerCommand::ReadyWithOpenHand(_) if !room.settings.rules.open_hands => Err(Illegal::CannotOpen.into()),
        PlayerCommand::ReadyWithOpenHand(entropy) => {
            // Opening after a plain `ready` keeps the entropy that came with that.
            let kept = occupant.entropy.clone().filter(|_| entropy.is_empty());
            set_ready(draft, seat, occupant, kept.or(Some(entropy)), true)
        }
        PlayerCommand::Trustee(true) if occupant.trustee == Trustee::Chosen => Ok(room.seq),
        PlayerCommand::Trustee(false) if occupant.trustee == Trustee::Off => Ok(room.seq),
        PlayerCommand::Trustee(true) if spent >= allowance.saturating_add(TRUSTEE_MARGIN) => {
            Err(TableError::ChatLimit(allowance))
        }
        PlayerCommand::Trustee(on) => {
            draft.emit(Event::Trustee { seat, mode: if on { Trustee::Chosen } else { Trustee::Off } })
        }
        PlayerCommand::Chat(_) if spent >= allowance => Err(TableError::ChatLimit(allowance)),
        PlayerCommand::Chat(text) => draft.emit(Event::Chatted { seat, text }),
        PlayerCommand::Act { action, turn: Some(turn), .. } if !draft.table.is_open(seat, turn) => {
            answer_closed_turn(draft, player, seat, turn, action)
        }
        PlayerCommand::Act { action, open, .. } => {
            if open {
                draft.open_with_lead(seat, action)?;
            }
            let seq = draft.act(seat, action, Actor::Player)?;
            if occupant.trustee != Trustee::Off {
                draft.emit(Event::Trustee { seat, mode: Trustee::Off })?;
            }
            Ok(seq)
        }
    }
}

fn set_ready(
    draft: &mut Draft,
    seat: Seat,
    occupant: &Occupant,
    entropy: Option<Arc<str>>,
    open: bool,
) -> Result<u64, TableError> {
    let is_plain = entropy.as_deref().is_none_or(str::is_empty);
    // A repeat, or a plain `ready` that adds nothing to one already given.
    let same_entropy = entropy == occupant.entropy || entropy.is_some() && is_plain && occupant.is_ready();
    if same_entropy && (occupant.open || !open) {
        return Ok(draft.table.room.seq);
    }
    draft.check_between_games()?;
    if !is_plain && draft.table.room.arrangement().is_some_and(|given| !given.seeds.is_empty()) {
        return Err(TableError::FixedDeals);
    }
    let seq = draft.emit(Event::Ready { seat, entropy, open })?;
    if occupant.trustee == Trustee::Imposed {
        draft.emit(Event::Trustee { seat, mode: Trustee::Off })?;
    }
    Ok(seq)
}

/// Accepts a repeat of the player's own answer, and nothing else.
fn answer_closed_turn(
    draft: &Draft,
    player: Uuid,
    seat: Seat,
    turn: u64,
    action: Action<Selection>,
) -> Result<u64, TableError> {
    let is_anothers = draft.table.open_turns().any(|(_, open)| open.seq == turn);
    if is_anothers && draft.table.turns[seat].is_none() {
        return Err(Illegal::NotYourTurn.into());
    }
    draft.history.repeat(player, turn, action).ok_or(TableError::StaleTurn)
}
