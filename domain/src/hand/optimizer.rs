//! The counts that make a condition likeliest.
//!
//! Forty cards with 0 to 3 copies each are far too many decks to try. But swapping a card for
//! another of the same class and cost changes neither the odds nor what is legal, so such slots are
//! grouped, and only the total of each group is searched. For most conditions that leaves
//! few enough decks to count every one exactly, which proves the result.
//!
//! The search sets one group after another, and turns back as soon as the size, the points or a
//! shared limit can no longer be met. It tries the totals nearest to the present deck first, and
//! has half the budget. If that runs out, the other half goes to improving the best deck so far by
//! one card at a time, which may stop short of the best of all.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::count::count_hands;
use super::question::Question;
use super::space::{Change, Space};
use super::{Bounds, Condition, Group, HandError, HandOdds};
use crate::card::Passcode;
use crate::odds::{Budget, TooLarge};

/// The best deck found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Optimum {
    /// The copies of each slot.
    pub counts: Vec<u32>,
    /// Its odds.
    pub odds: HandOdds,
    /// Whether every deck within the bounds was tried.
    pub proven: bool,
}

/// Tries every deck within the bounds. If that takes half the budget, it improves the best so far a
/// card at a time instead, and says that the result is not proven.
pub fn optimize(
    bounds: &Bounds,
    draw: u32,
    condition: &Condition<Group>,
    budget: &mut Budget,
) -> Result<Optimum, HandError> {
    Space::vet(bounds)?;
    let cards: Vec<Passcode> = bounds.slots.iter().map(|slot| slot.card).collect();
    let question = Question::new(condition, &cards)?;
    let space = Space::new(bounds, |place| question.class_of(place));
    let mut search = Search::new(&space, |totals: &[u32], budget: &mut Budget| {
        count_hands(&question, &space.class_sizes(totals, question.classes.len()), draw, budget)
    });

    let half = budget.left() / 2;
    let mut share = budget.resized(half);
    let tried = space.each_deck(&mut Vec::new(), &mut share, &mut |totals, budget| {
        search.keep_if_best(totals, budget).map(|_| ControlFlow::Continue(()))
    });
    budget.spend(half - share.left())?;
    match tried {
        Ok(_) => search.optimum(true),
        Err(HandError::TooLarge(_)) if search.best.is_some() => {
            ran_to_its_end(search.improve_card_by_card(budget))?;
            search.optimum(false)
        }
        Err(error) => Err(error),
    }
}

/// Running out of budget ends a search, and the best so far stands.
pub(super) fn ran_to_its_end(searched: Result<(), HandError>) -> Result<bool, HandError> {
    match searched {
        Err(HandError::TooLarge(limit)) if limit != TooLarge::Cancelled => Ok(false),
        _ => searched.map(|()| true),
    }
}

/// The best deck so far, where `odds_of` judges a deck by its totals.
pub(super) struct Search<'a, F> {
    space: &'a Space<'a>,
    pub(super) odds_of: F,
    pub(super) best: Option<BestDeck>,
}

pub(super) struct BestDeck {
    /// The copies of each group.
    pub(super) totals: Vec<u32>,
    pub(super) odds: HandOdds,
    /// By how many copies it differs from the present deck.
    changes: u32,
}

impl BestDeck {
    /// Better odds win, and of equal odds the fewer changes.
    fn loses_to(&self, odds: HandOdds, changes: u32) -> bool {
        odds.is_likelier_than(self.odds)
            || changes < self.changes && !self.odds.is_likelier_than(odds)
    }
}

impl<'a, F: FnMut(&[u32], &mut Budget) -> Result<HandOdds, HandError>> Search<'a, F> {
    pub(super) fn new(space: &'a Space<'a>, odds_of: F) -> Self {
        Self { space, odds_of, best: None }
    }

    /// Judges a whole deck, and returns whether it is the best so far.
    pub(super) fn keep_if_best(
        &mut self,
        totals: &[u32],
        budget: &mut Budget,
    ) -> Result<bool, HandError> {
        let changes = self
            .space
            .with_totals(totals)
            .map(|(group, total)| total.abs_diff(group.current))
            .sum();
        let odds = (self.odds_of)(totals, budget)?;
        let is_best = self.best.as_ref().is_none_or(|best| best.loses_to(odds, changes));
        if is_best {
            self.best = Some(BestDeck { totals: totals.into(), odds, changes });
        }
        Ok(is_best)
    }

    /// Makes a change to the best deck, if that is legal and better, and returns whether it did.
    pub(super) fn try_change(
        &mut self,
        change: Change,
        budget: &mut Budget,
    ) -> Result<bool, HandError> {
        let Some(best) = &self.best else { return Ok(false) };
        match self.space.legally_changed(&best.totals, change, budget)? {
            Some(totals) => self.keep_if_best(&totals, budget),
            None => Ok(false),
        }
    }

    pub(super) fn optimum(self, proven: bool) -> Result<Optimum, HandError> {
        let best = self.best.ok_or(HandError::NoCounts)?;
        Ok(Optimum { counts: self.space.counts(&best.totals)?, odds: best.odds, proven })
    }

    /// Removes a card, adds one, or does both, for as long as that helps and the budget lasts.
    fn improve_card_by_card(&mut self, budget: &mut Budget) -> Result<(), HandError> {
        let mut improved = true;
        while improved {
            improved = false;
            for change in self.space.changes() {
                improved |= self.try_change(change, budget)?;
            }
        }
        Ok(())
    }
}
