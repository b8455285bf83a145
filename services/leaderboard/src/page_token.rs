//! Page tokens: a version, the list that they belong to, and a position in it.

use std::fmt::Display;
use std::str::FromStr;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use ddz_wire::Refusal;

pub fn write(list: &str, (major, minor): (i64, impl Display)) -> String {
    BASE64.encode(format!("1 {list} {major} {minor}"))
}

/// The position in `list` that `token` names, or `None` for the empty token.
pub fn read<T: FromStr>(list: &str, token: &str) -> Result<Option<(i64, T)>, Refusal> {
    let parse = || {
        let text = String::from_utf8(BASE64.decode(token).ok()?).ok()?;
        let (major, minor) = text.strip_prefix(&format!("1 {list} "))?.split_once(' ')?;
        Some((major.parse().ok()?, minor.parse().ok()?))
    };
    let foreign = || {
        let english = "this token is for another list, or a period that has ended; start again without one";
        Refusal::bad_field("page_token", english, "这个令牌属于别的列表，或其周期已结束；请不带令牌从头开始")
    };
    (!token.is_empty()).then(|| parse().ok_or_else(foreign)).transpose()
}
