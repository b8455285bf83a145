//! Which names may be taken, and which count as the same.

use ddz_wire::{Reason, Refusal};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::refusals;
use crate::text::{is_unprintable, unprintable};

const BOT_NAMES: [&str; 3] = ["bot", "机器人", "機器人"];

/// A name as it is shown, and the key that it shares with every name that looks like it.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Name {
    pub shown: String,
    pub key: String,
}

impl Name {
    pub fn parse(text: &str, longest: usize) -> Result<Self, Refusal> {
        let refuse =
            |english: String, chinese: String| Refusal::new(Reason::BadName, english, chinese).in_field("name");
        if let Some(hidden) = text.chars().find(|&c| is_unprintable(c)) {
            return Err(unprintable("name", hidden).because(Reason::BadName));
        }
        let shown = text.nfkc().collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ");
        let key = name_key(&shown);
        if key.is_empty() || shown.chars().count() > longest {
            let refusal = refuse(format!("use 1 to {longest} characters"), format!("请用 1 到 {longest} 个字符"));
            return Err(refusal.with("limit", "max-name-length"));
        }
        // A seat number or brackets around it would not tell a person from a bot.
        let core = name_key(shown.trim_matches(|c: char| !c.is_alphabetic()));
        let numbered = |bot: &str| (1..=3).any(|seat| key == name_key(&format!("{bot}{seat}")));
        if BOT_NAMES.iter().any(|bot| core == name_key(bot) || numbered(bot)) {
            return Err(refusals::bot_name());
        }
        Ok(Self { shown, key })
    }
}

/// Folds away letter case, spaces, accents, and letters that look like others. Keys are stored, so this must not change.
fn name_key(name: &str) -> String {
    let lower = name.nfkc().collect::<String>().to_lowercase();
    let skeleton = unicode_security::skeleton(&lower).flat_map(char::to_lowercase);
    // A capital I looks like an l, and case is ignored.
    skeleton.filter(|&c| !c.is_whitespace() && !is_combining_mark(c)).map(|c| if c == 'i' { 'l' } else { c }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reason(name: &str) -> Option<Reason> {
        Name::parse(name, 24).err().map(|refusal| refusal.reason())
    }

    #[test]
    fn names_are_normalised() {
        assert_eq!(Name::parse("  Ａna\u{3000} 李e\u{301} ", 24).unwrap().shown, "Ana 李é");
    }

    #[test]
    fn names_that_look_alike_share_a_key() {
        for twin in ["LISA", "l i s a", "Iisa", "1isa", "lisа", "ｌｉｓａ", "lísa"] {
            assert_eq!(name_key(twin), name_key("lisa"), "{twin}");
        }
        assert_ne!(name_key("lisa"), name_key("liza"));
        assert_ne!(name_key("小明"), name_key("小红"));
    }

    #[test]
    fn stored_keys_do_not_drift() {
        use sha2::{Digest, Sha256};
        let characters = (' '..='\u{52f}').chain('\u{3041}'..='\u{30ff}').chain('\u{4e00}'..='\u{9fa5}');
        let keys: Vec<String> = characters.map(|c| name_key(&c.to_string())).collect();
        assert_eq!(hex::encode(&Sha256::digest(keys.join("\n"))[..8]), "acd1f59753ee9ef1");
    }

    #[test]
    fn empty_long_invisible_and_bot_names_are_refused() {
        let long = "地".repeat(25);
        let invisible = ["a\nb", "a\u{1b}[2J", "a\u{202e}b", "a\u{200b}", "\u{3164}", "\u{301}", "a\0"];
        let bots = ["Bot 2", "bot", "B0T 3", "[Bоt]", "Bot l", "机器人2"];
        for name in ["", "  ", &long].into_iter().chain(invisible).chain(bots) {
            assert_eq!(reason(name), Some(Reason::BadName), "{name:?}");
        }
        for name in ["Abbot", "botanist", "斗地主高手", "<script>", "🙂", "42"] {
            assert_eq!(reason(name), None, "{name:?}");
        }
    }
}
