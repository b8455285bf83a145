//! What the account service says when it says no.

use ddz_wire::{Reason, Refusal};

pub(super) fn bad_credentials() -> Refusal {
    Refusal::new(Reason::BadCredentials, "the name or the password is wrong; check both", "名字或密码不对，请检查")
}

pub(super) fn already_registered() -> Refusal {
    let english = "you have a name and password already; sign in with those";
    Refusal::new(Reason::AlreadyRegistered, english, "你已经注册过了，请直接登录")
}

pub(super) fn name_taken() -> Refusal {
    let english = "that name is, or looks like, a registered player's; choose another";
    Refusal::new(Reason::NameTaken, english, "这个名字与已注册玩家相同或太像，请换一个")
}

pub(super) fn bot_name() -> Refusal {
    Refusal::new(Reason::BadName, "that name looks like a bot's; choose another", "这个名字像机器人，请换一个")
}

pub(super) fn erased_name() -> Refusal {
    let english = "that name marks a deleted player; choose another";
    Refusal::new(Reason::BadName, english, "这个名字用于标记已注销的玩家，请换一个")
}

pub(super) fn games_unsettled() -> Refusal {
    let english = "games that the operator arranged for you are still being played; delete your account after them";
    Refusal::new(Reason::AlreadySeated, english, "运营方为你安排的牌局尚未结束；请在结束后再注销账号")
}

pub(super) fn wrong_password(field: &str) -> Refusal {
    Refusal::new(Reason::BadCredentials, "that is not your password", "密码不对").in_field(field)
}

pub(super) fn bad_recovery_code() -> Refusal {
    let english = "the name or the recovery code is wrong; a code works only once";
    Refusal::new(Reason::BadCredentials, english, "名字或恢复码不对；恢复码只能使用一次")
}

pub(super) fn not_registered() -> Refusal {
    Refusal::new(
        Reason::NotRegistered,
        "this player has no password; Register sets one",
        "这位玩家还没有密码；请先注册",
    )
}

pub(super) fn has_provider() -> Refusal {
    let english = "your name and sign-in come from a provider; change them there";
    Refusal::new(Reason::Closed, english, "你的名字和登录方式由第三方提供；请到那里修改")
}

pub(super) fn no_such_player() -> Refusal {
    Refusal::new(Reason::PlayerNotFound, "no player has that id", "没有这个 id 的玩家")
}

pub(super) fn not_another_player() -> Refusal {
    Refusal::bad_field("player_id", "give the id of another player", "请给出另一位玩家的 id")
}
