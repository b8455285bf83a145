//! Correcting the boards, and finding who needs it. The leaderboard service does the work.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use ddz_proto::v1;
use ddz_wire::{Reason, Refusal, decode};
use tokio::time::sleep;
use uuid::Uuid;

use super::context::Context;
use super::fields;
use crate::feed::Consumer;
use crate::leaderboard::Leaderboard;
use crate::store::{feed, games};

const MOST_GAME_IDS: usize = 1000;
const MOST_GAMES_OF_A_PLAYER: usize = 10_000;
/// How long a call waits for the leaderboard to read the feed to its end.
const PATIENCE: Duration = Duration::from_secs(5);
/// The start of the year 9000, which the leaderboard refuses.
const LAST_SECOND: i64 = 221_845_392_000;
const POLL: Duration = Duration::from_millis(100);

/// The feed is what makes a game void. The leaderboard reads it like any other consumer, so the two cannot disagree.
pub(super) async fn void(admin: &Context, request: v1::VoidGamesRequest) -> Result<v1::VoidGamesResponse, Refusal> {
    let reason = fields::reason(&request.reason)?;
    let mut games = match (request.game_ids.as_slice(), request.player_id.as_str()) {
        ([_, ..], "") => named_games(admin, &request.game_ids).await?,
        ([], player) if !player.is_empty() => games_of(admin, known_player(admin, player).await?).await?,
        _ => {
            let english = "give either game_ids or player_id";
            return Err(Refusal::bad_field("game_ids", english, "请给出 game_ids 或 player_id，二者只能选一"));
        }
    };
    let more = games.len() > MOST_GAMES_OF_A_PLAYER;
    games.truncate(MOST_GAMES_OF_A_PLAYER);
    let voided = feed::post_voids(&admin.pool, &games, reason).await?;
    let pending = !leaderboard_catches_up(admin).await
        || feed::any_void_set_aside(&admin.pool, Leaderboard::NAME, &games).await != Ok(false);
    Ok(v1::VoidGamesResponse { game_ids: voided.into_iter().map(String::from).collect(), more, pending })
}

async fn named_games(admin: &Context, ids: &[String]) -> Result<Vec<Uuid>, Refusal> {
    if ids.len() > MOST_GAME_IDS {
        let english = format!("give at most {MOST_GAME_IDS} at once");
        return Err(Refusal::bad_field("game_ids", english, format!("一次最多 {MOST_GAME_IDS} 局")));
    }
    let ids = ids.iter().map(|id| fields::id("game_ids", id)).collect::<Result<BTreeSet<_>, _>>()?;
    let mut ids: Vec<_> = ids.into_iter().collect();
    let kept = games::kept_among(&admin.pool, &ids).await?;
    // The leaderboard's history outlives --keep-games.
    let older: Vec<_> = ids.iter().copied().filter(|id| !kept.contains(id)).collect();
    if !older.is_empty() {
        let (counted, void) = admin.leaderboard.find_games(&older).await?;
        if let Some(id) = older.iter().find(|id| !counted.contains(id) && !void.contains(id)) {
            let english = format!("no finished game has the id {id}; nothing was voided");
            let chinese = format!("找不到 id 为 {id} 的已结束对局；没有作废任何对局");
            return Err(Refusal::new(Reason::GameNotFound, english, chinese).with("game_id", id));
        }
        ids.retain(|id| !void.contains(id));
    }
    Ok(ids)
}

async fn games_of(admin: &Context, player: Uuid) -> Result<Vec<Uuid>, Refusal> {
    // Only the leaderboard can find games by player, and it may not have had the latest yet.
    if !leaderboard_catches_up(admin).await {
        return Err(Refusal::unavailable());
    }
    admin.leaderboard.games_of(player, MOST_GAMES_OF_A_PLAYER + 1).await
}

/// Waits until the leaderboard has had all that is in the feed now, and says whether that came about.
async fn leaderboard_catches_up(admin: &Context) -> bool {
    let began = Instant::now();
    while began.elapsed() < PATIENCE {
        if feed::has_read(&admin.pool, Leaderboard::NAME, began.elapsed()).await == Ok(true) {
            return true;
        }
        sleep(POLL).await;
    }
    false
}

async fn known_player(admin: &Context, id: &str) -> Result<Uuid, Refusal> {
    let player = fields::id("player_id", id)?;
    match admin.accounts.find(player).await {
        // The games of a deleted account still count for its opponents.
        Err(refusal) if admin.leaderboard.games_of(player, 1).await?.is_empty() => Err(refusal),
        _ => Ok(player),
    }
}

pub(super) async fn unlist(
    admin: &Context,
    request: v1::UnlistPlayerRequest,
) -> Result<v1::UnlistPlayerResponse, Refusal> {
    fields::reason(&request.reason)?;
    admin.leaderboard.set_listed(known_player(admin, &request.player_id).await?, false).await?;
    Ok(v1::UnlistPlayerResponse {})
}

pub(super) async fn relist(
    admin: &Context,
    request: v1::RelistPlayerRequest,
) -> Result<v1::RelistPlayerResponse, Refusal> {
    admin.leaderboard.set_listed(known_player(admin, &request.player_id).await?, true).await?;
    Ok(v1::RelistPlayerResponse {})
}

pub(super) async fn rebuild(
    admin: &Context,
    _: v1::RebuildBoardsRequest,
) -> Result<v1::RebuildBoardsResponse, Refusal> {
    let (mut total, mut step) = (v1::RebuildBoardsResponse::default(), String::new());
    loop {
        let done = admin.leaderboard.rebuild(step).await?;
        let counts = done.counts.unwrap_or_default();
        total.players += counts.players;
        total.corrected += counts.corrected;
        total.skipped += counts.skipped;
        step = done.next_step;
        if step.is_empty() {
            return Ok(total);
        }
    }
}

pub(super) async fn odd_pairs(
    admin: &Context,
    mut request: v1::ListOddPairsRequest,
) -> Result<v1::ListOddPairsResponse, Refusal> {
    decode::page_size(request.page_size)?;
    if request.before.is_some_and(|time| !(0..LAST_SECOND).contains(&time.seconds) || time.normalized() != time) {
        return Err(Refusal::bad_field("before", "give a time from 1970 to 8999", "应为 1970 年到 8999 年之间的时间"));
    }
    if !request.player_id.is_empty() {
        request.player_id = known_player(admin, &request.player_id).await?.into();
    }
    admin.leaderboard.odd_pairs(request).await
}
