//! Every weapon against every armour.

use oddsmith_application::combat::{self, BalanceRequest, Drift, Entrant, Grid, MAX_PAIRS};
use oddsmith_application::{Code, Error, Hint, Problem, Problems, Progress, Result, Solver, names};
use oddsmith_domain::damage::{HitPoints, Rule, Slot, Stats};
use self_cell::self_cell;
use serde::{Deserialize, Serialize};

use super::attack::read_target;
use crate::arguments;
use crate::content::{Kind, TableOptions, Tables, table_of};
use crate::files::{Baseline, BaselineText, InputFile, TextFile};
use crate::report::{self, BalanceView, Format, GridLayout, Report, Search};
use crate::workbench::answer::Findings;
use crate::workbench::demand::{Demand, List};
use crate::workbench::fields::{number_or_text, read_optional, refuse_if};
use crate::workbench::question::Sealed;
use crate::workbench::{Answer, Mode, NameOrFile, Question, Workbench};

/// The most names that a note lists.
const MOST_NAMED: usize = 8;

/// Solves every weapon against every armour, and ranks them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Balance {
    /// A table of weapons, in place of the content's.
    pub weapons: Option<InputFile>,
    /// A table of armours, in place of the content's.
    pub armors: Option<InputFile>,
    /// The hit points of a target that has no `hp` of its own. Without it, [`Self::HP`].
    pub hp: Option<u64>,
    /// The attacker's statistics, such as `level=12`, for each weapon whose row lacks them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attacker: Option<String>,
    /// Who wears each armour whose row does not say: `player`, `npc` or `pvp`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// Each reads a statistic, `name`, `hp` or `interval` from another column: `power=Damage`.
    pub columns: Vec<String>,
    /// Each keeps only the matching rows: `rarity=3`, `level<10`.
    pub filters: Vec<String>,
    /// The column whose values are tiers, within which items are compared.
    pub group_by: Option<String>,
    /// Whether to go on without the rows that cannot be used.
    pub skip_bad_rows: bool,
    /// The damage rule, if it is not the standard one.
    pub rules: Option<NameOrFile>,
    /// The lookup tables of its formula. Each fills the one that has its name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub table: Vec<InputFile>,
    /// How many of the best and the worst a summary shows. Without it, [`Self::TOP`].
    pub top: Option<u16>,
    /// Whether to add long rankings, break points and distributions, which take more solving.
    pub detailed: bool,
    /// How many of the best and the worst the long rankings show. Without it, thousands.
    pub detailed_top: Option<u16>,
    /// The figure of a sheet of weapons by armours. Without it, the sheet has a row for each pair.
    pub matrix: Option<Matrix>,
    /// The JSON report of an earlier run, to list what has moved since.
    pub baseline: Option<InputFile>,
    /// How far a figure may move from the baseline, such as `5%`. Without it, not at all.
    #[serde(deserialize_with = "number_or_text")]
    pub tolerance: Option<String>,
    /// What the web app's reader is looking for in a detailed report.
    #[serde(skip)]
    pub(crate) search: Search,
}

/// What a matrix of weapons by armours holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Matrix {
    /// The mean hits to kill.
    Hits,
    /// The mean damage of a hit.
    Damage,
}

impl Balance {
    /// The hit points of a target, unless the request or its table gives them.
    pub const HP: u64 = 100;
    /// The length of each end of a summary's rankings, unless the request gives it.
    pub const TOP: u16 = 5;

    pub(in crate::workbench) fn table_options(
        &self,
        bench: &Workbench<'_>,
        rule: &Rule,
        problems: &mut Problems,
    ) -> TableOptions {
        let attacker = read_optional("attacker", self.attacker.as_deref(), |text| {
            TableOptions::read_attacker(rule, text)
        });
        let attacker = problems.keep(attacker).flatten().unwrap_or_default();
        let [weapons, armors] = self.tables(bench, problems);
        TableOptions {
            weapons,
            armors,
            columns: self.columns.clone(),
            filters: self.filters.clone(),
            group_by: self.group_by.clone(),
            skip_bad_rows: self.skip_bad_rows,
            attacker,
        }
    }

    /// The tables of weapons and of armours, which may be two sheets of one workbook.
    fn tables(&self, bench: &Workbench<'_>, problems: &mut Problems) -> [Option<TextFile>; 2] {
        let books =
            [&self.weapons, &self.armors].map(|file| problems.keep(bench.book(file.as_ref()?)));
        let tables = [(&books[0], Kind::Weapons), (&books[1], Kind::Armors)]
            .map(|(book, kind)| problems.keep(table_of(book.as_ref()?, kind).cloned()));
        let is_used =
            |sheet: &TextFile| tables.iter().flatten().any(|used| used.name == sheet.name);
        let mut unused: Vec<_> =
            books.iter().flatten().filter_map(|book| book.note_on_unused(is_used)).collect();
        unused.dedup();
        if problems.errors.is_empty() {
            bench.note(unused);
        }
        tables
    }

    /// Gives each armour its wearer, and notes the options that the armours leave no use for.
    fn dress(&self, rule: &Rule, armors: &mut [Entrant]) -> Result<Vec<Problem>> {
        let target = read_target(self.target.as_deref())?;
        let worn = armors.iter().map(|armor| Some(&armor.item.stats));
        let mut notes = Vec::from_iter(combat::target_note(rule, target, worn));
        if self.hp.is_some() && armors.iter().all(|armor| armor.hp.is_some()) {
            let unused = Problem::new("not used, as every armor has its own");
            notes.push(unused.with_hint(Hint::Correct("hp")));
        }
        if let Some(target) = target {
            for armor in armors {
                armor.item.stats = target.wearing(std::mem::take(&mut armor.item.stats));
            }
        }
        Ok(notes)
    }

    /// A matrix has a cell for each weapon under the armours of every group, not only of its own.
    fn check_matrix(&self, grids: &[Grid]) -> Result<()> {
        let weapons: usize = grids.iter().map(|grid| grid.weapons().len()).sum();
        let armors: usize = grids.iter().map(|grid| grid.armors().len()).sum();
        if self.matrix.is_none() || weapons.saturating_mul(armors) <= MAX_PAIRS {
            return Ok(());
        }
        Err(Error::TooLarge(format!(
            "a matrix of {weapons} by {armors} is past the limit of {MAX_PAIRS} cells; \
             write a row for each pair instead"
        )))
    }

    fn layout(&self) -> GridLayout {
        match self.matrix {
            None => GridLayout::Pairs,
            Some(Matrix::Hits) => GridLayout::Hits,
            Some(Matrix::Damage) => GridLayout::Damage,
        }
    }
}

/// A note on the attacker's statistics that no weapon is wielded with, or that the rule ignores.
fn unused_of_attacker(rule: &Rule, attacker: &Stats, weapons: &[Entrant]) -> Option<Problem> {
    let is_used = |name: &str, value| {
        rule.used_statistics(Slot::Attacker).any(|used| used.name == name)
            && weapons.iter().any(|weapon| weapon.bonuses.get(name) == Some(value))
    };
    let unused = attacker.iter().filter(|&(name, value)| !is_used(name, value));
    let unused: Vec<&str> = unused.map(|(name, _)| name).collect();
    let message = format!("not used with any weapon: {}", names::listed(&unused, MOST_NAMED));
    (!unused.is_empty()).then(|| Problem::new(message).with_hint(Hint::Correct("attacker")))
}

/// A note on the weapons that have no interval, if others have.
fn without_interval(weapons: &[Entrant]) -> Option<Problem> {
    let untimed = weapons.iter().filter(|weapon| weapon.interval.is_none());
    let untimed: Vec<&str> = untimed.map(|weapon| weapon.item.name.as_str()).collect();
    if untimed.is_empty() || untimed.len() == weapons.len() {
        return None;
    }
    Some(Problem::new(format!(
        "not ranked by time, nor compared with those that are, for want of an interval: {}",
        names::listed(&untimed, MOST_NAMED)
    )))
}

/// A note on the groups that have only weapons or only armours.
fn unopposed_groups(grids: &[Grid]) -> Option<Problem> {
    let unopposed = grids.iter().filter(|grid| grid.pairs().next().is_none());
    let groups: Vec<&str> = unopposed.filter_map(Grid::name).collect();
    let listed = names::listed(&groups, MOST_NAMED);
    let message = format!("groups not used, as they have no weapon or no armor: {listed}");
    (!groups.is_empty()).then(|| Problem::new(message))
}

impl Sealed for Balance {
    fn demand(&self) -> Demand<'_> {
        Demand::default()
            .optional_texts([&self.attacker, &self.target, &self.group_by, &self.tolerance])
            .lists(List::Items, [&self.columns, &self.filters])
            .files([&self.weapons, &self.armors, &self.baseline].into_iter().flatten())
            .source(self.rules.as_ref(), &self.table)
            .heavy_if(true)
    }
}

impl Question for Balance {
    fn answer(&self, bench: &Workbench<'_>) -> Result<Answer> {
        let lacks_baseline = self.tolerance.is_some() && self.baseline.is_none();
        refuse_if(lacks_baseline, "tolerance", "it needs a baseline")?;
        let rule = bench.rule(self.rules.as_ref(), &self.table)?;
        let mut problems = Problems::default();
        let options = self.table_options(bench, &rule, &mut problems);
        let baseline =
            self.baseline.as_ref().and_then(|file| problems.keep(Baseline::text_of(file)));
        let tolerance = read_optional("tolerance", self.tolerance.as_deref(), arguments::share);
        let tolerance = problems.keep(tolerance).flatten().unwrap_or(0.0);
        problems.check()?;

        let tables = bench.content.tables(&rule, &options)?;
        Self::admit(&tables, bench, usize::MAX)?;
        let baseline = baseline.as_ref().map(|baseline| (baseline, tolerance));
        let solver = bench.solver(Mode::Odds);
        self.answer_with(&rule, tables, &options.attacker, baseline, &solver, bench.progress)
    }

    fn formats(&self) -> &'static [Format] {
        &[Format::Csv]
    }
}

impl Balance {
    /// Notes what reading the tables found, and refuses more pairs than `most` or than the bench takes.
    pub(in crate::workbench) fn admit(
        tables: &Tables,
        bench: &Workbench<'_>,
        most: usize,
    ) -> Result<()> {
        bench.note(tables.skipped.iter().map(|fault| fault.clone().with_code(Code::Skipped)));
        bench.note(tables.notes.iter().cloned());
        let pairs = combat::count_pairs(&tables.weapons, &tables.armors);
        let most = most.min(bench.sizes.pairs);
        if pairs > most {
            let message = format!(
                "{pairs} pairs are past the limit of {most}; keep fewer rows, or group them"
            );
            return Err(Error::TooLarge(message));
        }
        Ok(())
    }

    /// Answers it with the tables that have been read for it. A baseline comes with its tolerance.
    pub(in crate::workbench) fn answer_with(
        &self,
        rule: &Rule,
        tables: Tables,
        attacker: &Stats,
        baseline: Option<(&BaselineText<'_>, f64)>,
        solver: &Solver,
        progress: &dyn Progress,
    ) -> Result<Answer> {
        let hp = HitPoints::new(self.hp.unwrap_or(Self::HP))?;
        let Tables { weapons, mut armors, skipped, notes, mut unused } = tables;
        unused.extend(self.dress(rule, &mut armors)?);
        unused.extend(unused_of_attacker(rule, attacker, &weapons));
        unused.extend(without_interval(&weapons));

        let request = BalanceRequest::new(weapons, armors, hp);
        let mut grids = combat::solve_balance(rule, &request, solver, progress)?;
        drop(request);
        self.check_matrix(&grids)?;
        grids.iter_mut().try_for_each(|grid| grid.rank(solver))?;
        unused.extend(unopposed_groups(&grids));
        let compared = Compared::try_new(grids, |grids| {
            baseline.map(|(baseline, tolerance)| baseline.compare(grids, tolerance)).transpose()
        })?;

        let mut summary = BalanceView::new(self.top.unwrap_or(Self::TOP).into());
        summary.layout = self.layout();
        let detail = self.detailed.then(|| {
            let mut detail = BalanceView::detailed(rule, compared.borrow_owner(), solver);
            detail.top = self.detailed_top.map_or(detail.top, usize::from);
            detail.layout = self.layout();
            detail.search = self.search.clone();
            detail
        });
        let answer = Answer::new(Balanced { compared, skipped, notes, summary, detail });
        Ok(answer.with_notes(unused).with_notes(combat::rounding_note(rule)))
    }
}

type DriftIfCompared<'a> = Option<Drift<'a>>;

self_cell!(
    /// The grids, and what has moved in them, which borrows their names.
    struct Compared {
        owner: Vec<Grid>,
        #[covariant]
        dependent: DriftIfCompared,
    }
);

struct Balanced {
    compared: Compared,
    skipped: Vec<Problem>,
    notes: Vec<Problem>,
    summary: BalanceView,
    detail: Option<BalanceView>,
}

impl Balanced {
    fn seen_as(&self, view: &BalanceView) -> Report<'_> {
        let report =
            report::balance(self.compared.borrow_owner(), &self.skipped, &self.notes, view);
        match self.compared.borrow_dependent() {
            Some(drift) => report.with_drift(drift),
            None => report,
        }
    }
}

impl Findings for Balanced {
    fn report(&self) -> Report<'_> {
        self.seen_as(self.detail.as_ref().unwrap_or(&self.summary))
    }

    fn summary(&self) -> Option<Report<'_>> {
        self.detail.is_some().then(|| self.seen_as(&self.summary))
    }
}
