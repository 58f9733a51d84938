//! The generator itself: a pool prepared once, from which many decks can be drawn.

use alloc::vec::Vec;

use super::draft::Draft;
use super::pool::{Concession, Pool};
use super::{Generated, GeneratorError, Recipe};
use crate::DiceRoller;
use crate::card::CardRepository;
use crate::deck::Section;
use crate::strategy::Role;

/// A pool, prepared for one recipe.
pub struct Generator<'a> {
    pool: Pool<'a>,
    /// The sizes of Main Deck to draw from. There is at least one.
    sizes: Vec<u32>,
}

impl<'a> Generator<'a> {
    /// Finds how the cards name one another, and checks that there are enough of them.
    pub fn new(cards: &'a dyn CardRepository, recipe: &'a Recipe) -> Result<Self, GeneratorError> {
        let asked_sizes = asked_sizes(recipe)?;
        if let Some(strategy) = recipe.strategy()
            && strategy.combos().is_empty()
            && strategy.ratios.percent(Some(Role::Starter)) > 0
        {
            return Err(GeneratorError::NoCombo);
        }
        let pool = Pool::new(cards, recipe)?;
        let sizes = fillable_sizes(&pool, &asked_sizes)?;
        Ok(Self { pool, sizes })
    }

    /// Draws a deck. The same draws give the same deck from the same cards.
    pub fn generate(&self, dice: &mut impl DiceRoller) -> Result<Generated, GeneratorError> {
        let size = match self.sizes[..] {
            [only] => only,
            ref sizes => sizes[dice.roll(sizes.len() as u32) as usize - 1],
        };
        let mut draft = Draft::new(&self.pool, size, dice);
        draft.fill_main_deck()?;
        draft.fill_extra_deck();
        Ok(draft.finish())
    }
}

/// The size that the recipe asks for, or else every legal one from the smallest up.
fn asked_sizes(recipe: &Recipe) -> Result<Vec<u32>, GeneratorError> {
    let legal = Section::Main.sizes();
    match recipe.size {
        None => Ok(legal.map(|size| size as u32).collect()),
        Some(size) if legal.contains(&(size as usize)) => Ok([size].into()),
        Some(size) => Err(GeneratorError::Size(size)),
    }
}

/// The sizes that the pool fills with no stranded card, or else those that it fills at all.
fn fillable_sizes(pool: &Pool<'_>, asked: &[u32]) -> Result<Vec<u32>, GeneratorError> {
    for concession in [Concession::Shares, Concession::Partners] {
        let supply = pool.supply(concession);
        let mut sizes = asked.to_vec();
        sizes.retain(|&size| pool.recipe.is_filled_by(size, supply));
        if !sizes.is_empty() {
            return Ok(sizes);
        }
    }
    Err(pool.recipe.shortage(asked[0], pool.supply(Concession::Partners)))
}
