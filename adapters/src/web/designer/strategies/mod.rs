//! Strategies, which everyone reads and administrators write.

mod definition;
mod edits;
mod graph;
mod pages;

pub(in crate::web) use edits::{create, edit};
pub(in crate::web) use pages::{list, show};
