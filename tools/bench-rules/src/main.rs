//! Plays whole games of uniformly random legal moves on one core, and counts the allocations that they make.
//!
//! `openspiel.py` runs this in turns with OpenSpiel.

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ddz_rules::{BySeat, Outcome, Play, PlayList, Ranks, Seat};
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

const HAND: usize = 17;
const HIGHEST_BID: u64 = 3;

static ALLOCATIONS: AtomicU64 = AtomicU64::new(0);

#[global_allocator]
static COUNTING: Counting = Counting;

struct Counting;

#[allow(unsafe_code, reason = "an allocator cannot be written without it")]
// SAFETY: each call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

struct Simulation {
    random: SmallRng,
    deck: Vec<Ranks>,
    /// The legal plays of the current turn. It has held every play there is, so it never grows.
    legal: PlayList,
    moves: u64,
}

impl Simulation {
    fn new() -> Self {
        let deck = Ranks::DECK.iter().map(|rank| Ranks::of(rank, 1)).collect();
        let mut legal = PlayList::default();
        legal.fill(Ranks::DECK, None);
        Self { random: SmallRng::seed_from_u64(1), deck, legal, moves: 0 }
    }

    /// Deals until somebody bids, and plays that deal out.
    fn game(&mut self) -> Outcome {
        loop {
            // The third hand is what remains, so it needs no shuffling.
            let (dealt, _) = self.deck.partial_shuffle(&mut self.random, 2 * HAND + 3);
            let sum = |cards: &[Ranks]| cards.iter().fold(Ranks::EMPTY, |sum, &card| sum + card);
            let (one, two, kitty) = (sum(&dealt[..HAND]), sum(&dealt[HAND..2 * HAND]), sum(&dealt[2 * HAND..]));
            let mut hands = BySeat([one, two, Ranks::DECK - one - two - kitty]);
            if let Some((landlord, bid)) = self.auction() {
                hands[landlord] += kitty;
                return self.play(hands, landlord, bid);
            }
        }
    }

    fn auction(&mut self) -> Option<(Seat, u64)> {
        let mut leader = None;
        for seat in Seat::ALL {
            let highest = leader.map_or(0, |(_, bid)| bid);
            if highest < HIGHEST_BID {
                // Drawing the highest bid again stands for declining.
                let bid = self.random.random_range(highest..=HIGHEST_BID);
                leader = if bid > highest { Some((seat, bid)) } else { leader };
                self.moves += 1;
            }
        }
        leader
    }

    fn play(&mut self, mut hands: BySeat<Ranks>, landlord: Seat, base: u64) -> Outcome {
        let (mut seat, mut on_table, mut bombs, mut plays) = (landlord, None::<(Seat, Play)>, 0, BySeat([0; 3]));
        loop {
            let to_beat = on_table.filter(|&(owner, _)| owner != seat).map(|(_, play)| play.combination());
            self.legal.fill(hands[seat], to_beat);
            // The choice past the last play is a pass.
            let choice = self.random.random_range(0..self.legal.len() as u32 + u32::from(to_beat.is_some()));
            self.moves += 1;
            if let Some(play) = self.legal.get(choice as usize) {
                hands[seat] -= play.ranks();
                on_table = Some((seat, play));
                bombs += u32::from(play.combination().kind().is_bomb());
                plays[seat] += 1;
                if hands[seat].is_empty() {
                    break;
                }
            }
            seat = seat.next();
        }
        let landlord_won = seat == landlord;
        let spring = plays[landlord] == if landlord_won { plays.values().sum() } else { 1 };
        Outcome { base, robs: 0, bombs, spring, cap: None, landlord, landlord_won, doubles: BySeat([1; 3]) }
    }

    /// Plays and scores `games`, and gives the landlord's wins and the allocations made.
    fn run(&mut self, games: u64) -> (u64, u64) {
        let before = ALLOCATIONS.load(Relaxed);
        let mut landlord_wins = 0;
        for _ in 0..games {
            let outcome = self.game();
            landlord_wins += u64::from(outcome.landlord_won);
            black_box(outcome.score().ok());
        }
        (landlord_wins, ALLOCATIONS.load(Relaxed) - before)
    }
}

fn main() -> ExitCode {
    let Some(games) = std::env::args().nth(1).and_then(|games| games.parse().ok()) else {
        eprintln!("usage: ddz-bench-rules GAMES");
        return ExitCode::FAILURE;
    };
    let mut simulation = Simulation::new();
    let (landlord_wins, allocations) = simulation.run(games);
    println!(r#"{{"moves": {}, "landlord_wins": {landlord_wins}, "allocations": {allocations}}}"#, simulation.moves);
    ExitCode::SUCCESS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_games_allocate_nothing() {
        let mut simulation = Simulation::new();
        assert!(ALLOCATIONS.load(Relaxed) > 0, "the allocator does not count");
        // The test runner's own thread may allocate during a round, but not during all of them.
        let fewest = (0..10).map(|_| simulation.run(200).1).min();
        assert_eq!(fewest, Some(0));
        assert!(simulation.moves > 2000 * 40);
    }
}
