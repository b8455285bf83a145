//! Exact endings: ways to go out that work however the unseen cards lie.

use std::collections::HashMap;

use ddz_rules::{Combination, Kind, Play, Ranks, for_each_play};

use crate::plan::{Threat, body, from_rank};
use crate::position::Table;

/// The most hands that one proof looks at. Only freak hands come near it.
const MOST_HANDS: usize = 400;

/// A run of plays of which no opponent can beat any but the last.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SureWin {
    pub first: Play,
    pub bombs: u8,
    pub plays: u8,
}

/// The sure win of the player to move with the most bombs, and then the fewest plays.
pub(crate) fn sure_win(table: &Table, hand: Ranks) -> Option<SureWin> {
    let mut prover = Prover {
        threat: table.threat(hand),
        unseen: table.unseen(hand),
        longest: table.longest_opponent(),
        known: HashMap::new(),
    };
    prover.prove(hand, table.needs_beating())
}

struct Prover {
    threat: Threat,
    unseen: Ranks,
    longest: usize,
    known: HashMap<Ranks, Option<SureWin>>,
}

impl Prover {
    fn prove(&mut self, hand: Ranks, to_beat: Option<Combination>) -> Option<SureWin> {
        let mut best: Option<SureWin> = None;
        for_each_play(hand, to_beat, |first| {
            let after = match hand - first.ranks() {
                Ranks::EMPTY => Some((0, 0)),
                rest if self.holds(first) => self.lead(rest).map(|win| (win.bombs, win.plays)),
                _ => None,
            };
            if let Some((bombs, plays)) = after {
                let (bombs, plays) = (bombs + u8::from(first.combination().kind().is_bomb()), plays + 1);
                if best.is_none_or(|best| (bombs, best.plays) > (best.bombs, plays)) {
                    best = Some(SureWin { first, bombs, plays });
                }
            }
        });
        best
    }

    fn lead(&mut self, hand: Ranks) -> Option<SureWin> {
        match self.known.get(&hand) {
            Some(&win) => win,
            None if self.known.len() >= MOST_HANDS => None,
            None => {
                let win = self.prove(hand, None);
                self.known.insert(hand, win);
                win
            }
        }
    }

    /// Whether no opponent can beat `play`.
    fn holds(&self, play: Play) -> bool {
        let combination = play.combination();
        let rocket = self.longest >= 2 && self.unseen.contains(Ranks::JOKERS);
        let bombs = if self.longest >= 4 { self.unseen.at_least(4).bits() } else { 0 };
        match combination.kind() {
            Kind::Rocket => true,
            Kind::Bomb => !rocket && bombs & from_rank(combination.rank().index() + 1) == 0,
            _ if rocket || bombs != 0 => false,
            _ => play.ranks().len() > self.longest || body(combination).is_none_or(|run| self.threat.answers(run) == 0),
        }
    }
}

#[cfg(test)]
mod tests {
    use ddz_game::{Bidding, Deal};
    use ddz_rules::{Seat, plays};

    use super::*;
    use crate::position::{Opening, Position};

    #[test]
    fn no_opponent_can_stop_a_sure_win() {
        let mut long_proofs = 0;
        for number in 0..=255 {
            let deal = Deal::shuffled(&[number; 32], Bidding::Random);
            let hands = Seat::ALL.map(|seat| deal.hands[seat].ranks());
            let mut position = Position::new(Table::new(Opening::NoKitty, Ranks::EMPTY), hands);
            while position.outcome().is_none() {
                let (table, mut hand) = (*position.table(), position.mover());
                if let Some(win) = sure_win(&table, hand).filter(|win| win.plays > 1) {
                    long_proofs += 1;
                    for opponent in table.turn.opponents() {
                        assert_eq!(plays(position.hand(opponent), Some(win.first.combination())), []);
                    }
                    let mut after = table;
                    [Some(win.first), None, None].into_iter().for_each(|choice| after.apply(choice));
                    hand -= win.first.ranks();
                    assert_eq!(sure_win(&after, hand).map(|rest| rest.plays), Some(win.plays - 1));
                }
                position.apply(crate::easy::rank_moves(&table, position.mover())[0]);
            }
        }
        assert!(long_proofs > 50);
    }
}
