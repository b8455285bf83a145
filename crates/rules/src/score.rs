use thiserror::Error;

use crate::by_seat::BySeat;
use crate::seat::Seat;

/// The facts of a finished game that decide its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The stake times the bid.
    pub base: u64,
    /// How often the landlord's place was robbed.
    pub robs: u32,
    /// How many times bombs and the rocket doubled the score. In the classic game, how many were played.
    pub bombs: u32,
    /// What open hands multiply the score by; 1 if none was open.
    pub open_factor: u8,
    /// Whether there was a spring or an anti-spring.
    pub spring: bool,
    /// The most that a farmer's multiplier can be.
    pub cap: Option<u64>,
    /// Who was landlord.
    pub landlord: Seat,
    /// Whether the landlord went out first.
    pub landlord_won: bool,
    /// Each seat's own factor: 1, 2 or 4. Every seat here but the landlord's is a farmer.
    pub doubles: BySeat<u8>,
}

/// What a game pays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    /// The shared multiplier, before the seats' own doubles and the cap.
    pub multiplier: i64,
    /// What each seat wins or loses. They sum to zero.
    pub deltas: BySeat<i64>,
}

/// A score beyond 64 bits, which no real game reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("the score does not fit in 64 bits")]
pub struct Overflow;

impl Outcome {
    /// Works out the score.
    pub fn score(&self) -> Result<Score, Overflow> {
        self.checked_score().ok_or(Overflow)
    }

    fn checked_score(&self) -> Option<Score> {
        let doublings = self.robs.checked_add(self.bombs)?.checked_add(self.spring.into())?;
        let multiplier = 2_i64.checked_pow(doublings)?.checked_mul(self.open_factor.into())?;
        let seats = self.doubles.seats();
        let mut deltas = BySeat::filled(seats, 0_i64);
        for farmer in seats.others(self.landlord) {
            let own =
                i128::from(multiplier) * i128::from(self.doubles[self.landlord]) * i128::from(self.doubles[farmer]);
            let capped = self.cap.map_or(own, |cap| own.min(cap.into()));
            let amount = i64::try_from(capped.checked_mul(self.base.into())?).ok()?;
            deltas[farmer] = if self.landlord_won { -amount } else { amount };
            deltas[self.landlord] = deltas[self.landlord].checked_sub(deltas[farmer])?;
        }
        Some(Score { multiplier, deltas })
    }
}
