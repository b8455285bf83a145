//! Takes over the terminal, runs the app in it, and gives it back however that ends.

use std::io::{self, stdout};
use std::panic;
use std::time::Duration;

use anyhow::Context;
use crossterm::event::EventStream;
use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use futures_util::StreamExt;
use futures_util::future::select_all;
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use tokio::signal::unix::{SignalKind, signal};

use crate::app::App;
use crate::input::Input;

/// Often enough for the countdown to look even.
const REDRAW: Duration = Duration::from_millis(250);

/// Shows the app until it ends.
pub async fn show(mut app: App) -> anyhow::Result<()> {
    let kinds = [SignalKind::terminate(), SignalKind::interrupt(), SignalKind::hangup(), SignalKind::quit()];
    let mut signals = kinds.into_iter().map(signal).collect::<io::Result<Vec<_>>>()?;
    let _taken = Takeover::begin().context("cannot set up the terminal")?;
    let mut terminal = Terminal::new(CrosstermBackend::new(stdout()))?;
    let mut events = EventStream::new();
    while !app.is_done() {
        terminal.draw(|frame| app.draw(frame)).context("cannot draw")?;
        tokio::select! {
            event = events.next() => {
                let Some(event) = event else { break };
                if let Some(input) = Input::of(event.context("cannot read the terminal")?) {
                    app.on_input(&input);
                }
            }
            incoming = app.incoming() => app.on_incoming(incoming)?,
            () = tokio::time::sleep(REDRAW) => {}
            _ = select_all(signals.iter_mut().map(|signal| Box::pin(signal.recv()))) => break,
        }
    }
    Ok(())
}

/// While this lives, the terminal is in raw mode on its alternate screen.
struct Takeover;

impl Takeover {
    fn begin() -> io::Result<Self> {
        // A panic's message would be lost with the alternate screen.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore();
            report(info);
        }));
        let taken = Self;
        terminal::enable_raw_mode()?;
        execute!(stdout(), EnterAlternateScreen, EnableMouseCapture, EnableBracketedPaste)?;
        Ok(taken)
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    // These fail only when the terminal is gone, and then there is nothing to restore.
    let _ = execute!(stdout(), DisableBracketedPaste, DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}
