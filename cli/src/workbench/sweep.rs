//! `--vary`, and the flags that go with it.

use std::path::PathBuf;

use clap::builder::ArgPredicate;
use clap::{Arg, Args};
use oddsmith_adapters::files::{Baseline, InputFile};
use oddsmith_adapters::report::Format;
use oddsmith_adapters::workbench::{Question, Sweep, Varied};
use oddsmith_application::Result;

use crate::options::Common;

const TOLERANCE: &str =
    "How far a figure may move from the baseline: 5%, or 2pt for points of chance [default: 0%]";

/// What to vary, and what to show of it.
#[derive(Args)]
pub struct Vary {
    /// Ask for each of some values: 10..20, 5..50:5, a,b,c or * for every row (repeatable)
    #[arg(long, value_name = "NAME=VALUES", help_heading = "Sweeps")]
    vary: Vec<String>,
    /// The figure to draw, in place of the first that varies (repeatable)
    #[arg(long, value_name = "NAME", requires = "vary", help_heading = "Sweeps")]
    figure: Vec<String>,
    /// Write the spreadsheet of --out as one figure by two names, instead of a row for each variant
    #[arg(long, requires = "vary", requires = "out", help_heading = "Sweeps")]
    grid: bool,
}

/// An earlier run to compare with.
#[derive(Args)]
pub struct Guard {
    /// List what has moved since this JSON of an earlier run, and exit 1 past the tolerance
    #[arg(long, value_name = "OLD.json")]
    baseline: Option<PathBuf>,
    /// How far a figure may move from the baseline [default: 0%]
    #[arg(long, value_name = "PERCENT", requires = "baseline")]
    pub tolerance: Option<String>,
}

/// The flags of a question that has a baseline only when it is swept.
#[derive(Args)]
#[command(mut_arg("baseline", |flag| flag.requires("vary").help_heading("Sweeps")))]
#[command(mut_arg("tolerance", |flag| flag.help(TOLERANCE).help_heading("Sweeps")))]
pub struct Sweeping {
    #[command(flatten)]
    pub vary: Vary,
    #[command(flatten)]
    pub guard: Guard,
}

impl Vary {
    pub fn is_given(&self) -> bool {
        !self.vary.is_empty()
    }

    /// Varies this name over all its values, unless it is varied already.
    pub fn include_every(&mut self, name: &str) {
        let is_it = |text: &String| {
            text.split('=').next().is_some_and(|it| it.trim().eq_ignore_ascii_case(name))
        };
        if !self.vary.iter().any(is_it) {
            self.vary.push(format!("{name}=*"));
        }
    }

    pub fn sweep(self, question: Varied, guard: Guard, common: &Common) -> Result<Sweep> {
        let mut sweep = Sweep::new(question, self.vary);
        let output = common.output(sweep.formats())?;
        let is_no_sheet = [Format::Json, Format::Html, Format::Svg, Format::Text];
        if self.grid && is_no_sheet.into_iter().any(|format| output.writes(format)) {
            common.pending.remark("--grid was not used, as --out names no spreadsheet");
        }
        sweep.figures = self.figure;
        sweep.grid = self.grid;
        sweep.detailed = output.writes(Format::Html);
        if common.json || output.writes(Format::Json) {
            sweep.keep_json();
        }
        sweep.baseline = guard.baseline(common)?;
        sweep.tolerance = guard.tolerance;
        Ok(sweep)
    }
}

impl Guard {
    /// A baseline has an entry for each pair or variant, and so may be larger than other inputs.
    pub fn baseline(&self, common: &Common) -> Result<Option<InputFile>> {
        let Some(path) = &self.baseline else { return Ok(None) };
        common.spare(path)?;
        InputFile::read_up_to(path, Baseline::MAX_BYTES).map(Some)
    }
}

impl Sweeping {
    /// The question itself, or its sweep if anything is varied.
    pub fn question<Q>(self, question: Q, common: &Common) -> Result<Box<dyn Question>>
    where
        Q: Question + Into<Varied> + 'static,
    {
        Ok(if self.vary.is_given() {
            Box::new(self.vary.sweep(question.into(), self.guard, common)?)
        } else {
            Box::new(question)
        })
    }
}

/// Lets a sweep leave out these arguments, which it may vary. They are then empty.
pub fn unless_varied(argument: Arg, names: &[&str]) -> Arg {
    if !names.contains(&argument.get_id().as_str()) {
        return argument;
    }
    let optional = argument.required(false).required_unless_present("vary");
    optional.default_value_if("vary", ArgPredicate::IsPresent, "")
}
