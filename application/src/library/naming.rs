//! The names that users give to what they store, and the counts that they put beside names.

use crate::{Error, Result, names};

/// The most characters of a name: a limit set well above any real one.
const LONGEST_NAME: usize = 200;
/// What may stand between a count and a name.
pub(super) const TIMES: [char; 3] = ['x', 'X', '×'];

/// A name that can be stored and found again: trimmed, not empty, on one line.
pub(super) fn checked_name(noun: &str, name: &str) -> Result<String> {
    let name = name.trim();
    if names::key(name).is_empty() {
        return Err(Error::invalid(format!("the {noun} needs a name")));
    }
    if name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
        return Err(Error::invalid(format!(
            "the name of a {noun} is one line of at most {LONGEST_NAME} characters"
        )));
    }
    Ok(name.to_owned())
}

/// Whether two names are the same but for case, accents and what parts their words.
pub(super) fn same_name(one: &str, other: &str) -> bool {
    names::key(one) == names::key(other)
}

/// Each way to read a text as a count and a name: `2 NAME`, `2x NAME`, `NAME x2`, `NAME=2`, `NAME:2`.
pub(super) fn counts_and_names(text: &str) -> Vec<(u32, &str)> {
    let text = text.trim();
    let before = text.split_once(' ').map(|(count, name)| (count.trim_end_matches(TIMES), name));
    let after =
        text.rsplit_once(' ').and_then(|(name, count)| Some((count.strip_prefix(TIMES)?, name)));
    let assigned = text.rsplit_once(['=', ':']).map(|(name, count)| (count, name));
    let readings = [before, after, assigned].into_iter().flatten();
    readings.filter_map(|(count, name)| Some((count.trim().parse().ok()?, name.trim()))).collect()
}
