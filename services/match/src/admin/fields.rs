//! Fields that many admin calls share.

use std::str::FromStr;

use ddz_wire::Refusal;
use prost_types::Timestamp;
use uuid::Uuid;

use crate::{refusals, render, text};

const LONGEST_REASON: usize = 500;

/// The id of a player, a table or a game.
pub(super) fn id(field: &str, value: &str) -> Result<Uuid, Refusal> {
    Uuid::try_parse(text::trim(value)).map_err(|_| {
        let example = "0b7e2c1a-5f3d-4c8e-9a61-2d4f6b8c0e13";
        Refusal::bad_field(field, format!("give an id such as {example}"), format!("请给出形如 {example} 的 id"))
    })
}

/// An id that may be left out.
pub(super) fn optional_id(field: &str, value: &str) -> Result<Option<Uuid>, Refusal> {
    (!value.is_empty()).then(|| id(field, value)).transpose()
}

/// One visible line, which may be empty.
pub(super) fn line<'a>(field: &str, value: &'a str, longest: usize) -> Result<&'a str, Refusal> {
    let line = text::trim(value);
    if line.chars().count() > longest {
        let english = format!("use at most {longest} characters");
        return Err(Refusal::bad_field(field, english, format!("最多 {longest} 个字符")));
    }
    text::check_visible(field, line).map(|()| line)
}

/// One visible line that is not empty.
pub(super) fn required_line<'a>(field: &str, value: &'a str, longest: usize) -> Result<&'a str, Refusal> {
    match line(field, value, longest)? {
        "" => Err(Refusal::bad_field(field, "this must not be empty", "不能为空")),
        line => Ok(line),
    }
}

/// Why the operator did something.
pub(super) fn reason(value: &str) -> Result<&str, Refusal> {
    line("reason", value, LONGEST_REASON)
}

/// Where a page starts, or `None` for the first.
pub(super) fn page_token<T: FromStr>(token: &str) -> Result<Option<T>, Refusal> {
    (!token.is_empty()).then(|| token.trim().parse()).transpose().map_err(|_| refusals::bad_page_token())
}

/// Cuts `rows`, read with a limit of `size + 1`, down to a page. It gives the token of the first row that it drops.
pub(super) fn end_page<T, K: ToString>(rows: &mut Vec<T>, size: u32, key: impl Fn(&T) -> K) -> String {
    let next = rows.get(size as usize).map(|row| key(row).to_string());
    rows.truncate(size as usize);
    next.unwrap_or_default()
}

/// A time that Postgres gave in milliseconds since 1970.
pub(super) fn time(millis: i64) -> Timestamp {
    render::timestamp(millis as u64)
}
