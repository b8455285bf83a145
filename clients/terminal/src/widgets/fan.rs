//! Cards drawn overlapping, as in a hand.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use ddz_rules::{Card, Cards, Rank, Ranks, Ruleset, Suit, Wilds};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Clear, Paragraph};

use crate::look::{self, Look};

const WIDTH: u16 = 6;
const PAPER: Style = Style::new().bg(Color::Indexed(231));
const CHOSEN_PAPER: Style = Style::new().bg(Color::Indexed(229));
const WILD_PAPER: Style = Style::new().bg(Color::Indexed(220));
/// Marks a wild card where there are no colours.
pub const WILD_MARK: &str = "*";
const EDGE: Color = Color::Indexed(246);

/// Cards as the server writes them.
pub fn read_cards(text: &str) -> Cards {
    let named = Ruleset::FOUR_PLAYER.parse(text);
    named.map_or(Cards::EMPTY, |named| named.pick_from(Cards::TWO_DECKS).unwrap_or_default())
}

/// The wild cards and then the highest first, as players hold them.
pub fn left_to_right(cards: Cards, wilds: Wilds) -> Vec<Card> {
    let mut cards: Vec<_> = cards.iter().collect();
    cards.reverse();
    cards.sort_by_key(|card| !wilds.contains(card.rank()));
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

/// What a card shows.
#[derive(Clone, Copy)]
struct Face {
    rank: Rank,
    /// None for a joker, and for a wild card that shows the rank that it stands for.
    suit: Option<Suit>,
    wild: bool,
}

impl Face {
    fn suit_name(self, look: Look) -> String {
        self.suit.map_or(if self.wild { look.say('★', '癞') } else { look.say('★', '王') }, Suit::symbol).to_string()
    }

    fn mark(self) -> &'static str {
        if self.wild { WILD_MARK } else { "" }
    }

    fn ink(self, chosen: bool) -> Style {
        let red = matches!(self.suit, Some(Suit::Hearts | Suit::Diamonds)) || self.rank == Rank::BIG_JOKER;
        let paper = match (self.wild, chosen) {
            (true, _) => WILD_PAPER,
            (false, true) => CHOSEN_PAPER,
            (false, false) => PAPER,
        };
        paper.fg(Color::Indexed(if red { 160 } else { 16 })).bold()
    }
}

pub struct Fan {
    faces: Vec<Face>,
    /// For the player's own hand, the places of the cards that stand a row higher.
    raised: Option<BTreeSet<usize>>,
}

impl Fan {
    pub const HEIGHT: u16 = 4;

    pub fn new(cards: Cards, wilds: Wilds) -> Self {
        let face = |card: Card| Face { rank: card.rank(), suit: card.suit(), wild: wilds.contains(card.rank()) };
        Self { faces: left_to_right(cards, wilds).into_iter().map(face).collect(), raised: None }
    }

    /// Cards on the table, where the wild ones show the ranks that they stand for.
    pub fn played(cards: Cards, wilds: Wilds, stands_for: Option<Ranks>) -> Self {
        let mut fan = Self::new(cards, wilds);
        if let Some(reading) = stands_for.filter(|&reading| reading != cards.ranks()) {
            fan.faces.retain(|face| !face.wild);
            let stood_for = reading.saturating_sub(fan.faces.iter().map(|face| face.rank).collect());
            fan.faces.extend(stood_for.iter().map(|rank| Face { rank, suit: None, wild: true }));
        }
        fan.faces.sort_by_key(|face| Reverse(face.rank));
        fan
    }

    /// The cards at these places stand a row higher, if the area has one to spare.
    pub fn raising(self, places: BTreeSet<usize>) -> Self {
        Self { raised: Some(places), ..self }
    }

    /// The cards within a line of text.
    pub fn chips(&self, look: Look) -> Vec<Span<'static>> {
        let chip = |face: &Face| {
            Span::styled(rank_name(face.rank, look) + &face.suit_name(look) + face.mark(), face.ink(false))
        };
        self.faces.iter().flat_map(|face| [chip(face), Span::raw(" ")]).collect()
    }

    /// The cards by rank alone, for where there is little room.
    pub fn ranks(&self, look: Look) -> String {
        self.faces.iter().map(|face| rank_name(face.rank, look) + face.mark()).collect::<Vec<_>>().join(" ")
    }

    /// The cards as text, in the fullest form that fits.
    pub fn lines(&self, width: u16, height: u16, look: Look) -> Vec<Line<'static>> {
        let fits =
            |lines: &Vec<Line>| lines.len() <= height.into() && lines.iter().all(|line| line.width() <= width.into());
        let wrapped = |text: String| look::wrap(&text, width.into()).into_iter().map(Line::raw).collect();
        let spans_a_line = 2 * usize::from(width / 4).clamp(1, 10);
        let chips = self.chips(look).chunks(spans_a_line).map(|some| Line::from(some.to_vec())).collect();
        let letters = || self.faces.iter().map(|face| format!("{}{}", face.rank, face.mark())).collect();
        [chips, wrapped(self.ranks(look))].into_iter().find(fits).unwrap_or_else(|| wrapped(letters()))
    }

    /// Draws the cards at the bottom of `area`, centred, and says where each lies.
    pub fn draw(self, frame: &mut Frame, area: Rect, look: Look) -> Vec<Rect> {
        let covered = (self.faces.len() as u16).saturating_sub(1);
        // A hand has to take clicks, so it is squeezed further before it turns into text.
        let pitches: &[u16] = if self.raised.is_some() { &[4, 3, 2] } else { &[4, 3] };
        let pitch = pitches.iter().copied().find(|pitch| covered * pitch + WIDTH <= area.width);
        let Some(pitch) = pitch.filter(|_| area.height >= Self::HEIGHT) else {
            let lines = self.lines(area.width, area.height, look);
            let area = look::middle(area, area.width, lines.len());
            frame.render_widget(Text::from(lines).centered(), area);
            return Vec::new();
        };
        let left = area.x + (area.width - covered * pitch - WIDTH) / 2;
        let place = |(index, face): (usize, &Face)| {
            let chosen = self.raised.as_ref().is_some_and(|raised| raised.contains(&index));
            let top = (area.bottom() - Self::HEIGHT).saturating_sub(chosen.into()).max(area.y);
            // A covered card is drawn only as far as it shows, so that raising it uncovers nothing more.
            let width = if index as u16 == covered { WIDTH } else { pitch + 1 };
            let rect = Rect::new(left + index as u16 * pitch, top, width, Self::HEIGHT);
            let text = match pitch {
                2 => [face.rank.to_string(), face.suit.map_or('★', Suit::symbol).to_string()],
                _ => [rank_name(face.rank, look), face.suit_name(look)],
            };
            let edge =
                look::frame(Style::new().fg(EDGE).not_bold()).title_bottom(Span::styled(face.mark(), face.ink(chosen)));
            frame.render_widget(Clear, rect);
            frame.render_widget(Paragraph::new(Text::from_iter(text)).style(face.ink(chosen)).block(edge), rect);
            rect
        };
        self.faces.iter().enumerate().map(place).collect()
    }
}
