//! What a pattern says about the words that it matched.

use std::ops::Range;

use super::words::Word;

/// Some words, with the tag that a pattern gave them.
#[derive(Debug)]
pub(crate) struct Mark<'a> {
    pub(crate) tag: &'static str,
    /// What follows the tag's colon in the pattern, if anything.
    pub(crate) value: &'static str,
    pub(crate) words: &'a [Word<'a>],
    pub(crate) inner: Vec<Mark<'a>>,
}

impl<'a> Mark<'a> {
    /// The marks directly inside that have this tag.
    pub(crate) fn each(&self, tag: &str) -> impl Iterator<Item = &Mark<'a>> {
        self.inner.iter().filter(move |mark| mark.tag == tag)
    }

    pub(crate) fn first(&self, tag: &str) -> Option<&Mark<'a>> {
        self.each(tag).next()
    }

    pub(crate) fn has(&self, tag: &str) -> bool {
        self.first(tag).is_some()
    }

    /// The one of `all` that it names: by its value, or else by its words with hyphens between.
    pub(crate) fn term<T: Copy>(&self, all: &[T], id: fn(T) -> &'static str) -> T {
        let spelt = |id: &str| match self.words {
            _ if !self.value.is_empty() => id == self.value,
            [only] => id == only.spelling,
            words => id.split('-').eq(words.iter().map(|word| word.spelling)),
        };
        let term = all.iter().copied().find(|&term| spelt(id(term)));
        term.unwrap_or_else(|| panic!("the grammar of cards marks an unknown {self:?}"))
    }

    /// The numbers among its words. One that is too large counts as the largest.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = u32> {
        self.words.iter().filter_map(Word::number)
    }

    /// The first name that its words quote.
    pub(crate) fn name(&self) -> Option<&'a str> {
        self.words.iter().find_map(Word::name)
    }

    /// Its bytes in the text.
    pub(crate) fn span(&self) -> Range<usize> {
        Word::span(self.words)
    }
}
