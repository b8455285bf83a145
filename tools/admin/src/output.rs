//! A reply as JSON that cannot command a terminal.

use ddz_client::is_harmful;
use prost_reflect::{DynamicMessage, SerializeOptions};

/// Fields at their default are shown too, so that a count of 0 or an empty list is not just missing.
pub(crate) fn json(reply: &DynamicMessage) -> anyhow::Result<String> {
    let mut writer = serde_json::Serializer::pretty(Vec::new());
    reply.serialize_with_options(&mut writer, &SerializeOptions::new().skip_default_fields(false))?;
    let mut shown = String::new();
    // JSON has escaped the line ends inside strings, so those that remain are layout.
    for c in String::from_utf8(writer.into_inner())?.chars() {
        if is_harmful(c) && c != '\n' {
            shown += &format!("\\u{:04x}", u32::from(c));
        } else {
            shown.push(c);
        }
    }
    Ok(shown)
}
