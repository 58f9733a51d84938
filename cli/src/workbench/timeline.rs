//! `timeline`.

use std::path::PathBuf;

use clap::Args;
use oddsmith_adapters::SeededChance;
use oddsmith_adapters::content::{ScenarioFile, ScenarioReader};
use oddsmith_adapters::files::TextFile;
use oddsmith_adapters::report::{self, Format};
use oddsmith_application::{Result, timeline};
use oddsmith_domain::odds::Budget;

use crate::combat::Rules;
use crate::options::{Common, Mode, is_path};
use crate::output::Verdict;
use crate::progress;

/// Play invincibility frames tick by tick: which hits land, and what stops the rest
#[derive(Args)]
#[command(after_help = "\
Examples:
  oddsmith timeline minion-steals-hits --out lanes.svg
  oddsmith timeline jesters-arrows --vary arrows.immunity=global,static,local
  oddsmith timeline spikes-and-lava --odds")]
pub struct Timeline {
    /// A scenario's file, or the name of an example; see `content list scenarios`
    scenario: PathBuf,
    /// Follow this profile instead of the scenario's: desktop, old-gen, terraria-1.4.4
    #[arg(long, value_name = "P")]
    profile: Option<String>,
    /// Compare values of a source's key, as in arrows.cooldown=5,10 or 5..30:5 (repeatable)
    #[arg(long, value_name = "SOURCE.KEY=VALUES", conflicts_with_all = ["odds", "fractions", "runs"])]
    vary: Vec<String>,
    /// Sample the tick of each death from so many runs, where it cannot be solved
    #[arg(long, value_name = "N", conflicts_with = "fractions")]
    runs: Option<u32>,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    mode: Mode,
}

impl Timeline {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        let drawn = self.vary.is_empty() && self.runs.is_none() && !self.mode.solves();
        let output =
            common.output(if drawn { &[Format::Svg, Format::Csv] } else { &[Format::Csv] })?;
        output.spare([&self.scenario])?;
        let armory = self.rules.armory(common)?;
        let (rules, file) = common.with_content(|content| {
            let file = if is_path(&self.scenario) {
                ScenarioFile::parse(&TextFile::read(&self.scenario)?)
            } else {
                content.scenario(&self.scenario.to_string_lossy())
            };
            Ok((content.immunity()?, file?))
        })?;
        let hand = ScenarioReader::new(&armory, &rules, self.profile.as_deref());
        let (rule, crits, seed) = (armory.rule(), self.rules.crits(), self.mode.chance()?.seed());
        let chance = move || SeededChance::new(seed);

        if !self.vary.is_empty() {
            let variants = hand.vary(&file, &self.vary)?;
            let records = progress::showing("Playing", |progress| {
                timeline::compare_timelines(rule, &variants, crits, chance, progress)
            })?;
            return output.show(report::timeline_variants(&variants, &records).with_seed(seed));
        }
        let scenario = hand.read(&file)?;
        if let Some(runs) = self.runs {
            let deaths = progress::showing("Sampling", |_| {
                timeline::sample_deaths(
                    rule,
                    &scenario,
                    crits,
                    runs,
                    &mut chance(),
                    Budget::default(),
                )
            })?;
            return output.show(report::timeline_deaths(&scenario, &deaths).with_seed(seed));
        }
        if self.mode.solves() {
            let deaths = progress::solving(|| {
                timeline::solve_deaths(rule, &scenario, crits, &self.mode.solver())
            })?;
            return output.show(report::timeline_deaths(&scenario, &deaths));
        }
        let played = progress::showing("Playing", |_| {
            timeline::play_timeline(rule, &scenario, crits, chance, Budget::default())
        })?;
        output.show(
            progress::showing("Drawing", |_| report::timeline(&scenario, &played)).with_seed(seed),
        )
    }
}
