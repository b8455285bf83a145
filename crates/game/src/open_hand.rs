use ddz_rules::Seat;

/// When a seat showed its hand to all (明牌), from the least daring up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Opening {
    /// As landlord, with the first lead.
    WithLead,
    /// Before it saw its cards.
    BeforeDeal,
}

impl Opening {
    /// What it multiplies the score by. Of several, only the largest counts.
    pub const fn factor(self) -> u8 {
        match self {
            Self::WithLead => 2,
            Self::BeforeDeal => 5,
        }
    }

    /// The inverse of [`Opening::factor`].
    pub fn with_factor(factor: i64) -> Option<Self> {
        [Self::WithLead, Self::BeforeDeal].into_iter().find(|opening| i64::from(opening.factor()) == factor)
    }
}

/// A hand that everyone may see, with or without its suits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenHand<C> {
    /// Whose it is.
    pub seat: Seat,
    /// The cards that the seat holds now.
    pub cards: C,
    /// When it was opened.
    pub opening: Opening,
}
