//! A record played again by the rules, move by move.

use anyhow::{Context, anyhow, bail, ensure};
use ddz_game::{Action, Deal, Event, Game, HouseRules, Move, Opening, RULES_VERSION, Step};
use ddz_proto::v1::{self, r#move::Actor};
use ddz_rules::{BySeat, Cards, Outcome, Played, Ruleset, Seat, Selection};
use ddz_wire::decode;

use crate::language::{say, worded};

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
            (1..=RULES_VERSION.into()).contains(&version),
            say!(
                "the record has version {version}, and this ddz reads up to {RULES_VERSION}",
                "记录的版本是 {version}，这个 ddz 最高只能读版本 {RULES_VERSION}"
            )
        );
        let rules = decode::house_rules(
            &record.options.with_context(|| say!("the record has no options", "记录里没有房间规则"))?,
        )
        .context("options")?;
        let needed = i32::from(rules.rules_version());
        ensure!(
            version == needed,
            say!(
                "the record has version {version}, and its options make it {needed}",
                "记录的版本是 {version}，而按房间规则应为 {needed}"
            )
        );
        // Only the result says whom the rules drew as landlord, and who got ready with an open hand.
        let result = record.result.as_ref().with_context(|| say!("the record has no result", "记录里没有结算"))?;
        let drawn = decode::seat_at(rules.seats(), "landlord", result.landlord)?;
        let open_seats = open_from_the_start(rules, result)?;

        let (mut deals, mut frames) = (Vec::new(), Vec::new());
        for (recorded, number) in record.deals.iter().zip(1..) {
            let played = deal(rules, recorded, drawn).and_then(|deal| {
                deals.push(deal);
                play(&mut frames, rules, deal, &open_seats, &recorded.moves)
            });
            played.with_context(|| say!("deal {number}", "第 {number} 次发牌"))?;
        }
        match frames.last().map(|frame| frame.game.next_step()) {
            Some(Step::Settle(outcome)) => Ok(Self { rules, deals, frames, outcome }),
            _ => bail!(say!("the record ends before the game does", "记录在对局结束之前就中断了")),
        }
    }

    /// The game after its last play.
    pub fn end(&self) -> &Game {
        &self.frames.last().expect("a replay ends with a play").game
    }

    pub fn moves(&self) -> impl Iterator<Item = Move<Played>> {
        self.frames.iter().filter_map(|frame| if let Event::Acted(made) = frame.event { Some(made) } else { None })
    }
}

/// Cards that are each named with their suit.
fn exact_cards(ruleset: Ruleset, field: &str, text: &str) -> anyhow::Result<Cards> {
    exact(decode::cards_of(ruleset, field, text).map_err(worded)?).with_context(|| field.to_owned())
}

fn exact(cards: Selection) -> anyhow::Result<Cards> {
    cards.exact().with_context(|| say!("every card needs its suit", "每张牌都要写出花色"))
}

/// A hand for each seat.
pub fn hands(ruleset: Ruleset, texts: &[String]) -> anyhow::Result<BySeat<Cards>> {
    let (seats, count) = (ruleset.seats().count(), texts.len());
    ensure!(count == seats, say!("there must be {seats} hands, not {count}", "应有 {seats} 手牌，而不是 {count} 手"));
    BySeat::from_fn(ruleset.seats(), |seat| seat)
        .try_map(|seat| exact_cards(ruleset, &format!("hand {seat}"), &texts[seat.index()]))
}

fn deal(rules: HouseRules, recorded: &v1::DealRecord, drawn: Seat) -> anyhow::Result<Deal> {
    let ruleset = rules.ruleset;
    Ok(Deal {
        hands: hands(ruleset, &recorded.hands)?,
        kitty: exact_cards(ruleset, "kitty", &recorded.kitty)?,
        first: decode::seat_at(rules.seats(), "first_seat", recorded.first_seat).map_err(worded)?,
        drawn,
        wilds: decode::with_all_wilds(ruleset, "wilds", &recorded.wilds).map_err(worded)?.wilds(),
    })
}

fn open_from_the_start(rules: HouseRules, result: &v1::Settled) -> anyhow::Result<Vec<Seat>> {
    let factor = i32::from(Opening::BeforeDeal.factor());
    let scores = rules.seats().iter().zip(&result.scores);
    let seats: Vec<_> = scores.filter(|(_, score)| score.open_factor == factor).map(|(seat, _)| seat).collect();
    ensure!(
        rules.open_hands || seats.is_empty(),
        say!("a hand is open, and the rules have no open hands", "有人明牌，而房间规则不允许明牌")
    );
    Ok(seats)
}

fn play(
    frames: &mut Vec<Frame>,
    rules: HouseRules,
    deal: Deal,
    open_seats: &[Seat],
    moves: &[v1::Move],
) -> anyhow::Result<()> {
    let mut game = Game::checked(rules, deal)
        .map_err(|_| anyhow!(say!("the hands and the kitty do not fit the deck", "手牌和底牌与这副牌不符")))?;
    if let Some(last) = frames.last() {
        ensure!(
            matches!(last.game.next_step(), Step::Deal(_)),
            say!("the deal before it did not end with all declining", "上一次发牌并不是以都不叫结束的")
        );
        game = last.game.clone();
        game.apply(Event::Dealt(deal))?;
    }
    frames.push(Frame { event: Event::Dealt(deal), game: game.clone(), index: None, by: Actor::Unspecified });

    let mut advance = |game: &mut Game, event, index, by| {
        game.apply(event).map(|()| frames.push(Frame { event, game: game.clone(), index, by }))
    };
    for &seat in open_seats {
        advance(&mut game, Event::Opened(seat, Opening::BeforeDeal), None, Actor::Unspecified)?;
    }
    let mut moves = moves.iter().enumerate();
    loop {
        if let Step::Crown(seat) = game.next_step() {
            advance(&mut game, Event::LandlordChosen(seat), None, Actor::Unspecified)?;
        }
        let Some((index, made)) = moves.next() else { return Ok(()) };
        let number = index + 1;
        let (opening, judged) = judge(&game, made).with_context(|| say!("move {number}", "第 {number} 步"))?;
        if let Some(opening) = opening {
            advance(&mut game, opening, None, Actor::Unspecified)?;
        }
        advance(&mut game, Event::Acted(judged), Some(index), made.by())?;
    }
}

/// The move, after the opening of the hand if that came with it.
fn judge(game: &Game, made: &v1::Move) -> anyhow::Result<(Option<Event>, Move<Played>)> {
    let rules = game.progress().rules();
    let seat = decode::seat_at(rules.seats(), "seat", made.seat).map_err(worded)?;
    let action = decode::action(made.action.as_ref(), rules.ruleset).map_err(worded)?;
    action.try_map(exact)?;
    ensure!(game.progress().may_act(seat), say!("it was not seat {seat}'s turn", "当时没有轮到 {seat} 号位"));
    let broke_the_rules = || say!("seat {seat} broke the rules", "{seat} 号位违反了规则");
    let judged = game.check(seat, action).map_err(worded).with_context(broke_the_rules)?;
    if let (Action::Play(named), Action::Play(played)) = (action, judged.action) {
        ensure!(
            named.stands_for().is_some() || played.play().stands_for().is_none(),
            say!("a play with a wild card needs stands_for", "带癞子的出牌必须写出 stands_for")
        );
    }
    let opens = made.action.as_ref().is_some_and(|action| action.open);
    let opening = opens.then(|| game.check_opening(seat)).transpose().map_err(worded).with_context(broke_the_rules)?;
    Ok((opening.flatten(), judged))
}
