//! Slots that the optimiser can treat as one.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::{HandError, Slot};
use crate::card::Passcode;

/// Slots that the condition and the rules treat alike, so that only their total of copies matters.
pub(super) struct SlotGroup {
    /// The class of its cards, which the odds do not tell apart.
    pub(super) class: usize,
    /// The points of one copy.
    pub(super) cost: u32,
    /// A slot that shares its limit with others is always a group by itself.
    pub(super) shared_limit: Option<SharedLimit>,
    /// Its total now.
    pub(super) current: u32,
    /// Its possible totals, the nearest to the current one first.
    pub(super) totals: Vec<u32>,
    /// The places of its slots.
    places: Vec<usize>,
}

/// The most copies that all the slots of one identity may have between them.
#[derive(Clone, Copy)]
pub(super) struct SharedLimit {
    pub(super) identity: Passcode,
    pub(super) copies: u32,
}

pub(super) fn group_slots(slots: &[Slot], class_of: impl Fn(usize) -> usize) -> Vec<SlotGroup> {
    let mut groups: Vec<SlotGroup> = Vec::new();
    for (place, slot) in slots.iter().enumerate() {
        let alone = SlotGroup::of_one(place, slots, class_of(place));
        match groups.iter_mut().find(|group| group.is_like(&alone)) {
            Some(group) => {
                group.places.push(place);
                group.current += slot.current;
            }
            None => groups.push(alone),
        }
    }
    for group in &mut groups {
        group.totals = group.possible_totals(slots);
    }
    groups
}

impl SlotGroup {
    fn of_one(place: usize, slots: &[Slot], class: usize) -> Self {
        let slot = &slots[place];
        let is_shared = slots.iter().filter(|other| other.identity == slot.identity).count() > 1;
        let limit = SharedLimit { identity: slot.identity, copies: slot.shared_limit };
        Self {
            class,
            cost: slot.cost,
            shared_limit: is_shared.then_some(limit),
            current: slot.current,
            totals: Vec::new(),
            places: vec![place],
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        self.class == other.class
            && self.cost == other.cost
            && self.shared_limit.is_none()
            && other.shared_limit.is_none()
    }

    fn possible_totals(&self, slots: &[Slot]) -> Vec<u32> {
        let mut fewest = 0;
        let mut most = 0;
        for &place in &self.places {
            let legal = slots[place].legal_copies();
            if legal.is_empty() {
                return Vec::new();
            }
            fewest += legal.start();
            most += legal.end();
        }
        let mut totals: Vec<u32> = (fewest..=most).collect();
        totals.sort_by_key(|total| total.abs_diff(self.current));
        totals
    }

    /// Writes into `counts` the copies of its slots that add up to `total`, one of its own totals.
    ///
    /// It starts from the present copies, and changes one copy at a time. Each change goes to the
    /// slot that has changed least, and of those to the one with the fewest copies.
    pub(super) fn share_out(
        &self,
        total: u32,
        slots: &[Slot],
        counts: &mut [u32],
    ) -> Result<(), HandError> {
        let mut sum = 0;
        for &place in &self.places {
            let (fewest, most) = slots[place].legal_copies().into_inner();
            counts[place] = slots[place].current.clamp(fewest, most);
            sum += counts[place];
        }
        for _ in sum..total {
            let can_rise = |place: usize| counts[place] < *slots[place].legal_copies().end();
            let place = self.least_changed(slots, counts, can_rise)?;
            counts[place] += 1;
        }
        for _ in total..sum {
            let can_fall = |place: usize| counts[place] > *slots[place].legal_copies().start();
            let place = self.least_changed(slots, counts, can_fall)?;
            counts[place] -= 1;
        }
        Ok(())
    }

    fn least_changed(
        &self,
        slots: &[Slot],
        counts: &[u32],
        can_change: impl Fn(usize) -> bool,
    ) -> Result<usize, HandError> {
        let free = self.places.iter().copied().filter(|&place| can_change(place));
        let change = |place: usize| counts[place].abs_diff(slots[place].current);
        free.min_by_key(|&place| (change(place), counts[place], Reverse(place)))
            .ok_or(HandError::NoCounts)
    }
}
