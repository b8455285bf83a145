//! The page at a table, in whichever layout fits the screen.

mod buttons;
mod compact;
mod full;
mod page;
mod readings;
mod state;
mod words;

#[cfg(test)]
mod tests;

use ratatui::Frame;

use self::page::Mode;
pub use self::page::TablePage;
pub use self::words::promise;
use crate::look::Look;

impl TablePage {
    pub fn draw(&mut self, frame: &mut Frame, look: Look, notice: Option<&str>) {
        self.click_targets.clear();
        if !self.table.is_caught_up() && notice.is_none() && self.table.occupants().next().is_none() {
            return;
        }
        if full::fits(frame.area()) {
            self.draw_full(frame, look, notice)
        } else {
            self.draw_compact(frame, look, notice)
        }
        if let Some(readings) = &mut self.readings {
            readings.draw(frame, look);
        }
        if self.mode == Mode::Help {
            words::draw_help(frame, look);
        }
    }
}
