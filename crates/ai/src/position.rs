//! The playing phase in a compact form that is cheap to copy, for search and self-play.

use std::ops::{Index, IndexMut};

use ddz_rules::{Combination, Kind, Play, Ranks, for_each_play};

use crate::plan::{Plan, Threat};

/// A play, or `None` for a pass.
pub type Move = Option<Play>;

/// The cards that a move uses.
#[inline]
pub fn cards_of(choice: Move) -> Ranks {
    choice.map_or(Ranks::EMPTY, Play::ranks)
}

/// A seat, named by where it sits from the landlord.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// Leads the first trick.
    Landlord,
    /// The farmer who plays after the landlord.
    Down,
    /// The farmer who plays before the landlord.
    Up,
}

impl Role {
    /// The roles in playing order.
    pub const ALL: [Self; 3] = [Self::Landlord, Self::Down, Self::Up];

    /// The role that plays after this one.
    #[inline]
    pub const fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % 3]
    }

    /// The role that plays before this one.
    #[inline]
    pub const fn previous(self) -> Self {
        Self::ALL[(self as usize + 2) % 3]
    }

    /// Whether the two are on different sides.
    #[inline]
    pub fn opposes(self, other: Self) -> bool {
        (self == Self::Landlord) != (other == Self::Landlord)
    }

    /// The other side. A farmer's one opponent is listed twice.
    #[inline]
    pub fn opponents(self) -> [Self; 2] {
        if self == Self::Landlord { [Self::Down, Self::Up] } else { [Self::Landlord; 2] }
    }

    /// What turns the landlord's gain into this role's.
    #[inline]
    pub fn sign(self) -> f32 {
        if self == Self::Landlord { 1.0 } else { -1.0 }
    }
}

impl<T> Index<Role> for [T; 3] {
    type Output = T;

    #[inline]
    fn index(&self, role: Role) -> &T {
        &self[role as usize]
    }
}

impl<T> IndexMut<Role> for [T; 3] {
    #[inline]
    fn index_mut(&mut self, role: Role) -> &mut T {
        &mut self[role as usize]
    }
}

/// How the landlord came to be, which says how strong that hand is likely to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// Drawn by lot, and given the kitty.
    Drawn,
    /// Won the kitty in an auction.
    Auction,
    /// Drawn by lot, with 18 cards each.
    NoKitty,
}

/// What everyone has seen one player do.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct History {
    pub played: Ranks,
    pub cards_left: u8,
    pub plays: u8,
    pub last_lead: Option<Combination>,
    pub last_answer: Option<Combination>,
    /// The lowest single, pair and triple of an opponent that it passed on.
    pub lowest_passed: [Option<u8>; 3],
}

/// All that is public in the playing phase.
#[derive(Clone, Copy, Debug)]
pub struct Table {
    pub(crate) opening: Opening,
    pub(crate) turn: Role,
    /// The play to beat, and who made it.
    pub(crate) trick: Option<(Combination, Role)>,
    pub(crate) histories: [History; 3],
    /// Kitty cards that the landlord must still hold.
    pub(crate) kitty: Ranks,
    pub(crate) bombs: u8,
}

impl Table {
    /// The table before the first lead.
    pub fn new(opening: Opening, kitty: Ranks) -> Self {
        let sizes = if opening == Opening::NoKitty { [18; 3] } else { [20, 17, 17] };
        let histories = sizes.map(|cards_left| History { cards_left, ..History::default() });
        Self { opening, turn: Role::Landlord, trick: None, histories, kitty, bombs: 0 }
    }

    /// Who is to move.
    #[inline]
    pub fn turn(&self) -> Role {
        self.turn
    }

    /// Bombs played so far, the rocket included.
    #[inline]
    pub fn bombs(&self) -> u8 {
        self.bombs
    }

    /// What the bombs so far multiply the score by.
    #[inline]
    pub fn multiplier(&self) -> f32 {
        (1_u32 << self.bombs) as f32
    }

    #[inline]
    pub(crate) fn needs_beating(&self) -> Option<Combination> {
        self.trick.map(|(combination, _)| combination)
    }

    #[inline]
    pub(crate) fn cards_left(&self, role: Role) -> usize {
        self.histories[role].cards_left.into()
    }

    /// The smallest hand among the opponents of the player to move.
    #[inline]
    pub(crate) fn shortest_opponent(&self) -> usize {
        let [first, second] = self.turn.opponents();
        self.cards_left(first).min(self.cards_left(second))
    }

    /// The largest.
    #[inline]
    pub(crate) fn longest_opponent(&self) -> usize {
        let [first, second] = self.turn.opponents();
        self.cards_left(first).max(self.cards_left(second))
    }

    /// What the opponents may hold, as far as the player to move can tell from `hand`.
    #[inline]
    pub(crate) fn threat(&self, hand: Ranks) -> Threat {
        Threat::new([self.unseen(hand); 2], self.longest_opponent())
    }

    /// The two other hands together, for the holder of `hand`.
    #[inline]
    pub(crate) fn unseen(&self, hand: Ranks) -> Ranks {
        self.histories.iter().fold(Ranks::DECK - hand, |left, history| left - history.played)
    }

    /// Whether `role`'s side would score a spring by going out now.
    #[inline]
    pub(crate) fn spring_open(&self, role: Role) -> bool {
        match role {
            Role::Landlord => self.histories[Role::Down].plays + self.histories[Role::Up].plays == 0,
            _ => self.histories[Role::Landlord].plays <= 1,
        }
    }

    /// Replaces `moves` with what the player to move can do with `hand`. A pass comes first.
    #[inline]
    pub fn list_moves(&self, hand: Ranks, moves: &mut Vec<Move>) {
        moves.clear();
        if self.trick.is_some() {
            moves.push(None);
        }
        for_each_play(hand, self.needs_beating(), |play| moves.push(Some(play)));
    }

    /// Records a legal move of the player to move.
    #[inline]
    pub fn apply(&mut self, choice: Move) {
        let history = &mut self.histories[self.turn];
        match (choice, self.trick) {
            (Some(play), trick) => {
                let combination = play.combination();
                history.played += play.ranks();
                history.cards_left -= play.ranks().len() as u8;
                history.plays += 1;
                *(if trick.is_none() { &mut history.last_lead } else { &mut history.last_answer }) = Some(combination);
                if self.turn == Role::Landlord {
                    self.kitty = self.kitty.saturating_sub(play.ranks());
                }
                self.bombs += u8::from(combination.kind().is_bomb());
                self.trick = Some((combination, self.turn));
            }
            (None, Some((combination, owner))) => {
                if let Some(width) = set_width(combination.kind()).filter(|_| owner.opposes(self.turn)) {
                    let (lowest, rank) = (&mut history.lowest_passed[width - 1], combination.rank().index() as u8);
                    *lowest = Some(lowest.map_or(rank, |before| before.min(rank)));
                }
                if owner == self.turn.next() {
                    self.trick = None;
                }
            }
            (None, None) => debug_assert!(false, "the leader cannot pass"),
        }
        self.turn = self.turn.next();
    }
}

/// The cards in the body of a single, a pair or a triple.
#[inline]
pub(crate) fn set_width(kind: Kind) -> Option<usize> {
    match kind {
        Kind::Single => Some(1),
        Kind::Pair => Some(2),
        Kind::Triple | Kind::TripleWithSingle | Kind::TripleWithPair => Some(3),
        _ => None,
    }
}

/// How a game ends, or is expected to, for the landlord.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Value {
    /// From -1, a sure loss, to 1.
    pub win: f32,
    /// The multiplier from bombs and springs, negative in a loss.
    pub points: f32,
}

impl Value {
    /// What training maximises. Points alone teach no more points, and win fewer games.
    #[inline]
    pub fn utility(self) -> f32 {
        0.5 * (self.win + self.points)
    }

    /// `self + factor × other`.
    #[inline]
    pub fn plus(self, factor: f32, other: Self) -> Self {
        Self { win: self.win + factor * other.win, points: self.points + factor * other.points }
    }
}

/// A table with all three hands: a game of self-play, or a deal that a search imagines.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub(crate) table: Table,
    pub(crate) plans: [Plan; 3],
}

impl Position {
    /// `hands` are in the order of [`Role::ALL`], and must fit the table.
    pub fn new(table: Table, hands: [Ranks; 3]) -> Self {
        debug_assert!(Role::ALL.iter().all(|&role| hands[role].len() == table.cards_left(role)));
        Self { table, plans: hands.map(Plan::of) }
    }

    /// The public part.
    #[inline]
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The cards that `role` holds.
    #[inline]
    pub fn hand(&self, role: Role) -> Ranks {
        self.plans[role].hand
    }

    /// The hand of the player to move.
    #[inline]
    pub fn mover(&self) -> Ranks {
        self.hand(self.table.turn)
    }

    /// Makes a legal move.
    pub fn apply(&mut self, choice: Move) {
        if let Some(play) = choice {
            self.plans[self.table.turn] = Plan::of(self.mover() - play.ranks());
        }
        self.table.apply(choice);
    }

    /// Makes a legal move and then every forced one, to reach the next real choice or the end.
    pub fn advance(&mut self, choice: Move) {
        self.apply(choice);
        while self.outcome().is_none() {
            let (mut count, mut only) = (usize::from(self.table.trick.is_some()), None);
            if count == 0 && self.mover().len() > 1 {
                return;
            }
            for_each_play(self.mover(), self.table.needs_beating(), |play| (count, only) = (count + 1, Some(play)));
            if count > 1 {
                return;
            }
            self.apply(only);
        }
    }

    /// The result, once someone is out.
    #[inline]
    pub fn outcome(&self) -> Option<Value> {
        let winner = self.table.turn.previous();
        self.hand(winner).is_empty().then(|| {
            let doublings = self.table.bombs + u8::from(self.table.spring_open(winner));
            Value { win: winner.sign(), points: winner.sign() * (1_u32 << doublings) as f32 }
        })
    }
}
