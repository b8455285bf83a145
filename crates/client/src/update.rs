//! What a session tells its owner.

use ddz_proto::v1::play_response::Response;
use ddz_proto::v1::{self, PlayRequest};
use tonic::Status;

/// What a session reports.
#[derive(Debug)]
pub enum Update {
    /// At the table, for the first time or again.
    Joined(Box<v1::Joined>),
    /// The next event, once and in order. After a restored backup it is a snapshot, whose seq may be lower.
    Event(v1::Event),
    /// A request as it was given to the session, and its answer.
    Reply(PlayRequest, Response),
    /// Whether the game just settled used the promised seed and the player's entropy.
    DealChecked(bool),
    /// The player goes to the seat that they hold, not to where they asked.
    Redirected,
    /// The stream is given up, and another will be opened.
    Interrupted {
        /// What went wrong.
        cause: Status,
        /// Requests that may or may not have arrived, and are not safe to send again.
        unconfirmed: Vec<PlayRequest>,
    },
    /// The stay is over, and nothing follows.
    Ended(End),
}

/// Why a stay at a table is over.
#[derive(Debug)]
pub enum End {
    /// The player asked to leave.
    Left,
    /// The host freed the seat, or the player did on another device.
    Removed,
    /// The player was offline, or not ready, for too long.
    TimedOut,
    /// The table is no more.
    Closed,
    /// The server will not have the player there.
    Refused(Status),
}
