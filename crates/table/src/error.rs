use ddz_game::{Corrupt, Illegal};
use thiserror::Error;

/// Why a table refuses a command. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum TableError {
    /// The rules forbid the move.
    #[error(transparent)]
    Illegal(#[from] Illegal),
    /// The command needs a seat.
    #[error("the player has no seat at this table")]
    NotAtTable,
    /// The command is for the host alone.
    #[error("the player is not the table's host")]
    NotHost,
    /// No seat is free.
    #[error("every seat is taken")]
    Full,
    /// The command is for the time between games.
    #[error("a game is running")]
    GameRunning,
    /// The command is for a running game.
    #[error("no game is running")]
    NoGame,
    /// The named seat holds no bot.
    #[error("no bot sits there")]
    NoSuchBot,
    /// The named seat holds no person whom the command could mean.
    #[error("no other person sits there")]
    NoSuchPerson,
    /// The named turn is not the open one.
    #[error("that turn is over")]
    StaleTurn,
    /// The player has used up this many bytes of chat in this game.
    #[error("a player may chat {0} bytes in a game")]
    ChatLimit(u32),
    /// The seats of an arranged table stay as they were given.
    #[error("this table's seats are fixed")]
    FixedSeats,
    /// Entropy would change a deal that was given.
    #[error("this table's deals are fixed")]
    FixedDeals,
    /// The table has closed.
    #[error("the table has closed")]
    Closed,
    /// A [`Founding`](crate::Founding) that makes no sense.
    #[error("cannot found the table: {0}")]
    BadFounding(&'static str),
    /// A fault of the table's own.
    #[error(transparent)]
    Corrupt(#[from] Corrupt),
}
