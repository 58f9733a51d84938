//! Splitting a text into sentences, and each into "condition: cost; action".

use crate::library::cards::reading::grammar::Word;

const BULLET: &str = "●";

pub(super) struct Sentence<'a> {
    /// All but its bullet and its full stop.
    pub(super) words: &'a [Word<'a>],
    /// What comes before its colon, if it has one.
    pub(super) condition: Option<&'a [Word<'a>]>,
    /// What comes between that and its semicolon, if it has one.
    pub(super) cost: Option<&'a [Word<'a>]>,
    pub(super) action: &'a [Word<'a>],
    /// Whether it is the first of an item of a list.
    pub(super) starts_item: bool,
    /// Whether it is any part of one.
    pub(super) is_in_item: bool,
}

impl<'a> Sentence<'a> {
    fn new(words: &'a [Word<'a>], starts_item: bool, is_in_item: bool) -> Self {
        let (condition, rest) = split_after_last(words, ":");
        let (cost, action) = split_after_last(rest, ";");
        Self { words, condition, cost, action, starts_item, is_in_item }
    }

    /// Cards give a colon or a semicolon to each effect that is activated, and to no other.
    pub(super) fn is_activated(&self) -> bool {
        self.condition.is_some() || self.cost.is_some()
    }
}

/// A full stop within brackets ends nothing, unless they hold a whole sentence.
pub(super) fn split<'a>(words: &'a [Word<'a>]) -> Vec<Sentence<'a>> {
    let mut sentences = Vec::new();
    let mut start = 0;
    let mut depth = 0u32;
    let mut starts_item = false;
    let mut is_in_item = false;
    for (place, word) in words.iter().enumerate() {
        let ends_line = word.is("\n");
        let mut end = place;
        if word.is("(") {
            depth += 1;
            continue;
        } else if word.is(")") {
            depth = depth.saturating_sub(1);
            if depth > 0 || !words[start].is("(") || !words[place - 1].is(".") {
                continue;
            }
            end += 1;
        } else if !(ends_line || word.is(BULLET) || word.is(".") && depth == 0) {
            continue;
        }
        if start < end {
            sentences.push(Sentence::new(&words[start..end], starts_item, is_in_item));
            starts_item = false;
        }
        start = place + 1;
        depth = 0;
        starts_item |= word.is(BULLET);
        is_in_item = starts_item || is_in_item && !ends_line;
    }
    if start < words.len() {
        sentences.push(Sentence::new(&words[start..], starts_item, is_in_item));
    }
    sentences
}

/// What comes before the last `mark` outside brackets, if there is one, and what comes after.
fn split_after_last<'a>(
    words: &'a [Word<'a>],
    mark: &str,
) -> (Option<&'a [Word<'a>]>, &'a [Word<'a>]) {
    let mut depth = 0u32;
    for (place, word) in words.iter().enumerate().rev() {
        if word.is(")") {
            depth += 1;
        } else if word.is("(") {
            depth = depth.saturating_sub(1);
        } else if depth == 0 && word.is(mark) {
            return (Some(&words[..place]), &words[place + 1..]);
        }
    }
    (None, words)
}
