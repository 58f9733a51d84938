//! The legal decks within some bounds, each as the total of every [`SlotGroup`].

use alloc::vec;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::slot_group::{SharedLimit, SlotGroup, group_slots};
use super::{Bounds, HandError, MAX_CARDS};
use crate::deck::Section;
use crate::odds::Budget;

/// The rough price of checking one group against the bounds, in units of the budget.
const GROUP_CHECK_COST: u64 = 200;

/// One card fewer in the first group and one more in the second. Either may be none.
pub(super) type Change = (Option<usize>, Option<usize>);

pub(super) struct Space<'a> {
    bounds: &'a Bounds,
    pub(super) groups: Vec<SlotGroup>,
}

impl<'a> Space<'a> {
    /// Refuses bounds that are too large to search.
    pub(super) fn vet(bounds: &Bounds) -> Result<(), HandError> {
        let largest_deck = *bounds.sizes.end() as usize;
        if bounds.slots.len() > MAX_CARDS || largest_deck > *Section::Main.sizes().end() {
            return Err(HandError::TooManyCards);
        }
        Ok(())
    }

    /// The odds do not tell apart the slots to whose places `class_of` gives one class.
    pub(super) fn new(bounds: &'a Bounds, class_of: impl Fn(usize) -> usize) -> Self {
        Self { bounds, groups: group_slots(&bounds.slots, class_of) }
    }

    /// Visits every deck whose first groups have these totals, the nearest to the present deck first.
    pub(super) fn each_deck(
        &self,
        totals: &mut Vec<u32>,
        budget: &mut Budget,
        visit: &mut impl FnMut(&[u32], &mut Budget) -> Result<ControlFlow<()>, HandError>,
    ) -> Result<ControlFlow<()>, HandError> {
        self.pay_for_check(budget)?;
        if !self.may_be_legal(totals) {
            return Ok(ControlFlow::Continue(()));
        }
        let Some(next_group) = self.groups.get(totals.len()) else { return visit(totals, budget) };
        for &total in &next_group.totals {
            totals.push(total);
            let flow = self.each_deck(totals, budget, visit)?;
            totals.pop();
            if flow.is_break() {
                return Ok(flow);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Every way to remove a card, add one, or do both.
    pub(super) fn changes(&self) -> impl Iterator<Item = Change> + use<> {
        let groups_and_none = (0..self.groups.len()).map(Some).chain([None]);
        let pairs = groups_and_none
            .clone()
            .flat_map(move |from| groups_and_none.clone().map(move |to| (from, to)));
        pairs.filter(|(from, to)| from != to)
    }

    /// The deck after a change, if each group may have its total. The whole may still be illegal.
    pub(super) fn changed(&self, totals: &[u32], (from, to): Change) -> Option<Vec<u32>> {
        let mut totals = totals.to_vec();
        if let Some(from) = from {
            totals[from] = totals[from].checked_sub(1)?;
        }
        if let Some(to) = to {
            totals[to] += 1;
        }
        let is_possible = |(group, total): (&SlotGroup, u32)| group.totals.contains(&total);
        let is_possible = self.with_totals(&totals).all(is_possible);
        is_possible.then_some(totals)
    }

    /// The deck after a change, if that is legal.
    pub(super) fn legally_changed(
        &self,
        totals: &[u32],
        change: Change,
        budget: &mut Budget,
    ) -> Result<Option<Vec<u32>>, HandError> {
        self.pay_for_check(budget)?;
        Ok(self.changed(totals, change).filter(|totals| self.may_be_legal(totals)))
    }

    /// How many cards a deck has of each of so many classes.
    pub(super) fn class_sizes(&self, totals: &[u32], classes: usize) -> Vec<u32> {
        let mut sizes = vec![0; classes];
        for (group, total) in self.with_totals(totals) {
            sizes[group.class] += total;
        }
        sizes
    }

    /// The copies of each slot in a deck.
    pub(super) fn counts(&self, totals: &[u32]) -> Result<Vec<u32>, HandError> {
        let mut counts = vec![0; self.bounds.slots.len()];
        for (group, total) in self.with_totals(totals) {
            group.share_out(total, &self.bounds.slots, &mut counts)?;
        }
        Ok(counts)
    }

    fn pay_for_check(&self, budget: &mut Budget) -> Result<(), HandError> {
        Ok(budget.spend(GROUP_CHECK_COST * self.groups.len() as u64)?)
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
    pub(super) fn with_totals(&self, totals: &[u32]) -> impl Iterator<Item = (&SlotGroup, u32)> {
        self.groups.iter().zip(totals.iter().copied())
    }
}
