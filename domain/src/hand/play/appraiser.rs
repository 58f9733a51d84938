//! The played odds of many decks of the same cards, and the best counts among them.
//!
//! One deck takes far longer to play than to count, so no deck is played twice, and decks that
//! differ only in cards which nothing tells apart are one deck. If there are too many to try, the
//! search finds what one card more or fewer of each class is worth, and tries first the changes that
//! promise most.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::iter::repeat_n;
use core::ops::ControlFlow;

use super::questions::odds;
use super::rule::{Play, Setup};
use crate::card::Passcode;
use crate::hand::optimizer::{Search, ran_to_its_end};
use crate::hand::space::{Change, Space};
use crate::hand::{Bounds, Condition, Group, HandError, HandOdds, Optimum};
use crate::odds::Budget;

/// No budget would stretch to playing more decks than this.
const MOST_DECKS: usize = 20_000;

/// Judges decks by one condition. Its odds are counted out of a trillion.
pub struct Appraiser<'a> {
    setup: Setup<'a>,
    draw: u32,
    condition: &'a Condition<Group>,
    /// One card of each class that has been met so far.
    classes: Vec<Passcode>,
    /// The odds of each deck that has been played, in which those cards stand for their classes.
    played: BTreeMap<Vec<Passcode>, HandOdds>,
    /// The most work that one of them took.
    highest_price: u64,
}

impl<'a> Appraiser<'a> {
    /// For decks that differ from `setup` in their Main Deck.
    pub fn new(setup: Setup<'a>, draw: u32, condition: &'a Condition<Group>) -> Self {
        let (classes, played) = Default::default();
        Self { setup, draw, condition, classes, played, highest_price: 0 }
    }

    /// The played odds of a Main Deck.
    pub fn odds(&mut self, main: &[Passcode], budget: &mut Budget) -> Result<HandOdds, HandError> {
        let mut main = main.to_vec();
        for card in &mut main {
            let class = self.class_of(*card);
            *card = self.classes[class];
        }
        main.sort_unstable();
        if let Some(&known) = self.played.get(&main) {
            return Ok(known);
        }
        let left_before = budget.left();
        let setup = Setup { main: &main, ..self.setup };
        let odds = HandOdds::nearest_to(odds(&setup, self.draw, self.condition, budget)?);
        self.highest_price = self.highest_price.max(left_before - budget.left());
        self.played.insert(main, odds);
        Ok(odds)
    }

    /// Tries every deck within the bounds if the budget seems to allow that. Otherwise it improves the
    /// present deck a card at a time, and says that the result is not proven.
    pub fn optimize(&mut self, bounds: &Bounds, budget: &mut Budget) -> Result<Optimum, HandError> {
        Space::vet(bounds)?;
        let classes: Vec<usize> =
            bounds.slots.iter().map(|slot| self.class_of(slot.card)).collect();
        let space = Space::new(bounds, |place| classes[place]);
        let decks = nearest_decks(&space, budget)?;
        let nearest = decks.first().ok_or(HandError::NoCounts)?;
        self.odds_of_totals(&space, nearest, budget)?;
        let price = self.highest_price.saturating_mul(decks.len() as u64);
        let can_try_all = decks.len() < MOST_DECKS && price <= budget.left();

        let mut search = Search::new(&space, |totals: &[u32], budget: &mut Budget| {
            self.odds_of_totals(&space, totals, budget)
        });
        search.keep_if_best(nearest, budget)?;
        let searched = if can_try_all {
            decks.iter().try_for_each(|totals| search.keep_if_best(totals, budget).map(drop))
        } else {
            climb(&mut search, &space, budget)
        };
        search.optimum(ran_to_its_end(searched)? && can_try_all)
    }

    fn odds_of_totals(
        &mut self,
        space: &Space<'_>,
        totals: &[u32],
        budget: &mut Budget,
    ) -> Result<HandOdds, HandError> {
        let sizes = space.class_sizes(totals, self.classes.len());
        let copies = |(&card, size): (&Passcode, u32)| repeat_n(card, size as usize);
        let main: Vec<Passcode> = self.classes.iter().zip(sizes).flat_map(copies).collect();
        self.odds(&main, budget)
    }

    fn class_of(&mut self, card: Passcode) -> usize {
        let known = self.classes.iter().position(|&other| other == card);
        let alike = || self.classes.iter().position(|&other| self.are_alike(card, other));
        known.or_else(alike).unwrap_or_else(|| {
            self.classes.push(card);
            self.classes.len() - 1
        })
    }

    fn are_alike(&self, first: Passcode, second: Passcode) -> bool {
        let mut sets =
            self.condition.groups().into_iter().chain(self.setup.plays.iter().flat_map(Play::sets));
        self.setup.plays.iter().all(|play| play.card != first && play.card != second)
            && sets.all(|set| set.contains(&first) == set.contains(&second))
    }
}

/// The legal decks that are nearest to the present one, up to [`MOST_DECKS`].
fn nearest_decks(space: &Space<'_>, budget: &mut Budget) -> Result<Vec<Vec<u32>>, HandError> {
    let mut decks = Vec::new();
    let _ = space.each_deck(&mut Vec::new(), budget, &mut |totals, _| {
        decks.push(totals.to_vec());
        Ok(if decks.len() < MOST_DECKS {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        })
    })?;
    Ok(decks)
}

/// Makes each change that promises a gain for as long as it gives one, and then weighs them anew.
fn climb<F>(
    search: &mut Search<'_, F>,
    space: &Space<'_>,
    budget: &mut Budget,
) -> Result<(), HandError>
where
    F: FnMut(&[u32], &mut Budget) -> Result<HandOdds, HandError>,
{
    let mut improved = true;
    while improved {
        improved = false;
        for change in promising_changes(search, space, budget)? {
            while search.try_change(change, budget)? {
                improved = true;
            }
        }
    }
    Ok(())
}

/// The changes whose two halves, each made alone, add up to a gain. The largest comes first.
fn promising_changes<F>(
    search: &mut Search<'_, F>,
    space: &Space<'_>,
    budget: &mut Budget,
) -> Result<Vec<Change>, HandError>
where
    F: FnMut(&[u32], &mut Budget) -> Result<HandOdds, HandError>,
{
    let Search { best: Some(best), odds_of, .. } = search else { return Ok(Vec::new()) };
    let mut gain_of = |change| match space.changed(&best.totals, change) {
        Some(totals) => odds_of(&totals, budget).map(|odds| odds.p() - best.odds.p()),
        None => Ok(f64::NEG_INFINITY),
    };
    let groups = space.groups.len();
    let (mut of_one_fewer, mut of_one_more) = (vec![0.0; groups], vec![0.0; groups]);
    for group in 0..groups {
        of_one_fewer[group] = gain_of((Some(group), None))?;
        of_one_more[group] = gain_of((None, Some(group)))?;
    }
    let promise = |&(from, to): &Change| {
        from.map_or(0.0, |from| of_one_fewer[from]) + to.map_or(0.0, |to| of_one_more[to])
    };
    let mut changes: Vec<Change> = space.changes().filter(|change| promise(change) > 0.0).collect();
    changes.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
    Ok(changes)
}
