//! The table with drawn cards, for a screen of the usual size or more.

use ddz_proto::v1::Settled;
use ddz_rules::{Cards, Rank, Seat};
use ratatui::Frame;
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Block;

use super::buttons::Button;
use super::page::{ClickTarget, Mode, TablePage};
use super::state::LastMove;
use super::words;
use crate::house_rules::describe_rules;
use crate::look::{self, Look};
use crate::widgets::fan::{self, Fan, read_cards};

const NARROWEST: u16 = 72;
const WIDEST: u16 = 110;
const LOWEST: u16 = 23;
const HIGHEST: u16 = 34;
const RIVAL_HEIGHT: u16 = Fan::HEIGHT + 2;
/// The frame, and a row for selected cards to rise into.
const HAND_HEIGHT: u16 = Fan::HEIGHT + 3;

pub fn fits(area: Rect) -> bool {
    area.width >= NARROWEST && area.height >= LOWEST
}

impl TablePage {
    pub(super) fn draw_full(&mut self, frame: &mut Frame, look: Look, notice: Option<&str>) {
        let area = look::middle(frame.area(), WIDEST, HIGHEST.into());
        let heights = [
            1.into(),
            2.into(),
            RIVAL_HEIGHT.into(),
            (Fan::HEIGHT + HAND_HEIGHT).into(),
            Constraint::Fill(1),
            1.into(),
            1.into(),
        ];
        let [bar, counter, rivals, mine, talk, input, keys] = Layout::vertical(heights).areas(area);
        self.draw_bar(frame, bar, look);
        if self.table.is_running() && !self.hide_counter {
            self.draw_counter(frame, counter, look);
        } else if let Some(result) = &self.table.result {
            // Outside any frame, so that it can be copied.
            let command = words::replay_command(&result.game_id, &self.server, counter.width.into());
            frame.render_widget(Text::from_iter(command).style(look::FAINT), counter);
        }

        // Play goes counter-clockwise, so the next seat is on the right.
        let me = self.table.me.unwrap_or(Seat::One);
        let seats = self.table.seats.seats();
        let areas = Layout::horizontal(vec![Constraint::Fill(1); seats.count() - 1]).split(rivals);
        let mut seat = me;
        for &area in areas.iter() {
            seat = seats.before(seat);
            let mut inner = self.draw_seat(frame, area, seat, look);
            if let Some(hand) = self.table.seats[seat].open_hand {
                let [front, open] = Layout::vertical([Constraint::Fill(1); 2]).areas(inner);
                let lines = Fan::new(hand, self.table.deal.wilds).lines(open.width, open.height, look);
                frame.render_widget(Text::from(lines).style(look::KEY).centered(), open);
                inner = front;
            }
            self.draw_last_move(frame, inner, seat, look);
        }
        if self.table.is_running() {
            self.draw_my_side(frame, mine, me, look)
        } else {
            self.draw_room(frame, mine, me, look)
        }

        self.draw_talk(frame, talk, notice, look);
        self.draw_input(frame, input, look);
        frame.render_widget(self.key_line(look), keys);
    }

    fn draw_counter(&self, frame: &mut Frame, area: Rect, look: Look) {
        let unseen = self.table.unseen();
        let label = |text| Line::from(Span::styled(look::column(text, 8), look::FAINT));
        let (mut ranks, mut counts) = (label(look.say("Cards", "记牌器")), label(look.say("unseen", "")));
        for rank in Rank::all().rev() {
            let (count, style) = match unseen.count(rank) {
                0 => ("·".to_owned(), look::FAINT),
                count @ 4.. => (count.to_string(), look::ACCENT),
                count => (count.to_string(), look::BOLD),
            };
            ranks += Span::styled(look::column(&fan::rank_name(rank, look), 4), look::KEY);
            counts += Span::styled(look::column(&count, 4), style);
        }
        frame.render_widget(Text::from(vec![ranks, counts]).centered(), area);
    }

    /// Draws a seat's frame, and gives the room inside.
    fn draw_seat(&self, frame: &mut Frame, area: Rect, seat: Seat, look: Look) -> Rect {
        let (table, state) = (&self.table, &self.table.seats[seat]);
        let clock = words::clock(table, seat, look);
        let marks = words::who(table, seat, 1, look).width() + clock.as_ref().map_or(0, Span::width);
        let name_width = usize::from(area.width).saturating_sub(marks + 3).max(4);
        let mut block = look::frame(if state.turn.is_some() { look::ACCENT } else { Style::new() })
            .title(words::who(table, seat, name_width, look))
            .title(Line::from_iter(clock).right_aligned());
        if table.is_running() && Some(seat) != table.me {
            block = block.title_bottom(words::cards_left(state.cards_left, look));
        }
        if let Some(person) = state.occupant.as_ref().filter(|person| person.total != 0) {
            let total = Line::raw(format!(" {} {:+} ", look.say("total", "累计"), person.total));
            block = if Some(seat) == table.me {
                block.title(total.centered())
            } else {
                block.title_bottom(total.right_aligned())
            };
        }
        render_block(frame, block, area)
    }

    /// What lies in front of a seat: its last move, or after the game the cards that it was left with.
    fn draw_last_move(&self, frame: &mut Frame, area: Rect, seat: Seat, look: Look) {
        let left_with = self.table.result.as_ref().and_then(|result| result.hands.get(seat.index()));
        let left_with = left_with.map_or(Cards::EMPTY, |hand| read_cards(hand));
        let wilds = self.table.deal.wilds;
        match self.table.seats[seat].last_move {
            None => {}
            Some(_) if !left_with.is_empty() => drop(Fan::new(left_with, wilds).draw(frame, area, look)),
            Some(LastMove::Play(cards, stands_for)) => {
                drop(Fan::played(cards, wilds, stands_for).draw(frame, area, look))
            }
            Some(last_move) => {
                let line = Line::styled(words::last_move(last_move, wilds, look), look::BOLD).centered();
                frame.render_widget(line, look::row(area, usize::from(area.height > 2)));
            }
        }
    }

    fn draw_my_side(&mut self, frame: &mut Frame, area: Rect, me: Seat, look: Look) {
        let [front, hand] = Layout::vertical([Fan::HEIGHT, HAND_HEIGHT]).areas(area);
        if self.buttons(look).is_empty() {
            self.draw_last_move(frame, front, me, look);
        } else {
            frame.render_widget(self.prompt(look).centered(), look::row(front, 0));
            self.draw_buttons(frame, look::row(front, 2), look);
        }
        let inner = self.draw_seat(frame, hand, me, look);
        let wilds = self.table.deal.wilds;
        if let (None, Some(hand)) = (self.table.me, self.table.seats[me].open_hand) {
            return drop(Fan::new(hand, wilds).draw(frame, inner, look));
        }
        if self.table.me.is_none() {
            let backs = "▒▒ ".repeat(self.table.seats[me].cards_left.clamp(0, 20) as usize);
            let backs = Text::from_iter([backs.as_str(); 3]).style(look::KEY).centered();
            return frame.render_widget(backs, look::middle(inner, inner.width, 3));
        }
        let cards = Fan::new(self.table.deal.hand, wilds).raising(self.raised_places()).draw(frame, inner, look);
        if self.is_choosing_cards() {
            if let Some(card) = cards.get(self.cursor) {
                frame.render_widget(Span::styled("▲", look::ACCENT), Rect::new(card.x + 1, inner.bottom(), 1, 1));
            }
            // The whole height takes clicks, so that a drag does not slip off a card as it rises.
            let column = |card: Rect| Rect { y: inner.y, height: inner.height, ..card };
            self.click_targets.extend(cards.into_iter().map(column).zip((0..).map(ClickTarget::Card)));
        }
    }

    /// Between games: the last result or the house rules, and what to do next.
    fn draw_room(&mut self, frame: &mut Frame, area: Rect, me: Seat, look: Look) {
        let inner = self.draw_seat(frame, area, me, look);
        let [sheet, prompt, buttons] = Layout::vertical([Constraint::Fill(1), 1.into(), 1.into()]).areas(inner);
        let lines = match &self.table.result {
            Some(result) => self.result_sheet(result, look),
            None => {
                let rules = look::wrap(&describe_rules(&self.table.options, look), sheet.width.into());
                rules.into_iter().map(|line| Line::styled(line, look::FAINT)).collect()
            }
        };
        let height = lines.len();
        frame.render_widget(Text::from(lines).centered(), look::middle(sheet, sheet.width, height));
        frame.render_widget(self.prompt(look).centered(), prompt);
        self.draw_buttons(frame, buttons, look);
    }

    fn result_sheet(&self, result: &Settled, look: Look) -> Vec<Line<'static>> {
        let mut lines =
            vec![words::verdict(&self.table, result, look).into(), words::score_breakdown(result, look).into()];
        lines.extend(words::scores(result, 20, look));
        let promise = |kept| Line::styled(words::promise(kept, look), if kept { look::FAINT } else { look::BAD });
        lines.push(self.table.promise_kept.map(promise).unwrap_or_default());
        lines
    }

    pub(super) fn draw_bar(&self, frame: &mut Frame, area: Rect, look: Look) {
        let line = match self.banner() {
            Some(banner) => Line::styled(format!("★ ★ ★  {banner}  ★ ★ ★"), look::BAD.reversed()).centered(),
            None => words::heading(&self.table, look),
        };
        frame.render_widget(line, area);
    }

    pub(super) fn prompt(&self, look: Look) -> Line<'static> {
        Line::styled(words::prompt(&self.table, self.mode == Mode::Leaving, look), look::ACCENT)
    }

    pub(super) fn draw_buttons(&mut self, frame: &mut Frame, area: Rect, look: Look) {
        let buttons = self.buttons(look);
        let focused = self.focused(&buttons);
        let lines = |labelled: bool| -> Vec<Line> {
            let line = |(index, button): (usize, &Button)| match (Some(index) == focused, labelled) {
                (true, _) => Line::styled(format!("› {} {} ‹", button.key, button.label), look::FOCUS),
                (false, true) => {
                    Span::raw("[ ")
                        + Span::styled(button.key.clone(), look::KEY)
                        + Span::raw(format!(" {} ]", button.label))
                }
                (false, false) => Line::styled(format!("[{}]", button.key), look::KEY),
            };
            buttons.iter().enumerate().map(line).collect()
        };
        let fitting =
            |lines: &Vec<Line>| lines.iter().map(|line| line.width() + 1).sum::<usize>() <= usize::from(area.width) + 1;
        let lines = Some(lines(true)).filter(fitting).unwrap_or_else(|| lines(false));
        let areas =
            Layout::horizontal(lines.iter().map(|line| line.width() as u16)).flex(Flex::Center).spacing(1).split(area);
        for ((line, area), button) in lines.iter().zip(areas.iter()).zip(&buttons) {
            frame.render_widget(line, *area);
            self.click_targets.push((*area, ClickTarget::Button(button.choice.clone())));
        }
    }

    /// The chat, which a notice pushes up.
    pub(super) fn draw_talk(&self, frame: &mut Frame, area: Rect, notice: Option<&str>, look: Look) {
        let notice = notice.map(|notice| look::wrap(notice, area.width.saturating_sub(1).into())).unwrap_or_default();
        let mut lines = words::chat(&self.table, area.width, area.height.saturating_sub(notice.len() as u16), look);
        lines.extend(notice.iter().map(|line| Line::styled(format!(" {line}"), look::BAD)));
        frame.render_widget(Text::from(lines), area);
    }

    pub(super) fn draw_input(&self, frame: &mut Frame, area: Rect, look: Look) {
        let (label, typed, placeholder) = match self.mode {
            Mode::Chat => (look.say(" Say › ", " 聊天 › "), &self.chat, ""),
            _ if self.is_choosing_cards() => {
                (" › ", &self.typed, look.say("cards such as 33344, or p", "如 33344，或“不出”"))
            }
            _ => (" › ", &self.typed, ""),
        };
        let label = Span::styled(label, look::ACCENT);
        let kind = words::kind(&self.table, self.raised(), look).filter(|_| self.mode == Mode::Play);
        let kind = Span::styled(kind.map(|kind| format!(" {kind} ")).unwrap_or_default(), look::GOOD);
        let widths =
            [(label.width() as u16).into(), Constraint::Fill(1), (kind.width() as u16).min(area.width / 2).into()];
        let [label_area, text_area, kind_area] = Layout::horizontal(widths).areas(area);
        frame.render_widget(label, label_area);
        typed.draw(frame, text_area, placeholder, self.mode != Mode::Help);
        frame.render_widget(kind, kind_area);
    }

    fn key_line(&self, look: Look) -> Line<'static> {
        let (chat, leave, help) =
            (("/", look.say("chat", "聊天")), ("Esc", look.say("leave", "离开")), ("?", look.say("keys", "帮助")));
        let (hint, trustee) = (("Tab", look.say("hint", "提示")), ("Ctrl-T", look.say("auto", "托管")));
        let (choose, go) = (("←→", look.say("choose", "选择")), ("Enter", look.say("go", "确定")));
        match self.mode {
            Mode::Chat => look::key_line(&[("Enter", look.say("send", "发送")), ("Esc", look.say("back", "返回"))]),
            _ if self.table.me.is_none() => look::key_line(&[leave, help]),
            _ if self.is_choosing_cards() => {
                look::key_line(&[("←→ Space", look.say("select", "选牌")), hint, chat, trustee, leave, help])
            }
            _ if self.table.is_running() => look::key_line(&[choose, go, hint, chat, trustee, leave, help]),
            _ => look::key_line(&[choose, go, chat, ("Ctrl-L", look.say("leaderboard", "排行榜")), leave, help]),
        }
    }
}

fn render_block(frame: &mut Frame, block: Block, area: Rect) -> Rect {
    let inner = block.inner(area);
    frame.render_widget(block, area);
    inner
}
