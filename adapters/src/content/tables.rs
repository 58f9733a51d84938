//! The weapon and armour tables of a balance run: columns, filters and tiers.

use oddsmith_application::combat::Entrant;
use oddsmith_application::{Error, Hint, Problem, Problems, Result, names};
use oddsmith_domain::damage::{Rule, Slot};

use super::armory::read_entrant;
use super::record::{self, Columns, Row, Sheet};
use super::{Content, Kind, discovery, items};
use crate::files::TextFile;
use crate::files::document::Node;
use crate::number::number;

const SIDES: [(Slot, Kind); 2] = [(Slot::Weapon, Kind::Weapons), (Slot::Armor, Kind::Armors)];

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

impl Content {
    /// Reads the two tables for `rule`. One that `options` does not give is the content's.
    pub fn tables(&self, rule: &Rule, options: &TableOptions) -> Result<Tables> {
        let mut problems = Problems::default();
        let filters: Vec<_> =
            options.filters.iter().filter_map(|f| problems.keep(Filter::parse(f))).collect();
        let renamed: Vec<_> =
            options.columns.iter().filter_map(|c| problems.keep(renaming(rule, c))).collect();
        problems.check()?;
        let files = [&options.weapons, &options.armors];
        let [weapons, armors] =
            [0, 1].map(|side| problems.keep(self.sheet(rule, SIDES[side], files[side], &renamed)));
        let (Some(weapons), Some(armors)) = (weapons, armors) else {
            return Err(problems.take_error());
        };

        let tiers = filters.iter().map(|filter| filter.column).chain(options.group_by.as_deref());
        let asked = tiers.map(|column| (column, [true, true]));
        let mapped = renamed
            .iter()
            .map(|&(key, header)| (header, SIDES.map(|(slot, _)| reads(rule, slot, key))));
        for (column, applies) in asked.chain(mapped) {
            let sheets =
                || [&weapons, &armors].into_iter().zip(applies).filter(|(_, applies)| *applies);
            if !sheets().any(|(sheet, _)| sheet.has(column)) {
                let headers = sheets().flat_map(|(sheet, _)| &sheet.headers).map(String::as_str);
                problems.error(Problem::new(names::unknown("column", column, headers)));
            }
        }
        problems.check()?;

        let mut read = |sheet: Sheet, (slot, kind): (Slot, Kind)| {
            let entrants =
                entrants(sheet, rule, slot, &filters, options.group_by.as_deref(), &mut problems);
            (entrants, kind)
        };
        let sides = [read(weapons, SIDES[0]), read(armors, SIDES[1])];
        problems.errors.sort_by(|a, b| (&b.file, a.line).cmp(&(&a.file, b.line)));
        let empty = sides.iter().find(|(entrants, _)| entrants.is_empty());
        if !options.skip_bad_rows && !problems.errors.is_empty() {
            problems.error(Problem::new("these rows cannot be used").with_hint(Hint::SkipBadRows));
            return Err(problems.take_error());
        } else if let Some((_, kind)) = empty {
            problems.error(if filters.is_empty() {
                Problem::new(format!("no {} can be used", kind.noun()))
            } else {
                Problem::new(format!("no {} passes", kind.noun())).with_hint(Hint::LoosenFilters)
            });
            return Err(problems.take_error());
        }
        let [(weapons, _), (armors, _)] = sides;
        Ok(Tables { weapons, armors, skipped: problems.errors, notes: problems.notes })
    }

    fn sheet(
        &self,
        rule: &Rule,
        (slot, kind): (Slot, Kind),
        file: &Option<TextFile>,
        renamed: &[(&str, &str)],
    ) -> Result<Sheet> {
        let Some(file) = file else {
            let records = self.records(kind, &items::shared_columns(rule, slot));
            self.check()?;
            return Ok(Sheet::of(records.iter().map(|(_, record)| record.clone()).collect()));
        };
        let sources = discovery::parse(file.clone(), Some(kind))?;
        let source = sources.iter().find(|source| source.kind == kind);
        let source =
            source.ok_or_else(|| file.problem(None, format!("holds no {}", kind.name())))?;
        let renamed = renamed.iter().copied().filter(|(key, _)| reads(rule, slot, key));
        record::read(source, &Columns { renamed: renamed.collect(), ..items::columns(rule, slot) })
    }
}

fn keys(rule: &Rule, slot: Slot) -> impl Iterator<Item = &str> {
    items::stat_names(rule, slot).chain(["name"]).chain(items::own_key(slot))
}

fn reads(rule: &Rule, slot: Slot, key: &str) -> bool {
    keys(rule, slot).any(|known| names::bare_key(known) == names::bare_key(key))
}

fn renaming<'a>(rule: &Rule, text: &'a str) -> Result<(&'a str, &'a str)> {
    let usage = || {
        Error::invalid(format!("expected KEY=HEADER, as in power=Damage, not \"{text}\""))
            .in_request("columns")
    };
    let (key, header) = text.split_once('=').ok_or_else(usage)?;
    if SIDES.iter().any(|&(slot, _)| reads(rule, slot, key)) {
        return Ok((key.trim(), header.trim()));
    }
    let known = SIDES.iter().flat_map(|&(slot, _)| keys(rule, slot));
    Err(Error::invalid(names::unknown("statistic", key, known)))
}

fn entrants(
    mut sheet: Sheet,
    rule: &Rule,
    slot: Slot,
    filters: &[Filter<'_>],
    group_by: Option<&str>,
    problems: &mut Problems,
) -> Vec<Entrant> {
    let filters: Vec<_> = filters.iter().filter(|filter| sheet.has(filter.column)).collect();
    // A row that could not be split into cells is kept, so that it is reported.
    sheet.rows.retain(|Row { node, .. }| node.entries().is_empty() || passes(&filters, node));
    let group_by = group_by.filter(|column| sheet.has(column));
    let readable = sheet.rows.iter().filter(|row| row.record.is_ok());
    let groups: Vec<_> =
        readable.map(|row| group_by.map(|column| cell(&row.node, column).to_owned())).collect();
    let records = sheet.finish(problems);
    let entrants = records.iter().zip(groups).filter_map(|(record, group)| {
        let entrant =
            record.read(|fields| Some(read_entrant(rule, slot, &record.label.name, fields)));
        let mut entrant = problems.keep(entrant)?;
        entrant.group =
            group.map(|group| if group.is_empty() { "(blank)".to_owned() } else { group });
        Some(entrant)
    });
    entrants.collect()
}

fn cell<'a>(node: &'a Node, column: &str) -> &'a str {
    node.get(column).and_then(|entry| entry.node.scalar()).unwrap_or_default()
}

fn passes(filters: &[&Filter<'_>], node: &Node) -> bool {
    filters.iter().all(|filter| {
        let alternative = |other: &&&Filter<'_>| {
            (filter.operator, other.operator) == ("=", "=")
                && names::bare_key(other.column) == names::bare_key(filter.column)
        };
        filter.accepts(node) || filters.iter().filter(alternative).any(|other| other.accepts(node))
    })
}

struct Filter<'a> {
    column: &'a str,
    operator: &'a str,
    value: &'a str,
}

impl<'a> Filter<'a> {
    fn parse(text: &'a str) -> Result<Self> {
        let usage = || {
            Error::invalid(format!("expected COLUMN=VALUE, as in rarity=3, not \"{text}\""))
                .in_request("filters")
        };
        let (column, rest) = text.split_at(text.find(['=', '<', '>', '!']).ok_or_else(usage)?);
        let operator =
            ["!=", "<=", ">=", "=", "<", ">"].into_iter().find(|op| rest.starts_with(op));
        let operator = operator.ok_or_else(usage)?;
        let value = rest[operator.len()..].trim();
        if operator.starts_with(['<', '>']) {
            number(value, Some('.')).map_err(|cause| {
                Error::invalid(format!("{text}: {cause}")).in_request("filters")
            })?;
        }
        Ok(Self { column: column.trim(), operator, value })
    }

    fn accepts(&self, node: &Node) -> bool {
        use std::cmp::Ordering::{Equal, Greater, Less};
        let cell = cell(node, self.column);
        let order = match (number(cell, None), number(self.value, Some('.'))) {
            (Ok(cell), Ok(value)) => Some(cell.cmp(&value)),
            _ => (names::key(cell) == names::key(self.value)).then_some(Equal),
        };
        match self.operator {
            "=" => order == Some(Equal),
            "!=" => order != Some(Equal),
            "<" => order == Some(Less),
            ">" => order == Some(Greater),
            "<=" => matches!(order, Some(Less | Equal)),
            _ => matches!(order, Some(Greater | Equal)),
        }
    }
}
