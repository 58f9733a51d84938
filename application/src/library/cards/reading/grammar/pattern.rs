//! Matching a pattern against words.

use std::collections::HashMap;

use super::mark::Mark;
use super::words::Word;

pub(super) enum Pattern {
    /// The word with this number.
    Word(usize),
    AnyWord,
    /// The rule at this place, which comes before the one that uses it.
    Rule(usize),
    Sequence(Vec<Pattern>),
    /// The first that matches. A later failure does not come back to try the next.
    Choice(Vec<Pattern>),
    Optional(Box<Pattern>),
    /// As many times as it matches, or none.
    Repeated(Box<Pattern>),
    /// Takes no word, and matches if the inner pattern would (`true`) or would not.
    Ahead(bool, Box<Pattern>),
    Marked {
        tag: &'static str,
        value: &'static str,
        inner: Box<Pattern>,
    },
}

#[derive(Default)]
pub(super) struct Rules {
    rules: Vec<Rule>,
    places: HashMap<&'static str, usize>,
}

struct Rule {
    pattern: Pattern,
    /// Most rules fail at most words, and this tells so without trying each of their choices.
    openings: Openings,
}

/// The words with which a match may start.
#[derive(Clone, Default)]
struct Openings {
    by_id: Vec<bool>,
    any_word: bool,
    no_word: bool,
}

impl Rules {
    pub(super) fn add(&mut self, name: &'static str, pattern: Pattern) {
        let openings = self.openings(&pattern);
        let is_new = self.places.insert(name, self.rules.len()).is_none();
        assert!(is_new, "the grammar of cards has two rules called {name}");
        self.rules.push(Rule { pattern, openings });
    }

    pub(super) fn named(&self, name: &str) -> usize {
        let place = self.places.get(name);
        *place.unwrap_or_else(|| panic!("the grammar of cards has no rule {name} before its use"))
    }

    /// Where a match of a rule that starts `at` a word ends. It adds its marks only if it matches.
    pub(super) fn run<'a>(
        &self,
        rule: usize,
        words: &'a [Word<'a>],
        at: usize,
        marks: &mut Vec<Mark<'a>>,
    ) -> Option<usize> {
        let Rule { pattern, openings } = &self.rules[rule];
        if openings.allow(words.get(at)) { self.matched(pattern, words, at, marks) } else { None }
    }

    fn matched<'a>(
        &self,
        pattern: &Pattern,
        words: &'a [Word<'a>],
        mut at: usize,
        marks: &mut Vec<Mark<'a>>,
    ) -> Option<usize> {
        let earlier_marks = marks.len();
        match pattern {
            Pattern::Word(id) => (words.get(at)?.id == *id).then_some(at + 1),
            Pattern::AnyWord => (at < words.len()).then_some(at + 1),
            Pattern::Rule(rule) => self.run(*rule, words, at, marks),
            Pattern::Sequence(parts) => {
                let end =
                    parts.iter().try_fold(at, |at, part| self.matched(part, words, at, marks));
                if end.is_none() {
                    marks.truncate(earlier_marks);
                }
                end
            }
            Pattern::Choice(options) => {
                options.iter().find_map(|option| self.matched(option, words, at, marks))
            }
            Pattern::Optional(inner) => self.matched(inner, words, at, marks).or(Some(at)),
            Pattern::Repeated(inner) => {
                while let Some(end) = self.matched(inner, words, at, marks).filter(|&end| end > at)
                {
                    at = end;
                }
                Some(at)
            }
            Pattern::Ahead(is_wanted, inner) => {
                let matches = self.matched(inner, words, at, marks).is_some();
                marks.truncate(earlier_marks);
                (matches == *is_wanted).then_some(at)
            }
            Pattern::Marked { tag, value, inner } => {
                let end = self.matched(inner, words, at, marks)?;
                let inner = marks.drain(earlier_marks..).collect();
                marks.push(Mark { tag, value, words: &words[at..end], inner });
                Some(end)
            }
        }
    }

    fn openings(&self, pattern: &Pattern) -> Openings {
        let no_word = Openings { no_word: true, ..Openings::default() };
        match pattern {
            Pattern::Word(id) => Openings {
                by_id: (0..=*id).map(|other| other == *id).collect(),
                ..Openings::default()
            },
            Pattern::AnyWord => Openings { any_word: true, ..Openings::default() },
            Pattern::Rule(rule) => self.rules[*rule].openings.clone(),
            Pattern::Sequence(parts) => {
                let mut openings = no_word;
                for part in parts {
                    if openings.no_word {
                        openings.no_word = false;
                        openings = openings.or(&self.openings(part));
                    }
                }
                openings
            }
            Pattern::Choice(options) => {
                options.iter().fold(Openings::default(), |all, one| all.or(&self.openings(one)))
            }
            Pattern::Optional(inner) | Pattern::Repeated(inner) => {
                self.openings(inner).or(&no_word)
            }
            Pattern::Ahead(..) => no_word,
            Pattern::Marked { inner, .. } => self.openings(inner),
        }
    }
}

impl Openings {
    fn allow(&self, word: Option<&Word<'_>>) -> bool {
        let opens = |word: &Word<'_>| self.any_word || self.by_id.get(word.id) == Some(&true);
        self.no_word || word.is_some_and(opens)
    }

    fn or(mut self, other: &Self) -> Self {
        self.by_id.resize(self.by_id.len().max(other.by_id.len()), false);
        for (opens, other_opens) in self.by_id.iter_mut().zip(&other.by_id) {
            *opens |= other_opens;
        }
        self.any_word |= other.any_word;
        self.no_word |= other.no_word;
        self
    }
}
