//! Splits normalised text into the ranks, suits and words that it names.

use std::cell::LazyCell;

use super::error::BadCards;
use super::normalize::{DASH, is_gap};
use crate::cards::Suit;
use crate::rank::Rank;

#[derive(Clone, Copy)]
pub(super) enum Symbol {
    Rank(Rank),
    Suit(Suit),
    /// A card that takes no suit from its neighbours: a joker, or one that came with its own.
    Whole(Rank, Option<Suit>),
    /// `S` or `D`, which tell what an `X` means.
    LetteredJoker(Rank),
    /// `X`.
    OtherJoker,
    Word(Word),
}

/// Says how the cards beside it are meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Word {
    /// That many of one rank: 对, 三个.
    Count(u8),
    /// That many of every rank up to the next [`Word::With`]: 连对, 飞机.
    Each(u8),
    /// The ranks between its neighbours: 到, `~`.
    To,
    /// A range in `3—7`, and a gap in `333—4`.
    Dash,
    /// Kickers follow: 带.
    With,
}

const SMALL: Symbol = Symbol::Whole(Rank::SMALL_JOKER, None);
const BIG: Symbol = Symbol::Whole(Rank::BIG_JOKER, None);

/// The first match counts, so a word stands before any that it starts with.
const WORDS: &[(&[&str], &[Symbol])] = &[
    (&["王炸", "火箭", "大小王", "双王", "对王", "一对王", "两王", "俩王", "两个王", "两张王", "2个王"], &[SMALL, BIG]),
    (&["大小鬼", "双鬼", "对鬼", "🚀"], &[SMALL, BIG]),
    (&["小王", "小鬼", "小猫", "小怪", "副王", "黑王"], &[SMALL]),
    (&["大王", "大鬼", "大猫", "大怪", "正王", "红王", "🂿"], &[BIG]),
    (&["十", "🔟"], &[Symbol::Rank(Rank::TEN)]),
    (&["勾", "钩", "丁"], &[Symbol::Rank(Rank::JACK)]),
    (&["圈", "皮蛋"], &[Symbol::Rank(Rank::QUEEN)]),
    (&["老K", "凯"], &[Symbol::Rank(Rank::KING)]),
    (&["尖", "🅰"], &[Symbol::Rank(Rank::ACE)]),
    (&["黑桃"], &[Symbol::Suit(Suit::Spades)]),
    (&["红桃", "红心"], &[Symbol::Suit(Suit::Hearts)]),
    (&["方块", "方片", "方砖"], &[Symbol::Suit(Suit::Diamonds)]),
    (&["梅花", "草花"], &[Symbol::Suit(Suit::Clubs)]),
    (&["单张", "单牌", "单"], &[Symbol::Word(Word::Count(1))]),
    (&["对子", "对", "一对", "1对", "俩"], &[Symbol::Word(Word::Count(2))]),
    (&["仨"], &[Symbol::Word(Word::Count(3))]),
    (&["炸弹", "炸", "💣"], &[Symbol::Word(Word::Count(4))]),
    (&["连对", "两对"], &[Symbol::Word(Word::Each(2))]),
    (&["飞机", "✈"], &[Symbol::Word(Word::Each(3))]),
    (&["到", "至", "~"], &[Symbol::Word(Word::To)]),
    (&["顺子", "儿", "和", "加"], &[]),
];

pub(super) fn symbols(text: &str) -> Result<Vec<Symbol>, BadCards> {
    let mut symbols = Vec::with_capacity(text.len().min(64));
    // Without the other joker's name beside it, BJ or RJ is a joker and a jack.
    let has = |name: &str| text.split(is_gap).any(|token| token == name);
    let names_jokers = LazyCell::new(|| has("BJ") && (has("CJ") || has("RJ")));
    for (index, part) in text.split('带').enumerate() {
        if index > 0 {
            symbols.push(Symbol::Word(Word::With));
        }
        for token in part.split(is_gap) {
            if let Some(found) = whole_token(token, || *names_jokers) {
                symbols.extend(found);
            } else if let Some(card) = with_suit_letter(token) {
                symbols.push(card);
            } else if token.len() > 2 && token.bytes().all(|byte| byte.is_ascii_alphabetic()) {
                // Quote the whole of a word such as JOKER, although it starts with a card's letter.
                split_token(token, &mut symbols).map_err(|_| BadCards::unknown(token))?;
            } else {
                split_token(token, &mut symbols)?;
            }
        }
    }
    Ok(symbols)
}

/// English words, and the names that other programs give the jokers.
fn whole_token(token: &str, names_jokers: impl Fn() -> bool) -> Option<&'static [Symbol]> {
    Some(match token {
        "BJ" if names_jokers() => &[SMALL],
        "RJ" if names_jokers() => &[BIG],
        "CJ" => &[BIG],
        "BJCJ" | "CJBJ" | "ROCKET" => &[SMALL, BIG],
        "TEN" => &[Symbol::Rank(Rank::TEN)],
        "JACK" => &[Symbol::Rank(Rank::JACK)],
        "QUEEN" => &[Symbol::Rank(Rank::QUEEN)],
        "KING" => &[Symbol::Rank(Rank::KING)],
        "ACE" => &[Symbol::Rank(Rank::ACE)],
        "TO" => &[Symbol::Word(Word::To)],
        "WITH" => &[Symbol::Word(Word::With)],
        _ => return None,
    })
}

/// `3S`, `10H`.
fn with_suit_letter(token: &str) -> Option<Symbol> {
    let (rank, letter) = take_rank(token).filter(|(rank, _)| !rank.is_joker())?;
    let position = ["S", "H", "D", "C"].iter().position(|&suit| suit == letter)?;
    Some(Symbol::Whole(rank, Some(Suit::ALL[position])))
}

fn split_token(token: &str, symbols: &mut Vec<Symbol>) -> Result<(), BadCards> {
    let mut rest = token;
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        // A digit before a Chinese word may be a count, as in 3个5.
        let may_be_word = first == '~' || first >= '✈' || after.starts_with(|next| next >= '一');
        let word = may_be_word.then(|| take_word(rest)).flatten();
        rest = if let Some((found, after)) = word {
            symbols.extend(found);
            after
        } else if let Some((count, after)) =
            after.strip_prefix(['个', '张', '条', '只']).and_then(|after| Some((number(first)?, after)))
        {
            symbols.push(Symbol::Word(Word::Count(count)));
            after
        } else if let Some((rank, after)) = take_rank(rest) {
            symbols.push(if rank.is_joker() { Symbol::Whole(rank, None) } else { Symbol::Rank(rank) });
            after
        } else {
            symbols.push(character(first).ok_or_else(|| refusal(first, rest))?);
            after
        };
    }
    Ok(())
}

fn take_word(text: &str) -> Option<(&'static [Symbol], &str)> {
    WORDS.iter().find_map(|&(names, meaning)| Some((meaning, names.iter().find_map(|name| text.strip_prefix(name))?)))
}

fn take_rank(text: &str) -> Option<(Rank, &str)> {
    if let Some(rest) = text.strip_prefix("10").or_else(|| text.strip_prefix('0')) {
        return Some((Rank::TEN, rest));
    }
    let mut chars = text.chars();
    Some((Rank::from_letter(chars.next()?)?, chars.as_str()))
}

/// 1 to 9, as a digit or in Chinese.
fn number(c: char) -> Option<u8> {
    let c = if c == '两' { '二' } else { c };
    ["123456789", "一二三四五六七八九"]
        .iter()
        .find_map(|digits| digits.chars().position(|digit| digit == c))
        .map(|at| at as u8 + 1)
}

fn character(c: char) -> Option<Symbol> {
    Some(match c {
        '♠' | '♤' => Symbol::Suit(Suit::Spades),
        '♥' | '♡' | '❤' => Symbol::Suit(Suit::Hearts),
        '♦' | '♢' => Symbol::Suit(Suit::Diamonds),
        '♣' | '♧' => Symbol::Suit(Suit::Clubs),
        'S' => Symbol::LetteredJoker(Rank::SMALL_JOKER),
        'D' => Symbol::LetteredJoker(Rank::BIG_JOKER),
        'X' => Symbol::OtherJoker,
        DASH => Symbol::Word(Word::Dash),
        '🂠'..='🃟' => {
            // Unicode has a row of 16 for each suit, with a knight between the jack and the queen.
            let offset = c as usize - '🂠' as usize;
            let rank = Rank::from_letter(char::from(b".A23456789TJ.QK."[offset % 16]))?;
            Symbol::Whole(rank, Some(Suit::ALL[offset / 16]))
        }
        '两' => return None,
        _ => Symbol::Rank(Rank::from_letter(char::from(b'0' + number(c)?))?),
    })
}

fn refusal(first: char, rest: &str) -> BadCards {
    match first {
        '王' | '鬼' | '🃏' | '🃟' => BadCards::WhichJoker(first),
        '1' | '一' | '幺' => BadCards::TenOrAce,
        _ => BadCards::unknown(rest),
    }
}
