//! Asks which play is meant, when wild cards can be read in several ways.

use crossterm::event::KeyCode;
use ddz_client::fold;
use ddz_rules::{Cards, Play, Ranks, Selection, Wilds};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::{Clear, Padding};

use super::state::Table;
use crate::input::Input;
use crate::look::{self, Look};
use crate::widgets::fan::Fan;
use crate::widgets::list::{scroll, step};

pub struct Readings {
    pub cards: Cards,
    wilds: Wilds,
    /// The usual one first.
    plays: Vec<Play>,
    focus: usize,
    /// Where the list was last drawn.
    area: Rect,
}

impl Readings {
    /// The question, if there is one to ask. It starts at `suggested`, if the cards have that reading.
    pub fn of(table: &Table, cards: Cards, suggested: Option<Ranks>) -> Option<Self> {
        let (ruleset, to_beat) = (table.ruleset(), table.deal.to_beat);
        // Readings that differ only in their kickers beat, and lose to, the same plays.
        let mut plays: Vec<Play> = Vec::new();
        for play in ruleset.readings(cards.ranks(), to_beat) {
            if plays.iter().all(|listed| listed.combination() != play.combination()) {
                plays.push(play);
            }
        }
        let suggested = ruleset.choose(Selection::from(cards).standing_for(suggested), to_beat).ok();
        let focus = plays.iter().position(|play| Some(play.combination()) == suggested.map(Play::combination));
        let (wilds, focus) = (table.deal.wilds, focus.unwrap_or(0));
        (plays.len() > 1).then_some(Self { cards, wilds, plays, focus, area: Rect::ZERO })
    }

    /// Gives the reading, once one is chosen.
    pub fn on_input(&mut self, input: &Input) -> Option<Ranks> {
        let chosen = match *input {
            Input::Key(key @ (KeyCode::Up | KeyCode::Down | KeyCode::Tab)) => {
                self.focus = step(self.focus, self.plays.len(), key != KeyCode::Up);
                return None;
            }
            Input::Key(KeyCode::Enter) => self.focus,
            Input::Key(KeyCode::Char(key)) => fold(&key.to_string()).parse::<usize>().ok()?.checked_sub(1)?,
            Input::Click(at) if self.area.contains(at) => {
                scroll(self.focus, self.area.height) + usize::from(at.y - self.area.y)
            }
            _ => return None,
        };
        self.plays.get(chosen).map(|play| play.reading())
    }

    pub fn draw(&mut self, frame: &mut Frame, look: Look) {
        let keys = look::key_line(&[("1-9 Enter", look.say("play", "出牌")), ("Esc", look.say("back", "返回"))]);
        let panel = look::panel(look.say("Which play do you mean?", "要当作哪一种出？"));
        let panel = panel.title_bottom(keys).padding(Padding::horizontal(1));
        let area = look::middle(frame.area(), 72, self.plays.len() + 2);
        self.area = panel.inner(area);
        frame.render_widget(Clear, area);
        frame.render_widget(panel, area);
        let shown = self.plays.iter().enumerate().skip(scroll(self.focus, self.area.height));
        for ((index, play), row) in shown.zip(self.area.rows()) {
            let (mark, style) = if index == self.focus { ('›', look::FOCUS) } else { (' ', Style::new()) };
            let key = if index < 9 { (index + 1).to_string() } else { " ".to_owned() };
            let cards = Fan::played(self.cards, self.wilds, Some(play.reading())).ranks(look);
            let words = format!("{cards}  {}", look.combination(play.combination()));
            frame.render_widget(Span::styled(format!("{mark} {key}  "), look::KEY) + Span::styled(words, style), row);
        }
    }
}
