//! What a card is searched by: one narrow row, which is quick to scan.

use oddsmith_application::library::cards::search_key;
use oddsmith_domain::card::Card;
use rusqlite::Connection;

use super::facts::stat_to_number;
use super::sql::run;

/// The trait of a card whose facts say that it is playable.
pub(super) const PLAYABLE: &str = "playable";

/// A list as one text, with a bar before and after each item: `|dragon|light|`.
///
/// Whether a list holds an item is then whether its text holds the list of that item alone.
pub(super) fn barred(items: impl IntoIterator<Item: AsRef<str>>) -> String {
    let mut list = "|".to_owned();
    for item in items {
        list.push_str(item.as_ref());
        list.push('|');
    }
    list
}

/// Stores the row of a card. `names` is the barred list of its names' search keys.
pub(super) fn insert(db: &Connection, card: &Card, names: &str) -> rusqlite::Result<()> {
    let search_keys = |names: &[String]| barred(names.iter().map(|name| search_key(name)));
    let values = (
        card.id.0,
        search_key(&card.name),
        names,
        barred(traits(card)),
        card.level,
        card.scales.map(|(left, _)| left),
        card.atk.map(stat_to_number),
        card.def.map(stat_to_number),
        barred(&card.facts.effects),
        search_keys(&card.archetypes),
        search_keys(&card.facts.mentions),
    );
    run(db, "INSERT INTO criteria VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values)?;
    Ok(())
}

/// The ids of the card's kind, types, race, attribute and regions, which share one column.
fn traits(card: &Card) -> Vec<&'static str> {
    let mut traits = vec![card.kind.id()];
    traits.extend(card.types.iter().map(|card_type| card_type.id()));
    traits.extend(card.race.map(|race| race.id()));
    traits.extend(card.attribute.map(|attribute| attribute.id()));
    traits.extend(card.regions.iter().map(|region| region.id()));
    if card.facts.playable {
        traits.push(PLAYABLE);
    }
    traits
}
