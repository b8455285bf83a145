//! Turns positions into the sparse inputs of the nets.
//!
//! The order and sizes of the groups are part of the weights format: any change needs a new
//! [`FORMAT_VERSION`](crate::model::FORMAT_VERSION) and new training.

mod actor;
mod critic;
mod inputs;

pub use actor::Observation;
pub use critic::critic_inputs;
pub use inputs::Inputs;
