use ddz_table::FinishedGame;

/// Something that hears of every finished game.
pub(crate) trait Consumer {
    /// Names its cursor in Postgres, and labels its metrics. It must never change.
    const NAME: &str;
    /// The gauge of games that it has yet to be offered.
    const BACKLOG_GAUGE: &str;

    /// Takes games in the feed's order, all or none. A crash just after this repeats them, so it must know their ids.
    fn take(&self, games: &[FinishedGame]) -> impl Future<Output = Result<(), NotTaken>> + Send;
}

/// Why a consumer did not take some games.
pub(crate) enum NotTaken {
    /// One of them is at fault. It is set aside, and the rest go on.
    Refused(String),
    /// The consumer is away. Its cursor waits.
    Unavailable(String),
}
