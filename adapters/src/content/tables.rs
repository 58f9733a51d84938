//! The weapon and armour tables of a balance run: columns, filters and tiers.

use oddsmith_application::combat::Entrant;
use oddsmith_application::{Error, Hint, Problem, Problems, Result, names};
use oddsmith_domain::damage::{Rule, Slot};

use super::filter::{self, Filter};
use super::items;
use super::kind::Kind;
use super::layers::Content;
use super::sheet::{Columns, Renaming, Sheet};
use super::source::split_by_kind;
use crate::files::TextFile;

/// The tier of a row whose cell in that column is blank.
const BLANK_TIER: &str = "(blank)";

/// Which tables to read, and how.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TableOptions {
    /// The weapons, in place of the content's.
    pub weapons: Option<TextFile>,
    /// The armours, in place of the content's.
    pub armors: Option<TextFile>,
    /// `KEY=HEADER`: reads a statistic, `name`, `hp` or `interval` from another column.
    pub columns: Vec<String>,
    /// `COLUMN=VALUE`, or with `!=`, `<`, `<=`, `>`, `>=`: keeps only matching rows, in each table
    /// that has the column. Several `=` on one column are alternatives.
    pub filters: Vec<String>,
    /// The column whose values are tiers.
    pub group_by: Option<String>,
    /// Leaves out rows that cannot be used, instead of failing.
    pub skip_bad_rows: bool,
}

/// The rows that a balance run compares.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tables {
    /// The weapons.
    pub weapons: Vec<Entrant>,
    /// The armours.
    pub armors: Vec<Entrant>,
    /// Why rows were left out.
    pub skipped: Vec<Problem>,
    /// What else the user should know.
    pub notes: Vec<Problem>,
}

/// One of the two tables: the slot that its items go in, and their kind.
#[derive(Clone, Copy)]
struct Side {
    slot: Slot,
    kind: Kind,
}

const WEAPONS: Side = Side { slot: Slot::Weapon, kind: Kind::Weapons };
const ARMORS: Side = Side { slot: Slot::Armor, kind: Kind::Armors };

/// The options that say how rows are read, parsed.
struct Selection<'a> {
    rule: &'a Rule,
    filters: Vec<Filter<'a>>,
    renamings: Vec<Renaming<'a>>,
    group_by: Option<&'a str>,
}

impl Content {
    /// Reads the two tables for `rule`. One that `options` does not give is the content's.
    pub fn tables(&self, rule: &Rule, options: &TableOptions) -> Result<Tables> {
        let selection = Selection::parse(rule, options)?;
        let mut problems = Problems::default();
        let weapons = problems.keep(self.sheet(WEAPONS, options.weapons.as_ref(), &selection));
        let armors = problems.keep(self.sheet(ARMORS, options.armors.as_ref(), &selection));
        let (Some(weapons), Some(armors)) = (weapons, armors) else {
            return Err(problems.take_error());
        };
        selection.check_columns(&weapons, &armors)?;

        let weapons = selection.entrants(WEAPONS, weapons, &mut problems);
        let armors = selection.entrants(ARMORS, armors, &mut problems);
        sort_by_place(&mut problems.errors);
        let refusal = if !problems.errors.is_empty() && !options.skip_bad_rows {
            Problem::new("these rows cannot be used").with_hint(Hint::SkipBadRows)
        } else if weapons.is_empty() {
            selection.nothing_left(WEAPONS)
        } else if armors.is_empty() {
            selection.nothing_left(ARMORS)
        } else {
            return Ok(Tables { weapons, armors, skipped: problems.errors, notes: problems.notes });
        };
        problems.error(refusal);
        Err(problems.take_error())
    }

    /// The rows of `file`, or without one the content's entries.
    fn sheet(
        &self,
        side: Side,
        file: Option<&TextFile>,
        selection: &Selection<'_>,
    ) -> Result<Sheet> {
        let Some(file) = file else {
            let records =
                self.records(side.kind, &items::shared_columns(selection.rule, side.slot));
            self.check()?;
            return Ok(Sheet::of(records.iter().map(|(_, record)| record.clone())));
        };
        let sources = split_by_kind(file.clone(), Some(side.kind))?;
        let Some(source) = sources.iter().find(|source| source.kind == side.kind) else {
            return Err(file.problem(None, format!("holds no {}", side.kind.name())).into());
        };
        Sheet::read(source, &selection.columns(side))
    }
}

impl Side {
    /// The keys that are read from its table.
    fn keys(self, rule: &Rule) -> impl Iterator<Item = &str> {
        items::stat_names(rule, self.slot).chain(["name"]).chain(items::extra_key(self.slot))
    }

    fn reads(self, rule: &Rule, key: &str) -> bool {
        self.keys(rule).any(|known| names::bare_key(known) == names::bare_key(key))
    }
}

impl<'a> Selection<'a> {
    fn parse(rule: &'a Rule, options: &'a TableOptions) -> Result<Self> {
        let mut problems = Problems::default();
        let filters =
            options.filters.iter().filter_map(|text| problems.keep(Filter::parse(text))).collect();
        let renamings = options
            .columns
            .iter()
            .filter_map(|text| problems.keep(parse_renaming(rule, text)))
            .collect();
        problems.check()?;
        Ok(Self { rule, filters, renamings, group_by: options.group_by.as_deref() })
    }

    /// The columns of one side's table, with the renamings that concern it.
    fn columns(&self, side: Side) -> Columns<'a> {
        let mut renamings = self.renamings.clone();
        renamings.retain(|renaming| side.reads(self.rule, renaming.key));
        Columns { renamings, ..items::columns(self.rule, side.slot) }
    }

    /// Checks that each column that the options name is in a table where it would have an effect.
    fn check_columns(&self, weapons: &Sheet, armors: &Sheet) -> Result<()> {
        let mut problems = Problems::default();
        for column in self.filters.iter().map(|filter| filter.column).chain(self.group_by) {
            require_column(column, &[weapons, armors], &mut problems);
        }
        for renaming in &self.renamings {
            let mut sheets = Vec::new();
            for (side, sheet) in [(WEAPONS, weapons), (ARMORS, armors)] {
                if side.reads(self.rule, renaming.key) {
                    sheets.push(sheet);
                }
            }
            require_column(renaming.header, &sheets, &mut problems);
        }
        problems.check()
    }

    /// The rows that pass the filters, each with its tier. Those that are faulty go to `problems`.
    fn entrants(&self, side: Side, mut sheet: Sheet, problems: &mut Problems) -> Vec<Entrant> {
        let filters: Vec<_> =
            self.filters.iter().filter(|filter| sheet.has(filter.column)).collect();
        // A row that could not be split into cells is kept, so that it is reported.
        sheet
            .rows
            .retain(|row| row.node.entries().is_empty() || filter::passes(&row.node, &filters));
        let tiers = self.tiers(&sheet);
        let mut entrants = Vec::new();
        for (record, tier) in sheet.into_records(problems).iter().zip(tiers) {
            let name = &record.label.name;
            let read =
                record.read(|fields| Some(items::read_entrant(self.rule, side.slot, name, fields)));
            if let Some(mut entrant) = problems.keep(read) {
                entrant.group = tier;
                entrants.push(entrant);
            }
        }
        entrants
    }

    /// The tier of each row that has a record. It is taken from the row as written, because a
    /// renaming may have given the record another value under that key.
    fn tiers(&self, sheet: &Sheet) -> Vec<Option<String>> {
        let column = self.group_by.filter(|column| sheet.has(column));
        let rows = sheet.rows.iter().filter(|row| row.record.is_ok());
        let tiers = rows.map(|row| match row.node.scalar_at(column?) {
            Some("") | None => Some(BLANK_TIER.to_owned()),
            Some(tier) => Some(tier.to_owned()),
        });
        tiers.collect()
    }

    /// Why a side has no row to compare.
    fn nothing_left(&self, side: Side) -> Problem {
        let noun = side.kind.noun();
        if self.filters.is_empty() {
            Problem::new(format!("no {noun} can be used"))
        } else {
            Problem::new(format!("no {noun} passes")).with_hint(Hint::LoosenFilters)
        }
    }
}

/// Reads `KEY=HEADER`.
fn parse_renaming<'a>(rule: &Rule, text: &'a str) -> Result<Renaming<'a>> {
    let Some((key, header)) = text.split_once('=') else {
        let message = format!("expected KEY=HEADER, as in power=Damage, not \"{text}\"");
        return Err(Error::invalid(message).in_request("columns"));
    };
    if !WEAPONS.reads(rule, key) && !ARMORS.reads(rule, key) {
        let known = WEAPONS.keys(rule).chain(ARMORS.keys(rule));
        return Err(Error::invalid(names::unknown("statistic", key, known)));
    }
    Ok(Renaming { key: key.trim(), header: header.trim() })
}

fn require_column(column: &str, sheets: &[&Sheet], problems: &mut Problems) {
    if !sheets.iter().any(|sheet| sheet.has(column)) {
        let headers = sheets.iter().flat_map(|sheet| &sheet.headers).map(String::as_str);
        problems.error(Problem::new(names::unknown("column", column, headers)));
    }
}

/// Puts the faults of each file together and in the order of their lines. Files go by name from
/// the last to the first, which puts `weapons.csv` before `armors.csv`.
fn sort_by_place(faults: &mut [Problem]) {
    faults.sort_by(|first, second| second.file.cmp(&first.file).then(first.line.cmp(&second.line)));
}
