//! What cards are looked for, as a store has to answer it.

use oddsmith_domain::card::{
    Attribute, CardKind, CardType, Closeness, Passcode, Race, Region, Scope,
};
use oddsmith_domain::deck::Status;

use super::comparison::Comparison;
use crate::names;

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

/// One criterion. Each text that a store is given is a [`search_key`].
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
    /// A whole name, in any language, is this, wherever either has spaces.
    WholeName(String),
    /// It is in the collection of whoever asks. A use case turns this into [`Self::Among`].
    Owned,
    /// It has one of these passcodes, on any of its artworks.
    Among(Vec<Passcode>),
    /// It finds or reaches the card that has this name or passcode, as it was typed. A use case
    /// turns this into [`Self::Ranked`].
    GetsAt(Scope, String),
    /// That card finds or reaches it. A use case turns this into [`Self::Ranked`] too.
    GotAtBy(Scope, String),
    /// It is one of these cards, of which a search gives the closest first.
    Ranked(Vec<(Passcode, Closeness)>),
    /// The banlist gives it one of these statuses. A use case turns this into [`Self::Among`].
    Status(Vec<Status>),
    /// Its points on the banlist compare so with a number. A use case turns this into
    /// [`Self::Among`] too.
    Points(Comparison, u32),
    /// The criteria beside it are about the banlist with this name. A use case takes it out.
    Banlist(String),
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
    /// The criteria that every match meets.
    pub fn required(&self) -> Vec<&Term> {
        match self {
            Self::Term(term) => vec![term],
            Self::All(parts) => parts.iter().flat_map(Self::required).collect(),
            _ => Vec::new(),
        }
    }

    pub(crate) fn terms_mut(&mut self) -> Vec<&mut Term> {
        match self {
            Self::Term(term) => vec![term],
            Self::All(parts) | Self::Any(parts) => {
                parts.iter_mut().flat_map(Self::terms_mut).collect()
            }
            Self::Not(part) => part.terms_mut(),
        }
    }
}

impl Term {
    /// It has this passcode, on any of its artworks.
    pub(crate) fn passcode(passcode: Passcode) -> Self {
        Self::Figure(Figure::Passcode, Comparison::Equal, passcode.0)
    }
}
