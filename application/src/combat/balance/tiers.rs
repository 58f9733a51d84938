//! Sorting the rows of the two tables into one grid for each tier.

use std::collections::HashMap;

use super::grid::Grid;
use super::request::{BalanceRequest, Entrant, MAX_PAIRS};
use crate::{Error, Result, names};

/// The most items of all the grids together. A row that has no tier is ranked, and so held, once
/// in each of them.
const MAX_RANKED: usize = 1_000_000;

#[derive(Default)]
struct Tier<'a> {
    name: Option<&'a str>,
    weapons: Vec<&'a Entrant>,
    armors: Vec<&'a Entrant>,
}

#[derive(Default)]
struct Tiers<'a> {
    named: Vec<Tier<'a>>,
    /// The place in `named` of each key.
    places: HashMap<String, usize>,
    /// The rows that have no tier, and so belong to every one.
    common: Tier<'a>,
}

impl<'a> Tiers<'a> {
    /// The tiers in order, of which there is one at least, and the rows that they have in common.
    fn sort(weapons: &'a [Entrant], armors: &'a [Entrant]) -> (Vec<Tier<'a>>, Tier<'a>) {
        let mut tiers = Self::default();
        for weapon in weapons {
            tiers.of(weapon).weapons.push(weapon);
        }
        for armor in armors {
            tiers.of(armor).armors.push(armor);
        }
        let Self { mut named, common, .. } = tiers;
        named.sort_by(|a, b| a.rank().total_cmp(&b.rank()));
        if named.is_empty() {
            named.push(Tier::default());
        }
        (named, common)
    }

    fn of(&mut self, entrant: &'a Entrant) -> &mut Tier<'a> {
        let Some(name) = entrant.group.as_deref() else { return &mut self.common };
        // A key drops a leading minus sign, but tier -1 is not tier 1.
        let sign = if name.starts_with('-') { "-" } else { "" };
        let key = format!("{sign}{}", names::key(name));
        let place = *self.places.entry(key).or_insert_with(|| {
            self.named.push(Tier { name: Some(name), ..Tier::default() });
            self.named.len() - 1
        });
        &mut self.named[place]
    }
}

impl Tier<'_> {
    /// Numbered tiers come first and in order. The rest stay in the order of the tables.
    fn rank(&self) -> f64 {
        self.name.and_then(|name| name.parse().ok()).unwrap_or(f64::MAX)
    }

    fn pairs_with(&self, common: &Self) -> usize {
        (self.weapons.len() + common.weapons.len()) * (self.armors.len() + common.armors.len())
    }
}

/// How many pairs a balance of these would solve. Only those of one tier meet.
#[doc(hidden)]
pub fn count_pairs(weapons: &[Entrant], armors: &[Entrant]) -> usize {
    let (named, common) = Tiers::sort(weapons, armors);
    named.iter().map(|tier| tier.pairs_with(&common)).sum()
}

/// An unsolved grid for each tier, or one grid if no row has a tier.
pub(super) fn lay_out(request: &BalanceRequest) -> Result<Vec<Grid>> {
    let (named, common) = Tiers::sort(&request.weapons, &request.armors);
    let pairs: usize = named.iter().map(|tier| tier.pairs_with(&common)).sum();
    if pairs > MAX_PAIRS {
        return Err(Error::TooLarge(format!("{pairs} pairs are past the limit of {MAX_PAIRS}")));
    }
    if pairs == 0 {
        return Err(Error::invalid("no weapon meets an armor, so there is nothing to compare"));
    }
    let in_each = common.weapons.len() + common.armors.len();
    let ranked = request.weapons.len() + request.armors.len() + in_each * (named.len() - 1);
    if named.len() > 1 && ranked > MAX_RANKED {
        return Err(Error::TooLarge(format!(
            "{} groups rank {ranked} items in all, past the limit of {MAX_RANKED}; \
             group by a column that has fewer values",
            named.len()
        )));
    }
    let grid = |tier: Tier<'_>| {
        let weapons = [tier.weapons.as_slice(), &common.weapons].concat();
        let armors = [tier.armors.as_slice(), &common.armors].concat();
        Grid::unsolved(tier.name, &weapons, &armors, request.hp)
    };
    Ok(named.into_iter().map(grid).collect())
}
