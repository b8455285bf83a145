//! The pages away from the table.

mod form;
mod leaderboard;
mod lobby;
mod menu;
mod rooms;

use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::{Line, Text};

pub use self::form::{Form, by_invitation};
pub use self::leaderboard::Leaderboard;
pub use self::lobby::Lobby;
pub use self::menu::Menu;
pub use self::rooms::Rooms;
use crate::command::Command;
use crate::input::Input;
use crate::look::{self, Look};

pub enum Page {
    Menu(Menu),
    Rooms(Rooms),
    Form(Form),
    Lobby(Lobby),
    Leaderboard(Leaderboard),
    /// Waiting for a quick match, since then.
    Queue(Instant),
}

impl Page {
    pub fn on_input(&mut self, input: &Input, look: Look) -> Option<Command> {
        match self {
            Self::Menu(menu) => menu.on_input(input),
            Self::Rooms(rooms) => rooms.on_input(input),
            Self::Form(form) => form.on_input(input, look),
            Self::Lobby(lobby) => lobby.on_input(input),
            Self::Leaderboard(board) => board.on_input(input),
            Self::Queue(_) => None,
        }
    }
}

/// Draws a page between the title bar and its line of keys.
pub fn draw(page: &mut Page, frame: &mut Frame, look: Look, status: &str, notice: Option<&str>) {
    let notice = notice.map(|notice| look::wrap(notice, frame.area().width.into())).unwrap_or_default();
    let heights = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(notice.len() as u16), 1.into()];
    let [bar, body, notice_area, keys_area] = Layout::vertical(heights).areas(frame.area());
    let title = look.say(" Dou Dizhu ", " 斗地主 ");
    let status = look::clip(status, usize::from(bar.width).saturating_sub(title.len() + 1));
    frame.render_widget(Line::styled(status + " ", look::FELT).right_aligned(), bar);
    frame.render_widget(ratatui::text::Span::styled(title, look::BOLD), bar);
    frame.render_widget(Text::from_iter(notice).style(look::BAD).centered(), notice_area);

    let keys = match page {
        Page::Menu(menu) => menu.draw(frame, body, look),
        Page::Rooms(rooms) => rooms.draw(frame, body, look),
        Page::Form(form) => form.draw(frame, body, look),
        Page::Lobby(lobby) => lobby.draw(frame, body, look),
        Page::Leaderboard(board) => board.draw(frame, body, look),
        Page::Queue(since) => {
            let waited = since.elapsed().as_secs();
            let lines = [
                Line::styled(look.say("Looking for opponents…", "正在寻找对手…"), look::ACCENT),
                Line::raw(look.say(format!("{waited} s"), format!("{waited} 秒"))),
                Line::styled(look.say("Bots step in if nobody comes.", "没有人来的话，由机器人补位。"), look::FAINT),
            ];
            frame.render_widget(Text::from_iter(lines).centered(), look::middle(body, body.width, 3));
            look::key_line(&[("Esc", look.say("cancel", "取消"))])
        }
    };
    frame.render_widget(keys, keys_area);
}
