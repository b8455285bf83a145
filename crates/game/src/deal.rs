use ddz_rules::{BySeat, Cards, Seat, Wilds};

use crate::house_rules::HouseRules;

/// All that chance decides in one deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deal {
    /// The cards of each seat, without the kitty.
    pub hands: BySeat<Cards>,
    /// The cards that the landlord takes.
    pub kitty: Cards,
    /// Who speaks first.
    pub first: Seat,
    /// Who is landlord where the rules call for a random one.
    pub drawn: Seat,
    /// The wild ranks, whether or not they have been shown.
    pub wilds: Wilds,
}

impl Deal {
    /// A deal of the classic game, whose kitty is the rest of the deck.
    pub fn classic(hands: BySeat<Cards>, first: Seat, drawn: Seat) -> Self {
        let kitty = hands.values().fold(Cards::DECK, |left, &hand| left - hand);
        Self { hands, kitty, first, drawn, wilds: Wilds::NONE }
    }

    /// The cards that the landlord takes.
    pub fn kitty(&self) -> Cards {
        self.kitty
    }

    /// Whether these rules could have dealt it.
    pub(crate) fn fits(&self, rules: HouseRules) -> bool {
        let (seats, dealt) = (rules.seats(), self.hands.values().fold(self.kitty, |dealt, &hand| dealt + hand));
        self.hands.seats() == seats
            && seats.contains(self.first)
            && seats.contains(self.drawn)
            && self.hands.values().all(|hand| hand.len() == rules.hand_size())
            && self.wilds.len() == rules.ruleset.wild_ranks()
            && self.kitty.len() == rules.kitty_size()
            && dealt.len() == seats.count() * rules.hand_size() + rules.kitty_size()
            && rules.ruleset.deck().contains(dealt)
    }
}
