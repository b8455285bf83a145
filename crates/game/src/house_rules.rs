use ddz_rules::{Ruleset, Seats};

/// How the landlord is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bidding {
    /// 叫分: one turn each to bid 1 to 3.
    #[default]
    Points,
    /// 抢地主: call, then rob. Each rob doubles.
    Rob,
    /// No auction. The kitty is dealt out too: 18 cards each in the classic game.
    Random,
}

/// What happens when nobody wants to be landlord.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AllPass {
    /// Deal again. The third deal is played by its first speaker.
    #[default]
    Redeal,
    /// A random seat is landlord at the lowest bid.
    RandomLandlord,
}

/// The options of a table that change the game itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HouseRules {
    /// Which game is played.
    pub ruleset: Ruleset,
    /// How the landlord is chosen.
    pub bidding: Bidding,
    /// What happens when everyone passes.
    pub all_pass: AllPass,
    /// Whether the seats may double before play.
    pub doubling: bool,
    /// What one point of a bid is worth.
    pub stake: u32,
    /// The most that a farmer's multiplier can be.
    pub cap: Option<u32>,
}

impl HouseRules {
    /// The highest stake that a table may set.
    pub const MAX_STAKE: u32 = 1000;
    /// The fixed rules of a ranked table.
    pub const RANKED: Self = Self {
        ruleset: Ruleset::CLASSIC,
        bidding: Bidding::Points,
        all_pass: AllPass::Redeal,
        doubling: false,
        stake: 1,
        cap: Some(64),
    };

    /// How many play.
    pub const fn seats(&self) -> Seats {
        self.ruleset.seats()
    }

    /// How many cards each seat is dealt.
    pub fn hand_size(&self) -> usize {
        match self.bidding {
            Bidding::Random => self.ruleset.hand_size() + self.ruleset.kitty_size() / self.seats().count(),
            Bidding::Points | Bidding::Rob => self.ruleset.hand_size(),
        }
    }

    /// How many more the landlord takes.
    pub fn kitty_size(&self) -> usize {
        if self.bidding == Bidding::Random { 0 } else { self.ruleset.kitty_size() }
    }
}

impl Default for HouseRules {
    fn default() -> Self {
        Self {
            ruleset: Ruleset::default(),
            bidding: Bidding::default(),
            all_pass: AllPass::default(),
            doubling: false,
            stake: 1,
            cap: None,
        }
    }
}
