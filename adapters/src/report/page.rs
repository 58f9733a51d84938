//! A report as people read it, apart from how it is drawn.

use std::fmt::Display;

pub(crate) use oddsmith_application::names::counted;

use super::charts::{Columns, Field};
use super::lanes::Lanes;
use super::line::Line;

#[derive(Clone, Debug, Default)]
pub(crate) struct Page {
    pub(crate) blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub(crate) enum Block {
    Heading(String),
    Text(Line),
    /// The answer, which stands out.
    Result(Line),
    /// An aside.
    Note(Line),
    Table(Table),
    Lanes(Lanes),
    /// A chart, which a terminal leaves out, as it does the next two.
    Columns(Columns),
    Gallery(Vec<(String, Columns)>),
    Field(Field),
    /// A table that is left out where it does not fit.
    HeatMap {
        title: String,
        table: Table,
    },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    pub(crate) columns: Vec<Column>,
    pub(crate) rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub(crate) title: String,
    pub(crate) numeric: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Cell {
    Text(Line),
    /// A bar, as a share of the longest.
    Bar(f64),
    /// A figure, and where it lies from 0 to 1 on its map's scale.
    Heat(String, f64),
}

impl Page {
    pub(crate) fn titled(title: impl Display) -> Self {
        Self { blocks: vec![Block::Heading(title.to_string())] }
    }

    pub(crate) fn heading(&mut self, text: impl Display) {
        self.blocks.push(Block::Heading(text.to_string()));
    }

    pub(crate) fn text(&mut self, text: impl Into<Line>) {
        self.blocks.push(Block::Text(text.into()));
    }

    pub(crate) fn result(&mut self, text: impl Into<Line>) {
        self.blocks.push(Block::Result(text.into()));
    }

    pub(crate) fn note(&mut self, text: impl Into<Line>) {
        self.blocks.push(Block::Note(text.into()));
    }

    pub(crate) fn table(&mut self, table: Table) {
        if !table.rows.is_empty() {
            self.blocks.push(Block::Table(table));
        }
    }
}

impl Block {
    /// The block as SVG, if it is a picture.
    pub(crate) fn picture(&self) -> Option<String> {
        if let Self::Lanes(lanes) = self { Some(lanes.svg()) } else { None }
    }
}

impl Table {
    /// A title that starts with `>` is that of a column of figures, aligned right.
    pub(crate) fn new(titles: &[&str]) -> Self {
        let column = |title: &&str| Column {
            title: title.strip_prefix('>').unwrap_or(title).to_owned(),
            numeric: title.starts_with('>'),
        };
        Self { columns: titles.iter().map(column).collect(), rows: Vec::new() }
    }

    pub(crate) fn has_header(&self) -> bool {
        self.columns.iter().any(|column| !column.title.is_empty())
    }
}

impl<T: Into<Line>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self::Text(text.into())
    }
}

/// Adds a row of anything that converts into a [`Cell`].
macro_rules! row {
    ($table:expr, $($cell:expr),+ $(,)?) => {
        $table.rows.push(vec![$($crate::report::page::Cell::from($cell)),+])
    };
}
pub(crate) use row;
