//! Reading files as people really save them, and writing them whole or not at all.
//!
//! Bytes become a [`TextFile`] in `text`. `document` parses TOML and JSON into one tree, and
//! `table` turns each row of a CSV into the same. `fields` reads typed values out of that tree,
//! gathering every fault. `book` gives the tables of a file: a sheet that `workbook` has read into a
//! `grid` is a [`TextFile`] too, and goes wherever a CSV does. The other modules each read or write
//! one format.

pub mod banlists;
mod baseline;
pub(crate) mod book;
#[cfg(feature = "library")]
pub mod cards;
mod character;
pub mod decks;
pub(crate) mod document;
mod encoding;
pub(crate) mod fields;
mod grid;
mod input;
pub(crate) mod lookup;
#[doc(hidden)]
pub mod pack;
mod sheet_columns;
pub mod strategies;
mod sweep_baseline;
pub(crate) mod table;
pub(crate) mod text;
#[cfg(feature = "workbooks")]
mod workbook;
mod write;

pub use baseline::Baseline;
pub use character::CharacterFile;
pub use encoding::Encoding;
pub use input::InputFile;
pub use text::TextFile;
pub use write::{Draft, write_whole};

pub(crate) use baseline::BaselineText;
pub(crate) use sweep_baseline::SweepBaseline;

/// The most names, lines or cells that a message about a table lists.
pub(crate) const MOST_LISTED: usize = 12;
