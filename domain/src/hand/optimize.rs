//! The counts that make a condition likeliest.

use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::RangeInclusive;

use super::question::Question;
use super::{Condition, Group, HandError, HandOdds, MAX_CARDS};
use crate::card::Passcode;
use crate::deck::{MAX_COPIES, Section};
use crate::odds::Budget;

/// One card whose count may change.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slot {
    /// The card.
    pub card: Passcode,
    /// Its copies now. Of equal decks, the nearest to these wins.
    pub current: u32,
    /// The copies that it may have.
    pub copies: RangeInclusive<u32>,
    /// What it counts as.
    pub identity: Passcode,
    /// The copies that all slots of that identity may have between them.
    pub shared_limit: u32,
    /// The points of one copy.
    pub cost: u32,
}

/// The decks to choose among.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// The cards.
    pub slots: Vec<Slot>,
    /// The sizes of the Main Deck.
    pub sizes: RangeInclusive<u32>,
    /// The most points of the Main Deck.
    pub points: u32,
}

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

impl Slot {
    /// A card that shares its limit with no other, and costs no points.
    pub fn new(card: Passcode, current: u32, copies: RangeInclusive<u32>) -> Self {
        Self { card, current, copies, identity: card, shared_limit: MAX_COPIES, cost: 0 }
    }
}

impl Bounds {
    /// Bounds with no cap on points.
    pub fn new(slots: Vec<Slot>, sizes: RangeInclusive<u32>) -> Self {
        Self { slots, sizes, points: u32::MAX }
    }
}

/// Slots that the condition and the rules treat alike, so that only their sum matters.
struct Lever {
    class: usize,
    slots: Vec<usize>,
    /// Whether it is one slot, which shares its limit.
    shared: bool,
    cost: u32,
    current: u32,
    /// Its possible sums, the nearest to the present one first.
    sums: Vec<u32>,
}

struct Search<'a> {
    bounds: &'a Bounds,
    question: Question,
    levers: Vec<Lever>,
    draw: u32,
    best: Option<(Vec<u32>, HandOdds, u32)>,
}

/// Tries every deck within the bounds. If that takes half the budget, it improves the best so far a
/// card at a time instead, and says that the result is not proven.
pub fn optimize(
    bounds: &Bounds,
    draw: u32,
    condition: &Condition<Group>,
    budget: &mut Budget,
) -> Result<Optimum, HandError> {
    if bounds.slots.len() > MAX_CARDS || *bounds.sizes.end() as usize > *Section::Main.sizes().end()
    {
        return Err(HandError::TooManyCards);
    }
    let question =
        Question::new(condition, &bounds.slots.iter().map(|slot| slot.card).collect::<Vec<_>>())?;
    let mut search =
        Search { bounds, levers: levers(bounds, &question), question, draw, best: None };
    let half = budget.left() / 2;
    budget.spend(half)?;
    let proven = match search.try_all(&mut Vec::new(), &mut Budget::new(half)) {
        Err(HandError::TooLarge(error)) if search.best.is_none() => return Err(error.into()),
        Err(HandError::TooLarge(_)) => {
            search.climb(budget);
            false
        }
        done => done.map(|()| true)?,
    };
    let (sums, odds, _) = search.best.ok_or(HandError::NoCounts)?;
    let mut counts: Vec<u32> = bounds
        .slots
        .iter()
        .map(|slot| range(slot).map_or(0, |(low, high)| slot.current.clamp(low, high)))
        .collect();
    for (Lever { slots, .. }, sum) in search.levers.iter().zip(sums) {
        while let Some(more) = Some(slots.iter().map(|&slot| counts[slot]).sum::<u32>())
            .filter(|&now| now != sum)
            .map(|now| now < sum)
        {
            let free = slots.iter().copied().filter(|&slot| {
                range(&bounds.slots[slot]).is_some_and(|(low, high)| {
                    if more { counts[slot] < high } else { counts[slot] > low }
                })
            });
            // Changes are spread over the cards, starting from the one with the fewest copies.
            let slot = free
                .min_by_key(|&slot| {
                    (counts[slot].abs_diff(bounds.slots[slot].current), counts[slot], Reverse(slot))
                })
                .ok_or(HandError::NoCounts)?;
            counts[slot] = if more { counts[slot] + 1 } else { counts[slot] - 1 };
        }
    }
    Ok(Optimum { counts, odds, proven })
}

fn range(slot: &Slot) -> Option<(u32, u32)> {
    let (low, high) =
        (*slot.copies.start(), slot.shared_limit.min(*slot.copies.end()).min(MAX_CARDS as u32));
    (low <= high).then_some((low, high))
}

fn levers(bounds: &Bounds, question: &Question) -> Vec<Lever> {
    let mut levers: Vec<Lever> = Vec::new();
    for (place, slot) in bounds.slots.iter().enumerate() {
        let (class, shared) = (
            question.class_of(place),
            bounds.slots.iter().filter(|other| other.identity == slot.identity).count() > 1,
        );
        match levers.iter_mut().find(|lever| {
            !shared && (lever.class, lever.shared, lever.cost) == (class, false, slot.cost)
        }) {
            Some(lever) => lever.slots.push(place),
            None => levers.push(Lever {
                class,
                slots: [place].into(),
                shared,
                cost: slot.cost,
                current: 0,
                sums: Vec::new(),
            }),
        }
    }
    for lever in &mut levers {
        let slots = || lever.slots.iter().map(|&slot| &bounds.slots[slot]);
        let sums = slots()
            .map(range)
            .try_fold((0, 0), |(low, high), own| own.map(|own| (low + own.0, high + own.1)));
        lever.current = slots().map(|slot| slot.current).sum();
        lever.sums = sums.into_iter().flat_map(|(low, high)| low..=high).collect();
        lever.sums.sort_by_key(|sum| sum.abs_diff(lever.current));
    }
    levers
}

impl Search<'_> {
    /// Whether the first levers at these sums leave a legal deck possible.
    fn is_open(&self, sums: &[u32]) -> bool {
        let (set, slots) = (|| self.levers.iter().zip(sums), &self.bounds.slots);
        let rest = &self.levers[sums.len()..];
        let size = |end: fn(&Lever) -> Option<&u32>| {
            sums.iter().sum::<u32>() + rest.iter().filter_map(end).sum::<u32>()
        };
        let within_limit = |(lever, _): (&Lever, &u32)| {
            let own = &slots[lever.slots[0]];
            let same = set().filter(|(other, _)| {
                other.shared && slots[other.slots[0]].identity == own.identity
            });
            same.map(|(_, sum)| sum).sum::<u32>() <= own.shared_limit
        };
        size(|lever| lever.sums.iter().min()) <= *self.bounds.sizes.end()
            && size(|lever| lever.sums.iter().max()) >= *self.bounds.sizes.start()
            && set().map(|(lever, &sum)| u64::from(lever.cost) * u64::from(sum)).sum::<u64>()
                <= self.bounds.points.into()
            && set().filter(|(lever, sum)| lever.shared && **sum > 0).all(within_limit)
    }

    fn try_all(&mut self, sums: &mut Vec<u32>, budget: &mut Budget) -> Result<(), HandError> {
        budget.spend(200 * self.levers.len() as u64)?;
        if !self.is_open(sums) {
            return Ok(());
        }
        let Some(lever) = self.levers.get(sums.len()) else {
            return self.consider(sums, budget).map(drop);
        };
        for sum in lever.sums.clone() {
            sums.push(sum);
            self.try_all(sums, budget)?;
            sums.pop();
        }
        Ok(())
    }

    /// Keeps these sums if they are the best so far, and says so.
    fn consider(&mut self, sums: &[u32], budget: &mut Budget) -> Result<bool, HandError> {
        let mut counts = self.question.class_counts(&[]);
        self.levers.iter().zip(sums).for_each(|(lever, sum)| counts[lever.class] += sum);
        let odds = self.question.odds(&counts, self.draw, budget)?;
        let changes =
            self.levers.iter().zip(sums).map(|(lever, sum)| sum.abs_diff(lever.current)).sum();
        let beats = |(_, best, fewest): &(_, HandOdds, u32)| {
            (odds.hands * best.of, Reverse(changes)) > (best.hands * odds.of, Reverse(*fewest))
        };
        let better = self.best.as_ref().is_none_or(beats);
        if better {
            self.best = Some((sums.into(), odds, changes));
        }
        Ok(better)
    }

    /// Moves one card at a time while that helps, or until the budget is gone.
    fn climb(&mut self, budget: &mut Budget) -> Option<()> {
        let mut improved = true;
        while core::mem::take(&mut improved) {
            // One place past the levers stands for no card.
            for (from, to) in (0..=self.levers.len())
                .flat_map(|from| (0..=self.levers.len()).map(move |to| (from, to)))
                .collect::<Vec<_>>()
            {
                let mut sums = self.best.as_ref()?.0.clone();
                sums.get_mut(from).into_iter().for_each(|sum| *sum = sum.wrapping_sub(1));
                sums.get_mut(to).into_iter().for_each(|sum| *sum = sum.wrapping_add(1));
                let possible = from != to
                    && self.levers.iter().zip(&sums).all(|(lever, sum)| lever.sums.contains(sum))
                    && self.is_open(&sums);
                improved |= possible && self.consider(&sums, budget).ok()?;
            }
        }
        Some(())
    }
}
