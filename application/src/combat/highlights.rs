//! A closer look at some pairs of a grid.

use oddsmith_domain::Fraction;
use oddsmith_domain::damage::{Rule, Slot};
use oddsmith_domain::odds::Budget;

use super::{AttackRequest, Defense, Dial, Grid, Offense, solve_attack, tune_attack};
use crate::{Odds, Solver, parallel};

/// The most pairs that are looked at.
const PAIRS: usize = 24;

/// One pair's distribution of hits, and the break points around it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Highlight {
    /// The positions of the weapon and the armour.
    pub pair: (usize, usize),
    /// The hits to kill.
    pub hits: Odds,
    /// The hits that kill with [`Self::CHANCE`].
    pub usual: u32,
    /// The weapon's first statistic, and its value.
    pub statistic: (String, Fraction),
    /// The values of it between which the usual hits stay the same.
    pub band: Option<(Fraction, Fraction)>,
}

impl Highlight {
    /// How sure a kill has to be for its hits to be the usual.
    pub const CHANCE: f64 = 0.9;
}

/// Every pair that can kill, or in a large grid, weapons from all along the ranking against the middle armour.
pub fn highlights(rule: &Rule, grid: &Grid) -> Vec<Highlight> {
    let mut pairs: Vec<(usize, usize)> = grid.pairs().take(PAIRS + 1).collect();
    if pairs.len() > PAIRS {
        let (weapons, armors) = (grid.weapon_standings(), grid.armor_standings());
        pairs = (0..PAIRS)
            .map(|place| {
                (
                    weapons[place * (weapons.len() - 1) / (PAIRS - 1)].index,
                    armors[armors.len() / 2].index,
                )
            })
            .collect();
        pairs.dedup();
    }
    parallel::map(pairs.len(), |index| highlight(rule, grid, pairs[index]))
        .into_iter()
        .flatten()
        .collect()
}

/// What is too costly to solve is left out, since it only adds to the grid.
fn highlight(rule: &Rule, grid: &Grid, pair: (usize, usize)) -> Option<Highlight> {
    let (weapon, (armor, hp)) = (&grid.weapons()[pair.0], &grid.armors()[pair.1]);
    let mut request = AttackRequest::new(
        Offense::new(weapon.clone()),
        Defense { armor: Some(armor.clone()), ..Defense::default() },
    );
    request.hp = Some(*hp);
    let solver = Solver { budget: Budget::new(Budget::default().left() / 20), ..Solver::default() };
    let hits = solve_attack(rule, &request, &solver).ok()?.hits_to_kill?;
    let mut reached = 0.0;
    let usual = hits.outcomes.iter().find(|outcome| {
        reached += outcome.chance.p;
        reached >= Highlight::CHANCE - 1e-12
    });
    let usual = usual?.value.try_into().ok()?;
    let value = |own: &oddsmith_domain::damage::Statistic| {
        (own.name.clone(), weapon.stats.get(&own.name).unwrap_or(own.default))
    };
    let statistic =
        rule.statistics(Slot::Weapon).map(value).find(|(_, value)| *value != Fraction::ZERO)?;
    let tuning = tune_attack(
        rule,
        &request,
        &Dial::new(&statistic.0),
        usual,
        Highlight::CHANCE,
        solver.budget,
    )
    .ok();
    let band = tuning.and_then(|tuning| {
        tuning.values().into_iter().find(|(low, high)| (*low..=*high).contains(&statistic.1))
    });
    Some(Highlight { pair, hits, usual, statistic, band })
}
