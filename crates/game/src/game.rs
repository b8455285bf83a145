use ddz_rules::{BySeat, Cards, NotACombination, Outcome, Played, Seat, Selection, Wilds};
use thiserror::Error;

use crate::action::{Action, Illegal, Move};
use crate::deal::Deal;
use crate::house_rules::{AllPass, Bidding, HouseRules};
use crate::open_hand::{OpenHand, Opening};
use crate::phase::Phase;
use crate::progress::Progress;
use crate::sight::Sight;
use crate::view::View;

/// The deal that is played even if everyone passes, so that every game ends.
const LAST_DEAL: u8 = 3;

/// Something that happened in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Everyone passed, and the cards were dealt again.
    Dealt(Deal),
    /// A seat took its turn.
    Acted(Move<Played>),
    /// That seat became landlord and took the kitty. The last wild rank is shown with it.
    LandlordChosen(Seat),
    /// That seat showed its hand to all, until the next deal.
    Opened(Seat, Opening),
}

/// What a game needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A new deal, with this number, as an [`Event::Dealt`].
    Deal(u8),
    /// An [`Event::LandlordChosen`] for this seat.
    Crown(Seat),
    /// An action from this seat. While doubling, it is the first of those that may act.
    Wait(Seat),
    /// Nothing more: it is over.
    Settle(Outcome),
}

/// An event that cannot have happened, whatever the rules were.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("{0}")]
pub struct Corrupt(pub &'static str);

/// The whole truth of one game, from its first deal to its last play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    deal: Deal,
    deal_number: u8,
    hands: BySeat<Cards>,
    moves: Vec<Move<Played>>,
    progress: Progress,
}

impl Game {
    /// A game whose first deal is `deal`, as a [`Shuffle`](crate::Shuffle) makes it for `rules`.
    pub fn new(rules: HouseRules, deal: Deal) -> Self {
        let progress = Progress::new(rules, deal.first);
        let mut game = Self { deal, deal_number: 1, hands: deal.hands, moves: Vec::new(), progress };
        game.show_wilds();
        game
    }

    fn show_wilds(&mut self) {
        self.progress.show(self.deal.wilds.first(self.progress.wilds_due()));
    }

    /// The wild ranks that have been shown.
    pub fn wilds(&self) -> Wilds {
        self.progress.rules().ruleset.wilds()
    }

    /// Like [`Game::new`], for a deal from outside that may not share out one deck.
    pub fn checked(rules: HouseRules, deal: Deal) -> Result<Self, Corrupt> {
        deal.fits(rules).then(|| Self::new(rules, deal)).ok_or(Corrupt("the hands do not share out one deck"))
    }

    /// Where the game stands. While doubling it holds secrets; [`Game::seen_by`] removes them.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Which deal is being played, counted from 1.
    pub fn deal_number(&self) -> u8 {
        self.deal_number
    }

    /// The cards that `seat` holds now.
    pub fn hand(&self, seat: Seat) -> Cards {
        self.hands.get(seat).copied().unwrap_or_default()
    }

    /// The cards on the table. Empty when the next seat leads.
    pub fn to_beat(&self) -> Cards {
        let last_play = self.moves.iter().rev().find_map(|made| match made.action {
            Action::Play(played) => Some(played.cards()),
            _ => None,
        });
        self.progress.to_beat().and(last_play).unwrap_or_default()
    }

    /// What has to happen next.
    pub fn next_step(&self) -> Step {
        if let Some(seat) = self.progress.first_to_act() {
            return Step::Wait(seat);
        }
        if let Some(outcome) = self.progress.outcome() {
            return Step::Settle(outcome);
        }
        let rules = self.progress.rules();
        let landlord = match self.progress.auction().leader() {
            Some(leader) => leader,
            None if rules.bidding == Bidding::Random || rules.all_pass == AllPass::RandomLandlord => self.deal.drawn,
            None if self.deal_number >= LAST_DEAL => self.deal.first,
            None => return Step::Deal(self.deal_number + 1),
        };
        Step::Crown(landlord)
    }

    /// Judges a request, and gives the move with the exact cards that it would play and their reading.
    pub fn check(&self, seat: Seat, request: Action<Selection>) -> Result<Move<Played>, Illegal> {
        self.progress.check_turn(seat, &request)?;
        let hand = self.hands[seat];
        let cards = if let Action::Play(selection) = request { selection.pick_from(hand)? } else { Cards::EMPTY };
        let action = self.progress.judge(seat, hand.ranks(), request)?;
        Ok(Move { seat, action: action.try_map(|play| Played::new(cards, play).ok_or(NotACombination::Shapeless))? })
    }

    /// Judges a wish to open the hand with the seat's next play. It gives no event if the hand is open already.
    pub fn check_opening(&self, seat: Seat) -> Result<Option<Event>, Illegal> {
        let progress = &self.progress;
        let is_first_lead = progress.phase() == Phase::Playing && progress.plays(seat) == 0;
        if !(progress.rules().open_hands && progress.landlord() == Some(seat) && is_first_lead) {
            return Err(Illegal::CannotOpen);
        }
        Ok(progress.opened()[seat].is_none().then_some(Event::Opened(seat, Opening::WithLead)))
    }

    /// Takes an event as fact. Only what would leave the cards inconsistent is refused.
    pub fn apply(&mut self, event: Event) -> Result<(), Corrupt> {
        match event {
            Event::Dealt(deal) => {
                let deal_number = self.deal_number.checked_add(1).ok_or(Corrupt("too many deals"))?;
                *self = Self { deal_number, ..Self::checked(self.progress.rules(), deal)? };
            }
            Event::LandlordChosen(seat) | Event::Opened(seat, _) | Event::Acted(Move { seat, .. })
                if !self.hands.seats().contains(seat) =>
            {
                return Err(Corrupt("a seat that the table does not have"));
            }
            Event::LandlordChosen(_) if self.progress.landlord().is_some() => return Err(Corrupt("a second landlord")),
            Event::LandlordChosen(seat) => {
                self.hands[seat] = self.hands[seat] + self.deal.kitty;
                self.progress.crown(seat);
                self.show_wilds();
            }
            Event::Opened(seat, opening) => self.progress.open(seat, opening),
            Event::Acted(made @ Move { seat, action }) => {
                if let Action::Play(cards) = action.map(Played::cards) {
                    if !self.hands[seat].contains(cards) {
                        return Err(Corrupt("a play of cards that were not held"));
                    }
                    self.hands[seat] = self.hands[seat] - cards;
                }
                self.progress.apply(made.map(Played::play));
                // A server holds many games and copies one for each move, so spare room would only be waste.
                self.moves.reserve_exact(1);
                self.moves.push(made);
            }
        }
        Ok(())
    }

    /// All that the holder of `seat` may know; with `None`, all that a spectator may.
    pub fn seen_by(&self, seat: Option<Seat>) -> Sight {
        let choosing = self.progress.phase() == Phase::Doubling;
        let hidden =
            |made: &Move<Played>| choosing && made.action.phase() == Phase::Doubling && Some(made.seat) != seat;
        let mut progress = self.progress;
        progress.mask_doubles(|chooser| Some(chooser) != seat);
        let open_hand = |(seat, opened): (Seat, &Option<Opening>)| {
            opened.map(|opening| OpenHand { seat, cards: self.hands[seat], opening })
        };
        Sight {
            open_hands: progress.opened().iter().filter_map(open_hand).collect(),
            hand: seat.map_or(Cards::EMPTY, |seat| self.hand(seat)),
            kitty: if self.progress.landlord().is_some() { self.deal.kitty } else { Cards::EMPTY },
            moves: self.moves.iter().filter(|made| !hidden(made)).copied().collect(),
            to_beat: self.to_beat(),
            progress,
        }
    }

    /// What a bot in `seat` is given.
    pub fn view(&self, seat: Seat) -> View {
        View::of(seat, &self.seen_by(Some(seat)))
    }
}
