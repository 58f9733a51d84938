//! Finding the cards that answer to any of many names.
//!
//! A deck has about a hundred, and SQL would search each row once for each. One scan, with a
//! look-up for each name in the row, is far quicker.

use std::collections::HashSet;

use oddsmith_domain::card::Passcode;
use rusqlite::Connection;

use super::sql::text;

/// The cards with one of these search keys as an archetype, a quoted name or words of their name.
pub(super) fn answering_to(db: &Connection, keys: &[String]) -> rusqlite::Result<Vec<Passcode>> {
    let wanted: HashSet<&str> = keys.iter().map(String::as_str).collect();
    let mut statement = db.prepare("SELECT id, sort_key, archetypes, mentions FROM criteria")?;
    let mut rows = statement.query([])?;
    let mut found = Vec::new();
    while let Some(row) = rows.next()? {
        let (name, archetypes, mentions) = (text(row, 1)?, text(row, 2)?, text(row, 3)?);
        let mut stated = items(archetypes).chain(items(mentions)).chain([name]);
        // Only a card with no archetype has one guessed from its name.
        if stated.any(|key| wanted.contains(key))
            || items(archetypes).next().is_none() && has_a_run(name, &wanted)
        {
            found.push(Passcode(row.get(0)?));
        }
    }
    Ok(found)
}

fn items(barred: &str) -> impl Iterator<Item = &str> {
    barred.split('|').filter(|item| !item.is_empty())
}

/// Whether some words of `name` in a row are wanted.
fn has_a_run(mut name: &str, wanted: &HashSet<&str>) -> bool {
    loop {
        let mut ends = name.match_indices(' ').map(|(end, _)| end).chain([name.len()]);
        if ends.any(|end| wanted.contains(&name[..end])) {
            return true;
        }
        let Some((_, rest)) = name.split_once(' ') else { return false };
        name = rest;
    }
}
