//! Who a player is: tokens and passwords.

mod passwords;

pub(crate) use ddz_runtime::token::{Caller, Tokens};
pub(crate) use passwords::Passwords;
