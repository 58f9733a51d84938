//! The generator itself: a pool prepared once, from which many decks can be drawn.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use super::draft::{Concession, Draft, Entry};
use super::given::{self, Given};
use super::lottery::Lottery;
use super::pool::Pool;
use super::sizes::{quotas, sizes};
use super::theme::{Theme, Themes};
use super::{Generated, GeneratorError, Origin, Reason, Recipe};
use crate::DiceRoller;
use crate::card::CardRepository;
use crate::deck::Section;
use crate::learnt::Learnt;
use crate::strategy::Role;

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
        self.attempt_around(&themes, size, dice)
    }

    fn attempt_around(
        &self,
        themes: &[Theme<'_>],
        size: u32,
        dice: &mut impl DiceRoller,
    ) -> Result<Attempt, GeneratorError> {
        let quotas = quotas(&self.pool, &self.given, size);
        let mut draft = Draft::new(&self.pool, &self.given, themes, quotas, dice);
        draft.fill()?;
        // A narrow pool may have members of a drawn theme, and none that a deck could use.
        let is_absent = |theme: &Theme<'_>| {
            theme.origin == Origin::Drawn && draft.count(|it| it.card.belongs_to(theme.name)) == 0
        };
        if themes.iter().any(is_absent) {
            return self.attempt_around(&[], size, dice);
        }
        let is_last_resort = |entry: &Entry| {
            entry.concession == Concession::Partners && entry.reason == Reason::Place
        };
        let is_strained = draft.entries.iter().any(is_last_resort);
        Ok(Attempt { generated: draft.finish(), is_strained })
    }
}
