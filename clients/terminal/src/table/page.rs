//! What the player is doing at a table, and how input becomes requests.

use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use ddz_client::{ServerClock, request};
use ddz_proto::v1::event::Kind;
use ddz_proto::v1::play_request::{self, Request};
use ddz_proto::v1::{self, Phase, PlayRequest, action};
use ddz_rules::{Card, Cards, Selection};
use ratatui::layout::{Position, Rect};

use super::buttons::{self, Button, Choice};
use super::state::{self, Table};
use super::words;
use crate::command::Command;
use crate::input::Input;
use crate::look::Look;
use crate::widgets::fan;
use crate::widgets::list::step;
use crate::widgets::text_box::TextBox;

const BANNER_TIME: Duration = Duration::from_millis(2500);

/// What the keyboard is for at the moment.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Mode {
    #[default]
    Play,
    Chat,
    Help,
    /// Asked whether to leave in mid-game.
    Leaving,
}

/// Something on screen that takes a click.
#[derive(Clone)]
pub(super) enum ClickTarget {
    Card(Card),
    Button(Choice),
}

#[derive(Default)]
pub struct TablePage {
    /// The server's address, for the command that replays a game.
    pub(super) server: String,
    pub(super) table: Table,
    pub(super) mode: Mode,
    /// A play or a choice being typed. Chat has a line of its own, so neither can be sent as the other.
    pub(super) typed: TextBox,
    pub(super) chat: TextBox,
    selected: Cards,
    /// The card under the keyboard's cursor, counted from the left.
    pub(super) cursor: usize,
    /// The button under it.
    focus: usize,
    /// For the open turn, with the one shown at the front.
    hints: Vec<v1::Action>,
    pub(super) hide_counter: bool,
    banner: Option<(&'static str, Instant)>,
    /// As last drawn, the topmost last.
    pub(super) click_targets: Vec<(Rect, ClickTarget)>,
    /// Whether the drag under way selects or deselects.
    dragging_selects: bool,
}

impl TablePage {
    pub fn new(joined: &v1::Joined, server: String) -> Self {
        Self { server, table: Table::new(joined), ..Self::default() }
    }

    pub fn resume(&mut self, joined: &v1::Joined) {
        self.table.resume(joined);
    }

    pub fn set_clock(&mut self, clock: ServerClock) {
        self.table.clock = clock;
    }

    /// The table's id, if the last event may have started or moved its ready clock.
    pub fn wants_room(&self) -> Option<String> {
        (self.table.is_live() && self.table.may_run_ready_clock()).then(|| self.table.id.clone())
    }

    pub fn on_room(&mut self, room: &v1::Table) {
        self.table.set_ready_clock(room);
    }

    pub(super) fn banner(&self) -> Option<&'static str> {
        self.banner.filter(|(_, since)| since.elapsed() < BANNER_TIME).map(|(banner, _)| banner)
    }

    /// Says whether the player is ready, with fresh entropy for the shuffle.
    pub fn ready(&self, ready: bool) -> PlayRequest {
        let entropy = if ready { format!("{:032x}", rand::random::<u128>()) } else { String::new() };
        PlayRequest { entropy, ..request(Request::Ready(ready)) }
    }

    pub fn on_event(&mut self, event: v1::Event, look: Look) {
        let is_mine = |seat| self.table.me.is_some() && state::seat(seat) == self.table.me;
        let starts_afresh = match &event.kind {
            Some(Kind::Acted(acted)) => is_mine(acted.seat),
            Some(Kind::Dealt(_) | Kind::Settled(_) | Kind::Snapshot(_)) => true,
            _ => false,
        };
        if starts_afresh {
            (self.selected, self.focus) = (Cards::EMPTY, 0);
            self.typed.text.clear();
            self.hints.clear();
        }
        let banner = event.kind.as_ref().and_then(|kind| words::banner(kind, look));
        self.table.apply(event);
        self.cursor = self.cursor.min(self.table.deal.hand.len().saturating_sub(1));
        if let Some(banner) = banner.filter(|_| self.table.is_live()) {
            self.banner = Some((banner, Instant::now()));
        }
    }

    pub fn on_checked(&mut self, kept: bool) {
        self.table.promise_kept = Some(kept);
    }

    pub fn on_hints(&mut self, hints: v1::GetHintResponse, look: Look) {
        if self.table.my_turn().is_some_and(|turn| turn.seq == hints.turn) {
            self.hints = hints.actions;
            self.show_hint(look);
        }
    }

    fn show_hint(&mut self, look: Look) {
        let Some(hint) = self.hints.first().and_then(|hint| hint.kind.clone()) else { return };
        self.typed.text.clear();
        self.selected = Cards::EMPTY;
        match hint {
            action::Kind::Play(text) if ddz_rules::is_pass(&text) => {
                self.typed.text = look.say("pass", "不出").to_owned()
            }
            action::Kind::Play(text) => self.selected = self.pick(&text),
            other => {
                let hinted = Choice::Act(other);
                self.focus = self.buttons(look).iter().position(|button| button.choice == hinted).unwrap_or(0);
            }
        }
    }

    pub(super) fn buttons(&self, look: Look) -> Vec<Button> {
        buttons::buttons(&self.table, self.mode == Mode::Leaving, look)
    }

    /// The button that Enter would press.
    pub(super) fn focused(&self, buttons: &[Button]) -> Option<usize> {
        let nothing_chosen = self.typed.text.is_empty() && self.selected.is_empty();
        let typed =
            if self.is_choosing_cards() && nothing_chosen && self.table.must_pass() { "p" } else { &self.typed.text };
        match buttons.iter().position(|button| button.answers_to(typed)) {
            None if self.is_choosing_cards() => buttons.iter().position(|button| button.choice == Choice::Play),
            None if self.typed.text.trim().is_empty() => buttons.len().checked_sub(1).map(|last| self.focus.min(last)),
            named => named,
        }
    }

    pub(super) fn is_choosing_cards(&self) -> bool {
        self.table.phase == Phase::Playing && self.table.me.is_some() && self.mode != Mode::Leaving
    }

    /// The cards of the hand that `text` names, or none.
    fn pick(&self, text: &str) -> Cards {
        text.parse::<Selection>().ok().and_then(|named| named.pick_from(self.table.deal.hand).ok()).unwrap_or_default()
    }

    /// The cards that stand up from the hand: those typed, or else those selected.
    pub(super) fn raised(&self) -> Cards {
        if self.is_choosing_cards() && !self.typed.text.is_empty() {
            self.pick(&self.typed.text)
        } else {
            self.selected
        }
    }

    pub fn on_input(&mut self, input: &Input, look: Look) -> Option<Command> {
        match (self.mode, input) {
            (Mode::Help, _) | (Mode::Chat | Mode::Leaving, Input::Key(KeyCode::Esc)) => self.mode = Mode::Play,
            (Mode::Chat, Input::Key(KeyCode::Enter)) => {
                self.mode = Mode::Play;
                let line = std::mem::take(&mut self.chat.text);
                return (!line.trim().is_empty()).then(|| Command::Send(request(Request::Chat(line))));
            }
            (Mode::Chat, _) => drop(self.chat.edit(input)),
            (_, Input::Click(at)) => return self.on_click(*at, look),
            (_, Input::Drag(at)) => {
                if let Some(ClickTarget::Card(card)) = self.target_at(*at) {
                    self.select(card, self.dragging_selects);
                }
            }
            (_, Input::Control('t')) => {
                let trustee = !self.table.my_occupant()?.trustee;
                return Some(Command::Send(request(Request::Trustee(trustee))));
            }
            (_, Input::Control('k')) => self.hide_counter = !self.hide_counter,
            (_, Input::Control('l')) => return Some(Command::Board(Default::default())),
            (_, Input::Key(key)) => return self.on_key(*key, look),
            _ => drop(self.typed.edit(input)),
        }
        None
    }

    fn on_key(&mut self, key: KeyCode, look: Look) -> Option<Command> {
        let buttons = self.buttons(look);
        let under_cursor = fan::left_to_right(self.table.deal.hand).get(self.cursor).copied();
        let nothing_typed = self.typed.text.is_empty();
        match key {
            // A Chinese input method turns the slash key into one of the others.
            KeyCode::Char('/' | '、' | '／') if nothing_typed && self.table.me.is_some() => self.mode = Mode::Chat,
            KeyCode::Char('?' | '？') | KeyCode::F(1) => self.mode = Mode::Help,
            KeyCode::Esc if nothing_typed && self.selected.is_empty() => {
                if self.table.me.is_none() {
                    return Some(Command::Leave);
                }
                (self.mode, self.focus) = (Mode::Leaving, 0);
            }
            KeyCode::Esc => (self.typed, self.selected) = Default::default(),
            KeyCode::Tab => return self.choose(Choice::Hint, look),
            KeyCode::Enter => {
                return match self.focused(&buttons) {
                    Some(index) => self.choose(buttons[index].choice.clone(), look),
                    None if self.is_choosing_cards() => self.choose(Choice::Play, look),
                    None if nothing_typed => None,
                    None => Some(Command::Warn(words::no_such_choice(&buttons, look))),
                };
            }
            KeyCode::Left | KeyCode::Right if self.is_choosing_cards() => {
                self.cursor = step(self.cursor, self.table.deal.hand.len(), key == KeyCode::Right);
            }
            KeyCode::Left | KeyCode::Right => {
                self.focus = step(self.focused(&buttons).unwrap_or(0), buttons.len(), key == KeyCode::Right);
                self.typed.text.clear();
            }
            KeyCode::Up | KeyCode::Down if self.is_choosing_cards() => self.select(under_cursor?, key == KeyCode::Up),
            KeyCode::Char(' ') if nothing_typed => {
                let card = under_cursor.filter(|_| self.is_choosing_cards())?;
                self.select(card, !self.selected.contains(card.into()));
            }
            _ => drop(self.typed.edit(&Input::Key(key))),
        }
        None
    }

    fn target_at(&self, at: Position) -> Option<ClickTarget> {
        self.click_targets.iter().rev().find(|(area, _)| area.contains(at)).map(|(_, target)| target.clone())
    }

    fn on_click(&mut self, at: Position, look: Look) -> Option<Command> {
        match self.target_at(at)? {
            ClickTarget::Button(choice) => self.choose(choice, look),
            ClickTarget::Card(card) => {
                self.dragging_selects = !self.raised().contains(card.into());
                self.select(card, self.dragging_selects);
                None
            }
        }
    }

    fn select(&mut self, card: Card, selected: bool) {
        self.selected = if selected { self.raised() | card.into() } else { self.raised() - card.into() };
        self.typed.text.clear();
    }

    fn choose(&mut self, choice: Choice, look: Look) -> Option<Command> {
        // A refused play keeps its text and selection: they go only when the move comes back as an event.
        if !matches!(choice, Choice::Play | Choice::Act(_)) {
            self.typed.text.clear();
        }
        let asked = match choice {
            Choice::Act(kind) => return Some(self.act(kind, look)),
            Choice::Play if !self.typed.text.trim().is_empty() => {
                return Some(self.act(action::Kind::Play(self.typed.text.clone()), look));
            }
            Choice::Play if self.selected.is_empty() => {
                let advice = look.say(
                    "Type or select some cards, or press Tab for a hint.",
                    "请输入或选择要出的牌，或按 Tab 提示。",
                );
                return self.table.my_turn().map(|_| Command::Warn(advice.to_owned()));
            }
            Choice::Play => return Some(self.act(action::Kind::Play(self.selected.to_string()), look)),
            Choice::Hint if self.hints.is_empty() => {
                return self.table.my_turn().map(|_| Command::Send(request(Request::Hint(play_request::Hint {}))));
            }
            Choice::Hint => {
                self.hints.rotate_left(1);
                self.show_hint(look);
                return None;
            }
            Choice::Ready(ready) => self.ready(ready),
            Choice::AddBot => request(Request::AddBot(play_request::AddBot {})),
            Choice::RemoveBot => request(Request::RemoveBot(play_request::RemoveBot::default())),
            Choice::RemovePlayer(seat) => request(Request::RemovePlayer(play_request::RemovePlayer { seat })),
            Choice::TakeBack => request(Request::Trustee(false)),
            Choice::Leave => return Some(Command::Leave),
            Choice::Stay => {
                self.mode = Mode::Play;
                return None;
            }
        };
        self.focus = 0;
        Some(Command::Send(asked))
    }

    /// An act always names its turn, so that a retry cannot land on a later one.
    fn act(&self, kind: action::Kind, look: Look) -> Command {
        match self.table.my_turn() {
            Some(turn) => Command::Send(PlayRequest {
                turn: turn.seq,
                ..request(Request::Act(v1::Action { kind: Some(kind), ..Default::default() }))
            }),
            None => Command::Warn(look.say("It is not your turn yet.", "还没轮到你。").to_owned()),
        }
    }
}
