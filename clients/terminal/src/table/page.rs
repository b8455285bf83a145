//! What the player is doing at a table, and how input becomes requests.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use ddz_client::{ServerClock, request};
use ddz_proto::v1::event::Kind;
use ddz_proto::v1::play_request::{self, Request};
use ddz_proto::v1::{self, Phase, PlayRequest, action};
use ddz_rules::{Card, Cards, Ranks};
use ddz_wire::encode;
use ratatui::layout::{Position, Rect};

use super::buttons::{self, Button, Choice};
use super::readings::Readings;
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
    /// By its place in the hand, since two decks have each card twice.
    Card(usize),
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
    /// Places in the hand, counted from the left.
    selected: BTreeSet<usize>,
    /// The question that covers the table while a play has several readings.
    pub(super) readings: Option<Readings>,
    /// Whether the first lead will show the hand.
    opening: bool,
    /// The card under the keyboard's cursor, counted from the left.
    pub(super) cursor: usize,
    /// The button under it.
    focus: usize,
    /// For the open turn, with the one shown at the front.
    hints: Vec<v1::Action>,
    pub(super) hide_counter: bool,
    banner: Option<(String, Instant)>,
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

    pub(super) fn banner(&self) -> Option<&str> {
        self.banner.as_ref().filter(|(_, since)| since.elapsed() < BANNER_TIME).map(|(banner, _)| banner.as_str())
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
            (self.selected, self.focus, self.readings, self.opening) = Default::default();
            self.typed.text.clear();
            self.hints.clear();
        }
        let banner = event.kind.as_ref().and_then(|kind| words::banner(&self.table, kind, look));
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
        self.selected.clear();
        match hint {
            action::Kind::Play(text) if ddz_rules::is_pass(&text) => {
                self.typed.text = look.say("pass", "不出").to_owned()
            }
            action::Kind::Play(text) => self.selected = self.places_of(self.pick(&text)),
            other => {
                let hinted = Choice::Act(other);
                self.focus = self.buttons(look).iter().position(|button| button.choice == hinted).unwrap_or(0);
            }
        }
    }

    pub(super) fn buttons(&self, look: Look) -> Vec<Button> {
        buttons::buttons(&self.table, self.mode == Mode::Leaving, self.opening, look)
    }

    /// The button that Enter would press.
    pub(super) fn focused(&self, buttons: &[Button]) -> Option<usize> {
        let nothing_chosen = self.typed.text.is_empty() && self.selected.is_empty();
        let typed = if self.is_choosing_cards() && nothing_chosen && self.table.deal.must_pass {
            "p"
        } else {
            &self.typed.text
        };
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
        let named = self.table.ruleset().parse(text).ok();
        named.and_then(|named| named.pick_from(self.table.deal.hand).ok()).unwrap_or_default()
    }

    /// The hand from left to right.
    pub(super) fn hand(&self) -> Vec<Card> {
        fan::left_to_right(self.table.deal.hand, self.table.deal.wilds)
    }

    fn places_of(&self, mut cards: Cards) -> BTreeSet<usize> {
        let mut places = BTreeSet::new();
        for (place, card) in self.hand().into_iter().enumerate() {
            if cards.contains(card.into()) {
                cards = cards - card.into();
                places.insert(place);
            }
        }
        places
    }

    pub(super) fn raised(&self) -> Cards {
        let hand = self.hand();
        self.raised_places().into_iter().filter_map(|place| hand.get(place).copied()).collect()
    }

    /// The cards that stand up from the hand: those typed, or else those selected.
    pub(super) fn raised_places(&self) -> BTreeSet<usize> {
        if self.is_choosing_cards() && !self.typed.text.is_empty() {
            self.places_of(self.pick(&self.typed.text))
        } else {
            self.selected.clone()
        }
    }

    pub fn on_input(&mut self, input: &Input, look: Look) -> Option<Command> {
        if let Some(readings) = &mut self.readings {
            let (cards, reading) = (readings.cards, readings.on_input(input));
            if reading.is_some() || matches!(input, Input::Key(KeyCode::Esc)) {
                self.readings = None;
            }
            return reading.map(|reading| self.act(action::Kind::Play(cards.to_string()), Some(reading), look));
        }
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
                if let Some(ClickTarget::Card(place)) = self.target_at(*at) {
                    self.select(place, self.dragging_selects);
                }
            }
            (_, Input::Control('t')) => {
                let trustee = !self.table.my_occupant()?.trustee;
                return Some(Command::Send(request(Request::Trustee(trustee))));
            }
            (_, Input::Control('k')) => self.hide_counter = !self.hide_counter,
            (_, Input::Control('l')) => {
                let variant = self.table.options.variant().into();
                return Some(Command::Board(v1::GetLeaderboardRequest { variant, ..Default::default() }));
            }
            (_, Input::Key(key)) => return self.on_key(*key, look),
            _ => drop(self.typed.edit(input)),
        }
        None
    }

    fn on_key(&mut self, key: KeyCode, look: Look) -> Option<Command> {
        let buttons = self.buttons(look);
        let under_cursor = Some(self.cursor).filter(|&place| place < self.table.deal.hand.len());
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
                let place = under_cursor.filter(|_| self.is_choosing_cards())?;
                self.select(place, !self.selected.contains(&place));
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
            ClickTarget::Card(place) => {
                self.dragging_selects = !self.raised_places().contains(&place);
                self.select(place, self.dragging_selects);
                None
            }
        }
    }

    fn select(&mut self, place: usize, selected: bool) {
        self.selected = self.raised_places();
        if selected {
            self.selected.insert(place);
        } else {
            self.selected.remove(&place);
        }
        self.typed.text.clear();
    }

    fn choose(&mut self, choice: Choice, look: Look) -> Option<Command> {
        // A refused play keeps its text and selection: they go only when the move comes back as an event.
        if !matches!(choice, Choice::Play | Choice::Act(_)) {
            self.typed.text.clear();
        }
        let asked = match choice {
            Choice::Act(kind) => return Some(self.act(kind, None, look)),
            Choice::Play if !self.typed.text.trim().is_empty() => {
                return self.play(self.typed.text.clone(), look);
            }
            Choice::Play if self.selected.is_empty() => {
                let advice = look.say(
                    "Type or select some cards, or press Tab for a hint.",
                    "请输入或选择要出的牌，或按 Tab 提示。",
                );
                return self.table.my_turn().map(|_| Command::Warn(advice.to_owned()));
            }
            Choice::Play => return self.play(self.raised().to_string(), look),
            Choice::Hint if self.hints.is_empty() => {
                return self.table.my_turn().map(|_| Command::Send(request(Request::Hint(play_request::Hint {}))));
            }
            Choice::Hint => {
                self.hints.rotate_left(1);
                self.show_hint(look);
                return None;
            }
            Choice::Ready(ready) => self.ready(ready),
            Choice::ReadyOpen => PlayRequest { open: true, ..self.ready(true) },
            Choice::OpenWithLead(opening) => {
                self.opening = opening;
                return None;
            }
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

    /// Plays the cards that `text` names, or first asks what they stand for.
    fn play(&mut self, text: String, look: Look) -> Option<Command> {
        let hinted = self.hints.first().and_then(|hint| state::reading(&hint.stands_for));
        self.readings = self.table.my_turn().and_then(|_| Readings::of(&self.table, self.pick(&text), hinted));
        self.readings.is_none().then(|| self.act(action::Kind::Play(text), None, look))
    }

    /// An act always names its turn, so that a retry cannot land on a later one.
    fn act(&self, kind: action::Kind, reading: Option<Ranks>, look: Look) -> Command {
        let action = v1::Action { kind: Some(kind), stands_for: encode::stands_for(reading), open: self.opening };
        match self.table.my_turn() {
            Some(turn) => Command::Send(PlayRequest { turn: turn.seq, ..request(Request::Act(action)) }),
            None => Command::Warn(look.say("It is not your turn yet.", "还没轮到你。").to_owned()),
        }
    }
}
