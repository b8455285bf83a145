//! Takes a deleted player's name and words out of what tables and finished games hold.

use std::sync::Arc;

use ddz_game::Corrupt;
use uuid::Uuid;

use crate::{Event, FinishedGame, History, Person, Settlement, Who};

/// Stands for a deleted player's name, and for each line that they said.
pub const ERASED: &str = "[deleted]";

/// A player to erase. Their id stays, so that the scores still add up.
#[derive(Clone)]
pub struct Erasure {
    /// Who has been deleted.
    pub player: Uuid,
    /// Takes their name out of what somebody else wrote.
    pub redact: Arc<dyn Fn(&str) -> String + Send + Sync>,
}

impl Erasure {
    /// The table without them, or `None` if nothing of theirs is in it.
    pub fn table(&self, history: &History) -> Result<Option<History>, Corrupt> {
        let mut checkpoint = history.checkpoint().clone();
        checkpoint.seats.values_mut().flatten().for_each(|occupant| self.who(&mut occupant.who));
        checkpoint.last_result.iter_mut().for_each(|result| self.result(result));
        let own_lines: Vec<u64> = history.speakers().filter(|&(_, id)| id == self.player).map(|(seq, _)| seq).collect();
        let mut events: Vec<Event> = history.events().cloned().collect();
        for (event, seq) in events.iter_mut().zip(checkpoint.seq + 1..) {
            match event {
                Event::Seated { who, .. } => self.who(who),
                Event::Settled(result) => self.result(result),
                Event::Chatted { text, .. } if own_lines.contains(&seq) => *text = ERASED.into(),
                Event::Chatted { text, .. } | Event::Announced(text) => *text = (self.redact)(text).into(),
                _ => {}
            }
        }
        let unchanged = checkpoint == *history.checkpoint() && events.iter().eq(history.events());
        (!unchanged).then(|| History::replay(checkpoint, events)).transpose()
    }

    /// The game without their name, or `None` if it does not have it.
    pub fn game(&self, game: &FinishedGame) -> Option<FinishedGame> {
        let mut erased = game.clone();
        self.result(&mut erased.result);
        (erased != *game).then_some(erased)
    }

    fn result(&self, result: &mut Arc<Settlement>) {
        Arc::make_mut(result).seats.values_mut().for_each(|seat| self.who(&mut seat.who));
    }

    fn who(&self, who: &mut Who) {
        if who.id() == Some(self.player) {
            *who = Who::Person(Arc::new(Person::erased(self.player)));
        }
    }
}

impl Person {
    /// A deleted player as others see them.
    pub fn erased(id: Uuid) -> Self {
        Self { id, name: ERASED.into(), registered: false }
    }
}
