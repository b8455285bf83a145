//! What some cards are under a [`Ruleset`], and whether they may be played.

use thiserror::Error;

use crate::combination::{Combination, Mismatch, Tier};
use crate::play::{NotACombination, Play};
use crate::ranks::Ranks;
use crate::ruleset::Ruleset;
use crate::selection::Selection;
use crate::{extra_plays, two_decks, wild};

/// Why some cards cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum Unplayable {
    /// They have no reading.
    #[error(transparent)]
    NotACombination(#[from] NotACombination),
    /// They have readings, and the named one is not among them.
    #[error(transparent)]
    BadReading(#[from] BadReading),
    /// No reading, or not the named one, beats the table.
    #[error(transparent)]
    DoesNotBeat(#[from] Mismatch),
}

/// A reading that the cards do not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("{cards} cannot stand for {named}; name another reading, or none")]
pub struct BadReading {
    /// The cards as printed.
    pub cards: Ranks,
    /// What they were said to stand for.
    pub named: Ranks,
}

impl Ruleset {
    /// The play that `selection` makes on `to_beat`, or as a lead: the reading that it names, or else the usual one.
    #[inline]
    pub fn choose(self, selection: Selection, to_beat: Option<Combination>) -> Result<Play, Unplayable> {
        let cards = selection.ranks();
        if self.wilds().is_empty() {
            choose_among(&[self.read_as_printed(cards)?], selection, to_beat)
        } else {
            choose_among(&self.sorted_readings(cards, to_beat)?, selection, to_beat)
        }
    }

    /// The usual reading of `ranks` as a lead.
    pub fn classify(self, ranks: Ranks) -> Result<Play, NotACombination> {
        Ok(self.sorted_readings(ranks, None)?[0])
    }

    /// Every reading of `ranks` that may be played on `to_beat`, or led, with the usual one first.
    pub fn readings(self, ranks: Ranks, to_beat: Option<Combination>) -> Vec<Play> {
        let mut readings = self.sorted_readings(ranks, to_beat).unwrap_or_default();
        readings.retain(|play| to_beat.is_none_or(|last| play.combination().beats(last)));
        readings
    }

    /// Never empty.
    fn sorted_readings(self, ranks: Ranks, to_beat: Option<Combination>) -> Result<Vec<Play>, NotACombination> {
        if self.wilds().among(ranks).is_empty() {
            return Ok(vec![self.read_as_printed(ranks)?]);
        }
        let in_deck = Ranks::DECK.contains(ranks);
        let mut readings = if in_deck { wild::readings(ranks, self.wilds(), self.longest_bomb) } else { Vec::new() };
        readings.sort_by_cached_key(|&play| wild::preference(play, to_beat));
        if readings.is_empty() { Err(NotACombination::NoReading) } else { Ok(readings) }
    }

    /// The one reading of cards of which none is wild.
    #[inline]
    pub(crate) fn read_as_printed(self, ranks: Ranks) -> Result<Play, NotACombination> {
        if self.two_decks {
            return two_decks::classify(ranks);
        }
        match Play::classify(ranks) {
            Ok(play) if self.wild_ranks() > 0 => Ok(play.with_tier(Some(Tier::Hard))),
            Ok(play) => Ok(play),
            Err(fault) => {
                let chain = self.has_chains().then(|| extra_plays::chain(ranks)).flatten();
                chain.or_else(|| self.has_loose_kickers().then(|| extra_plays::with_loose_kickers(ranks))?).ok_or(fault)
            }
        }
    }
}

#[inline]
fn choose_among(readings: &[Play], selection: Selection, to_beat: Option<Combination>) -> Result<Play, Unplayable> {
    let named = selection.stands_for();
    let mut mismatch = None;
    for &play in readings.iter().filter(|play| named.is_none_or(|named| play.reading() == named)) {
        match to_beat.map_or(Ok(()), |last| play.combination().check_beats(last)) {
            Ok(()) => return Ok(play),
            Err(why) => mismatch = mismatch.or(Some(why)),
        }
    }
    Err(mismatch.map_or(BadReading { cards: selection.ranks(), named: named.unwrap_or_default() }.into(), Into::into))
}
