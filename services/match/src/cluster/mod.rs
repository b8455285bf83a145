//! Many replicas, with Postgres deciding which owns each table.
//!
//! Leases only decide when to take over. The epoch on each table keeps the data safe.

mod connections;
mod node;
mod relay;
mod router;
mod term;

pub use connections::HELD_CONNECTIONS;
pub(crate) use node::Node;
pub use relay::Relay;
pub(crate) use router::{Feed, Router, Visit};
pub(crate) use term::Term;
