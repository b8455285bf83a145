//! Checks on text that players write.

use ddz_wire::Refusal;

const LONGEST_TAG_BYTES: usize = 128;
const ZERO_WIDTH_JOINER: char = '\u{200d}';

/// One line of chat.
pub(crate) fn chat_line(text: &str, longest: usize) -> Result<&str, Refusal> {
    let line = text.trim();
    // Emoji are built with the joiner.
    if let Some(hidden) = line.chars().find(|&c| is_unprintable(c) && c != ZERO_WIDTH_JOINER) {
        return Err(unprintable("text", hidden));
    }
    if line.is_empty() || line.chars().count() > longest {
        let (english, chinese) = (format!("write 1 to {longest} characters"), format!("请写 1 到 {longest} 个字符"));
        return Err(Refusal::bad_field("text", english, chinese).with("limit", "max-chat-length"));
    }
    Ok(line)
}

/// Text of a program's choosing, such as entropy or a request id.
pub(crate) fn tag<'a>(field: &str, text: &'a str) -> Result<&'a str, Refusal> {
    if text.len() > LONGEST_TAG_BYTES {
        let english = format!("use at most {LONGEST_TAG_BYTES} bytes");
        return Err(Refusal::bad_field(field, english, format!("最多 {LONGEST_TAG_BYTES} 字节")));
    }
    Ok(text)
}

pub(crate) fn unprintable(field: &str, character: char) -> Refusal {
    let point = format!("U+{:04X}", u32::from(character));
    Refusal::bad_field(
        field,
        format!("remove the control or invisible character {point}"),
        format!("请去掉控制或不可见字符 {point}"),
    )
}

/// Controls, and characters that hide themselves or reorder their neighbours.
pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(u32::from(c),
            0xad | 0x34f | 0x61c | 0x115f | 0x1160 | 0x17b4 | 0x17b5 | 0x180b..=0x180f | 0x200b..=0x200f
            | 0x2028..=0x202e | 0x2060..=0x206f | 0x2800 | 0x3164 | 0xfeff | 0xffa0 | 0xfff0..=0xfffb
            | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chat_is_one_printable_line() {
        assert_eq!(chat_line(" 快点 👩\u{200d}🌾 \n", 10), Ok("快点 👩\u{200d}🌾"));
        for line in ["", " ", "a\nb", "\u{1b}[31m", "\u{9b}31m", "12345678901"] {
            assert!(chat_line(line, 10).is_err(), "{line:?}");
        }
    }
}
