//! Finds listed words in text, whatever their case, width, spacing or look-alike letters.

use std::collections::BTreeMap;
use std::ops::{Bound, Range};

use anyhow::bail;
use icu_properties::props::{EnumeratedProperty, LineBreak};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::text;

/// Lists come one word to a line, or as a spreadsheet or a Chinese word list has them.
const SEPARATORS: [char; 8] = [',', '，', '、', ';', '；', '|', '\t', '"'];

#[derive(Debug, Default)]
pub(crate) struct WordList {
    /// Each word's letters, with the ends at which a longer word may go on.
    words: BTreeMap<String, Vec<OpenEnds>>,
    /// Entries with no letter or digit, such as emoji.
    symbols: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default)]
struct OpenEnds {
    start: bool,
    end: bool,
}

/// One way to read a text. No single one will do: `I` is an `i` in "SHIT" and an `l` in "sIut".
#[derive(Clone, Copy)]
struct Reading {
    by_shape: bool,
    accents: bool,
}

/// A letter or digit of a text with its marks, as it is compared.
struct Letter {
    folded: String,
    bytes: Range<usize>,
    starts_word: bool,
}

impl WordList {
    /// Reads an operator's file. `#` starts a line of comment, and `*` at an end of a word lets it match inside others.
    pub fn parse(file: &str) -> anyhow::Result<Self> {
        let mut list = Self::default();
        for (line, number) in file.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
            if line.contains([char::REPLACEMENT_CHARACTER, '\0']) {
                bail!("line {number} cannot be read; save the file as UTF-8");
            }
            if text::trim(line).starts_with('#') {
                continue;
            }
            for entry in line.split(SEPARATORS).map(text::trim) {
                let ends = OpenEnds { start: entry.starts_with('*'), end: entry.ends_with('*') };
                list.add(entry.trim_matches('*'), ends);
            }
        }
        Ok(list)
    }

    /// A list of these whole words.
    pub fn of(words: &[String]) -> Self {
        let mut list = Self::default();
        words.iter().for_each(|word| list.add(word, OpenEnds::default()));
        list
    }

    pub fn is_in(&self, text: &str) -> bool {
        !self.find(text).is_empty()
    }

    /// `text` with `mark` in place of each listed word. Doing it twice changes nothing more.
    pub fn replace(&self, text: &str, mark: &str) -> String {
        let replace_in = |part: &str| {
            let (mut result, mut done) = (String::new(), 0);
            for found in self.find(part) {
                if found.start >= done {
                    result.extend([&part[done..found.start], mark]);
                }
                done = done.max(found.end);
            }
            result + &part[done..]
        };
        text.split(mark).map(replace_in).collect::<Vec<_>>().join(mark)
    }

    fn add(&mut self, word: &str, ends: OpenEnds) {
        let letters = Reading { by_shape: true, accents: true }.letters(&word.to_lowercase());
        let folded: String = letters.into_iter().map(|letter| letter.folded).collect();
        let symbol = word.trim_matches(text::is_invisible);
        if !folded.is_empty() {
            self.words.entry(folded).or_default().push(ends);
        } else if !symbol.is_empty() {
            self.symbols.push(symbol.to_owned());
        }
    }

    /// Where listed words are, by their starts. They may overlap.
    fn find(&self, text: &str) -> Vec<Range<usize>> {
        let symbols = self.symbols.iter().flat_map(|symbol| text.match_indices(symbol.as_str()));
        let mut found: Vec<_> = symbols.map(|(at, symbol)| at..at + symbol.len()).collect();
        if !self.words.is_empty() {
            for (by_shape, accents) in [(false, false), (false, true), (true, false), (true, true)] {
                let letters = Reading { by_shape, accents }.letters(text);
                (0..letters.len()).for_each(|first| self.find_at_start(&letters[first..], &mut found));
            }
        }
        found.sort_by_key(|range| range.start);
        found
    }

    fn find_at_start(&self, letters: &[Letter], found: &mut Vec<Range<usize>>) {
        let mut so_far = String::new();
        for (index, last) in letters.iter().enumerate() {
            so_far += &last.folded;
            let mut from_here = self.words.range::<str, _>((Bound::Included(so_far.as_str()), Bound::Unbounded));
            let Some((word, entries)) = from_here.next().filter(|(word, _)| word.starts_with(&so_far)) else { return };
            let ends_word = letters.get(index + 1).is_none_or(|next| next.starts_word);
            let fits = |open: &OpenEnds| (open.start || letters[0].starts_word) && (open.end || ends_word);
            if *word == so_far && entries.iter().any(fits) {
                found.push(letters[0].bytes.start..last.bytes.end);
            }
        }
    }
}

impl Reading {
    fn letters(self, text: &str) -> Vec<Letter> {
        let mut letters: Vec<Letter> = Vec::new();
        let mut previous = None;
        for (at, typed) in text.char_indices().filter(|&(_, c)| !text::is_invisible(c)) {
            let bytes = at..at + typed.len_utf8();
            for c in [typed].into_iter().nfkd() {
                if is_combining_mark(c) {
                    let is_accent = matches!(c, '\u{300}'..='\u{36f}');
                    if let Some(letter) = letters.last_mut().filter(|_| previous.is_some()) {
                        letter.folded.extend((self.accents || !is_accent).then_some(c));
                        letter.bytes.end = bytes.end;
                    }
                } else if let Some(folded) = self.fold(c) {
                    let starts_word = previous.replace(c).is_none_or(|previous| parts_words(previous, c));
                    letters.push(Letter { folded, bytes: bytes.clone(), starts_word });
                } else {
                    previous = None;
                }
            }
        }
        letters
    }

    /// `None` for what only comes between letters.
    fn fold(self, c: char) -> Option<String> {
        let skeleton = |text: &str| unicode_security::skeleton(text).collect::<String>().to_lowercase();
        let spelled = match c {
            '@' if !self.by_shape => "a".into(),
            '$' if !self.by_shape => "s".into(),
            '1' if !self.by_shape => "i".into(),
            '3' if !self.by_shape => "e".into(),
            _ if !c.is_alphanumeric() => return None,
            _ if self.by_shape => skeleton(&c.to_string()),
            _ => c.to_lowercase().collect(),
        };
        Some(skeleton(&spelled))
    }
}

/// Whether a word may end between two letters: in a script without spaces, at a digit, or as in `camelCase`.
fn parts_words(before: char, after: char) -> bool {
    let is_spaced = |c| matches!(LineBreak::for_char(c), LineBreak::Alphabetic | LineBreak::HebrewLetter);
    !is_spaced(before) || !is_spaced(after) || before.is_lowercase() && after.is_uppercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list() -> WordList {
        let file =
            "# rude, words\r\nass\r\n\r\n  Slime \n*darn*\rscam*\n傻逼，代练、\"free gold\"\n🖕\nлох\nđụ\n8964\nバカ\n";
        WordList::parse(file).unwrap()
    }

    #[test]
    fn a_word_is_found_however_it_is_disguised() {
        let cases = ["ASS", "you ass!", "a s s", "a.s.s", "ａｓｓ", "аss", "@$$", "ÀSS", "a\u{200d}ss", "ⓐⓢⓢ", "𝐚𝐬𝐬"];
        let shapes =
            ["SLIME", "sIime", "s1ime", "sl1m3", "slirne", "BigAss", "ass99", "你ass啊", "ЛОХ", "ĐỤ", "8 9 6 4"];
        let others = ["xxdarnxx", "scammer", "你个傻 逼", "傻★逼", "找代练吗", "FreeGold", "a🖕b", "このﾊﾞｶ"];
        for text in cases.into_iter().chain(shapes).chain(others) {
            assert!(list().is_in(text), "{text}");
        }
    }

    #[test]
    fn innocent_words_pass() {
        for text in ["pass", "class", "was sad", "assume", "A55", "descam", "rude words", "傻瓜", "đủ", "ハカ", "", "*"]
        {
            assert!(!list().is_in(text), "{text}");
        }
    }

    #[test]
    fn a_file_in_another_encoding_is_refused_by_line() {
        let error = WordList::parse("fine\r\n\u{fffd}\u{fffd}\r\n").unwrap_err();
        assert_eq!(error.to_string(), "line 2 cannot be read; save the file as UTF-8");
    }

    #[test]
    fn replacing_leaves_the_rest_and_its_own_mark() {
        let names = WordList::of(&["Ana María".into(), "Ana".into(), "小雨".into(), "gone".into()]);
        let once = names.replace("ANA maría's banana, 小雨你好", "[gone]");
        assert_eq!(once, "[gone]'s banana, [gone]你好");
        assert_eq!(names.replace(&once, "[gone]"), once);
    }
}
