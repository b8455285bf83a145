//! Paging back and forth through a list whose tokens only lead forward.

use crossterm::event::KeyCode;

#[derive(Default)]
pub struct Pager {
    /// The tokens of the pages after the first, up to the one shown.
    trail: Vec<String>,
    /// Empty on the last page.
    pub next: String,
}

impl Pager {
    /// Turns the page, if the key says so and there is a page to turn to.
    pub fn turn(&mut self, key: KeyCode) -> bool {
        match key {
            KeyCode::PageDown | KeyCode::Char('n') if !self.next.is_empty() => {
                self.trail.push(std::mem::take(&mut self.next));
                true
            }
            KeyCode::PageUp | KeyCode::Char('p') => self.trail.pop().is_some(),
            _ => false,
        }
    }

    /// Asks for the page that is shown.
    pub fn token(&self) -> String {
        self.trail.last().cloned().unwrap_or_default()
    }

    /// The page number, with an arrow to each side that has more.
    pub fn label(&self) -> String {
        let before = if self.trail.is_empty() { "" } else { "‹ " };
        let after = if self.next.is_empty() { "" } else { " ›" };
        format!(" {before}{}{after} ", self.trail.len() + 1)
    }
}
