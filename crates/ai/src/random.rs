use rand::RngExt;

/// The generator behind every random choice. Its output is the same on every platform.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// Draws an index with a chance in proportion to its weight. At least one weight is above zero.
pub fn draw(weights: &[f32], random: &mut Random) -> usize {
    let mut left = random.random::<f32>() * weights.iter().sum::<f32>();
    let reached = weights.iter().position(|&weight| {
        left -= weight;
        left < 0.0
    });
    reached.or_else(|| weights.iter().rposition(|&weight| weight > 0.0)).unwrap_or(0)
}
