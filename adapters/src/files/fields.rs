//! Typed reading of a document or a row, which reports every fault with its place and goes on.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use oddsmith_application::{Error, Problem, Problems, Result, names};
use oddsmith_domain::Fraction;

use super::document::{Node, Value};
use crate::number;

/// Where values come from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    /// `None` for what was typed as an argument.
    pub(crate) file: Option<String>,
    /// Whether they are cells of a table, which may have any other columns.
    pub(crate) tabular: bool,
    pub(crate) decimal_mark: Option<char>,
}

impl Origin {
    pub(crate) fn file(name: &str) -> Self {
        Self { file: Some(name.to_owned()), ..Self::default() }
    }

    /// Runs `read` on `node`, and fails with every fault that it met. `entry` names the whole.
    pub(crate) fn read<T>(
        &self,
        node: &Node,
        entry: Option<&str>,
        read: impl FnOnce(&Field<'_>) -> Option<T>,
    ) -> Result<T> {
        let context = Context { origin: self, entry, problems: RefCell::default() };
        let root = Field { node, path: String::new(), context: &context };
        let value = read(&root);
        let mut problems = context.problems.take();
        problems.check()?;
        value.ok_or_else(|| root.place(Problem::new("cannot be read")).into())
    }
}

struct Context<'a> {
    origin: &'a Origin,
    entry: Option<&'a str>,
    problems: RefCell<Problems>,
}

/// One value. A method that returns `None` has recorded why, unless the value is just absent.
#[derive(Clone)]
pub(crate) struct Field<'a> {
    node: &'a Node,
    path: String,
    context: &'a Context<'a>,
}

impl<'a> Field<'a> {
    /// Checks that this is a table whose keys are all `known`, and each there once.
    pub(crate) fn allow(&self, known: &[&str]) -> Option<&Self> {
        if !self.is_table() {
            return self
                .fail(format!("expected a table with keys such as {}", names::listed(known, 4)));
        }
        if self.context.origin.tabular {
            return Some(self);
        }
        let keys: Vec<String> = known.iter().map(|name| names::bare_key(name)).collect();
        let mut seen = HashSet::new();
        for entry in self.node.entries() {
            let at_key = Self { node: &entry.node, ..self.clone() };
            if !keys.iter().any(|key| **key == *entry.key) {
                at_key.report(names::unknown("key", &entry.written, known.iter().copied()));
            } else if !seen.insert(&entry.key) {
                at_key.report(format!("\"{}\" is given twice", entry.written));
            }
        }
        Some(self)
    }

    pub(crate) fn get(&self, name: &str) -> Option<Self> {
        self.node.get(name).map(|entry| self.child(&entry.written, &entry.node))
    }

    pub(crate) fn require(&self, name: &str) -> Option<Self> {
        self.get(name).or_else(|| self.fail(format!("\"{name}\" is missing")))
    }

    /// Checks that the document is in a version of its format that this release reads.
    pub(crate) fn version(&self, noun: &str, newest: u32) -> Option<u32> {
        let Some(format) = self.get("format") else { return Some(1) };
        let version = format.whole(1..=u32::MAX)?;
        if version > newest {
            return format.fail(format!(
                "this release reads {noun} format {newest} at most; upgrade oddsmith"
            ));
        }
        Some(version)
    }

    pub(crate) fn is_table(&self) -> bool {
        matches!(self.node.value, Value::Table(_))
    }

    /// The items of the list under `name`, or none if it is absent.
    pub(crate) fn each<T>(&self, name: &str, read: impl FnMut(&Field<'_>) -> Option<T>) -> Vec<T> {
        self.get(name).map(|list| list.list(read)).unwrap_or_default()
    }

    /// Each key and value of the table under `name`, or none if it is absent.
    pub(crate) fn members<T>(
        &self,
        name: &str,
        mut read: impl FnMut(&str, &Field<'_>) -> Option<T>,
    ) -> Vec<T> {
        let Some(table) = self.get(name) else { return Vec::new() };
        if !table.is_table() {
            table.report("expected a table, as in { key = value }");
        }
        let entries = table.node.entries().iter();
        entries
            .filter_map(|entry| read(&entry.written, &table.child(&entry.written, &entry.node)))
            .collect()
    }

    /// The one of `all` whose id this is.
    pub(crate) fn choice<T: Copy>(
        &self,
        noun: &str,
        all: &[T],
        id: fn(T) -> &'static str,
    ) -> Option<T> {
        self.parse(|text| names::choose(noun, text, all, id))
    }

    /// The items of a list. A cell holds several between semicolons, and a lone value is one.
    pub(crate) fn list<T>(&self, mut read: impl FnMut(&Field<'_>) -> Option<T>) -> Vec<T> {
        let mut item =
            |node: &Node| read(&Field { node, path: self.path.clone(), context: self.context });
        match &self.node.value {
            Value::List(nodes) => nodes.iter().filter_map(item).collect(),
            Value::Text(cell)
                if self.context.origin.file.is_none() || self.context.origin.tabular =>
            {
                let parts = cell.split([';', '|']).map(str::trim).filter(|part| !part.is_empty());
                parts
                    .filter_map(|part| item(&Node { line: self.node.line, ..Node::text(part) }))
                    .collect()
            }
            _ => item(self.node).into_iter().collect(),
        }
    }

    pub(crate) fn text(&self) -> Option<&'a str> {
        match self.node.scalar().map(str::trim) {
            Some("") => self.fail("is empty"),
            Some(text) => Some(text),
            None => self.fail("expected one value, not a list or a table"),
        }
    }

    pub(crate) fn number(&self) -> Option<Fraction> {
        let origin = self.context.origin;
        let typed = matches!(self.node.value, Value::Number(_)) || origin.file.is_none();
        let mark = if typed { Some('.') } else { origin.decimal_mark };
        self.check(number::number(self.text()?, mark).map_err(Error::invalid))
    }

    pub(crate) fn whole<T>(&self, allowed: RangeInclusive<T>) -> Option<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let number = self.number()?;
        let whole = number.whole().and_then(|whole| T::try_from(whole).ok());
        whole.filter(|whole| allowed.contains(whole)).or_else(|| {
            let (low, high) = allowed.into_inner();
            self.fail(format!("expected a whole number from {low} to {high}, found {number}"))
        })
    }

    pub(crate) fn flag(&self) -> Option<bool> {
        self.check(number::flag(self.text()?).map_err(Error::invalid))
    }

    /// Looks this text up, and places any fault here.
    pub(crate) fn parse<T>(&self, parse: impl FnOnce(&'a str) -> Result<T>) -> Option<T> {
        self.check(parse(self.text()?))
    }

    /// Like [`Self::parse`] for a text of several lines, where a fault that points into it gets its own line.
    pub(crate) fn parse_lines<T>(&self, parse: impl FnOnce(&'a str) -> Result<T>) -> Option<T> {
        let text = self.text().and(self.node.scalar())?;
        let own_line = |mut problem: Problem| {
            let within = problem
                .excerpt
                .as_ref()
                .filter(|_| text.contains('\n'))
                .and_then(|own| text.get(..own.1.start));
            if let Some((before, file)) = within
                .zip(self.context.origin.file.as_ref().filter(|file| !file.ends_with(".json")))
            {
                problem = problem.in_file(file, self.node.line + 1 + before.matches('\n').count());
            }
            problem
        };
        self.check(parse(text).map_err(|error| {
            Error::Invalid(error.into_problems().into_iter().map(own_line).collect())
        }))
    }

    /// The value of `result`; its faults are recorded here.
    pub(crate) fn check<T>(&self, result: Result<T, impl Into<Error>>) -> Option<T> {
        let record = |error: Error| {
            let placed = error.into_problems().into_iter().map(|problem| self.place(problem));
            self.context.problems.borrow_mut().errors.extend(placed);
        };
        result.map_err(|error| record(error.into())).ok()
    }

    pub(crate) fn fail<T>(&self, message: impl Display) -> Option<T> {
        self.check(Err(Problem::new(message)))
    }

    pub(crate) fn report(&self, message: impl Display) {
        self.fail::<()>(message);
    }

    fn child(&self, name: &str, node: &'a Node) -> Self {
        let path =
            if self.path.is_empty() { name.to_owned() } else { format!("{}.{name}", self.path) };
        Self { node, path, context: self.context }
    }

    fn place(&self, mut problem: Problem) -> Problem {
        if !self.path.is_empty() {
            let inner = problem.field.take().map_or(String::new(), |inner| format!(".{inner}"));
            problem = problem.in_field(&format!("{}{inner}", self.path));
        }
        if let Some(entry) = self.context.entry {
            problem = problem.in_entry(&names::shortened(entry));
        }
        match &self.context.origin.file {
            Some(file) => problem.in_file(file, Some(self.node.line).filter(|&line| line > 0)),
            None => problem,
        }
    }
}
