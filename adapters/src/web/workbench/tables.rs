//! The tables that a page is given: their first rows, their columns, and filters on their rows.

use maud::{Markup, html};
use oddsmith_application::{Error, Result, names};

use super::rows::Rows;
use crate::files::TextFile;
use crate::files::table::Table;
use crate::web::controls::{Options, options, or_none, plain};
use crate::web::fields::Fields;

/// How many rows a preview shows.
const FIRST_ROWS: usize = 4;
/// As many as a menu of rows can usefully have.
const MOST_KEPT_ROWS: usize = 500;
/// With more columns than this, one is named in a box, as each menu would list them all.
const MOST_HEADERS: usize = 200;
/// A longer header or name of a row is prose, and is in no menu.
pub(super) const LONGEST_OPTION: usize = 120;
/// The most things whose columns a page asks for.
pub(super) const MOST_KEYS: usize = 60;
/// The start of the key of a menu that says which column holds something.
const COLUMN: &str = "column.";
const FILTERS: Rows<3> = Rows { key: "where", columns: ["column", "is", "value"] };
/// The longer signs come first, as they start with the shorter.
const COMPARISONS: &[(&str, &str)] = &[
    ("", "is"),
    ("!=", "is not"),
    ("<=", "is at most"),
    (">=", "is at least"),
    ("<", "is below"),
    (">", "is above"),
];

/// A table as it is found, before anything is read from its rows.
pub(super) struct Preview {
    /// What messages call it, and what a script does.
    title: String,
    pub(super) name: String,
    row_count: usize,
    /// With no more than [`MOST_KEPT_ROWS`].
    pub(super) table: Table,
}

impl Preview {
    /// The header is found by the `expected` columns. A table that cannot be read has no preview,
    /// and asking the question says why.
    pub(super) fn of(file: &TextFile, expected: &[&str]) -> Option<Self> {
        let mut table = Table::parse(file, expected).ok().filter(|_| file.extension() != "json")?;
        let row_count = table.rows.len();
        table.rows.truncate(MOST_KEPT_ROWS);
        Some(Self { title: file.name.clone(), name: file.table_name(), row_count, table })
    }

    /// Whether it has every row of its file.
    pub(super) fn is_whole(&self) -> bool {
        self.table.rows.len() == self.row_count
    }

    pub(super) fn headers(&self) -> impl Iterator<Item = &str> {
        self.table.header.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
    }

    fn markup(&self) -> Markup {
        let Table { header, rows, .. } = &self.table;
        html! {
            h3 { (self.title) ": " (names::counted(self.row_count, "row")) }
            div.scroll.preview tabindex="0" {
                table {
                    thead { tr { @for cell in &header.cells { th scope="col" { (names::shortened(cell)) } } } }
                    tbody {
                        @for row in rows.iter().take(FIRST_ROWS) {
                            tr {
                                @for cell in row.cells.iter().take(header.cells.len()) {
                                    td { (names::shortened(cell)) }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// The first rows of each table.
pub(super) fn previews<'a>(all: impl IntoIterator<Item = &'a Preview>) -> Markup {
    let all: Vec<_> = all.into_iter().collect();
    html! {
        @if !all.is_empty() {
            details.panel.unprinted #previews open {
                summary { "The first rows of your tables" }
                @for preview in all { (preview.markup()) }
            }
        }
    }
}

/// The headers of these tables, each once, unless they are too many for a menu.
pub(super) fn headers<'a>(all: impl IntoIterator<Item = &'a Preview>) -> Options {
    let mut seen = std::collections::HashSet::new();
    let headers = all.into_iter().flat_map(Preview::headers);
    let is_new =
        |header: &&str| header.len() <= LONGEST_OPTION && seen.insert(names::bare_key(header));
    let headers = plain(headers.filter(is_new).take(MOST_HEADERS + 1));
    if headers.len() > MOST_HEADERS { Vec::new() } else { headers }
}

/// Makes menus and rows of the `columns` and the `where` of a link.
pub(super) fn adopt(fields: &mut Fields) -> Result<()> {
    let columns = fields.list("columns", &[';']);
    if columns.iter().all(|column| column.contains('=')) {
        fields.remove("columns");
        for (key, header) in columns.iter().filter_map(|column| column.split_once('=')) {
            fields.push(&format!("{COLUMN}{}", key.trim()), header.trim());
        }
    }
    if fields.under(COLUMN).len() > MOST_KEYS {
        fields.pairs.retain(|(key, _)| !key.starts_with(COLUMN));
        return Err(Error::TooLarge(format!("a page maps up to {MOST_KEYS} columns")));
    }
    FILTERS.adopt(fields, ';', |filter| {
        let (column, rest) =
            filter.split_at(filter.find(['=', '<', '>', '!']).unwrap_or(filter.len()));
        let sign = COMPARISONS[1..].iter().map(|&(sign, _)| sign).find(|it| rest.starts_with(it));
        let value = &rest[sign.map_or(0, str::len)..];
        [column.trim(), sign.unwrap_or_default(), value.trim_start_matches('=')]
    })
}

impl Fields {
    /// A menu of columns, or a box for one where the headers are not known, as in JSON.
    pub(super) fn header_control(
        &self,
        key: &str,
        label: &str,
        none: &str,
        headers: &Options,
    ) -> Markup {
        match headers.is_empty() {
            true => self.input(key, label, "a column's name"),
            false => self.select(key, label, &or_none(none, headers.clone())),
        }
    }

    /// A menu of the column that holds `key`. Left alone, it is the one of that name.
    pub(super) fn column_menu(&self, key: &str, label: &str, headers: &Options) -> Markup {
        let own =
            headers.iter().find(|(header, _)| names::bare_key(header) == names::bare_key(key));
        let usual = own.map_or("(not chosen)".to_owned(), |(header, _)| format!("({header})"));
        self.header_control(&format!("{COLUMN}{key}"), label, &usual, headers)
    }

    /// The menus of columns that are chosen, for keys that the page has drawn no menu for.
    pub(super) fn other_column_menus(&self, drawn: &[&str], headers: &Options) -> Markup {
        html! {
            @for (key, _) in self.under(COLUMN) {
                @if !drawn.contains(&key) { (self.column_menu(key, key, headers)) }
            }
            (self.leftover("columns", "Columns"))
        }
    }

    /// Each `KEY=HEADER`.
    pub(super) fn columns(&self) -> Vec<String> {
        let chosen = self.under(COLUMN).into_iter().map(|(key, header)| format!("{key}={header}"));
        chosen.chain(self.list("columns", &[';'])).collect()
    }

    pub(super) fn filter_controls(&self, headers: &Options) -> Markup {
        FILTERS.controls(self, "Only rows where", |[column, is, value]| {
            html! {
                (self.header_control(&column, "Column", "Any row", headers))
                (self.select(&is, "Test", &options(COMPARISONS)))
                (self.input(&value, "Value", ""))
            }
        })
    }

    pub(super) fn has_filters(&self) -> bool {
        FILTERS.is_filled(self)
    }

    /// Each `COLUMN=VALUE`, or the like.
    pub(super) fn filters(&self) -> Result<Vec<String>> {
        let read = |[column, is, value]: [&str; 3]| match (column, value) {
            ("", _) => Err(Error::invalid("choose the column to test").in_request("filters")),
            (_, "") => {
                Err(Error::invalid(format!("give a value for {column}")).in_request("filters"))
            }
            _ => Ok(format!("{column}{}{value}", if is.is_empty() { "=" } else { is })),
        };
        FILTERS.filled(self)?.into_iter().map(read).collect()
    }
}
