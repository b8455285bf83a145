//! Who a player is: `AccountService`, and the names, passwords and tokens behind it.

mod limits;
mod names;
mod origin;
mod passwords;
pub(crate) mod players;
mod refusals;
mod service;

pub(crate) use ddz_runtime::token::{Caller, Tokens};
pub(crate) use origin::{Origin, counted};
pub use service::Accounts;
pub(crate) use service::Settings;
