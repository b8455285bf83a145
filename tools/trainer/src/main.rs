//! Trains the EXPERT bot by self-play.

mod adam;
mod deal;
mod gradient;
mod rows;
mod run;
mod selfplay;
mod start;

use std::fs;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Parser;
use ddz_ai::duel::{Format, Standing, play_deck};
use ddz_ai::model::Model;
use ddz_ai::{Bot, Expert, Search};

use crate::run::{BATCH, Run, Schedule};
use crate::selfplay::{Tally, Worker};

/// Trains the EXPERT bot by self-play. Run the same command again to resume.
#[derive(Parser)]
struct Args {
    /// The folder for the checkpoint and the weights
    folder: PathBuf,
    /// Stop when the weights have seen this many games in all
    #[arg(long, default_value_t = 30_000_000)]
    games: u64,
    /// Start from this weights file, unless the folder has a checkpoint
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The same seed and number of threads give the same weights
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Threads that play games
    #[arg(long, default_value = "2")]
    threads: NonZeroUsize,
    /// Games between two progress lines and checkpoints
    #[arg(long, default_value = "250000")]
    report_every: NonZeroU64,
    /// Decks of the duel against NORMAL in each progress line
    #[arg(long, default_value_t = 1000)]
    duel_decks: u64,
    /// Stop early after this many games, with the schedule unfinished
    #[arg(long, value_name = "GAMES")]
    pause_at: Option<u64>,
    #[command(flatten)]
    schedule: Schedule,
}

fn main() -> Result<()> {
    let args = Args::parse();
    fs::create_dir_all(&args.folder).with_context(|| format!("cannot create {}", args.folder.display()))?;
    let checkpoint = args.folder.join("checkpoint");
    let mut run = match &args.from {
        _ if checkpoint.exists() => load(&checkpoint, Run::from_checkpoint)?,
        Some(weights) => Run::from_model(load(weights, |bytes| Ok(Model::from_bytes(bytes)?))?),
        None => Run::from_scratch(args.seed),
    };
    let mut workers: Vec<Worker> = (0..args.threads.get()).map(|_| Worker::new(&run.model)).collect();

    println!("     games  games/s  landlord  bombs  decisions  entropy  critic  against NORMAL");
    let last_game = args.games.min(args.pause_at.unwrap_or(u64::MAX));
    let mut since = Instant::now();
    while run.model.games < last_game {
        run.batch(&mut workers, args.schedule, args.seed, args.games);
        let games = run.model.games;
        if games % args.report_every < BATCH || games >= last_game {
            let tally =
                workers.iter_mut().map(|worker| std::mem::take(&mut worker.tally)).fold(Tally::default(), Tally::merge);
            println!(
                "{games:>10} {:>8.0} {:>9.3} {:>6.3} {:>10.1} {:>8.3} {:>7.4}  {}",
                tally.games / since.elapsed().as_secs_f64(),
                tally.landlord_wins / tally.games,
                tally.bombs / tally.games,
                tally.decisions / tally.games,
                tally.entropy / tally.decisions,
                tally.critic_error / tally.decisions,
                against_normal(&run.model, args.duel_decks)?,
            );
            since = Instant::now();
            save(&checkpoint, &run.checkpoint())?;
            save(&args.folder.join(format!("{games:09}.ddzw")), &run.model.to_bytes())?;
        }
    }
    Ok(())
}

/// Only a yardstick: nothing is learned from these games.
fn against_normal(model: &Model, decks: u64) -> Result<Standing> {
    let expert =
        Bot::Expert(Expert { model: Arc::new(model.clone()), search: Search { budget: 0, ..Search::default() } });
    let results = (0..decks).map(|deck| play_deck([&expert, &Bot::Normal], Format::Cardplay, 1, deck));
    Ok(Standing::of(&results.collect::<Result<Vec<_>, _>>()?))
}

fn load<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    fs::read(path)
        .map_err(Into::into)
        .and_then(|bytes| parse(&bytes))
        .with_context(|| format!("cannot read {}", path.display()))
}

/// Writes a whole file or none of it, so that stopping the trainer is always safe.
fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_extension("partial");
    fs::write(&partial, bytes)
        .and_then(|()| fs::rename(&partial, path))
        .with_context(|| format!("cannot write {}", path.display()))
}
