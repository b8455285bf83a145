//! Cards drawn overlapping, as in a hand.

use ddz_rules::{Card, Cards, Rank, Selection, Suit};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Clear, Paragraph};

use crate::look::{self, Look};

const WIDTH: u16 = 6;
const PAPER: Style = Style::new().bg(Color::Indexed(231));
const CHOSEN_PAPER: Style = Style::new().bg(Color::Indexed(229));
const EDGE: Color = Color::Indexed(246);

/// Cards as the server writes them.
pub fn read_cards(text: &str) -> Cards {
    text.parse::<Selection>().map_or(Cards::EMPTY, |named| named.pick_from(Cards::DECK).unwrap_or_default())
}

/// The highest first, as players hold them.
pub fn left_to_right(cards: Cards) -> Vec<Card> {
    let mut cards: Vec<_> = cards.iter().collect();
    cards.reverse();
    cards
}

/// A rank as it is printed on a card.
pub fn rank_name(rank: Rank, look: Look) -> String {
    match rank {
        Rank::TEN => "10".to_owned(),
        Rank::SMALL_JOKER => look.say("B", "小").to_owned(),
        Rank::BIG_JOKER => look.say("R", "大").to_owned(),
        _ => rank.to_string(),
    }
}

/// A card within a line of text.
fn chip(card: Card, chosen: bool, look: Look) -> Span<'static> {
    Span::styled(rank_name(card.rank(), look) + &suit_name(card, look), ink(card, chosen))
}

/// Cards within a line of text.
pub fn chips(cards: Cards, look: Look) -> Vec<Span<'static>> {
    left_to_right(cards).into_iter().flat_map(|card| [chip(card, false, look), Span::raw(" ")]).collect()
}

/// Cards by rank alone, for where there is little room.
pub fn ranks(cards: Cards, look: Look) -> String {
    left_to_right(cards).iter().map(|card| rank_name(card.rank(), look)).collect::<Vec<_>>().join(" ")
}

fn suit_name(card: Card, look: Look) -> String {
    card.suit().map_or(look.say('★', '王'), Suit::symbol).to_string()
}

fn ink(card: Card, chosen: bool) -> Style {
    let red = matches!(card.suit(), Some(Suit::Hearts | Suit::Diamonds)) || card.rank() == Rank::BIG_JOKER;
    if chosen { CHOSEN_PAPER } else { PAPER }.fg(Color::Indexed(if red { 160 } else { 16 })).bold()
}

pub struct Fan {
    cards: Cards,
    raised: Cards,
}

impl Fan {
    pub const HEIGHT: u16 = 4;

    pub fn new(cards: Cards) -> Self {
        Self { cards, raised: Cards::EMPTY }
    }

    /// These stand a row higher, if the area has one to spare.
    pub fn raising(self, raised: Cards) -> Self {
        Self { raised, ..self }
    }

    /// Draws the cards at the bottom of `area`, centred, and says where each lies.
    pub fn draw(self, frame: &mut Frame, area: Rect, look: Look) -> Vec<(Rect, Card)> {
        let cards = left_to_right(self.cards);
        let covered = (cards.len() as u16).saturating_sub(1);
        let pitch = [4, 3].into_iter().find(|pitch| covered * pitch + WIDTH <= area.width);
        let Some(pitch) = pitch.filter(|_| area.height >= Self::HEIGHT) else {
            let lines: Vec<Line> =
                cards.chunks(10).map(|some| chips(some.iter().copied().collect(), look).into()).collect();
            frame.render_widget(Text::from(lines).centered(), look::middle(area, area.width, 2));
            return Vec::new();
        };
        let left = area.x + (area.width - covered * pitch - WIDTH) / 2;
        let place = |(index, card): (usize, Card)| {
            let chosen = self.raised.contains(card.into());
            let top = (area.bottom() - Self::HEIGHT).saturating_sub(chosen.into()).max(area.y);
            // A covered card is drawn only as far as it shows, so that raising it uncovers nothing more.
            let width = if index as u16 == covered { WIDTH } else { pitch + 1 };
            let rect = Rect::new(left + index as u16 * pitch, top, width, Self::HEIGHT);
            let face = Text::from_iter([rank_name(card.rank(), look), suit_name(card, look)]);
            let edge = look::frame(Style::new().fg(EDGE).not_bold());
            frame.render_widget(Clear, rect);
            frame.render_widget(Paragraph::new(face).style(ink(card, chosen)).block(edge), rect);
            (rect, card)
        };
        cards.into_iter().enumerate().map(place).collect()
    }
}
