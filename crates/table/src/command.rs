use std::sync::Arc;

use ddz_game::Action;
use ddz_rules::{Seat, Selection};
use uuid::Uuid;

use crate::Person;

/// What a table is asked to do, and by whom.
#[derive(Clone, Debug)]
pub enum Command {
    /// From the player with this id.
    Player(Uuid, PlayerCommand),
    /// From the server's clocks and bots, or from its operator.
    System(SystemCommand),
}

/// What a player can ask. All but `Sit` need a seat.
#[derive(Clone, Debug)]
pub enum PlayerCommand {
    /// Takes a free seat, unless they hold one.
    Sit(Arc<Person>),
    /// Gives up the seat.
    Leave,
    /// Sits a bot in a free seat.
    AddBot,
    /// Frees that bot's seat, or the last bot's.
    RemoveBot(Option<Seat>),
    /// Frees another person's seat. It is for the host, between games.
    RemovePlayer(Seat),
    /// With entropy to get ready, and without to stop being so.
    Ready(Option<Arc<str>>),
    /// Gets ready, with entropy, to play the next game with the hand shown to all.
    ReadyWithOpenHand(Arc<str>),
    /// Hands the seat to a bot, or takes it back.
    Trustee(bool),
    /// Says a line.
    Chat(Arc<str>),
    /// Takes a turn.
    Act {
        /// What to do.
        action: Action<Selection>,
        /// The turn that it answers. With one, a repeat is accepted again and changes nothing.
        turn: Option<u64>,
        /// Whether the landlord shows the hand to all with this first lead.
        open: bool,
    },
}

/// What the system can ask.
#[derive(Clone, Debug)]
pub enum SystemCommand {
    /// Plays a bot's answer. It does nothing if the turn has passed or the player has taken the seat back.
    BotMove {
        /// Where the bot plays.
        seat: Seat,
        /// The turn that it answers.
        turn: u64,
        /// What it chose.
        action: Action,
    },
    /// Acts for a seat whose clock has run out.
    TimeOut(Seat),
    /// Gives each person their whole turn again, for time that the server was away.
    ExtendTurns,
    /// Notes that a person has gone offline, or with `false` that they are back.
    SetOffline(Seat, bool),
    /// Frees the seat of a person who has stayed offline.
    Evict(Seat),
    /// Frees the seats of the people against whom the ready clock has run out.
    EvictUnready,
    /// Stops waiting for people to get ready.
    Start,
    /// Deals a game that was held back while new games were stopped.
    Deal,
    /// Sends that player away. In mid-game a bot finishes for them.
    Remove(Uuid),
    /// Says something to the table.
    Announce(Arc<str>),
    /// Ends the table. A running game is not scored.
    Close,
}
