//! Figures as the reports give them.

/// To three decimal places, which is more than any figure here can claim.
pub fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}
