//! The generator itself: a pool prepared once, from which many decks can be drawn.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use super::draft::{Concession, Draft, Entry};
use super::given::{self, Given};
use super::lottery::Lottery;
use super::pool::Pool;
use super::theme::Themes;
use super::{Generated, GeneratorError, Reason, Recipe};
use crate::DiceRoller;
use crate::card::CardRepository;
use crate::deck::Section;
use crate::learnt::Learnt;
use crate::strategy::{ByRole, Role};

/// How often the smallest deck is tried, where the pool has few cards that work together.
const TRIES_OF_THE_SMALLEST: usize = 4;

/// A pool, prepared for one recipe.
pub struct Generator<'a> {
    pool: Pool<'a>,
    given: Vec<Given>,
    themes: Themes<'a>,
    /// The sizes of Main Deck to draw from, the smallest first. There is at least one.
    sizes: Vec<u32>,
}

struct Attempt {
    generated: Generated,
    /// Whether a card is there only to make up the size, which a smaller deck would be spared.
    is_strained: bool,
}

impl<'a> Generator<'a> {
    /// A generator that goes by card text alone.
    pub fn new(cards: &'a dyn CardRepository, recipe: &'a Recipe) -> Result<Self, GeneratorError> {
        Self::prepare(cards, recipe, Cow::Owned(Learnt::default()))
    }

    /// A generator that also goes by what real lists play.
    pub fn with_lists(
        cards: &'a dyn CardRepository,
        recipe: &'a Recipe,
        learnt: &'a Learnt,
    ) -> Result<Self, GeneratorError> {
        Self::prepare(cards, recipe, Cow::Borrowed(learnt))
    }

    /// Draws a deck. The same draws give the same deck from the same cards and lists.
    pub fn generate(&self, dice: &mut impl DiceRoller) -> Result<Generated, GeneratorError> {
        // A size that no list has is still possible.
        let weighted = |&size: &u32| (size, (self.pool.learnt.size_weight(size) + 1) as f32);
        let size = Lottery::from_iter(self.sizes.iter().map(weighted)).draw(dice);
        if let Some(size) = size.filter(|&size| size > self.sizes[0])
            && let Ok(attempt) = self.attempt(size, dice)
            && !attempt.is_strained
        {
            return Ok(attempt.generated);
        }
        let mut attempt = self.attempt(self.sizes[0], dice);
        for _ in 1..TRIES_OF_THE_SMALLEST {
            if attempt.is_err() {
                attempt = self.attempt(self.sizes[0], dice);
            }
        }
        Ok(attempt?.generated)
    }

    fn prepare(
        cards: &'a dyn CardRepository,
        recipe: &'a Recipe,
        learnt: Cow<'a, Learnt>,
    ) -> Result<Self, GeneratorError> {
        if let Some(size) = recipe.size
            && !Section::Main.sizes().contains(&(size as usize))
        {
            return Err(GeneratorError::Size(size));
        }
        if let Some(strategy) = recipe.strategy()
            && strategy.combos().is_empty()
            && strategy.ratios.percent(Some(Role::Starter)) > 0
        {
            return Err(GeneratorError::NoCombo);
        }
        let mut pool = Pool::new(cards, recipe, learnt);
        let given = given::given(&mut pool, cards)?;
        pool.check_effects()?;
        let sizes = sizes(&pool, &given)?;
        let themes = Themes::new(&pool, &given)?;
        Ok(Self { pool, given, themes, sizes })
    }

    fn attempt(&self, size: u32, dice: &mut impl DiceRoller) -> Result<Attempt, GeneratorError> {
        let themes = self.themes.of_a_deck(&self.pool, dice);
        let quotas = quotas(&self.pool, &self.given, size);
        let mut draft = Draft::new(&self.pool, &self.given, &themes, quotas, dice);
        draft.fill()?;
        let is_last_resort = |entry: &Entry| {
            entry.concession == Concession::Partners && entry.reason == Reason::Place
        };
        let is_strained = draft.entries.iter().any(is_last_resort);
        Ok(Attempt { generated: draft.finish(), is_strained })
    }
}

/// The places of each role. If the given cards have too many of one, the others make way.
fn quotas(pool: &Pool<'_>, given: &[Given], size: u32) -> ByRole {
    let held = given::copies_by_role(pool, given);
    let mut quotas = pool.recipe.quotas(size);
    for role in ByRole::KEYS {
        while quotas[role] < held[role] {
            let free = |&other: &_| quotas[other].saturating_sub(held[other]);
            let roomiest = ByRole::KEYS.into_iter().max_by_key(free).unwrap_or(role);
            quotas[roomiest] -= 1;
            quotas[role] += 1;
        }
    }
    quotas
}

/// The sizes that hold the given cards and that the pool can fill.
fn sizes(pool: &Pool<'_>, given: &[Given]) -> Result<Vec<u32>, GeneratorError> {
    let recipe = pool.recipe;
    let held = given::copies_by_role(pool, given);
    let held_in_all: u32 = ByRole::KEYS.into_iter().map(|role| held[role]).sum();
    let legal = Section::Main.sizes().map(|size| size as u32);
    let is_allowed = |&size: &u32| size >= held_in_all && recipe.size.is_none_or(|it| it == size);
    let mut sizes: Vec<u32> = legal.filter(is_allowed).collect();
    if recipe.start.main.len() >= *Section::Main.sizes().start() && recipe.archetype.is_none() {
        // The Main Deck is complete as it is.
        sizes.truncate(1);
    }

    // A deck to complete may bend a strategy's ratios, and an included card may not.
    let included = || given.iter().filter(|given| given.is_included && given.kept == 0);
    let included_by_role = given::copies_by_role(pool, included());
    let crowded = |size: u32| {
        let quotas = recipe.quotas(size);
        included().map(|given| &pool.candidates[given.place]).rfind(|candidate| {
            !candidate.is_extra && included_by_role[candidate.role] > quotas[candidate.role]
        })
    };
    keep_sizes(&mut sizes, |size| {
        crowded(size).map(|candidate| GeneratorError::CannotInclude(candidate.card.name.clone()))
    })?;

    let copies = pool.copies_by_role();
    keep_sizes(&mut sizes, |size| {
        let quotas = quotas(pool, given, size);
        let is_short = |&role: &_| copies[role].max(held[role]) < quotas[role];
        let role = ByRole::KEYS.into_iter().find(is_short)?;
        Some(GeneratorError::Short {
            role: recipe.strategy().is_some().then_some(role),
            needed: quotas[role],
            available: copies[role],
        })
    })?;
    Ok(sizes)
}

/// Keeps the sizes that have no fault. If all have one, that of the smallest is the error.
fn keep_sizes(
    sizes: &mut Vec<u32>,
    fault: impl Fn(u32) -> Option<GeneratorError>,
) -> Result<(), GeneratorError> {
    let of_smallest = fault(sizes[0]);
    sizes.retain(|&size| fault(size).is_none());
    of_smallest.filter(|_| sizes.is_empty()).map_or(Ok(()), Err)
}
