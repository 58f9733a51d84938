//! Reports about cards.

use oddsmith_application::library::cards::{
    Detail, ENGLISH, EffectRule, Entry, Found, Stats, Tally,
};
use oddsmith_application::{Hint, names};
use oddsmith_domain::card::{Card, CardType, Need, Stat};
use serde_json::{Value, json};

use super::Report;
use super::json::{Json, object};
use super::line::Line;
use super::page::{Cell, Page, Table, counted, row};
use super::sheet::Sheet;
use crate::terms::{self, titled};

/// `Dragon/Xyz/Effect`, or `Quick-Play Spell`.
pub(crate) fn type_line(card: &Card) -> String {
    let types = card
        .types
        .iter()
        .filter(|&&kind| kind != CardType::SpecialOnly)
        .map(|kind| titled(kind.id()));
    match card.is_monster() {
        true => card
            .race
            .map(|race| titled(race.id()))
            .into_iter()
            .chain(types)
            .collect::<Vec<_>>()
            .join("/"),
        false => types.chain([titled(card.kind.id())]).collect::<Vec<_>>().join(" "),
    }
}

fn level_name(card: &Card) -> &'static str {
    [(CardType::Link, "Link"), (CardType::Xyz, "Rank")]
        .into_iter()
        .find(|(kind, _)| card.is(*kind))
        .map_or("Level", |(_, name)| name)
}

/// `LIGHT Level 8 3000/2500`.
pub(crate) fn figures(card: &Card) -> String {
    let stats = [card.atk, card.def]
        .into_iter()
        .flatten()
        .map(|stat| stat.to_string())
        .collect::<Vec<_>>()
        .join("/");
    let parts = [
        card.attribute.map(|attribute| attribute.id().to_uppercase()),
        card.level.map(|level| format!("{} {level}", level_name(card))),
        Some(stats).filter(|stats| !stats.is_empty()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

pub(super) fn card_json<'a>(card: &Card) -> Json<'a> {
    let stat = |stat: Option<Stat>| {
        stat.map(|stat| if let Stat::Value(value) = stat { json!(value) } else { json!("?") })
    };
    let needs = |needs: &[Need]| needs.iter().map(terms::need).collect::<Value>();
    let (facts, link) = (&card.facts, card.is(CardType::Link));
    object! {
        "id": card.id.0, "name": card.name.as_str(), "effects": facts.effects.clone(), "kind": card.kind.id(),
        "types": card.types.iter().map(|kind| kind.id()).collect::<Value>(),
        "race": card.race.map(|race| race.id()), "attribute": card.attribute.map(|attribute| attribute.id()),
        "level": card.level.filter(|_| !link), "link": card.level.filter(|_| link), "atk": stat(card.atk), "def": stat(card.def),
        "scales": json!(card.scales), "markers": card.markers.iter().map(|marker| marker.id()).collect::<Value>(),
        "extra_deck": card.is_extra(), "archetypes": card.archetypes.clone(), "alias": card.alias.map(|alias| alias.0),
        "artworks": card.artworks.iter().map(|artwork| artwork.0).collect::<Value>(),
        "regions": card.regions.iter().map(|region| region.id()).collect::<Value>(),
        "mentions": facts.mentions.clone(), "treated_as": facts.treated_as.clone(), "playable": facts.playable, "ritual": facts.ritual.clone(),
        "materials": facts.materials.iter().map(|material| json!({"count": material.count, "needs": needs(&material.needs)})).collect::<Value>(),
    }
}

/// The cards that a search found.
pub fn card_search(found: &Found) -> Report<'_> {
    let (mut page, mut table) = (Page::default(), Table::new(&[">Passcode", "Name", "Type", ""]));
    found
        .cards
        .iter()
        .for_each(|card| row!(table, card.id, &card.name, type_line(card), figures(card)));
    page.table(table);
    page.result(match (found.total, found.cards.len()) {
        (0, _) => Line::from("No card matches."),
        (total, shown) if shown < total => {
            Line::sentence(format!("{shown} of {total} cards"), Hint::ListAllCards)
        }
        (total, _) => Line::from(format!("{}.", counted(total, "card"))),
    });
    let rows = || {
        found.cards.iter().map(|card| {
            vec![
                json!(card.id.0),
                json!(card.name),
                json!(type_line(card)),
                json!(figures(card)),
                json!(card.facts.effects.join(" ")),
            ]
        })
    };
    Report::new(
        page,
        object! { "total": found.total, "cards": Json::list(|| found.cards.iter().map(card_json)) },
    )
    .with_sheet(Sheet::new(["id", "name", "type", "figures", "effects"], rows))
}

/// Each effect of a card, with the words or the other reason behind it.
pub(crate) fn reasons(Detail { entry, evidence, .. }: &Detail) -> Vec<(&str, String)> {
    let english = entry.text(ENGLISH).1;
    let reason = |effect: &String| match evidence.iter().find(|own| own.effect == *effect) {
        Some(evidence) => format!("“{}”", english[evidence.span.clone()].replace('\n', " ")),
        None if entry.corrections.contains_key(effect) => "set by an administrator".to_owned(),
        None if english.is_empty() => String::new(),
        None => "by its type".to_owned(),
    };
    entry.card.facts.effects.iter().map(|effect| (effect.as_str(), reason(effect))).collect()
}

/// What a card's page lists besides its type, text and effects.
pub(crate) fn particulars(Detail { entry, alias, .. }: &Detail) -> Vec<(&'static str, String)> {
    let card = &entry.card;
    let joined = |items: Vec<String>| items.join(", ");
    let regions = joined(card.regions.iter().map(|region| region.id().to_uppercase()).collect());
    let all = [
        ("Passcode", joined(card.passcodes().map(|own| own.to_string()).collect())),
        (
            "Scales",
            card.scales.map(|(left, right)| format!("{left} and {right}")).unwrap_or_default(),
        ),
        ("Markers", joined(card.markers.iter().map(|marker| marker.id().to_owned()).collect())),
        ("Archetypes", card.archetypes.join(", ")),
        (
            "Counts as",
            alias.clone().or(card.alias.map(|alias| alias.to_string())).unwrap_or_default(),
        ),
        ("Names", card.facts.mentions.join("; ")),
        (
            "Released",
            if regions.is_empty() { "nowhere: it is unofficial".to_owned() } else { regions },
        ),
        (
            "Opening hand",
            if card.facts.playable { "can be played onto an empty field" } else { "" }.to_owned(),
        ),
        ("Edited", joined(entry.edited.iter().cloned().collect())),
    ];
    all.into_iter().filter(|(_, value)| !value.is_empty()).collect()
}

/// All of one card.
pub fn card<'a>(detail: &Detail, language: &str) -> Report<'a> {
    let Detail { entry, evidence, strategies, .. } = detail;
    let (name, text) = entry.text(language);
    let mut page = Page::titled(name);
    page.text(format!("{} {}", type_line(&entry.card), figures(&entry.card)).trim_end());
    let mut table = Table::new(&[""]);
    row!(
        table,
        if text.is_empty() {
            Line::sentence("Its text comes with", Hint::FetchText)
        } else {
            Line::from(text)
        }
    );
    page.table(table);
    for (title, rows) in [("", particulars(detail)), ("Effect", reasons(detail))] {
        let mut table = Table::new(&[title, ""]);
        rows.into_iter().for_each(|(key, value)| row!(table, key, value));
        page.table(table);
    }
    let mut table = Table::new(&["Strategy", "Role"]);
    strategies
        .iter()
        .for_each(|(own, role)| row!(table, format!("{} ({})", own.name, own.code), role.name()));
    page.table(table);
    let mut shown = entry.card.clone();
    name.clone_into(&mut shown.name);
    let words = evidence
        .iter()
        .map(|own| json!({"effect": own.effect, "words": entry.text(ENGLISH).1[own.span.clone()]}));
    let mut json = card_json(&shown);
    json.extend(object! {
        "text": text, "evidence": words.collect::<Value>(), "edited": json!(entry.edited),
        "strategies": strategies.iter().map(|(own, role)| json!({"code": own.code, "name": own.name, "role": role.id()})).collect::<Value>(),
        "names": entry.texts.iter().map(|(language, own)| (language.as_str(), own.name.as_str())).collect::<Value>(),
    });
    Report::new(page, json)
}

/// A card that was removed, and how many decks still hold its passcode.
pub fn card_removed<'a>(entry: &Entry, decks: u64) -> Report<'a> {
    let mut page = Page::default();
    page.result(format!(
        "Removed {} ({}). Imports will leave it out.",
        entry.card.name, entry.card.id
    ));
    if decks > 0 {
        page.text(format!(
            "It stays in {} as an unknown passcode.",
            counted(decks as usize, "deck")
        ));
    }
    Report::new(
        page,
        object! { "id": entry.card.id.0, "name": entry.card.name.as_str(), "decks": decks },
    )
}

/// What an import did.
pub fn card_import<'a>(tally: &Tally) -> Report<'a> {
    let Tally {
        added,
        changed,
        unchanged,
        skipped,
        edits_kept,
        without_english,
        without_archetypes,
        ..
    } = tally;
    let (mut page, count) = (Page::default(), skipped.values().map(Vec::len).sum::<usize>());
    page.result(format!(
        "Cards: {added} added, {changed} changed, {unchanged} unchanged, {count} skipped."
    ));
    let mut table = Table::new(&[">Skipped", "Because", ""]);
    skipped
        .iter()
        .take(20)
        .for_each(|(reason, what)| row!(table, what.len(), reason, names::listed(what, 3)));
    page.table(table);
    let have = |count: usize| {
        format!("{} {}", counted(count, "card"), if count == 1 { "has" } else { "have" })
    };
    if *edits_kept > 0 {
        page.text(format!("{} edits by an administrator, which were kept.", have(*edits_kept)));
    }
    if *without_english > 0 {
        let untranslated = format!("{} no English text, and so no effects", have(*without_english));
        page.text(Line::sentence(untranslated, Hint::FetchEnglish));
    }
    if *without_archetypes > 0 {
        let cards_have = have(*without_archetypes);
        page.text(format!("{cards_have} archetypes without names; import EDOPro's strings.conf."));
    }
    let reasons = skipped
        .iter()
        .map(|(reason, what)| json!({"reason": reason, "count": what.len(), "cards": what}));
    let json = object! {
        "added": *added, "changed": *changed, "unchanged": *unchanged, "skipped": count, "reasons": reasons.collect::<Value>(),
        "edits_kept": *edits_kept, "without_english": *without_english, "without_archetypes": *without_archetypes,
    };
    Report::new(page, json)
}

/// The counts of the library, with a chart of the kinds of card.
pub fn card_stats<'a>(stats: &Stats) -> Report<'a> {
    let count = |count: u64, noun| counted(count as usize, noun);
    let mut page = Page::titled(format!(
        "{}, {} and {}",
        count(stats.cards(), "card"),
        count(stats.decks, "deck"),
        count(stats.accounts, "account")
    ));
    let most = stats.kinds.iter().map(|(_, count)| *count).max().unwrap_or(0).max(1);
    let mut table = Table::new(&["", ">", ""]);
    stats.kinds.iter().for_each(|(kind, count)| {
        row!(
            table,
            format!("{}s", titled(kind.id())),
            count,
            Cell::Bar(*count as f64 / most as f64)
        )
    });
    page.table(table);
    stats.languages.iter().for_each(|(language, cards)| {
        page.note(format!("{} with text in {language}", count(*cards, "card")))
    });
    let mut json =
        object! { "cards": stats.cards(), "decks": stats.decks, "accounts": stats.accounts };
    for (key, (_, count)) in ["monsters", "spells", "traps"].into_iter().zip(&stats.kinds) {
        json.insert(key, *count);
    }
    json.insert("languages", stats.languages.iter().cloned().collect::<Value>());
    Report::new(page, json)
}

/// The effects.
pub fn effects<'a>(rules: &[EffectRule]) -> Report<'a> {
    let (mut page, mut table) = (Page::default(), Table::new(&["Effect", "Name", ""]));
    rules.iter().for_each(|rule| row!(table, &rule.id, &rule.name, &rule.description));
    page.table(table);
    let each = rules.iter().map(|EffectRule { id, name, description, does, says, unless, .. }| {
        json!({"id": id, "name": name, "description": description, "does": does, "says": says, "unless": unless})
    });
    Report::new(page, object! { "effects": each.collect::<Value>() })
}

/// An effect that was defined and how many cards have it, or one that was removed.
pub fn effect_changed<'a>(id: &str, cards: Option<usize>) -> Report<'a> {
    let mut page = Page::default();
    page.result(cards.map_or_else(
        || format!("Removed the rule of {id}."),
        |cards| format!("The effect {id} is on {}.", counted(cards, "card")),
    ));
    Report::new(page, object! { "id": id, "cards": cards })
}
