//! The stored number of each small choice. A number never changes its meaning; add new ones at the end.

use ddz_game::{AllPass, Bidding, Corrupt, Opening};
use ddz_rules::{Cards, Kind, Seat, Tier, Variant};
use ddz_table::{Actor, BotLevel, Trustee};

use crate::error::Unreadable;

pub(crate) trait Coded: Sized {
    fn code(self) -> u32;
    fn from_code(code: u32) -> Result<Self, Unreadable>;
}

macro_rules! codes {
    ($($name:ident, $what:literal: $($variant:ident = $code:literal),*;)*) => {$(
        impl Coded for $name {
            fn code(self) -> u32 {
                match self {
                    $(Self::$variant => $code,)*
                }
            }

            fn from_code(code: u32) -> Result<Self, Unreadable> {
                match code {
                    $($code => Ok(Self::$variant),)*
                    _ => Err(Unreadable::Unknown($what)),
                }
            }
        }
    )*};
}

codes! {
    Seat, "a seat": One = 0, Two = 1, Three = 2, Four = 3;
    Actor, "an actor": Player = 0, Bot = 1, Clock = 2;
    Trustee, "a trustee mode": Off = 0, Chosen = 1, Imposed = 2;
    BotLevel, "a bot level": Easy = 0, Normal = 1, Expert = 2;
    Bidding, "a way to bid": Points = 0, Rob = 1, Random = 2;
    AllPass, "a rule for when all pass": Redeal = 0, RandomLandlord = 1;
    Kind, "a kind of play":
        Single = 0, Pair = 1, Triple = 2, TripleWithSingle = 3, TripleWithPair = 4, Straight = 5, PairStraight = 6,
        Plane = 7, PlaneWithSingles = 8, PlaneWithPairs = 9, FourWithSingles = 10, FourWithPairs = 11, Bomb = 12,
        Rocket = 13, ChainedBomb = 14;
    Tier, "a tier of bomb": Soft = 0, Hard = 1, Pure = 2;
    Variant, "a ruleset": Classic = 0, Wild = 1, TwoWild = 2, TwoPlayer = 3, FourPlayer = 4;
    Opening, "a way to open a hand": WithLead = 0, BeforeDeal = 1;
}

/// Both formats store cards as one bit each.
pub(crate) fn cards(bits: u64) -> Result<Cards, Unreadable> {
    Ok(Cards::from_bits(bits).ok_or(Corrupt("a card that no deck has"))?)
}
