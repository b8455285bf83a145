//! One line of typed text.

use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use crate::input::Input;
use crate::look;

/// Room for a whole invitation that is pasted for the code in it.
const MOST_CHARS: usize = 1000;

#[derive(Default)]
pub struct TextBox {
    pub text: String,
    pub secret: bool,
}

impl TextBox {
    /// Whether the input was an edit.
    pub fn edit(&mut self, input: &Input) -> bool {
        match input {
            Input::Key(KeyCode::Char(c)) => self.append(c.encode_utf8(&mut [0; 4])),
            Input::Paste(text) if self.secret => self.append(text),
            // Lines and columns stay apart, or a code would run into the word after it.
            Input::Paste(text) => {
                self.append(
                    &text.split(['\r', '\n', '\t']).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" "),
                );
            }
            Input::Key(KeyCode::Backspace) => drop(self.text.pop()),
            Input::Control('u') => self.text.clear(),
            _ => return false,
        }
        true
    }

    fn append(&mut self, text: &str) {
        let room = MOST_CHARS.saturating_sub(self.text.chars().count());
        self.text.extend(look::harmless(text).chars().take(room));
    }

    /// Draws the end of the text. The real cursor goes after it, since an input method shows its candidates there.
    pub fn draw(&self, frame: &mut Frame, area: Rect, placeholder: &str, focused: bool) {
        let shown = if self.secret { "•".repeat(self.text.chars().count()) } else { self.text.clone() };
        let mut tails = shown.char_indices().map(|(start, _)| &shown[start..]);
        let tail = tails.find(|tail| tail.width() < area.width.into()).unwrap_or_default();
        let span =
            if shown.is_empty() { Span::styled(placeholder, look::FAINT) } else { Span::styled(tail, look::BOLD) };
        frame.render_widget(span, area);
        if focused && !area.is_empty() {
            frame.set_cursor_position((area.x + tail.width() as u16, area.y));
        }
    }
}
