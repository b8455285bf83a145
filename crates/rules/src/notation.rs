//! Reads cards the way people type them.

use std::str::FromStr;

use thiserror::Error;

use crate::cards::{Card, Cards, Suit};
use crate::rank::Rank;
use crate::ranks::Ranks;

const PASSES: [&str; 7] = ["P", "PASS", "过", "过牌", "不出", "不要", "要不起"];
const JOKER_NAMES: [(&str, &str); 4] = [("小王", "B"), ("大王", "R"), ("王炸", "BR"), ("火箭", "BR")];
const LONGEST_QUOTE: usize = 12;

/// Why text could not be read as cards.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum BadCards {
    /// Text that names no card.
    #[error("{0:?} is not a card; use 3 to 9, T or 10, J, Q, K, A, 2, and B and R for the jokers")]
    Unknown(String),
    /// A joker that could be either.
    #[error("{0} could be either joker; write B or 小王 for the small one, R or 大王 for the big one")]
    WhichJoker(char),
    /// A `1` that could be a ten or an ace.
    #[error("1 could be a ten or an ace; write T or 10, or A")]
    TenOrAce,
    /// A suit with no rank to belong to.
    #[error("{} has no rank to go with; put every suit on the same side of its rank, and none on a joker", .0.symbol())]
    StraySuit(Suit),
    /// One exact card named twice.
    #[error("{0} is listed twice; name each card once")]
    Twice(Card),
    /// More of a rank than a deck has.
    #[error("too many of {0}: the deck holds only {n}", n = Ranks::DECK.count(*.0))]
    TooMany(Rank),
}

/// The part of a selection that a hand lacks, as text.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("the hand lacks {0}; choose from the cards that it holds")]
pub struct NotInHand(pub String);

/// Cards as someone named them: each by rank, and some by suit too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    ranks: Ranks,
    exact: Cards,
}

impl Selection {
    /// All the cards, without suits.
    pub const fn ranks(self) -> Ranks {
        self.ranks
    }

    /// The cards, if each was named exactly.
    pub fn exact(self) -> Option<Cards> {
        (self.exact.ranks() == self.ranks).then_some(self.exact)
    }

    /// The cards of `hand` that this names. Suits that were left out are picked from the hand.
    pub fn pick_from(self, hand: Cards) -> Result<Cards, NotInHand> {
        if !hand.contains(self.exact) {
            return Err(NotInHand((self.exact - hand).to_string()));
        }
        self.check_ranks(hand.ranks())?;
        Ok(self.exact | (hand - self.exact).pick(self.ranks - self.exact.ranks()))
    }

    /// Checks that a hand, whose own suits may be partly unknown, can hold these cards.
    pub fn check_within(self, hand: Self) -> Result<(), NotInHand> {
        self.check_ranks(hand.ranks)?;
        let unaccounted = self.exact - hand.exact;
        let lacking = unaccounted.ranks().saturating_sub(hand.ranks - hand.exact.ranks());
        if lacking.is_empty() { Ok(()) } else { Err(NotInHand(unaccounted.pick(lacking).to_string())) }
    }

    fn check_ranks(self, hand: Ranks) -> Result<(), NotInHand> {
        let lacking = self.ranks.saturating_sub(hand);
        if lacking.is_empty() { Ok(()) } else { Err(NotInHand(lacking.to_string())) }
    }

    fn add(&mut self, rank: Rank, suit: Option<Suit>) -> Result<(), BadCards> {
        let card = match suit {
            Some(suit) if rank.is_joker() => return Err(BadCards::StraySuit(suit)),
            Some(suit) => Some(Card::new(rank, suit)),
            None => rank.is_joker().then_some(Card::new(rank, Suit::Spades)),
        };
        if let Some(card) = card {
            if self.exact.contains(card.into()) {
                return Err(BadCards::Twice(card));
            }
            self.exact = self.exact | card.into();
        }
        if self.ranks.count(rank) == Ranks::DECK.count(rank) {
            return Err(BadCards::TooMany(rank));
        }
        self.ranks += Ranks::of(rank, 1);
        Ok(())
    }
}

impl From<Ranks> for Selection {
    fn from(ranks: Ranks) -> Self {
        Self { ranks, exact: Cards::EMPTY }
    }
}

impl From<Cards> for Selection {
    fn from(cards: Cards) -> Self {
        Self { ranks: cards.ranks(), exact: cards }
    }
}

impl FromStr for Selection {
    type Err = BadCards;

    fn from_str(text: &str) -> Result<Self, BadCards> {
        let text = normalize(text);
        let mut symbols = Vec::new();
        for token in text.split(is_separator) {
            read_token(token, &mut symbols)?;
        }
        // A joker has no suit, so it says nothing about which side the suits are on.
        let first = symbols.iter().find(|symbol| matches!(symbol, Symbol::Suit(_) | Symbol::Rank(_)));
        let suits_first = matches!(first, Some(Symbol::Suit(_)));

        let mut selection = Self::default();
        let mut rest = symbols.as_slice();
        while let [symbol, after @ ..] = rest {
            let (rank, suit, after) = match (*symbol, after) {
                (Symbol::Suit(suit), [Symbol::Rank(rank), after @ ..]) if suits_first => (*rank, Some(suit), after),
                (Symbol::Rank(rank), [Symbol::Suit(suit), after @ ..]) if !suits_first => (rank, Some(*suit), after),
                (Symbol::Suit(suit), _) => return Err(BadCards::StraySuit(suit)),
                (Symbol::Exact(rank, suit), _) => (rank, Some(suit), after),
                (Symbol::Rank(rank) | Symbol::Joker(rank) | Symbol::LetteredJoker(rank), _) => (rank, None, after),
                (Symbol::OtherJoker, _) => (other_joker(&symbols)?, None, after),
            };
            selection.add(rank, suit)?;
            rest = after;
        }
        Ok(selection)
    }
}

impl FromStr for Ranks {
    type Err = BadCards;

    fn from_str(text: &str) -> Result<Self, BadCards> {
        text.parse().map(Selection::ranks)
    }
}

/// Whether the whole of `text` is one of the ways to say "pass".
pub fn is_pass(text: &str) -> bool {
    PASSES.contains(&normalize(text).trim_matches(is_separator))
}

#[derive(Clone, Copy)]
enum Symbol {
    Rank(Rank),
    Suit(Suit),
    Exact(Rank, Suit),
    Joker(Rank),
    /// `S` or `D`, which tell what an `X` means.
    LetteredJoker(Rank),
    /// `X`.
    OtherJoker,
}

/// Upper case and half width, without emoji selectors or a byte-order mark.
fn normalize(text: &str) -> String {
    const FULL_WIDTH_OFFSET: u32 = 'Ａ' as u32 - 'A' as u32;
    let narrow = |c: char| match c {
        '！'..='～' => char::from_u32(c as u32 - FULL_WIDTH_OFFSET).unwrap_or(c),
        _ => c,
    };
    let visible = text.chars().filter(|c| !matches!(c, '\u{fe0e}' | '\u{fe0f}' | '\u{feff}'));
    visible.map(|c| narrow(c).to_ascii_uppercase()).collect()
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '、' | '-' | '+')
}

fn read_token(token: &str, symbols: &mut Vec<Symbol>) -> Result<(), BadCards> {
    if let Some((rank, letter)) = take_rank(token).filter(|(rank, _)| !rank.is_joker())
        && let Some(position) = ["S", "H", "D", "C"].iter().position(|&suit| suit == letter)
    {
        symbols.push(Symbol::Exact(rank, Suit::ALL[position]));
        return Ok(());
    }
    let mut rest = token;
    while let Some(first) = rest.chars().next() {
        if let Some((name, letters)) = JOKER_NAMES.iter().find(|(name, _)| rest.starts_with(name)) {
            symbols.extend(letters.chars().filter_map(Rank::from_letter).map(Symbol::Joker));
            rest = &rest[name.len()..];
        } else if let Some((rank, after)) = take_rank(rest) {
            symbols.push(if rank.is_joker() { Symbol::Joker(rank) } else { Symbol::Rank(rank) });
            rest = after;
        } else {
            symbols.push(match first {
                '♠' | '♤' => Symbol::Suit(Suit::Spades),
                '♥' | '♡' | '❤' => Symbol::Suit(Suit::Hearts),
                '♦' | '♢' => Symbol::Suit(Suit::Diamonds),
                '♣' | '♧' => Symbol::Suit(Suit::Clubs),
                'S' => Symbol::LetteredJoker(Rank::SMALL_JOKER),
                'D' => Symbol::LetteredJoker(Rank::BIG_JOKER),
                'X' => Symbol::OtherJoker,
                '王' => return Err(BadCards::WhichJoker(first)),
                '1' => return Err(BadCards::TenOrAce),
                _ => return Err(BadCards::Unknown(rest.chars().take(LONGEST_QUOTE).collect())),
            });
            rest = &rest[first.len_utf8()..];
        }
    }
    Ok(())
}

fn take_rank(text: &str) -> Option<(Rank, &str)> {
    if let Some(rest) = text.strip_prefix("10").or_else(|| text.strip_prefix('0')) {
        return Some((Rank::TEN, rest));
    }
    let mut chars = text.chars();
    Some((Rank::from_letter(chars.next()?)?, chars.as_str()))
}

fn other_joker(symbols: &[Symbol]) -> Result<Rank, BadCards> {
    let other = symbols.iter().find_map(|symbol| match symbol {
        Symbol::LetteredJoker(Rank::SMALL_JOKER) => Some(Rank::BIG_JOKER),
        Symbol::LetteredJoker(_) => Some(Rank::SMALL_JOKER),
        _ => None,
    });
    other.ok_or(BadCards::WhichJoker('X'))
}
