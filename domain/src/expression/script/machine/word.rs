//! What a register holds.

use crate::Fraction;
use crate::interner::Item;

const WHOLE: i64 = 1;
const UNSET: i64 = 0;
const LABEL: i64 = -1;
const LIST: i64 = -2;
const RECORD: i64 = -3;
const RANDOM: i64 = -4;
/// The symbol of slot `n` has this tag less `n`.
const SYMBOL: i64 = -5;

/// Any value, in the space of a fraction: a denominator is always positive, so the other numbers in
/// its place can tell the other kinds. [`View`] is the same as an enum, which is half as large
/// again.
///
/// Equal values are equal words, as the heap keeps each list and record once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Word {
    payload: i64,
    tag: i64,
}

/// Labels and lists are places in the heap.
#[derive(Clone, Copy, Debug)]
pub enum View {
    Unset,
    Number(Fraction),
    Label(u32),
    List(u32),
    Record,
    /// Dice or a range that have not been rolled.
    Random(u32),
    /// Whatever this slot of a state holds, plus a whole number.
    Symbol {
        slot: usize,
        offset: i64,
    },
}

impl Word {
    pub const UNSET: Self = Self { payload: 0, tag: UNSET };
    pub const ZERO: Self = Self { payload: 0, tag: WHOLE };
    pub const ONE: Self = Self { payload: 1, tag: WHOLE };

    pub(super) fn label(place: u32) -> Self {
        Self { payload: place.into(), tag: LABEL }
    }

    pub(super) fn list(place: u32) -> Self {
        Self { payload: place.into(), tag: LIST }
    }

    pub(super) fn record(place: u32) -> Self {
        Self { payload: place.into(), tag: RECORD }
    }

    pub(super) fn random(place: u32) -> Self {
        Self { payload: place.into(), tag: RANDOM }
    }

    /// Its number among the heap's random numbers, counted from 1. It is 0 for any other value.
    pub fn which_random(self) -> Self {
        if self.tag == RANDOM { (self.payload + 1).into() } else { Self::ZERO }
    }

    pub fn symbol(slot: usize, offset: i64) -> Self {
        Self { payload: offset, tag: SYMBOL - slot as i64 }
    }

    #[inline]
    pub fn view(self) -> View {
        match self.tag {
            WHOLE.. => View::Number(Fraction::in_lowest_terms(self.payload, self.tag)),
            UNSET => View::Unset,
            LABEL => View::Label(self.payload as u32),
            LIST => View::List(self.payload as u32),
            RECORD => View::Record,
            RANDOM => View::Random(self.payload as u32),
            ..=SYMBOL => View::Symbol { slot: (SYMBOL - self.tag) as usize, offset: self.payload },
        }
    }

    #[inline]
    pub fn whole(self) -> Option<i64> {
        (self.tag == WHOLE).then_some(self.payload)
    }

    #[inline]
    pub fn number(self) -> Option<Fraction> {
        (self.tag >= WHOLE).then(|| Fraction::in_lowest_terms(self.payload, self.tag))
    }

    /// Its place in the heap, if it is a list or a record.
    #[inline]
    pub fn collection(self) -> Option<u32> {
        matches!(self.tag, LIST | RECORD).then_some(self.payload as u32)
    }

    #[inline]
    pub fn is_symbol(self) -> bool {
        self.tag <= SYMBOL
    }

    /// Its bits, folded for a hash.
    #[inline]
    pub(super) fn bits(self) -> u64 {
        self.payload as u64 ^ (self.tag as u64).rotate_left(u64::BITS / 2)
    }
}

impl From<i64> for Word {
    #[inline]
    fn from(number: i64) -> Self {
        Self { payload: number, tag: WHOLE }
    }
}

impl From<usize> for Word {
    #[inline]
    fn from(count: usize) -> Self {
        (count as i64).into()
    }
}

impl From<bool> for Word {
    #[inline]
    fn from(truth: bool) -> Self {
        i64::from(truth).into()
    }
}

impl From<Fraction> for Word {
    #[inline]
    fn from(number: Fraction) -> Self {
        Self { payload: number.numerator(), tag: number.denominator() }
    }
}

impl Item for Word {
    #[inline]
    fn bits(self) -> u64 {
        self.bits()
    }
}
