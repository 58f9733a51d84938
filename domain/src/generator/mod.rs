//! Decks that can be played: built around related cards, each with the partners that it names.

mod draft;
mod extra;
mod plans;
mod pool;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::DiceRoller;
use crate::card::{CardRepository, Passcode};
use crate::deck::{Deck, Format, Section};
use crate::strategy::{Role, Strategy};
use draft::Draft;
use pool::Pool;

/// Which cards a deck is made of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Plan {
    /// Any.
    Random,
    /// Each has one of the effects with these ids, and each effect is there.
    Effects(Vec<String>),
    /// Those of a strategy's combos, in its ratios.
    Strategy(Strategy),
}

/// What is asked of a deck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// Which cards.
    pub plan: Plan,
    /// The size of the Main Deck. Without it, one that the pool can fill is drawn.
    pub size: Option<u32>,
    /// An archetype to build around, as cards spell it.
    pub archetype: Option<String>,
    /// Cards that it must hold.
    pub include: Vec<Passcode>,
    /// What it has to be legal in.
    pub format: Format,
    /// The ids of effects that are good in any deck, which its unrelated cards then favour.
    pub staples: Vec<String>,
}

/// A generated deck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The deck.
    pub deck: Deck,
    /// Its cards, in the order in which they were picked.
    pub picks: Vec<Pick>,
    /// Cards that lack a partner, because the pool had nothing better.
    pub stranded: Vec<Passcode>,
}

/// One card of a generated deck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pick {
    /// Which.
    pub card: Passcode,
    /// How many.
    pub copies: u32,
    /// Why it was picked.
    pub reason: Reason,
    /// The place, in the strategy, of the combo on whose turn it was picked.
    pub combo: Option<usize>,
    /// Another card of the deck that it names, or that names it.
    pub related: Option<Passcode>,
}

/// Why a card was picked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// It was asked for.
    Included,
    /// It has the effect with this id.
    Effect(String),
    /// This card needs it.
    Partner(Passcode),
    /// It fills a place.
    Place,
    /// The Main Deck can summon it.
    Summonable,
}

/// Why no deck can be made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum GeneratorError {
    /// No Main Deck has this size.
    Size(u32),
    /// The pool has only `available` legal copies of a role, or of cards with none, or of any cards.
    Short { role: Option<Option<Role>>, needed: u32, available: u32 },
    /// No legal Main Deck card that fits has this effect.
    NoEffect(String),
    /// No legal Main Deck card that fits is of this archetype.
    NoArchetype(String),
    /// The card with this name is not legal, or there is no room for it.
    CannotInclude(String),
    /// The strategy asks for starters, and has no combo to say what one is.
    NoCombo,
}

/// A pool, prepared for one recipe.
pub struct Generator<'a> {
    pool: Pool<'a>,
    sizes: Vec<u32>,
}

impl Recipe {
    /// A deck of any size, under the basic rules.
    pub fn new(plan: Plan) -> Self {
        Self {
            plan,
            size: None,
            archetype: None,
            include: Vec::new(),
            format: Format::default(),
            staples: Vec::new(),
        }
    }

    /// The places of each role and then of cards with none.
    fn quotas(&self, size: u32) -> [u32; 4] {
        if let Plan::Strategy(strategy) = &self.plan {
            strategy.ratios.quotas(size)
        } else {
            [0, 0, 0, size]
        }
    }
}

impl<'a> Generator<'a> {
    /// Finds how the cards name one another, and checks that there are enough of them.
    pub fn new(cards: &'a dyn CardRepository, recipe: &'a Recipe) -> Result<Self, GeneratorError> {
        let legal = Section::Main.sizes().map(|size| size as u32);
        let asked: Vec<u32> =
            legal.filter(|&size| recipe.size.is_none_or(|asked| asked == size)).collect();
        let smallest = *asked.first().ok_or(GeneratorError::Size(recipe.size.unwrap_or(0)))?;
        if matches!(&recipe.plan, Plan::Strategy(own) if own.combos().is_empty() && own.ratios.get()[0] > 0)
        {
            return Err(GeneratorError::NoCombo);
        }
        let pool = Pool::new(cards, recipe)?;
        let fits = |supply: [u32; 4]| -> Vec<u32> {
            asked
                .iter()
                .copied()
                .filter(|&size| {
                    recipe.quotas(size).iter().zip(supply).all(|(&quota, supply)| quota <= supply)
                })
                .collect()
        };
        // A size that needs no stranded card comes first.
        let sizes = [true, false]
            .map(|viable| fits(pool.supply(viable)))
            .into_iter()
            .find(|sizes| !sizes.is_empty());
        let sizes = sizes.ok_or_else(|| shortage(recipe, smallest, pool.supply(false)))?;
        Ok(Self { pool, sizes })
    }

    /// Draws a deck. The same draws give the same deck from the same cards.
    pub fn generate(&self, dice: &mut impl DiceRoller) -> Result<Generated, GeneratorError> {
        let size = match self.sizes[..] {
            [only] => only,
            ref sizes => sizes[dice.roll(sizes.len() as u32) as usize - 1],
        };
        let mut draft = Draft::new(&self.pool, size, dice);
        draft.follow_plan()?;
        draft.fill_extra_deck();
        Ok(draft.finish())
    }
}

fn shortage(recipe: &Recipe, size: u32, supply: [u32; 4]) -> GeneratorError {
    let quotas = recipe.quotas(size);
    let short = (0..4).find(|&class| supply[class] < quotas[class]).unwrap_or(3);
    let role = matches!(recipe.plan, Plan::Strategy(_)).then(|| Role::ALL.get(short).copied());
    GeneratorError::Short { role, needed: quotas[short], available: supply[short] }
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
            Self::NoEffect(effect) => write!(f, "no legal Main Deck card of the pool has the effect {effect}"),
            Self::NoArchetype(name) => write!(f, "no legal Main Deck card of {name} fits this deck"),
            Self::CannotInclude(name) => write!(f, "{name} cannot be included: it is not legal here, or its role has no place left"),
            Self::NoCombo => f.write_str("the strategy has no combo yet, so no card is a starter; add one with `strategy combo`"),
        }
    }
}

impl core::error::Error for GeneratorError {}
