//! Holds the server to the seed that it promised and the entropy that it accepted.

use ddz_proto::v1::{self, event::Kind};

/// What one session has seen of the next deal.
#[derive(Default)]
pub struct Witness {
    commitment: String,
    /// Events up to this one are older than `commitment`.
    known_at: i64,
    seat: i32,
    promise: Option<Promise>,
}

struct Promise {
    commitment: String,
    entropy: String,
    seq: i64,
}

impl Witness {
    /// Notes an arrival at the table, and says whether a game has ended since the last.
    pub fn joined(&mut self, joined: &v1::Joined) -> bool {
        let missed_a_game = !self.commitment.is_empty() && self.commitment != joined.commitment;
        (self.commitment, self.known_at, self.seat) = (joined.commitment.clone(), joined.seq, joined.seat);
        // A restored backup may never have heard of the promise.
        self.promise.take_if(|promise| promise.seq > joined.seq);
        missed_a_game
    }

    /// Notes that a `ready` was accepted at `seq`. One that says "not ready" has no entropy.
    pub fn accepted(&mut self, entropy: String, seq: i64) {
        self.promise = (!entropy.is_empty()).then(|| Promise { commitment: self.commitment.clone(), entropy, seq });
    }

    /// If `event` settles a game that there was a promise for, says whether it was kept.
    pub fn see(&mut self, event: &v1::Event) -> Option<bool> {
        let promise_is_older = |promise: &mut Promise| promise.seq < event.seq;
        match event.kind.as_ref()? {
            Kind::Committed(next) if event.seq > self.known_at => self.commitment.clone_from(&next.commitment),
            // The promised game may have been skipped.
            Kind::Snapshot(snapshot) => {
                self.promise.take_if(promise_is_older);
                if let Some(table) = snapshot.table.as_ref().filter(|_| event.seq > self.known_at) {
                    self.commitment.clone_from(&table.commitment);
                }
            }
            // The entropy is gone, or another request of this player's has replaced it.
            Kind::Left(v1::Left { timed_out: true, .. }) => drop(self.promise.take_if(promise_is_older)),
            Kind::ReadyChanged(change) if change.seat == self.seat => drop(self.promise.take_if(promise_is_older)),
            Kind::Settled(result) => {
                let promise = self.promise.take_if(promise_is_older)?;
                return Some(result.reveal.as_ref().is_some_and(|reveal| promise.is_kept_by(reveal)));
            }
            _ => {}
        }
        None
    }
}

impl Promise {
    fn is_kept_by(&self, reveal: &v1::Reveal) -> bool {
        let mut seed = ddz_game::Seed::default();
        hex::decode_to_slice(&reveal.server_seed, &mut seed).is_ok()
            && hex::encode(ddz_game::commitment(&seed)) == self.commitment
            && reveal.entropy.contains(&self.entropy)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn joined(seed: u8) -> v1::Joined {
        v1::Joined { commitment: hex::encode(ddz_game::commitment(&[seed; 32])), seq: 10, ..Default::default() }
    }

    fn ready() -> Witness {
        let mut witness = Witness::default();
        assert!(!witness.joined(&joined(1)));
        witness.accepted("mine".into(), 11);
        witness
    }

    fn settled(seq: i64, seed: u8, entropy: &str) -> v1::Event {
        let reveal =
            v1::Reveal { server_seed: hex::encode([seed; 32]), entropy: vec![entropy.into()], ..Default::default() };
        v1::Event {
            seq,
            kind: Some(Kind::Settled(Box::new(v1::Settled { reveal: Some(reveal), ..Default::default() }))),
        }
    }

    #[test]
    fn a_swapped_seed_or_entropy_is_caught() {
        assert_eq!(ready().see(&settled(90, 1, "mine")), Some(true));
        assert_eq!(ready().see(&settled(90, 2, "mine")), Some(false));
        assert_eq!(ready().see(&settled(90, 1, "other")), Some(false));
    }

    #[test]
    fn entropy_that_the_player_replaced_elsewhere_is_not_missed() {
        let changed = |seq| v1::Event { seq, kind: Some(Kind::ReadyChanged(v1::ReadyChanged::default())) };
        for (seq, verdict) in [(11, Some(false)), (12, None)] {
            let mut witness = ready();
            witness.see(&changed(seq));
            assert_eq!(witness.see(&settled(90, 1, "other")), verdict);
        }
    }

    #[test]
    fn a_promise_that_a_restored_backup_lacks_is_forgotten() {
        let mut witness = ready();
        witness.joined(&joined(9));
        assert_eq!(witness.see(&settled(90, 9, "an earlier game")), None);
    }

    #[test]
    fn only_the_promised_game_is_judged() {
        let mut witness = ready();
        assert_eq!(witness.see(&settled(5, 9, "an earlier game")), None);
        let later = |seed| v1::Joined { seq: 50, ..joined(seed) };
        assert!(!witness.joined(&later(1)) && witness.joined(&later(2)));
        assert_eq!(witness.see(&settled(90, 1, "mine")), Some(true));
        assert_eq!(witness.see(&settled(180, 2, "")), None);
    }
}
