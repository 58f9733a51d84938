//! Reports about single cards, and the words in which every report describes one.

use oddsmith_application::Hint;
use oddsmith_application::library::cards::{Detail, ENGLISH, Entry};
use oddsmith_application::names::counted;
use oddsmith_domain::card::{Card, CardType, Stat};
use serde_json::{Value, json};

use super::abilities::{self, abilities_json, material_json, quoted_json};
use crate::report::Report;
use crate::report::model::{Json, Line, Page, Table, object, row};
use crate::terms::titled;

/// `Dragon/Xyz/Effect`, or `Quick-Play Spell`.
pub(crate) fn type_line(card: &Card) -> String {
    let printed = card.types.iter().filter(|&&kind| kind != CardType::SpecialOnly);
    let mut words: Vec<String> = printed.map(|kind| titled(kind.id())).collect();
    if card.is_monster() {
        if let Some(race) = card.race {
            words.insert(0, titled(race.id()));
        }
        words.join("/")
    } else {
        words.push(titled(card.kind.id()));
        words.join(" ")
    }
}

/// `LIGHT Level 8 3000/2500`.
pub(crate) fn figures(card: &Card) -> String {
    let mut parts = Vec::new();
    if let Some(attribute) = card.attribute {
        parts.push(attribute.id().to_uppercase());
    }
    if let Some(level) = card.level {
        parts.push(format!("{} {level}", level_name(card)));
    }
    let stats: Vec<_> = [card.atk, card.def].iter().flatten().map(Stat::to_string).collect();
    if !stats.is_empty() {
        parts.push(stats.join("/"));
    }
    parts.join(" ")
}

fn level_name(card: &Card) -> &'static str {
    if card.is(CardType::Link) {
        "Link"
    } else if card.is(CardType::Xyz) {
        "Rank"
    } else {
        "Level"
    }
}

/// Each effect of a card, with the words or the other reason behind it.
pub(crate) fn reasons(Detail { entry, evidence, .. }: &Detail) -> Vec<(&str, String)> {
    let (_, english) = entry.text(ENGLISH);
    let reason = |effect: &String| match evidence.iter().find(|found| found.effect == *effect) {
        Some(found) => format!("“{}”", english[found.span.clone()].replace('\n', " ")),
        None if entry.corrections.contains_key(effect) => "set by an administrator".to_owned(),
        None if english.is_empty() => String::new(),
        None => "by its type".to_owned(),
    };
    entry.card.facts.effects.iter().map(|effect| (effect.as_str(), reason(effect))).collect()
}

/// What a card's page lists besides its type, text and effects, each after its label.
pub(crate) fn particulars(Detail { entry, alias, .. }: &Detail) -> Vec<(&'static str, String)> {
    let card = &entry.card;
    let scales = card.scales.map(|(left, right)| format!("{left} and {right}"));
    // Where the library lacks the card that this one counts as, there is only its passcode.
    let counts_as = alias.clone().or(card.alias.map(|passcode| passcode.to_string()));
    let released = if card.regions.is_empty() {
        "nowhere: it is unofficial".to_owned()
    } else {
        with_commas(card.regions.iter().map(|region| region.id().to_uppercase()))
    };
    let opening_hand = if card.facts.playable { "can be played onto an empty field" } else { "" };
    let mut all = vec![
        ("Passcode", with_commas(card.passcodes())),
        ("Scales", scales.unwrap_or_default()),
        ("Markers", with_commas(card.markers.iter().map(|marker| marker.id()))),
        ("Materials", abilities::materials(card)),
        ("Summoning", abilities::summoning(card).to_owned()),
        ("Archetypes", card.archetypes.join(", ")),
        ("Counts as", counts_as.unwrap_or_default()),
        ("Names", card.facts.mentions.join("; ")),
        ("Released", released),
        ("Opening hand", opening_hand.to_owned()),
        ("Edited", with_commas(entry.edited.iter())),
    ];
    all.retain(|(_, value)| !value.is_empty());
    all
}

fn with_commas(items: impl Iterator<Item: ToString>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// All of one card.
pub fn card<'a>(detail: &Detail, language: &str) -> Report<'a> {
    Report::new(detail_page(detail, language), detail_json(detail, language))
}

fn detail_page(detail: &Detail, language: &str) -> Page {
    let card = &detail.entry.card;
    let (name, text) = detail.entry.text(language);
    let mut page = Page::titled(name);
    page.text(format!("{} {}", type_line(card), figures(card)).trim_end());

    // The text is in a table so that it is wrapped to the width of the page.
    let mut wrapped = Table::new(&[""]);
    if text.is_empty() {
        row!(wrapped, Line::sentence("Its text comes with", Hint::FetchText));
    } else {
        row!(wrapped, text);
    }
    page.table(wrapped);
    page.table(labelled_rows("", particulars(detail)));
    add_abilities(&mut page, detail, language);
    page.table(labelled_rows("Effect", reasons(detail)));

    let mut roles = Table::new(&["Strategy", "Role"]);
    for (strategy, role) in &detail.strategies {
        row!(roles, format!("{} ({})", strategy.name, strategy.code), role.name());
    }
    page.table(roles);
    page
}

fn add_abilities(page: &mut Page, detail: &Detail, language: &str) {
    for ability in abilities::explained(&detail.entry) {
        page.text(format!("{}:", ability.heading));
        let mut table = Table::new(&["", ""]);
        for part in ability.parts {
            row!(table, part.label, part.plainly);
            if let Some(source) = part.source {
                row!(table, "", source);
            }
        }
        page.table(table);
    }
    let meanings = detail.quoted.iter().map(|it| (&*it.name, abilities::meaning(it, language)));
    page.table(labelled_rows("Quoted name", meanings.collect()));
}

fn labelled_rows(title: &str, rows: Vec<(&str, String)>) -> Table {
    let mut table = Table::new(&[title, ""]);
    for (label, value) in rows {
        row!(table, label, value);
    }
    table
}

fn detail_json<'a>(detail: &Detail, language: &str) -> Json<'a> {
    let entry = &detail.entry;
    let (name, text) = entry.text(language);
    let (_, english) = entry.text(ENGLISH);
    let evidence = detail.evidence.iter().map(|found| {
        json!({
            "effect": found.effect,
            "words": english[found.span.clone()],
        })
    });
    let strategies = detail.strategies.iter().map(|(strategy, role)| {
        json!({
            "code": strategy.code,
            "name": strategy.name,
            "role": role.id(),
        })
    });
    let names = entry.texts.iter().map(|(language, text)| (language, text.name.as_str()));

    let mut translated = entry.card.clone();
    name.clone_into(&mut translated.name);
    let mut json = card_json(&translated);
    json.extend(object! {
        "text": text,
        "evidence": evidence.collect::<Value>(),
        "abilities": abilities_json(entry),
        "quoted": detail.quoted.iter().map(quoted_json).collect::<Value>(),
        "edited": json!(entry.edited),
        "strategies": strategies.collect::<Value>(),
        "names": names.collect::<Value>(),
    });
    json
}

pub(super) fn card_json<'a>(card: &Card) -> Json<'a> {
    let facts = &card.facts;
    // A card holds its Link Rating in place of a Level, but programs are given them apart.
    let is_link = card.is(CardType::Link);
    object! {
        "id": card.id.0,
        "name": card.name.as_str(),
        "effects": facts.effects.clone(),
        "kind": card.kind.id(),
        "types": card.types.iter().map(|kind| kind.id()).collect::<Value>(),
        "race": card.race.map(|race| race.id()),
        "attribute": card.attribute.map(|attribute| attribute.id()),
        "level": if is_link { None } else { card.level },
        "link": if is_link { card.level } else { None },
        "atk": card.atk.map(stat_json),
        "def": card.def.map(stat_json),
        "scales": json!(card.scales),
        "markers": card.markers.iter().map(|marker| marker.id()).collect::<Value>(),
        "extra_deck": card.is_extra(),
        "archetypes": card.archetypes.clone(),
        "alias": card.alias.map(|alias| alias.0),
        "artworks": card.artworks.iter().map(|artwork| artwork.0).collect::<Value>(),
        "regions": card.regions.iter().map(|region| region.id()).collect::<Value>(),
        "mentions": facts.mentions.clone(),
        "treated_as": facts.treated_as.clone(),
        "playable": facts.playable,
        "ritual": facts.ritual.clone(),
        "materials": facts.materials.iter().map(material_json).collect::<Value>(),
        "summoning": card.is_monster().then_some(facts.summoning.id()),
    }
}

fn stat_json(stat: Stat) -> Value {
    match stat {
        Stat::Value(value) => json!(value),
        _ => json!("?"),
    }
}

/// A card that was removed, and how many decks still hold its passcode.
pub fn card_removed<'a>(entry: &Entry, decks: u64) -> Report<'a> {
    let card = &entry.card;
    let mut page = Page::default();
    page.result(format!("Removed {} ({}). Imports will leave it out.", card.name, card.id));
    if decks > 0 {
        let holders = counted(decks as usize, "deck");
        page.text(format!("It stays in {holders} as a card that the library lacks."));
    }
    let json = object! {
        "id": card.id.0,
        "name": card.name.as_str(),
        "decks": decks,
    };
    Report::new(page, json)
}
