//! Keys, pastes and clicks.

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

/// What the user did.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Key(KeyCode),
    Control(char),
    Paste(String),
    Click(Position),
    Drag(Position),
}

impl Input {
    pub fn of(event: Event) -> Option<Self> {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => Some(match key.code {
                KeyCode::Char(letter) if key.modifiers == KeyModifiers::CONTROL => match letter {
                    // What some terminals send for these keys.
                    'h' => Self::Key(KeyCode::Backspace),
                    'j' => Self::Key(KeyCode::Enter),
                    _ => Self::Control(letter),
                },
                code => Self::Key(code),
            }),
            Event::Paste(text) => Some(Self::Paste(text)),
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => Some(Self::Click(Position::new(mouse.column, mouse.row))),
                MouseEventKind::Drag(MouseButton::Left) => Some(Self::Drag(Position::new(mouse.column, mouse.row))),
                _ => None,
            },
            _ => None,
        }
    }
}
