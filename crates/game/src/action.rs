use std::convert::Infallible;

use ddz_rules::{BadReading, Cards, Mismatch, NotACombination, NotInHand, Play, Seat, Selection, Unplayable};
use thiserror::Error;

use crate::house_rules::Bidding;
use crate::phase::Phase;

/// What a seat does on its turn.
///
/// Its cards are a [`Selection`] as requested, [`Played`](ddz_rules::Played) once accepted, or a [`Play`] without suits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action<C = Play> {
    /// Bids 1 to 3, or declines with 0.
    Bid(u8),
    /// Calls or robs, or declines with `false`.
    Rob(bool),
    /// Chooses ×1, ×2 or ×4.
    Double(u8),
    /// Plays cards.
    Play(C),
    /// Plays none.
    Pass,
}

impl<C> Action<C> {
    /// The phase that this action belongs to.
    pub fn phase(&self) -> Phase {
        match self {
            Self::Bid(_) | Self::Rob(_) => Phase::Bidding,
            Self::Double(_) => Phase::Doubling,
            Self::Play(_) | Self::Pass => Phase::Playing,
        }
    }

    /// The same action with its cards converted, unless that fails.
    pub fn try_map<D, E>(self, convert: impl FnOnce(C) -> Result<D, E>) -> Result<Action<D>, E> {
        Ok(match self {
            Self::Bid(points) => Action::Bid(points),
            Self::Rob(wanted) => Action::Rob(wanted),
            Self::Double(factor) => Action::Double(factor),
            Self::Play(cards) => Action::Play(convert(cards)?),
            Self::Pass => Action::Pass,
        })
    }

    /// The same action with its cards converted.
    pub fn map<D>(self, convert: impl FnOnce(C) -> D) -> Action<D> {
        let Ok(action) = self.try_map(|cards| Ok::<_, Infallible>(convert(cards)));
        action
    }
}

impl Action<Cards> {
    /// The action as the classic rules see it.
    pub fn classify(self) -> Result<Action, NotACombination> {
        self.try_map(|cards| Play::classify(cards.ranks()))
    }
}

impl From<Action> for Action<Selection> {
    fn from(action: Action) -> Self {
        action.map(Selection::from)
    }
}

/// An action, and whose it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move<C = Play> {
    /// Who acted.
    pub seat: Seat,
    /// What they did.
    pub action: Action<C>,
}

impl<C> Move<C> {
    /// The same move with its cards converted.
    pub fn map<D>(self, convert: impl FnOnce(C) -> D) -> Move<D> {
        Move { seat: self.seat, action: self.action.map(convert) }
    }
}

/// Why an action is not allowed.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum Illegal {
    /// The seat has no open turn.
    #[error("it is not your turn; wait for a turn_started with your seat")]
    NotYourTurn,
    /// The action belongs to another phase than this one.
    #[error("the game is {0}; {advice}", advice = .0.advice())]
    WrongPhase(Phase),
    /// A bid at a ROB table, or a rob at a POINTS table.
    #[error("this table bids differently; {}", if *.0 == Bidding::Rob { "send rob: true or false" } else { "send bid: 0 to 3" })]
    WrongAuction(Bidding),
    /// A bid that is not above the highest, or is above 3.
    #[error("bid more than {highest} and at most 3, or 0 to decline")]
    BadBid {
        /// The bid to exceed.
        highest: u8,
    },
    /// A refusal to bid, from a hand that the rules oblige to.
    #[error("at this table a hand with every joker or every 2 may not decline while nobody has bid; bid for it")]
    MustCall,
    /// A hand opened at the wrong time, or at a table without open hands.
    #[error("a hand opens only at a table with open_hands: with ready, or with the landlord's first lead")]
    CannotOpen,
    /// A factor other than 1, 2 or 4.
    #[error("choose a doubling of 1, 2 or 4")]
    BadDouble,
    /// A pass with nothing to beat.
    #[error("you lead, so you cannot pass; play any combination")]
    MustLead,
    /// Cards that the seat does not hold.
    #[error(transparent)]
    NotInHand(#[from] NotInHand),
    /// Cards that are no play.
    #[error(transparent)]
    NotACombination(#[from] NotACombination),
    /// A play that does not beat the last.
    #[error(transparent)]
    DoesNotBeat(#[from] Mismatch),
    /// A reading that the cards do not have.
    #[error(transparent)]
    BadReading(#[from] BadReading),
}

impl From<Unplayable> for Illegal {
    fn from(fault: Unplayable) -> Self {
        match fault {
            Unplayable::NotACombination(cause) => cause.into(),
            Unplayable::BadReading(cause) => cause.into(),
            Unplayable::DoesNotBeat(cause) => cause.into(),
        }
    }
}
