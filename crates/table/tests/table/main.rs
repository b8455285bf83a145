//! Tests of the pure table.

mod arranged;
mod games;
mod waiting;
