//! Reports about the real lists that advice rests on.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use oddsmith_application::Hint;
use oddsmith_application::library::lists::{
    ArchetypeReview, Forgotten, KnownList, Lesson, ListRecord, Packed, Review,
};
use oddsmith_application::names::{counted, listed};
use oddsmith_domain::card::Card;
use oddsmith_domain::deck::Section;
use oddsmith_domain::learnt::Usage;
use serde_json::{Value, json};

use super::decks::passcodes_json;
use crate::report::Report;
use crate::report::model::{Line, Page, Table, object, row};

/// The most archetypes or lists that a sentence names.
const NAMED: usize = 8;
/// About the most rows of a table. JSON has them all.
const ROWS: usize = 60;

/// What came of learning a player's lists.
pub fn lists_learnt<'a>(lesson: &Lesson) -> Report<'a> {
    let mut page = Page::default();
    let (learnt, own) = (counted(lesson.learnt.len(), "list"), lesson.own_lists);
    page.result(format!("Learnt {learnt}. Your advice now follows {own} of your own."));
    add_archetypes(&mut page, &lesson.learnt);
    if !lesson.repeated.is_empty() {
        let names = names_of(&lesson.repeated);
        page.text(format!("Known already, and not counted again: {names}."));
    }
    let json = object! {
        "learnt": lesson.learnt.iter().map(known_json).collect::<Value>(),
        "repeated": lesson.repeated.iter().map(record_json).collect::<Value>(),
        "own_lists": lesson.own_lists,
    };
    Report::new(page, json).with_notes(&lesson.notes)
}

/// The lists that were forgotten.
pub fn lists_forgotten<'a>(forgotten: &Forgotten) -> Report<'a> {
    let mut page = Page::default();
    let (gone, own) = (counted(forgotten.lists.len(), "list"), forgotten.own_lists);
    page.result(format!("Forgot {gone}. Your advice now follows {own} of your own."));
    let json = object! {
        "forgotten": forgotten.lists.iter().map(record_json).collect::<Value>(),
        "own_lists": forgotten.own_lists,
    };
    Report::new(page, json)
}

/// What went into a pack of so many bytes.
pub fn lists_packed<'a>(packed: &Packed, bytes: usize) -> Report<'a> {
    let mut page = Page::default();
    let lists = counted(packed.tally.lists as usize, "list");
    page.result(format!("Packed what is learnt from {lists} into {}.", counted(bytes, "byte")));
    if packed.near_copies > 0 {
        page.text(format!("Left out as near copies of others: {}.", packed.near_copies));
    }
    let json = object! {
        "lists": packed.tally.lists,
        "near_copies": packed.near_copies,
        "bytes": bytes,
    };
    Report::new(page, json).with_notes(&packed.notes)
}

/// What a player's advice rests on.
pub fn lists<'a>(review: &Review) -> Report<'a> {
    let mut page = Page::default();
    let mut table = Table::new(&["List", "Archetypes", "From"]);
    let shown = Table::shown_of(review.lists.len(), ROWS);
    for KnownList { record, archetypes, .. } in &review.lists[..shown] {
        row!(table, &record.name, archetypes.join(", "), &record.source);
    }
    page.table(table);
    add_left_out(&mut page, review.lists.len() - shown, "list");
    add_archetypes(&mut page, &review.lists);
    let shipped =
        format!("Advice rests on {}", counted(review.shipped_lists as usize, "real list"));
    match (review.lists.len(), review.own_weight) {
        (0, _) => page.result(Line::sentence(shipped + ", and none of yours", Hint::LearnLists)),
        (own, 1) => page.result(format!("{shipped}, and {own} of yours.")),
        (own, weight) => {
            page.result(format!(
                "{shipped}, and {own} of yours. One of yours counts for {weight}."
            ));
        }
    }
    let json = object! {
        "shipped_lists": review.shipped_lists,
        "own_lists": review.lists.len(),
        "own_weight": review.own_weight,
        "lists": review.lists.iter().map(known_json).collect::<Value>(),
    };
    Report::new(page, json)
}

/// What the lists of one archetype hold.
pub fn archetype_lists<'a>(review: &ArchetypeReview) -> Report<'a> {
    let mut title = format!("{}: {}", review.name, counted(review.lists as usize, "list"));
    if review.own_lists > 0 {
        title += &format!(", {} of them yours", review.own_lists);
    }
    let mut table = Table::new(&["Card", ">Played in", ">Sided in", ">Usual copies", ""]);
    let shown = Table::shown_of(review.cards.len(), ROWS);
    for (card, usage) in &review.cards[..shown] {
        let (played, sided) = played_and_sided(usage);
        let core = if usage.is_core() { "core" } else { "" };
        row!(table, &card.name, played, sided, usual_copies(usage), core);
    }
    let mut page = Page::titled(title);
    page.table(table);
    add_left_out(&mut page, review.cards.len() - shown, "rarer card");
    let json = object! {
        "archetype": review.name.as_str(),
        "lists": review.lists,
        "own_lists": review.own_lists,
        "cards": review.cards.iter().map(|(card, it)| usage_json(card, it)).collect::<Value>(),
    };
    Report::new(page, json)
}

fn add_left_out(page: &mut Page, rows: usize, noun: &str) {
    if rows > 0 {
        page.note(Line::sentence(format!("Not shown: {}", counted(rows, noun)), Hint::ListRows));
    }
}

/// Says which archetypes the lists are mainly of, those with the most lists first.
fn add_archetypes(page: &mut Page, lists: &[KnownList]) {
    let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
    for archetype in lists.iter().filter_map(|list| list.archetypes.first()) {
        *counts.entry(archetype).or_default() += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, lists)| Reverse(lists));
    let named: Vec<String> = counts.iter().map(|(name, lists)| format!("{lists} {name}")).collect();
    if !named.is_empty() {
        page.text(format!("By archetype: {}.", listed(&named, NAMED)));
    }
}

fn names_of(records: &[ListRecord]) -> String {
    listed(&Vec::from_iter(records.iter().map(|record| &record.name)), NAMED)
}

fn played_and_sided(usage: &Usage) -> (u32, u32) {
    let lists = |section| usage.lists_in(section).lists;
    (lists(Section::Main) + lists(Section::Extra), lists(Section::Side))
}

fn usual_copies(usage: &Usage) -> u32 {
    Section::ALL.iter().find_map(|&section| usage.usual_copies(section)).unwrap_or_default()
}

fn usage_json(card: &Card, usage: &Usage) -> Value {
    let (played, sided) = played_and_sided(usage);
    json!({
        "id": card.id.0,
        "name": card.name,
        "played": played,
        "sided": sided,
        "copies": usual_copies(usage),
        "core": usage.is_core(),
    })
}

fn record_json(record: &ListRecord) -> Value {
    json!({"name": record.name, "source": record.source})
}

fn known_json(list: &KnownList) -> Value {
    let mut json = record_json(&list.record);
    json["archetypes"] = json!(list.archetypes);
    for &section in Section::ALL {
        json[section.id()] = passcodes_json(list.record.deck.section(section));
    }
    json
}
