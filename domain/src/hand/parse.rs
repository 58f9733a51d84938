//! Reading a condition from text.
//!
//! The parser descends this grammar, with one function for each line. Keywords may be in any case.
//!
//! ```text
//! any   = all { "or" all }
//! all   = one { "and" one }
//! one   = "not" one | "(" any ")" | "combo" "(" name { "," name } ")" | count
//! count = name [ comparison number ]
//! name  = "cards" "(" query ")" | [ kind ":" ] ( quoted text | the words up to a keyword or a sign )
//! kind  = "card" | "effect" | "group" | "condition" | "role" | "kind" | "archetype"
//! ```
//!
//! A query is in the language of searches, of which this parser only knows the brackets and quotes.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;
use core::ops::{Range, RangeInclusive};
use core::str::FromStr;

use super::condition::AT_LEAST_ONE;
use super::{Condition, Name, NameKind};
use crate::Comparison;

/// Parsing and solving both recurse, so the depth is limited to keep them within the stack.
const MOST_NESTING: usize = 30;
const MOST_BYTES: usize = 10_000;
/// Each opening quote, with the one that closes it.
const QUOTES: [(char, char); 3] = [('"', '"'), ('\'', '\''), ('“', '”')];
/// In a query, any of these opens a quote and any closes it. An apostrophe is a letter there.
const QUERY_QUOTES: [char; 3] = ['"', '“', '”'];
/// What ends a word besides a space: brackets, commas, and whatever a comparison starts with.
const PUNCTUATION: &str = "(),<>=!≤≥≠";

/// What a condition lacks, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SyntaxError {
    /// What was expected.
    pub expected: &'static str,
    /// The bytes at fault.
    pub span: Range<usize>,
}

/// Reads a condition whose names may say what they call.
///
/// ```
/// use oddsmith_domain::hand::{NameKind, parse};
///
/// let condition = parse("card:\"Double or Nothing!\" and draw >= 2")?;
/// let names = condition.groups();
/// assert_eq!((names[0].kind, &*names[0].text), (Some(NameKind::Card), "Double or Nothing!"));
/// assert_eq!((names[1].kind, &*names[1].text), (None, "draw"));
/// # Ok::<(), oddsmith_domain::hand::SyntaxError>(())
/// ```
pub fn parse(text: &str) -> Result<Condition<Name>, SyntaxError> {
    Parser::new(text).whole()
}

/// A name as a condition spells it: after its kind, and in quotes if it needs them.
///
/// If no quotes can hold it, its apostrophes become typographic ones, which name the same thing. A
/// query is put between its brackets as it is, so its own brackets and quotes have to close.
pub fn spell(kind: Option<NameKind>, name: &str) -> String {
    if kind == Some(NameKind::Query) {
        return format!("{}({name})", NameKind::Query.id());
    }
    let prefix = kind.map(|kind| format!("{}:", kind.id())).unwrap_or_default();
    let reads_back = |spelling: &String| match parse(spelling) {
        Ok(Condition::Count(read, _)) => read.kind == kind && read.text == name,
        _ => false,
    };
    let is_one_word = !name.contains(char::is_whitespace);
    let unquoted = is_one_word.then(|| format!("{prefix}{name}"));
    let quoted = QUOTES.map(|(open, close)| format!("{prefix}{open}{name}{close}"));
    let spelling = unquoted.into_iter().chain(quoted).find(reads_back);
    spelling.unwrap_or_else(|| format!("{prefix}'{}'", name.replace('\'', "’")))
}

/// Reads a condition whose names are all bare: to it, `card:Gamble` is one name. See [`parse`].
impl FromStr for Condition {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        let condition = Parser { reads_kinds: false, ..Parser::new(text) }.whole()?;
        Ok(condition.map(&|name| name.text.clone()))
    }
}

struct Parser<'a> {
    text: &'a str,
    /// The bytes read so far.
    position: usize,
    reads_kinds: bool,
}

type Parsed<T = Condition<Name>> = Result<T, SyntaxError>;

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, position: 0, reads_kinds: true }
    }

    fn whole(mut self) -> Parsed {
        if self.text.len() > MOST_BYTES {
            return Err(self.expected("a condition within the limit of 10000 bytes"));
        }
        let condition = self.any(0)?;
        if !self.rest().is_empty() {
            let what = "and, or, a comparison or the end; quote a name that holds a comma";
            return Err(self.expected(what));
        }
        Ok(condition)
    }

    fn any(&mut self, depth: usize) -> Parsed {
        let mut parts = vec![self.all(depth)?];
        while self.take_keyword("or") {
            parts.push(self.all(depth)?);
        }
        Ok(joined(parts, Condition::Any))
    }

    fn all(&mut self, depth: usize) -> Parsed {
        let mut parts = vec![self.one(depth)?];
        while self.take_keyword("and") {
            parts.push(self.one(depth)?);
        }
        Ok(joined(parts, Condition::All))
    }

    fn one(&mut self, depth: usize) -> Parsed {
        if depth > MOST_NESTING {
            return Err(self.expected("nesting within the limit of 30 levels"));
        }
        if self.take_keyword("not") {
            return Ok(negated(self.one(depth + 1)?));
        }
        if self.take_sign('(') {
            let inner = self.any(depth + 1)?;
            self.close_bracket()?;
            return Ok(inner);
        }
        let start = self.position;
        if self.take_keyword("combo") && self.take_sign('(') {
            let mut groups = vec![self.name()?];
            while self.take_sign(',') {
                groups.push(self.name()?);
            }
            self.close_bracket()?;
            for name in &mut groups {
                name.is_counted = true;
            }
            return Ok(Condition::Combo(groups));
        }
        // With no bracket after it, "combo" is the first word of a name.
        self.position = start;
        self.count()
    }

    fn count(&mut self) -> Parsed {
        let name = self.name()?;
        let Some(comparison) = self.take_comparison() else {
            return Ok(Condition::any_of(name));
        };
        let number = self.number()?;
        let count = |counts: RangeInclusive<u32>| {
            Condition::Count(Name { is_counted: counts != AT_LEAST_ONE, ..name }, counts)
        };
        Ok(match comparison {
            // A negation, because "fewer than 0" has no range of counts.
            Comparison::Less => negated(count(number..=u32::MAX)),
            Comparison::AtMost => count(0..=number),
            Comparison::Equal => count(number..=number),
            Comparison::Unequal => negated(count(number..=number)),
            Comparison::AtLeast => count(number..=u32::MAX),
            Comparison::Greater => count(number + 1..=u32::MAX),
        })
    }

    /// Read as 16 bits, so that adding 1 to it cannot overflow.
    fn number(&mut self) -> Parsed<u32> {
        let word = self.next_word();
        let number: u16 = word.parse().map_err(|_| self.expected("a number of cards"))?;
        self.position += word.len();
        Ok(number.into())
    }

    fn name(&mut self) -> Parsed<Name> {
        let start = self.text.len() - self.rest().len();
        if let Some(inside) = NameKind::split_query(self.rest()).filter(|_| self.reads_kinds) {
            let text = self.query(self.text.len() - inside.len())?;
            let span = start..self.position;
            return Ok(Name { kind: Some(NameKind::Query), text, span, is_counted: false });
        }
        let kind = self.take_kind();
        let rest = self.rest();
        let text = match QUOTES.into_iter().find(|&(open, _)| rest.starts_with(open)) {
            Some((open, close)) => self.quoted_name(open, close)?,
            None => self.bare_name()?,
        };
        let end = self.text[..self.position].trim_end().len();
        Ok(Name { kind, text, span: start..end, is_counted: false })
    }

    /// Reads from just after an opening bracket, at `start`, to just after the one that closes it.
    fn query(&mut self, start: usize) -> Parsed<String> {
        let mut depth = 0_usize;
        let mut open_quote = None;
        for (length, letter) in self.text[start..].char_indices() {
            let place = start + length;
            match (letter, &open_quote) {
                (_, None) if QUERY_QUOTES.contains(&letter) => {
                    open_quote = Some(place..place + letter.len_utf8());
                }
                (_, Some(_)) if QUERY_QUOTES.contains(&letter) => open_quote = None,
                ('(', None) => depth += 1,
                (')', None) if depth > 0 => depth -= 1,
                (')', None) if self.text[start..place].trim().is_empty() => {
                    let expected = "a query, such as type:dragon level<=4";
                    return Err(SyntaxError { expected, span: start - 1..place + 1 });
                }
                (')', None) => {
                    self.position = place + 1;
                    return Ok(self.text[start..place].into());
                }
                _ => {}
            }
        }
        Err(match open_quote {
            Some(span) => SyntaxError { expected: "a quote that closes this one", span },
            None => {
                SyntaxError { expected: "a bracket that closes this one", span: start - 1..start }
            }
        })
    }

    /// A kind with no name after it is left unread, as it may be the whole of a bare name.
    fn take_kind(&mut self) -> Option<NameKind> {
        let (kind, name) = NameKind::split(self.rest())?;
        if !self.reads_kinds || Parser::new(name).is_at_end_of_name() {
            return None;
        }
        self.position = self.text.len() - name.len();
        Some(kind)
    }

    /// A quote closes only where a name can end, so that `"Maxx "C""` and `'Harpie's Pet'` are
    /// read whole.
    fn quoted_name(&mut self, open: char, close: char) -> Parsed<String> {
        let inner = &self.rest()[open.len_utf8()..];
        for (length, _) in inner.match_indices(close) {
            let after = &inner[length + close.len_utf8()..];
            if !after.starts_with(close) && Parser::new(after).is_at_end_of_name() {
                self.position = self.text.len() - after.len();
                return Ok(inner[..length].into());
            }
        }
        Err(self.expected("a quote that closes"))
    }

    fn bare_name(&mut self) -> Parsed<String> {
        let start = self.position;
        while !self.is_at_end_of_name() {
            self.position += self.next_word().len();
        }
        match self.text[start..self.position].trim() {
            "" => Err(self.expected("a group, an effect or a card")),
            name => Ok(name.into()),
        }
    }

    fn is_at_end_of_name(&mut self) -> bool {
        let word = self.next_word();
        word.is_empty() || word.eq_ignore_ascii_case("and") || word.eq_ignore_ascii_case("or")
    }

    fn close_bracket(&mut self) -> Parsed<()> {
        if self.take_sign(')') { Ok(()) } else { Err(self.expected("a closing bracket")) }
    }

    fn take_keyword(&mut self, keyword: &str) -> bool {
        let found = self.next_word().eq_ignore_ascii_case(keyword);
        if found {
            self.position += keyword.len();
        }
        found
    }

    fn take_sign(&mut self, sign: char) -> bool {
        let found = self.rest().starts_with(sign);
        if found {
            self.position += sign.len_utf8();
        }
        found
    }

    fn take_comparison(&mut self) -> Option<Comparison> {
        let (comparison, after) = Comparison::split_sign(self.rest())?;
        self.position = self.text.len() - after.len();
        Some(comparison)
    }

    /// The next word, which stays unread. It is empty at punctuation and at the end.
    fn next_word(&mut self) -> &'a str {
        let rest = self.rest();
        let ends_word = |letter: char| letter.is_whitespace() || PUNCTUATION.contains(letter);
        &rest[..rest.find(ends_word).unwrap_or(rest.len())]
    }

    /// Skips spaces, and returns what is still unread.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.position..].trim_start();
        self.position = self.text.len() - rest.len();
        rest
    }

    /// An error that points at the next word.
    fn expected(&mut self, expected: &'static str) -> SyntaxError {
        let length = self.next_word().len();
        SyntaxError { expected, span: self.position..self.position + length }
    }
}

/// A single part stands for itself.
fn joined<T>(mut parts: Vec<T>, join: fn(Vec<T>) -> T) -> T {
    if parts.len() == 1 { parts.remove(0) } else { join(parts) }
}

fn negated(condition: Condition<Name>) -> Condition<Name> {
    Condition::Not(Box::new(condition))
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}", self.expected)
    }
}

impl core::error::Error for SyntaxError {}
