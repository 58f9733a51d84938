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

/// What other languages negate with, and what looks like a hyphen.
const NEGATIONS: [char; 6] = ['!', '~', '¬', '−', '–', '—'];
/// What may be taken to part two criteria.
const SEPARATORS: [char; 5] = ['&', ',', ';', '+', '/'];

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
        let token_at = |place: usize| tokens.get(place).map(|(token, _)| token);
        let (before, after) = (place.checked_sub(1).and_then(token_at), token_at(place + 1));
        let precedes_a_part = matches!(after, Some(Token::Word(_) | Token::Open | Token::Not));
        let joins_parts = precedes_a_part && matches!(before, Some(Token::Word(_) | Token::Close));
        let is_ampersand = matches!(token, Token::Word(word) if word.is_keyword("&"));
        let meaning = match token {
            // This one is in many names, and between criteria it is rightly read as "and".
            Token::Word(word) if !is_ampersand => word_meaning(word),
            Token::Or | Token::And | Token::Word(_) if !joins_parts => {
                let joint = &query[bytes.clone()];
                Err(Error::invalid(format!("expected a criterion on each side of \"{joint}\"")))
            }
            Token::Not | Token::Open if !precedes_a_part => {
                Err(Error::invalid("expected a criterion after this"))
            }
            Token::Hyphen if !is_of_a_name(before) || !is_of_a_name(after) => {
                Err(Error::invalid("a - negates only with no space after it, as in -type:spell"))
            }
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

fn word_meaning(word: &Word) -> Result<Query> {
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
    } else if unquoted.starts_with(NEGATIONS) {
        return Err(Error::invalid("within a query, only - negates, as in -type:spell"));
    } else if unquoted.contains('|') {
        return Err(Error::invalid("within a query, alternatives have \"or\" between them"));
    }
    let meaning = meaning_of(word)?;
    let fault = match &meaning {
        empty if is_empty(empty) && unquoted.contains([':', '=']) => {
            "expected a value with a letter or a digit"
        }
        empty if is_empty(empty) => {
            "this sign asks for nothing; if it is of a name, put the whole name in quotes"
        }
        Query::Term(Term::Name(_)) if hides_a_criterion(unquoted) => {
            "this would be read as part of a name; a criterion has only a space or a - before it"
        }
        _ => return Ok(meaning),
    };
    Err(Error::invalid(fault))
}

/// Whether a criterion follows some sign within a word, as in `&type:spell` or `dark,level=4`.
fn hides_a_criterion(word: &str) -> bool {
    let Some(sign_at) = word.find([':', '=', '<', '>']) else { return false };
    let start = &word[..sign_at];
    let last_part = start.rsplit(SEPARATORS).next().unwrap_or(start);
    let key = last_part.trim_start_matches(|letter: char| !letter.is_alphanumeric());
    let rest = Word::unquoted(&format!("{key}{}", &word[sign_at..]));
    key.len() < start.len() && !matches!(meaning_of(&rest), Ok(Query::Term(Term::Name(_))))
}

fn is_of_a_name(token: Option<&Token>) -> bool {
    let Some(Token::Word(word)) = token else { return false };
    matches!(meaning_of(word), Ok(Query::Term(Term::Name(_))))
}
