//! How players may behave: bans and mutes, filters, kept chat and reports.

pub(crate) mod chat_log;
mod config;
mod filter;
pub(crate) mod reports;
mod restrictions;
pub(crate) mod sanctions;
mod word_list;

pub(crate) use config::Config;
pub(crate) use filter::{Filter, TextKind};
pub(crate) use restrictions::Restrictions;
pub(crate) use word_list::WordList;
