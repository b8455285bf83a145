//! The connections to Postgres that a replica holds from its start.

use ddz_runtime::database::HeldConnection;
use sqlx::PgPool;

/// How many connections a replica holds beside its pool.
pub const HELD_CONNECTIONS: u32 = 3;

/// Callers swamp the shared pool just when a replica has died, and must hold up neither the takeover nor the moves.
pub(crate) struct Connections {
    /// The connection pool, for everything else.
    pub shared: PgPool,
    pub lease: HeldConnection,
    pub moves: HeldConnection,
    pub takeovers: HeldConnection,
}

impl Connections {
    pub async fn open(shared: &PgPool) -> anyhow::Result<Self> {
        let hold = |test| HeldConnection::open(shared, test);
        Ok(Self {
            shared: shared.clone(),
            lease: hold("UPDATE match.nodes SET expires_at = expires_at WHERE false").await?,
            moves: hold("UPDATE match.tables SET log = log WHERE false").await?,
            takeovers: hold("UPDATE match.tables SET owner = owner WHERE false").await?,
        })
    }

    pub fn can_write(&self) -> bool {
        [&self.lease, &self.moves, &self.takeovers].into_iter().all(HeldConnection::can_write)
    }
}
