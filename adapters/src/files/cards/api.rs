//! Cards as YGOPRODeck's API v7 gives them, in JSON or flattened into a table.

use std::collections::HashMap;

use oddsmith_application::library::cards::{Batch, Listing};
use oddsmith_application::{Error, Result, names};
use oddsmith_domain::card::{CardKind, CardType, Passcode, Region};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{NOT_FOR_DECKS, UNOFFICIAL, batch};
use crate::files::TextFile;
use crate::files::document::json_problem;
use crate::files::table::Table;
use crate::terms;

/// Each key of the API, with the other headers that tables give it.
const COLUMNS: [&[&str]; 14] = [
    &["id", "passcode", "cardid", "password"],
    &["name", "cardname"],
    &["type"],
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

#[derive(Deserialize)]
struct Answer<'a> {
    #[serde(borrow)]
    data: Option<Vec<&'a RawValue>>,
    error: Option<String>,
}

pub(crate) fn from_json(file: &TextFile) -> Result<Batch> {
    let answer = match file.text.trim_start().starts_with('[') {
        true => {
            serde_json::from_str(&file.text).map(|cards| Answer { data: Some(cards), error: None })
        }
        false => serde_json::from_str(&file.text),
    };
    let cards = match answer.map_err(|error| json_problem(file, &error))? {
        Answer { data: Some(cards), .. } => cards,
        Answer { error: Some(error), .. } => {
            return Err(file.problem(None, format!("the service said: {error}")).into());
        }
        _ => {
            return Err(file
                .problem(None, "expected a list of cards, or one under \"data\"")
                .into());
        }
    };
    // One card at a time, since prices and sets make the whole many times larger in memory.
    gather(
        file,
        (1..).zip(cards).map(|(number, raw)| {
            (format!("card {number}"), serde_json::from_str(raw.get()).unwrap_or_default())
        }),
    )
}

pub(super) fn from_table(file: &TextFile) -> Result<Batch> {
    let table = Table::parse(file, &COLUMNS.concat())?;
    let header = |names: &[&'static str]| names.iter().find_map(|name| table.column(name));
    let needed = ["a passcode (id)", "a name", "a type"].into_iter().zip(COLUMNS);
    let missing: Vec<&str> =
        needed.filter(|(_, names)| header(names).is_none()).map(|(what, _)| what).collect();
    if !missing.is_empty() {
        let message = format!(
            "a card needs {}, and no column has that among {}",
            missing.join(" and "),
            names::listed(&table.header.cells, 12)
        );
        return Err(file.problem(table.header.line, message).into());
    }
    let rows = table.nodes(file).map(|node| {
        let node = node?;
        let cell =
            |names: &[&'static str]| Some((names[0], node.get(header(names)?)?.node.scalar()?));
        let cells = COLUMNS
            .into_iter()
            .filter_map(cell)
            .filter(|(_, cell)| !cell.eq_ignore_ascii_case("nan"));
        Ok((format!("line {}", node.line), cells.collect()))
    });
    gather(file, rows.collect::<Result<Vec<_>>>()?.into_iter())
}

/// Reads each card, and joins the rows that a flattened table has for one.
fn gather(file: &TextFile, cards: impl Iterator<Item = (String, Value)>) -> Result<Batch> {
    let (mut batch, mut places) = (batch(&file.name), HashMap::new());
    for (place, card) in cards {
        match listing(&card) {
            Ok(mut listing) => match *places.entry(listing.id).or_insert(batch.listings.len()) {
                new if new == batch.listings.len() => batch.listings.push(listing),
                old => {
                    listing.artworks.append(&mut batch.listings[old].artworks);
                    listing.artworks.sort_unstable();
                    listing.artworks.dedup();
                    batch.listings[old] = listing;
                }
            },
            Err(error) => batch
                .skipped
                .push((error.to_string(), card["name"].as_str().map_or(place, str::to_owned))),
        }
    }
    match batch
        .skipped
        .first()
        .filter(|(reason, _)| batch.listings.is_empty() && reason != NOT_FOR_DECKS)
    {
        Some((reason, what)) => {
            Err(file.problem(None, format!("no card can be read; {what}: {reason}")).into())
        }
        None => Ok(batch),
    }
}

/// A value as text: a list has commas between its items.
fn text(value: &Value) -> Option<String> {
    let text = match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Number(number) => number.to_string(),
        Value::Array(items) => items.iter().filter_map(text).collect::<Vec<_>>().join(","),
        _ => return None,
    };
    Some(text).filter(|text| !text.is_empty())
}

fn passcode(value: &Value) -> Option<Passcode> {
    text(value)?.trim_end_matches(".0").parse().ok().filter(|&id| id > 0).map(Passcode)
}

fn listing(card: &Value) -> Result<Listing> {
    let required =
        |key: &str| text(&card[key]).ok_or_else(|| Error::invalid(format!("it has no {key}")));
    let (name, label) = (required("name")?, required("type")?.to_lowercase());
    let id = passcode(&card["id"]).ok_or_else(|| Error::invalid("it has no passcode"))?;
    if label.contains("skill") {
        return Err(Error::invalid(NOT_FOR_DECKS));
    }
    // A Spell's or a Trap's `race` is its icon, and `typeline` has what the label leaves out.
    let line = [
        Some(label.clone()),
        text(&card["race"]),
        text(&card["typeline"]),
        label.contains("token").then(|| "monster normal".to_owned()),
    ];
    let unlisted = |text: String| text.replace(['[', ']', '\'', '"'], "");
    let fields = [
        ("name", Some(name)),
        ("text", text(&card["desc"])),
        ("type", Some(line.into_iter().flatten().collect::<Vec<_>>().join(","))),
        (
            "attribute",
            text(&card["attribute"])
                .filter(|_| !label.contains("spell") && !label.contains("trap")),
        ),
        (
            "level",
            text(&card["linkval"])
                .filter(|_| label.contains("link"))
                .or_else(|| text(&card["level"])),
        ),
        ("atk", text(&card["atk"])),
        ("def", text(&card["def"])),
        ("scale", text(&card["scale"])),
        ("markers", text(&card["linkmarkers"]).map(unlisted)),
    ];
    let mut patch = terms::patch(|key| fields.iter().find(|(own, _)| *own == key)?.1.as_deref())?;
    patch.archetypes = text(&card["archetype"]).map(|archetype| vec![archetype]);
    let (Some(kind), Some(types)) = (patch.kind, &mut patch.types) else {
        return Err(Error::invalid("its type is no Monster, Spell or Trap"));
    };
    let in_extra = types.iter().any(|own| CardType::EXTRA.contains(own));
    let has_more_than_materials =
        patch.text.as_ref().is_some_and(|text| text.contains(['\n', ':', ';']));
    if kind == CardKind::Monster && card["typeline"].is_null() && !types.contains(&CardType::Normal)
    {
        let plain = if in_extra { !has_more_than_materials } else { label == "ritual monster" };
        types.extend((!plain).then_some(CardType::Effect));
    }

    let misc = &card["misc_info"][0];
    let released = |region: &Region| {
        let listed = misc["formats"]
            .as_array()
            .is_some_and(|formats| formats.contains(&region.id().to_uppercase().into()));
        listed || misc[format!("{}_date", region.id())].is_string()
    };
    patch.regions = (id.0 >= UNOFFICIAL).then(Vec::new).or_else(|| {
        misc.is_object().then(|| Region::ALL.iter().copied().filter(released).collect())
    });
    let mut listing = Listing::new(id, patch);
    let images = card["card_images"].as_array().into_iter().flatten().map(|image| &image["id"]);
    listing.artworks =
        images.chain([&card["card_images_id"], &misc["beta_id"]]).filter_map(passcode).collect();
    (listing.english_name, listing.treated_as, listing.lossy) =
        (text(&card["name_en"]), text(&misc["treated_as"]), true);
    Ok(listing)
}
