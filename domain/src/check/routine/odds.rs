//! The odds of a round.
//!
//! One attack is solved by cases: the odds of a miss, a hit and a critical hit, each followed by its
//! damage. If the attacks are independent, the round is their sum. Otherwise it is solved backwards,
//! an attack at a time: the damage still to come, for each way in which the round may have been spent.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use super::spent::{Spent, has_anything_to_spend};
use crate::check::cases::{Case, follow};
use crate::check::{CheckError, Defenses, Landing, Strike};
use crate::damage::HitPoints;
use crate::odds::{Budget, Distribution, Probability, TooLarge, Weight};

/// The rough price of following one way in which a round may be spent, in units of the budget.
const SPENT_COST: u64 = 20_000;

/// A solved round.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RoundOdds<W> {
    /// The chance that the roll of the first attack hits, critically or not.
    pub hit: Probability<W>,
    /// The chance that it is a critical hit.
    pub critical: Probability<W>,
    /// The same two for an attack of each strike.
    pub strikes: Vec<StrikeChances<W>>,
    /// The damage of the whole round.
    pub damage: Distribution<W>,
}

/// How an attack of one strike is likely to land.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StrikeChances<W> {
    /// The chance that its roll hits, critically or not.
    pub hit: Probability<W>,
    /// The chance that it is a critical hit.
    pub critical: Probability<W>,
}

/// A [`Landing`] with an order, which the outcomes of a distribution need.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Landed {
    Miss,
    Hit,
    Critical,
}

const LANDINGS: [(Landed, Landing); 3] = [
    (Landed::Miss, Landing::Miss),
    (Landed::Hit, Landing::Hit),
    (Landed::Critical, Landing::Critical),
];

impl Case for Landed {
    const FAILURE: Self = Self::Miss;
    const SUCCESS: Self = Self::Hit;
}

/// The attacks of one strike, and the damage that each of [`LANDINGS`] has been found to deal.
struct Attacks<'a, W> {
    strike: &'a Strike,
    defenses: &'a Defenses,
    landed: Distribution<W, Landed>,
    damages: BTreeMap<Spent<'a>, Vec<Distribution<W>>>,
}

impl<W: Weight> RoundOdds<W> {
    /// How many such rounds it takes to deal `hp`, or none if they never do.
    pub fn rounds_to_deal(
        &self,
        hp: HitPoints,
        budget: &mut Budget,
    ) -> Result<Option<Distribution<W>>, TooLarge> {
        self.damage.hits_to_kill(hp.get(), None, budget)
    }
}

pub(super) fn solve<W: Weight>(
    strikes: &[Strike],
    defenses: &Defenses,
    armor_class: i64,
    budget: &mut Budget,
) -> Result<RoundOdds<W>, CheckError> {
    let mut all = Vec::new();
    for strike in strikes {
        let by_face = |face| {
            strike.by_face(face).and_then(|by| LANDINGS.iter().find(|it| it.1 == by)).map(|it| it.0)
        };
        let landed = strike.check.cases(armor_class, by_face, &strike.check.die(), budget)?;
        all.push(Attacks { strike, defenses, landed, damages: BTreeMap::new() });
    }
    let damage = match strikes.iter().any(has_anything_to_spend) {
        true => solve_backwards(&mut all, budget)?,
        false => sum(&mut all, budget)?,
    };
    let chances = |landed: &Distribution<W, Landed>| StrikeChances {
        hit: landed.at_least(&Landed::Hit),
        critical: landed.at_least(&Landed::Critical),
    };
    let never = Distribution::certain(Landed::Miss);
    let StrikeChances { hit, critical } =
        chances(all.first().map_or(&never, |first| &first.landed));
    let strikes = all.iter().map(|attacks| chances(&attacks.landed)).collect();
    Ok(RoundOdds { hit, critical, strikes, damage: damage.trimmed() })
}

fn sum<W: Weight>(
    all: &mut [Attacks<'_, W>],
    budget: &mut Budget,
) -> Result<Distribution<W>, CheckError> {
    let mut sum = Distribution::certain(0);
    for attacks in all {
        let one = attacks.damage_from(&Spent::default(), |_| None, budget)?;
        sum = sum.plus(&one.repeated(attacks.strike.attacks().into(), budget)?, budget)?;
    }
    Ok(sum)
}

fn solve_backwards<W: Weight>(
    all: &mut [Attacks<'_, W>],
    budget: &mut Budget,
) -> Result<Distribution<W>, CheckError> {
    // For each attack, its strike and the ways in which the round may have been spent before it.
    let mut steps = Vec::new();
    let mut ways = BTreeSet::from([Spent::default()]);
    for (place, Attacks { strike, .. }) in all.iter().enumerate() {
        for _ in 0..strike.attacks() {
            budget.spend(SPENT_COST * ways.len() as u64)?;
            let after = ways
                .iter()
                .flat_map(|spent| LANDINGS.map(|(_, landing)| spent.after(strike, landing)));
            let after = after.collect();
            steps.push((place, core::mem::replace(&mut ways, after)));
        }
    }
    let mut to_come = BTreeMap::new();
    for (place, ways) in steps.into_iter().rev() {
        let mut from_here = BTreeMap::new();
        for spent in ways {
            let damage = all[place].damage_from(&spent, |after| to_come.get(after), budget)?;
            from_here.insert(spent, damage);
        }
        to_come = from_here;
    }
    Ok(to_come.remove(&Spent::default()).unwrap_or_else(|| Distribution::certain(0)))
}

impl<'a, W: Weight> Attacks<'a, W> {
    /// The damage of one attack, and of any that are `to_come` after it.
    fn damage_from<'r>(
        &mut self,
        spent: &Spent<'a>,
        to_come: impl Fn(&Spent<'a>) -> Option<&'r Distribution<W>>,
        budget: &mut Budget,
    ) -> Result<Distribution<W>, CheckError>
    where
        W: 'r,
    {
        let strike = self.strike;
        if !self.damages.contains_key(spent) {
            let parts = LANDINGS
                .map(|(_, as_rolled)| spent.parts(strike, spent.landing(strike, as_rolled)));
            let solved = parts.iter().map(|parts| self.defenses.solve(parts, 1, budget));
            self.damages.insert(spent.clone(), solved.collect::<Result<_, _>>()?);
        }
        let mut totals = Vec::new();
        for (own, (_, as_rolled)) in self.damages[spent].iter().zip(LANDINGS) {
            totals.push(match to_come(&spent.after(strike, as_rolled)) {
                Some(later) => own.plus(later, budget)?,
                None => own.clone(),
            });
        }
        let branches: Vec<_> = LANDINGS.iter().map(|&(landed, _)| landed).zip(&totals).collect();
        Ok(follow(&self.landed, &branches, budget)?)
    }
}
