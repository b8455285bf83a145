//! Times the listing of every lead, as `ListPlays` does it, for the hands that have the most.

use std::time::{Duration, Instant};

use ddz_rules::{Ranks, Ruleset, Wilds};

const ROUNDS: usize = 101;

/// Prints one line of JSON for each hand.
pub fn report() {
    let wilds = |ranks: &str| ranks.parse().ok().and_then(|ranks: Ranks| Wilds::new(ranks.iter())).unwrap_or_default();
    let hands = [
        (Ruleset::TWO_WILD.with_wilds(wilds("32")), "33332222456789TJQKAB"),
        (Ruleset::TWO_WILD.with_wilds(wilds("32")), "333322225677889TJQKA"),
        (Ruleset::WILD.with_wilds(wilds("2")), "22223456778899TTJQKA"),
        (Ruleset::FOUR_PLAYER, "3344556667778889990000JJJQQKKAA22"),
    ];
    for (ruleset, text) in hands {
        let hand = ruleset.parse(text).expect("cards of that deck").ranks();
        let list = || ruleset.playable(hand, None).into_iter().map(String::from).collect::<Vec<_>>();
        let time = |_| {
            let started = Instant::now();
            std::hint::black_box(list());
            started.elapsed()
        };
        let mut times: Vec<Duration> = (0..ROUNDS).map(time).collect();
        times.sort();
        // Each play takes a byte for its field and one for its length.
        let (plays, bytes) = (list().len(), list().iter().map(|play| 2 + play.len()).sum::<usize>());
        let median_ms = times[ROUNDS / 2].as_secs_f64() * 1000.0;
        println!(r#"{{"hand": "{hand}", "plays": {plays}, "reply_bytes": {bytes}, "median_ms": {median_ms:.2}}}"#);
    }
}
