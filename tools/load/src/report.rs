use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::latency::Percentiles;

/// What a run measured.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// Tables of three.
    pub tables: u32,
    /// Connections that their players used.
    pub connections: u32,
    /// The time between two moves at one table.
    pub think_ms: u64,
    /// From the start until the last move arrived.
    pub seconds: f64,
    /// Moves that reached all three seats.
    pub moves: u64,
    /// Those over the seconds.
    pub moves_per_second: f64,
    /// Games that were settled.
    pub games: u64,
    /// Moves that fell due and were never made. Each is in the latencies with the time that it had waited.
    pub missed: u64,
    /// Refusals, broken streams and timeouts. After each, the table starts anew.
    pub errors: u64,
    /// The errors by their text.
    pub causes: BTreeMap<String, u64>,
    /// From the time that a move was due until all three seats had it.
    pub latency_ms: Percentiles,
}

impl Report {
    /// Whether every move that fell due was made, with no error.
    pub fn is_clean(&self) -> bool {
        self.errors == 0 && self.missed == 0
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tables, connections, seconds, moves, moves_per_second, games, missed, errors, .. } = self;
        writeln!(f, "tables   {tables}, on {connections} connections")?;
        writeln!(f, "moves    {moves} in {seconds:.1} s: {moves_per_second:.1} a second")?;
        writeln!(f, "games    {games}\nmissed   {missed}\nerrors   {errors}")?;
        self.causes.iter().try_for_each(|(cause, count)| writeln!(f, "         {count} × {cause}"))?;
        let Percentiles { p50, p90, p99, p999, max } = self.latency_ms;
        write!(f, "latency  p50 {p50:.1}, p90 {p90:.1}, p99 {p99:.1}, p99.9 {p999:.1}, max {max:.1} ms")
    }
}
