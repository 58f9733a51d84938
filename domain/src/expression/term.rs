//! The explanation of a roll.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::Range;

use crate::Fraction;

/// A dice term, a group or a labelled value, as it was rolled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    /// The term as it is written, without its label.
    pub text: String,
    /// Its bytes in the expression's source.
    pub span: Range<usize>,
    /// Its label.
    pub label: Option<String>,
    /// Its dice, if it is a dice term. A die's rerolls and explosions follow it.
    pub dice: Vec<Die>,
    /// Its members, if it is a group.
    pub members: Vec<Member>,
    /// What it came to.
    pub value: Fraction,
}

/// One roll of one die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Die {
    /// What it showed.
    pub face: i64,
    /// What it is worth, after `min`, `max`, penetration and compounding.
    pub value: i64,
    /// What became of it.
    pub fate: Fate,
    /// Whether it brought another roll.
    pub exploded: bool,
    /// Where successes are counted and it is kept: 1 for a success, -1 for a failure, or 0.
    pub score: Option<i8>,
}

/// What became of a die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// It counts.
    Kept,
    /// A keep or a drop left it out.
    Dropped,
    /// The next die replaces it.
    Rerolled,
    /// It was added to the die that it follows.
    Compounded,
}

/// One member of a `{…}` group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member {
    /// What it came to.
    pub value: Fraction,
    /// Whether it counts.
    pub kept: bool,
}

impl Die {
    pub(super) fn showing(face: i64) -> Self {
        Self { face, value: face, fate: Fate::Kept, exploded: false, score: None }
    }
}

/// Puts the values of the outermost dice terms and groups in their places.
pub(super) fn substitute(text: &str, terms: &[Term]) -> String {
    let mut rolled: Vec<&Term> =
        terms.iter().filter(|term| !term.dice.is_empty() || !term.members.is_empty()).collect();
    // An outer term sorts before those inside it.
    rolled.sort_by_key(|term| (term.span.start, Reverse(term.span.end)));
    let mut line = String::new();
    let mut copied_to = 0;
    // A critical hit rolls one term twice, and both rolls go in its place.
    for rolls in rolled.chunk_by(|a, b| a.span == b.span) {
        let term = rolls[0];
        // A term inside the one just replaced starts before `copied_to`, and is skipped.
        let Some(before) = text.get(copied_to..term.span.start) else { continue };
        line.push_str(before);
        let values: Vec<String> = rolls.iter().map(|roll| roll.value.to_string()).collect();
        let sum = values.join("+");
        let is_plain_number = sum.chars().all(|letter| letter.is_ascii_digit() || letter == '.');
        let is_whole_text = term.text == text.trim();
        if is_plain_number || is_whole_text {
            line.push_str(&sum);
        } else {
            line.extend(["(", &sum, ")"]);
        }
        copied_to = term.span.end;
    }
    line.push_str(text.get(copied_to..).unwrap_or_default());
    line.trim().to_string()
}
