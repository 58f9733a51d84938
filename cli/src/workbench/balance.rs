//! `balance` and `tune`.

use std::path::PathBuf;

use clap::{ArgGroup, Args, ValueEnum};
use oddsmith_adapters::arguments;
use oddsmith_adapters::content::TableOptions;
use oddsmith_adapters::files::{Baseline, TextFile};
use oddsmith_adapters::report::{self, BalanceView, Format, GridLayout};
use oddsmith_application::combat::{self, BalanceRequest, Dial};
use oddsmith_application::{Problems, Result};
use oddsmith_domain::damage::HitPoints;
use oddsmith_domain::odds::Budget;

use crate::combat::{Matchup, Rules};
use crate::options::Common;
use crate::output::{self, Verdict};
use crate::progress;

/// Solve every weapon against every armor
#[derive(Args)]
#[command(after_help = "\
Examples:
  oddsmith balance --hp 300
  oddsmith balance --weapons swords.csv --column power=Damage --group-by Tier --out grid.csv
  oddsmith balance --rules terraria --weapons w.csv --armors a.csv --out report.html")]
pub struct Balance {
    /// A table of weapons, in place of the content's
    #[arg(long, value_name = "FILE")]
    weapons: Option<PathBuf>,
    /// A table of armors, in place of the content's
    #[arg(long, value_name = "FILE", alias = "armours")]
    armors: Option<PathBuf>,
    /// The hit points of a target that has no `hp` of its own
    #[arg(long, value_name = "N", default_value_t = 100)]
    hp: u64,
    /// Read a statistic, `name`, `hp` or `interval` from another column (repeatable)
    #[arg(long, value_name = "STAT=HEADER")]
    column: Vec<String>,
    /// Keep only matching rows; also != < <= > >= (repeatable)
    #[arg(long = "where", value_name = "COLUMN=VALUE")]
    filters: Vec<String>,
    /// Compare only within each value of this column
    #[arg(long, value_name = "COLUMN")]
    group_by: Option<String>,
    /// List the rows that cannot be used, and go on without them
    #[arg(long)]
    skip_bad_rows: bool,
    /// How many of the best and the worst to show
    #[arg(long, value_name = "N", default_value_t = 5)]
    top: u16,
    /// Write --out FILE.csv as weapons by armors, instead of a row for each pair
    #[arg(long, value_name = "FIGURE", requires = "out")]
    matrix: Option<Figure>,
    /// A damage rule: one of `content list rules`, or a formula's file
    #[arg(long, value_name = "NAME|FILE", alias = "rule")]
    rules: Option<PathBuf>,
    /// List what has moved since this JSON of an earlier run, and exit 1 past the tolerance
    #[arg(long, value_name = "OLD.json")]
    baseline: Option<PathBuf>,
    /// How far a figure may move from the baseline [default: 0%]
    #[arg(long, value_name = "PERCENT", requires = "baseline")]
    tolerance: Option<String>,
    /// Accepted for symmetry: a balance is always solved
    #[arg(long, hide = true)]
    odds: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Figure {
    Hits,
    Damage,
}

impl Balance {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        let output = common.output(&[Format::Csv, Format::Html])?;
        output.spare(
            self.weapons.iter().chain(&self.armors).chain(&self.baseline).chain(&self.rules),
        )?;
        let (rule, hp) = (Rules::rule(self.rules.as_deref(), common)?, HitPoints::new(self.hp)?);
        let mut problems = Problems::default();
        let mut options = TableOptions::default();
        options.weapons = self.weapons.and_then(|path| problems.keep(TextFile::read(&path)));
        options.armors = self.armors.and_then(|path| problems.keep(TextFile::read(&path)));
        let baseline = self.baseline.and_then(|path| problems.keep(Baseline::read(&path)));
        let tolerance =
            self.tolerance.and_then(|text| problems.keep(arguments::share(&text))).unwrap_or(0.0);
        problems.check()?;
        (options.columns, options.filters) = (self.column, self.filters);
        (options.group_by, options.skip_bad_rows) = (self.group_by, self.skip_bad_rows);

        let tables = common.with_content(|content| content.tables(&rule, &options))?;
        output::tell("skipped", &tables.skipped);
        output::tell("note", &tables.notes);
        let request = BalanceRequest::new(tables.weapons, tables.armors, hp);
        let grids =
            progress::showing("Solving", |progress| combat::balance(&rule, &request, progress))?;
        let mut view = BalanceView::new(self.top.into());
        view.layout = match self.matrix {
            None => GridLayout::Pairs,
            Some(Figure::Hits) => GridLayout::Hits,
            Some(Figure::Damage) => GridLayout::Damage,
        };
        let drift = baseline.map(|baseline| baseline.compare(&grids, tolerance)).transpose()?;
        let report = |view: &BalanceView| {
            let report = report::balance(&grids, &tables.skipped, &tables.notes, view);
            if let Some(drift) = &drift { report.with_drift(drift) } else { report }
        };
        let full = output
            .writes(Format::Html)
            .then(|| report(&progress::solving(|| BalanceView::full(&rule, &grids))));
        output.show_and_write(report(&view), full)
    }
}

/// Find the values of a statistic that kill in so many hits, or that win a duel
#[derive(Args)]
#[command(group = ArgGroup::new("goal").required(true), after_help = "\
With --win, the two arguments are fighters, and second.STAT varies the second.

Examples:
  oddsmith tune crossbow knight-armor --hp 100 --vary power --hits 4 --chance 90%
  oddsmith tune archer guard --vary hp --win 50%")]
pub struct Tune {
    #[command(flatten)]
    matchup: Matchup,
    /// The statistic to vary, or hp
    #[arg(long, value_name = "STAT")]
    vary: String,
    /// The hits that it should take to kill
    #[arg(long, value_name = "N", group = "goal", requires = "hp")]
    hits: Option<u32>,
    /// How sure the kill has to be
    #[arg(long, value_name = "PERCENT", default_value = "100%", conflicts_with = "win")]
    chance: String,
    /// The first fighter's chance of winning a duel
    #[arg(long, value_name = "PERCENT", group = "goal", requires = "armor", conflicts_with = "hp")]
    win: Option<String>,
    /// The values to search [default: those that matter]
    #[arg(long, value_name = "LOW..HIGH", allow_hyphen_values = true)]
    range: Option<String>,
    /// The distance between values [default: 1, or 0.01 for a small decimal]
    #[arg(long, value_name = "N")]
    step: Option<String>,
}

impl Tune {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        let (output, matchup, mut dial) =
            (common.output(&[Format::Csv])?, &self.matchup, Dial::new(&self.vary));
        dial.range = self.range.as_deref().map(arguments::interval).transpose()?;
        dial.step = self.step.as_deref().map(arguments::decimal).transpose()?;
        let armory = matchup.rules.armory(common)?;
        let tuning = progress::solving(|| match &self.win {
            Some(win) => combat::tune_duel(
                armory.rule(),
                &matchup.fighters(&armory)?,
                matchup.rules.crits(),
                &dial,
                arguments::chance(win)?,
                Budget::default(),
            ),
            None => {
                let (request, chance) =
                    (matchup.request(&armory, common)?, arguments::chance(&self.chance)?);
                combat::tune_attack(
                    armory.rule(),
                    &request,
                    &dial,
                    self.hits.unwrap_or(1),
                    chance,
                    Budget::default(),
                )
            }
        })?;
        output.show(report::tuning(&tuning))
    }
}
