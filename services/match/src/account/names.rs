//! Which names may be taken, and which count as the same.

use ddz_table::ERASED;
use ddz_wire::{Reason, Refusal};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use uuid::Uuid;

use super::refusals;
use crate::text;

const BOT_NAMES: [&str; 3] = ["bot", "机器人", "機器人"];
/// Well within what Postgres can index. Only ligatures of whole phrases, such as ﷺ, come near it.
const LONGEST_KEY_BYTES: usize = 2000;
const DOT_ABOVE: char = '\u{307}';

/// A name that may be taken.
#[derive(Debug)]
pub(super) struct Name {
    pub shown: String,
    pub key: NameKey,
}

/// What a name shares with every name that looks like it: its skeleton by Unicode's UTS #39, less case and spaces.
///
/// Keys are stored, so neither form of one may change.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct NameKey(String);

impl Name {
    pub fn parse(typed: &str, longest: usize) -> Result<Self, Refusal> {
        let wrong_length = || {
            let (english, chinese) = (format!("use 1 to {longest} characters"), format!("请用 1 到 {longest} 个字符"));
            Refusal::new(Reason::BadName, english, chinese).in_field("name").with("limit", "max-name-length")
        };
        let typed = text::trim(typed);
        let shown = typed.nfc().collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ");
        if shown.chars().count() > longest {
            return Err(wrong_length());
        }
        text::check_visible("name", typed).map_err(|refusal| refusal.with_reason(Reason::BadName))?;
        let key = NameKey::of(&shown);
        if key.plain().is_empty() || key.0.len() > LONGEST_KEY_BYTES {
            return Err(wrong_length());
        }
        if looks_like_a_bot(&shown) {
            return Err(refusals::bot_name());
        }
        if key.plain() == NameKey::of(ERASED).plain() {
            return Err(refusals::erased_name());
        }
        Ok(Self { shown, key })
    }

    /// A provider's nickname, less whatever `parse` would refuse. `None` if that leaves no name.
    pub fn clean(nickname: &str, longest: usize) -> Option<Self> {
        let spaced = nickname.split_whitespace().collect::<Vec<_>>().join(" ");
        let cut = |text: &str| text.nfc().take(longest).collect::<String>();
        let visible = || cut(spaced.replace(text::is_invisible, "").trim());
        Self::parse(&cut(&spaced), longest).or_else(|_| Self::parse(&visible(), longest)).ok()
    }

    /// The name of a provider's player who has no nickname that can be shown.
    pub fn stand_in(id: Uuid) -> Self {
        let shown = format!("Player {:04x}", id.as_u128() >> 112);
        Self { key: NameKey::of(&shown), shown }
    }
}

impl NameKey {
    pub fn of(name: &str) -> Self {
        let lower = name.nfkc().take(LONGEST_KEY_BYTES + 1).collect::<String>().to_lowercase();
        let mut key = String::new();
        for c in unicode_security::skeleton(&lower).flat_map(char::to_lowercase) {
            match c {
                // A capital I looks like an l, and case is ignored.
                'i' => key.push('l'),
                // An i or a j has its dot already. Turkish İ gains a second one in lower case.
                DOT_ABOVE if key.ends_with(['l', 'j']) => {}
                _ if c.is_whitespace() || c.is_control() => {}
                _ => key.push(c),
            }
        }
        Self(key)
    }

    /// The key without accents, vowel signs and tone marks. It is the only form that the first release knows.
    pub fn plain(&self) -> String {
        self.0.chars().filter(|&c| !is_combining_mark(c)).collect()
    }

    /// The whole key. It starts with a space, which no plain key has.
    pub fn marked(&self) -> String {
        format!(" {}", self.0)
    }
}

/// A seat number or brackets around the word would not tell a person from a bot.
fn looks_like_a_bot(name: &str) -> bool {
    let name: String = name.nfkc().collect();
    let (whole, word) = (NameKey::of(&name), NameKey::of(name.trim_matches(|c: char| !c.is_alphabetic())));
    let numbered = |bot: &str| (1..=4).any(|seat| whole == NameKey::of(&format!("{bot}{seat}")));
    BOT_NAMES.iter().any(|bot| word == NameKey::of(bot) || numbered(bot))
}

#[cfg(test)]
mod tests {
    use sha2::{Digest, Sha256};

    use super::*;

    fn shown(name: &str) -> Result<String, Reason> {
        Name::parse(name, 24).map(|name| name.shown).map_err(|refusal| refusal.reason())
    }

    #[test]
    fn names_are_shown_as_typed() {
        let symbols = ["℡小雨", "小明（上海）", "Ａna™", "x²", "<script>", "42", "Abbot", "botanist", "Bột"];
        let emoji = ["🙂", "👩\u{200d}🌾", "👩🏽\u{200d}🌾", "🏳\u{fe0f}\u{200d}🌈", "1\u{fe0f}\u{20e3}"];
        let scotland = "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}";
        let joined = ["علی\u{200c}رضا", "ශ්\u{200d}රී", "র\u{200d}্যাব", "അവന്\u{200d}", "សុខ\u{200b}ចាន់"];
        let variants = ["葛\u{e0100}城", "ᠰᠠᠷ\u{180e}ᠠ", "ᠭ\u{180b}ᠠ"];
        for name in symbols.into_iter().chain(emoji).chain([scotland]).chain(joined).chain(variants) {
            assert_eq!(shown(name).as_deref(), Ok(name));
        }
    }

    #[test]
    fn what_comes_with_a_pasted_name_is_dropped() {
        for pasted in ["小明\n", "\t小明\r\n", "\u{feff}小明", "小明\u{200b}", "\u{202a}小明\u{202c} ", "\u{3000}小明"]
        {
            assert_eq!(shown(pasted).as_deref(), Ok("小明"), "{pasted:?}");
        }
        assert_eq!(shown("Ana \u{3000}\u{a0}e\u{301}").as_deref(), Ok("Ana é"));
    }

    #[test]
    fn empty_long_invisible_and_bot_names_are_refused() {
        let long = "地".repeat(25);
        let blank = ["", "  ", "\u{200b}", "\u{3164}", "\u{2800}", "\u{301}", "\u{200d}", "\u{fe0f}"];
        let hiding = ["a\nb", "a\0", "a\u{1b}[2J", "\u{202e}ab", "a\u{200b}b", "a\u{200d}b", "a\u{e0067}"];
        let bots = ["Bot 2", "bot", "B0T 3", "[Bоt]", "Bot l", "机器人2", "ⓑⓞⓣ", "Bot ②"];
        for name in blank.into_iter().chain([long.as_str()]).chain(hiding).chain(bots) {
            assert_eq!(shown(name), Err(Reason::BadName), "{name:?}");
        }
    }

    #[test]
    fn names_that_look_alike_share_a_key() {
        let lisas = ["LISA", "l i s a", "Iisa", "1isa", "lisа", "ｌｉｓａ", "li\u{307}sa", "LİSA", "lisa\u{fe0f}"];
        let others = [("℡小雨", "tel小雨"), ("علی\u{200c}رضا", "علیرضا"), ("Jose\u{301}", "JOSÉ"), ("ｶﾞ", "ガ")];
        for (one, other) in lisas.map(|name| (name, "lisa")).into_iter().chain(others) {
            assert_eq!(NameKey::of(one), NameKey::of(other), "{one}");
        }
    }

    #[test]
    fn names_that_differ_by_a_vowel_a_tone_or_an_accent_do_not() {
        let groups = [
            "राम रीमा रमा रोमा",
            "सीता सेतु",
            "นิด นัด น้อย นอย",
            "Hưng Hùng Hung Hứng Dũng Dung Đung",
            "ミカ ミガ ハル バル パル",
            "ராம் ரமா ரோமா",
            "মিতা মতি",
            "Майя Маия",
            "Peña Pena",
            "小明 小红",
        ];
        let names: Vec<_> = groups.iter().flat_map(|group| group.split(' ')).collect();
        for (index, name) in names.iter().enumerate() {
            names[..index].iter().for_each(|other| assert_ne!(NameKey::of(name), NameKey::of(other), "{name} {other}"));
        }
    }

    #[test]
    fn stored_keys_do_not_drift() {
        let digest = |more: std::ops::Range<char>, form: fn(&NameKey) -> String| {
            let characters =
                (' '..='\u{52f}').chain('\u{3041}'..='\u{30ff}').chain('\u{4e00}'..='\u{9fa5}').chain(more);
            // The first release kept control characters in a key, and let none into a name.
            let key = |c: char| {
                if c.is_control() && !c.is_whitespace() { c.into() } else { form(&NameKey::of(&c.to_string())) }
            };
            hex::encode(&Sha256::digest(characters.map(key).collect::<Vec<_>>().join("\n"))[..8])
        };
        assert_eq!(digest(' '..' ', NameKey::plain), "acd1f59753ee9ef1", "the first release's keys");
        assert_eq!(digest('\u{591}'..'\u{e5c}', NameKey::marked), "8f4b06e232c594f4");
    }
}
