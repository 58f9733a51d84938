//! The values of a script's input that give an output a mean.

use oddsmith_application::script::{self, MeanGoal};
use oddsmith_application::{Error, Result, names};
use oddsmith_domain::Fraction;
use serde::{Deserialize, Serialize};

use super::run::Run;
use crate::files::InputFile;
use crate::number;
use crate::report::{self, Format};
use crate::workbench::demand::{Demand, List};
use crate::workbench::fields::{number_or_text, read_optional, refuse_if};
use crate::workbench::question::Sealed;
use crate::workbench::{Answer, Mode, NameOrFile, Question, Workbench};

/// Finds the values of a script's input that give one of its outputs a mean.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TuneScript {
    /// The script.
    pub script: NameOrFile,
    /// The input or the part of one to vary, perhaps with its values: `a.hp`, `hero=1..200`, or
    /// with a step, `hero=0..200:5`.
    pub vary: String,
    /// An output and the mean that it should have, as in `won=50%` or `rounds=4.5`.
    pub goal: String,
    /// Values for the other inputs, as for [`Run`].
    #[serde(default)]
    pub set: Vec<String>,
    /// The tables, as for [`Run`].
    #[serde(default)]
    pub table: Vec<InputFile>,
    /// Each reads a field from a column with another header: `damage=Dmg`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<String>,
    /// The values to search, unless `vary` has them. Without any, those around the present one.
    pub range: Option<String>,
    /// The distance between values. Without it, 1 among whole numbers and else 0.01.
    #[serde(default, deserialize_with = "number_or_text")]
    pub step: Option<String>,
}

impl TuneScript {
    /// Varies one input of this script, and leaves the others as they are.
    pub fn new(script: NameOrFile, vary: &str, goal: &str) -> Self {
        let (set, table, columns, range, step) = Default::default();
        Self {
            script,
            vary: vary.to_owned(),
            goal: goal.to_owned(),
            set,
            table,
            columns,
            range,
            step,
        }
    }

    fn mean_goal(&self) -> Result<MeanGoal> {
        let (output, mean) = read_goal(&self.goal).map_err(|error| error.in_request("goal"))?;
        let (input, values) = split(&self.vary, '=');
        refuse_if(input.is_empty(), "vary", "name the input to vary")?;
        refuse_if(
            values.and(self.range.as_ref()).is_some(),
            "range",
            "the values are given twice",
        )?;
        let field = if values.is_some() { "vary" } else { "range" };
        let (range, step) = values.or(self.range.as_deref()).map(|it| split(it, ':')).unzip();
        let step = step.flatten();
        refuse_if(step.and(self.step.as_ref()).is_some(), "step", "the step is given twice")?;

        let mut goal = MeanGoal::new(input, output, mean);
        goal.range = read_optional(field, range, read_range)?;
        goal.step = read_optional(field, step, amount)?.or(read_optional(
            "step",
            self.step.as_deref(),
            amount,
        )?);
        // `0%..100%` has whole ends, but does not mean just those two.
        if range.is_some_and(|range| range.contains('%')) && goal.step.is_none() {
            let is_whole =
                goal.range.is_some_and(|(low, high)| low.whole().and(high.whole()).is_some());
            goal.step = Fraction::new(1, 100).filter(|_| is_whole);
        }
        Ok(goal)
    }
}

fn split(text: &str, sign: char) -> (&str, Option<&str>) {
    text.split_once(sign).map_or((text.trim(), None), |(a, b)| (a.trim(), Some(b.trim())))
}

fn read_goal(text: &str) -> Result<(&str, Fraction)> {
    match split(text, '=') {
        (output, Some(mean)) if !output.is_empty() && !output.ends_with(['<', '>', '!']) => {
            Ok((output, amount(mean)?))
        }
        _ => Err(expected("an output and its mean, as in won=50% or rounds=4.5", text)),
    }
}

fn read_range(text: &str) -> Result<(Fraction, Fraction)> {
    let (low, high) =
        text.split_once("..").ok_or_else(|| expected("a range such as 1..200", text))?;
    Ok((amount(low)?, amount(high.trim_start_matches('='))?))
}

/// A number as a script has it: `50%` is a half.
fn amount(text: &str) -> Result<Fraction> {
    number::factor(text.trim(), Some('.')).map_err(Error::invalid)
}

fn expected(what: &str, found: &str) -> Error {
    Error::invalid(format!("expected {what}, found \"{}\"", names::shortened(found)))
}

impl Sealed for TuneScript {
    fn demand(&self) -> Demand<'_> {
        Demand::default()
            .texts([&self.vary, &self.goal])
            .optional_texts([&self.range, &self.step])
            .lists(List::Names, [&self.set, &self.columns])
            .source(Some(&self.script), &self.table)
            .heavy_if(true)
    }
}

impl Question for TuneScript {
    fn answer(&self, bench: &Workbench<'_>) -> Result<Answer> {
        let goal = self.mean_goal()?;
        let mut run = Run::new(self.script.clone());
        (run.set, run.table) = (self.set.clone(), self.table.clone());
        run.columns.clone_from(&self.columns);
        let listing = run.listing(bench)?;
        let tuning =
            script::tune_script(&listing, &goal, &bench.solver(Mode::Odds), bench.progress)?;
        let notes = tuning.notes.clone();
        let answer = Answer::of((listing, tuning), |(listing, tuning)| {
            report::script_tuning(listing, tuning)
        });
        Ok(answer.with_notes(notes))
    }

    fn formats(&self) -> &'static [Format] {
        &[Format::Csv]
    }
}
