//! One game of Dou Dizhu as a state machine. Pure: no I/O, clock or protobuf.
//!
//! A [`Game`] holds the truth. [`Game::check`] judges a request, [`Game::apply`] takes an [`Event`] without
//! judging it again, and [`Game::seen_by`] is the one way from the truth to what a viewer may know.
//!
//! ```
//! use ddz_game::{Deal, Game, HouseRules, Step, Event};
//!
//! let rules = HouseRules::default();
//! let deal = |number: u8| Deal::shuffled(&[number; 32], rules.bidding);
//! let mut game = Game::new(rules, deal(1));
//! let outcome = loop {
//!     let event = match game.next_step() {
//!         Step::Deal(number) => Event::Dealt(deal(number)),
//!         Step::Crown(seat) => Event::LandlordChosen(seat),
//!         Step::Wait(seat) => Event::Acted(game.check(seat, game.view(seat).timeout_action().into())?),
//!         Step::Settle(outcome) => break outcome,
//!     };
//!     game.apply(event)?;
//! };
//! assert_eq!(outcome.score()?.deltas.values().sum::<i64>(), 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod auction;
mod deal;
mod game;
mod house_rules;
mod open_hand;
mod phase;
mod progress;
mod shuffle;
mod sight;
mod view;

pub use action::{Action, Illegal, Move};
pub use auction::Auction;
pub use deal::Deal;
pub use game::{Corrupt, Event, Game, Step};
pub use house_rules::{AllPass, Bidding, HouseRules, RULES_VERSION};
pub use open_hand::{OpenHand, Opening};
pub use phase::Phase;
pub use progress::Progress;
pub use shuffle::{Seed, Shuffle, commitment, deal_seed};
pub use sight::Sight;
pub use view::{Claim, Unreachable, View};
