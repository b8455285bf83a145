//! Decides what happens at a table. Nothing is final until the draft has been stored.

use std::sync::Arc;

use ddz_game::{Action, Corrupt, Deal, Game, Illegal, Move, Phase, Seed, Step, deal_seed};
use ddz_rules::{BySeat, Cards, Outcome, Seat, Selection};
use ddz_wire::Refusal;
use uuid::Uuid;

use super::event::{Actor, Event, Millis, Person, SeatResult, Settlement, Trustee, Who};
use super::room::{Occupant, Room};
use super::{Entry, History, Settings, Table};
use crate::refusals;

const TIMEOUTS_BEFORE_TRUSTEE: u8 = 2;
const TRUSTEE_MARGIN: u32 = 2048;
const QUICK_MATCH_READY_MS: Millis = 5000;

/// The time, the chance and the limits that a table cannot supply itself.
pub(crate) trait World {
    fn now(&self) -> Millis;
    fn server_seed(&self) -> Seed;
    fn game_id(&self) -> Uuid;
    fn chat_bytes_per_game(&self) -> u32;
}

/// What a player can ask of a table.
#[derive(Clone, Debug)]
pub(crate) enum Command {
    Sit(Arc<Person>),
    Leave,
    AddBot,
    RemoveBot(Option<Seat>),
    /// With entropy to get ready, and without to stop being so.
    Ready(Option<Arc<str>>),
    Trustee(bool),
    Chat(Arc<str>),
    Act {
        action: Action<Selection>,
        turn: Option<u64>,
    },
}

/// A table to open.
#[derive(Clone, Debug)]
pub(crate) struct Founding {
    pub settings: Settings,
    pub public: bool,
    /// Whether the people come from the quick-match queue.
    pub matched: bool,
    /// Each person, and whether they start ready.
    pub people: Vec<(Arc<Person>, bool)>,
    pub bots: usize,
}

/// Events on top of a history, and the table that they lead to.
pub(crate) struct Draft<'a> {
    history: &'a History,
    world: &'a dyn World,
    table: Table,
    entries: Vec<Entry>,
}

impl Founding {
    pub fn open(&self, id: Uuid, code: &str, world: &dyn World) -> Result<History, Refusal> {
        let mut history = History::new(Room {
            id,
            code: code.into(),
            public: self.public,
            ranked: self.matched && self.bots == 0,
            settings: self.settings,
            seq: 0,
            seats: BySeat::default(),
            server_seed: Seed::default(),
            games_played: 0,
            last_result: None,
            starts_at: self.matched.then(|| world.now() + QUICK_MATCH_READY_MS),
            in_game: false,
            closed: false,
        });
        let mut draft = Draft::new(&history, world);
        draft.emit(Event::Committed(Box::new(world.server_seed())))?;
        for (person, _) in &self.people {
            draft.seat(Who::Person(person.clone()))?;
        }
        for _ in 0..self.bots {
            draft.seat(Who::Bot)?;
        }
        for (seat, _) in Seat::ALL.into_iter().zip(&self.people).filter(|(_, (_, ready))| *ready) {
            draft.emit(Event::Ready { seat, entropy: Some("".into()) })?;
        }
        let (entries, table) = draft.finish()?;
        history.extend(entries, table);
        Ok(history)
    }
}

impl<'a> Draft<'a> {
    pub(super) fn new(history: &'a History, world: &'a dyn World) -> Self {
        Self { history, world, table: history.table().clone(), entries: Vec::new() }
    }

    /// Carries out a player's command, and gives the seq that answers it.
    pub fn command(&mut self, player: Uuid, command: Command) -> Result<u64, Refusal> {
        let room = &self.table.room;
        let unchanged = Ok(room.seq);
        let Some((seat, occupant)) = room.seat_of(player) else {
            return match command {
                Command::Sit(person) => self.seat(Who::Person(person)),
                _ => Err(refusals::not_at_table()),
            };
        };
        let allowance = self.world.chat_bytes_per_game();
        let spent = if room.in_game { occupant.asides } else { 0 };
        let over_allowance = || Err(refusals::limit("chat-bytes-per-game", allowance));
        match command {
            Command::Sit(_) => unchanged,
            Command::Leave => self.emit(Event::Left { seat, timed_out: false }),
            Command::AddBot => self.seat(Who::Bot),
            Command::RemoveBot(_) if room.in_game => Err(refusals::game_running()),
            Command::RemoveBot(wanted) => {
                let bots = room.occupants().filter(|(_, occupant)| occupant.who == Who::Bot).map(|(seat, _)| seat);
                let seat = bots.filter(|&seat| wanted.is_none_or(|wanted| wanted == seat)).last();
                self.emit(Event::Left { seat: seat.ok_or_else(refusals::no_such_bot)?, timed_out: false })
            }
            // A repeat, or a plain `ready` that adds nothing to one already given.
            Command::Ready(entropy) if entropy == occupant.entropy => unchanged,
            Command::Ready(Some(entropy)) if entropy.is_empty() && occupant.is_ready() => unchanged,
            Command::Ready(_) if room.in_game => Err(refusals::game_running()),
            Command::Ready(entropy) => {
                let imposed = occupant.trustee == Trustee::Imposed;
                let seq = self.emit(Event::Ready { seat, entropy })?;
                if imposed {
                    self.emit(Event::Trustee { seat, mode: Trustee::Off })?;
                }
                Ok(seq)
            }
            Command::Trustee(true) if occupant.trustee == Trustee::Chosen => unchanged,
            Command::Trustee(false) if occupant.trustee == Trustee::Off => unchanged,
            // The margin keeps the switch working for someone who has talked up to the limit.
            Command::Trustee(true) if spent >= allowance.saturating_add(TRUSTEE_MARGIN) => over_allowance(),
            Command::Chat(_) if spent >= allowance => over_allowance(),
            Command::Trustee(on) => {
                self.emit(Event::Trustee { seat, mode: if on { Trustee::Chosen } else { Trustee::Off } })
            }
            Command::Chat(text) => self.emit(Event::Chatted { seat, text }),
            Command::Act { action, turn: Some(turn) } if !self.is_open(seat, turn) => {
                let anothers = Seat::ALL.into_iter().any(|other| self.is_open(other, turn));
                if anothers && self.table.turns[seat].is_none() {
                    return Err(Illegal::NotYourTurn.into());
                }
                self.history.repeat(player, turn, action).ok_or_else(refusals::stale_turn)
            }
            Command::Act { action, .. } => {
                let on_trustee = occupant.trustee != Trustee::Off;
                let seq = self.act(seat, action, Actor::Player)?;
                if on_trustee {
                    self.emit(Event::Trustee { seat, mode: Trustee::Off })?;
                }
                Ok(seq)
            }
        }
    }

    /// Plays a bot's answer to `turn`. It does nothing if the turn has passed or the player has taken the seat back.
    pub fn bot_move(&mut self, seat: Seat, turn: u64, action: Action) -> Result<(), Refusal> {
        if self.is_open(seat, turn) && self.table.is_automated(seat) {
            self.act(seat, action.into(), Actor::Bot)?;
        }
        Ok(())
    }

    /// Acts for a seat whose clock has run out.
    pub fn time_out(&mut self, seat: Seat) -> Result<(), Refusal> {
        self.act(seat, self.game()?.view(seat).timeout_action().into(), Actor::Clock)?;
        if self.table.room.seats[seat].as_ref().is_some_and(|held| held.timeouts_in_a_row >= TIMEOUTS_BEFORE_TRUSTEE) {
            self.emit(Event::Trustee { seat, mode: Trustee::Imposed })?;
        }
        Ok(())
    }

    /// Gives each person their whole turn again, for time that the server was away. One on trustee may yet take it.
    pub fn extend_turns(&mut self) -> Result<(), Refusal> {
        for (seat, _) in self.table.open_turns() {
            if self.table.room.people().any(|(_, held, _)| held == seat) {
                self.emit(Event::Extended { seat, deadline: self.deadline() })?;
            }
        }
        Ok(())
    }

    pub fn set_offline(&mut self, seat: Seat, offline: bool) -> Result<(), Refusal> {
        self.emit(Event::Presence { seat, offline }).map(drop)
    }

    /// Frees the seat of somebody who has stayed away.
    pub fn evict(&mut self, seat: Seat) -> Result<(), Refusal> {
        self.emit(Event::Left { seat, timed_out: true }).map(drop)
    }

    /// Stops waiting for the people of a quick match.
    pub fn ready_everyone(&mut self) -> Result<(), Refusal> {
        let slow = self.table.room.occupants().filter(|(_, occupant)| !occupant.is_ready());
        for seat in slow.map(|(seat, _)| seat).collect::<Vec<_>>() {
            self.emit(Event::Ready { seat, entropy: Some("".into()) })?;
        }
        Ok(())
    }

    /// Adds all that follows by itself, up to the next point where somebody has to act.
    pub(super) fn finish(mut self) -> Result<(Vec<Entry>, Table), Refusal> {
        while let Some(event) = self.next_event()? {
            let settles = matches!(event, Event::Settled(_));
            self.emit(event)?;
            if settles {
                self.emit(Event::Committed(Box::new(self.world.server_seed())))?;
            }
        }
        Ok((self.entries, self.table))
    }

    fn next_event(&self) -> Result<Option<Event>, Refusal> {
        let Table { room, game, turns } = &self.table;
        let Some(game) = game else {
            let all_ready = room.seats.0.iter().all(|seat| seat.as_ref().is_some_and(Occupant::is_ready));
            return Ok(match room.people().next() {
                None => (!room.closed).then_some(Event::Closed),
                Some(_) => all_ready.then(|| self.deal(1)),
            });
        };
        Ok(match game.next_step() {
            Step::Deal(number) => Some(self.deal(number)),
            Step::Crown(seat) => Some(Event::LandlordChosen(seat)),
            Step::Settle(outcome) => Some(Event::Settled(Arc::new(self.settlement(game, outcome)?))),
            Step::Wait(_) => {
                let due = Seat::ALL.into_iter().find(|&seat| turns[seat].is_none() && game.progress().may_act(seat));
                due.map(|seat| Event::TurnStarted { seat, deadline: self.deadline(), seconds: room.turn_seconds() })
            }
        })
    }

    fn deal(&self, number: u8) -> Event {
        let room = &self.table.room;
        let seed = deal_seed(&room.server_seed, room.entropy(), number);
        Event::Dealt(Box::new(Deal::shuffled(&seed, room.settings.rules.bidding)))
    }

    fn settlement(&self, game: &Game, outcome: Outcome) -> Result<Settlement, Refusal> {
        let room = &self.table.room;
        let score = outcome.score().map_err(refusals::internal)?;
        let moves = game.seen_by(None).moves;
        let is_bomb = |made: &&Move<Cards>| matches!(made.action.classify(), Ok(Action::Play(play)) if play.combination().kind().is_bomb());
        let seats = BySeat::from_fn(|seat| SeatResult {
            who: room.seats[seat].as_ref().map_or(Who::Bot, |occupant| occupant.who.clone()),
            delta: score.deltas[seat],
            double: outcome.doubles[seat],
            bombs: moves.iter().filter(|made| made.seat == seat).filter(is_bomb).count() as u8,
            hand: game.hand(seat),
            entropy: room.entropy()[seat].into(),
        });
        Ok(Settlement {
            game_id: self.world.game_id(),
            at: self.world.now(),
            ranked: room.ranked,
            stake: room.settings.rules.stake,
            cap: room.settings.rules.cap,
            base: outcome.base,
            robs: outcome.robs,
            spring: outcome.spring,
            multiplier: score.multiplier,
            landlord: outcome.landlord,
            landlord_won: outcome.landlord_won,
            server_seed: room.server_seed,
            deals: game.deal_number(),
            seats,
        })
    }

    fn seat(&mut self, who: Who) -> Result<u64, Refusal> {
        self.emit(Event::Seated { seat: self.table.room.free_seat().ok_or_else(refusals::table_full)?, who })
    }

    fn act(&mut self, seat: Seat, action: Action<Selection>, by: Actor) -> Result<u64, Refusal> {
        let made = self.game()?.check(seat, action)?;
        let seq = self.emit(Event::Acted { seat, action: made.action, by })?;
        if let Some(doubles) = self.game()?.progress().doubles().filter(|_| action.phase() == Phase::Doubling) {
            self.emit(Event::Doubled(doubles))?;
        }
        Ok(seq)
    }

    fn game(&self) -> Result<&Game, Refusal> {
        self.table.game.as_ref().ok_or_else(refusals::no_game)
    }

    fn is_open(&self, seat: Seat, turn: u64) -> bool {
        self.table.turns[seat].is_some_and(|open| open.seq == turn)
    }

    fn deadline(&self) -> Millis {
        self.world.now() + 1000 * Millis::from(self.table.room.turn_seconds())
    }

    pub(super) fn emit(&mut self, event: Event) -> Result<u64, Refusal> {
        self.entries.push(self.table.record(event).map_err(refusals::internal::<Corrupt>)?);
        Ok(self.table.room.seq)
    }
}
