//! What viewers are shown.

mod released;
mod secrecy;
mod support;
