//! `move-cost` and `capacity`: the load generator against a server whose CPU and memory are watched.

use std::time::Duration;

use clap::value_parser;
use ddz_client::Server;
use ddz_load::{Game, Load, Plan, Report, Table};
use nix::sys::resource::{Resource, getrlimit};
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::figure::rounded;
use crate::platform::{Platform, Tuning};
use crate::process::{cpu_seconds, resident_bytes};
use crate::relay;

const GOAL_RATIO: f64 = 2.0;
const GOAL_KB_PER_PLAYER: f64 = 30.0;
const GOAL_P99_MS: f64 = 50.0;
/// Memory counts as flat if it grows by no more than this over the second half of a run.
const FLAT_MEMORY: f64 = 1.05;
const MEMORY_SAMPLES: u32 = 10;
/// Lets the work that seating leaves behind finish before anything is measured.
const SETTLING_DOWN: Duration = Duration::from_secs(3);
/// Files that a process needs besides its players' connections.
const SPARE_FILES: u64 = 500;

#[derive(clap::Args)]
pub struct MoveCost {
    /// Tables of three, each player on a connection of their own
    #[arg(long, default_value_t = 1667, value_parser = value_parser!(u32).range(1..=100_000))]
    tables: u32,
    /// The time between two moves at one table
    #[arg(long, default_value_t = 1111)]
    think_ms: u32,
    /// How long to measure each of the two servers
    #[arg(long, default_value_t = 60, value_parser = value_parser!(u32).range(1..))]
    seconds: u32,
    #[command(flatten)]
    tuning: Tuning,
}

#[derive(clap::Args)]
pub struct Capacity {
    /// Tables of three. A run with a tenth as many comes first
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u32).range(10..=100_000))]
    tables: u32,
    /// The time between two moves at one table
    #[arg(long, default_value_t = 3000)]
    think_ms: u32,
    /// How long to measure. The smaller run takes a fifth of that
    #[arg(long, default_value_t = 300, value_parser = value_parser!(u32).range(5..))]
    seconds: u32,
    #[command(flatten)]
    tuning: Tuning,
}

/// A load, before it is known where to send it.
#[derive(Clone, Copy)]
struct Work {
    tables: u32,
    think_ms: u32,
    seconds: u32,
    players_per_connection: u32,
}

struct Measurement {
    report: Report,
    /// Microseconds of CPU for each move: the server's, and then any others'.
    cpu: Vec<f64>,
    idle_bytes: f64,
    /// The server's resident bytes, at even steps up to the end.
    memory: Vec<f64>,
}

impl Measurement {
    fn total_cpu(&self) -> f64 {
        self.cpu.iter().sum()
    }

    fn kb_per_player(&self) -> f64 {
        let peak = self.memory.iter().copied().fold(0.0, f64::max);
        (peak - self.idle_bytes) / f64::from(3 * self.report.tables) / 1000.0
    }

    fn json(&self) -> Value {
        json!({
            "cpu_us_per_move": rounded(self.total_cpu()),
            "of_which_postgres": rounded(self.total_cpu() - self.cpu[0]),
            "kb_per_player": rounded(self.kb_per_player()),
            "resident_mb": self.memory.iter().map(|bytes| (bytes / 1e6).round() as u64).collect::<Vec<_>>(),
            "load": self.report,
        })
    }
}

pub async fn move_cost(MoveCost { tables, think_ms, seconds, tuning }: MoveCost) -> anyhow::Result<Value> {
    let work = Work { tables, think_ms, seconds, players_per_connection: 1 };
    let relay = work.on_relay().await?;
    let ddz = work.on_ddz(&tuning).await?;
    let ratio = ddz.total_cpu() / relay.total_cpu();
    let clean = ddz.report.is_clean() && relay.report.is_clean();
    Ok(json!({
        "benchmark": "move-cost",
        "ratio": rounded(ratio),
        "kb_per_player": rounded(ddz.kb_per_player()),
        "ddz": ddz.json(),
        "relay": relay.json(),
        "postgres_settings": tuning.postgres,
        "goals_met": clean && ratio <= GOAL_RATIO && ddz.kb_per_player() <= GOAL_KB_PER_PLAYER,
    }))
}

pub async fn capacity(Capacity { tables, think_ms, seconds, tuning }: Capacity) -> anyhow::Result<Value> {
    let files = getrlimit(Resource::RLIMIT_NOFILE)?.0.saturating_sub(SPARE_FILES).max(1);
    // Both runs share connections alike, so that only their size differs.
    let players_per_connection = u64::from(3 * tables).div_ceil(files) as u32;
    let work = Work { tables, think_ms, seconds, players_per_connection };
    let tenth = Work { tables: tables / 10, seconds: seconds / 5, ..work }.on_ddz(&tuning).await?;
    let full = work.on_ddz(&tuning).await?;

    let memory_growth = full.memory[full.memory.len() - 1] / full.memory[full.memory.len() / 2 - 1];
    let (cpu_ratio, p99) = (full.total_cpu() / tenth.total_cpu(), full.report.latency_ms.p99);
    Ok(json!({
        "benchmark": "capacity",
        "errors": full.report.errors + full.report.missed,
        "p99_ms": p99,
        "cpu_ratio": rounded(cpu_ratio),
        "memory_growth": rounded(memory_growth),
        "full": full.json(),
        "tenth": tenth.json(),
        "postgres_settings": tuning.postgres,
        "goals_met": full.report.is_clean() && p99 < GOAL_P99_MS && cpu_ratio <= 1.0 && memory_growth <= FLAT_MEMORY,
    }))
}

impl Work {
    async fn on_relay(self) -> anyhow::Result<Measurement> {
        eprintln!("The bare relay, with {} tables for {} s", self.tables, self.seconds);
        let relay = relay::Process::start().await?;
        self.measure::<relay::Table>(relay.port.address().to_string(), &[relay.child.id()]).await
    }

    async fn on_ddz(self, tuning: &Tuning) -> anyhow::Result<Measurement> {
        eprintln!("ddz and Postgres, with {} tables for {} s", self.tables, self.seconds);
        let platform = Platform::start("all", &tuning.postgres).await?;
        self.measure::<Game>(platform.ddz.url(), &platform.pids()?).await
    }

    /// The first of `pids` is the server at `address`.
    async fn measure<T: Table>(self, address: String, pids: &[u32]) -> anyhow::Result<Measurement> {
        let Self { tables, players_per_connection, .. } = self;
        let (think, duration) = (Duration::from_millis(self.think_ms.into()), Duration::from_secs(self.seconds.into()));
        let idle_bytes = resident_bytes(pids[0])?;
        let mut load =
            Load::<T>::seat(Plan { server: Server { address }, tables, think, players_per_connection }).await?;
        sleep(SETTLING_DOWN).await;

        let cpu = || pids.iter().copied().map(cpu_seconds).collect::<anyhow::Result<Vec<_>>>();
        let before = cpu()?;
        let (report, memory) = tokio::try_join!(load.measure(duration), watch_memory(pids[0], duration))?;
        let per_move = |(after, before): (f64, f64)| (after - before) * 1e6 / report.moves as f64;
        let cpu = cpu()?.into_iter().zip(before).map(per_move).collect();
        eprintln!("{report}\n");
        Ok(Measurement { report, cpu, idle_bytes, memory })
    }
}

pub async fn watch_memory(pid: u32, duration: Duration) -> anyhow::Result<Vec<f64>> {
    let mut samples = Vec::new();
    for _ in 0..MEMORY_SAMPLES {
        sleep(duration / MEMORY_SAMPLES).await;
        samples.push(resident_bytes(pid)?);
    }
    Ok(samples)
}
