//! What the server remembers between requests, within a limit on memory.

use std::sync::{Mutex, MutexGuard, PoisonError};

use hashlink::LinkedHashMap;

/// What holding any value takes, beside the value's own weight.
const OVERHEAD: usize = 512;

/// Values by key, of which the oldest are forgotten once all weigh more than its room.
pub(super) struct Recent<V> {
    room: usize,
    held: Mutex<Held<V>>,
}

struct Held<V> {
    /// Each with its weight, the oldest first.
    values: LinkedHashMap<String, (V, usize)>,
    weight: usize,
}

impl<V: Clone> Recent<V> {
    pub(super) fn with_mib(room: usize) -> Self {
        Self {
            room: room << 20,
            held: Mutex::new(Held { values: LinkedHashMap::new(), weight: 0 }),
        }
    }

    /// Remembers a value that takes about `weight` bytes.
    pub(super) fn put(&self, key: String, value: V, weight: usize) {
        self.held().put(key, value, weight, self.room);
    }

    pub(super) fn get(&self, key: &str) -> Option<V> {
        self.held().values.get(key).map(|(value, _)| value.clone())
    }

    /// The value of this key, which is a new and light one if there was none.
    pub(super) fn get_or_default(&self, key: &str) -> V
    where
        V: Default,
    {
        let mut held = self.held();
        if let Some((value, _)) = held.values.get(key) {
            return value.clone();
        }
        let value = V::default();
        held.put(key.to_owned(), value.clone(), 0, self.room);
        value
    }

    pub(super) fn take(&self, key: &str) -> Option<V> {
        self.held().take(key)
    }

    /// The values that pass a test, with their keys, the newest first.
    pub(super) fn newest(&self, is_wanted: impl Fn(&V) -> bool) -> Vec<(String, V)> {
        let held = self.held();
        let wanted = held.values.iter().rev().filter(|(_, (value, _))| is_wanted(value));
        wanted.map(|(key, (value, _))| (key.clone(), value.clone())).collect()
    }

    fn held(&self) -> MutexGuard<'_, Held<V>> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<V> Held<V> {
    fn put(&mut self, key: String, value: V, weight: usize, room: usize) {
        self.take(&key);
        self.weight += weight + OVERHEAD;
        self.values.insert(key, (value, weight + OVERHEAD));
        while self.weight > room
            && let Some((_, (_, weight))) = self.values.pop_front()
        {
            self.weight -= weight;
        }
    }

    fn take(&mut self, key: &str) -> Option<V> {
        let (value, weight) = self.values.remove(key)?;
        self.weight -= weight;
        Some(value)
    }
}

#[cfg(test)]
mod tests {
    use super::Recent;

    #[test]
    fn the_oldest_are_forgotten_and_a_value_that_is_put_again_counts_once() {
        let recent = Recent::with_mib(1);
        for key in ["a", "b", "b", "b", "c"] {
            recent.put(key.to_owned(), (), 400_000);
        }
        assert_eq!(["a", "b", "c"].map(|key| recent.get(key).is_some()), [false, true, true]);
    }
}
