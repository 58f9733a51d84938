//! The values of a statistic that reach a goal.

use oddsmith_application::combat::{self, AttackRequest, Tuning, Variable};
use oddsmith_application::{Error, Hint, Problem, Result, names};
use oddsmith_domain::damage::Rule;
use serde::{Deserialize, Serialize};

use super::attack::Attack;
use super::duel::Duel;
use crate::arguments;
use crate::report::{self, Format};
use crate::workbench::demand::Demand;
use crate::workbench::fields::{number_or_text, read_optional};
use crate::workbench::question::Sealed;
use crate::workbench::{Answer, Mode, Question, Workbench};

/// Finds the values of a statistic that kill in so many hits, or that win a duel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Tune {
    /// The statistic to vary, or `hp`. In a duel it is the first fighter's, unless it starts with
    /// `second.`.
    pub vary: String,
    /// What the values should reach.
    pub goal: Goal,
    /// How sure the kill or the win has to be, such as `90%`. Without it, certain.
    #[serde(default, deserialize_with = "number_or_text")]
    pub chance: Option<String>,
    /// The values to search, such as `10..200`. Without it, those that matter.
    pub range: Option<String>,
    /// The distance between values. Without it, 1, or 0.01 for a small decimal.
    #[serde(default, deserialize_with = "number_or_text")]
    pub step: Option<String>,
}

/// What tuning aims at. The attack or the duel is always solved, whatever its mode and seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "`Win` was released without a box")]
pub enum Goal {
    /// An attack kills in just so many hits.
    #[non_exhaustive]
    Kill {
        /// The attack, which must give the defender's hit points.
        attack: Box<Attack>,
        /// The hits that it should take.
        hits: u32,
    },
    /// The first fighter wins a duel.
    Win(Duel),
}

impl Goal {
    /// The attack kills in just so many hits.
    pub fn kill(attack: Attack, hits: u32) -> Self {
        Self::Kill { attack: Box::new(attack), hits }
    }

    /// Notes on what an attack or a duel can ask for, but tuning has no use for.
    fn unused(&self) -> Vec<Problem> {
        let (mode, seed) = match self {
            Self::Kill { attack, .. } => (attack.mode, attack.seed),
            Self::Win(duel) => (duel.mode, duel.seed),
        };
        let mut notes = Vec::new();
        if mode == Mode::Fractions {
            notes.push(Problem::new("tuning gives no fractions").with_hint(Hint::Correct("mode")));
        }
        if seed.is_some() {
            let unused = Problem::new("not used, as tuning rolls nothing");
            notes.push(unused.with_hint(Hint::Correct("seed")));
        }
        notes
    }
}

impl Tune {
    /// Varies a statistic over the values that matter, until the goal is certain.
    pub fn new(vary: &str, goal: Goal) -> Self {
        Self { vary: vary.to_owned(), goal, chance: None, range: None, step: None }
    }

    /// The values, and notes on the gear.
    fn search(&self, bench: &Workbench<'_>) -> Result<(Tuning, Vec<Problem>)> {
        if self.vary.trim().is_empty() {
            return Err(Error::invalid("name the statistic to vary"));
        }
        let range = read_optional("range", self.range.as_deref(), arguments::interval)?;
        let step = read_optional("step", self.step.as_deref(), arguments::decimal)?;
        let chance = self.chance.as_deref().map_or(Ok(1.0), arguments::chance)?;
        let solver = bench.solver(Mode::Odds);
        match &self.goal {
            Goal::Kill { attack, hits } => {
                let armory = bench.armory(attack.rules.as_ref(), &attack.table)?;
                let mut notes = attack.replaced_bonuses(&armory)?;
                let attack = attack.read(bench, &armory)?;
                let variable = Variable::of_attack(armory.rule(), &self.vary)?.over(range, step);
                let tuning =
                    combat::tune_hits(armory.rule(), &attack, &variable, *hits, chance, &solver)?;
                notes.extend(notes_on_attack(armory.rule(), &attack, &self.vary));
                Ok((tuning, notes))
            }
            Goal::Win(duel) => {
                let armory = bench.armory(duel.rules.as_ref(), &duel.table)?;
                let fighters = duel.fighters(&armory)?;
                let variable = Variable::of_duel(armory.rule(), &self.vary)?.over(range, step);
                let crits = duel.crits();
                let tuning =
                    combat::tune_win(armory.rule(), &fighters, crits, &variable, chance, &solver)?;
                Ok((tuning, combat::duel_notes(armory.rule(), &fighters, crits)))
            }
        }
    }
}

/// The notes on an attack, but for what would only hold at the present value of a varied power.
fn notes_on_attack(rule: &Rule, attack: &AttackRequest, varied: &str) -> Vec<Problem> {
    let mut attack = attack.clone();
    // Without them, no note counts the hits of this one value.
    attack.hp = None;
    let varied = names::bare_key(varied);
    let varied_power = ["magic_power", "power"]
        .into_iter()
        .find(|power| varied.ends_with(&names::bare_key(power)));
    if let (Some(power), None) = (varied_power, rule.text()) {
        let stats = &mut attack.offense.weapon.stats;
        *stats = stats.clone().with(power, 1);
    }
    combat::attack_notes(rule, &attack)
}

impl Sealed for Tune {
    fn demand(&self) -> Demand<'_> {
        let of_goal = match &self.goal {
            Goal::Kill { attack, .. } => attack.demand(),
            Goal::Win(duel) => duel.demand(),
        };
        of_goal.texts([&self.vary]).optional_texts([&self.chance, &self.range, &self.step])
    }
}

impl Question for Tune {
    fn answer(&self, bench: &Workbench<'_>) -> Result<Answer> {
        let (tuning, notes) = self.search(bench)?;
        Ok(Answer::of(tuning, report::tuning).with_notes(notes).with_notes(self.goal.unused()))
    }

    fn formats(&self) -> &'static [Format] {
        &[Format::Csv]
    }
}
