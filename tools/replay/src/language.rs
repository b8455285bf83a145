//! The language of one run. Nearly every function here words something, so it is not passed to each.

use ddz_wire::{Language, Refusal};

tokio::task_local! {
    pub static LANGUAGE: Language;
}

pub fn language() -> Language {
    LANGUAGE.try_get().unwrap_or_default()
}

/// Formats the English or the Chinese wording.
macro_rules! say {
    ($english:literal, $chinese:literal $(,)?) => {
        match $crate::language::language() {
            ddz_wire::Language::English => format!($english),
            ddz_wire::Language::Chinese => format!($chinese),
        }
    };
}
pub(crate) use say;

/// What the rules or the contracts refuse, as an error in the run's language.
pub fn worded(refusal: impl Into<Refusal>) -> anyhow::Error {
    anyhow::Error::msg(refusal.into().message(language()).to_owned())
}
