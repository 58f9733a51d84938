//! The patterns of `data/card-grammar.txt`, which explains their notation, and the running of them.
//!
//! They are a parsing expression grammar over words. A library for such grammars works on letters
//! or has its rules in code; here the rules are data, and comparing words by number is what lets a
//! pool of cards be read in a fraction of a second.
//!
//! The file is part of the program, and the tests load it, so a fault in it is a panic.

mod mark;
mod notation;
mod pattern;
mod words;

use std::sync::LazyLock;

pub(super) use mark::Mark;
use pattern::Rules;
use words::Vocabulary;
pub(super) use words::Word;

const FILE: &str = concat!(
    include_str!("../../../../../data/card-grammar.txt"),
    include_str!("../../../../../data/play-grammar.txt")
);

pub(super) static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| Grammar::new(FILE));

pub(super) struct Grammar {
    vocabulary: Vocabulary,
    rules: Rules,
}

impl Grammar {
    fn new(file: &'static str) -> Self {
        let (vocabulary, rules) = notation::read(file);
        Self { vocabulary, rules }
    }

    /// The words and the punctuation of `text`, from the byte `start` on.
    pub(super) fn words<'a>(&self, text: &'a str, start: usize) -> Vec<Word<'a>> {
        self.vocabulary.split(text, start)
    }

    /// The marks that a rule makes if it matches at the start of `words`, under one that spans the
    /// match.
    pub(super) fn at_start<'a>(&self, rule: &str, words: &'a [Word<'a>]) -> Option<Mark<'a>> {
        let mut inner = Vec::new();
        let end = self.rules.run(self.rules.named(rule), words, 0, &mut inner)?;
        Some(Mark { tag: "", value: "", words: &words[..end], inner })
    }

    /// The marks of every match of a rule, from left to right and without overlap.
    pub(super) fn scan<'a>(&self, rule: &str, words: &'a [Word<'a>]) -> Vec<Mark<'a>> {
        let rule = self.rules.named(rule);
        let mut marks = Vec::new();
        let mut at = 0;
        while at < words.len() {
            at = self.rules.run(rule, words, at, &mut marks).unwrap_or(at).max(at + 1);
        }
        marks
    }
}

#[cfg(test)]
mod tests;
