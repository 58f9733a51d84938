//! The counts that make a condition likeliest.
//!
//! Forty cards with 0 to 3 copies each are far too many decks to try. But swapping a card for
//! another of the same class and cost changes neither the odds nor what is legal, so such slots are
//! grouped, and only the total of each [`SlotGroup`] is searched. For most conditions that leaves
//! few enough decks to count every one exactly, which proves the result.
//!
//! The search sets one group after another, and turns back as soon as the size, the points or a
//! shared limit can no longer be met. It tries the totals nearest to the present deck first, and
//! has half the budget. If that runs out, the other half goes to improving the best deck so far by
//! one card at a time, which may stop short of the best of all.

use alloc::vec;
use alloc::vec::Vec;

use super::count::count_hands;
use super::question::Question;
use super::slot_group::{SharedLimit, SlotGroup, group_slots};
use super::{Bounds, Condition, Group, HandError, HandOdds, MAX_CARDS};
use crate::card::Passcode;
use crate::deck::Section;
use crate::odds::{Budget, TooLarge};

/// The rough price of checking one group against the bounds, in units of the budget.
const GROUP_CHECK_COST: u64 = 200;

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
    let largest_deck = *bounds.sizes.end() as usize;
    if bounds.slots.len() > MAX_CARDS || largest_deck > *Section::Main.sizes().end() {
        return Err(HandError::TooManyCards);
    }
    let cards: Vec<Passcode> = bounds.slots.iter().map(|slot| slot.card).collect();
    let question = Question::new(condition, &cards)?;
    let groups = group_slots(&bounds.slots, &question);
    let mut search = Search { bounds, question: &question, groups: &groups, draw, best: None };

    let half = budget.left() / 2;
    let mut share = budget.resized(half);
    let tried = search.try_every_deck(&mut Vec::new(), &mut share);
    budget.spend(half - share.left())?;
    let proven = match tried {
        Ok(()) => true,
        Err(HandError::TooLarge(_)) if search.best.is_some() => {
            // Running out of budget ends the search, and the best so far stands.
            if let Err(HandError::TooLarge(TooLarge::Cancelled)) =
                search.improve_card_by_card(budget)
            {
                return Err(TooLarge::Cancelled.into());
            }
            false
        }
        Err(error) => return Err(error),
    };

    let best = search.best.ok_or(HandError::NoCounts)?;
    let mut counts = vec![0; bounds.slots.len()];
    for (group, &total) in groups.iter().zip(&best.totals) {
        group.share_out(total, &bounds.slots, &mut counts)?;
    }
    Ok(Optimum { counts, odds: best.odds, proven })
}

struct Search<'a> {
    bounds: &'a Bounds,
    question: &'a Question,
    groups: &'a [SlotGroup],
    draw: u32,
    best: Option<BestDeck>,
}

struct BestDeck {
    /// The copies of each group.
    totals: Vec<u32>,
    odds: HandOdds,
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

impl Search<'_> {
    /// Tries every deck whose first groups have these totals.
    fn try_every_deck(
        &mut self,
        totals: &mut Vec<u32>,
        budget: &mut Budget,
    ) -> Result<(), HandError> {
        budget.spend(GROUP_CHECK_COST * self.groups.len() as u64)?;
        if !self.may_be_legal(totals) {
            return Ok(());
        }
        let Some(next_group) = self.groups.get(totals.len()) else {
            self.keep_if_best(totals, budget)?;
            return Ok(());
        };
        for &total in &next_group.totals {
            totals.push(total);
            self.try_every_deck(totals, budget)?;
            totals.pop();
        }
        Ok(())
    }

    /// Removes a card, adds one, or does both, for as long as that helps and the budget lasts.
    fn improve_card_by_card(&mut self, budget: &mut Budget) -> Result<(), HandError> {
        let groups_and_none = (0..self.groups.len()).map(Some).chain([None]);
        let mut improved = true;
        while improved {
            improved = false;
            for from in groups_and_none.clone() {
                for to in groups_and_none.clone().filter(|&to| to != from) {
                    budget.spend(GROUP_CHECK_COST * self.groups.len() as u64)?;
                    let Some(totals) = self.best_after_move(from, to) else { continue };
                    improved |= self.keep_if_best(&totals, budget)?;
                }
            }
        }
        Ok(())
    }

    /// The best deck with one card fewer in `from` and one more in `to`, if that is legal.
    fn best_after_move(&self, from: Option<usize>, to: Option<usize>) -> Option<Vec<u32>> {
        let mut totals = self.best.as_ref()?.totals.clone();
        if let Some(from) = from {
            totals[from] = totals[from].checked_sub(1)?;
        }
        if let Some(to) = to {
            totals[to] += 1;
        }
        let is_possible = |(group, total): (&SlotGroup, u32)| group.totals.contains(&total);
        let is_legal = self.with_totals(&totals).all(is_possible) && self.may_be_legal(&totals);
        is_legal.then_some(totals)
    }

    /// Counts a whole deck, and returns whether it is the best so far.
    fn keep_if_best(&mut self, totals: &[u32], budget: &mut Budget) -> Result<bool, HandError> {
        let mut class_sizes = vec![0; self.question.classes.len()];
        let mut changes = 0;
        for (group, total) in self.with_totals(totals) {
            class_sizes[group.class] += total;
            changes += total.abs_diff(group.current);
        }
        let odds = count_hands(self.question, &class_sizes, self.draw, budget)?;
        let is_best = self.best.as_ref().is_none_or(|best| best.loses_to(odds, changes));
        if is_best {
            self.best = Some(BestDeck { totals: totals.into(), odds, changes });
        }
        Ok(is_best)
    }

    /// Whether the first groups at these totals leave a legal deck possible. Given every group's
    /// total, it says whether that deck is legal.
    fn may_be_legal(&self, totals: &[u32]) -> bool {
        self.may_reach_size(totals)
            && self.is_within_points(totals)
            && self.is_within_limits(totals)
    }

    fn may_reach_size(&self, totals: &[u32]) -> bool {
        let so_far: u32 = totals.iter().sum();
        let unset = &self.groups[totals.len()..];
        let fewest_more =
            || unset.iter().filter_map(|group| group.totals.iter().min()).sum::<u32>();
        let most_more = || unset.iter().filter_map(|group| group.totals.iter().max()).sum::<u32>();
        so_far + fewest_more() <= *self.bounds.sizes.end()
            && so_far + most_more() >= *self.bounds.sizes.start()
    }

    fn is_within_points(&self, totals: &[u32]) -> bool {
        let points = |(group, total): (&SlotGroup, u32)| u64::from(group.cost) * u64::from(total);
        self.with_totals(totals).map(points).sum::<u64>() <= self.bounds.points.into()
    }

    /// A shared limit binds only if the deck has the card that it comes with.
    fn is_within_limits(&self, totals: &[u32]) -> bool {
        self.with_totals(totals).all(|(group, total)| match group.shared_limit {
            Some(limit) if total > 0 => self.copies_under(limit, totals) <= limit.copies,
            _ => true,
        })
    }

    fn copies_under(&self, limit: SharedLimit, totals: &[u32]) -> u32 {
        let mut copies = 0;
        for (group, total) in self.with_totals(totals) {
            if group.shared_limit.is_some_and(|other| other.identity == limit.identity) {
                copies += total;
            }
        }
        copies
    }

    /// The first groups, each with its total.
    fn with_totals(&self, totals: &[u32]) -> impl Iterator<Item = (&SlotGroup, u32)> {
        self.groups.iter().zip(totals.iter().copied())
    }
}
