//! Seating chosen players at an arranged table.

use std::sync::Arc;

use ddz_proto::v1;
use ddz_table::{Arrangement, Founding, Who};
use ddz_wire::{Reason, Refusal, decode};
use prost::Message;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::context::Context;
use super::fields;
use crate::controls::Switch;
use crate::store::bookings::{self, Booking};
use crate::store::tables;
use crate::{options, text};

const MOST_GAMES: i32 = 1000;
const LONGEST_TAG_BYTES: usize = 256;
/// In `max_losses`. It is not 0, which a backend would send for an empty wallet.
const NO_LIMIT: i64 = -1;

pub(super) async fn seat(admin: &Context, request: v1::SeatPlayersRequest) -> Result<v1::SeatPlayersResponse, Refusal> {
    let key = Some(tag("idempotency_key", &request.idempotency_key)?).filter(|key| !key.is_empty());
    let fingerprint = Sha256::digest(request.encode_to_vec()).to_vec();
    let mut table = earlier_table(admin, key, &fingerprint).await?;
    if table.is_none() {
        let label = tag("label", &request.label)?.to_owned();
        let booking = Booking { idempotency_key: key.map(str::to_owned), fingerprint: fingerprint.clone(), label };
        table = Some(match open_table(admin, &request, booking).await {
            Ok(table) => table,
            // A repeat that ran at the same time may have been first.
            Err(refusal) => earlier_table(admin, key, &fingerprint).await?.ok_or(refusal)?,
        });
    }
    Ok(v1::SeatPlayersResponse { table_id: table.unwrap_or_default() })
}

async fn earlier_table(admin: &Context, key: Option<&str>, fingerprint: &[u8]) -> Result<Option<String>, Refusal> {
    let Some(key) = key else { return Ok(None) };
    match bookings::find(&admin.pool, key).await? {
        Some((table, earlier)) if earlier != fingerprint => {
            let english = "a different request has used this idempotency_key; give each table a key of its own";
            let chinese = "另一个不同的请求已用过该 idempotency_key；请为每张牌桌使用不同的值";
            Err(Refusal::new(Reason::IdempotencyKeyReused, english, chinese).with("table_id", table))
        }
        found => Ok(found.map(|(table, _)| table.to_string())),
    }
}

async fn open_table(admin: &Context, request: &v1::SeatPlayersRequest, booking: Booking) -> Result<String, Refusal> {
    let settings = options::parse(&request.options.unwrap_or_default())?;
    let seat_count = settings.rules.seats().count();
    let players = players(&request.player_ids, seat_count)?;
    let arrangement = Arrangement {
        games: decode::within("games", request.games, 0..=MOST_GAMES)?.max(1),
        max_losses: max_losses(&request.max_losses, seat_count)?,
        ..Arrangement::default()
    };
    admin.controls.check(Switch::NewGames)?;
    let mut seats = Vec::new();
    for &player in &players {
        seats.push(match player {
            Some(player) => Who::Person(Arc::new(admin.accounts.person(player).await.map_err(about(player))?)),
            None => Who::Bot,
        });
    }
    admin.node.check_not_draining()?;
    let owned = admin.node.tables().ok_or_else(Refusal::unavailable)?;
    match owned
        .open_booked(Founding::arranged(settings, seats, arrangement), Some(booking))
        .await
        .map_err(Refusal::from)
    {
        Ok(state) => Ok(state.table.unwrap_or_default().table_id),
        Err(refusal) if refusal.reason() == Reason::AlreadySeated => Err(name_the_seated(admin, &players).await?),
        Err(refusal) => Err(refusal),
    }
}

/// The player for each seat, or `None` for a bot.
fn players(ids: &[String], seat_count: usize) -> Result<Vec<Option<Uuid>>, Refusal> {
    let bad = |english: &str, chinese: &str| Err(Refusal::bad_field("player_ids", english, chinese));
    if ids.len() != seat_count {
        return bad(
            &format!("give one for each of the {seat_count} seats, with \"bot\" for a bot"),
            &format!("请为 {seat_count} 个座位各给出一个，机器人写 \"bot\""),
        );
    }
    let player = |id: &String| match text::trim(id) {
        "bot" => Ok(None),
        id => fields::optional_id("player_ids", id),
    };
    let players = ids.iter().map(player).collect::<Result<Vec<_>, _>>()?;
    let people: Vec<_> = players.iter().flatten().collect();
    if people.is_empty() {
        return bad("give at least one person", "至少需要一位真人玩家");
    }
    if people.iter().enumerate().any(|(index, person)| people[..index].contains(person)) {
        return bad("one player cannot have two seats", "同一位玩家不能占两个座位");
    }
    Ok(players)
}

fn max_losses(given: &[i64], seat_count: usize) -> Result<Vec<Option<u64>>, Refusal> {
    if !given.is_empty() && given.len() != seat_count || given.iter().any(|&most| most < NO_LIMIT) {
        let english = format!("give {seat_count} numbers, each above 0 or else -1 for no limit, or give none");
        let chinese = format!("请给出 {seat_count} 个数，每个为正数或 -1（不设上限），或者留空");
        return Err(Refusal::bad_field("max_losses", english, chinese));
    }
    if let Some(seat) = given.iter().position(|&most| most == 0).map(|index| index + 1) {
        let english =
            format!("seat {seat} has nothing to lose, so it cannot play; give at least 1, or -1 for no limit");
        let chinese = format!("{seat} 号座位没有可输的分数，无法参加；请至少给出 1，或用 -1 表示不设上限");
        return Err(Refusal::bad_field("max_losses", english, chinese));
    }
    Ok(given.iter().map(|&most| u64::try_from(most).ok()).collect())
}

/// Text of the backend's choosing, which is kept exactly as it came.
fn tag<'a>(field: &str, text: &'a str) -> Result<&'a str, Refusal> {
    if text.len() > LONGEST_TAG_BYTES || text.contains('\0') {
        let english = format!("use at most {LONGEST_TAG_BYTES} bytes, with no NUL");
        return Err(Refusal::bad_field(field, english, format!("最多 {LONGEST_TAG_BYTES} 字节，且不能含 NUL")));
    }
    Ok(text)
}

/// Turns a refusal that is worded for a player into one about them.
fn about(player: Uuid) -> impl Fn(Refusal) -> Refusal {
    move |refusal| {
        let refusal = match refusal.reason() {
            Reason::BadToken => Refusal::new(
                Reason::PlayerNotFound,
                format!("no player has the id {player}"),
                format!("没有 id 为 {player} 的玩家"),
            ),
            Reason::Banned => Refusal::new(
                Reason::Banned,
                format!("player {player} is banned, so nobody was seated"),
                format!("玩家 {player} 已被封禁，因此无人入座"),
            ),
            _ => refusal,
        };
        refusal.with("player_id", player)
    }
}

async fn name_the_seated(admin: &Context, players: &[Option<Uuid>]) -> Result<Refusal, Refusal> {
    for &player in players.iter().flatten() {
        if let Some(table) = tables::seating(&admin.pool, player).await? {
            let english = format!("player {player} has a seat at another table, so nobody was seated");
            let refusal =
                Refusal::new(Reason::AlreadySeated, english, format!("玩家 {player} 已在另一张牌桌上，因此无人入座"));
            return Ok(refusal.with("player_id", player).with("table_id", table));
        }
    }
    // They have just left it.
    Ok(Refusal::unavailable())
}
