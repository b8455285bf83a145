//! Reading certificates and keys as editors save them.

use std::path::Path;

use anyhow::Context;

use crate::text;

/// The text of a PEM file.
pub(crate) fn read(path: &Path) -> anyhow::Result<String> {
    let text = text::read(path).with_context(|| format!("cannot read {path:?}"))?;
    // A chain made with `cat` has a byte order mark before each certificate, which would hide it from the parser.
    Ok(text.replace('\u{feff}', ""))
}
