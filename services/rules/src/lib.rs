//! The rules service: the rules library, offered to clients over gRPC. It keeps no state.

use ddz_game::{Action, Illegal};
use ddz_proto::v1::check_play_response::Verdict;
use ddz_proto::v1::rules_service_server::{RulesService, RulesServiceServer};
use ddz_proto::v1::{self, action};
use ddz_rules::{BySeat, Combination, Outcome, Play, Selection, for_each_play, is_pass};
use ddz_wire::{Language, Reason, Refusal, decode, encode};
use tonic::{Request, Response, Status};

/// The rules service.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rules;

impl Rules {
    /// The public `RulesService`.
    pub fn server(self) -> RulesServiceServer<Self> {
        RulesServiceServer::new(self)
    }
}

#[tonic::async_trait]
impl RulesService for Rules {
    async fn check_play(
        &self,
        request: Request<v1::CheckPlayRequest>,
    ) -> Result<Response<v1::CheckPlayResponse>, Status> {
        let language = Language::of_request(&request);
        reply(check_play(request.into_inner(), language), language)
    }

    async fn list_plays(
        &self,
        request: Request<v1::ListPlaysRequest>,
    ) -> Result<Response<v1::ListPlaysResponse>, Status> {
        reply(list_plays(request.get_ref()), Language::of_request(&request))
    }

    async fn score(&self, request: Request<v1::ScoreRequest>) -> Result<Response<v1::ScoreResponse>, Status> {
        reply(score(request.get_ref()), Language::of_request(&request))
    }
}

fn reply<T>(result: Result<T, Refusal>, language: Language) -> Result<Response<T>, Status> {
    result.map(Response::new).map_err(|refusal| refusal.status(language))
}

/// A request that cannot be read is an error. A play that can be read gets a verdict, legal or not.
fn check_play(request: v1::CheckPlayRequest, language: Language) -> Result<v1::CheckPlayResponse, Refusal> {
    let play = v1::Action { kind: Some(action::Kind::Play(request.cards)), ..Default::default() };
    let play = decode::action(Some(&play)).map_err(|refusal| refusal.in_field("cards"))?;
    let to_beat = play_on_table(request.to_beat.as_deref())?;
    let hand = request.hand.map(|hand| decode::cards("hand", &hand)).transpose()?;
    let verdict = match judge(play, to_beat, hand) {
        Ok(combination) => combination.map(encode::combination).map(Verdict::Combination),
        Err(illegal) => Some(Verdict::Refusal(Refusal::from(illegal).reply(language))),
    };
    Ok(v1::CheckPlayResponse { verdict, ..Default::default() })
}

/// What a play forms, or `None` for a legal pass. Faults are found in the same order as at a table.
fn judge(
    play: Action<Selection>,
    to_beat: Option<Combination>,
    hand: Option<Selection>,
) -> Result<Option<Combination>, Illegal> {
    let Action::Play(cards) = play else {
        return to_beat.map(|_| None).ok_or(Illegal::MustLead);
    };
    if let Some(hand) = hand {
        cards.check_within(hand)?;
    }
    let combination = Play::classify(cards.ranks())?.combination();
    if let Some(to_beat) = to_beat {
        combination.check_beats(to_beat)?;
    }
    Ok(Some(combination))
}

/// Empty text is a lead too, so that a view's `to_beat` can be passed on as it is.
fn play_on_table(text: Option<&str>) -> Result<Option<Combination>, Refusal> {
    let ranks = decode::cards("to_beat", text.filter(|text| !is_pass(text)).unwrap_or_default())?.ranks();
    let play = (!ranks.is_empty()).then(|| Play::classify(ranks)).transpose();
    Ok(play.map_err(|error| Refusal::from(error).in_field("to_beat"))?.map(Play::combination))
}

fn list_plays(request: &v1::ListPlaysRequest) -> Result<v1::ListPlaysResponse, Refusal> {
    let hand = decode::cards("hand", &request.hand)?.ranks();
    let mut plays = Vec::new();
    for_each_play(hand, play_on_table(request.to_beat.as_deref())?, |play| plays.push(play.to_string()));
    Ok(v1::ListPlaysResponse { plays })
}

fn score(request: &v1::ScoreRequest) -> Result<v1::ScoreResponse, Refusal> {
    let outcome = Outcome {
        base: at_least("base", request.base, 1)?,
        robs: at_least("robs", request.robs.into(), 0)?,
        bombs: at_least("bombs", request.bombs.into(), 0)?,
        spring: request.spring,
        cap: Some(at_least("cap", request.cap, 0)?).filter(|&cap| cap > 0),
        landlord: decode::seat("landlord", request.landlord)?,
        landlord_won: request.landlord_won,
        doubles: doubles(&request.doubles)?,
    };
    let score = outcome.score().map_err(|overflow| {
        let english = format!("{overflow}; give a lower base, or fewer robs and bombs");
        Refusal::new(Reason::BadRequest, english, "分数超出了 64 位整数；请减小底分、抢地主次数或炸弹数")
    })?;
    Ok(v1::ScoreResponse { multiplier: score.multiplier, deltas: score.deltas.into_vec() })
}

fn at_least<T: TryFrom<i64>>(field: &str, value: i64, least: i64) -> Result<T, Refusal> {
    T::try_from(value).ok().filter(|_| value >= least).ok_or_else(|| {
        let english = format!("give a number from {least} up, not {value}");
        Refusal::bad_field(field, english, format!("应不小于 {least}，不能是 {value}"))
    })
}

fn doubles(factors: &[i32]) -> Result<BySeat<u8>, Refusal> {
    match *factors {
        [] => Ok(BySeat([1; 3])),
        [one @ (1 | 2 | 4), two @ (1 | 2 | 4), three @ (1 | 2 | 4)] => Ok(BySeat([one as u8, two as u8, three as u8])),
        [_, _, _] => Err(Refusal::from(Illegal::BadDouble).in_field("doubles")),
        _ => Err(Refusal::bad_field(
            "doubles",
            "give one factor for each of the three seats, or none",
            "请给出三个座位的加倍，或者都不给",
        )),
    }
}
