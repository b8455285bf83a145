//! Times the listing of every lead, as `ListPlays` does it, for hands that have very many.

use std::time::Instant;

use ddz_rules::{Ranks, Ruleset, Wilds};

const ROUNDS: usize = 200;

/// Prints one line of JSON for each hand.
pub fn report() {
    let wilds = |ranks: &str| ranks.parse().ok().and_then(|ranks: Ranks| Wilds::new(ranks.iter())).unwrap_or_default();
    let hands = [
        (Ruleset::TWO_WILD.with_wilds(wilds("32")), "33332222456789TJQKA8"),
        (Ruleset::TWO_WILD.with_wilds(wilds("32")), "333322225677889TJQKA"),
        (Ruleset::WILD.with_wilds(wilds("2")), "22223456778899TTJQKA"),
        (Ruleset::FOUR_PLAYER, "333444555666777888999TTJJQQKKAA22"),
    ];
    for (ruleset, text) in hands {
        let hand = ruleset.parse(text).expect("cards of that deck").ranks();
        let list = || ruleset.playable(hand, None);
        let write = || list().into_iter().map(String::from).collect::<Vec<_>>();
        let (list_ms, with_text_ms) = (fastest_ms(list), fastest_ms(write));
        // Each play takes a byte for its field and one for its length.
        let (plays, bytes) = (list().len(), list().iter().map(|play| 2 + play.len()).sum::<usize>());
        let times = format!(r#""list_ms": {list_ms:.2}, "with_text_ms": {with_text_ms:.2}"#);
        println!(r#"{{"hand": "{hand}", "plays": {plays}, "reply_bytes": {bytes}, {times}}}"#);
    }
}

/// The fastest round is the one that other processes did not interrupt.
fn fastest_ms<T>(work: impl Fn() -> T) -> f64 {
    let time = |_| {
        let started = Instant::now();
        std::hint::black_box(work());
        started.elapsed()
    };
    (0..ROUNDS).map(time).min().unwrap_or_default().as_secs_f64() * 1000.0
}
