//! What each report says. Nothing here knows an output format, a flag or a command.
//!
//! A report is one public function. It puts together a page, JSON, and a sheet if the result has
//! a main table, each made by a step of its own. Advice is a [`Line`](super::model::Line) with a
//! hint, which the front end words.

pub(crate) mod combat;
pub(crate) mod content;
pub(crate) mod library;
pub(crate) mod script;
pub(crate) mod script_tuning;
pub(crate) mod sweep;
pub(crate) mod tabletop;
pub(crate) mod timeline;

mod best_play;
mod fractions;
mod log;
pub(super) mod odds;
mod terms;
mod values;
