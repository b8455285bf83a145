//! The threads that bots think on, with a bounded queue for live tables and one for everyone else.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;
use std::{io, thread};

use ddz_wire::{Reason, Refusal};
use metrics::{counter, describe_gauge, describe_histogram, gauge, histogram};
use tokio::sync::oneshot;

type Job = Box<dyn FnOnce() + Send>;

/// Whose work a job is, the most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Priority {
    Live,
    Outside,
}

impl Priority {
    fn port(self) -> &'static str {
        ["internal", "public"][self as usize]
    }

    fn full(self, limit: usize) -> Refusal {
        let flag = ["bot-queue", "bot-public-queue"][self as usize];
        counter!("ddz_limited_total", "limit" => flag).increment(1);
        let english = format!("the bots are busy: {flag} is limited to {limit} waiting calls; try again shortly");
        Refusal::new(
            Reason::LimitReached,
            english,
            format!("机器人正忙：{flag} 最多允许 {limit} 个请求排队，请稍后重试"),
        )
        .with("limit", flag)
    }
}

/// Dropping it ends its threads.
pub(crate) struct Pool {
    jobs: Arc<JobQueue>,
    limits: [usize; 2],
}

#[derive(Default)]
struct JobQueue {
    queues: Mutex<Queues>,
    changed: Condvar,
}

#[derive(Default)]
struct Queues {
    by_priority: [VecDeque<Job>; 2],
    closed: bool,
}

impl Pool {
    pub fn start(threads: usize, live_limit: usize, outside_limit: usize) -> io::Result<Self> {
        describe_gauge!("ddz_bot_queued", "Bot calls that wait for a thread, by port");
        describe_histogram!("ddz_bot_wait_seconds", "How long bot calls waited for a thread, by port");
        describe_histogram!("ddz_bot_think_seconds", "How long a bot took over one position, by port");
        let pool = Self { jobs: Arc::default(), limits: [live_limit, outside_limit] };
        for _ in 0..threads {
            let jobs = pool.jobs.clone();
            thread::Builder::new().name("bot".to_owned()).spawn(move || {
                while let Some(job) = jobs.next_job() {
                    // The job's caller learns of a panic from its dropped reply, and the thread lives on.
                    let _ = catch_unwind(AssertUnwindSafe(job));
                }
            })?;
        }
        Ok(pool)
    }

    /// Queues `work` at once. If the returned future is dropped before a thread is free, the work is skipped.
    pub fn run<T: Send + 'static, Work: FnOnce() -> T + Send + 'static>(
        &self,
        priority: Priority,
        work: Work,
    ) -> impl Future<Output = Result<T, Refusal>> + use<T, Work> {
        let (reply, answer) = oneshot::channel();
        let queued = Instant::now();
        let job = move || {
            let started = Instant::now();
            gauge!("ddz_bot_queued", "port" => priority.port()).decrement(1);
            histogram!("ddz_bot_wait_seconds", "port" => priority.port()).record(started - queued);
            if !reply.is_closed() {
                let result = work();
                histogram!("ddz_bot_think_seconds", "port" => priority.port()).record(started.elapsed());
                let _ = reply.send(result);
            }
        };
        let accepted = self.enqueue(priority, Box::new(job));
        async move {
            accepted?;
            answer.await.map_err(|_| {
                tracing::error!("a bot panicked");
                Refusal::new(
                    Reason::Internal,
                    "the bot failed on this position; try another level",
                    "机器人处理该局面时出错，请换一个级别",
                )
            })
        }
    }

    fn enqueue(&self, priority: Priority, job: Job) -> Result<(), Refusal> {
        let limit = self.limits[priority as usize];
        let mut queues = self.jobs.lock();
        let queue = &mut queues.by_priority[priority as usize];
        if queue.len() >= limit {
            return Err(priority.full(limit));
        }
        gauge!("ddz_bot_queued", "port" => priority.port()).increment(1);
        queue.push_back(job);
        drop(queues);
        self.jobs.changed.notify_one();
        Ok(())
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.jobs.lock().closed = true;
        self.jobs.changed.notify_all();
    }
}

impl JobQueue {
    fn lock(&self) -> MutexGuard<'_, Queues> {
        self.queues.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for the most urgent job. `None` means that the pool is gone.
    fn next_job(&self) -> Option<Job> {
        let idle = |queues: &mut Queues| !queues.closed && queues.by_priority.iter().all(VecDeque::is_empty);
        let mut queues = self.changed.wait_while(self.lock(), idle).unwrap_or_else(PoisonError::into_inner);
        queues.by_priority.iter_mut().find_map(VecDeque::pop_front)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    /// A pool whose one thread is busy until the sender is dropped.
    async fn blocked_pool() -> (Pool, mpsc::Sender<()>) {
        let pool = Pool::start(1, 2, 2).unwrap();
        let (release, released) = mpsc::channel();
        let (started, is_started) = oneshot::channel();
        let blocker = pool.run(Priority::Outside, move || (started.send(()), released.recv()));
        is_started.await.unwrap();
        drop(blocker);
        (pool, release)
    }

    #[tokio::test]
    async fn live_tables_go_first_and_abandoned_work_is_skipped() {
        let (pool, release) = blocked_pool().await;
        let (log, order) = mpsc::channel();
        let job = |priority, name: &'static str| {
            let log = log.clone();
            pool.run(priority, move || log.send(name).unwrap())
        };
        let outside = job(Priority::Outside, "outside");
        drop(job(Priority::Live, "abandoned"));
        let live = job(Priority::Live, "live");
        drop(release);
        tokio::try_join!(outside, live).unwrap();
        assert_eq!(order.try_iter().collect::<Vec<_>>(), ["live", "outside"]);
    }

    #[tokio::test]
    async fn a_full_queue_refuses_at_once_and_leaves_the_other_open() {
        let (pool, release) = blocked_pool().await;
        let waiting = [1, 2].map(|number| pool.run(Priority::Outside, move || number));
        let refusal = pool.run(Priority::Outside, || 3).await.unwrap_err();
        assert_eq!(refusal.reason(), Reason::LimitReached);
        assert!(refusal.to_string().contains("bot-public-queue"));
        let live = pool.run(Priority::Live, || 4);
        drop(release);
        let [first, second] = waiting;
        assert_eq!(tokio::try_join!(first, second, live), Ok((1, 2, 4)));
    }

    #[tokio::test]
    async fn a_panic_costs_one_call_and_no_thread() {
        let pool = Pool::start(1, 1, 1).unwrap();
        let failed = pool.run(Priority::Live, || -> u8 { panic!("on purpose") }).await;
        assert_eq!(failed.unwrap_err().reason(), Reason::Internal);
        assert_eq!(pool.run(Priority::Live, || 7).await, Ok(7));
    }
}
