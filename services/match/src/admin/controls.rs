//! Switches and announcements.

use ddz_proto::v1;
use ddz_wire::{Refusal, decode};

use super::context::Context;
use super::fields;
use crate::controls::{Controls, Switch};
use crate::store::controls;

const LONGEST_ANNOUNCEMENT: usize = 500;
const USUAL_SECONDS: i32 = 600;
/// Long enough for every replica to see it.
const FEWEST_SECONDS: i32 = 5;
const MOST_SECONDS: i32 = 24 * 3600;

pub(super) async fn announce(admin: &Context, request: v1::AnnounceRequest) -> Result<v1::AnnounceResponse, Refusal> {
    let text = fields::required_line("text", &request.text, LONGEST_ANNOUNCEMENT)?;
    let seconds = if request.seconds == 0 { USUAL_SECONDS } else { request.seconds };
    controls::announce(&admin.pool, text, decode::within("seconds", seconds, FEWEST_SECONDS..=MOST_SECONDS)?).await?;
    // It is stored, and the next refresh will find it. An error here would invite a second announcement.
    _ = admin.controls.refresh().await;
    Ok(v1::AnnounceResponse {})
}

pub(super) async fn end_announcements(
    admin: &Context,
    _: v1::EndAnnouncementsRequest,
) -> Result<v1::EndAnnouncementsResponse, Refusal> {
    controls::end_announcements(&admin.pool).await?;
    admin.controls.refresh().await?;
    Ok(v1::EndAnnouncementsResponse {})
}

pub(super) async fn get_switches(
    admin: &Context,
    _: v1::GetSwitchesRequest,
) -> Result<v1::GetSwitchesResponse, Refusal> {
    Ok(v1::GetSwitchesResponse { switches: Some(read_switches(&admin.controls).await?) })
}

pub(super) async fn set_switches(
    admin: &Context,
    request: v1::SetSwitchesRequest,
) -> Result<v1::SetSwitchesResponse, Refusal> {
    let v1::SetSwitchesRequest { guests, sign_up, quick_match, chat, player_tables, new_games } = request;
    let (mut on, mut off) = (Vec::new(), Vec::new());
    for (switch, wanted) in [
        (Switch::Guests, guests),
        (Switch::SignUp, sign_up),
        (Switch::QuickMatch, quick_match),
        (Switch::Chat, chat),
        (Switch::PlayerTables, player_tables),
        (Switch::NewGames, new_games),
    ] {
        match wanted {
            Some(true) if admin.controls.is_always_off(switch) => {
                let english = "--turn-off holds this switch off; change that setting";
                return Err(Refusal::bad_field(switch.name(), english, "该开关已被 --turn-off 关闭，请修改该配置"));
            }
            Some(true) => on.push(switch.name()),
            Some(false) => off.push(switch.name()),
            None => {}
        }
    }
    controls::set_switches(&admin.pool, &on, &off).await?;
    Ok(v1::SetSwitchesResponse { switches: Some(read_switches(&admin.controls).await?) })
}

async fn read_switches(controls: &Controls) -> Result<v1::Switches, Refusal> {
    controls.refresh().await?;
    let state = |switch| Some(controls.is_on(switch));
    Ok(v1::Switches {
        guests: state(Switch::Guests),
        sign_up: state(Switch::SignUp),
        quick_match: state(Switch::QuickMatch),
        chat: state(Switch::Chat),
        player_tables: state(Switch::PlayerTables),
        new_games: state(Switch::NewGames),
    })
}
