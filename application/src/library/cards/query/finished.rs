//! Vetting a query that is finished, as one in a condition is.
//!
//! A search forgives what is half typed, and its results show at once how it was read. Odds do not,
//! so here whatever a search would drop, or take for a part of a name by mistake, is a fault.

use std::ops::Range;

use super::combine::is_empty;
use super::criteria::meaning_of;
use super::tokens::{Token, Word, tokens};
use crate::library::model::{Query, Term};
use crate::{Error, Problems, Result};

/// The meaning of each word of the query that is at `span` in `text`, with its own bytes there.
/// Every fault points into `text`. The query's brackets and quotes are known to close.
pub(crate) fn finished_criteria(
    text: &str,
    span: Range<usize>,
) -> Result<Vec<(Query, Range<usize>)>> {
    let query = &text[span.clone()];
    // This comes first so that a query past a limit is not looked at any further.
    let whole = match Query::parse(query) {
        Err(error @ Error::TooLarge(_)) => return Err(error),
        other => other,
    };
    let tokens = tokens(query);
    let mut problems = Problems::default();
    let mut criteria = Vec::new();
    for (place, (token, bytes)) in tokens.iter().enumerate() {
        let before = place.checked_sub(1).map(|place| &tokens[place]);
        let follows_a_part = matches!(before, Some((Token::Word(_) | Token::Close, _)));
        let precedes_a_part =
            matches!(tokens.get(place + 1), Some((Token::Word(_) | Token::Open | Token::Not, _)));
        let gap = &query[before.map_or(0, |(_, bytes)| bytes.end)..bytes.start];
        let meaning = match token {
            Token::Word(word) => word_meaning(word, gap),
            Token::Or if !follows_a_part || !precedes_a_part => {
                Err(Error::invalid("expected a criterion on each side of \"or\""))
            }
            Token::Not | Token::Open if !precedes_a_part => {
                Err(Error::invalid("expected a criterion after this"))
            }
            Token::Open if gap.contains('-') => Err(loose_hyphen()),
            _ => continue,
        };
        let bytes = span.start + bytes.start..span.start + bytes.end;
        let meaning = problems.keep(meaning.map_err(|error| pointing(error, text, &bytes)));
        criteria.extend(meaning.map(|meaning| (meaning, bytes)));
    }
    problems.check()?;
    if is_empty(&whole?) {
        return Err(pointing(Error::invalid("the query asks for nothing"), text, &span));
    }
    Ok(criteria)
}

/// Has each fault of the input point at these bytes of `text`.
pub(crate) fn pointing(error: Error, text: &str, span: &Range<usize>) -> Error {
    if !matches!(error, Error::Invalid(_) | Error::NotFound(_)) {
        return error;
    }
    let problems = error.into_problems().into_iter();
    Error::Invalid(problems.map(|problem| problem.pointing(text, span.clone())).collect())
}

/// `gap` is what was skipped before the word.
fn word_meaning(word: &Word, gap: &str) -> Result<Query> {
    let unquoted = word.unquoted_start();
    let opens_a_single_quote = unquoted.contains(":'") && !word.text.ends_with('\'');
    if word.is_keyword("not") {
        return Err(Error::invalid(
            "within a query, - negates, as in -type:spell; put \"not\" in quotes if it is of a name",
        ));
    } else if unquoted.starts_with([':', '=', '<', '>']) || unquoted.starts_with("!=") {
        return Err(Error::invalid("a criterion has no space around its sign, as in level<=4"));
    } else if unquoted.contains(['≤', '≥', '≠']) {
        return Err(Error::invalid("within a query, the signs are <=, >= and !="));
    } else if opens_a_single_quote {
        return Err(Error::invalid("within a query, several words go in double quotes"));
    }
    let meaning = meaning_of(word)?;
    if is_empty(&meaning) && unquoted.contains([':', '=']) {
        return Err(Error::invalid("expected a value with a letter or a digit"));
    }
    let is_of_a_name = is_empty(&meaning) || matches!(meaning, Query::Term(Term::Name(_)));
    if gap.contains('-') && !is_of_a_name {
        return Err(loose_hyphen());
    }
    Ok(meaning)
}

fn loose_hyphen() -> Error {
    Error::invalid("to negate this, put no space after the - before it")
}
