//! A deck in JSON, as our own reports have it: its sections as lists of passcodes, or the `text`
//! of an export.

use std::collections::BTreeMap;

use oddsmith_application::library::decks::{DeckList, Line};
use oddsmith_application::{Result, names};
use oddsmith_domain::deck::Section;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::kept;
use super::list::{new_list, note, push};
use crate::files::TextFile;

/// The keys that are read, and those in which our reports only describe the same cards.
const OUR_KEYS: [&str; 18] = [
    "name",
    "text",
    "main",
    "extra",
    "side",
    "strategy",
    "groups",
    "group_queries",
    "conditions",
    "format",
    "deck_format",
    "missing",
    "names",
    "notes",
    "plans",
    "removed",
    "strategy_removed",
    "unknown",
];
const KEYS_NAMED: usize = 5;

#[derive(Deserialize)]
struct Written<'a> {
    name: Option<String>,
    text: Option<String>,
    main: Option<Vec<u32>>,
    #[serde(default)]
    extra: Vec<u32>,
    #[serde(default)]
    side: Vec<u32>,
    #[serde(borrow)]
    strategy: Option<&'a RawValue>,
    #[serde(borrow)]
    groups: Option<&'a RawValue>,
    #[serde(borrow)]
    conditions: Option<&'a RawValue>,
    #[serde(borrow)]
    format: Option<&'a RawValue>,
    #[serde(borrow)]
    deck_format: Option<&'a RawValue>,
    #[serde(borrow)]
    plans: Option<&'a RawValue>,
}

/// `parse_text` reads the text of an export.
pub(super) fn parse(
    file: &TextFile,
    parse_text: impl Fn(&TextFile) -> Result<DeckList>,
) -> Result<DeckList> {
    let no_deck = |cause: &str| file.problem(None, format!("this is no deck in JSON: {cause}"));
    let written: Written<'_> =
        serde_json::from_str(&file.text).map_err(|error| no_deck(&error.to_string()))?;
    let mut list = match (written.main, written.text) {
        (Some(main), _) => {
            let mut list = new_list(file);
            for (&section, passcodes) in
                Section::ALL.iter().zip([main, written.extra, written.side])
            {
                for passcode in passcodes {
                    push(&mut list, Line::new(1, Some(section), &passcode.to_string(), 1))?;
                }
            }
            list
        }
        (None, Some(text)) => parse_text(&TextFile::decode(&file.name, text.as_bytes())?)?,
        (None, None) => return Err(no_deck("expected the passcodes of \"main\"").into()),
    };
    if let Some(name) = written.name.filter(|name| !names::key(name).is_empty()) {
        name.trim().clone_into(&mut list.name);
    }
    // In an export "format" is a text, which only names the kind of file.
    let format = written.format.filter(|value| value.get().starts_with('{'));
    match written.deck_format.or(format).map(kept::format).transpose() {
        Ok(format) => list.format = format.unwrap_or_default(),
        Err(error) => note(&mut list, None, format!("the format was not used: {error}")),
    }
    match written.plans.map(kept::plans).transpose() {
        Ok(plans) => list.plans = plans.unwrap_or_default(),
        Err(error) => note(&mut list, None, format!("the plans were not used: {error}")),
    }
    let others = [
        ("strategy", written.strategy),
        ("groups", written.groups),
        ("conditions", written.conditions),
    ];
    for (key, value) in others {
        if value.is_some_and(|value| value.get().contains(char::is_alphanumeric)) {
            note(
                &mut list,
                None,
                format!(
                    "\"{key}\" was not used, as an import takes only cards, a format and plans"
                ),
            );
        }
    }
    let keys: BTreeMap<String, IgnoredAny> = serde_json::from_str(&file.text).unwrap_or_default();
    let unknown = keys.keys().filter(|key| !OUR_KEYS.contains(&key.as_str()));
    let unknown: Vec<String> = unknown.map(|key| names::shortened(key)).collect();
    if !unknown.is_empty() {
        note(&mut list, None, format!("keys not used: {}", names::listed(&unknown, KEYS_NAMED)));
    }
    Ok(list)
}
