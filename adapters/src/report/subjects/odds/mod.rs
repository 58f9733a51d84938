//! Probabilities and distributions, the same way in every report.

mod bins;
mod chart;
mod comparison;
mod data;
mod histogram;
mod output;
mod rows;
mod words;

pub(super) use comparison::add_comparison;
pub(super) use data::{chance_json, json, sheet};
pub(super) use histogram::{add_histogram, chart};
pub(super) use output::{add_output, add_overlay, share};
pub(super) use words::chance;
pub(crate) use words::percent;
