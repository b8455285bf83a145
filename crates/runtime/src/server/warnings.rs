//! Keeps clients from flooding the log with the warnings that they cause.

use std::{
    collections::HashSet,
    hash::{BuildHasher, Hash},
    sync::Mutex,
    time::{Duration, Instant},
};

use crate::lock;

const PERIOD: Duration = Duration::from_secs(60);
const SUBJECTS_PER_PERIOD: usize = 20;

/// What has been warned of in this minute.
pub(super) struct Warnings(Mutex<(Instant, HashSet<u64>)>);

impl Default for Warnings {
    fn default() -> Self {
        Self(Mutex::new((Instant::now(), HashSet::new())))
    }
}

impl Warnings {
    /// Whether to warn of `subject` now.
    pub(super) fn is_due(&self, subject: impl Hash) -> bool {
        let (since, subjects) = &mut *lock(&self.0);
        if since.elapsed() >= PERIOD {
            *since = Instant::now();
            subjects.clear();
        }
        subjects.len() < SUBJECTS_PER_PERIOD && subjects.insert(subjects.hasher().hash_one(subject))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_subject_is_due_once_and_only_so_many_are() {
        let warnings = Warnings::default();
        assert_eq!(["a", "b", "a"].map(|subject| warnings.is_due(subject)), [true, true, false]);
        assert_eq!((0..1000).filter(|subject| warnings.is_due(subject)).count(), SUBJECTS_PER_PERIOD - 2);
    }
}
