//! Timers, kept as the moments at which they end so that nothing has to count them down.

use alloc::vec::Vec;

/// One of the timers that can stop a touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Timer {
    /// A player's, against every group.
    AllGroups,
    /// A player's, against one group.
    Group(u32),
    /// An entity's, against what no player owns.
    Default,
    /// An entity's, against one player's projectiles.
    Global(u32),
    /// An entity's, against one type of projectile.
    Static(u32),
    /// An entity's, against one projectile.
    Local,
}

/// A running timer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Window {
    /// Which.
    pub timer: Timer,
    /// The first tick on which it stops nothing.
    pub until: u64,
    /// The tag of the threat or the grant that started it.
    pub tag: u32,
}

/// Sorted by key. There are mostly one or two, which a search of a list finds fastest.
#[derive(Clone, Debug)]
pub(super) struct Timers<K>(Vec<(K, u64, u32)>);

impl<K: Ord + Copy> Timers<K> {
    pub(super) const fn new() -> Self {
        Self(Vec::new())
    }

    /// The end and the tag of a timer that runs at `now`.
    #[inline]
    pub(super) fn running(&self, key: K, now: u64) -> Option<(u64, u32)> {
        let (_, until, tag) = self.0[self.place(key).ok()?];
        (now < until).then_some((until, tag))
    }

    /// Starts a timer, unless it already runs longer.
    pub(super) fn start(&mut self, key: K, now: u64, until: u64, tag: u32) {
        match self.place(key) {
            Ok(place) if self.0[place].1 < until => self.0[place] = (key, until, tag),
            Ok(_) => {}
            Err(_) => {
                if self.0.len() == self.0.capacity() {
                    self.0.retain(|&(_, until, _)| now < until);
                    self.0.reserve(self.0.len());
                }
                self.0.insert(self.0.partition_point(|entry| entry.0 < key), (key, until, tag));
            }
        }
    }

    #[inline]
    fn place(&self, key: K) -> Result<usize, usize> {
        self.0.binary_search_by_key(&key, |entry| entry.0)
    }
}
