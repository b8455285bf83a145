//! A record played again by the rules, move by move.

use anyhow::{Context, bail, ensure};
use ddz_game::{Deal, Event, Game, HouseRules, Move, Step};
use ddz_proto::v1::{self, r#move::Actor};
use ddz_rules::{BySeat, Cards, Outcome, Played, Seat, Selection};
use ddz_wire::decode;

use crate::language::{say, worded};

const RECORD_VERSION: i32 = 1;

/// A whole game in which every move was legal. Whether its deals came from its seeds is another question.
#[derive(Debug)]
pub struct Replay {
    pub rules: HouseRules,
    pub deals: Vec<Deal>,
    pub frames: Vec<Frame>,
    pub outcome: Outcome,
}

/// An event, and the game just after it.
#[derive(Debug)]
pub struct Frame {
    pub event: Event,
    pub game: Game,
    /// For a move, its place among the moves of its deal.
    pub index: Option<usize>,
    /// For a move, who chose it, if the record says.
    pub by: Actor,
}

impl Replay {
    pub fn of(record: &v1::GameRecord) -> anyhow::Result<Self> {
        let version = record.version;
        ensure!(
            version == RECORD_VERSION,
            say!(
                "the record has version {version}, and this ddz reads {RECORD_VERSION}",
                "记录的版本是 {version}，这个 ddz 只能读版本 {RECORD_VERSION}"
            )
        );
        let rules = decode::house_rules(
            &record.options.with_context(|| say!("the record has no options", "记录里没有房间规则"))?,
        )
        .context("options")?;
        // Where the rules draw a landlord, only the result says who it was.
        let drawn = decode::seat(
            "landlord",
            record.result.as_ref().with_context(|| say!("the record has no result", "记录里没有结算"))?.landlord,
        )?;

        let (mut deals, mut frames) = (Vec::new(), Vec::new());
        for (recorded, number) in record.deals.iter().zip(1..) {
            let played = deal(recorded, drawn).and_then(|deal| {
                deals.push(deal);
                play(&mut frames, rules, deal, &recorded.moves)
            });
            played.with_context(|| say!("deal {number}", "第 {number} 次发牌"))?;
        }
        match frames.last().map(|frame| frame.game.next_step()) {
            Some(Step::Settle(outcome)) => Ok(Self { rules, deals, frames, outcome }),
            _ => bail!(say!("the record ends before the game does", "记录在对局结束之前就中断了")),
        }
    }

    /// What each seat was left with.
    pub fn last_hands(&self) -> BySeat<Cards> {
        self.frames
            .last()
            .map(|frame| BySeat::from_fn(self.rules.seats(), |seat| frame.game.hand(seat)))
            .unwrap_or_default()
    }

    pub fn moves(&self) -> impl Iterator<Item = Move<Played>> {
        self.frames.iter().filter_map(|frame| if let Event::Acted(made) = frame.event { Some(made) } else { None })
    }
}

/// Cards that are each named with their suit.
pub fn exact_cards(field: &str, text: &str) -> anyhow::Result<Cards> {
    exact(decode::cards(field, text).map_err(worded)?).with_context(|| field.to_owned())
}

fn exact(cards: Selection) -> anyhow::Result<Cards> {
    cards.exact().with_context(|| say!("every card needs its suit", "每张牌都要写出花色"))
}

pub fn hands(texts: &[String]) -> anyhow::Result<BySeat<Cards>> {
    let count = texts.len();
    let [one, two, three] = texts else {
        bail!(say!("there must be three hands, not {count}", "应有三手牌，而不是 {count} 手"))
    };
    Ok(BySeat([exact_cards("hand 1", one)?, exact_cards("hand 2", two)?, exact_cards("hand 3", three)?]))
}

fn deal(recorded: &v1::DealRecord, drawn: Seat) -> anyhow::Result<Deal> {
    let deal = Deal::classic(hands(&recorded.hands)?, decode::seat("first_seat", recorded.first_seat)?, drawn);
    ensure!(
        exact_cards("kitty", &recorded.kitty)? == deal.kitty(),
        say!("the hands and the kitty do not make up one deck", "手牌和底牌凑不成一副牌")
    );
    Ok(deal)
}

fn play(frames: &mut Vec<Frame>, rules: HouseRules, deal: Deal, moves: &[v1::Move]) -> anyhow::Result<()> {
    let mut game = Game::checked(rules, deal)?;
    if let Some(last) = frames.last() {
        ensure!(
            matches!(last.game.next_step(), Step::Deal(_)),
            say!("the deal before it did not end with all declining", "上一次发牌并不是以都不叫结束的")
        );
        game = last.game.clone();
        game.apply(Event::Dealt(deal))?;
    }
    frames.push(Frame { event: Event::Dealt(deal), game: game.clone(), index: None, by: Actor::Unspecified });

    let mut moves = moves.iter().enumerate();
    loop {
        let (event, index, by) = if let Step::Crown(seat) = game.next_step() {
            (Event::LandlordChosen(seat), None, Actor::Unspecified)
        } else if let Some((index, made)) = moves.next() {
            let number = index + 1;
            (
                Event::Acted(judge(&game, made).with_context(|| say!("move {number}", "第 {number} 步"))?),
                Some(index),
                made.by(),
            )
        } else {
            return Ok(());
        };
        game.apply(event)?;
        frames.push(Frame { event, game: game.clone(), index, by });
    }
}

fn judge(game: &Game, made: &v1::Move) -> anyhow::Result<Move<Played>> {
    let seat = decode::seat("seat", made.seat).map_err(worded)?;
    let action = decode::action(made.action.as_ref(), game.progress().rules().ruleset).map_err(worded)?;
    action.try_map(exact)?;
    ensure!(game.progress().may_act(seat), say!("it was not seat {seat}'s turn", "当时没有轮到 {seat} 号位"));
    game.check(seat, action)
        .map_err(worded)
        .with_context(|| say!("seat {seat} broke the rules", "{seat} 号位违反了规则"))
}
