//! Running code once for many states.
//!
//! While a script is solved, each slot of a state goes into its register as a symbol: "whatever
//! this slot holds". Adding a number to a symbol gives a symbol again. Comparing one takes the
//! answer for the state at hand, and narrows the slot's range to the values that would answer
//! alike. Any other use pins the slot to its one value. At the end, the run is known to be right
//! for every state within those ranges.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::heap::Heap;
use super::word::{View, Word};
use crate::Comparison;
use crate::expression::arithmetic::Operator;
use crate::expression::error::Fault;
use crate::interner::Interner;

/// A word as a state holds it. A small whole number is itself, and anything else is numbered from
/// just above those.
pub type Code = i32;

pub const GREATEST_PLAIN: i64 = 1 << 30;

/// The words that are not their own codes.
#[derive(Default)]
pub struct Codes(Interner<Word>);

#[derive(Clone, Copy, Debug)]
pub struct Symbol {
    /// What the slot holds in the state at hand.
    pub value: Word,
    pub code: Code,
    /// The least and the greatest code for which the run so far is the same.
    pub low: Code,
    pub high: Code,
    /// How widely the slot has varied. Where one of two must be pinned, the narrower is.
    pub spread: u32,
    /// Whether it is the outcome of a draw, and no slot of the state.
    pub is_drawn: bool,
}

/// One for each slot. There are none while a script is rolled.
#[derive(Default)]
pub struct Symbols(pub Vec<Symbol>);

impl Codes {
    pub fn bytes(&self) -> usize {
        self.0.bytes()
    }

    pub fn code(&mut self, word: Word) -> Code {
        match word.whole() {
            Some(plain) if is_plain(plain) => plain as Code,
            _ => (GREATEST_PLAIN + 1 + i64::from(self.0.intern(&[word]))) as Code,
        }
    }

    pub fn word(&self, code: Code) -> Word {
        match u32::try_from(i64::from(code) - GREATEST_PLAIN - 1) {
            Ok(place) => self.0.row(place)[0],
            Err(_) => i64::from(code).into(),
        }
    }
}

/// Whether a number is its own code.
pub fn is_plain(number: i64) -> bool {
    (-GREATEST_PLAIN..=GREATEST_PLAIN).contains(&number)
}

impl Symbol {
    /// One about which nothing has been asked yet.
    pub fn free(value: Word, code: Code, spread: u32) -> Self {
        Self { value, code, low: Code::MIN, high: Code::MAX, spread, is_drawn: false }
    }

    /// A number that has been drawn from within these bounds.
    pub fn drawn(code: Code, (low, high): (Code, Code)) -> Self {
        Self { value: i64::from(code).into(), code, low, high, spread: 0, is_drawn: true }
    }

    pub fn is_pinned(&self) -> bool {
        self.low == self.high
    }

    #[inline]
    pub fn allows(&self, code: Code) -> bool {
        (self.low..=self.high).contains(&code)
    }

    pub fn narrow(&mut self, low: i64, high: i64) {
        self.low = i64::from(self.low).max(low) as Code;
        self.high = i64::from(self.high).min(high) as Code;
    }
}

impl Symbols {
    /// The word itself, or what its symbol stands for. What a list or a record holds is left.
    #[inline]
    pub fn pinned(&mut self, word: Word) -> Word {
        let View::Symbol { slot, offset } = word.view() else { return word };
        let symbol = &mut self.0[slot];
        (symbol.low, symbol.high) = (symbol.code, symbol.code);
        if offset == 0 { symbol.value } else { (i64::from(symbol.code) + offset).into() }
    }

    /// The word with every symbol in it pinned, from that of the slot `first` on.
    #[inline]
    pub fn resolved(&mut self, heap: &mut Heap, word: Word, first: usize) -> Result<Word, Fault> {
        match word.view() {
            View::Symbol { slot, .. } if slot >= first => Ok(self.pinned(word)),
            View::List(_) | View::Record if heap.has_symbols_from(word, first) => {
                self.resolved_collection(heap, word, first)
            }
            _ => Ok(word),
        }
    }

    fn resolved_collection(
        &mut self,
        heap: &mut Heap,
        word: Word,
        first: usize,
    ) -> Result<Word, Fault> {
        let mut row = heap.row(word).to_vec();
        for inner in &mut row {
            *inner = self.resolved(heap, *inner, first)?;
        }
        heap.like(word, &row)
    }

    /// The slot and the offset of a symbol for a small whole number, which from now on it must be.
    pub(super) fn plain(&mut self, word: Word) -> Option<(usize, i64)> {
        let View::Symbol { slot, offset } = word.view() else { return None };
        let symbol = &mut self.0[slot];
        if !is_plain(symbol.code.into()) {
            return None;
        }
        symbol.narrow(-GREATEST_PLAIN, GREATEST_PLAIN);
        Some((slot, offset))
    }

    /// The result of an operator on a symbol, where it can be had without pinning all.
    pub(super) fn binary(&mut self, operator: Operator, a: Word, b: Word) -> Option<Word> {
        let small = |word: Word| word.whole().filter(|&number| is_plain(number));
        let (slot, offset, number, symbol_is_first) = match (self.plain(a), self.plain(b)) {
            (Some((slot, offset)), None) => (slot, offset, small(self.pinned(b))?, true),
            (None, Some((slot, offset))) => (slot, offset, small(self.pinned(a))?, false),
            (Some((slot, offset)), Some((other_slot, other_offset))) if slot == other_slot => {
                return match operator {
                    Operator::Subtract => Some((offset - other_offset).into()),
                    Operator::Least => Some(Word::symbol(slot, offset.min(other_offset))),
                    Operator::Greatest => Some(Word::symbol(slot, offset.max(other_offset))),
                    Operator::Compare(sign) => Some(sign.holds(offset.cmp(&other_offset)).into()),
                    _ => None,
                };
            }
            (Some(first), Some(second)) => return self.of_two(operator, first, second),
            (None, None) => return None,
        };
        let symbol = Word::symbol(slot, offset);
        let shifted = |offset: i64| is_plain(offset).then(|| Word::symbol(slot, offset));
        let mut is = |comparison: Comparison| {
            self.decide(slot, number - offset, |order| comparison.holds(order))
        };
        match operator {
            Operator::Add => shifted(offset + number),
            Operator::Subtract if symbol_is_first => shifted(offset - number),
            Operator::Least => Some(if is(Comparison::Less) { symbol } else { number.into() }),
            Operator::Greatest => {
                Some(if is(Comparison::Greater) { symbol } else { number.into() })
            }
            Operator::Compare(comparison) if symbol_is_first => Some(is(comparison).into()),
            Operator::Compare(comparison) => {
                let holds = |order: Ordering| comparison.holds(order.reverse());
                Some(self.decide(slot, number - offset, holds).into())
            }
            _ => None,
        }
    }

    /// The result of an operator on the symbols of two slots, each with its offset.
    fn of_two(&mut self, operator: Operator, a: (usize, i64), b: (usize, i64)) -> Option<Word> {
        let [a_word, b_word] = [a, b].map(|(slot, offset)| Word::symbol(slot, offset));
        let only_orders =
            matches!(operator, Operator::Compare(_) | Operator::Least | Operator::Greatest);
        if only_orders
            && let Some(order) =
                self.apart(a, b).or_else(|| self.apart(b, a).map(Ordering::reverse))
        {
            return Some(match operator {
                Operator::Compare(comparison) => comparison.holds(order).into(),
                _ if order.is_lt() == (operator == Operator::Least) => a_word,
                _ => b_word,
            });
        }
        // Comparing a slot with each outcome of a draw in turn would pin it anyway.
        let keeps_draws = matches!(operator, Operator::Compare(_));
        let freedom = |slot: usize| {
            let Symbol { spread, low, high, is_drawn, .. } = self.0[slot];
            (low != high, is_drawn == keeps_draws, spread.min(high.abs_diff(low)))
        };
        let (a, b) = if operator != Operator::Subtract && freedom(a.0) < freedom(b.0) {
            (self.pinned(a_word), b_word)
        } else {
            (a_word, self.pinned(b_word))
        };
        self.binary(operator, a, b)
    }

    /// The order of a symbol and another, if the first is outside the whole range of that other. From
    /// now on it must be.
    fn apart(&mut self, (slot, offset): (usize, i64), other: (usize, i64)) -> Option<Ordering> {
        let Symbol { low, high, .. } = self.0[other.0];
        let [low, high] = [low, high].map(|end| i64::from(end) + other.1 - offset);
        let symbol = &mut self.0[slot];
        if i64::from(symbol.code) < low {
            symbol.narrow(i64::MIN, low - 1);
            Some(Ordering::Less)
        } else if i64::from(symbol.code) > high {
            symbol.narrow(high + 1, i64::MAX);
            Some(Ordering::Greater)
        } else {
            None
        }
    }

    /// Whether a test of the slot against `threshold` holds.
    fn decide(&mut self, slot: usize, threshold: i64, holds: impl Fn(Ordering) -> bool) -> bool {
        let symbol = &mut self.0[slot];
        let order = i64::from(symbol.code).cmp(&threshold);
        let answer = holds(order);
        let agrees = |order| holds(order) == answer;
        // The range takes in the threshold if that gives the same answer, and never passes it.
        let margin = i64::from(!agrees(Ordering::Equal));
        if order.is_lt() || (order.is_eq() && !agrees(Ordering::Greater)) {
            symbol.narrow(i64::MIN, threshold - margin);
        }
        if order.is_gt() || (order.is_eq() && !agrees(Ordering::Less)) {
            symbol.narrow(threshold + margin, i64::MAX);
        }
        answer
    }
}
