use ddz_rules::{BySeat, NotACombination, Outcome, Play, Rank, Ranks, Seat, Selection, Wilds};

use crate::action::{Action, Illegal, Move};
use crate::auction::Auction;
use crate::house_rules::HouseRules;
use crate::open_hand::Opening;
use crate::phase::Phase;

pub(crate) const DOUBLES: [u8; 3] = [1, 2, 4];

/// Where a deal stands, as far as it follows from the moves alone. It knows nobody's hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    rules: HouseRules,
    auction: Auction,
    landlord: Option<Seat>,
    doubles: BySeat<Option<u8>>,
    turn: Seat,
    to_beat: Option<(Seat, Play)>,
    played: BySeat<Ranks>,
    plays: BySeat<u8>,
    opened: BySeat<Option<Opening>>,
    bombs: u8,
    bomb_doublings: u8,
}

impl Progress {
    pub(crate) fn new(rules: HouseRules, first: Seat) -> Self {
        let seats = rules.seats();
        Self {
            rules,
            auction: Auction::new(rules, first),
            landlord: None,
            doubles: BySeat::filled(seats, (!rules.doubling).then_some(1)),
            turn: first,
            to_beat: None,
            played: BySeat::filled(seats, Ranks::EMPTY),
            plays: BySeat::filled(seats, 0),
            opened: BySeat::filled(seats, None),
            bombs: 0,
            bomb_doublings: 0,
        }
    }

    /// The rules of the table. Their ruleset knows the wild ranks that have been shown.
    pub fn rules(&self) -> HouseRules {
        self.rules
    }

    /// The auction, running or finished.
    pub fn auction(&self) -> &Auction {
        &self.auction
    }

    /// The landlord, once chosen.
    pub fn landlord(&self) -> Option<Seat> {
        self.landlord
    }

    /// The stage that the game is in.
    pub fn phase(&self) -> Phase {
        if self.landlord.is_none() {
            Phase::Bidding
        } else if self.doubles.values().any(Option::is_none) {
            Phase::Doubling
        } else if self.winner().is_none() {
            Phase::Playing
        } else {
            Phase::Over
        }
    }

    /// Whether `seat` has a turn open. While doubling, several have.
    pub fn may_act(&self, seat: Seat) -> bool {
        match self.phase() {
            Phase::Bidding => self.auction.turn() == Some(seat),
            Phase::Doubling => self.doubles.get(seat) == Some(&None),
            Phase::Playing => self.turn == seat,
            Phase::Over => false,
        }
    }

    /// The lowest seat that has a turn open.
    pub(crate) fn first_to_act(&self) -> Option<Seat> {
        match self.phase() {
            Phase::Bidding => self.auction.turn(),
            Phase::Doubling => self.doubles.iter().find_map(|(seat, factor)| factor.is_none().then_some(seat)),
            Phase::Playing => Some(self.turn),
            Phase::Over => None,
        }
    }

    /// Each seat's own factor, once all are known.
    pub fn doubles(&self) -> Option<BySeat<u8>> {
        self.doubles.try_map(|factor| factor.ok_or(())).ok()
    }

    /// The play on the table and whose it is, or `None` when the next seat leads.
    pub fn to_beat(&self) -> Option<(Seat, Play)> {
        self.to_beat
    }

    /// All the cards that `seat` has played.
    pub fn played(&self, seat: Seat) -> Ranks {
        self.played.get(seat).copied().unwrap_or_default()
    }

    /// How many plays `seat` has made, passes aside.
    pub fn plays(&self, seat: Seat) -> u8 {
        self.plays.get(seat).copied().unwrap_or_default()
    }

    /// How many cards `seat` holds.
    pub fn cards_left(&self, seat: Seat) -> usize {
        let kitty = if self.landlord == Some(seat) { self.rules.kitty_size() } else { 0 };
        self.played.get(seat).map_or(0, |played| (self.rules.hand_size() + kitty).saturating_sub(played.len()))
    }

    /// Every card of the deck that is neither in `hand` nor played.
    pub(crate) fn unseen(&self, hand: Ranks) -> Ranks {
        self.played.values().fold(self.rules.ruleset.deck().ranks() - hand, |left, &played| left - played)
    }

    /// Bombs played so far, the rocket included.
    pub fn bombs(&self) -> u8 {
        self.bombs
    }

    /// The stake times the bid, which is 1 at the least.
    pub fn base(&self) -> u64 {
        u64::from(self.rules.stake) * u64::from(self.auction.bid().max(1))
    }

    /// How many times bombs have doubled the score so far.
    pub fn bomb_doublings(&self) -> u8 {
        self.bomb_doublings
    }

    /// When each seat opened its hand, if it has.
    pub fn opened(&self) -> BySeat<Option<Opening>> {
        self.opened
    }

    fn open_factor(&self) -> u8 {
        self.opened.values().flatten().max().map_or(1, |opening| opening.factor())
    }

    /// 让牌: the farmer wins on holding no more cards than this.
    pub fn handicap(&self) -> u8 {
        if self.rules.ruleset.has_handicap() { self.auction.robs() } else { 0 }
    }

    /// Whether a seat that holds `hand` may not decline, should it be its turn.
    pub fn must_call(&self, hand: Ranks) -> bool {
        self.rules.must_call && self.landlord.is_none() && self.auction.leader().is_none() && {
            let deck = self.rules.ruleset.deck().ranks();
            let has_every = |rank| hand.count(rank) == deck.count(rank);
            has_every(Rank::TWO) || has_every(Rank::SMALL_JOKER) && has_every(Rank::BIG_JOKER)
        }
    }

    /// The shared multiplier so far, from robs, bombs and open hands.
    pub fn multiplier(&self) -> i64 {
        let doublings = u32::from(self.auction.robs()) + u32::from(self.bomb_doublings);
        2_i64.saturating_pow(doublings).saturating_mul(self.open_factor().into())
    }

    /// Who has run out of cards, or has no more than the handicap allows.
    pub fn winner(&self) -> Option<Seat> {
        let may_keep = |seat| if self.landlord == Some(seat) { 0 } else { usize::from(self.handicap()) };
        self.to_beat.map(|(seat, _)| seat).filter(|&seat| self.cards_left(seat) <= may_keep(seat))
    }

    /// What decides the score, once the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        let landlord = self.landlord?;
        let landlord_won = self.winner()? == landlord;
        let farmers_silent = self.plays.iter().all(|(seat, &plays)| seat == landlord || plays == 0);
        Some(Outcome {
            base: self.base(),
            robs: self.auction.robs().into(),
            bombs: self.bomb_doublings.into(),
            open_factor: self.open_factor(),
            spring: if landlord_won { farmers_silent } else { self.plays[landlord] == 1 },
            cap: self.rules.cap.map(u64::from),
            landlord,
            landlord_won,
            doubles: self.doubles()?,
        })
    }

    /// Checks that it is the time for this sort of action from `seat`.
    pub(crate) fn check_turn<C>(&self, seat: Seat, action: &Action<C>) -> Result<(), Illegal> {
        if !self.may_act(seat) {
            Err(Illegal::NotYourTurn)
        } else if action.phase() != self.phase() {
            Err(Illegal::WrongPhase(self.phase()))
        } else {
            Ok(())
        }
    }

    /// Judges a request from a seat that holds `hand` and the cards named, and gives it with their reading.
    pub(crate) fn judge(&self, seat: Seat, hand: Ranks, request: Action<Selection>) -> Result<Action, Illegal> {
        let to_beat = self.to_beat.map(|(_, last)| last.combination());
        let action = request.try_map(|selection| self.rules.ruleset.choose(selection, to_beat))?;
        self.check(Move { seat, action })?;
        let declines = matches!(action, Action::Bid(0) | Action::Rob(false));
        if declines && self.must_call(hand) { Err(Illegal::MustCall) } else { Ok(action) }
    }

    /// Checks all but whether the seat holds the cards.
    pub(crate) fn check(&self, Move { seat, action }: Move) -> Result<(), Illegal> {
        self.check_turn(seat, &action)?;
        match (action, self.to_beat) {
            (Action::Bid(_) | Action::Rob(_), _) => self.auction.check(action),
            (Action::Double(factor), _) if !DOUBLES.contains(&factor) => Err(Illegal::BadDouble),
            (Action::Pass, None) => Err(Illegal::MustLead),
            (Action::Play(play), _) if !self.rules.ruleset.allows(play.combination().kind()) => {
                Err(NotACombination::Banned(play.combination().kind()).into())
            }
            (Action::Play(play), Some((_, last))) => Ok(play.combination().check_beats(last.combination())?),
            _ => Ok(()),
        }
    }

    pub(crate) fn apply(&mut self, Move { seat, action }: Move) {
        let next = self.rules.seats().after(seat);
        match action {
            Action::Bid(_) | Action::Rob(_) => self.auction.apply(seat, action),
            Action::Double(factor) => self.doubles[seat] = Some(factor),
            Action::Play(play) => {
                self.played[seat] += play.ranks();
                self.plays[seat] += 1;
                self.bombs += u8::from(play.combination().kind().is_bomb());
                self.bomb_doublings =
                    self.bomb_doublings.saturating_add(self.rules.ruleset.doublings(play.combination()));
                (self.turn, self.to_beat) = (next, Some((seat, play)));
            }
            Action::Pass => {
                self.turn = next;
                self.to_beat.take_if(|(owner, _)| *owner == next);
            }
        }
    }

    pub(crate) fn crown(&mut self, landlord: Seat) {
        (self.landlord, self.turn) = (Some(landlord), landlord);
    }

    pub(crate) fn show(&mut self, wilds: Wilds) {
        self.rules.ruleset = self.rules.ruleset.with_wilds(wilds);
    }

    /// How many wild ranks are known by now. The last is shown only once there is a landlord.
    pub(crate) fn wilds_due(&self) -> usize {
        self.rules.ruleset.wild_ranks().saturating_sub(self.landlord.is_none().into())
    }

    pub(crate) fn open(&mut self, seat: Seat, opening: Opening) {
        self.opened[seat] = self.opened[seat].max(Some(opening));
    }

    /// Replaces the factors chosen so far with 1, where `hidden` says so and some are still to come.
    pub(crate) fn mask_doubles(&mut self, hidden: impl Fn(Seat) -> bool) {
        if self.phase() == Phase::Doubling {
            for (_, factor) in self.doubles.iter_mut().filter(|&(seat, _)| hidden(seat)) {
                *factor = factor.and(Some(1));
            }
        }
    }
}
