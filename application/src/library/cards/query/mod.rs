//! The language of searches: words of a name, and criteria such as `level>=7`.
//!
//! The text is cut into tokens, and the parser descends through `or`, then words side by side,
//! then `-` and brackets. A search runs while it is typed, so whatever is left open or empty is
//! dropped rather than refused. The empty query, which matches every card, stands for such a part.

mod combine;
mod criteria;
mod finished;
mod parser;
mod tokens;

pub(crate) use finished::{finished_criteria, pointing};
