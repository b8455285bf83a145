//! Reads cards the way people type them. `docs/rules.md` lists the forms.

mod error;
mod normalize;
mod symbols;

use std::cell::LazyCell;
use std::str::FromStr;

pub use self::error::BadCards;
use self::normalize::{is_ending, is_gap, normalize};
use self::symbols::{Symbol, Word, symbols};
use crate::cards::{Card, Cards, Suit};
use crate::rank::Rank;
use crate::ranks::{ONES, Ranks};
use crate::selection::Selection;

const PASSES: [&str; 15] = [
    "P",
    "PASS",
    "SKIP",
    "过",
    "过牌",
    "不出",
    "不出牌",
    "不要",
    "要不起",
    "不跟",
    "不管",
    "管不上",
    "大不过",
    "打不过",
    "压不住",
];

/// Words that only announce the cards, each before any that it starts with.
const OPENINGS: [&str; 14] = [
    "我",
    "出牌",
    "出",
    "打",
    "PLAY",
    "三带一对",
    "三带一",
    "三带二",
    "四带两对",
    "四带二",
    "飞机带翅膀",
    "飞机带单",
    "飞机带对",
    "三不带",
];

/// Whether the whole of `text` is one of the ways to say "pass".
pub fn is_pass(text: &str) -> bool {
    let text = normalize(text);
    PASSES.contains(&text.trim_start_matches(is_gap).trim_start_matches('我').trim_end_matches(is_ending))
}

/// Reads cards of one deck. [`Ruleset::parse`](crate::Ruleset::parse) reads those of any game.
impl FromStr for Selection {
    type Err = BadCards;

    fn from_str(text: &str) -> Result<Self, BadCards> {
        parse(text, Cards::DECK, Ranks::DECK)
    }
}

/// Reads the ranks that some cards stand for. With wild cards, those can be more of a rank than a deck holds.
pub fn parse_reading(text: &str) -> Result<Ranks, BadCards> {
    parse(text, Cards::TWO_DECKS, Ranks(ONES * 15)).map(Selection::ranks)
}

/// Reads cards of `deck`, with no more of any rank than `most`.
pub(crate) fn parse(text: &str, deck: Cards, most: Ranks) -> Result<Selection, BadCards> {
    let mut reader = Reader { deck, most, selection: Selection::default() };
    if let Some(selection) = reader.read_output(text) {
        return Ok(selection);
    }
    let text = normalize(text);
    let mut items = attach_suits(&symbols(without_opening(&text).trim_end_matches(is_ending))?)?;
    read_dashes(&mut items);

    for part in items.split_mut(|item| *item == Item::Word(Word::With)) {
        reader.add_part(part)?;
    }
    // No cards can mean a lead, so words or marks alone must not pass for that.
    let is_blank = |c: char| c.is_whitespace() || matches!(c, ',' | '、' | '-' | '+');
    if reader.selection.ranks.is_empty() && !text.chars().all(is_blank) {
        return Err(BadCards::unknown(text.trim()));
    }
    Ok(reader.selection)
}

impl FromStr for Ranks {
    type Err = BadCards;

    fn from_str(text: &str) -> Result<Self, BadCards> {
        text.parse().map(Selection::ranks)
    }
}

fn without_opening(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_gap);
        match OPENINGS.iter().find_map(|opening| text.strip_prefix(opening)) {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Card(Rank, Option<Suit>),
    Word(Word),
}

fn attach_suits(symbols: &[Symbol]) -> Result<Vec<Item>, BadCards> {
    // A joker has no suit, so it says nothing about which side the suits are on.
    let first = symbols.iter().find(|symbol| matches!(symbol, Symbol::Suit(_) | Symbol::Rank(_)));
    let suits_first = matches!(first, Some(Symbol::Suit(_)));

    let other_joker = LazyCell::new(|| other_joker(symbols));

    let (mut items, mut rest) = (Vec::with_capacity(symbols.len()), symbols);
    while let [symbol, after @ ..] = rest {
        let (item, after) = match (*symbol, after) {
            (Symbol::Suit(suit), [Symbol::Rank(rank), after @ ..]) if suits_first => {
                (Item::Card(*rank, Some(suit)), after)
            }
            (Symbol::Rank(rank), [Symbol::Suit(suit), after @ ..]) if !suits_first => {
                (Item::Card(rank, Some(*suit)), after)
            }
            (Symbol::Suit(suit), _) => return Err(BadCards::StraySuit(suit)),
            (Symbol::Whole(rank, suit), _) => (Item::Card(rank, suit), after),
            (Symbol::Rank(rank) | Symbol::LetteredJoker(rank), _) => (Item::Card(rank, None), after),
            (Symbol::OtherJoker, _) => (Item::Card(other_joker.ok_or(BadCards::WhichJoker('X'))?, None), after),
            (Symbol::Word(word), _) => (Item::Word(word), after),
        };
        items.push(item);
        rest = after;
    }
    Ok(items)
}

fn other_joker(symbols: &[Symbol]) -> Option<Rank> {
    symbols.iter().find_map(|symbol| match symbol {
        Symbol::LetteredJoker(Rank::SMALL_JOKER) => Some(Rank::BIG_JOKER),
        Symbol::LetteredJoker(_) => Some(Rank::SMALL_JOKER),
        _ => None,
    })
}

/// A dash is a range only in the middle of two groups that could be a range's ends. Any other is a gap.
fn read_dashes(items: &mut Vec<Item>) {
    let (dash, middle) = (Item::Word(Word::Dash), items.len() / 2);
    if items.len() % 2 == 1 && items[middle] == dash {
        let end = |items| take_group(items).ok().filter(|(_, rest)| rest.is_empty()).map(|(group, _)| group);
        if end(&items[..middle]).zip(end(&items[middle + 1..])).is_some_and(|(from, to)| between(from, to).is_ok()) {
            items[middle] = Item::Word(Word::To);
        }
    }
    items.retain(|&item| item != dash);
}

/// Neighbouring cards of one rank.
#[derive(Clone, Copy)]
struct Group<'a> {
    rank: Rank,
    /// As they were written. With a count, one may stand for several.
    cards: &'a [Item],
    count: usize,
}

/// Takes `33`, `对3` or `对33` from the front.
fn take_group(items: &[Item]) -> Result<(Group<'_>, &[Item]), BadCards> {
    let (count, items) = match items {
        [Item::Word(Word::Count(count)), rest @ ..] => (Some(usize::from(*count)), rest),
        _ => (None, items),
    };
    let Some(&Item::Card(rank, _)) = items.first() else { return Err(BadCards::Count) };
    let written = items.iter().take_while(|item| matches!(item, Item::Card(next, _) if *next == rank)).count();
    let (count, (cards, rest)) = (count.unwrap_or(written), items.split_at(written));
    if written == 1 || written == count { Ok((Group { rank, cards, count }, rest)) } else { Err(BadCards::Count) }
}

/// The ranks that a range leaves out.
fn between(from: Group, to: Group) -> Result<impl Iterator<Item = Rank> + use<>, BadCards> {
    let plain = |end: Group| !end.rank.is_joker() && end.cards.iter().all(|&card| card == Item::Card(end.rank, None));
    // In other games A到5 is A2345, so it must not be read backwards.
    let wraps = from.rank >= Rank::ACE && to.rank < Rank::TEN;
    let fits = plain(from) && plain(to) && from.count == to.count && from.rank != to.rank && !wraps;
    let (low, high) = (from.rank.min(to.rank), from.rank.max(to.rank));
    fits.then(|| Rank::all().filter(move |&rank| low < rank && rank < high)).ok_or(BadCards::Range)
}

/// The cards read so far, and the limits on them.
#[derive(Clone, Copy)]
struct Reader {
    deck: Cards,
    most: Ranks,
    selection: Selection,
}

impl Reader {
    /// A short cut for cards as the server writes them, which is most of what it reads: every move of every view.
    fn read_output(mut self, text: &str) -> Option<Selection> {
        let (mut chars, mut lowest) = (text.chars().peekable(), Rank::THREE);
        while let Some(letter) = chars.next() {
            lowest = Rank::from_letter(letter).filter(|&rank| rank >= lowest)?;
            let suit = Suit::ALL.into_iter().find(|suit| chars.next_if_eq(&suit.symbol()).is_some());
            self.add(lowest, suit).ok()?;
            chars.next_if_eq(&' ');
        }
        Some(self.selection)
    }

    /// Adds the cards on one side of a 带.
    fn add_part(&mut self, part: &mut [Item]) -> Result<(), BadCards> {
        // A count may follow its rank when there is no other: K炸.
        if let [cards @ .., Item::Word(Word::Count(_))] = part
            && take_group(cards).is_ok_and(|(_, rest)| rest.is_empty())
        {
            part.rotate_right(1);
        }
        let (before, mut each, mut last, mut rest) = (self.selection.ranks, 1, None, &*part);
        while let [item, after @ ..] = rest {
            let (group, after) = match *item {
                Item::Word(Word::Each(count)) => {
                    (each, rest) = (count, after);
                    continue;
                }
                Item::Word(Word::To) => {
                    let (from, (to, after)) = last.zip(take_group(after).ok()).ok_or(BadCards::Range)?;
                    between(from, to)?.try_for_each(|rank| self.add_plain(rank, to.count))?;
                    (to, after)
                }
                _ => take_group(rest)?,
            };
            for &card in group.cards.iter().cycle().take(group.count) {
                if let Item::Card(rank, suit) = card {
                    self.add(rank, suit)?;
                }
            }
            (last, rest) = (Some(group), after);
        }
        // 连对345 names each rank once, and 连对334455 has spelled them out.
        let added = self.selection.ranks - before;
        if each > 1 && added.len() == added.distinct().count() {
            added.distinct().try_for_each(|rank| self.add_plain(rank, usize::from(each) - 1))?;
        }
        Ok(())
    }

    fn add_plain(&mut self, rank: Rank, count: usize) -> Result<(), BadCards> {
        (0..count).try_for_each(|_| self.add(rank, None))
    }

    fn add(&mut self, rank: Rank, suit: Option<Suit>) -> Result<(), BadCards> {
        let card = match suit {
            Some(suit) if rank.is_joker() => return Err(BadCards::StraySuit(suit)),
            Some(suit) => Some(Card::new(rank, suit)),
            None => rank.is_joker().then_some(Card::new(rank, Suit::Spades)),
        };
        let Selection { ranks, exact, .. } = &mut self.selection;
        let most = self.most.count(rank);
        if let Some(card) = card.filter(|_| most > 0) {
            if !(self.deck - *exact).contains(card.into()) {
                return Err(if self.deck == Cards::TWO_DECKS { BadCards::Thrice(card) } else { BadCards::Twice(card) });
            }
            *exact = *exact + card.into();
        }
        if ranks.count(rank) == most {
            return Err(if most == 0 { BadCards::NotInDeck(rank) } else { BadCards::TooMany(rank, most) });
        }
        *ranks += Ranks::of(rank, 1);
        Ok(())
    }
}
