use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use ddz_game::Action;
use ddz_rules::{BySeat, Seat};
use ddz_wire::Refusal;
use opentelemetry::Context;
use tokio::sync::{mpsc, watch};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};
use tracing::Instrument;
use tracing_opentelemetry::OpenTelemetrySpanExt;
use uuid::Uuid;

use super::{Attendance, Request, TableHandle, Writer, caused_by};
use crate::cluster::Term;
use crate::store::tables::{self, Reseating, Write};
use crate::table::{Command, Draft, History, Millis, Table, World};

const MAILBOX: usize = 32;
const RETRY_AFTER: Duration = Duration::from_millis(250);
const AWAIT_RENEWAL: Duration = Duration::from_millis(50);
const NEVER: Duration = Duration::from_secs(24 * 3600);

/// What a table does without being asked.
#[derive(Clone, Copy, Debug)]
enum Chore {
    /// Gives the open turns back the time that a takeover cost them.
    ExtendTurns,
    TimeOut(Seat, Millis),
    StartAnyway,
    SetOffline(Seat, bool),
    Evict(Seat),
}

struct BotMove {
    seat: Seat,
    turn: u64,
    action: Action,
}

/// The owner of one table.
pub(crate) struct TableTask {
    id: Uuid,
    epoch: i64,
    term: Arc<Term>,
    writer: Writer,
    requests: mpsc::Receiver<Box<Request>>,
    history: watch::Sender<History>,
    attendance: Arc<Attendance>,
    thinking: JoinSet<BotMove>,
    /// The turn that a bot is thinking about for each seat.
    asked: BySeat<Option<u64>>,
    just_taken_over: bool,
    waiting_since: Instant,
    /// A chore or a bot's move that could not be stored is still due, and must not spin.
    retry_at: Instant,
    /// The trace of the latest request, which the bots' answers continue.
    cause: Context,
}

impl TableTask {
    pub fn new(term: Arc<Term>, writer: Writer, epoch: i64, history: History) -> (Self, TableHandle) {
        let id = history.table().room.id;
        let attendance = Arc::new(Attendance::new(term.shared.config.max_spectators));
        let (sender, requests) = mpsc::channel(MAILBOX);
        let (history, published) = watch::channel(history);
        let handle = TableHandle { requests: sender, history: published, attendance: attendance.clone() };
        let task = Self {
            id,
            epoch,
            term,
            writer,
            requests,
            history,
            attendance,
            thinking: JoinSet::new(),
            asked: BySeat::default(),
            just_taken_over: epoch > tables::FIRST_EPOCH,
            waiting_since: Instant::now(),
            retry_at: Instant::now(),
            cause: Context::new(),
        };
        task.note_seating();
        (task, handle)
    }

    /// Runs the table until it closes or the term ends.
    pub async fn run(mut self) {
        let term = self.term.clone();
        let mut ended = pin!(term.ended());
        let mut alarm = pin!(sleep(NEVER));
        while !self.history.borrow().table().room.closed && !term.has_ended() {
            self.ask_bots();
            if let Some((due, chore)) = self.next_chore() {
                let due = due.max(self.retry_at);
                if due <= Instant::now() {
                    let span = tracing::info_span!("clock", table_id = %self.id);
                    let done = self.perform(chore).instrument(span).await;
                    self.back_off_unless(done);
                    continue;
                }
                // A later chore leaves the timer alone, so that most moves cost it nothing.
                if due < alarm.deadline() {
                    alarm.as_mut().reset(due);
                }
            }
            tokio::select! {
                biased;
                () = &mut ended => break,
                Some(Ok(made)) = self.thinking.join_next() => self.play_bot(made).await,
                Some(request) = self.requests.recv() => self.answer(*request).await,
                () = self.attendance.changed.notified() => {}
                () = &mut alarm => alarm.as_mut().reset(Instant::now() + NEVER),
            }
        }
    }

    async fn answer(&mut self, Request { player, command, span, reply }: Request) {
        self.cause = span.context();
        let leaving = matches!(command, Command::Leave);
        let answer = self.change(|draft| draft.command(player, command)).instrument(span).await;
        if answer.is_ok() && !leaving {
            self.attendance.note_call(player);
        }
        _ = reply.send(answer);
    }

    async fn play_bot(&mut self, BotMove { seat, turn, action }: BotMove) {
        self.asked[seat].take_if(|asked| *asked == turn);
        let span = caused_by(tracing::info_span!("bot_move", table_id = %self.id), self.cause.clone());
        let done = self.change(|draft| draft.bot_move(seat, turn, action)).instrument(span).await;
        self.back_off_unless(done);
    }

    fn back_off_unless(&mut self, done: Result<(), Refusal>) {
        if done.is_err() {
            self.retry_at = Instant::now() + RETRY_AFTER;
        }
    }

    fn ask_bots(&mut self) {
        let history = self.history.borrow();
        let table = history.table();
        let Some(game) = &table.game else { return };
        for (seat, turn) in table.open_turns() {
            if !table.is_automated(seat) || self.asked[seat].replace(turn.seq) == Some(turn.seq) {
                continue;
            }
            let (bots, known, wire) = (self.term.shared.bots.clone(), game.view(seat), table.view(Some(seat)));
            let not_before = self.retry_at.max(Instant::now() + table.room.bot_delay());
            let span = caused_by(tracing::info_span!("ask_bot", table_id = %self.id), self.cause.clone());
            self.thinking.spawn(async move {
                let action = bots.decide(&known, wire).instrument(span).await;
                if Instant::now() < not_before {
                    sleep_until(not_before).await;
                }
                BotMove { seat, turn: turn.seq, action }
            });
        }
    }

    fn next_chore(&self) -> Option<(Instant, Chore)> {
        let (now, wall_now) = (Instant::now(), self.term.shared.world.now());
        if self.just_taken_over {
            return Some((now, Chore::ExtendTurns));
        }
        let at = |wall: Millis| now + Duration::from_millis(wall.saturating_sub(wall_now)).min(NEVER);
        let history = self.history.borrow();
        let table = history.table();
        let clocked = table.open_turns().filter(|&(seat, _)| !table.is_automated(seat));
        let clocks = clocked.map(|(seat, turn)| (at(turn.deadline), Chore::TimeOut(seat, turn.deadline)));
        let start = table.room.starts_at.map(|start| (at(start), Chore::StartAnyway));
        let presence = table.room.people().filter_map(|(player, seat, occupant)| {
            match (occupant.offline, self.attendance.gone_at(player)) {
                (false, gone) => Some((gone?, Chore::SetOffline(seat, true))),
                (true, Some(gone)) if gone <= now => {
                    let forfeit = gone.max(self.waiting_since) + self.term.shared.config.seat_timeout;
                    (!table.room.in_game).then_some((forfeit, Chore::Evict(seat)))
                }
                (true, _) => Some((now, Chore::SetOffline(seat, false))),
            }
        });
        clocks.chain(start).chain(presence).min_by_key(|&(due, _)| due)
    }

    async fn perform(&mut self, chore: Chore) -> Result<(), Refusal> {
        let steady = self.term.is_steady();
        // An outage may have just begun. Only a renewal sent after the deadline shows that the player had a way in.
        if let Chore::TimeOut(_, deadline) = chore
            && steady
            && self.term.since_renewal() > Duration::from_millis(self.term.shared.world.now().saturating_sub(deadline))
        {
            self.retry_at = Instant::now() + AWAIT_RENEWAL;
            return Ok(());
        }
        self.change(|draft| match chore {
            Chore::ExtendTurns => draft.extend_turns(),
            // The player may have been trying all along.
            Chore::TimeOut(..) if !steady => draft.extend_turns(),
            Chore::TimeOut(seat, _) => draft.time_out(seat),
            Chore::StartAnyway => draft.ready_everyone(),
            Chore::SetOffline(seat, offline) => draft.set_offline(seat, offline),
            Chore::Evict(seat) => draft.evict(seat),
        })
        .await?;
        self.just_taken_over = false;
        Ok(())
    }

    /// Drafts a change, stores it, and only then publishes it.
    async fn change<T>(&mut self, decide: impl FnOnce(&mut Draft) -> Result<T, Refusal>) -> Result<T, Refusal> {
        let (answer, change) = self.history.borrow().propose(&self.term.shared.world, decide)?;
        let Some(change) = change else { return Ok(answer) };
        let (write, reseating) = {
            let history = self.history.borrow();
            let write = Write {
                table: self.id,
                epoch: self.epoch,
                from_seq: history.table().room.seq,
                to_seq: change.table.room.seq,
                log: change.log(),
                replaces: change.replaces_log(),
                finished: change.finished(&history).map(Box::new),
            };
            (write, reseating(history.table(), &change.table).map(Box::new))
        };
        let settled = write.finished.as_ref().map(|game| game.id());
        match &reseating {
            None => self.writer.append(write).await,
            Some(reseating) => Box::pin(tables::reseat(&self.term.shared.pool, &write, reseating)).await,
        }
        .map_err(|error| self.term.explain(&error))?;

        self.history.send_modify(|history| history.commit(*change));
        if reseating.is_some() {
            self.note_seating();
        }
        if let Some(game_id) = settled {
            tracing::info!(table_id = %self.id, %game_id, "game settled");
            metrics::counter!("ddz_games_total").increment(1);
            self.waiting_since = Instant::now();
            self.term.shared.outbox.wake();
        }
        Ok(answer)
    }

    fn note_seating(&self) {
        let history = self.history.borrow();
        self.attendance.seat(history.table().room.people().map(|(player, _, occupant)| (player, occupant.offline)));
    }
}

/// How the seats change in the step from `before` to `after`, if they do.
fn reseating(before: &Table, after: &Table) -> Option<Reseating> {
    let only_at = |here: &Table, there: &Table| -> Vec<Uuid> {
        here.room.people().map(|(player, ..)| player).filter(|&player| there.room.seat_of(player).is_none()).collect()
    };
    let new = Reseating {
        seated: only_at(after, before),
        unseated: only_at(before, after),
        has_free_seat: after.room.free_seat().is_some(),
        closed: after.room.closed,
    };
    let same_people = new.seated.is_empty() && new.unseated.is_empty();
    let same_listing = new.has_free_seat == before.room.free_seat().is_some() && !new.closed;
    (!same_people || !same_listing).then_some(new)
}
