//! Cards as YGOPRODeck's API v7 gives them, in JSON or flattened into a table.
//!
//! A row of a table is first turned into the JSON of a card, so that one reader serves both.

use std::collections::HashMap;

use oddsmith_application::library::cards::{Batch, Listing};
use oddsmith_application::{Result, names};
use oddsmith_domain::card::Passcode;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::api_card::listing;
use super::batch::{NOT_FOR_DECKS, empty_batch};
use crate::files::TextFile;
use crate::files::document::{Node, json_problem};
use crate::files::table::Table;

/// The headers that a column may have. The first is its key in the API.
type Headers = &'static [&'static str];

const PASSCODE: Headers = &["id", "passcode", "cardid", "password"];
const NAME: Headers = &["name", "cardname"];
const TYPE: Headers = &["type"];
const COLUMNS: [Headers; 14] = [
    PASSCODE,
    NAME,
    TYPE,
    &["desc", "text", "description"],
    &["race"],
    &["attribute"],
    &["level", "rank"],
    &["atk", "attack"],
    &["def", "defense"],
    &["scale"],
    &["linkval"],
    &["linkmarkers"],
    &["archetype"],
    &["card_images_id"],
];
/// The columns that a table must have, each with what a message calls it.
const REQUIRED_COLUMNS: [(Headers, &str); 3] =
    [(PASSCODE, "a passcode (id)"), (NAME, "a name"), (TYPE, "a type")];
/// How many of a table's headers a message lists.
const HEADERS_SHOWN: usize = 12;

/// The whole answer of the service, with its cards left unparsed.
#[derive(Deserialize)]
struct Answer<'a> {
    #[serde(borrow)]
    data: Option<Vec<&'a RawValue>>,
    error: Option<String>,
}

struct ApiCard {
    /// Where it is in its file, for a message about a card that has no name.
    place: String,
    json: Value,
}

/// Reads an answer of the service, or a bare list of its cards.
pub(crate) fn from_json(file: &TextFile) -> Result<Batch> {
    // One card at a time, since prices and sets make the whole many times larger in memory.
    let cards = (1..).zip(unparsed_cards(file)?).map(|(number, raw)| ApiCard {
        place: format!("card {number}"),
        json: serde_json::from_str(raw.get()).unwrap_or_default(),
    });
    gather(file, cards)
}

fn unparsed_cards(file: &TextFile) -> Result<Vec<&RawValue>> {
    let not_json = |error| json_problem(file, &error);
    if file.text.trim_start().starts_with('[') {
        return Ok(serde_json::from_str(&file.text).map_err(not_json)?);
    }
    let message = match serde_json::from_str(&file.text).map_err(not_json)? {
        Answer { data: Some(cards), .. } => return Ok(cards),
        Answer { error: Some(error), .. } => format!("the service said: {error}"),
        _ => "expected a list of cards, or one under \"data\"".to_owned(),
    };
    Err(file.problem(None, message).into())
}

pub(super) fn from_table(file: &TextFile) -> Result<Batch> {
    let table = Table::parse(file, &COLUMNS.concat())?;
    check_columns(file, &table)?;
    let mut cards = Vec::new();
    for row in table.nodes(file) {
        let row = row?;
        cards
            .push(ApiCard { place: format!("line {}", row.line), json: row_to_json(&table, &row) });
    }
    gather(file, cards)
}

/// The header under which the table has this column.
fn header_in(table: &Table, headers: Headers) -> Option<&str> {
    headers.iter().find_map(|header| table.column(header))
}

fn check_columns(file: &TextFile, table: &Table) -> Result<()> {
    let missing: Vec<&str> = REQUIRED_COLUMNS
        .into_iter()
        .filter(|(headers, _)| header_in(table, headers).is_none())
        .map(|(_, noun)| noun)
        .collect();
    if missing.is_empty() {
        return Ok(());
    }
    let message = format!(
        "a card needs {}, and no column has that among {}",
        missing.join(" and "),
        names::listed(&table.header.cells, HEADERS_SHOWN)
    );
    Err(file.problem(table.header.line, message).into())
}

fn row_to_json(table: &Table, row: &Node) -> Value {
    let mut card = Map::new();
    for headers in COLUMNS {
        // Data frames write "NaN" for a blank.
        if let Some(header) = header_in(table, headers)
            && let Some(cell) = row.scalar_at(header)
            && !cell.eq_ignore_ascii_case("nan")
        {
            card.insert(headers[0].to_owned(), cell.into());
        }
    }
    Value::Object(card)
}

/// Reads each card, and joins the rows that a flattened table has for one.
fn gather(file: &TextFile, cards: impl IntoIterator<Item = ApiCard>) -> Result<Batch> {
    let mut batch = empty_batch(&file.name);
    let mut indexes: HashMap<Passcode, usize> = HashMap::new();
    for ApiCard { place, json } in cards {
        match listing(&json) {
            Ok(listing) => {
                if let Some(&index) = indexes.get(&listing.id) {
                    replace_keeping_artworks(&mut batch.listings[index], listing);
                } else {
                    indexes.insert(listing.id, batch.listings.len());
                    batch.listings.push(listing);
                }
            }
            Err(reason) => {
                let name = json["name"].as_str().map_or(place, str::to_owned);
                batch.skipped.push((reason.to_string(), name));
            }
        }
    }
    // A file of Skill Cards is sound. Any other that gives no card is likely not one of cards.
    if batch.listings.is_empty()
        && let Some((reason, name)) = batch.skipped.first()
        && reason != NOT_FOR_DECKS
    {
        return Err(file.problem(None, format!("no card can be read; {name}: {reason}")).into());
    }
    Ok(batch)
}

fn replace_keeping_artworks(earlier: &mut Listing, mut later: Listing) {
    later.artworks.append(&mut earlier.artworks);
    later.artworks.sort_unstable();
    later.artworks.dedup();
    *earlier = later;
}
