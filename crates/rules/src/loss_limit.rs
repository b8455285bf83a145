//! Scores at a table where some seats can lose only so much.

use crate::by_seat::BySeat;

/// Cuts each loss to that seat's limit, and shares what is paid among the winners in proportion to their wins.
///
/// Deltas that sum to zero still do. Points left over by rounding go to the winners in the lowest seats.
pub fn limit_losses(deltas: BySeat<i64>, limits: BySeat<Option<u64>>) -> BySeat<i64> {
    let wide = deltas.map(i128::from);
    let mut limited = BySeat::from_fn(wide.seats(), |seat| match limits[seat] {
        Some(limit) => wide[seat].max(-i128::from(limit)),
        None => wide[seat],
    });
    let owed: i128 = wide.values().filter(|&&delta| delta > 0).sum();
    let paid = -limited.values().filter(|&&delta| delta < 0).sum::<i128>();
    let winners = || wide.iter().filter(|&(_, &delta)| delta > 0);
    for (seat, won) in winners() {
        limited[seat] = won * paid.min(owed) / owed;
    }
    let left_over = -limited.values().sum::<i128>();
    for (seat, _) in winners().take(left_over as usize) {
        limited[seat] += 1;
    }
    limited.map(|delta| delta as i64)
}
