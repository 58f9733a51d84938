//! Rows with a probability each, in which equal rows merge.

use alloc::vec::Vec;

use super::share::Share;
use crate::interner::{Interner, Item};

pub struct Weighed<T, S> {
    pub rows: Interner<T>,
    pub shares: Vec<S>,
}

impl<T, S> Default for Weighed<T, S> {
    fn default() -> Self {
        Self { rows: Interner::default(), shares: Vec::new() }
    }
}

impl<T: Item, S: Share> Weighed<T, S> {
    pub fn len(&self) -> usize {
        self.shares.len()
    }

    /// Roughly, as it takes every share to be like the last.
    pub fn bytes(&self) -> usize {
        self.rows.bytes()
            + self.len() * (size_of::<S>() + self.shares.last().map_or(0, S::heap_bytes))
    }

    /// Returns whether the row is new.
    #[inline]
    pub fn add(&mut self, row: &[T], share: S) -> bool {
        let place = self.rows.intern(row) as usize;
        let is_new = place == self.shares.len();
        if is_new {
            self.shares.push(share);
        } else {
            self.shares[place].add(&share);
        }
        is_new
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[T], &S)> {
        self.rows.rows().zip(&self.shares)
    }

    pub fn clear(&mut self) {
        self.rows.clear();
        self.shares.clear();
    }
}
