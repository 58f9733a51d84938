//! The language of conditions on a hand: `(starter or combo(a, b)) and garnet = 0`.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::ops::{Range, RangeInclusive};
use core::str::FromStr;

const MOST_NESTING: usize = 30;
const LONGEST: usize = 10_000;
const QUOTES: [(char, char); 3] = [('"', '"'), ('\'', '\''), ('“', '”')];

/// A condition whose groups of cards are `G`: names when it is parsed, and then their cards.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Condition<G = String> {
    /// The hand has so many cards of a group.
    Count(G, RangeInclusive<u32>),
    /// The hand has a different card for each group.
    Combo(Vec<G>),
    /// All of these hold.
    All(Vec<Self>),
    /// Any of these holds.
    Any(Vec<Self>),
    /// This does not hold.
    Not(Box<Self>),
}

/// What a condition lacks, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SyntaxError {
    /// What was expected.
    pub expected: &'static str,
    /// The bytes at fault.
    pub span: Range<usize>,
}

impl<G> Condition<G> {
    /// At least one card of a group.
    pub fn any_of(group: G) -> Self {
        Self::Count(group, 1..=u32::MAX)
    }

    /// Each of its groups.
    pub fn groups(&self) -> Vec<&G> {
        match self {
            Self::Count(group, _) => vec![group],
            Self::Combo(groups) => groups.iter().collect(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::groups).collect(),
            Self::Not(part) => part.groups(),
        }
    }

    /// The same condition over other groups.
    pub fn map<H>(&self, group: &impl Fn(&G) -> H) -> Condition<H> {
        let each = |parts: &[Self]| parts.iter().map(|part| part.map(group)).collect();
        match self {
            Self::Count(own, counts) => Condition::Count(group(own), counts.clone()),
            Self::Combo(groups) => Condition::Combo(groups.iter().map(group).collect()),
            Self::All(parts) => Condition::All(each(parts)),
            Self::Any(parts) => Condition::Any(each(parts)),
            Self::Not(part) => Condition::Not(Box::new(part.map(group))),
        }
    }

    /// Puts what `meaning` gives in the place of each bare name.
    pub fn expand(&mut self, meaning: &impl Fn(&G) -> Option<Self>) {
        match self {
            Self::Count(group, counts) if *counts == (1..=u32::MAX) => {
                if let Some(expanded) = meaning(group) {
                    *self = expanded;
                }
            }
            Self::All(parts) | Self::Any(parts) => {
                parts.iter_mut().for_each(|part| part.expand(meaning))
            }
            Self::Not(part) => part.expand(meaning),
            _ => {}
        }
    }
}

impl FromStr for Condition {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        let mut parser = Parser { text, at: 0 };
        if text.len() > LONGEST {
            return Err(parser.expected("a condition within the limit of 10000 bytes"));
        }
        let condition = parser.any(0)?;
        if parser.rest().is_empty() {
            Ok(condition)
        } else {
            Err(parser
                .expected("and, or, a comparison or the end; quote a name that holds a comma"))
        }
    }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
}

type Parsed<T = Condition> = Result<T, SyntaxError>;

impl<'a> Parser<'a> {
    fn rest(&mut self) -> &'a str {
        self.at = self.text.len() - self.text[self.at..].trim_start().len();
        &self.text[self.at..]
    }

    fn expected(&mut self, expected: &'static str) -> SyntaxError {
        let length = self.word().len();
        SyntaxError { expected, span: self.at..self.at + length }
    }

    fn word(&mut self) -> &'a str {
        self.rest()
            .split(|c: char| c.is_whitespace() || "(),<>=!≤≥≠".contains(c))
            .next()
            .unwrap_or_default()
    }

    fn keyword(&mut self, keyword: &str) -> bool {
        self.word().eq_ignore_ascii_case(keyword) && {
            self.at += keyword.len();
            true
        }
    }

    fn sign(&mut self, sign: &str) -> bool {
        self.rest().starts_with(sign) && {
            self.at += sign.len();
            true
        }
    }

    fn any(&mut self, depth: usize) -> Parsed {
        self.joined("or", Condition::Any, |parser| {
            parser.joined("and", Condition::All, |parser| parser.one(depth))
        })
    }

    fn joined(
        &mut self,
        keyword: &str,
        join: fn(Vec<Condition>) -> Condition,
        part: impl Fn(&mut Self) -> Parsed,
    ) -> Parsed {
        let mut parts = vec![part(self)?];
        while self.keyword(keyword) {
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn one(&mut self, depth: usize) -> Parsed {
        if depth > MOST_NESTING {
            return Err(self.expected("nesting within the limit of 30 levels"));
        }
        let start = self.at;
        let inner = if self.keyword("not") {
            return Ok(Condition::Not(Box::new(self.one(depth + 1)?)));
        } else if self.sign("(") {
            self.any(depth + 1)?
        } else if self.keyword("combo") && self.sign("(") {
            let mut groups = vec![self.name()?];
            while self.sign(",") {
                groups.push(self.name()?);
            }
            Condition::Combo(groups)
        } else {
            self.at = start;
            return self.count();
        };
        if self.sign(")") { Ok(inner) } else { Err(self.expected("a closing bracket")) }
    }

    fn count(&mut self) -> Parsed {
        let name = self.name()?;
        let Some(sign) = ["<=", ">=", "==", "!=", "≤", "≥", "≠", "<", ">", "="]
            .into_iter()
            .find(|sign| self.sign(sign))
        else {
            return Ok(Condition::any_of(name));
        };
        let number: u32 =
            self.word().parse::<u16>().map_err(|_| self.expected("a number of cards"))?.into();
        self.at += self.word().len();
        let count = |counts| Condition::Count(name, counts);
        Ok(match sign {
            "<=" | "≤" => count(0..=number),
            ">=" | "≥" => count(number..=u32::MAX),
            ">" => count(number + 1..=u32::MAX),
            "<" => Condition::Not(Box::new(count(number..=u32::MAX))),
            "!=" | "≠" => Condition::Not(Box::new(count(number..=number))),
            _ => count(number..=number),
        })
    }

    /// A quoted name, or words up to the next keyword or sign.
    fn name(&mut self) -> Parsed<String> {
        let (rest, start) = (self.rest(), self.at);
        if let Some((open, close)) = QUOTES.into_iter().find(|(open, _)| rest.starts_with(*open)) {
            // A quote closes where a name can end, so that "Maxx "C"" and 'Harpie's Pet' are whole.
            let inner = &rest[open.len_utf8()..];
            let ends = |&(at, _): &(usize, &str)| {
                let mut after = Parser { text: &inner[at + close.len_utf8()..], at: 0 };
                !after.text.starts_with(close)
                    && ["", "and", "or"].iter().any(|next| after.word().eq_ignore_ascii_case(next))
            };
            let (end, _) = inner
                .match_indices(close)
                .find(ends)
                .ok_or_else(|| self.expected("a quote that closes"))?;
            self.at += open.len_utf8() + end + close.len_utf8();
            return Ok(inner[..end].into());
        }
        while !["", "and", "or"].iter().any(|stop| self.word().eq_ignore_ascii_case(stop)) {
            self.at += self.word().len();
        }
        match self.text[start..self.at].trim() {
            "" => Err(self.expected("a group, an effect or a card")),
            name => Ok(name.into()),
        }
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}", self.expected)
    }
}

impl core::error::Error for SyntaxError {}
