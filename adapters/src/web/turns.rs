//! How many requests of each kind run at once, and whose turn is next.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// The longest wait for a turn.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// Each takes little time and memory, and with many turns a quick one shares the cores at once
/// instead of queueing behind slower ones.
const LIGHT_TURNS: usize = 32;
/// More would only slow each other and the light ones, on a small server.
const HEAVY_TURNS: usize = 2;
/// Each hash takes a core and 19 MiB.
const PASSWORD_TURNS: usize = 2;
/// The requests that may wait for a heavy turn. Each may hold a thread, and what it has done so far.
const MOST_WAITING: usize = 64;
const MOST_WAITING_OF_A_CLIENT: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lane {
    /// Quick work, and other work until it turns out to be heavy.
    Light,
    /// Work that is known to be slow, or that runs on several threads.
    Heavy,
    Password,
}

pub(super) struct Turns {
    light: Arc<Semaphore>,
    heavy: Arc<Semaphore>,
    password: Arc<Semaphore>,
    waiting: Semaphore,
    /// Those of the clients that have or want a heavy turn.
    shares: Mutex<HashMap<IpAddr, Weak<Share>>>,
}

/// One client's part of the heavy lane.
///
/// A request first takes one of its client's own turns, and only then queues for the lane's. So
/// however many a client sends, no more than these are ahead of another client's request.
struct Share {
    turns: Arc<Semaphore>,
    waiting: Semaphore,
}

/// The right to run in a lane, until it is dropped.
pub(super) struct Turn {
    pub(super) lane: Lane,
    _of_the_lane: OwnedSemaphorePermit,
    _of_the_client: Option<(OwnedSemaphorePermit, Arc<Share>)>,
}

/// No turn came in time, or too many were waiting for one.
#[derive(Debug, PartialEq)]
pub(super) struct Busy;

impl Default for Turns {
    fn default() -> Self {
        let lane = |turns| Arc::new(Semaphore::new(turns));
        Self {
            light: lane(LIGHT_TURNS),
            heavy: lane(HEAVY_TURNS),
            password: lane(PASSWORD_TURNS),
            waiting: Semaphore::new(MOST_WAITING),
            shares: Mutex::default(),
        }
    }
}

impl Turns {
    pub(super) async fn take(&self, lane: Lane, client: IpAddr) -> Result<Turn, Busy> {
        let turn = tokio::time::timeout(LONGEST_WAIT, self.queue(lane, client)).await;
        turn.ok().flatten().ok_or(Busy)
    }

    async fn queue(&self, lane: Lane, client: IpAddr) -> Option<Turn> {
        let acquire = async |turns: &Arc<Semaphore>| turns.clone().acquire_owned().await.ok();
        let (of_the_lane, of_the_client) = match lane {
            Lane::Light => (acquire(&self.light).await?, None),
            Lane::Password => (acquire(&self.password).await?, None),
            Lane::Heavy => {
                let share = self.share_of(client);
                let _places = (share.waiting.try_acquire().ok()?, self.waiting.try_acquire().ok()?);
                let own = acquire(&share.turns).await?;
                (acquire(&self.heavy).await?, Some((own, Arc::clone(&share))))
            }
        };
        Some(Turn { lane, _of_the_lane: of_the_lane, _of_the_client: of_the_client })
    }

    fn share_of(&self, client: IpAddr) -> Arc<Share> {
        let mut shares = self.shares.lock().unwrap_or_else(PoisonError::into_inner);
        shares.retain(|_, share| share.strong_count() > 0);
        shares.get(&client).and_then(Weak::upgrade).unwrap_or_else(|| {
            let share = Arc::new(Share {
                turns: Arc::new(Semaphore::new(HEAVY_TURNS)),
                waiting: Semaphore::new(MOST_WAITING_OF_A_CLIENT),
            });
            shares.insert(client, Arc::downgrade(&share));
            share
        })
    }
}

#[cfg(test)]
mod tests {
    use std::pin::Pin;
    use std::task::{Context, Poll, Waker};

    use super::*;

    type Queued<'a> = Pin<Box<dyn Future<Output = Option<Turn>> + 'a>>;

    /// Whether it got its turn or was refused, if either has happened.
    fn poll(queued: &mut Queued<'_>) -> Poll<Option<Turn>> {
        queued.as_mut().poll(&mut Context::from_waker(Waker::noop()))
    }

    fn heavy(turns: &Turns, client: u8) -> Queued<'_> {
        Box::pin(turns.queue(Lane::Heavy, IpAddr::from([10, 0, 0, client])))
    }

    #[test]
    fn a_client_with_many_heavy_requests_is_refused_before_another_is_delayed() {
        let turns = Turns::default();
        let mut running: Vec<_> = (0..HEAVY_TURNS).map(|_| poll(&mut heavy(&turns, 1))).collect();
        let mut waiting: Vec<_> = (0..MOST_WAITING_OF_A_CLIENT).map(|_| heavy(&turns, 1)).collect();
        assert!(waiting.iter_mut().all(|queued| poll(queued).is_pending()));
        assert!(matches!(poll(&mut heavy(&turns, 1)), Poll::Ready(None)));

        let mut other = heavy(&turns, 2);
        assert!(poll(&mut other).is_pending());
        running.pop();
        assert!(waiting.iter_mut().all(|queued| poll(queued).is_pending()));
        assert!(matches!(poll(&mut other), Poll::Ready(Some(_))));
    }
}
