//! Which of the operator's announcements one table has yet to make.

use ddz_table::{Event, History};

use crate::controls::Controls;
use crate::store::controls::Announcement;

/// The id of the last announcement that a table has made.
pub(super) struct Announcer(i64);

impl Announcer {
    /// For a table that is new, has a new owner or has a new player. It makes the latest announcement unless its log
    /// still holds that, since a newcomer reads the log.
    pub fn for_newcomers(history: &History, controls: &Controls) -> Self {
        Self(controls.latest_announcement().map_or(0, |latest| {
            let is_held = history.events().any(|event| matches!(event, Event::Announced(text) if *text == latest.text));
            if is_held { latest.id } else { latest.id - 1 }
        }))
    }

    pub fn note_newcomer(&mut self, history: &History, controls: &Controls) {
        self.0 = self.0.min(Self::for_newcomers(history, controls).0);
    }

    pub fn next(&self, controls: &Controls) -> Option<Announcement> {
        controls.announcement_after(self.0)
    }

    pub fn note_made(&mut self, announcement: &Announcement) {
        self.0 = announcement.id;
    }
}
