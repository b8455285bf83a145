//! Replays a finished game, to give EXPERT each seat's view at each of its turns.

use ddz_ai::Expert;
use ddz_game::{Action, Deal, Event, Game, Phase, Step, View};
use ddz_proto::v1;
use ddz_rules::{BySeat, Cards, Ruleset, Seat};
use ddz_wire::{Reason, Refusal, decode, encode};

const NEWEST_RECORD: i32 = 2;
/// At most this many moves of a game are marked.
const MOST_MARKED: usize = 3;
/// A smaller cost, in bases, may be only the noise of the estimate.
const LEAST_MARKED_COST: f64 = 0.25;

/// A play or a pass, with what its seat knew.
pub(crate) struct Turn {
    index: usize,
    view: View,
    played: Action,
}

impl Turn {
    /// `None` when the seat had no choice.
    pub fn review(&self, expert: &Expert) -> Option<v1::MoveReview> {
        expert.review(&self.view, self.played).map(|opinion| v1::MoveReview {
            index: self.index as i32,
            seat: encode::seat(self.view.seat()),
            best: Some(encode::action(opinion.best)),
            cost: (f64::from(opinion.cost) * 100.0).round() / 100.0,
            costly: false,
        })
    }
}

/// The turns of the playing phase, if the record's last deal is a legal game played to its end.
pub(crate) fn turns(record: Option<v1::GameRecord>) -> Result<Vec<Turn>, Refusal> {
    let record = record.unwrap_or_default();
    let last = record
        .deals
        .last()
        .ok_or_else(|| Refusal::bad_field("game", "give a game as GetGame returns it", "请给出 GetGame 返回的牌局"))?;
    decode::within("game.version", record.version, 1..=NEWEST_RECORD)?;
    let rules = decode::house_rules(&record.options.unwrap_or_default())?;
    if rules.ruleset != Ruleset::CLASSIC {
        let english = "EXPERT reviews only the classic game, without chains or loose kickers";
        return Err(Refusal::bad_field("game.options", english, "EXPERT 只能复盘经典玩法，且不能开启连炸或带牌不限"));
    }
    let field = format!("game.deals[{}]", record.deals.len() - 1);
    let mut game = Game::checked(rules, deal(last, &field)?).map_err(|_| bad_hands(&field))?;

    let leads = |made: &&v1::Move| {
        decode::action(made.action.as_ref(), Ruleset::CLASSIC).is_ok_and(|action| action.phase() == Phase::Playing)
    };
    let first_to_play = last.moves.iter().find(leads).and_then(|made| decode::seat("seat", made.seat).ok());
    let mut turns = Vec::new();
    for (index, made) in last.moves.iter().enumerate() {
        let turn = step(&mut game, made, first_to_play);
        let turn = turn
            .map_err(|refusal| refusal.in_field(&format!("{field}.moves[{index}]")).with_reason(Reason::BadRequest))?;
        turns.extend(turn.map(|(view, played)| Turn { index, view, played }));
    }
    if game.progress().phase() != Phase::Over {
        return Err(Refusal::bad_field(
            &field,
            "the game is not finished; give all its moves",
            "牌局尚未结束；请给出全部出牌",
        ));
    }
    Ok(turns)
}

fn deal(record: &v1::DealRecord, field: &str) -> Result<Deal, Refusal> {
    let (mut hands, mut deck) = (BySeat([Cards::EMPTY; 3]), Cards::DECK);
    let texts = <&[String; 3]>::try_from(&record.hands[..]).map_err(|_| bad_hands(field))?;
    for (hand, text) in hands.values_mut().zip(texts) {
        *hand = decode::cards(&format!("{field}.hands"), text)?.pick_from(deck).map_err(|_| bad_hands(field))?;
        deck = deck - *hand;
    }
    let first = decode::optional_seat(&format!("{field}.first_seat"), record.first_seat)?.unwrap_or(Seat::One);
    Ok(Deal::classic(hands, first, first))
}

fn bad_hands(field: &str) -> Refusal {
    Refusal::bad_field(field, "the three hands and the kitty must share out one deck", "三手牌和底牌必须正好是一副牌")
}

/// Makes one move. For a play or a pass, returns it with the view from before it.
fn step(game: &mut Game, made: &v1::Move, first_to_play: Option<Seat>) -> Result<Option<(View, Action)>, Refusal> {
    let corrupt = |_| Refusal::new(Reason::BadRequest, "the move does not fit the deal", "这一手与发牌不符");
    if let Step::Crown(_) | Step::Deal(_) = game.next_step()
        // A landlord whom no auction chose shows by leading.
        && let Some(landlord) = game.progress().auction().leader().or(first_to_play)
    {
        game.apply(Event::LandlordChosen(landlord)).map_err(corrupt)?;
    }
    let seat = decode::seat("seat", made.seat)?;
    let (view, request) = (game.view(seat), decode::action(made.action.as_ref(), Ruleset::CLASSIC)?);
    let played = view.check(request)?;
    game.apply(Event::Acted(game.check(seat, request)?)).map_err(corrupt)?;
    Ok((played.phase() == Phase::Playing).then_some((view, played)))
}

pub(crate) fn mark_costliest(reviews: &mut [v1::MoveReview]) {
    let mut by_cost: Vec<_> = reviews.iter_mut().filter(|review| review.cost >= LEAST_MARKED_COST).collect();
    by_cost.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    by_cost.into_iter().take(MOST_MARKED).for_each(|review| review.costly = true);
}
