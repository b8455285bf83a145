use ddz_rules::{Cards, Played, Ranks};

use crate::action::Move;
use crate::open_hand::OpenHand;
use crate::progress::Progress;

/// A game with everything removed that one viewer may not know.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sight {
    /// The viewer's own cards.
    pub hand: Cards,
    /// The kitty, once it has been shown.
    pub kitty: Cards,
    /// The moves of this deal, without doubles that are still secret.
    pub moves: Vec<Move<Played>>,
    /// The cards on the table. Empty when the next seat leads.
    pub to_beat: Cards,
    /// The hands that are shown to all, in seat order.
    pub open_hands: Vec<OpenHand<Cards>>,
    /// Where the game stands.
    pub progress: Progress,
}

impl Sight {
    /// The card counter (记牌器): every card that is neither in this hand nor played.
    pub fn unseen(&self) -> Ranks {
        self.progress.unseen(self.hand.ranks())
    }
}
