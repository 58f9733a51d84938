//! Running a request on a thread of its own, so that slow work does not hold up quick work.
//!
//! A request runs while it holds a turn in one lane. Whether it is light or heavy is often known
//! only as it goes. So it starts in the light lane, and pauses for a heavy turn when its budget
//! reaches a checkpoint, or when it is about to do work that is known to be slow.
//!
//! Its work is cancelled when nobody waits for the answer any more, and when it has held one turn
//! for too long.

use std::cell::RefCell;
use std::net::IpAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use oddsmith_application::Error;
use oddsmith_domain::odds::{Budget, Cancellation};
use tokio::sync::{Notify, RwLock};
use tokio::task::{AbortHandle, JoinError};
use tracing::Span;

use super::allocator;
use super::turns::{Busy, Lane, Turn, Turns};

/// The work of one question: a quarter of the command line's.
const WORK: u64 = 10_000_000_000;
/// The work that may be done in the light lane: a few tens of milliseconds.
const LIGHT_WORK: u64 = 100_000_000;
/// What the states or the variables of a script may take.
const MEMORY: usize = 160 << 20;
/// How long one turn may last. Samples, sweeps and grids take the work of many questions, and it is
/// this that ends them.
const LONGEST_TURN: Duration = Duration::from_secs(30);

pub(super) struct Lanes {
    turns: Turns,
    longest_turn: Duration,
    /// Each request that has a thread reads it.
    working: Arc<RwLock<()>>,
}

/// How a request is to be run.
#[derive(Clone, Copy)]
pub(super) struct Order {
    pub(super) lane: Lane,
    pub(super) client: IpAddr,
    /// An administrator's imports take as long and as much as they need.
    pub(super) is_limited: bool,
}

/// Why work gave no result.
pub(super) enum Stopped {
    Busy,
    Panicked(JoinError),
}

/// What the threads and the tasks of one request share.
struct Job {
    lanes: Arc<Lanes>,
    order: Order,
    cancellation: Cancellation,
    /// Ends the wait for a heavy turn.
    abandoned: Notify,
    is_overdue: AtomicBool,
}

/// A turn, with the task that cancels its job once it has lasted too long.
struct TimedTurn {
    turn: Turn,
    timer: Option<AbortHandle>,
}

struct Running {
    job: Arc<Job>,
    /// It is gone if a heavy one was refused.
    turn: Option<TimedTurn>,
}

thread_local! {
    static RUNNING: RefCell<Option<Running>> = const { RefCell::new(None) };
}

impl Default for Lanes {
    fn default() -> Self {
        Self { turns: Turns::default(), longest_turn: LONGEST_TURN, working: Arc::default() }
    }
}

impl Lanes {
    /// Waits for a turn, and does `work` on a thread of its own. Dropping the future, as the server
    /// does when the client has gone, cancels the work. The turn lasts until the work has ended.
    pub(super) async fn run<T: Send + 'static>(
        self: Arc<Self>,
        order: Order,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Stopped> {
        struct AbandonOnDrop(Arc<Job>);
        impl Drop for AbandonOnDrop {
            fn drop(&mut self) {
                self.0.cancellation.cancel();
                self.0.abandoned.notify_one();
            }
        }

        let working = Arc::clone(&self.working).read_owned().await;
        let job = Arc::new(Job {
            lanes: self,
            order,
            cancellation: Cancellation::new(),
            abandoned: Notify::new(),
            is_overdue: AtomicBool::new(false),
        });
        let _abandon_on_drop = AbandonOnDrop(Arc::clone(&job));
        let turn = Arc::clone(&job).take_turn(order.lane).await.map_err(|Busy| Stopped::Busy)?;
        let span = Span::current();
        let thread = tokio::task::spawn_blocking(move || {
            let _working = working;
            span.in_scope(|| Running { job, turn: Some(turn) }.run(work))
        });
        thread.await.map_err(Stopped::Panicked)?
    }

    /// Returns once no request is being worked on.
    pub(super) async fn idle(&self) {
        drop(self.working.write().await);
    }
}

impl Job {
    async fn take_turn(self: Arc<Self>, lane: Lane) -> Result<TimedTurn, Busy> {
        let turn = tokio::select! {
            biased;
            () = self.abandoned.notified() => Err(Busy),
            turn = self.lanes.turns.take(lane, self.order.client) => turn,
        }?;
        let timer = self.order.is_limited.then(|| tokio::spawn(self.end_in_time()).abort_handle());
        Ok(TimedTurn { turn, timer })
    }

    async fn end_in_time(self: Arc<Self>) {
        tokio::time::sleep(self.lanes.longest_turn).await;
        self.is_overdue.store(true, Ordering::SeqCst);
        self.cancellation.cancel();
    }
}

impl Drop for TimedTurn {
    fn drop(&mut self) {
        self.timer.iter().for_each(AbortHandle::abort);
    }
}

impl Running {
    /// Does `work` on this thread. It fails if the work needed a heavy turn and got none.
    fn run<T>(self, work: impl FnOnce() -> T) -> Result<T, Stopped> {
        /// Gives the turn up even if the work panics, as the thread lives on in its pool.
        struct GiveUp;
        impl Drop for GiveUp {
            fn drop(&mut self) {
                RUNNING.take();
            }
        }

        RUNNING.set(Some(self));
        let _give_up = GiveUp;
        let done = work();
        let Running { job, turn } = RUNNING.take().expect("only this function ends a request");
        if job.cancellation.is_cancelled() {
            let is_overdue = job.is_overdue.load(Ordering::SeqCst);
            tracing::debug!(is_overdue, "cancelled work has ended");
        }
        if turn.as_ref().is_some_and(|held| held.turn.lane == Lane::Heavy) {
            allocator::trim();
        }
        turn.map(|_| done).ok_or(Stopped::Busy)
    }
}

/// The budget of a question that this thread's request asks.
pub(super) fn budget() -> Budget {
    let budget = Budget::new(WORK).with_memory(MEMORY).with_cancellation(&cancellation());
    match RUNNING.with_borrow(|running| Some(running.as_ref()?.turn.as_ref()?.turn.lane)) {
        Some(Lane::Heavy) => budget,
        _ => budget.with_checkpoint(LIGHT_WORK, move_to_heavy_lane),
    }
}

/// What stops the work of this thread's request.
pub(super) fn cancellation() -> Cancellation {
    let of_job = RUNNING.with_borrow(|running| Some(running.as_ref()?.job.cancellation.clone()));
    of_job.unwrap_or_default()
}

/// The error, which says so if it was the limit on time that cancelled this thread's request.
pub(super) fn explained(error: Error) -> Error {
    RUNNING.with_borrow(|running| match (running, error) {
        (Some(Running { job, .. }), Error::Cancelled) if job.is_overdue.load(Ordering::SeqCst) => {
            let seconds = job.lanes.longest_turn.as_secs();
            let advice = "ask for less at once, or use the command line";
            Error::TooLarge(format!(
                "this is past the server's limit of {seconds} seconds; {advice}"
            ))
        }
        (_, error) => error,
    })
}

/// Gives up this thread's light turn, and waits for a heavy one. It says whether one came, and if
/// none did, the request is cancelled.
///
/// A thread that only helps a request goes on, since heavy requests may be waiting for it. So work
/// that is shared between the cores has to move before it starts.
pub(super) fn move_to_heavy_lane() -> bool {
    RUNNING.with_borrow_mut(|running| {
        let Some(Running { job, turn }) = running else { return true };
        if turn.take_if(|held| held.turn.lane != Lane::Heavy).is_some() {
            // A solver cannot await, so a task joins the queue for it while its thread blocks.
            let (send, receive) = mpsc::channel();
            let heavy = Arc::clone(job).take_turn(Lane::Heavy);
            tokio::spawn(async move { send.send(heavy.await).is_ok() });
            *turn = receive.recv().ok().and_then(Result::ok);
            tracing::debug!(has_turn = turn.is_some(), "left the light lane");
        }
        if turn.is_none() {
            job.cancellation.cancel();
        }
        turn.is_some()
    })
}

#[cfg(test)]
mod tests {
    use oddsmith_domain::expression::Expression;
    use tokio::runtime::Runtime;

    use super::*;

    const LIGHT: Order = Order {
        lane: Lane::Light,
        client: IpAddr::V4(std::net::Ipv4Addr::LOCALHOST),
        is_limited: true,
    };

    fn runtime() -> Runtime {
        tokio::runtime::Builder::new_multi_thread().enable_time().build().unwrap()
    }

    fn wait_until_cancelled() {
        while !budget().is_cancelled() {
            std::thread::yield_now();
        }
    }

    #[test]
    fn a_question_is_cancelled_when_nobody_waits_for_it_even_after_it_changed_lanes() {
        let runtime = runtime();
        let (tell, told) = mpsc::channel();
        let (go_on, wait) = mpsc::channel();
        let request = runtime.spawn(Arc::new(Lanes::default()).run(LIGHT, move || {
            let light_budget = budget();
            move_to_heavy_lane();
            tell.send([light_budget.is_cancelled(), budget().is_cancelled()]).unwrap();
            wait.recv().unwrap();
            tell.send([light_budget.is_cancelled(), budget().is_cancelled()]).unwrap();
        }));
        assert_eq!(told.recv(), Ok([false, false]));
        request.abort();
        assert!(runtime.block_on(request).is_err());
        go_on.send(()).unwrap();
        assert_eq!(told.recv(), Ok([true, true]));
    }

    #[test]
    fn a_heavy_question_waits_for_its_lane_only_while_its_client_does() {
        let (runtime, lanes) = (runtime(), Arc::new(Lanes::default()));
        let _all_turns = [(); 2]
            .map(|()| runtime.block_on(lanes.turns.take(Lane::Heavy, LIGHT.client)).unwrap());
        let (tell, told) = mpsc::channel();
        let request = runtime.spawn(Arc::clone(&lanes).run(LIGHT, move || {
            for dice in ["4d6kh3", "200d50kh100"] {
                let solved = dice.parse::<Expression>().unwrap().solve::<f64>(&mut budget());
                tell.send(solved.is_ok()).unwrap();
            }
        }));
        assert_eq!(told.recv(), Ok(true));
        request.abort();
        assert_eq!(told.recv_timeout(Duration::from_secs(50)), Ok(false));
        runtime.block_on(lanes.idle());
    }

    #[test]
    fn work_that_outlasts_its_turn_is_cancelled_and_told_why() {
        let lanes = Arc::new(Lanes { longest_turn: Duration::ZERO, ..Lanes::default() });
        let error = runtime().block_on(lanes.run(LIGHT, || {
            wait_until_cancelled();
            explained(Error::Cancelled)
        }));
        assert!(matches!(error, Ok(Error::TooLarge(limit)) if limit.contains("0 seconds")));
    }
}
