//! The dice of several terms as one pool, as in `{4d6+3d8}kh4`.
//!
//! One term just takes the group's modifiers after its own. Terms whose dice do not depend on one
//! another are the lots of a ranked sum. Anything else follows every set of values.

use alloc::vec::Vec;

use super::die::{Odds, Pool};
use super::{multiset, pool};
use crate::expression::dice::{self, Action, Faces, Keep, Modifier, Rules};
use crate::odds::{Budget, Distribution, Lot, SORTED, TooLarge, Weight, Worth, ranked_sum};

/// A term whose count and sides are known.
pub(super) struct FixedTerm<'a> {
    pub(super) count: u64,
    pub(super) faces: Faces<'a>,
    pub(super) rules: &'a Rules,
}

/// The worth of the dice of `terms`, under the `rules` of their group.
pub(super) fn sum<W: Weight>(
    terms: &[FixedTerm<'_>],
    rules: &Rules,
    depth_factor: u64,
    budget: &mut Budget,
) -> Odds<W> {
    // A group may have any number of keeps.
    budget.spend((terms.len() + rules.modifiers.len()) as u64 * SORTED)?;
    if terms.len() == 1 || rules.modifiers.is_empty() {
        let mut sum = Distribution::certain(0);
        for term in terms {
            let modifiers = [term.rules.modifiers.as_slice(), &rules.modifiers].concat();
            let both = Rules { modifiers, ..rules.clone() };
            let pool = Pool::new(term.faces, &both, depth_factor, budget)?;
            sum = sum.plus(&pool::sum(&pool, term.count, budget)?, budget)?;
        }
        return Ok(sum);
    }
    // The group has no faces of its own, and only scores the dice that it keeps.
    let scorer = Pool::new(Faces::Numbered(1), rules, depth_factor, budget)?;
    let worth: Worth<'_, W> = &|die, budget| scorer.worth(die, &[], budget);
    if let Some(lots) = lots(terms, depth_factor, budget)? {
        let window = dice::window(lots.iter().map(|lot| lot.count).sum(), rules.keeps());
        if let Some(sum) = ranked_sum(lots, window, worth, budget)? {
            return Ok(sum);
        }
    }

    // A die that its own term would not keep is not among the best of all.
    let first_keep = rules.keeps().next().filter(|keep| keep.action == Action::Keep);
    let early = first_keep.unwrap_or(Keep::ALL);
    let mut all = Distribution::certain(Vec::new());
    for term in terms {
        let pool = Pool::new(term.faces, term.rules, depth_factor, budget)?;
        let modifiers = [term.rules.modifiers.as_slice(), &[Modifier::Keep(early)]].concat();
        let dice = multiset::lists(&pool, term.count, &modifiers, budget)?;
        all = multiset::kept(multiset::merged(&all, &dice, budget)?, early, budget)?;
    }
    for keep in rules.keeps() {
        all = multiset::kept(all, keep, budget)?;
    }
    multiset::worth_of_lists(&all, worth, budget)
}

/// The dice by kind, if no term keeps, drops or adds any.
fn lots<W: Weight>(
    terms: &[FixedTerm<'_>],
    depth_factor: u64,
    budget: &mut Budget,
) -> Result<Option<Vec<Lot<W>>>, TooLarge> {
    let changes_count = |it: &Modifier| it.keep().is_some() || it.adds_dice().is_some();
    let mut lots = Vec::new();
    for term in terms {
        if term.rules.modifiers.iter().any(changes_count) || lots.len() > Lot::<W>::MOST {
            return Ok(None);
        }
        let pool = Pool::new(term.faces, term.rules, depth_factor, budget)?;
        let die = pool.modified(pool.fresh.clone(), &term.rules.modifiers, budget)?;
        Lot::add(&mut lots, die, term.count);
    }
    Ok(Some(lots))
}
