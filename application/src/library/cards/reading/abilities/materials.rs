//! Reading the line of materials of an Extra Deck monster.
//!
//! The line is parts joined by " + ". One word that is not understood leaves the card with no
//! materials at all, since a need that was dropped would make it seem easier to Summon.

use std::ops::Range;

use oddsmith_domain::card::{CardKind, Material, Need};

use super::phrase::Phrase;
use crate::library::cards::reading::grammar::{GRAMMAR, Mark};

/// The materials that the `line` of a text asks for, if it is wholly understood.
pub(crate) fn read_materials(text: &str, line: Range<usize>) -> Option<Vec<Material>> {
    let words = GRAMMAR.words(&text[..line.end], line.start);
    let mut materials = Vec::new();
    for part in GRAMMAR.at_start("line", &words)?.each("part") {
        materials.extend(read_part(part)?);
    }
    Some(materials)
}

/// "3 Dragons, including a Tuner" is 2 Dragons, and 1 monster that is both.
fn read_part(part: &Mark<'_>) -> Option<Vec<Material>> {
    let options = part.each("cards").chain(part.each("stand-in"));
    let mut whole = Phrase::read(options.flat_map(|cards| cards.each("option")));
    if let Some(rest) = part.first("rest") {
        whole.narrow(rest);
    }
    let mut materials = vec![material(whole)?];
    for cards in part.each("each").chain(part.each("including")).flat_map(|list| list.each("cards"))
    {
        let mut included = material(Phrase::read(cards.each("option")))?;
        included.needs.extend(materials[0].needs.iter().cloned());
        included.likeness.clone_from(&materials[0].likeness);
        materials[0].count = materials[0].count.checked_sub(included.count)?;
        materials.push(included);
    }
    materials.retain(|material| material.count > 0 || material.or_more);
    Some(materials)
}

fn material(phrase: Phrase) -> Option<Material> {
    if phrase.cards.asks_more {
        return None;
    }
    let mut material = Material::new(phrase.count, without_monster(phrase.cards.needs));
    material.or_more = phrase.or_more;
    material.likeness = phrase.likeness;
    Some(material)
}

/// Every material is a monster, so that goes without saying.
fn without_monster(mut needs: Vec<Need>) -> Vec<Need> {
    needs.retain(|need| *need != Need::Kind(CardKind::Monster));
    needs
}
