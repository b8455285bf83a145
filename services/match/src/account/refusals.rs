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
