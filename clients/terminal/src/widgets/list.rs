//! Moving the focus through a list.

/// The neighbour of `index` among `count` things in a ring.
pub fn step(index: usize, count: usize, forward: bool) -> usize {
    if count == 0 { 0 } else { (index + if forward { 1 } else { count - 1 }) % count }
}

/// How many lines to skip so that line `focus` is among the `height` shown.
pub fn scroll(focus: usize, height: u16) -> usize {
    (focus + 1).saturating_sub(height.into())
}
