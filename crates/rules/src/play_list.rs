#![allow(deprecated, reason = "this file is the deprecated type")]

use crate::combination::Combination;
use crate::generate::for_each_play;
use crate::play::Play;
use crate::ranks::Ranks;

/// The legal plays of a turn, in the order of [`for_each_play`].
#[deprecated = "use `plays`, or `for_each_play` with a `Vec` of your own"]
#[derive(Clone, Debug, Default)]
pub struct PlayList(Vec<Play>);

impl PlayList {
    /// Replaces the list with what `hand` can play on `to_beat`, or lead when that is `None`.
    pub fn fill(&mut self, hand: Ranks, to_beat: Option<Combination>) {
        self.0.clear();
        for_each_play(hand, to_beat, |play| self.0.push(play));
    }

    /// How many plays there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there is no play.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The play at `index`.
    pub fn get(&self, index: usize) -> Option<Play> {
        self.0.get(index).copied()
    }
}
