//! What a page asks the app to do.

use ddz_client::Credentials;
use ddz_proto::v1::play_request::Join;
use ddz_proto::v1::{GetLeaderboardRequest, Options, PlayRequest};

pub enum Command {
    Open(FormKind),
    Identify(Credentials),
    Join(Join),
    Send(PlayRequest),
    Leave,
    Rooms,
    /// Shows a page of the lobby, by its token.
    Tables(String),
    Board(GetLeaderboardRequest),
    Warn(String),
    SwitchLanguage,
    Back,
    Quit,
}

/// What a form is for.
#[derive(Clone, Copy, PartialEq)]
pub enum FormKind {
    Guest,
    SignIn,
    Register,
    Join,
    Watch,
    /// Starts from these options.
    HouseRules(Options),
}
