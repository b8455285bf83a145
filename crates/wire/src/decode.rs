//! Protobuf messages from outside as game types. Whatever does not fit is refused by name.

use std::ops::RangeInclusive;

use ddz_game::{Action, AllPass, Bidding, Claim, HouseRules, Illegal, Move, Phase, View};
use ddz_proto::v1::{self, action};
use ddz_rules::{Play, Ranks, Ruleset, Seat, Selection, is_pass};

use crate::reason::Reason;
use crate::refusal::Refusal;

const DEFAULT_PAGE: i32 = 20;
const LARGEST_PAGE: i32 = 100;

/// A seat's number.
pub fn seat(field: &str, number: i32) -> Result<Seat, Refusal> {
    let seat = u32::try_from(number).ok().and_then(Seat::from_number);
    seat.ok_or_else(|| Refusal::bad_field(field, "give a seat from 1 to 3", "座位号应为 1 到 3"))
}

/// A seat's number, or 0 for none.
pub fn optional_seat(field: &str, number: i32) -> Result<Option<Seat>, Refusal> {
    (number != 0).then(|| seat(field, number)).transpose()
}

/// Cards the way people type them.
pub fn cards(field: &str, text: &str) -> Result<Selection, Refusal> {
    text.parse::<Selection>().map_err(|error| Refusal::from(error).in_field(field))
}

/// A number that must lie in `range`.
pub fn within(field: &str, value: i32, range: RangeInclusive<i32>) -> Result<u32, Refusal> {
    let (low, high) = (range.start(), range.end());
    u32::try_from(value).ok().filter(|_| range.contains(&value)).ok_or_else(|| {
        let english = format!("give a number from {low} to {high}, not {value}");
        Refusal::bad_field(field, english, format!("应为 {low} 到 {high}，不能是 {value}"))
    })
}

/// The value of an enum field.
pub fn known<E: TryFrom<i32>>(field: &str, value: i32) -> Result<E, Refusal> {
    E::try_from(value).map_err(|_| {
        let english = format!("{value} is not one of its values; see the enum's description");
        Refusal::bad_field(field, english, format!("{value} 不是可选的值；请查看该枚举的说明"))
    })
}

/// A page size: 20 for 0, and 100 at the most.
pub fn page_size(requested: i32) -> Result<u32, Refusal> {
    let size = if requested == 0 { DEFAULT_PAGE } else { requested.min(LARGEST_PAGE) };
    within("page_size", size, 0..=LARGEST_PAGE)
}

/// An action as requested. Whether it is legal is the game's to say.
pub fn action(action: Option<&v1::Action>) -> Result<Action<Selection>, Refusal> {
    // Out of range either way, so that the game refuses it with its own reason.
    let small = |number: i32| u8::try_from(number).unwrap_or(u8::MAX);
    match action.and_then(|action| action.kind.as_ref()) {
        Some(action::Kind::Bid(points)) => Ok(Action::Bid(small(*points))),
        Some(action::Kind::Rob(wanted)) => Ok(Action::Rob(*wanted)),
        Some(action::Kind::Doubling(factor)) => Ok(Action::Double(small(*factor))),
        Some(action::Kind::Play(text)) if is_pass(text) => Ok(Action::Pass),
        Some(action::Kind::Play(text)) => match text.parse::<Selection>()? {
            nothing if nothing.ranks().is_empty() => {
                Err(Refusal::new(Reason::BadCards, "name some cards, or say pass", "请写出要出的牌，或者“不出”"))
            }
            selection => Ok(Action::Play(selection)),
        },
        None => Err(Refusal::bad_field(
            "action",
            "give one of bid, rob, doubling and play",
            "请给出 bid、rob、doubling、play 之一",
        )),
    }
}

/// The options that change the game itself.
pub fn house_rules(options: &v1::Options) -> Result<HouseRules, Refusal> {
    let read = || -> Result<HouseRules, Refusal> {
        let bidding = match known("bidding", options.bidding.unwrap_or_default())? {
            v1::Bidding::Unspecified | v1::Bidding::Points => Bidding::Points,
            v1::Bidding::Rob => Bidding::Rob,
            v1::Bidding::Random => Bidding::Random,
        };
        let all_pass = match known("all_pass", options.all_pass.unwrap_or_default())? {
            v1::AllPass::Unspecified | v1::AllPass::Redeal => AllPass::Redeal,
            v1::AllPass::RandomLandlord => AllPass::RandomLandlord,
        };
        let added = [options.no_shuffle(), options.chains(), options.loose_kickers(), options.open_hands()];
        if options.variant.unwrap_or_default() > 1 || added.contains(&true) || options.must_call() {
            return Err(Refusal::bad_field(
                "options",
                "this server plays only the classic game",
                "本服务器只有经典玩法",
            ));
        }
        let stake = within("stake", options.stake.unwrap_or(1), 1..=HouseRules::MAX_STAKE as i32)?;
        // 0 means no cap, as it does in a result and in `Score`.
        let cap = Some(within("cap", options.cap.unwrap_or(0), 0..=i32::MAX)?).filter(|&cap| cap > 0);
        Ok(HouseRules { ruleset: Ruleset::CLASSIC, bidding, all_pass, doubling: options.doubling(), stake, cap })
    };
    read().map_err(|refusal| refusal.with_reason(Reason::BadOption))
}

/// A seat's view, if a game can reach it. Rules that `options` leaves out are inferred from the rest.
pub fn view(view: &v1::SeatView) -> Result<View, Refusal> {
    let phase = match known("view.phase", view.phase)? {
        v1::Phase::Bidding => Phase::Bidding,
        v1::Phase::Doubling => Phase::Doubling,
        v1::Phase::Playing => Phase::Playing,
        v1::Phase::Unspecified | v1::Phase::Waiting | v1::Phase::Settling => {
            let english = "give PHASE_BIDDING, PHASE_DOUBLING or PHASE_PLAYING";
            return Err(Refusal::bad_field(
                "view.phase",
                english,
                "应为 PHASE_BIDDING、PHASE_DOUBLING 或 PHASE_PLAYING",
            ));
        }
    };
    let kitty = cards("view.kitty", &view.kitty)?.ranks();
    let moves = view.moves.iter().enumerate().map(|(index, made)| {
        played_move(made).map_err(|refusal| {
            let reason = if refusal.reason() == Reason::BadCards { Reason::BadCards } else { Reason::BadView };
            refusal.in_field(&format!("view.moves[{index}]")).with_reason(reason)
        })
    });
    let moves = moves.collect::<Result<Vec<_>, _>>()?;
    let claim = Claim {
        rules: implied_rules(&view.options.unwrap_or_default(), phase, kitty, &moves)?,
        seat: seat("view.seat", view.seat)?,
        phase,
        hand: cards("view.hand", &view.hand)?.ranks(),
        landlord: optional_seat("view.landlord", view.landlord)?,
        kitty,
        moves,
    };
    Ok(View::try_from(claim)?)
}

fn played_move(made: &v1::Move) -> Result<Move, Refusal> {
    let action = action(made.action.as_ref())?.try_map(|cards| Play::classify(cards.ranks())).map_err(Illegal::from)?;
    Ok(Move { seat: seat("seat", made.seat)?, action })
}

fn implied_rules(options: &v1::Options, phase: Phase, kitty: Ranks, moves: &[Move]) -> Result<HouseRules, Refusal> {
    let mut rules = house_rules(options)?;
    if options.bidding() == v1::Bidding::Unspecified {
        rules.bidding = match moves.first().map(|made| made.action) {
            Some(Action::Bid(_)) => Bidding::Points,
            Some(Action::Rob(_)) => Bidding::Rob,
            _ if phase > Phase::Bidding && kitty.is_empty() => Bidding::Random,
            _ => Bidding::Points,
        };
    }
    if options.doubling.is_none() {
        rules.doubling = phase == Phase::Doubling || moves.iter().any(|made| made.action.phase() == Phase::Doubling);
    }
    Ok(rules)
}
