//! Tests of the stored formats.

mod growth;
mod simulation;
mod support;
