//! The report of a sweep: one question, asked for every combination of some values.

mod drift;
mod entries;
mod grid;
mod lines;
mod means;
mod pictures;
mod readings;
mod roster;
mod sheet;
mod summary;
mod swept;
mod words;

pub(crate) use readings::Topic;
pub(crate) use summary::sweep;
pub(crate) use swept::{Extent, Rivalry, Swept};
