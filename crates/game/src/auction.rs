use std::cmp::Ordering;

use ddz_rules::{Seat, Seats};

use crate::action::{Action, Illegal};
use crate::house_rules::{Bidding, HouseRules};

const HIGHEST_BID: u8 = 3;
const MOST_ROBS_IN_TURN: u8 = 4;

/// The contest for the landlord's place. All of it is public.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Auction {
    bidding: Bidding,
    seats: Seats,
    /// After a call, the two seats rob in turn until one declines.
    robs_in_turn: bool,
    first: Seat,
    spoken: u8,
    caller: Option<Seat>,
    leader: Option<Seat>,
    bid: u8,
    robs: u8,
}

impl Auction {
    pub(crate) fn new(rules: HouseRules, first: Seat) -> Self {
        let (bidding, seats, robs_in_turn) = (rules.bidding, rules.seats(), rules.ruleset.has_handicap());
        Self { bidding, seats, robs_in_turn, first, spoken: 0, caller: None, leader: None, bid: 0, robs: 0 }
    }

    /// Who speaks first.
    pub fn first(&self) -> Seat {
        self.first
    }

    /// Who is landlord if nobody else speaks up.
    pub fn leader(&self) -> Option<Seat> {
        self.leader
    }

    /// The highest bid so far. A call counts as 1.
    pub fn bid(&self) -> u8 {
        self.bid
    }

    /// How often the place has been robbed.
    pub fn robs(&self) -> u8 {
        self.robs
    }

    /// Who speaks next, or `None` when the auction is over.
    pub fn turn(&self) -> Option<Seat> {
        let (spoken, seats) = (usize::from(self.spoken), self.seats.count());
        match spoken.cmp(&seats) {
            _ if self.bidding == Bidding::Random || self.bid >= HIGHEST_BID => None,
            _ if self.robs_in_turn && self.caller.is_some() => {
                let nobody_declined = self.spoken == self.robs.saturating_add(1);
                self.leader.filter(|_| nobody_declined && self.robs < MOST_ROBS_IN_TURN).map(|it| self.seats.after(it))
            }
            Ordering::Less => Seat::from_index((self.first.index() + spoken) % seats),
            Ordering::Equal if self.robs > 0 => self.caller,
            _ => None,
        }
    }

    /// What the speaker may say, declining first.
    pub fn choices(&self) -> Vec<Action> {
        match self.bidding {
            Bidding::Rob => vec![Action::Rob(false), Action::Rob(true)],
            _ => std::iter::once(0).chain(self.bid + 1..=HIGHEST_BID).map(Action::Bid).collect(),
        }
    }

    pub(crate) fn check(&self, action: Action) -> Result<(), Illegal> {
        match (self.bidding, action) {
            _ if self.choices().contains(&action) => Ok(()),
            (Bidding::Points, Action::Bid(_)) => Err(Illegal::BadBid { highest: self.bid }),
            _ => Err(Illegal::WrongAuction(self.bidding)),
        }
    }

    pub(crate) fn apply(&mut self, seat: Seat, action: Action) {
        self.spoken = self.spoken.saturating_add(1);
        match action {
            Action::Bid(points @ 1..) => self.bid = points.min(HIGHEST_BID),
            Action::Rob(true) if self.caller.is_some() => self.robs = self.robs.saturating_add(1),
            Action::Rob(true) => (self.caller, self.bid) = (Some(seat), 1),
            _ => return,
        }
        self.leader = Some(seat);
    }
}
