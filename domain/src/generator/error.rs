//! Why no deck can be generated.

use alloc::string::String;
use core::fmt;

use crate::deck::Section;
use crate::strategy::Role;

/// Why no deck can be made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum GeneratorError {
    /// No Main Deck has this size.
    Size(u32),
    /// The pool has only `available` legal copies of a role (`Some(Some(role))`), of cards with no
    /// role (`Some(None)`), or of any cards where there is no strategy (`None`).
    Short { role: Option<Option<Role>>, needed: u32, available: u32 },
    /// No legal Main Deck card that fits has this effect.
    NoEffect(String),
    /// No legal Main Deck card that fits is of this archetype.
    NoArchetype(String),
    /// The card with this name is not legal, or there is no room for it.
    CannotInclude(String),
    /// The strategy asks for starters, and has no combo to say what one is.
    NoCombo,
    /// The `card` is given in more `copies` than the `limit` of the format or the recipe.
    Copies { card: String, copies: u32, limit: u32 },
    /// The `card` is asked for in fewer copies than the deck to complete has `held`.
    FewerThanHeld { card: String, asked: u32, held: u32 },
    /// More cards are `given` for a `section` than the `most` that it may have.
    Overfull { section: Section, given: u32, most: u32 },
    /// The given cards cost more `points` than the `cap`.
    Points { points: u32, cap: u32 },
    /// The pool has enough legal cards, but only `usable` copies that would not be dead or locked.
    Unusable { needed: u32, usable: u32 },
    /// The given cards fill all of so many places, and lack an archetype or an effect that was asked for.
    Full(u32),
}

impl fmt::Display for GeneratorError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(size) => {
                let (least, most) = Section::Main.sizes().into_inner();
                write!(f, "a Main Deck has {least} to {most} cards, not {size}")
            }
            Self::Short { role, needed, available } => {
                write!(f, "the deck needs {needed} ")?;
                match role {
                    Some(Some(role)) => write!(f, "{}s", role.name()),
                    Some(None) => f.write_str("cards with no role"),
                    None => f.write_str("Main Deck cards"),
                }?;
                write!(f, ", and the pool allows {available}, with every legal copy")
            }
            Self::NoEffect(effect) => {
                write!(f, "no legal Main Deck card of the pool has the effect {effect}")
            }
            Self::NoArchetype(name) => {
                write!(f, "no legal Main Deck card of {name} fits this deck")
            }
            Self::CannotInclude(name) => write!(
                f,
                "{name} cannot be included: it is not legal here, \
                 or its role has no place left"
            ),
            Self::Full(size) => write!(
                f,
                "the given cards fill a Main Deck of {size}, and leave no place for what was asked"
            ),
            Self::NoCombo => f.write_str("the strategy has no combo yet, so no card is a starter"),
            Self::Copies { card, copies, limit } => {
                write!(f, "this deck may hold {limit} of {card}, not {copies}")
            }
            Self::FewerThanHeld { card, asked, held } => write!(
                f,
                "the deck to complete already has {held} of {card}, so it cannot have {asked}"
            ),
            Self::Overfull { section, given, most } => {
                write!(f, "{given} cards are given for a {} of {most}", section.name())
            }
            Self::Points { points, cap } => {
                write!(f, "the given cards cost {points} points, and the cap is {cap}")
            }
            Self::Unusable { needed, usable } => write!(
                f,
                "the deck needs {needed} Main Deck cards, and the pool has only {usable} \
                 that it could use: the others would be dead, or would lock it"
            ),
        }
    }
}

impl core::error::Error for GeneratorError {}
