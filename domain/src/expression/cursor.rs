//! A place in the text, and the smallest things read from it.

use super::arithmetic::Comparison;
use super::{ExpressionError, Fault};

/// With the signs that text pasted from a book or a web page has. Longer spellings come first.
const COMPARISONS: [(&str, Comparison); 9] = [
    (">=", Comparison::AtLeast),
    ("≥", Comparison::AtLeast),
    ("<=", Comparison::AtMost),
    ("≤", Comparison::AtMost),
    ("==", Comparison::Equal),
    ("!=", Comparison::Unequal),
    ("≠", Comparison::Unequal),
    (">", Comparison::Greater),
    ("<", Comparison::Less),
];
pub(super) const MINUS: [&str; 3] = ["-", "−", "–"];

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn rest(self) -> &'a str {
        &self.text[self.at..]
    }

    pub(super) fn next_is(self, test: impl Fn(char) -> bool) -> bool {
        self.rest().starts_with(test)
    }

    pub(super) fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.len() - rest.trim_start_matches(test).len()];
        self.at += taken.len();
        taken
    }

    pub(super) fn skip_spaces(&mut self) -> &mut Self {
        self.take_while(char::is_whitespace);
        self
    }

    /// Passes `word`, in either case, if it comes next.
    pub(super) fn eat(&mut self, word: &str) -> bool {
        let found =
            self.rest().get(..word.len()).is_some_and(|next| next.eq_ignore_ascii_case(word));
        self.at += if found { word.len() } else { 0 };
        found
    }

    pub(super) fn eat_any(&mut self, words: &[&str]) -> bool {
        words.iter().any(|word| self.eat(word))
    }

    /// Passes the first spelling that comes next, and gives its meaning.
    pub(super) fn choose<T: Copy>(&mut self, spellings: &[(&str, T)]) -> Option<T> {
        spellings.iter().find(|(word, _)| self.eat(word)).map(|&(_, meaning)| meaning)
    }

    /// Reads with `read` after any spaces, and stays put if it finds nothing.
    pub(super) fn spaced<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = read(ahead.skip_spaces())?;
        *self = ahead;
        Some(found)
    }

    pub(super) fn eat_spaced(&mut self, word: &str) -> bool {
        self.spaced(|ahead| ahead.eat(word).then_some(())).is_some()
    }

    pub(super) fn comparison(&mut self) -> Option<Comparison> {
        self.choose(&COMPARISONS)
    }

    /// Digits, if any come next.
    pub(super) fn digits(&mut self) -> Result<Option<i64>, ExpressionError> {
        let start = self.at;
        match self.take_while(|c| c.is_ascii_digit()) {
            "" => Ok(None),
            digits => digits.parse().map(Some).map_err(|_| Fault::Overflow.at(&(start..self.at))),
        }
    }

    pub(super) fn integer(&mut self) -> Result<i64, ExpressionError> {
        let sign = if self.eat_any(&MINUS) { -1 } else { 1 };
        Ok(sign * self.digits()?.ok_or_else(|| self.expected("a whole number"))?)
    }

    /// Passes `word` after any spaces, or fails with what was `wanted`.
    pub(super) fn require(
        &mut self,
        word: &str,
        wanted: &'static str,
    ) -> Result<(), ExpressionError> {
        if self.skip_spaces().eat(word) { Ok(()) } else { Err(self.expected(wanted)) }
    }

    pub(super) fn expected(self, what: &'static str) -> ExpressionError {
        let next = self.rest().chars().next().map_or(0, char::len_utf8);
        Fault::Expected(what).at(&(self.at..self.at + next))
    }
}
