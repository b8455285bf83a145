//! What processes and the machine have used, from Linux's `/proc`.

use std::fs;

use anyhow::Context;

/// The unit of the times in `/proc/PID/stat`, which is the same on every kernel.
const TICKS_PER_SECOND: f64 = 100.0;

struct Stat {
    parent: u32,
    /// User and system time, with that of the children which it has waited for.
    ticks: u64,
}

fn stat(pid: u32) -> Option<Stat> {
    let text = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    let fields: Vec<_> = text.rsplit_once(") ")?.1.split(' ').collect();
    let ticks = fields.get(11..15)?.iter().map(|field| field.parse::<u64>().ok()).sum::<Option<_>>()?;
    Some(Stat { parent: fields[1].parse().ok()?, ticks })
}

/// The CPU time of a process and of its children, living or not.
pub fn cpu_seconds(pid: u32) -> anyhow::Result<f64> {
    let own = stat(pid).with_context(|| format!("cannot read /proc/{pid}/stat; the benchmarks need Linux"))?;
    let others = fs::read_dir("/proc")?.filter_map(|entry| stat(entry.ok()?.file_name().to_str()?.parse().ok()?));
    let children: u64 = others.filter(|other| other.parent == pid).map(|child| child.ticks).sum();
    Ok((own.ticks + children) as f64 / TICKS_PER_SECOND)
}

/// The resident memory of a process.
pub fn resident_bytes(pid: u32) -> anyhow::Result<f64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status"))?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB"));
    Ok(kibibytes.context("the process has ended")?.parse::<f64>()? * 1024.0)
}

/// All cores' time since the machine started, and the part of it that a hypervisor gave to others.
pub fn total_and_stolen_ticks() -> anyhow::Result<(f64, f64)> {
    let text = fs::read_to_string("/proc/stat").context("cannot read /proc/stat; the benchmarks need Linux")?;
    let ticks: Vec<f64> = text.split_whitespace().skip(1).take(8).map(str::parse).collect::<Result<_, _>>()?;
    Ok((ticks.iter().sum(), *ticks.last().context("/proc/stat is empty")?))
}
