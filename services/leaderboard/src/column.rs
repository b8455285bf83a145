//! Many rows in one statement.

/// One field of every row, as the array that `unnest` turns back into a column.
pub fn column<'a, R, T>(rows: &'a [R], field: impl FnMut(&'a R) -> T) -> Vec<T> {
    rows.iter().map(field).collect()
}
