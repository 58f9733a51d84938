//! A limit on attempts within a while.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub(super) const WINDOW: Duration = Duration::from_secs(10 * 60);

/// For each key, when its window opened and the attempts since.
#[derive(Default)]
pub(super) struct Throttle(Mutex<HashMap<String, (Instant, u32)>>);

impl Throttle {
    /// Counts an attempt against every key, unless one has reached its limit.
    pub(super) fn admits(&self, limits: &[(String, u32)], now: Instant) -> bool {
        let mut counts = self.counts();
        counts.retain(|_, (opened, _)| now.duration_since(*opened) < WINDOW);
        if limits.iter().any(|(key, most)| counts.get(key).is_some_and(|(_, count)| count >= most))
        {
            return false;
        }
        limits.iter().for_each(|(key, _)| counts.entry(key.clone()).or_insert((now, 0)).1 += 1);
        true
    }

    /// Takes back an attempt that turned out to be honest.
    pub(super) fn forgive(&self, limits: &[(String, u32)]) {
        let mut counts = self.counts();
        for (key, _) in limits {
            counts.entry(key.clone()).and_modify(|(_, count)| *count = count.saturating_sub(1));
        }
    }

    fn counts(&self) -> MutexGuard<'_, HashMap<String, (Instant, u32)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_holds_for_its_key_until_the_window_ends() {
        let (throttle, now, limits) = (Throttle::default(), Instant::now(), [("a".to_owned(), 2)]);
        assert_eq!([(); 3].map(|()| throttle.admits(&limits, now)), [true, true, false]);
        assert!(throttle.admits(&[("b".to_owned(), 1)], now));
        assert!(throttle.admits(&limits, now + WINDOW));
    }
}
