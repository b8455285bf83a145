//! Scores under a most that each seat can lose.

use ddz_rules::{BySeat, limit_losses};
use proptest::prelude::*;

fn limited(deltas: [i64; 3], limits: [Option<u64>; 3]) -> Vec<i64> {
    limit_losses(deltas.into(), limits.into()).into_vec()
}

#[test]
fn winners_share_what_the_losers_can_pay() {
    assert_eq!(limited([24, -12, -12], [None, Some(5), Some(100)]), [17, -5, -12]);
    assert_eq!(limited([-36, 12, 24], [Some(10), None, None]), [-10, 4, 6]);
    assert_eq!(limited([-6, 3, 3], [Some(6), Some(1), Some(1)]), [-6, 3, 3]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn the_sum_stays_zero_and_nobody_passes_a_limit_or_wins_more(
        farmers in prop::collection::vec(prop_oneof![1..50_i64, 1..i64::MAX / 4], 1..=3),
        sign in prop::sample::select(vec![1, -1]),
        limits in prop::collection::vec(prop::option::of(prop_oneof![0..50_u64, any::<u64>()]), 4),
    ) {
        let landlord = -farmers.iter().sum::<i64>();
        let deltas: Vec<i64> = farmers.into_iter().chain([landlord]).map(|delta| sign * delta).collect();
        let limits = BySeat::try_from(limits[..deltas.len()].to_vec()).unwrap();
        let deltas = BySeat::try_from(deltas).unwrap();
        let after = limit_losses(deltas, limits);
        prop_assert_eq!(after.values().sum::<i64>(), 0);
        for (seat, &before) in deltas.iter() {
            if before < 0 {
                prop_assert_eq!(after[seat].unsigned_abs(), before.unsigned_abs().min(limits[seat].unwrap_or(u64::MAX)));
            } else {
                prop_assert!((0..=before).contains(&after[seat]));
            }
        }
    }
}
