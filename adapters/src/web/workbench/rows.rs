//! Lists of controls in rows, such as modifiers. There is always a blank row to fill in next.

use maud::{Markup, html};
use oddsmith_application::{Error, Result};

use crate::web::controls::{Options, or_none};
use crate::web::fields::Fields;

pub(super) const MOST_ROWS: usize = 30;

/// A list whose fields are called `KEY.ROW.COLUMN`, with rows from 1.
#[derive(Clone, Copy)]
pub(super) struct Rows<const N: usize> {
    pub(super) key: &'static str,
    pub(super) columns: [&'static str; N],
}

pub(super) fn too_many_rows() -> Error {
    Error::TooLarge(format!("a page takes {MOST_ROWS} items in a list"))
}

impl Fields {
    /// The number of the last row of the list `key` that holds anything.
    pub(super) fn last_row(&self, key: &str) -> usize {
        let cells = self.under(&format!("{key}."));
        cells.iter().filter_map(|(cell, _)| cell.split('.').next()?.parse().ok()).max().unwrap_or(0)
    }
}

impl<const N: usize> Rows<N> {
    pub(super) fn keys(self, row: usize) -> [String; N] {
        self.columns.map(|column| format!("{}.{row}.{column}", self.key))
    }

    pub(super) fn is_filled(self, fields: &Fields) -> bool {
        fields.last_row(self.key) > 0
    }

    pub(super) fn add(self, fields: &mut Fields, cells: [&str; N]) -> Result<()> {
        let last = fields.last_row(self.key);
        if last >= MOST_ROWS {
            return Err(too_many_rows());
        }
        self.keys(last + 1).iter().zip(cells).for_each(|(key, cell)| fields.set(key, cell.into()));
        Ok(())
    }

    /// Makes rows of the field that has the list's own key, as a link may give it.
    pub(super) fn adopt(
        self,
        fields: &mut Fields,
        separator: char,
        split: impl Fn(&str) -> [&str; N],
    ) -> Result<()> {
        let items = fields.list(self.key, &[separator]);
        fields.remove(self.key);
        items.iter().try_for_each(|item| self.add(fields, split(item)))
    }

    /// The rows that hold anything.
    pub(super) fn filled(self, fields: &Fields) -> Result<Vec<[&str; N]>> {
        let last = fields.last_row(self.key);
        if last > MOST_ROWS {
            return Err(too_many_rows());
        }
        let rows = (1..=last).map(|row| self.keys(row).map(|key| fields.text(&key)));
        Ok(rows.filter(|cells| cells.iter().any(|cell| !cell.is_empty())).collect())
    }

    /// `row` draws the controls that have these keys. A row that is emptied keeps its place, so that
    /// the next does not slide under the caret.
    pub(super) fn controls(
        self,
        fields: &Fields,
        legend: &str,
        row: impl Fn([String; N]) -> Markup,
    ) -> Markup {
        let count = fields.last_row(self.key).saturating_add(1).min(MOST_ROWS);
        html! {
            fieldset.wide.list {
                legend { (legend) }
                @for place in 1..=count { div.row { (row(self.keys(place))) } }
            }
        }
    }
}

/// The names that a sweep varies, each with its values.
pub(super) const VARY: Rows<2> = Rows { key: "vary", columns: ["name", "values"] };

pub(super) fn adopt_variations(fields: &mut Fields) -> Result<()> {
    VARY.adopt(fields, '\n', |line| line.split_once('=').unwrap_or((line, "")).into())
}

pub(super) fn variation_controls(fields: &Fields, names: Options) -> Markup {
    let names = or_none("Nothing", names);
    html! {
        (VARY.controls(fields, "Compare values", |[name, values]| html! {
            (fields.select(&name, "What", &names)) (fields.input(&values, "Values", "such as 5, 10, 20"))
        }))
        p.note.wide { "List the values, or write 10..50 for a range, and 10..50:5 for steps of 5." }
    }
}

/// Each `NAME=VALUES`.
pub(super) fn variations(fields: &Fields) -> Result<Vec<String>> {
    let read = |[name, values]: [&str; 2]| match (name, values) {
        ("", _) => Err(Error::invalid("choose what takes these values").in_request("vary")),
        (_, "") => Err(Error::invalid(format!("give the values of {name}")).in_request("vary")),
        _ => Ok(format!("{name}={values}")),
    };
    VARY.filled(fields)?.into_iter().map(read).collect()
}

/// Makes two fields of a `range` such as `10..200`.
pub(super) fn adopt_range(fields: &mut Fields) {
    if let Some(range) = fields.take("range") {
        let (from, to) = range.split_once("..").unwrap_or((&range, ""));
        fields.set("from", from.to_owned());
        fields.set("to", to.trim_start_matches('=').to_owned());
    }
}

pub(super) fn range_controls(fields: &Fields) -> Markup {
    html! {
        fieldset.wide.list {
            legend { "Range" }
            div.row {
                (fields.input("from", "From", "")) (fields.input("to", "To", ""))
                (fields.input("step", "Step", ""))
            }
        }
    }
}

pub(super) fn range(fields: &Fields) -> Result<Option<String>> {
    match (fields.get("from"), fields.get("to")) {
        (None, None) => Ok(None),
        (Some(from), Some(to)) => Ok(Some(format!("{from}..{to}"))),
        _ => Err(Error::invalid("give both of its ends, or neither").in_request("range")),
    }
}
