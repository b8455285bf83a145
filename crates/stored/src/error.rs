use ddz_game::Corrupt;
use thiserror::Error;

/// Why stored bytes cannot be loaded.
#[derive(Debug, Error)]
pub enum Unreadable {
    /// The first byte names no format that this release has.
    #[error("its format, {0:?}, is not one that this release knows")]
    Format(Option<u8>),
    /// The format is known, but something in it is not.
    #[error("it has {0} that this release does not know")]
    Unknown(&'static str),
    /// Format 1 does not parse.
    #[error("its bytes are damaged: {0}")]
    Postcard(#[from] postcard::Error),
    /// Format 2 does not parse.
    #[error("its bytes are damaged: {0}")]
    Protobuf(#[from] prost::DecodeError),
    /// It parses, but cannot have happened.
    #[error("its events are damaged: {0}")]
    Corrupt(#[from] Corrupt),
}
