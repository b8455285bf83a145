//! Reads what a request asks of a table. Every transport and the relay come through here.

use ddz_proto::v1::{self, play_request::Request};
use ddz_rules::Ruleset;
use ddz_table::PlayerCommand;
use ddz_wire::{Refusal, decode};

use crate::{refusals, text};

pub(crate) fn command(
    request: &v1::PlayRequest,
    ruleset: Ruleset,
    max_chat_length: usize,
) -> Result<PlayerCommand, Refusal> {
    Ok(match request.request.as_ref().ok_or_else(refusals::empty_request)? {
        Request::Act(action) => PlayerCommand::Act {
            action: decode::action(Some(action), ruleset)?,
            open: action.open,
            // A negative turn becomes one that no table reaches, and so is stale.
            turn: Some(request.turn as u64).filter(|&turn| turn != 0),
        },
        Request::Chat(line) => PlayerCommand::Chat(text::chat_line(line, max_chat_length)?.into()),
        Request::Ready(true) if request.open => {
            PlayerCommand::ReadyWithOpenHand(text::tag("entropy", &request.entropy)?.into())
        }
        Request::Ready(true) => PlayerCommand::Ready(Some(text::tag("entropy", &request.entropy)?.into())),
        Request::Ready(false) => PlayerCommand::Ready(None),
        Request::Trustee(on) => PlayerCommand::Trustee(*on),
        Request::Leave(_) => PlayerCommand::Leave,
        Request::AddBot(_) => PlayerCommand::AddBot,
        Request::RemoveBot(bot) => {
            PlayerCommand::RemoveBot(decode::optional_seat_at(ruleset.seats(), "seat", bot.seat)?)
        }
        Request::RemovePlayer(other) => {
            PlayerCommand::RemovePlayer(decode::seat_at(ruleset.seats(), "seat", other.seat)?)
        }
        Request::Join(_) | Request::Hint(_) | Request::Ping(_) => return Err(refusals::empty_request()),
    })
}

pub(crate) fn after_seq(seq: i64) -> Result<u64, Refusal> {
    seq.try_into().map_err(|_| refusals::bad_after_seq())
}
