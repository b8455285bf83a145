use std::fmt;

/// The stages of a game, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// There is no landlord yet.
    Bidding,
    /// The seats choose their factors, all at once.
    Doubling,
    /// Cards are played.
    Playing,
    /// Somebody has gone out.
    Over,
}

impl Phase {
    pub(crate) fn advice(self) -> &'static str {
        match self {
            Self::Bidding => "bid or decline",
            Self::Doubling => "choose a doubling of 1, 2 or 4",
            Self::Playing => "play cards or pass",
            Self::Over => "get ready for the next one",
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Bidding => "in its auction",
            Self::Doubling => "in its doubling",
            Self::Playing => "in play",
            Self::Over => "over",
        })
    }
}
