//! A report as people read it, apart from how it is drawn.

use std::fmt::Display;

use super::charts::{Chart, LargeHeatMap};
use super::lanes::Lanes;
use super::line::Line;
use super::plots::{Curves, FigureMap};
use super::table::Table;

/// Blocks, from top to bottom.
#[derive(Clone, Debug, Default)]
pub(crate) struct Page {
    pub(crate) blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub(crate) enum Block {
    Heading(String),
    Text(Line),
    /// A text of any length, whose lines may break only between these pieces.
    Wrapped(Vec<String>),
    /// The answer, which stands out.
    Result(Line),
    /// An aside.
    Note(Line),
    /// Lines that are shown just as they are, to be copied.
    Code(String),
    Table(Table),
    /// Tables under their titles, side by side where there is room. They print on one page.
    Lists(Vec<(String, Table)>),
    /// Labelled lines of a form, which are filled in by hand where they are empty.
    Blanks(Vec<(&'static str, String)>),
    Lanes(Lanes),
    /// A chart. A table that comes right after it holds the same figures.
    Chart(Chart),
    /// Many small charts, each under its title.
    Gallery(Vec<Chart>),
    /// A table of [heat cells](super::Cell::Heat), which may be left out where it does not fit.
    HeatMap {
        title: String,
        table: Table,
    },
    LargeHeatMap(LargeHeatMap),
    Curves(Curves),
    Map(FigureMap),
}

impl Page {
    pub(crate) fn titled(title: impl Display) -> Self {
        Self { blocks: vec![Block::Heading(title.to_string())] }
    }

    pub(crate) fn add(&mut self, block: Block) {
        self.blocks.push(block);
    }

    pub(crate) fn heading(&mut self, text: impl Display) {
        self.add(Block::Heading(text.to_string()));
    }

    pub(crate) fn text(&mut self, text: impl Into<Line>) {
        self.add(Block::Text(text.into()));
    }

    pub(crate) fn result(&mut self, text: impl Into<Line>) {
        self.add(Block::Result(text.into()));
    }

    pub(crate) fn note(&mut self, text: impl Into<Line>) {
        self.add(Block::Note(text.into()));
    }

    /// Adds a table, unless it has no rows.
    pub(crate) fn table(&mut self, table: Table) {
        if !table.rows.is_empty() {
            self.add(Block::Table(table));
        }
    }

    /// The first heading.
    pub(crate) fn title(&self) -> Option<&str> {
        self.blocks.iter().find_map(|block| match block {
            Block::Heading(text) => Some(text.as_str()),
            _ => None,
        })
    }

    /// Each block, after the one above it if there is one.
    pub(crate) fn blocks_with_previous(&self) -> impl Iterator<Item = (Option<&Block>, &Block)> {
        let previous = std::iter::once(None).chain(self.blocks.iter().map(Some));
        previous.zip(&self.blocks)
    }
}
