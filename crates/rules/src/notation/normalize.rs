//! Undoes what keyboards, input methods and pasting do to text.

use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;
use unicode_normalization::UnicodeNormalization;

/// Stands for every dash but the hyphen, and for an ellipsis.
pub(super) const DASH: char = '—';

/// The characters of the words that are read, where their two forms differ.
const TRADITIONAL: &str = "過對個張條隻兩倆帶雙順連飛機彈單紅塊磚鉤鈎凱貓壓兒";
const SIMPLIFIED: &str = "过对个张条只两俩带双顺连飞机弹单红块砖钩钩凯猫压儿";

/// Upper case, half width and simplified, without invisible characters.
pub(super) fn normalize(text: &str) -> String {
    let mut clean = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\0'..='\x7f' | '♠'..='♧' => clean.push(c.to_ascii_uppercase()),
            '‒'..='―' | '…' => clean.push(DASH),
            '‐' | '‑' | '−' => clean.push('-'),
            '？' => clean.push(' '),
            '〜' | '∼' => clean.push('~'),
            // The frame of a keycap emoji, such as 3️⃣.
            '\u{20e3}' => {}
            _ if CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c) => {}
            // 3² is not 32, and ⑳ is not a two and a ten.
            _ if c.is_numeric() && !matches!(c, '０'..='９' | '①'..='⑩' | '𝟎'..='𝟿') => clean.push(c),
            _ => clean.extend(c.nfkc().map(|c| simplified(c).to_ascii_uppercase())),
        }
    }
    if clean.contains('.') { clean.replace("..", DASH.encode_utf8(&mut [0; 4])) } else { clean }
}

fn simplified(c: char) -> char {
    TRADITIONAL.chars().zip(SIMPLIFIED.chars()).find(|&(traditional, _)| traditional == c).map_or(c, |(_, c)| c)
}

/// Spaces, and the punctuation that people put between cards or round them.
///
/// `*`, `×`, `^` and `=` are left out, since `3*4` may mean four 3s. So is the ASCII `?`, which stands in
/// for a character that was lost on the way.
pub(super) fn is_gap(c: char) -> bool {
    match c {
        ',' | '-' | '+' | '.' | '!' | ';' | ':' | '/' | '|' | '_' | '&' => true,
        '\'' | '"' | '`' | '(' | ')' | '[' | ']' | '{' | '}' => true,
        '、' | '。' | '·' | '•' | '・' | '‘'..='‟' | '«' | '»' | '〈'..='】' | '〔' | '〕' => true,
        _ => c.is_whitespace(),
    }
}

/// Whether it adds nothing at the end of a sentence, as in `不要了~`.
pub(super) fn is_ending(c: char) -> bool {
    is_gap(c) || matches!(c, '~' | DASH | '了' | '啦' | '吧' | '啊' | '呀' | '哦')
}
