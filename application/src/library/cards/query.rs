//! The language of searches: words of a name, and criteria such as `level>=7`.

use std::iter::Peekable;
use std::vec::IntoIter;

use oddsmith_domain::card::{Attribute, CardKind, CardType, Race, Region};

use crate::{Error, Problems, Result, names};

const MOST_TOKENS: usize = 200;
const MOST_NESTING: usize = 20;
const KEYS: [&str; 19] = [
    "name",
    "text",
    "type",
    "kind",
    "race",
    "attribute",
    "effect",
    "archetype",
    "mentions",
    "region",
    "is",
    "level",
    "rank",
    "link",
    "scale",
    "atk",
    "def",
    "id",
    "passcode",
];
const SHORT_KEYS: [(&str, &str); 8] = [
    ("t", "type"),
    ("o", "text"),
    ("desc", "text"),
    ("a", "attribute"),
    ("attr", "attribute"),
    ("e", "effect"),
    ("arch", "archetype"),
    ("lv", "level"),
];

/// What cards are looked for. The default matches them all.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Query {
    /// One criterion.
    Term(Term),
    /// All of these.
    All(Vec<Query>),
    /// Any of these.
    Any(Vec<Query>),
    /// Not this.
    Not(Box<Query>),
}

/// One criterion. Each text is a [`search_key`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Term {
    /// A name, in any language, holds this.
    Name(String),
    /// A text, in any language, holds this.
    Text(String),
    /// It is of this kind.
    Kind(CardKind),
    /// It has this type.
    Type(CardType),
    /// It is of this race.
    Race(Race),
    /// It has this attribute.
    Attribute(Attribute),
    /// It has the effect with this id.
    Effect(String),
    /// It belongs to this archetype.
    Archetype(String),
    /// It quotes a name that holds this.
    Mentions(String),
    /// It was released here.
    Region(Region),
    /// It can be played from an opening hand.
    Playable,
    /// It has this figure, which compares so with a number.
    Figure(Figure, Comparison, u32),
    /// This figure is a printed "?".
    Unknown(Figure),
}

/// A number on a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// A Level, a Rank or a Link rating.
    Level,
    /// The left Pendulum scale.
    Scale,
    /// ATK.
    Atk,
    /// DEF.
    Def,
    /// The passcode. An equal one may be that of any artwork.
    Passcode,
}

/// How two numbers compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each says what it is")]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

#[derive(Debug, PartialEq)]
enum Token {
    Open,
    Close,
    Not,
    Or,
    /// Its text without quotes, and how many bytes came before any quote.
    Word(String, usize),
}

/// The form in which names and texts are searched: folded words between single spaces.
///
/// ```
/// use oddsmith_application::library::cards::search_key;
/// assert_eq!(search_key("Evil★Twin's  Cœur"), "evil twins coeur");
/// ```
pub fn search_key(text: &str) -> String {
    let mut key = String::with_capacity(text.len());
    for letter in names::fold(text).chars().filter(|&letter| letter != '\'') {
        if letter.is_alphanumeric() {
            key.push(letter);
        } else if !key.is_empty() && !key.ends_with(' ') {
            key.push(' ');
        }
    }
    key.truncate(key.trim_end().len());
    key
}

impl Default for Query {
    fn default() -> Self {
        Self::All(Vec::new())
    }
}

impl Query {
    /// Parses a query. A bracket or a quote that is left open ends with the text, as while typing.
    pub fn parse(text: &str) -> Result<Self> {
        let tokens = tokens(text);
        if tokens.len() > MOST_TOKENS {
            return Err(Error::TooLarge(format!(
                "the query is past the limit of {MOST_TOKENS} parts"
            )));
        }
        let mut parser =
            Parser { tokens: tokens.into_iter().peekable(), problems: Problems::default() };
        let mut parts = vec![parser.any(0)?];
        while parser.tokens.next().is_some() {
            parts.push(parser.any(0)?);
        }
        parser.problems.check().map(|()| joined(parts, Self::All))
    }

    /// The criteria that every match meets.
    pub fn required(&self) -> Vec<&Term> {
        match self {
            Self::Term(term) => vec![term],
            Self::All(parts) => parts.iter().flat_map(Self::required).collect(),
            _ => Vec::new(),
        }
    }

    pub(super) fn terms_mut(&mut self) -> Vec<&mut Term> {
        match self {
            Self::Term(term) => vec![term],
            Self::All(parts) | Self::Any(parts) => {
                parts.iter_mut().flat_map(Self::terms_mut).collect()
            }
            Self::Not(part) => part.terms_mut(),
        }
    }
}

fn joined(mut parts: Vec<Query>, join: fn(Vec<Query>) -> Query) -> Query {
    parts.retain(|part| *part != Query::default());
    if parts.len() > 1 { join(parts) } else { parts.pop().unwrap_or_default() }
}

fn tokens(text: &str) -> Vec<Token> {
    let (mut tokens, mut letters) =
        (Vec::new(), text.chars().map(|c| if "“”".contains(c) { '"' } else { c }).peekable());
    while let Some(&first) = letters.peek() {
        if first.is_whitespace() || "()-".contains(first) {
            letters.next();
            let negates = letters.peek().is_some_and(|next| !next.is_whitespace());
            tokens.extend(
                [('(', Token::Open), (')', Token::Close), ('-', Token::Not)]
                    .into_iter()
                    .find(|(own, _)| *own == first)
                    .map(|(_, token)| token)
                    .filter(|token| *token != Token::Not || negates),
            );
            continue;
        }
        let (mut word, mut bare, mut quoted) = (String::new(), None, false);
        while let Some(letter) =
            letters.next_if(|&next| quoted || !(next.is_whitespace() || "()".contains(next)))
        {
            if letter == '"' {
                (quoted, bare) = (!quoted, bare.or(Some(word.len())));
            } else {
                word.push(letter);
            }
        }
        match (word.to_lowercase().as_str(), bare) {
            ("or", None) => tokens.push(Token::Or),
            ("and", None) => {}
            _ => tokens.push(Token::Word(word.clone(), bare.unwrap_or(word.len()))),
        }
    }
    tokens
}

struct Parser {
    tokens: Peekable<IntoIter<Token>>,
    problems: Problems,
}

impl Parser {
    fn any(&mut self, depth: usize) -> Result<Query> {
        let mut options = Vec::new();
        loop {
            let mut parts = Vec::new();
            while self.tokens.peek().is_some_and(|next| !matches!(next, Token::Or | Token::Close)) {
                parts.push(self.one(depth)?);
            }
            options.push(joined(parts, Query::All));
            if self.tokens.next_if_eq(&Token::Or).is_none() {
                return Ok(joined(options, Query::Any));
            }
        }
    }

    fn one(&mut self, depth: usize) -> Result<Query> {
        if depth > MOST_NESTING {
            return Err(Error::TooLarge(format!(
                "the query is nested past the limit of {MOST_NESTING} levels"
            )));
        }
        Ok(match self.tokens.next_if(|next| !matches!(next, Token::Or | Token::Close)) {
            Some(Token::Not) => Some(self.one(depth + 1)?)
                .filter(|part| *part != Query::default())
                .map(not)
                .unwrap_or_default(),
            Some(Token::Open) => {
                let inner = self.any(depth + 1)?;
                self.tokens.next();
                inner
            }
            Some(Token::Word(word, bare)) => {
                self.problems.keep(criterion(&word, bare)).unwrap_or_default()
            }
            _ => Query::default(),
        })
    }
}

fn not(query: Query) -> Query {
    Query::Not(Box::new(query))
}

fn holding(term: fn(String) -> Term, text: &str) -> Query {
    Some(search_key(text))
        .filter(|key| !key.is_empty())
        .map(|key| Query::Term(term(key)))
        .unwrap_or_default()
}

fn criterion(word: &str, bare: usize) -> Result<Query> {
    use Comparison::*;
    const SIGNS: [(&str, Comparison); 7] = [
        ("<=", AtMost),
        (">=", AtLeast),
        ("!=", Unequal),
        ("<", Less),
        (">", Greater),
        ("=", Equal),
        (":", Equal),
    ];
    let (written, rest) =
        word.split_at(word[..bare].find([':', '=', '<', '>', '!']).unwrap_or(word.len()));
    let Some((value, comparison)) =
        SIGNS.iter().find_map(|(sign, comparison)| Some((rest.strip_prefix(sign)?, *comparison)))
    else {
        return Ok(holding(Term::Name, word));
    };
    let lower = written.to_lowercase();
    let key =
        SHORT_KEYS.iter().find(|(short, _)| *short == lower).map_or(lower.as_str(), |(_, key)| key);
    if !KEYS.contains(&key) {
        // Names hold colons too: "Number 39: Utopia", "I:P Masquerena".
        let is_name = value.is_empty() || key.len() < 3 || !key.chars().all(char::is_alphabetic);
        return if is_name {
            Ok(holding(Term::Name, word))
        } else {
            Err(Error::invalid(names::unknown("criterion", written, KEYS)))
        };
    }
    if value.is_empty() {
        return Err(Error::invalid(format!("\"{word}\" needs a value, with no space before it")));
    }
    let of_type = |kind| Query::Term(Term::Type(kind));
    let (figure, only) = match key {
        "level" => (Figure::Level, not(of_type(CardType::Link))),
        "rank" => (Figure::Level, of_type(CardType::Xyz)),
        "link" => (Figure::Level, of_type(CardType::Link)),
        "scale" => (Figure::Scale, Query::default()),
        "atk" => (Figure::Atk, Query::default()),
        "def" => (Figure::Def, Query::default()),
        "id" | "passcode" => (Figure::Passcode, Query::default()),
        _ if comparison == Equal => return named(key, value),
        _ if comparison == Unequal => return named(key, value).map(not),
        _ => {
            return Err(Error::invalid(format!(
                "{key} is no number; write {key}:{}",
                names::shortened(value)
            )));
        }
    };
    let term = match (value.parse(), value, figure, comparison) {
        (Ok(number), ..) => Query::Term(Term::Figure(figure, comparison, number)),
        (_, "?", Figure::Atk | Figure::Def, Equal) => Query::Term(Term::Unknown(figure)),
        (_, "?", Figure::Atk | Figure::Def, Unequal) => {
            Query::Term(Term::Figure(figure, AtLeast, 0))
        }
        _ => {
            return Err(Error::invalid(format!(
                "{key} takes a whole number, not \"{}\"",
                names::shortened(value)
            )));
        }
    };
    Ok(joined(vec![term, only], Query::All))
}

fn named(key: &str, value: &str) -> Result<Query> {
    let term = Query::Term;
    let extra = || Query::Any(CardType::EXTRA.map(|kind| term(Term::Type(kind))).into());
    Ok(match key {
        "name" => holding(Term::Name, value),
        "text" => holding(Term::Text, value),
        "archetype" => holding(Term::Archetype, value),
        "mentions" => holding(Term::Mentions, value),
        "effect" => term(Term::Effect(value.to_owned())),
        "race" => term(Term::Race(names::choose("race", value, Race::ALL, Race::id)?)),
        "attribute" => {
            term(Term::Attribute(names::choose("attribute", value, Attribute::ALL, Attribute::id)?))
        }
        "region" => term(Term::Region(names::choose("region", value, Region::ALL, Region::id)?)),
        "is" => match names::choose("property", value, &["main", "extra", "playable"], |id| id)? {
            "main" => Query::All(vec![not(extra()), not(term(Term::Type(CardType::Token)))]),
            "extra" => extra(),
            _ => term(Term::Playable),
        },
        _ => {
            let kinds = CardKind::ALL.iter().map(|&kind| (kind.id(), Term::Kind(kind)));
            let types = CardType::ALL.iter().map(|&kind| (kind.id(), Term::Type(kind)));
            let all: Vec<_> = kinds
                .chain(types)
                .chain(Race::ALL.iter().map(|&race| (race.id(), Term::Race(race))))
                .collect();
            let found = term(
                names::choose("type", value, &all.iter().collect::<Vec<_>>(), |(id, _)| id)?
                    .1
                    .clone(),
            );
            if found != term(Term::Type(CardType::Normal)) {
                return Ok(found);
            }
            // A Normal Spell or Trap is one with no icon.
            let icons = CardType::ALL
                .iter()
                .filter(|kind| kind.suits(CardKind::Spell) || kind.suits(CardKind::Trap));
            let marks = icons.map(|&kind| Term::Type(kind)).chain([Term::Kind(CardKind::Monster)]);
            Query::Any(vec![found, not(Query::Any(marks.map(term).collect()))])
        }
    })
}
