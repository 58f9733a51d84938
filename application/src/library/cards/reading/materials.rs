//! Reading the materials on the first line of an Extra Deck monster.
//!
//! The line is parts joined by " + ". A part is a quoted name, or a count and then words that each
//! narrow it, as in `2 Level 4 "Hero" monsters`. One word that is not understood leaves the card
//! with no materials at all, since a need that was dropped would make it seem easier to Summon.

use std::ops::Range;

use oddsmith_domain::card::{Attribute, Card, CardType, Material, Need, Race};

use super::wording::{WORDING, replaced};

/// The bytes of the line of materials, which are none if the card has no such line.
pub(super) fn line(card: &Card, text: &str) -> Range<usize> {
    if !card.is_extra() {
        return 0..0;
    }
    let monster_part = match text.split_once(WORDING.monster_effect_heading) {
        Some((_pendulum_part, monster_part)) => monster_part.trim_start(),
        None => text.trim_start(),
    };
    let line = monster_part.lines().next().unwrap_or_default();
    // Materials are no sentence. A monster that starts with one is Summoned in some other way.
    if line.trim_end().ends_with('.') {
        return 0..0;
    }
    let start = text.len() - monster_part.len();
    start..start + line.len()
}

/// The materials of a card, if it has a line of them that is wholly understood.
pub(super) fn read(card: &Card, text: &str) -> Option<Vec<Material>> {
    let mut line = text[line(card, text)].trim().to_owned();
    if line.is_empty() {
        return None;
    }
    for ignored in &WORDING.ignored_in_materials {
        line = line.replace(ignored, "");
    }
    let Some((parts, included)) = line.split_once(", including ") else {
        return materials(&line);
    };
    // "3 Dragons, including a Tuner" is 2 Dragons, and 1 monster that is both.
    let mut materials = materials(parts)?;
    let mut included = material(included.trim_start_matches("at least "))?;
    let general = materials.first_mut()?;
    included.needs.extend(general.needs.iter().cloned());
    general.count = general.count.checked_sub(included.count)?;
    materials.push(included);
    Some(materials)
}

fn materials(parts: &str) -> Option<Vec<Material>> {
    parts.split(" + ").map(material).collect()
}

fn material(part: &str) -> Option<Material> {
    match part.split('"').collect::<Vec<_>>()[..] {
        [description] => described(description, Vec::new()),
        ["", name, ""] => Some(Material::new(1, vec![Need::Name(name.to_owned())])),
        [before, series, after] => {
            described(&format!("{before}{after}"), vec![Need::Series(series.to_owned())])
        }
        _ => None,
    }
}

/// Reads a count and the words after it, whose needs are added to `needs`.
fn described(description: &str, mut needs: Vec<Need>) -> Option<Material> {
    let with_signs = replaced(&description.to_lowercase(), &WORDING.bounds_in_materials);
    let description = replaced(&with_signs, &WORDING.races);
    let mut words = description.split_whitespace();
    let count = match words.next()? {
        "a" | "an" => 1,
        count => count.trim_end_matches('+').parse().ok()?,
    };
    while let Some(word) = words.next() {
        match word.trim_end_matches("(s)").trim_end_matches('s') {
            "monster" => {}
            "level" => needs.push(levels(words.next()?)?),
            singular => needs.push(need_named(singular)?),
        }
    }
    Some(Material::new(count, needs))
}

/// Reads `4`, or `4-` for "4 or lower", or `4+` for "4 or higher".
fn levels(figure: &str) -> Option<Need> {
    let level = figure.trim_end_matches(['+', '-']).parse().ok()?;
    let lowest = if figure.ends_with('-') { 1 } else { level };
    let highest = if figure.ends_with('+') { u8::MAX } else { level };
    Some(Need::Level(lowest, highest))
}

fn need_named(word: &str) -> Option<Need> {
    if let Some(&race) = Race::ALL.iter().find(|race| race.id() == word) {
        return Some(Need::Race(race));
    }
    if let Some(&attribute) = Attribute::ALL.iter().find(|attribute| attribute.id() == word) {
        return Some(Need::Attribute(attribute));
    }
    match word.strip_prefix("non-") {
        Some(excluded) => type_named(excluded).map(Need::Not),
        None => type_named(word).map(Need::Is),
    }
}

fn type_named(word: &str) -> Option<CardType> {
    CardType::ALL.iter().copied().find(|card_type| card_type.id() == word)
}
