//! Rows of items, each kept once and known by its number. `alloc` has no hash table.

use alloc::vec::Vec;

/// An odd number whose bits look random: 2^64 over the golden ratio.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
const EMPTY: u32 = u32::MAX;
const FIRST_TABLE: usize = 16;
/// A table that is smaller grows faster, as filling it anew costs more than its memory.
const LARGE_TABLE: usize = 1 << 18;

pub trait Item: Copy + PartialEq {
    fn bits(self) -> u64;
}

impl Item for u64 {
    #[inline]
    fn bits(self) -> u64 {
        self
    }
}

impl Item for i64 {
    #[inline]
    fn bits(self) -> u64 {
        self as u64
    }
}

impl Item for i32 {
    #[inline]
    fn bits(self) -> u64 {
        u64::from(self as u32)
    }
}

/// Rows are numbered from 0, in the order in which they first came.
#[derive(Clone, Debug)]
pub struct Interner<T> {
    items: Vec<T>,
    /// Where each row ends in `items`.
    ends: Vec<u32>,
    /// Row numbers, by linear probing. Its length is a power of two, and it is at most half full.
    /// The bits that a number leaves free are a mark from the row's hash, so that few other rows are
    /// ever read.
    table: Vec<u32>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { items: Vec::new(), ends: Vec::new(), table: Vec::new() }
    }
}

impl<T: Item> Interner<T> {
    #[inline]
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.items[..]) + size_of_val(&self.ends[..]) + size_of_val(&self.table[..])
    }

    #[inline]
    pub fn row(&self, number: u32) -> &[T] {
        let start = number.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.items[start as usize..self.ends[number as usize] as usize]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        (0..self.len() as u32).map(|number| self.row(number))
    }

    /// The number of `row`, which is what [`Self::len`] was if the row is new.
    #[inline]
    pub fn intern(&mut self, row: &[T]) -> u32 {
        if self.len() * 2 >= self.table.len() {
            self.grow();
        }
        self.search(row).unwrap_or_else(|(place, mark)| {
            let number = self.len() as u32;
            self.table[place] = mark | number;
            self.items.extend_from_slice(row);
            self.ends.push(self.items.len() as u32);
            number
        })
    }

    #[inline]
    pub fn find(&self, row: &[T]) -> Option<u32> {
        if self.table.is_empty() { None } else { self.search(row).ok() }
    }

    /// Forgets every row, and keeps the memory.
    pub fn clear(&mut self) {
        self.items.clear();
        self.ends.clear();
        self.table.clear();
    }

    /// The number of `row`, or else the place and the mark that it would have in the table.
    #[inline]
    fn search(&self, row: &[T]) -> Result<u32, (usize, u32)> {
        let (mut place, mark) = self.hashed(row);
        let last_place = self.table.len() - 1;
        // Rows are short, and a loop compares them sooner than a call to `memcmp`.
        let is_row =
            |other: &[T]| other.len() == row.len() && other.iter().zip(row).all(|(a, b)| a == b);
        while self.table[place] != EMPTY {
            let number = self.table[place] ^ mark;
            if number as usize <= last_place && is_row(self.row(number)) {
                return Ok(number);
            }
            place = (place + 1) & last_place;
        }
        Err((place, mark))
    }

    /// The first place to look for a row, and its mark.
    #[inline]
    fn hashed(&self, row: &[T]) -> (usize, u32) {
        let mix = |hash: u64, bits: u64| (hash.rotate_left(26) ^ bits).wrapping_mul(MIXER);
        // Each product waits for the one before, so two items share one.
        let (pairs, last) = row.as_chunks();
        let pairs =
            pairs.iter().map(|[a, b]| a.bits() ^ b.bits().wrapping_mul(MIXER).rotate_left(32));
        let hash = pairs.chain(last.iter().map(|item| item.bits())).fold(MIXER, mix);
        // A product's highest bits depend on all the others.
        let hash = (hash >> u32::BITS) as u32;
        let bits = self.table.len().ilog2();
        ((hash >> (u32::BITS - bits)) as usize, hash << bits)
    }

    #[cold]
    fn grow(&mut self) {
        let size = match self.table.len() {
            0 => FIRST_TABLE,
            small @ ..LARGE_TABLE => small * 4,
            large => large * 2,
        };
        self.table.clear();
        self.table.resize(size, EMPTY);
        for number in 0..self.len() as u32 {
            let (mut place, mark) = self.hashed(self.row(number));
            while self.table[place] != EMPTY {
                place = (place + 1) & (size - 1);
            }
            self.table[place] = mark | number;
        }
    }
}
