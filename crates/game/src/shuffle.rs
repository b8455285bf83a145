//! The shuffle that players can check. `docs/fair-deals.md` specifies it, so a released version never changes.

use ddz_rules::{BySeat, Card, Rank, Seat, Variant, Wilds};
use sha2::{Digest, Sha256};

use crate::deal::Deal;
use crate::house_rules::{Bidding, HouseRules};

/// 32 bytes that a shuffle grows from.
pub type Seed = [u8; 32];

/// What the server publishes before anyone is ready, to bind itself to `server_seed`.
pub fn commitment(server_seed: &Seed) -> [u8; 32] {
    Sha256::digest(server_seed).into()
}

/// The seed of a game's deal `number`, counted from 1, with each seat's entropy mixed in.
pub fn deal_seed(server_seed: &Seed, entropy: BySeat<&str>, number: u8) -> Seed {
    let mut hash = Sha256::new().chain_update(b"ddz-deal-1").chain_update(server_seed).chain_update([number]);
    for text in entropy.values() {
        hash.update(Sha256::digest(text));
    }
    hash.finalize().into()
}

/// A way from a seed to a deal. A stored game names its own, so that it can still be verified after a new one comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shuffle {
    /// Fisher-Yates on the classic deck, with bytes from SHA-256.
    V1 = 1,
    /// The same for any deck, then a draw of the wild ranks; or the piles of `no_shuffle`.
    V2 = 2,
}

impl Shuffle {
    /// The lowest version that describes a deal under `rules`, so that older programs can check all that they know.
    pub fn of(rules: HouseRules) -> Self {
        if rules.ruleset.variant() == Variant::Classic && !rules.no_shuffle { Self::V1 } else { Self::V2 }
    }

    /// The number that stands for it in storage and in a game's record.
    pub const fn version(self) -> u32 {
        self as u32
    }

    /// The shuffle of that version, if this build has it.
    pub fn from_version(version: u32) -> Option<Self> {
        [Self::V1, Self::V2].into_iter().find(|shuffle| shuffle.version() == version)
    }

    /// The deal that `seed` gives under `rules`.
    pub fn deal(self, seed: &Seed, rules: HouseRules) -> Deal {
        match self {
            // Version 2 only adds to version 1.
            Self::V1 | Self::V2 => deal(seed, rules),
        }
    }
}

impl Deal {
    /// The deal of the classic game that `seed` gives by [`Shuffle::V1`].
    pub fn shuffled(seed: &Seed, bidding: Bidding) -> Self {
        Shuffle::V1.deal(seed, HouseRules { bidding, ..HouseRules::default() })
    }
}

fn deal(seed: &Seed, rules: HouseRules) -> Deal {
    let mut bytes =
        (0_u32..).flat_map(|block| Sha256::new().chain_update(seed).chain_update(block.to_be_bytes()).finalize());
    // Skipping the bytes past the last whole multiple keeps every result equally likely.
    let mut below = |bound: usize| {
        let fair = bytes.by_ref().map(usize::from).find(|&byte| byte < 256 - 256 % bound);
        fair.map_or(0, |byte| byte % bound)
    };
    let mut deck: Vec<Card> = rules.ruleset.deck().iter().collect();
    if rules.no_shuffle {
        deck = stir_piles(&deck, &mut below);
    } else {
        fisher_yates(&mut deck, &mut below);
    }
    let mut cards = deck.into_iter();
    let hands = BySeat::from_fn(rules.seats(), |_| cards.by_ref().take(rules.hand_size()).collect());
    let [first, drawn] = [(); 2].map(|()| Seat::from_index(below(rules.seats().count())).unwrap_or(Seat::One));
    let mut ranks: Vec<Rank> = Rank::all().filter(|rank| !rank.is_joker()).collect();
    let wilds = Wilds::new((0..rules.ruleset.wild_ranks()).map(|_| ranks.remove(below(ranks.len()))));
    Deal { hands, kitty: cards.take(rules.kitty_size()).collect(), first, drawn, wilds: wilds.unwrap_or_default() }
}

fn fisher_yates<T>(items: &mut [T], below: &mut impl FnMut(usize) -> usize) {
    for position in (1..items.len()).rev() {
        items.swap(position, below(position + 1));
    }
}

/// 不洗牌: shuffles the piles of one rank, swaps a few cards, and cuts.
fn stir_piles(sorted: &[Card], below: &mut impl FnMut(usize) -> usize) -> Vec<Card> {
    let mut piles: Vec<&[Card]> = sorted.chunk_by(|one, next| one.rank() == next.rank()).collect();
    fisher_yates(&mut piles, below);
    let (mut deck, size) = (piles.concat(), sorted.len());
    for _ in 0..size / 6 {
        deck.swap(below(size), below(size));
    }
    deck.rotate_left(below(size));
    deck
}
