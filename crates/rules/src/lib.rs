//! Dou Dizhu cards, combinations and scoring. Pure: no I/O, clock or protobuf.
//!
//! ```
//! use ddz_rules::{Kind, Play, Ranks, plays};
//!
//! let play = Play::classify("3555".parse()?)?;
//! assert_eq!(play.combination().kind(), Kind::TripleWithSingle);
//!
//! let hand: Ranks = "4 6 6 6 大王".parse()?;
//! let answers: Vec<String> = plays(hand, Some(play.combination())).iter().map(Play::to_string).collect();
//! assert_eq!(answers, ["4666", "666R"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod by_seat;
mod cards;
mod combination;
mod extra_plays;
mod generate;
mod judge;
mod kickers;
mod listing;
mod loss_limit;
mod notation;
mod play;
mod played;
mod rank;
mod ranks;
mod ruleset;
mod score;
mod seat;
mod selection;
mod two_decks;
mod wild;
mod wilds;

pub use by_seat::BySeat;
pub use cards::{Card, Cards, Suit};
pub use combination::{Combination, Kind, Mismatch, Tier};
pub use generate::{for_each_play, plays};
pub use judge::{BadReading, Unplayable};
pub use loss_limit::limit_losses;
pub use notation::{BadCards, is_pass, parse_reading};
pub use play::{NotACombination, Play};
pub use played::Played;
pub use rank::Rank;
pub use ranks::Ranks;
pub use ruleset::{Ruleset, Variant};
pub use score::{Outcome, Overflow, Score};
pub use seat::{Seat, Seats};
pub use selection::{NotInHand, Selection};
pub use wilds::Wilds;
