use crate::cards::Cards;
use crate::combination::{Combination, Kind};
use crate::generate::for_each_play;
use crate::play::{NotACombination, Play};
use crate::ranks::Ranks;
use crate::seat::Seats;

/// Which game is played: its seats, cards, plays and multipliers.
///
/// A variant states only how it differs from [`Ruleset::CLASSIC`]:
///
/// ```
/// use ddz_rules::{Cards, Kind, Ruleset, Seats};
///
/// let deck = Cards::DECK - Cards::DECK.pick("33334444".parse()?);
/// let for_two = Ruleset::variant(1).dealing(deck, Seats::Two, 17, 3).without(Kind::FourWithPairs);
/// assert!(for_two.classify("55556677".parse()?).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ruleset {
    id: u8,
    deck: Cards,
    seats: Seats,
    hand_size: u8,
    kitty_size: u8,
    /// One bit for each [`Kind`].
    banned_kinds: u16,
    bomb_doublings: u8,
    rocket_doublings: u8,
}

impl Ruleset {
    /// Three players and one deck, as `docs/rules.md` describes.
    pub const CLASSIC: Self = Self {
        id: 0,
        deck: Cards::DECK,
        seats: Seats::Three,
        hand_size: 17,
        kitty_size: 3,
        banned_kinds: 0,
        bomb_doublings: 1,
        rocket_doublings: 1,
    };

    /// Every ruleset that a stored game can name. Once released, an entry never changes.
    pub const ALL: &[Self] = &[Self::CLASSIC];

    /// The classic rules under another id, to be changed by the methods below.
    pub const fn variant(id: u8) -> Self {
        Self { id, ..Self::CLASSIC }
    }

    /// Deals `hand_size` cards of `deck` to each seat, and a kitty. Any other cards stay unseen.
    ///
    /// Panics if a hand is empty or the deck is too small. In a constant, that stops the build.
    pub const fn dealing(self, deck: Cards, seats: Seats, hand_size: u8, kitty_size: u8) -> Self {
        assert!(hand_size > 0, "a hand needs cards");
        assert!(seats.count() * hand_size as usize + kitty_size as usize <= deck.len(), "the deck is too small");
        Self { deck, seats, hand_size, kitty_size, ..self }
    }

    /// Bans a kind of play. Panics for singles, without which a hand could be left with no lead.
    pub const fn without(self, kind: Kind) -> Self {
        assert!(!matches!(kind, Kind::Single), "singles cannot be banned");
        Self { banned_kinds: self.banned_kinds | 1 << kind as u16, ..self }
    }

    /// Sets how many times a bomb, and the rocket, double the score.
    pub const fn with_doublings(self, bomb_doublings: u8, rocket_doublings: u8) -> Self {
        Self { bomb_doublings, rocket_doublings, ..self }
    }

    /// The number that stands for it in storage. Classic is 0.
    pub const fn id(self) -> u32 {
        self.id as u32
    }

    /// The member of [`Ruleset::ALL`] with that id.
    pub fn from_id(id: u32) -> Option<Self> {
        Self::ALL.iter().copied().find(|ruleset| ruleset.id() == id)
    }

    /// How many play.
    #[inline]
    pub const fn seats(self) -> Seats {
        self.seats
    }

    /// The cards that are shuffled.
    #[inline]
    pub const fn deck(self) -> Cards {
        self.deck
    }

    /// How many cards each seat is dealt.
    #[inline]
    pub const fn hand_size(self) -> usize {
        self.hand_size as usize
    }

    /// How many more the landlord takes.
    #[inline]
    pub const fn kitty_size(self) -> usize {
        self.kitty_size as usize
    }

    /// Whether plays of `kind` may be made.
    #[inline]
    pub const fn allows(self, kind: Kind) -> bool {
        self.banned_kinds & 1 << kind as u16 == 0
    }

    /// Reads cards as a play of this game.
    #[inline]
    pub fn classify(self, ranks: Ranks) -> Result<Play, NotACombination> {
        let play = Play::classify(ranks)?;
        self.check(play).map(|()| play)
    }

    /// Checks that this game has such a play.
    #[inline]
    pub fn check(self, play: Play) -> Result<(), NotACombination> {
        let kind = play.combination().kind();
        if self.allows(kind) { Ok(()) } else { Err(NotACombination::Banned(kind)) }
    }

    /// Every play of this game that `hand` can make on `to_beat`, or lead when that is `None`.
    pub fn plays(self, hand: Ranks, to_beat: Option<Combination>) -> Vec<Play> {
        let mut all = Vec::new();
        self.for_each_play(hand, to_beat, |play| all.push(play));
        all
    }

    /// Visits [`Ruleset::plays`] in order, without allocating.
    #[inline]
    pub fn for_each_play(self, hand: Ranks, to_beat: Option<Combination>, mut visit: impl FnMut(Play)) {
        for_each_play(hand, to_beat, |play| {
            if self.allows(play.combination().kind()) {
                visit(play);
            }
        });
    }

    /// How many times playing `combination` doubles the score.
    #[inline]
    pub const fn doublings(self, combination: Combination) -> u8 {
        match combination.kind() {
            Kind::Bomb => self.bomb_doublings,
            Kind::Rocket => self.rocket_doublings,
            _ => 0,
        }
    }
}

impl Default for Ruleset {
    fn default() -> Self {
        Self::CLASSIC
    }
}
