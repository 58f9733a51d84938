//! What was read from a card's text: `words` says it for a duelist, and `json` for a program.

mod json;
mod words;

use std::ops::Range;

pub(super) use json::{abilities_json, material_json, quoted_json};
pub(crate) use words::{explained, materials, meaning, summoning};

/// These bytes of an English text, on one line. A starter card has no text, and so has none.
fn excerpt(english: &str, span: &Range<usize>) -> Option<String> {
    let words = english.get(span.clone())?.split_whitespace().collect::<Vec<_>>().join(" ");
    (!words.is_empty()).then_some(words)
}
