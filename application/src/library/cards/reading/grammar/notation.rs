//! Reading the file of patterns.

use std::iter::Peekable;
use std::vec::IntoIter;

use super::pattern::{Pattern, Rules};
use super::words::{NAME, NUMBER, Vocabulary};

const SIGNS: [char; 11] = ['(', ')', '[', ']', '{', '}', '|', '*', '!', '&', '='];

pub(super) fn read(file: &'static str) -> (Vocabulary, Rules) {
    let mut reader = Reader {
        vocabulary: Vocabulary::new(),
        rules: Rules::default(),
        pieces: Vec::new().into_iter().peekable(),
    };
    for definition in definitions(file) {
        reader.define(definition);
    }
    (reader.vocabulary, reader.rules)
}

/// The pieces of each definition: a line that is not indented, and the indented ones below it.
fn definitions(file: &'static str) -> Vec<Vec<&'static str>> {
    let mut definitions: Vec<Vec<_>> = Vec::new();
    for line in file.lines().filter(|line| !line.trim_start().starts_with('#')) {
        match definitions.last_mut() {
            Some(last) if line.is_empty() || line.starts_with(' ') => last.extend(pieces(line)),
            _ if line.is_empty() => {}
            _ => definitions.push(pieces(line)),
        }
    }
    definitions
}

/// Each sign, and each word between spaces and signs. A sign between backticks is a word.
fn pieces(line: &'static str) -> Vec<&'static str> {
    let mut pieces = Vec::new();
    let mut rest = line.trim_start();
    while !rest.is_empty() {
        let length = match rest.strip_prefix('`') {
            Some(quoted) => quoted.find('`').expect("a backtick is closed") + 2,
            None => rest.find(|c| c == ' ' || SIGNS.contains(&c)).unwrap_or(rest.len()).max(1),
        };
        pieces.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    pieces
}

struct Reader {
    vocabulary: Vocabulary,
    rules: Rules,
    pieces: Peekable<IntoIter<&'static str>>,
}

impl Reader {
    fn define(&mut self, definition: Vec<&'static str>) {
        if let [synonym, "means", word] = definition[..] {
            return self.vocabulary.add_synonym(synonym, word);
        }
        self.pieces = definition.into_iter().peekable();
        let name = self.pieces.next().unwrap_or_default();
        assert_eq!(self.pieces.next(), Some("="), "after {name}");
        let pattern = self.choice();
        assert_eq!(self.pieces.next(), None, "in {name}");
        self.rules.add(name, pattern);
    }

    fn choice(&mut self) -> Pattern {
        let mut options = vec![self.sequence()];
        while self.pieces.next_if_eq(&"|").is_some() {
            options.push(self.sequence());
        }
        if options.len() == 1 { options.remove(0) } else { Pattern::Choice(options) }
    }

    fn sequence(&mut self) -> Pattern {
        let mut parts = Vec::new();
        while let Some(piece) = self.pieces.next_if(|piece| !["|", ")", "]", "}"].contains(piece)) {
            let part = self.part(piece);
            let is_repeated = self.pieces.next_if_eq(&"*").is_some();
            parts.push(if is_repeated { Pattern::Repeated(Box::new(part)) } else { part });
        }
        if parts.len() == 1 { parts.remove(0) } else { Pattern::Sequence(parts) }
    }

    fn part(&mut self, piece: &'static str) -> Pattern {
        match piece {
            "(" => self.choice_up_to(")"),
            "[" => Pattern::Optional(Box::new(self.choice_up_to("]"))),
            "{" => {
                let label = self.pieces.next().expect("a mark has a tag");
                let (tag, value) = label.split_once(':').unwrap_or((label, ""));
                Pattern::Marked { tag, value, inner: Box::new(self.choice_up_to("}")) }
            }
            "&" | "!" => {
                let next = self.pieces.next().expect("a pattern follows & and !");
                Pattern::Ahead(piece == "&", Box::new(self.part(next)))
            }
            "ANY" => Pattern::AnyWord,
            "NAME" => Pattern::Word(NAME),
            "NUMBER" => Pattern::Word(NUMBER),
            _ => match piece.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')) {
                Some(rule) => Pattern::Rule(self.rules.named(rule)),
                None => Pattern::Word(self.vocabulary.add(piece.trim_matches('`'))),
            },
        }
    }

    fn choice_up_to(&mut self, closing: &str) -> Pattern {
        let pattern = self.choice();
        assert_eq!(self.pieces.next(), Some(closing), "before {:?}", self.pieces);
        pattern
    }
}
