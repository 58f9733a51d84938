//! Splitting a text into sentences, and each into "condition: cost; action".

use crate::library::cards::reading::grammar::{GRAMMAR, Mark, Word};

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
        // A colon at the end of an action only brings in a list.
        let before_list = match words.split_last() {
            Some((last, before)) if last.is(":") && !is_only_a_condition(before) => before,
            _ => words,
        };
        let (condition, rest) = split_after_last(before_list, ":");
        let (cost, action) = split_after_last(rest, ";");
        Self { words, condition, cost, action, starts_item, is_in_item }
    }

    /// Cards give a colon or a semicolon to each effect that is activated, and to no other.
    pub(super) fn is_activated(&self) -> bool {
        self.condition.is_some() || self.cost.is_some()
    }

    /// Its condition, its cost and its action, of which the first two may have no words.
    ///
    /// A sentence without a colon may still open with a condition, which ends at a comma.
    pub(super) fn parts(&self) -> (&'a [Word<'a>], &'a [Word<'a>], &'a [Word<'a>]) {
        let cost = self.cost.unwrap_or_default();
        if let Some(condition) = self.condition {
            return (condition, cost, self.action);
        }
        let first = self.cost.unwrap_or(self.action);
        let unmarked = GRAMMAR.at_start("unmarked-condition", first);
        let (condition, rest) = first.split_at(unmarked.map_or(0, |mark| mark.words.len()));
        if self.cost.is_some() { (condition, rest, self.action) } else { (condition, cost, rest) }
    }

    /// The marks of the rule `permission`, which an activated effect never has.
    pub(super) fn permissions(&self) -> Vec<Mark<'a>> {
        if self.is_activated() { Vec::new() } else { GRAMMAR.scan("permission", self.words) }
    }

    pub(super) fn moves_cards(&self) -> bool {
        GRAMMAR.scan("clause", self.words).iter().any(|mark| mark.tag == "reach")
    }

    /// Its words before a mark that was made in it, and those after.
    pub(super) fn around(&self, mark: &Mark<'_>) -> (&'a [Word<'a>], &'a [Word<'a>]) {
        let start = self.words.partition_point(|word| word.start < mark.span().start);
        (&self.words[..start], &self.words[start + mark.words.len()..])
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

fn is_only_a_condition(words: &[Word<'_>]) -> bool {
    GRAMMAR.at_start("when", words).is_some() && !words.iter().any(|it| it.is(":") || it.is(";"))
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
