//! Invincibility frames, tick by tick.

use oddsmith_application::combat::{self, Crits};
use oddsmith_application::timeline::{self, Scenario, Variant};
use oddsmith_application::{Problem, Result, Solver, names};
use oddsmith_domain::damage::Rule;
use serde::{Deserialize, Serialize};

use crate::content::{ScenarioFile, ScenarioReader};
use crate::files::InputFile;
use crate::report::{self, Format};
use crate::rng::SeededChance;
use crate::workbench::demand::{Demand, List};
use crate::workbench::fields::refuse_if;
use crate::workbench::question::Sealed;
use crate::workbench::{Answer, Mode, NameOrFile, Question, Workbench};

/// Plays a scenario of invincibility frames, compares variants of it, or finds when targets die.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Timeline {
    /// The scenario.
    pub scenario: NameOrFile,
    /// The profile to follow instead of the scenario's.
    pub profile: Option<String>,
    /// Values of a source's key to compare, as in `arrows.cooldown=5,10` or `…=5..30:5`.
    #[serde(default)]
    pub vary: Vec<String>,
    /// Samples the tick of each death from so many runs, instead of solving it.
    pub runs: Option<u32>,
    /// The damage rule, if it is not the standard one.
    pub rules: Option<NameOrFile>,
    /// The lookup tables of its formula. Each fills the one that has its name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub table: Vec<InputFile>,
    /// The critical factor in percent, if it is not to be drawn.
    pub crit: Option<i64>,
    /// The critical factor of magic damage, over `crit`.
    pub magic_crit: Option<i64>,
    /// Whether to play the scenario or to solve its deaths.
    #[serde(default)]
    pub mode: Mode,
    /// The seed to replay. Without it, a play draws one.
    pub seed: Option<u64>,
}

impl Timeline {
    /// One play of this scenario.
    pub fn new(scenario: NameOrFile) -> Self {
        Self {
            scenario,
            profile: None,
            vary: Vec::new(),
            runs: None,
            rules: None,
            table: Vec::new(),
            crit: None,
            magic_crit: None,
            mode: Mode::Roll,
            seed: None,
        }
    }

    fn asks_for_deaths(&self) -> bool {
        self.runs.is_some() || self.mode.solves()
    }
}

impl Sealed for Timeline {
    fn demand(&self) -> Demand<'_> {
        Demand::default()
            .optional_texts([&self.profile])
            .lists(List::Variations, [&self.vary])
            .source(Some(&self.scenario), &[])
            .source(self.rules.as_ref(), &self.table)
            .heavy_if(!self.vary.is_empty())
    }
}

impl Question for Timeline {
    fn answer(&self, bench: &Workbench<'_>) -> Result<Answer> {
        let varies = !self.vary.is_empty();
        let is_unplayed = varies && self.asks_for_deaths();
        refuse_if(is_unplayed, "vary", "variants are played, and not solved or sampled")?;
        let wants_exact_sample = self.runs.is_some() && self.mode == Mode::Fractions;
        refuse_if(wants_exact_sample, "runs", "a sample has no exact fractions")?;

        let armory = bench.armory(self.rules.as_ref(), &self.table)?;
        let rules = bench.content.immunity()?;
        let file = match &self.scenario {
            NameOrFile::File(file) => ScenarioFile::parse(&bench.decode(file)?)?,
            NameOrFile::Name(name) => bench.content.scenario(name)?,
        };
        let reader = ScenarioReader::new(&armory, &rules, self.profile.as_deref());
        let mut setting = Setting {
            rule: armory.rule(),
            crits: Crits::new(self.crit, self.magic_crit),
            seed: SeededChance::from_seed_or_system(self.seed)?.seed(),
            solver: bench.solver(self.mode),
        };
        if varies {
            let most_parts = bench.sizes.parts_of_variants;
            let budget = &mut setting.solver.budget;
            let variants = reader.vary_within(&file, &self.vary, most_parts, budget)?;
            let scenarios: Vec<_> = variants.iter().map(|variant| &variant.scenario).collect();
            let notes = setting.notes(&scenarios);
            return Ok(setting.compare(variants, bench)?.with_notes(notes));
        }
        let scenario = reader.read(&file)?;
        let mut notes = setting.notes(&[&scenario]);
        if self.asks_for_deaths() {
            notes.extend(immortals(&scenario));
        }
        let answer = match self.runs {
            Some(runs) => setting.sample(scenario, runs),
            None if self.mode.solves() => setting.solve(scenario),
            None => setting.play(scenario),
        };
        Ok(answer?.with_notes(notes))
    }

    fn formats(&self) -> &'static [Format] {
        let has_lanes = self.vary.is_empty() && !self.asks_for_deaths();
        if has_lanes { &[Format::Svg, Format::Csv] } else { &[Format::Csv] }
    }
}

/// A note on the targets that the odds of death leave out.
fn immortals(scenario: &Scenario) -> Option<Problem> {
    const SHOWN: usize = 4;
    let named = scenario.names.targets.iter().zip(&scenario.timeline.targets);
    let immortals: Vec<&str> =
        named.filter(|(_, target)| target.hp.is_none()).map(|(name, _)| name.as_str()).collect();
    let message = format!("left out, as they have no hp: {}", names::listed(&immortals, SHOWN));
    (!immortals.is_empty()).then(|| Problem::new(message))
}

/// What each way of answering needs besides the scenario.
struct Setting<'a> {
    rule: &'a Rule,
    crits: Crits,
    seed: u64,
    solver: Solver,
}

impl Setting<'_> {
    /// Makes generators that all give the same draws.
    fn same_chance(&self) -> impl Fn() -> SeededChance + use<> {
        let seed = self.seed;
        move || SeededChance::new(seed)
    }

    /// What the variants of a scenario give that has no effect, under this rule or any. A key that
    /// only some of them use is not given in vain.
    fn notes(&self, scenarios: &[&Scenario]) -> Vec<Problem> {
        let mut notes = scenarios.first().map(|first| first.notes.clone()).unwrap_or_default();
        notes.retain(|note| scenarios.iter().all(|scenario| scenario.notes.contains(note)));
        let sources = scenarios.iter().flat_map(|scenario| &scenario.sources);
        let offenses = sources.map(|(_, offense)| offense);
        let defenses = scenarios.iter().flat_map(|scenario| &scenario.defenses);
        notes.extend(combat::unused_gear(self.rule, offenses, defenses, self.crits));
        notes.extend(combat::rounding_note(self.rule));
        notes
    }

    fn play(&self, scenario: Scenario) -> Result<Answer> {
        let chance = self.same_chance();
        let played =
            timeline::play_scenario(self.rule, &scenario, self.crits, chance, &self.solver)?;
        let answer =
            Answer::of((scenario, played), |(scenario, played)| report::timeline(scenario, played));
        Ok(answer.with_seed(self.seed))
    }

    fn compare(&self, variants: Vec<Variant>, bench: &Workbench<'_>) -> Result<Answer> {
        let records = timeline::play_variants(
            self.rule,
            &variants,
            self.crits,
            self.same_chance(),
            &self.solver,
            bench.progress,
        )?;
        let answer = Answer::of((variants, records), |(variants, records)| {
            report::timeline_variants(variants, records)
        });
        Ok(answer.with_seed(self.seed))
    }

    fn solve(&self, scenario: Scenario) -> Result<Answer> {
        let deaths = timeline::solve_deaths(self.rule, &scenario, self.crits, &self.solver)?;
        Ok(of_deaths(scenario, deaths))
    }

    fn sample(&self, scenario: Scenario, runs: u32) -> Result<Answer> {
        let chance = &mut SeededChance::new(self.seed);
        let deaths = timeline::estimate_deaths(
            self.rule,
            &scenario,
            self.crits,
            runs,
            chance,
            &self.solver,
        )?;
        Ok(of_deaths(scenario, deaths).with_seed(self.seed))
    }
}

fn of_deaths(scenario: Scenario, deaths: timeline::Deaths) -> Answer {
    Answer::of((scenario, deaths), |(scenario, deaths)| report::timeline_deaths(scenario, deaths))
}
