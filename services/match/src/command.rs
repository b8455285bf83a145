//! Reads a request as a command for a table. Every transport and the relay come through here.

use ddz_proto::v1::{self, play_request::Request};
use ddz_wire::{Refusal, decode};

use crate::table::Command;
use crate::{Config, refusals, text};

pub(crate) fn parse(request: &v1::PlayRequest, config: &Config) -> Result<Command, Refusal> {
    Ok(match request.request.as_ref().ok_or_else(refusals::empty_request)? {
        Request::Act(action) => Command::Act {
            action: decode::action(Some(action))?,
            // A negative turn becomes one that no table reaches, and so is stale.
            turn: Some(request.turn as u64).filter(|&turn| turn != 0),
        },
        Request::Chat(line) => Command::Chat(text::chat_line(line, config.max_chat_length)?.into()),
        Request::Ready(true) => Command::Ready(Some(text::tag("entropy", &request.entropy)?.into())),
        Request::Ready(false) => Command::Ready(None),
        Request::Trustee(on) => Command::Trustee(*on),
        Request::Leave(_) => Command::Leave,
        Request::AddBot(_) => Command::AddBot,
        Request::RemoveBot(bot) => Command::RemoveBot(decode::optional_seat("seat", bot.seat)?),
        Request::Join(_) | Request::Hint(_) | Request::Ping(_) | Request::RemovePlayer(_) => {
            return Err(refusals::empty_request());
        }
    })
}
