//! Splitting a text into words, each of which has a number if a pattern spells it.

use std::collections::HashMap;
use std::ops::Range;

/// A word, a mark of punctuation, a number or a whole quoted name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Word<'a> {
    pub(super) id: usize,
    /// How the patterns spell it, or nothing if none does.
    pub(crate) spelling: &'static str,
    printed: &'a str,
    /// Its first byte in the text.
    pub(crate) start: usize,
}

/// The words that the patterns spell.
pub(super) struct Vocabulary {
    ids: HashMap<&'static str, usize>,
    spellings: Vec<&'static str>,
}

/// Three times the words of the longest card. Some patterns look to the end of a sentence from each
/// of its words, so a text without end would take very long.
const MOST_WORDS: usize = 1000;
/// Three times the bytes of the longest name.
const LONGEST_NAME: usize = 240;

const UNKNOWN: usize = 0;
pub(super) const NUMBER: usize = 1;
pub(super) const NAME: usize = 2;
/// What cards put after a word or a name that may be one or several.
const MAYBE_PLURAL: &str = "(s)";
/// Older cards write "Warrior-Type" for "Warrior".
const OLD_RACE_ENDING: &str = "-type";
const NEGATION: &str = "non-";

impl<'a> Word<'a> {
    pub(crate) fn is(&self, printed: &str) -> bool {
        self.printed == printed
    }

    pub(crate) fn number(&self) -> Option<u32> {
        (self.id == NUMBER).then(|| self.printed.parse().unwrap_or(u32::MAX))
    }

    /// What stands between its quotes, in the singular.
    pub(crate) fn name(&self) -> Option<&'a str> {
        let between_quotes = || &self.printed[1..self.printed.len() - 1];
        (self.id == NAME).then(|| between_quotes().trim().trim_end_matches(MAYBE_PLURAL))
    }

    /// The bytes from the first of some words to the last.
    pub(crate) fn span(words: &[Self]) -> Range<usize> {
        match (words.first(), words.last()) {
            (Some(first), Some(last)) => first.start..last.start + last.printed.len(),
            _ => 0..0,
        }
    }
}

impl Vocabulary {
    pub(super) fn new() -> Self {
        Self { ids: HashMap::new(), spellings: vec![""; NAME + 1] }
    }

    /// The number of a word, which is given one if it is new.
    pub(super) fn add(&mut self, spelling: &'static str) -> usize {
        *self.ids.entry(spelling).or_insert_with(|| {
            self.spellings.push(spelling);
            self.spellings.len() - 1
        })
    }

    /// Has one word read as another.
    pub(super) fn add_synonym(&mut self, synonym: &'static str, of: &'static str) {
        let id = self.add(of);
        self.ids.insert(synonym, id);
    }

    pub(super) fn split<'a>(&self, text: &'a str, mut start: usize) -> Vec<Word<'a>> {
        let mut words = Vec::new();
        let mut lowered = String::new();
        while let Some(first) = text[start..].chars().next()
            && words.len() < MOST_WORDS
        {
            let rest = &text[start..];
            if rest.starts_with(MAYBE_PLURAL) {
                start += MAYBE_PLURAL.len();
                continue;
            }
            if first.is_whitespace() && first != '\n' {
                start += first.len_utf8();
                continue;
            }
            let (length, id) = if let Some(length) = name_length(rest) {
                (length, NAME)
            } else if first.is_ascii_digit() {
                (rest.bytes().take_while(u8::is_ascii_digit).count(), NUMBER)
            } else {
                let length = word_length(rest).max(first.len_utf8());
                (length, self.id_of(&rest[..length], &mut lowered))
            };
            words.push(Word { id, spelling: self.spellings[id], printed: &rest[..length], start });
            start += length;
        }
        words
    }

    /// A plural that no pattern spells is read as its singular.
    fn id_of(&self, printed: &str, lowered: &mut String) -> usize {
        lowered.clear();
        lowered.extend(printed.chars().map(|letter| match letter {
            '’' => '\'',
            _ => letter.to_ascii_lowercase(),
        }));
        let singular = lowered.strip_suffix('s').unwrap_or(lowered);
        let singular = singular.strip_suffix(OLD_RACE_ENDING).unwrap_or(singular);
        let id = self.ids.get(lowered.as_str()).or_else(|| self.ids.get(singular));
        id.copied().unwrap_or(UNKNOWN)
    }
}

/// The bytes of the word that starts `text`, which are none for a mark of punctuation. The "non-"
/// of "non-Tuner" is a word, and "Link-2" is a word, a hyphen and a number.
fn word_length(text: &str) -> usize {
    if text.get(..NEGATION.len()).is_some_and(|start| start.eq_ignore_ascii_case(NEGATION)) {
        return NEGATION.len();
    }
    let is_within = |letter: char| letter.is_alphabetic() || matches!(letter, '-' | '\'' | '’');
    let word = text.split(|letter| !is_within(letter)).next().unwrap_or_default();
    word.trim_end_matches('-').len()
}

/// The bytes of the quoted name that starts `text`, with its quotes, if it ends on its line.
///
/// A name may hold quotes, as in `"Maxx "C""`. A quote opens if it follows a space or the name's
/// own opening quote, and comes before a letter.
fn name_length(text: &str) -> Option<usize> {
    let bytes = text.strip_prefix('"').map(|_| text.as_bytes())?;
    let mut depth = 1;
    for (place, &byte) in bytes.iter().enumerate().take(LONGEST_NAME).skip(1) {
        match byte {
            b'\n' => break,
            b'"' if (place == 1 || bytes[place - 1] == b' ')
                && bytes.get(place + 1).is_some_and(u8::is_ascii_alphanumeric) =>
            {
                depth += 1;
            }
            b'"' if depth == 1 => return Some(place + 1),
            b'"' => depth -= 1,
            _ => {}
        }
    }
    None
}
