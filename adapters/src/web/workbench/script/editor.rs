//! A box of code. `editor.js` lays the colours, the line numbers and the marks of mistakes under it.

use maud::{Markup, html};
use oddsmith_application::Problem;
use serde_json::{Value, json};

/// The box for the field `key`. Those of the `problems` that are in `file` are marked at their lines.
pub(super) fn editor(key: &str, text: &str, file: &str, problems: &[Problem]) -> Markup {
    let own = problems.iter().filter(|problem| problem.file.as_deref() == Some(file));
    let marks: Value = own.filter_map(mark).collect();
    html! {
        div.code.wide #editor data-marks=(marks) {
            pre aria-hidden="true" data-drawn-by-script {}
            textarea name=(key) aria-label="Script" rows="14" wrap="off" spellcheck="false"
                autocapitalize="off" autocomplete="off" {
                // A browser drops a first line break, which must not be the text's own.
                "\n" (text)
            }
        }
    }
}

/// Its place from 1, and its length, count characters.
fn mark(problem: &Problem) -> Option<Value> {
    let faulty = problem.excerpt.as_deref().and_then(|(text, span)| text.get(span.clone()));
    Some(json!({
        "line": problem.line?,
        "column": problem.column.unwrap_or(1),
        "length": faulty.map_or(1, |faulty| faulty.chars().count().max(1)),
        "message": problem.message,
    }))
}
