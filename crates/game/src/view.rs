use ddz_rules::{Cards, Play, Played, Ranks, Seat, Selection};
use thiserror::Error;

use crate::action::{Action, Illegal, Move};
use crate::house_rules::HouseRules;
use crate::open_hand::OpenHand;
use crate::phase::Phase;
use crate::progress::{DOUBLES, Progress};
use crate::sight::Sight;

/// All that one seat may know, without suits. It always describes a position that a game can reach.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    seat: Seat,
    hand: Ranks,
    kitty: Ranks,
    moves: Vec<Move>,
    open_hands: Vec<OpenHand<Ranks>>,
    progress: Progress,
}

/// A view as an outside caller states it, not yet checked.
#[derive(Clone, Debug)]
pub struct Claim {
    /// The rules of the table, with the wild ranks that have been shown.
    pub rules: HouseRules,
    /// Whose view it is.
    pub seat: Seat,
    /// The stage of the game.
    pub phase: Phase,
    /// The cards that the seat holds now.
    pub hand: Ranks,
    /// The landlord, once chosen.
    pub landlord: Option<Seat>,
    /// The kitty, once shown.
    pub kitty: Ranks,
    /// The moves of this deal. A finished auction, and finished doubling, may be left out.
    pub moves: Vec<Move>,
    /// The hands that are shown to all.
    pub open_hands: Vec<OpenHand<Ranks>>,
}

/// Why no game could reach a claimed view.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum Unreachable {
    /// A move, counted from 1, breaks the rules.
    #[error("move {0} is illegal: {1}")]
    Move(usize, Illegal),
    /// The landlord does not follow from the auction.
    #[error("the landlord does not fit the auction")]
    Landlord,
    /// The phase does not follow from the moves.
    #[error("the phase does not fit the moves, by which the game is {0}")]
    Phase(Phase),
    /// The hand is too large or too small.
    #[error("after these moves the hand must hold {0} cards")]
    HandSize(usize),
    /// The hand and the plays hold more than a deck.
    #[error("the hand and the moves hold more cards of a rank than the deck does")]
    TooManyCards,
    /// The kitty has the wrong size, or cards that the landlord cannot have had.
    #[error("the kitty must be the {0} cards that the landlord has taken")]
    Kitty(usize),
    /// The view or its landlord has a seat that the ruleset does not.
    #[error("this game has no seat {0}")]
    Seat(Seat),
    /// Too many or too few wild ranks are known.
    #[error("at this stage the view must give {0} wild ranks")]
    Wilds(usize),
    /// An open hand that the rules or the cards do not allow.
    #[error("the open hand of seat {0} does not fit the options, the moves or the other cards")]
    OpenHand(Seat),
}

impl View {
    pub(crate) fn of(seat: Seat, sight: &Sight) -> Self {
        let without_suits =
            |&OpenHand { seat, cards, opening }: &OpenHand<Cards>| OpenHand { seat, cards: cards.ranks(), opening };
        Self {
            seat,
            hand: sight.hand.ranks(),
            kitty: sight.kitty.ranks(),
            moves: sight.moves.iter().map(|made| made.map(Played::play)).collect(),
            open_hands: sight.open_hands.iter().map(without_suits).collect(),
            progress: sight.progress,
        }
    }

    /// Whose view this is.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The cards that the seat holds now.
    pub fn hand(&self) -> Ranks {
        self.hand
    }

    /// The kitty as it was shown; empty before that, and in an 18-card deal.
    pub fn kitty(&self) -> Ranks {
        self.kitty
    }

    /// The moves of this deal that the seat has seen.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The hands that are shown to all, in seat order.
    pub fn open_hands(&self) -> &[OpenHand<Ranks>] {
        &self.open_hands
    }

    /// Where the game stands.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Every card that is neither in this hand nor played.
    pub fn unseen(&self) -> Ranks {
        self.progress.unseen(self.hand)
    }

    /// What the seat may do now, with passing or declining first. Empty when it is not its turn.
    pub fn legal_actions(&self) -> Vec<Action> {
        match self.progress.phase() {
            _ if !self.progress.may_act(self.seat) => Vec::new(),
            Phase::Bidding => self.bids().collect(),
            Phase::Doubling => DOUBLES.map(Action::Double).into(),
            Phase::Playing | Phase::Over => {
                let to_beat = self.progress.to_beat().map(|(_, play)| play.combination());
                let mut actions = Vec::from_iter(to_beat.map(|_| Action::Pass));
                let ruleset = self.progress.rules().ruleset;
                ruleset.for_each_play(self.hand, to_beat, |play| actions.push(Action::Play(play)));
                actions
            }
        }
    }

    fn bids(&self) -> impl Iterator<Item = Action> {
        self.progress.auction().choices().into_iter().skip(self.progress.must_call(self.hand).into())
    }

    /// What the seat does when its clock runs out: bid the least that it may, keep ×1, pass, or lead its lowest single.
    pub fn timeout_action(&self) -> Action {
        match (self.progress.phase(), self.progress.to_beat(), self.hand.lowest()) {
            (Phase::Bidding, ..) => self.bids().next().unwrap_or(Action::Bid(0)),
            (Phase::Doubling, ..) => Action::Double(1),
            (_, None, Some(lowest)) => {
                let single = Play::single(lowest);
                Action::Play(self.progress.rules().ruleset.classify(single.ranks()).unwrap_or(single))
            }
            _ => Action::Pass,
        }
    }

    /// Judges a request from this seat, by ranks alone.
    pub fn check(&self, request: Action<Selection>) -> Result<Action, Illegal> {
        self.progress.check_turn(self.seat, &request)?;
        if let Action::Play(selection) = request {
            selection.check_within(self.hand.into())?;
        }
        self.progress.judge(self.seat, self.hand, request)
    }
}

impl TryFrom<Claim> for View {
    type Error = Unreachable;

    fn try_from(claim: Claim) -> Result<Self, Unreachable> {
        let mut progress = replay(&claim)?;
        if progress.phase() != claim.phase {
            return Err(Unreachable::Phase(progress.phase()));
        }
        if claim.rules.ruleset.wilds().len() != progress.wilds_due() {
            return Err(Unreachable::Wilds(progress.wilds_due()));
        }
        let Claim { seat, hand, kitty, moves, open_hands, .. } = claim;
        if hand.len() != progress.cards_left(seat) {
            return Err(Unreachable::HandSize(progress.cards_left(seat)));
        }
        let mut unseen = progress.unseen(hand);
        for open in &open_hands {
            let fits = progress.rules().open_hands
                && progress.opened().get(open.seat) == Some(&None)
                && open.cards.len() == progress.cards_left(open.seat)
                && if open.seat == seat { open.cards == hand } else { unseen.contains(open.cards) };
            if !fits {
                return Err(Unreachable::OpenHand(open.seat));
            }
            unseen -= if open.seat == seat { Ranks::EMPTY } else { open.cards };
            progress.open(open.seat, open.opening);
        }
        let view = Self { seat, hand, kitty, moves, open_hands, progress };
        let kitty_size = progress.landlord().map_or(0, |_| progress.rules().kitty_size());
        let landlord_could_hold_kitty = progress.landlord().is_none_or(|landlord| {
            let unplayed = kitty.saturating_sub(progress.played(landlord));
            let possible = if landlord == seat { hand } else { view.unseen() };
            possible.contains(unplayed) && unplayed.len() <= progress.cards_left(landlord)
        });
        if kitty.len() == kitty_size && landlord_could_hold_kitty {
            Ok(view)
        } else {
            Err(Unreachable::Kitty(kitty_size))
        }
    }
}

fn replay(claim: &Claim) -> Result<Progress, Unreachable> {
    let (seats, deck) = (claim.rules.seats(), claim.rules.ruleset.deck().ranks());
    let first = claim.moves.first().map_or(claim.seat, |made| made.seat);
    if let Some(absent) = [claim.seat, first].into_iter().chain(claim.landlord).find(|&seat| !seats.contains(seat)) {
        return Err(Unreachable::Seat(absent));
    }
    if !deck.contains(claim.hand) {
        return Err(Unreachable::TooManyCards);
    }
    let auction_length = claim.moves.iter().take_while(|made| made.action.phase() == Phase::Bidding).count();
    let has_doubles = claim.moves.iter().any(|made| made.action.phase() == Phase::Doubling);
    let mut progress = Progress::new(claim.rules, first);
    let mut unseen = deck - claim.hand;

    let mut take = |progress: &mut Progress, (index, &made): (usize, &Move)| {
        progress.check(made).map_err(|illegal| Unreachable::Move(index + 1, illegal))?;
        if let Action::Play(play) = made.action {
            if !unseen.contains(play.ranks()) || play.ranks().len() > progress.cards_left(made.seat) {
                return Err(Unreachable::TooManyCards);
            }
            unseen -= play.ranks();
        }
        progress.apply(made);
        Ok(())
    };
    let mut moves = claim.moves.iter().enumerate();
    moves.by_ref().take(auction_length).try_for_each(|made| take(&mut progress, made))?;
    if let Some(landlord) = claim.landlord {
        let auction = progress.auction();
        if auction_length > 0 && (auction.turn().is_some() || auction.leader().is_some_and(|won| won != landlord)) {
            return Err(Unreachable::Landlord);
        }
        progress.crown(landlord);
    }
    if claim.phase > Phase::Doubling && !has_doubles {
        seats.iter().for_each(|seat| progress.apply(Move { seat, action: Action::Double(1) }));
    }
    moves.try_for_each(|made| take(&mut progress, made))?;
    Ok(progress)
}
