//! The cards that a recipe insists on: those of the deck to complete, and those that it includes.

use alloc::vec::Vec;

use super::GeneratorError;
use super::pool::Pool;
use crate::card::{CardRepository, Passcode};
use crate::deck::{Section, name_or_number};
use crate::strategy::ByRole;

/// One card that the deck must hold.
#[derive(Default)]
pub(super) struct Given {
    pub(super) place: usize,
    /// Its copies in the Main or the Extra Deck of the deck to complete.
    pub(super) kept: u32,
    /// Its copies in the Side Deck of that deck.
    pub(super) sided: u32,
    pub(super) is_included: bool,
    /// The copies that were asked for, if a number was.
    pub(super) count: Option<u32>,
}

impl Given {
    /// The fewest copies that the Main or the Extra Deck will have.
    pub(super) fn copies(&self) -> u32 {
        self.count.unwrap_or(self.kept.max(self.is_included.into()))
    }
}

/// The given cards, each once. Together they are legal.
pub(super) fn given(
    pool: &mut Pool<'_>,
    cards: &dyn CardRepository,
) -> Result<Vec<Given>, GeneratorError> {
    let recipe = pool.recipe;
    let mut all: Vec<Given> = Vec::new();
    let mut note = |passcode: Passcode, change: &dyn Fn(&mut Given)| {
        let unknown = || GeneratorError::CannotInclude(name_or_number(passcode, cards));
        let place = pool.place_of(passcode).ok_or_else(unknown)?;
        let index = all.iter().position(|given| given.place == place).unwrap_or_else(|| {
            all.push(Given { place, ..Given::default() });
            all.len() - 1
        });
        change(&mut all[index]);
        Ok(())
    };
    for &passcode in recipe.start.main.iter().chain(&recipe.start.extra) {
        note(passcode, &|given| given.kept += 1)?;
    }
    for &passcode in &recipe.start.side {
        note(passcode, &|given| given.sided += 1)?;
    }
    for &passcode in &recipe.include {
        note(passcode, &|given| given.is_included = true)?;
    }
    for (&passcode, &count) in &recipe.counts {
        note(passcode, &|given| (given.is_included, given.count) = (true, Some(count)))?;
    }
    hold_to_artworks(pool);
    check_copies(pool, &all)?;
    check_totals(pool, &all)?;
    Ok(all)
}

/// The Main Deck copies of each role among some given cards.
pub(super) fn copies_by_role<'g>(
    pool: &Pool<'_>,
    given: impl IntoIterator<Item = &'g Given>,
) -> ByRole {
    let mut copies = ByRole::default();
    for given in given {
        let candidate = &pool.candidates[given.place];
        if !candidate.is_extra {
            copies[candidate.role] += given.copies();
        }
    }
    copies
}

/// The deck to complete keeps its artworks, and a list may be stricter on one than on its card.
fn hold_to_artworks(pool: &mut Pool<'_>) {
    let recipe = pool.recipe;
    for artwork in recipe.start.all() {
        let Some(place) = pool.place_of(artwork) else { continue };
        let candidate = &mut pool.candidates[place];
        candidate.limit = candidate.limit.min(recipe.format.artwork_limit(candidate.card, artwork));
        candidate.cost = candidate.cost.max(recipe.format.artwork_cost(candidate.card, artwork));
    }
}

/// Cards that count as one another share the strictest of their limits.
fn check_copies(pool: &Pool<'_>, all: &[Given]) -> Result<(), GeneratorError> {
    for given in all {
        let card = pool.card(given.place);
        if let Some(asked) = given.count.filter(|&asked| asked < given.kept) {
            let card = card.name.clone();
            return Err(GeneratorError::FewerThanHeld { card, asked, held: given.kept });
        }
        let alike = all.iter().filter(|other| pool.card(other.place).identity() == card.identity());
        let copies = alike.map(|other| other.copies().saturating_add(other.sided));
        let copies = copies.fold(0, u32::saturating_add);
        let limit = pool.candidates[given.place].limit;
        if copies > limit {
            return Err(GeneratorError::Copies { card: card.name.clone(), copies, limit });
        }
    }
    Ok(())
}

fn check_totals(pool: &Pool<'_>, all: &[Given]) -> Result<(), GeneratorError> {
    for &section in Section::ALL {
        let copies = |given: &Given| match (section, pool.candidates[given.place].is_extra) {
            (Section::Side, _) => given.sided,
            (Section::Main, false) | (Section::Extra, true) => given.copies(),
            _ => 0,
        };
        let asked_size = pool.recipe.size.filter(|_| section == Section::Main);
        let most = asked_size.unwrap_or(*section.sizes().end() as u32);
        let given = all.iter().map(copies).sum();
        if given > most {
            return Err(GeneratorError::Overfull { section, given, most });
        }
    }
    let cost = |given: &Given| {
        pool.candidates[given.place].cost.saturating_mul(given.copies() + given.sided)
    };
    let points = all.iter().map(cost).fold(0, u32::saturating_add);
    let cap = pool.recipe.format.points;
    if points > cap { Err(GeneratorError::Points { points, cap }) } else { Ok(()) }
}
