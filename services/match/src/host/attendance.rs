//! Who is connected to a table. The table's task turns this into presence events.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use ddz_runtime::lock;
use ddz_wire::Refusal;
use tokio::sync::Notify;
use tokio::time::Instant;
use uuid::Uuid;

use crate::refusals;

/// A reload or a handover is over before anyone is told.
const AFTER_STREAM: Duration = Duration::from_secs(2);
/// A client without a stream counts as present for this long after each call.
const AFTER_CALL: Duration = Duration::from_secs(30);

pub(super) struct Attendance {
    visitors: Mutex<Vec<Visitor>>,
    max_spectators: usize,
    /// Rung when somebody's presence may have changed.
    pub changed: Notify,
}

struct Visitor {
    player: Uuid,
    streams: usize,
    /// When they count as gone if they have no stream.
    present_until: Instant,
    seated: bool,
}

/// One open stream.
pub(super) struct Attending {
    attendance: Arc<Attendance>,
    player: Uuid,
}

impl Attendance {
    pub fn new(max_spectators: usize) -> Self {
        Self { visitors: Mutex::default(), max_spectators, changed: Notify::new() }
    }

    pub fn attend(self: &Arc<Self>, player: Uuid, seated: bool) -> Result<Attending, Refusal> {
        let mut visitors = self.visitors();
        let watching = visitors.iter().filter(|visitor| !visitor.seated && visitor.player != player).count();
        if !seated && watching >= self.max_spectators {
            return Err(refusals::limit("max-spectators", self.max_spectators));
        }
        entry(&mut visitors, player).streams += 1;
        if seated {
            self.changed.notify_one();
        }
        Ok(Attending { attendance: self.clone(), player })
    }

    /// Notes a call from a seated player.
    pub fn note_call(&self, player: Uuid) {
        let now = Instant::now();
        if let Some(visitor) = self.visitors().iter_mut().find(|visitor| visitor.player == player) {
            if visitor.streams == 0 && visitor.present_until <= now {
                self.changed.notify_one();
            }
            visitor.present_until = now + AFTER_CALL;
        }
    }

    /// Records who holds a seat, each with whether they are known to be offline.
    pub fn seat(&self, people: impl Iterator<Item = (Uuid, bool)>) {
        let mut visitors = self.visitors();
        let before: Vec<Uuid> =
            visitors.iter().filter(|visitor| visitor.seated).map(|visitor| visitor.player).collect();
        visitors.iter_mut().for_each(|visitor| visitor.seated = false);
        for (player, offline) in people {
            let visitor = entry(&mut visitors, player);
            visitor.seated = true;
            if !offline && !before.contains(&player) {
                visitor.present_until = Instant::now() + AFTER_CALL;
            }
        }
        visitors.retain(Visitor::matters);
    }

    /// When the player went or will go offline; `None` while they have a stream.
    pub fn gone_at(&self, player: Uuid) -> Option<Instant> {
        let visitors = self.visitors();
        visitors.iter().find(|visitor| visitor.player == player && visitor.streams == 0).map(|away| away.present_until)
    }

    fn visitors(&self) -> MutexGuard<'_, Vec<Visitor>> {
        lock(&self.visitors)
    }
}

impl Visitor {
    fn matters(&self) -> bool {
        self.seated || self.streams > 0
    }
}

fn entry(visitors: &mut Vec<Visitor>, player: Uuid) -> &mut Visitor {
    let index = visitors.iter().position(|visitor| visitor.player == player).unwrap_or_else(|| {
        visitors.push(Visitor { player, streams: 0, present_until: Instant::now(), seated: false });
        visitors.len() - 1
    });
    &mut visitors[index]
}

impl Drop for Attending {
    fn drop(&mut self) {
        let mut visitors = self.attendance.visitors();
        let visitor = entry(&mut visitors, self.player);
        visitor.streams -= 1;
        visitor.present_until = Instant::now() + AFTER_STREAM;
        if visitor.seated {
            self.attendance.changed.notify_one();
        }
        visitors.retain(Visitor::matters);
    }
}
