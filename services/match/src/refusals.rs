//! What the match service says when it says no.

use std::fmt::Display;

pub(crate) use ddz_runtime::token::bad_token;
use ddz_wire::{Reason, Refusal};
use uuid::Uuid;

macro_rules! refusals {
    ($($name:ident: $reason:ident, $english:literal, $chinese:literal;)*) => {
        $(pub(crate) fn $name() -> Refusal {
            Refusal::new(Reason::$reason, $english, $chinese)
        })*
    };
}

refusals! {
    no_token: NoToken,
        "sign the call with `authorization: Bearer TOKEN`; AccountService/CreateGuest gives a token",
        "请带上 `authorization: Bearer TOKEN`；令牌可由 AccountService/CreateGuest 获得";
    nobody_joins: NoToken, "give a guest_name or a token to join", "加入时请给出 guest_name 或 token";
    table_not_found: TableNotFound,
        "no open table has that id or code; check it, or make a table", "找不到这张牌桌；请检查房号，或新建一桌";
    game_not_found: GameNotFound,
        "no finished game has that id; use the game_id of a settled event", "找不到这局已结束的牌；请使用结算事件里的 game_id";
    private_table: PrivateTable, "this table is private; give its code", "这是私人牌桌，请输入房号";
    not_at_table: NotAtTable, "you have no seat at this table; take one first", "你不在这张牌桌上，请先入座";
    not_seated: NotSeated, "you have no seat; make a table or join one", "你还没有座位；请新建或加入一桌";
    not_joined: NotJoined, "send join first", "请先发送 join";
    table_full: TableFull, "all three seats are taken; watch, or find another table", "三个座位都满了；可以观战，或另找一桌";
    game_running: WrongPhase, "a game is running; wait until it is settled", "牌局正在进行，请等本局结束";
    no_game: WrongPhase,
        "no game is running; one starts when three are seated and ready", "现在没有牌局；三人入座并准备后才会开始";
    no_such_bot: BadRequest, "no bot sits there; name a bot's seat", "那里没有机器人；请指定机器人的座位";
    stale_turn: StaleTurn,
        "that turn is over, or was never yours; answer your latest turn_started", "那一轮已经过去或不属于你；请回应最新的 turn_started";
    cancelled: Cancelled, "the quick match was cancelled; ask again to queue again", "匹配已取消；可以重新开始匹配";
    empty_request: BadRequest,
        "say what you want, such as join, act, hint, chat, ready, trustee or leave",
        "请指明请求，例如 join、act、hint、chat、ready、trustee 或 leave";
    handing_over: Unavailable,
        "this server is handing its tables over; connect again and resume with after_seq",
        "服务器正在交接牌桌；请重新连接，并用 after_seq 继续";
}

pub(crate) fn already_seated(table: Option<Uuid>) -> Refusal {
    let english = "you have a seat at another table; return to it, or leave it first";
    let refusal = Refusal::new(Reason::AlreadySeated, english, "你已在另一张牌桌上；请回到那桌，或先离开");
    match table {
        Some(table) => refusal.with("table_id", table),
        None => refusal,
    }
}

/// A limit other than a rate, named by its flag.
pub(crate) fn limit(name: &str, most: impl Display) -> Refusal {
    let english = format!("the limit {name} is {most}; stay within it");
    Refusal::new(Reason::LimitReached, english, format!("已达到上限：{name} 为 {most}")).with("limit", name)
}

pub(crate) fn seq_ahead(latest: u64) -> Refusal {
    let english = format!("give a seq from 0 to the table's latest, {latest}");
    Refusal::bad_field("after_seq", english, format!("应在 0 到牌桌最新的 {latest} 之间"))
}

/// Logs a fault of our own, and keeps its details from the caller.
pub(crate) fn internal<E: Display>(error: E) -> Refusal {
    tracing::error!(%error, "internal fault");
    Refusal::new(Reason::Internal, "the server made a mistake; please report it", "服务器内部错误，请反馈给我们")
}
