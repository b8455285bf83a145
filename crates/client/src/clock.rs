//! The server's time, since deadlines are by its clock and this device's may be wrong.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use ddz_proto::v1::TurnStarted;
use prost_types::Timestamp;

/// An estimate of the server's clock.
#[derive(Clone, Copy, Debug, Default)]
pub struct ServerClock {
    /// How far it is ahead of this device's, in seconds.
    ahead: f64,
    /// Release 1 servers never state their time.
    stated: bool,
}

impl ServerClock {
    /// The whole seconds until `deadline`, rounded up; 0 once it has passed.
    pub fn seconds_until(self, deadline: Timestamp) -> u32 {
        (seconds(deadline) - now() - self.ahead).ceil() as u32
    }

    /// Takes in a time that the server stated about `age` ago.
    pub(crate) fn set(&mut self, server_time: Timestamp, age: Duration) {
        *self = Self { ahead: seconds(server_time) + age.as_secs_f64() - now(), stated: true };
    }

    /// For want of a stated time, supposes that `turn` began just now.
    pub(crate) fn guess(&mut self, turn: &TurnStarted) {
        if let Some(deadline) = turn.deadline.filter(|_| !self.stated) {
            self.ahead = seconds(deadline) - f64::from(turn.seconds) - now();
        }
    }
}

fn seconds(time: Timestamp) -> f64 {
    time.seconds as f64 + f64::from(time.nanos) / 1e9
}

fn now() -> f64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64()
}
