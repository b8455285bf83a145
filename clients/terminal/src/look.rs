//! Language, colours and characters: what every page shares.

use ddz_client::is_harmful;
use ddz_rules::{Combination, Tier};
use ddz_wire::{Language, chinese_kind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

// The terminal's own palette suits light and dark themes alike. Only cards and bars fix both colours.
pub const ACCENT: Style = Style::new().fg(Color::Yellow).add_modifier(Modifier::BOLD);
pub const GOOD: Style = Style::new().fg(Color::Green).add_modifier(Modifier::BOLD);
pub const BAD: Style = Style::new().fg(Color::Red).add_modifier(Modifier::BOLD);
pub const KEY: Style = Style::new().fg(Color::Cyan);
pub const FAINT: Style = Style::new().add_modifier(Modifier::DIM);
pub const BOLD: Style = Style::new().add_modifier(Modifier::BOLD);
pub const FOCUS: Style = ACCENT.add_modifier(Modifier::REVERSED);
pub const FELT: Style = Style::new().fg(Color::Indexed(231)).bg(Color::Indexed(22));

/// How things are put on screen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    pub language: Language,
    pub ascii: bool,
}

impl Look {
    /// The wording in the user's language.
    pub fn say<T>(self, english: T, chinese: T) -> T {
        match self.language {
            Language::English => english,
            Language::Chinese => chinese,
        }
    }

    /// The name of a kind of play, or of a bomb among wild cards.
    pub fn combination(self, combination: Combination) -> String {
        let kind = combination.kind();
        match combination.tier() {
            None => self.say(kind.to_string(), chinese_kind(kind).to_owned()),
            Some(Tier::Soft) => self.say("soft bomb", "软炸").to_owned(),
            Some(Tier::Hard) => self.say("hard bomb", "硬炸").to_owned(),
            Some(Tier::Pure) => self.say("pure bomb", "纯癞子炸").to_owned(),
        }
    }

    /// The last step of drawing. Every cell passes through here, so no page can forget to filter someone's text.
    pub fn finish(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            if cell.symbol().contains(is_harmful) {
                let symbol = harmless(cell.symbol());
                cell.set_symbol(if symbol.is_empty() { " " } else { &symbol });
            }
            if let Some(plain) = cell.symbol().chars().next().and_then(ascii_stand_in).filter(|_| self.ascii) {
                cell.set_char(plain);
            }
        }
    }
}

/// `text` without what could command a terminal or reorder the line.
pub fn harmless(text: &str) -> String {
    text.replace(is_harmful, "")
}

fn ascii_stand_in(c: char) -> Option<char> {
    Some(match c {
        '♠' => 's',
        '♥' => 'h',
        '♦' => 'd',
        '♣' => 'c',
        '─' | '·' => '-',
        '│' => '|',
        '╭' | '╮' | '╰' | '╯' => '+',
        '×' => 'x',
        '←' | '‹' => '<',
        '→' | '›' => '>',
        '↑' | '▲' => '^',
        '↓' => 'v',
        '…' => '~',
        '★' | '•' => '*',
        '▒' => '#',
        _ => return None,
    })
}

/// `text` cut to at most `width` columns.
pub fn clip(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let mut used = 0;
    let fitting = text.chars().take_while(|c| {
        used += c.width().unwrap_or(0);
        used < width
    });
    fitting.chain(['…']).collect()
}

/// `text` in exactly `width` columns. `format!` pads by characters, which misaligns wide ones.
pub fn column(text: &str, width: usize) -> String {
    let text = clip(text, width);
    let padding = " ".repeat(width.saturating_sub(text.width()));
    text + &padding
}

/// `text` in lines of at most `width` columns, broken after a space where there is one.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for c in text.chars() {
        if line.width() + c.width().unwrap_or(0) > width {
            let inside_word = c.is_ascii_graphic();
            let cut = line.rfind(' ').filter(|_| inside_word).map_or(line.len(), |space| space + 1);
            let rest = line.split_off(cut);
            lines.push(std::mem::replace(&mut line, rest));
        }
        line.push(c);
    }
    lines.push(line);
    lines
}

/// A rounded frame.
pub fn frame(style: Style) -> Block<'static> {
    Block::bordered().border_type(BorderType::Rounded).border_style(style)
}

/// A frame with a title.
pub fn panel(title: &str) -> Block<'static> {
    frame(Style::new()).title(Span::styled(format!(" {title} "), ACCENT))
}

/// The middle of `area`, at most this large.
pub fn middle(area: Rect, width: u16, height: usize) -> Rect {
    area.centered(Constraint::Length(width), Constraint::Length(height as u16))
}

/// Row `index` of `area`; empty if there is no such row.
pub fn row(area: Rect, index: usize) -> Rect {
    area.rows().nth(index).unwrap_or_default()
}

/// A line of keys and what they do.
pub fn key_line(keys: &[(&'static str, &'static str)]) -> Line<'static> {
    let entry = |&(key, meaning)| [Span::styled(format!(" {key} "), KEY), Span::styled(format!("{meaning} "), FAINT)];
    keys.iter().flat_map(entry).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_are_exact_whatever_the_script() {
        for text in ["", "ana", "张三", "一二三四五六七八", "a一二三四五", "a long latin name"] {
            assert_eq!(column(text, 8).width(), 8, "{text}");
        }
    }

    #[test]
    fn lines_break_between_words_or_wide_characters() {
        assert_eq!(wrap("play a higher pair", 10), ["play a ", "higher ", "pair"]);
        assert_eq!(wrap("请出比 5 大的对子", 10), ["请出比 5 ", "大的对子"]);
    }

    #[test]
    fn no_escape_code_or_direction_mark_reaches_the_terminal() {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 4, 1));
        for (cell, symbol) in buffer.content.iter_mut().zip(["\x1b", "a\u{202e}", "\u{9b}", "♠"]) {
            cell.set_symbol(symbol);
        }
        Look { ascii: true, ..Look::default() }.finish(&mut buffer);
        assert_eq!(buffer, Buffer::with_lines([" a s"]));
    }
}
