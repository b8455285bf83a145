//! The errors of the rules and the game as refusals: their reasons, and their Chinese.

use ddz_game::{Bidding, Illegal, Phase, Unreachable};
use ddz_rules::{BadCards, Kind, Mismatch, NotACombination, NotInHand};

use crate::language::Language;
use crate::reason::Reason;
use crate::refusal::Refusal;

/// The Chinese name of a kind of play.
pub fn chinese_kind(kind: Kind) -> &'static str {
    match kind {
        Kind::Single => "单张",
        Kind::Pair => "对子",
        Kind::Triple => "三张",
        Kind::TripleWithSingle => "三带一",
        Kind::TripleWithPair => "三带二",
        Kind::Straight => "顺子",
        Kind::PairStraight => "连对",
        Kind::Plane => "飞机",
        Kind::PlaneWithSingles => "飞机带单",
        Kind::PlaneWithPairs => "飞机带对",
        Kind::FourWithSingles => "四带二",
        Kind::FourWithPairs => "四带两对",
        Kind::Bomb => "炸弹",
        Kind::Rocket => "王炸",
        Kind::ChainedBomb => "连炸",
    }
}

fn chinese_phase(phase: Phase) -> &'static str {
    match phase {
        Phase::Bidding => "现在是叫地主阶段",
        Phase::Doubling => "现在是加倍阶段",
        Phase::Playing => "现在是出牌阶段",
        Phase::Over => "本局已经结束",
    }
}

impl From<BadCards> for Refusal {
    fn from(error: BadCards) -> Self {
        let chinese = match &error {
            BadCards::Unknown(text) => {
                format!("{text:?} 不是牌；请用 3 到 9、T 或 10、J、Q、K、A、2，以及小王 B、大王 R")
            }
            BadCards::WhichJoker(text) => format!("“{text}”分不清大小王；小王请写 B 或“小王”，大王请写 R 或“大王”"),
            BadCards::TenOrAce => "“1”分不清是 10 还是 A；请写 T、10 或 A".to_owned(),
            BadCards::StraySuit(suit) => {
                format!("{} 没有对应的点数；花色请统一写在点数的同一侧，王不带花色", suit.symbol())
            }
            BadCards::Range => "连牌请从小写到大，两端张数相同，不带花色和王，如“3到7”或“33到55”".to_owned(),
            BadCards::Count => "张数后面请只写一个点数，如“对3”“三个3”；也可以逐张写出，如“33”".to_owned(),
            BadCards::Twice(card) => format!("{card} 写了两次；每张牌只写一次"),
            BadCards::Thrice(card) => format!("{card} 写了三次；两副牌里只有两张"),
            BadCards::TooMany(rank, most) => format!("{rank} 太多了：整副牌里只有 {most} 张"),
            BadCards::NotInDeck(rank) => format!("本玩法的牌里没有 {rank}"),
        };
        Self::new(Reason::BadCards, error.to_string(), chinese)
    }
}

impl From<NotInHand> for Refusal {
    fn from(error: NotInHand) -> Self {
        Self::new(Reason::NotInHand, error.to_string(), format!("手里缺少 {}；请从手牌中选择", error.0))
    }
}

impl From<NotACombination> for Refusal {
    fn from(error: NotACombination) -> Self {
        use NotACombination::*;
        let chinese = match error {
            Empty => "请至少选一张牌".to_owned(),
            TooMany => "一手牌最多 20 张".to_owned(),
            PastAce(rank, kind) => format!("{rank} 不能放进{}；最大只能连到 A", chinese_kind(kind)),
            TooShort(kind, least) => format!("{}至少要 {least} 个连续的点数", chinese_kind(kind)),
            Gap(kind, rank) => format!("{}的点数必须连续，缺少 {rank}", chinese_kind(kind)),
            JokersAsKickers => "大小王不能同时当带牌；请留下一张".to_owned(),
            SplitFour(rank) => format!("四张 {rank} 只能作炸弹或四带二，不能在一手里拆开或当带牌"),
            TripleKickers => "每个三张只能带一张单牌或一个对子，且带法一致，也可以不带".to_owned(),
            FourKickers => "四张可以单出，也可以带两张单牌或两个对子".to_owned(),
            Banned(kind) => format!("本玩法没有{}；请换一种牌型", chinese_kind(kind)),
            UnequalJokers => "两副牌时，四张王才是王炸，两张相同的王是对子".to_owned(),
            PairKickers => "两副牌时，每个三张只能带一个对子或不带；各对点数不同，且不能带四张王".to_owned(),
            NoReading => "无论癞子当作什么，这些牌都不成牌型；癞子不能当王，单出三张以内时只算本身".to_owned(),
            Shapeless => "这些牌不成牌型；请出相同点数的牌、连牌，或三带、四带".to_owned(),
        };
        Self::new(Reason::NotACombination, error.to_string(), chinese)
    }
}

impl From<Mismatch> for Refusal {
    fn from(error: Mismatch) -> Self {
        let chinese = match error {
            Mismatch::Rocket => "王炸最大，只能不出".to_owned(),
            Mismatch::Kind { played, needed } => {
                format!("{0}压不过{1}；请出更大的{1}，或者不出", chinese_kind(played), chinese_kind(needed))
            }
            Mismatch::Length { kind, needed } => {
                format!("要压的{}连了 {needed} 个点数；请出一样长的，或者不出", chinese_kind(kind))
            }
            Mismatch::WeakerBomb => {
                "炸弹先比张数，再比软炸、硬炸、纯癞子炸，最后比点数；请出更大的炸弹，或者不出".to_owned()
            }
            Mismatch::TooLow { kind, rank } => format!("请出比 {rank} 大的{}，或者不出", chinese_kind(kind)),
        };
        Self::new(Reason::DoesNotBeat, error.to_string(), chinese)
    }
}

impl From<Illegal> for Refusal {
    fn from(error: Illegal) -> Self {
        let english = error.to_string();
        let (reason, chinese) = match error {
            Illegal::NotInHand(cause) => return cause.into(),
            Illegal::NotACombination(cause) => return cause.into(),
            Illegal::DoesNotBeat(cause) => return cause.into(),
            Illegal::NotYourTurn => (Reason::NotYourTurn, "还没轮到你，请稍等".to_owned()),
            Illegal::WrongPhase(phase) => (Reason::WrongPhase, format!("{}，请换一种操作", chinese_phase(phase))),
            Illegal::WrongAuction(Bidding::Rob) => {
                (Reason::BadBid, "本桌是抢地主；请发送 rob: true 或 false".to_owned())
            }
            Illegal::WrongAuction(_) => (Reason::BadBid, "本桌是叫分；请发送 bid: 0 到 3".to_owned()),
            Illegal::BadBid { highest } => (Reason::BadBid, format!("叫分要高于 {highest} 且不超过 3；不叫请用 0")),
            Illegal::BadReading(cause) => {
                (Reason::BadReading, format!("{} 不能当作 {}；请换一种读法，或不指定", cause.cards, cause.named))
            }
            Illegal::MustCall => (Reason::BadBid, "本桌规定：持有全部王或全部 2 时，若还没人叫，就必须叫".to_owned()),
            Illegal::CannotOpen => {
                (Reason::CannotOpen, "只有允许明牌的牌桌才能明牌：在准备时，或在地主第一次出牌时".to_owned())
            }
            Illegal::BadDouble => (Reason::BadDoubling, "加倍只能选 1、2 或 4".to_owned()),
            Illegal::MustLead => (Reason::MustLead, "轮到你先出，不能不出；请出任意牌型".to_owned()),
        };
        Self::new(reason, english, chinese)
    }
}

impl From<Unreachable> for Refusal {
    fn from(error: Unreachable) -> Self {
        let chinese = match &error {
            Unreachable::Move(number, illegal) => {
                format!("第 {number} 步不合规则：{}", Self::from(illegal.clone()).message(Language::Chinese))
            }
            Unreachable::Landlord => "地主与叫地主的过程不符".to_owned(),
            Unreachable::Phase(phase) => format!("阶段与各步不符；按各步推算，{}", chinese_phase(*phase)),
            Unreachable::HandSize(size) => format!("这些步之后，手牌应有 {size} 张"),
            Unreachable::TooManyCards => "手牌和已出的牌中，某个点数超过了整副牌的张数".to_owned(),
            Unreachable::Seat(seat) => format!("本玩法没有 {seat} 号座位"),
            Unreachable::Wilds(count) => format!("此阶段的视图应给出 {count} 个癞子点数"),
            Unreachable::OpenHand(seat) => format!("{seat} 号座位的明牌与玩法、各步或其他牌不符"),
            Unreachable::Kitty(size) => format!("底牌应是地主已拿走的 {size} 张牌"),
        };
        Self::new(Reason::BadView, error.to_string(), chinese)
    }
}
