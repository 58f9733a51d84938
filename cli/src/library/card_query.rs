//! A search for cards, as it arrives through a shell.

use std::ffi::OsString;

use oddsmith_application::Result;
use oddsmith_application::library::cards::{Query, Search};

/// The criteria whose value is a card.
const CARD_KEYS: [&str; 4] = ["finds", "found-by", "reaches", "reached-by"];

/// Puts a space before a criterion such as `-type:link`, or a word of a name such as `-Assault-`,
/// so that it is not read as short options.
pub fn protect_negations(
    arguments: impl Iterator<Item = OsString>,
) -> impl Iterator<Item = OsString> {
    let mut in_search = false;
    let mut about_cards = false;
    arguments.map(move |argument| {
        about_cards |= argument == "card";
        if argument == "search" || argument == "--pool" || about_cards && argument == "show" {
            in_search = true;
        }
        match argument.to_str() {
            Some(text) if in_search && is_negation(text) => format!(" {text}").into(),
            _ => argument,
        }
    })
}

/// The search that these arguments make together.
pub(super) fn search(arguments: &[String]) -> Result<Search> {
    let mut words = Vec::new();
    for argument in arguments {
        match argument.split_once(':') {
            Some((key, value)) if is_one_card(key, value) => words.push(quoted(key, value)),
            // A shell has taken the quotes from `text:"from your deck"`, so they are put back. But
            // a lone argument such as `type:dragon blue` is a whole query, unless it searches text.
            Some((key, value))
                if is_one_phrase(key, value) && (arguments.len() > 1 || searches_text(key)) =>
            {
                words.push(quoted(key, value));
            }
            _ => words.push(argument.clone()),
        }
    }
    Ok(Search::typed(&words.join(" ")))
}

/// The query of a `--pool`.
pub(super) fn pool(argument: &str) -> Result<Query> {
    match argument.split_once(':') {
        Some((key, value)) if is_one_card(key, value) => Query::parse(&quoted(key, value)),
        _ => Query::parse(argument),
    }
}

/// Names are found without their quotes, which could not stand within others.
pub(super) fn quoted(key: &str, value: &str) -> String {
    format!("{key}:\"{}\"", value.replace('"', ""))
}

/// Whether this is a criterion with a card's name, from which a shell has taken the quotes. A name
/// may hold signs, as "Number 39: Utopia" does, but no word of it after the first is a criterion.
fn is_one_card(key: &str, value: &str) -> bool {
    let is_criterion = |word: &str| {
        let word = word.trim_start_matches(['-', '(']);
        word.split_once([':', '=', '<', '>']).is_some_and(|(key, value)| {
            !value.is_empty() && key.starts_with(|first: char| first.is_lowercase())
        })
    };
    CARD_KEYS.contains(&key.trim().trim_start_matches('-').to_lowercase().as_str())
        && value.starts_with(|first: char| !matches!(first, '"' | '“' | ' '))
        && !value.split(' ').skip(1).any(is_criterion)
}

/// Whether an argument starts with one hyphen, and is longer than an option such as `-h`.
fn is_negation(argument: &str) -> bool {
    argument.strip_prefix('-').is_some_and(|rest| rest.len() > 1 && !rest.starts_with('-'))
}

fn searches_text(key: &str) -> bool {
    key.trim().trim_start_matches('-') == "text"
}

/// Whether this is one key and several plain words, and not a name or further criteria.
fn is_one_phrase(key: &str, value: &str) -> bool {
    !key.trim().contains(' ')
        && value.trim_end().contains(' ')
        && !value.starts_with(' ')
        && !value.contains([':', '"', '=', '<', '>', '(', ')'])
}
