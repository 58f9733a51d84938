//! A limit on attempts within a while.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub(super) const WINDOW: Duration = Duration::from_secs(10 * 60);

#[derive(Default)]
pub(super) struct Throttle(Mutex<HashMap<String, Window>>);

/// The attempts against one key.
struct Window {
    opened: Instant,
    attempts: u32,
}

impl Throttle {
    /// Counts an attempt against every key, unless one has reached its limit.
    pub(super) fn admits(&self, limits: &[(String, u32)], now: Instant) -> bool {
        let mut windows = self.windows();
        windows.retain(|_, window| now.duration_since(window.opened) < WINDOW);
        for (key, most) in limits {
            if windows.get(key).is_some_and(|window| window.attempts >= *most) {
                return false;
            }
        }
        for (key, _) in limits {
            windows.entry(key.clone()).or_insert(Window { opened: now, attempts: 0 }).attempts += 1;
        }
        true
    }

    /// Takes back an attempt that turned out to be honest.
    pub(super) fn forgive(&self, limits: &[(String, u32)]) {
        let mut windows = self.windows();
        for (key, _) in limits {
            if let Some(window) = windows.get_mut(key) {
                window.attempts = window.attempts.saturating_sub(1);
            }
        }
    }

    fn windows(&self) -> MutexGuard<'_, HashMap<String, Window>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_holds_for_its_key_until_the_window_ends() {
        let throttle = Throttle::default();
        let now = Instant::now();
        let limits = [("a".to_owned(), 2)];
        assert_eq!([(); 3].map(|()| throttle.admits(&limits, now)), [true, true, false]);
        assert!(throttle.admits(&[("b".to_owned(), 1)], now));
        assert!(throttle.admits(&limits, now + WINDOW));
    }
}
