//! How the cards that a player cannot see are likely to be split between the other two.

use ddz_rules::{Rank, Ranks};

use crate::position::{Role, Table};
use crate::random::{Random, draw};

/// The counts, 0 to 4, that a hand can hold of one rank.
const COUNTS: usize = 5;
/// The guesser's outputs: a log-weight for each count of each rank in the next player's hand.
pub const GUESSES: usize = Rank::COUNT * COUNTS;
const SIZES: usize = 21;
const BINOMIAL: [[f64; COUNTS]; COUNTS] =
    [[1., 0., 0., 0., 0.], [1., 1., 0., 0., 0.], [1., 2., 1., 0., 0.], [1., 3., 3., 1., 0.], [1., 4., 6., 4., 1.]];

/// A distribution over the deals that fit what the player to move has seen.
pub struct Belief {
    me: Role,
    hand: Ranks,
    unseen: Ranks,
    next_size: usize,
    weights: [[f64; COUNTS]; Rank::COUNT],
    /// The total weight of the ways to take `n` cards from the ranks below `r`, at `[r][n]`.
    ways: [[f64; SIZES]; Rank::COUNT + 1],
}

impl Belief {
    /// Tilts the uniform distribution over deals by `guesses`. All zeros leave it uniform.
    pub fn new(table: &Table, hand: Ranks, guesses: &[f32; GUESSES]) -> Self {
        let (me, unseen) = (table.turn, table.unseen(hand));
        let kitty = if me == Role::Landlord { Ranks::EMPTY } else { table.kitty };
        let known = if me.next() == Role::Landlord { kitty } else { Ranks::EMPTY };
        let mut weights = [[0.0; COUNTS]; Rank::COUNT];
        let mut ways = [[0.0; SIZES]; Rank::COUNT + 1];
        ways[0][0] = 1.0;
        for rank in Rank::all() {
            let (r, free) = (rank.index(), usize::from((unseen - kitty).count(rank)));
            for (drawn, choices) in BINOMIAL[free][..=free].iter().enumerate() {
                let count = drawn + usize::from(known.count(rank));
                weights[r][count] = choices * f64::from(guesses[r * COUNTS + count].clamp(-20.0, 20.0).exp());
                for size in count..SIZES {
                    ways[r + 1][size] += weights[r][count] * ways[r][size - count];
                }
            }
        }
        Self { me, hand, unseen, next_size: table.cards_left(me.next()), weights, ways }
    }

    /// Draws the three hands, in the order of [`Role::ALL`].
    pub fn sample(&self, random: &mut Random) -> [Ranks; 3] {
        let (mut next, mut size) = (Ranks::EMPTY, self.next_size);
        for rank in Rank::all().rev() {
            let count = draw(&self.chances(rank.index(), size).map(|chance| chance as f32), random);
            next += Ranks::of(rank, count as u8);
            size -= count;
        }
        let mut hands = [self.hand; 3];
        hands[self.me.next()] = next;
        hands[self.me.previous()] = self.unseen - next;
        hands
    }

    /// The chance of each count of each rank in the next player's hand, laid out as the guesses are.
    pub fn marginals(&self) -> [f32; GUESSES] {
        let mut marginals = [0.0; GUESSES];
        let mut sizes = [0.0; SIZES];
        sizes[self.next_size] = 1.0;
        for r in (0..Rank::COUNT).rev() {
            let mut smaller = [0.0; SIZES];
            for (size, &reached) in sizes.iter().enumerate().filter(|(_, reached)| **reached > 0.0) {
                for (count, chance) in self.chances(r, size).into_iter().enumerate().take(size + 1) {
                    marginals[r * COUNTS + count] += (reached * chance) as f32;
                    smaller[size - count] += reached * chance;
                }
            }
            sizes = smaller;
        }
        marginals
    }

    /// The chance of each count of rank `r`, when `size` cards are to come from it and the lower ranks.
    fn chances(&self, r: usize, size: usize) -> [f64; COUNTS] {
        let scale = self.ways[r + 1][size].recip();
        std::array::from_fn(|count| {
            size.checked_sub(count).map_or(0.0, |rest| self.weights[r][count] * self.ways[r][rest] * scale)
        })
    }
}

/// Where the guesses for a hand's true counts lie.
pub fn guess_indices(hand: Ranks) -> impl Iterator<Item = usize> {
    Rank::all().map(move |rank| rank.index() * COUNTS + usize::from(hand.count(rank)))
}
