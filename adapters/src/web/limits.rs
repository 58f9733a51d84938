//! The server's limits on one question, which pages and the API share.

use oddsmith_application::{Problem, Result};

use super::lanes;
use crate::content::Content;
use crate::workbench::{Answer, Question, Sizes, Workbench};

const SIZES: Sizes = Sizes { pairs: 1_000_000, parts_of_variants: 100_000 };

/// The answer, with the notes on the request's files.
pub(super) fn ask(content: &Content, question: &dyn Question) -> Result<(Answer, Vec<Problem>)> {
    let bench = Workbench::new(content).with_budget(lanes::budget()).with_sizes(SIZES);
    let answer = question.answer(&bench)?;
    Ok((answer, bench.take_notes()))
}
