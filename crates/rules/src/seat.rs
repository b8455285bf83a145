use std::fmt;

/// A place at the table. Play goes up by number, and from the last seat back to 1.
///
/// [`Seat::ALL`], [`Seat::from_number`], [`Seat::next`] and [`Seat::previous`] are for a table of three.
/// Code that serves every ruleset asks [`Seats`] instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Seat {
    /// Seat 1.
    One,
    /// Seat 2.
    Two,
    /// Seat 3.
    Three,
    /// Seat 4.
    Four,
}

const IN_ORDER: [Seat; 4] = [Seat::One, Seat::Two, Seat::Three, Seat::Four];

impl Seat {
    /// The seats of a table of three, in playing order.
    pub const ALL: [Self; 3] = [Self::One, Self::Two, Self::Three];

    /// The seat with that number at a table of three.
    pub fn from_number(number: u32) -> Option<Self> {
        Seats::Three.seat(number)
    }

    /// The inverse of [`Seat::index`].
    #[inline]
    pub fn from_index(index: usize) -> Option<Self> {
        IN_ORDER.get(index).copied()
    }

    /// 1 to 4.
    #[inline]
    pub const fn number(self) -> u32 {
        self as u32 + 1
    }

    /// 0 to 3.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The seat that plays after this one at a table of three.
    #[inline]
    pub const fn next(self) -> Self {
        Seats::Three.after(self)
    }

    /// The seat that plays before this one at a table of three.
    #[inline]
    pub const fn previous(self) -> Self {
        Seats::Three.before(self)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// How many seats a table has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Seats {
    /// A landlord and one farmer.
    Two = 2,
    /// A landlord and two farmers.
    #[default]
    Three = 3,
    /// A landlord and three farmers.
    Four = 4,
}

impl Seats {
    /// That many seats, if it is 2, 3 or 4.
    pub fn new(count: usize) -> Option<Self> {
        [Self::Two, Self::Three, Self::Four].into_iter().find(|seats| seats.count() == count)
    }

    /// 2, 3 or 4.
    #[inline]
    pub const fn count(self) -> usize {
        self as usize
    }

    /// The seats in playing order.
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = Seat> + DoubleEndedIterator + Clone {
        IN_ORDER[..self.count()].iter().copied()
    }

    /// Whether the table has `seat`.
    #[inline]
    pub const fn contains(self, seat: Seat) -> bool {
        seat.index() < self.count()
    }

    /// The seat with that number, if the table has it.
    pub fn seat(self, number: u32) -> Option<Seat> {
        self.iter().find(|seat| seat.number() == number)
    }

    /// The seat that plays after `seat`.
    #[inline]
    pub const fn after(self, seat: Seat) -> Seat {
        if seat.index() + 1 < self.count() { IN_ORDER[seat.index() + 1] } else { Seat::One }
    }

    /// The seat that plays before `seat`.
    #[inline]
    pub const fn before(self, seat: Seat) -> Seat {
        IN_ORDER[if seat.index() == 0 { self.count() } else { seat.index() } - 1]
    }

    /// Every seat but `seat`, in the order in which they play after it.
    #[inline]
    pub fn others(self, seat: Seat) -> impl Iterator<Item = Seat> + Clone {
        (1..self.count()).map(move |steps| IN_ORDER[(seat.index() + steps) % self.count()])
    }
}
