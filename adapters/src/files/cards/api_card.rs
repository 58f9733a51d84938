//! One card of YGOPRODeck's API v7.

use oddsmith_application::library::cards::{Listing, Patch};
use oddsmith_application::{Error, Result};
use oddsmith_domain::card::{CardKind, CardType, Passcode, Region};
use serde_json::Value;

use super::batch::{FIRST_UNOFFICIAL_PASSCODE, NOT_FOR_DECKS};
use crate::terms;

/// The card, or why it is skipped.
pub(super) fn listing(card: &Value) -> Result<Listing> {
    let required =
        |key: &str| text(&card[key]).ok_or_else(|| Error::invalid(format!("it has no {key}")));
    let name = required("name")?;
    // The API's `type` is a label such as "XYZ Monster" or "Spell Card".
    let label = required("type")?.to_lowercase();
    let id = passcode(&card["id"]).ok_or_else(|| Error::invalid("it has no passcode"))?;
    if label.contains("skill") {
        return Err(Error::invalid(NOT_FOR_DECKS));
    }

    let mut patch = printed_fields(card, name, &label)?;
    patch.archetypes = text(&card["archetype"]).map(|archetype| vec![archetype]);
    let (Some(kind), Some(types)) = (patch.kind, &mut patch.types) else {
        return Err(Error::invalid("its type is no Monster, Spell or Trap"));
    };
    if kind == CardKind::Monster
        && card["typeline"].is_null()
        && seems_to_have_an_effect(types, &label, patch.text.as_deref())
    {
        types.push(CardType::Effect);
    }
    let misc_info = &card["misc_info"][0];
    patch.regions = regions(id, misc_info);

    let mut listing = Listing::new(id, patch);
    listing.artworks = artworks(card, misc_info);
    listing.english_name = text(&card["name_en"]);
    listing.treated_as = text(&misc_info["treated_as"]);
    listing.lossy = true;
    Ok(listing)
}

/// Reads what is printed on the card, as if a person had typed it.
fn printed_fields(card: &Value, name: String, label: &str) -> Result<Patch> {
    let is_spell_or_trap = label.contains("spell") || label.contains("trap");
    let attribute = if is_spell_or_trap { None } else { text(&card["attribute"]) };
    let link_rating = if label.contains("link") { text(&card["linkval"]) } else { None };
    // A table holds the list as Python prints it: `['Top', 'Left']`.
    let markers = text(&card["linkmarkers"]).map(|list| list.replace(['[', ']', '\'', '"'], ""));
    let fields = [
        ("name", Some(name)),
        ("text", text(&card["desc"])),
        ("type", Some(type_line(card, label))),
        ("attribute", attribute),
        ("level", link_rating.or_else(|| text(&card["level"]))),
        ("atk", text(&card["atk"])),
        ("def", text(&card["def"])),
        ("scale", text(&card["scale"])),
        ("markers", markers),
    ];
    terms::patch(|wanted| {
        let (_, value) = fields.iter().find(|(key, _)| *key == wanted)?;
        value.as_deref()
    })
}

/// A Spell's or a Trap's `race` is its icon, and `typeline` has what the label leaves out.
fn type_line(card: &Value, label: &str) -> String {
    let mut parts = vec![label.to_owned()];
    parts.extend(text(&card["race"]));
    parts.extend(text(&card["typeline"]));
    if label.contains("token") {
        parts.push("monster normal".to_owned());
    }
    parts.join(",")
}

/// Whether a monster is an Effect Monster, where there is no `typeline` to say so. A label such as
/// "Fusion Monster" or "Tuner Monster" leaves it open.
fn seems_to_have_an_effect(types: &[CardType], label: &str, text: Option<&str>) -> bool {
    if types.contains(&CardType::Normal) {
        return false;
    }
    if types.iter().any(|card_type| CardType::EXTRA.contains(card_type)) {
        // Without an effect, its text is one line of materials.
        return text.is_some_and(|text| text.contains(['\n', ':', ';']));
    }
    label != "ritual monster"
}

/// Where the card was released. `None` if the file does not say.
fn regions(id: Passcode, misc_info: &Value) -> Option<Vec<Region>> {
    if id.0 >= FIRST_UNOFFICIAL_PASSCODE {
        return Some(Vec::new());
    }
    if !misc_info.is_object() {
        return None;
    }
    let is_released = |region: &Region| {
        let format = Value::from(region.id().to_uppercase());
        let is_listed = misc_info["formats"].as_array().is_some_and(|all| all.contains(&format));
        is_listed || misc_info[format!("{}_date", region.id())].is_string()
    };
    Some(Region::ALL.iter().copied().filter(is_released).collect())
}

/// The passcodes of the card's images, and the one that it had before its release.
fn artworks(card: &Value, misc_info: &Value) -> Vec<Passcode> {
    let images = card["card_images"].as_array().into_iter().flatten();
    let ids = images.map(|image| &image["id"]);
    ids.chain([&card["card_images_id"], &misc_info["beta_id"]]).filter_map(passcode).collect()
}

/// A value as text: a list has commas between its items.
fn text(value: &Value) -> Option<String> {
    let text = match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Number(number) => number.to_string(),
        Value::Array(items) => items.iter().filter_map(text).collect::<Vec<_>>().join(","),
        _ => return None,
    };
    if text.is_empty() { None } else { Some(text) }
}

fn passcode(value: &Value) -> Option<Passcode> {
    // A column of whole numbers may have been saved as decimals.
    let id = text(value)?.trim_end_matches(".0").parse().ok()?;
    (id > 0).then_some(Passcode(id))
}
