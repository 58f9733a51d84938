//! Reports about decks.

use oddsmith_application::Hint;
use oddsmith_application::library::decks::{DeckRecord, DeckView, KeptFormat, Verdict};
use oddsmith_application::names::{counted, listed};
use oddsmith_domain::card::{CardKind, CardRepository, Passcode, Region};
use oddsmith_domain::deck::{self, Deck, Section, Violation};
use serde_json::{Value, json};

use super::cards::{figures, type_line};
use super::plans::{plan_title, plans_json};
use crate::files::decks::DeckFormat;
use crate::report::Report;
use crate::report::model::{Json, Line, Page, Table, object, row};

/// The most unknown passcodes that the note on them lists. Chosen to fit a line.
const MOST_UNKNOWN: usize = 8;

/// `40 Main, 15 Extra, 0 Side`.
pub(crate) fn sizes(deck: &Deck) -> String {
    format!("{} Main, {} Extra, {} Side", deck.main.len(), deck.extra.len(), deck.side.len())
}

/// `Main Deck: 40 (20 monsters, 12 spells, 8 traps)`.
pub(crate) fn section_title(
    section: Section,
    passcodes: &[Passcode],
    cards: &dyn CardRepository,
) -> String {
    let title = format!("{}: {}", section.name(), passcodes.len());
    if section != Section::Main || passcodes.is_empty() {
        return title;
    }
    let count = |kind: CardKind| {
        let known = passcodes.iter().filter_map(|&passcode| cards.card(passcode));
        counted(known.filter(|card| card.kind == kind).count(), kind.id())
    };
    let counts: Vec<String> = CardKind::ALL.iter().copied().map(count).collect();
    format!("{title} ({})", counts.join(", "))
}

/// A section's distinct passcodes with their copies: monsters, Spells, Traps, then the unknown.
pub(crate) fn by_kind(passcodes: &[Passcode], cards: &dyn CardRepository) -> Vec<(Passcode, u32)> {
    let mut lines = deck::counted(passcodes.iter().copied());
    lines.sort_by_key(|&(passcode, _)| {
        cards.card(passcode).map_or(usize::MAX, |card| card.kind as usize)
    });
    lines
}

pub(super) fn passcodes_json(passcodes: &[Passcode]) -> Value {
    passcodes.iter().map(|passcode| passcode.0).collect()
}

pub(super) fn sections_json<'a>(deck: &Deck) -> Json<'a> {
    object! {
        "main": passcodes_json(&deck.main),
        "extra": passcodes_json(&deck.extra),
        "side": passcodes_json(&deck.side),
    }
}

/// What a deck keeps, or null if that is the basic rules alone.
pub(super) fn format_json(format: &KeptFormat) -> Value {
    if format.is_basic() {
        return Value::Null;
    }
    json!({
        "banlist": format.banlist,
        "banlist_removed": format.is_banlist_removed,
        "region": format.region.map(Region::id),
        "points": format.points,
    })
}

/// Says which format a deck keeps, if it keeps one.
pub(super) fn add_format(page: &mut Page, format: &KeptFormat) {
    if !format.is_basic() {
        page.text(format!("Format: {format}"));
    }
}

fn record_json<'a>(record: &DeckRecord) -> Json<'a> {
    let mut json = object! {
        "name": record.name.as_str(),
        "strategy": record.strategy.as_deref(),
        "format": format_json(&record.format),
    };
    if has_removed_strategy(record) {
        json.insert("strategy_removed", true);
    }
    json.extend(sections_json(&record.deck));
    json
}

/// A deck, card by card.
pub fn deck<'a>(view: &DeckView) -> Report<'a> {
    Report::new(deck_page(view), deck_json(view))
}

pub(super) fn deck_page(view: &DeckView) -> Page {
    let deck = &view.record.deck;
    let cards = &*view.cards;
    let mut page = Page::titled(&view.record.name);
    add_format(&mut page, &view.record.format);
    for &section in Section::ALL {
        page.text(section_title(section, deck.section(section), cards));
        page.table(section_table(deck.section(section), view));
    }
    if !view.record.plans.is_empty() {
        let titles: Vec<String> = view.record.plans.iter().map(plan_title).collect();
        page.text(format!("Siding plans: {}", titles.join(", ")));
    }
    for note in view.plan_notes() {
        page.note(Line::problem("Note", &note));
    }
    if !view.removed.is_empty() {
        let removed = listed(&Vec::from_iter(view.removed.values()), MOST_UNKNOWN);
        page.note(format!("Kept, though an administrator removed them: {removed}"));
    }
    if has_removed_strategy(&view.record) {
        page.note(format!("Strategy: {}", strategy_text(&view.record)));
    }
    let mut unknown = view.unknown();
    unknown.retain(|passcode| !view.removed.contains_key(passcode));
    if !unknown.is_empty() {
        let kept =
            format!("Kept, though the library lacks them: {}", listed(&unknown, MOST_UNKNOWN));
        page.note(Line::sentence(kept, Hint::FetchCards));
    }
    let mut sorted = deck.clone();
    sorted.sort_sections(cards);
    if sorted != *deck {
        let misplaced = "Some cards are in the wrong section, as in their file";
        page.note(Line::sentence(misplaced, Hint::SortSections));
    }
    page
}

fn section_table(passcodes: &[Passcode], view: &DeckView) -> Table {
    let cards = &*view.cards;
    let mut table = Table::new(&[">", "", "", "", ">"]);
    for (passcode, copies) in by_kind(passcodes, cards) {
        match cards.card(passcode) {
            Some(card) => row!(table, copies, &card.name, type_line(card), figures(card), passcode),
            None if view.removed.contains_key(&passcode) => {
                row!(table, copies, view.name_of(passcode), "", "", passcode);
            }
            None => row!(table, copies, "Unknown card", "", "", passcode),
        }
    }
    table
}

pub(super) fn deck_json<'a>(view: &DeckView) -> Json<'a> {
    let record = &view.record;
    let names = record.deck.all().filter_map(|passcode| {
        let name =
            view.cards.card(passcode).map(|card| &card.name).or(view.removed.get(&passcode))?;
        Some((passcode.to_string(), name.as_str()))
    });
    let groups = record.groups.iter().map(|(name, members)| (name, passcodes_json(members)));
    let queries = record.groups.iter().filter_map(|(name, _)| {
        let spelled: Vec<_> = record.selections_of(name).iter().map(ToString::to_string).collect();
        (!spelled.is_empty()).then_some((name, spelled))
    });
    let mut json = record_json(record);
    json.extend(object! {
        "unknown": passcodes_json(&view.unknown()),
        "removed": view.removed.keys().map(|passcode| passcode.0).collect::<Value>(),
        "names": names.collect::<Value>(),
        "groups": groups.collect::<Value>(),
        "group_queries": queries.collect::<Value>(),
        "conditions": record.conditions.iter().cloned().collect::<Value>(),
        "plans": plans_json(view),
    });
    json
}

/// What was `done` to a deck, and its sizes now.
pub fn deck_changed<'a>(done: &str, record: &DeckRecord) -> Report<'a> {
    let mut page = Page::default();
    page.result(format!("{done} {}: {}.", record.name, sizes(&record.deck)));
    Report::new(page, record_json(record))
}

/// The format that a deck keeps.
pub fn deck_format<'a>(record: &DeckRecord) -> Report<'a> {
    let DeckRecord { name, format, .. } = record;
    let mut page = Page::default();
    if format.is_basic() {
        page.result(format!("{name} keeps no format, so only the basic rules hold."));
    } else {
        page.result(format!("{name} is held to {format}."));
    }
    Report::new(page, object! { "name": name.as_str(), "format": format_json(format) })
}

/// A deck in one of its formats.
pub fn deck_export<'a>(view: &DeckView, format: DeckFormat) -> Report<'a> {
    let text = format.write(view);
    let mut page = Page::default();
    page.text(text.trim_end());
    let json = object! {
        "name": view.record.name.as_str(),
        "format": format.id(),
        "text": text,
        "deck_format": format_json(&view.record.format),
        "plans": plans_json(view),
    };
    Report::new(page, json)
}

/// Several decks that were imported together.
pub fn decks_imported<'a>(views: &[DeckView]) -> Report<'a> {
    let records: Vec<DeckRecord> = views.iter().map(|view| view.record.clone()).collect();
    let mut page = list_page(&records);
    page.result(format!("Imported {}.", counted(views.len(), "deck")));
    let mut decks = Vec::new();
    for view in views {
        let DeckRecord { name, deck, format, .. } = &view.record;
        let unknown = view.unknown();
        if !unknown.is_empty() {
            let unknown = listed(&unknown, MOST_UNKNOWN);
            let kept = format!("Kept in {name}, though the library lacks them: {unknown}");
            page.note(Line::sentence(kept, Hint::FetchCards));
        }
        decks.push(json!({
            "name": name,
            "format": format_json(format),
            "main": passcodes_json(&deck.main),
            "extra": passcodes_json(&deck.extra),
            "side": passcodes_json(&deck.side),
            "unknown": passcodes_json(&unknown),
        }));
    }
    Report::new(page, object! { "decks": Value::from(decks) })
}

/// An account's decks.
pub fn deck_list<'a>(records: &[DeckRecord]) -> Report<'a> {
    let json = object! { "decks": records.iter().map(summary_json).collect::<Value>() };
    Report::new(list_page(records), json)
}

fn list_page(records: &[DeckRecord]) -> Page {
    let has_formats = records.iter().any(|record| !record.format.is_basic());
    let format_title = if has_formats { "Format" } else { "" };
    let mut table = Table::new(&["Deck", ">Main", ">Extra", ">Side", "Strategy", format_title]);
    for record in records {
        let DeckRecord { name, deck, format, .. } = record;
        let strategy = strategy_text(record);
        let format = if format.is_basic() { String::new() } else { format.to_string() };
        row!(table, name, deck.main.len(), deck.extra.len(), deck.side.len(), strategy, format);
    }
    let mut page = Page::default();
    page.table(table);
    if records.is_empty() {
        page.text(Line::sentence("No deck yet", Hint::MakeDeck));
    }
    page
}

fn has_removed_strategy(record: &DeckRecord) -> bool {
    record.strategy.is_some() && record.present_strategy().is_none()
}

fn strategy_text(record: &DeckRecord) -> String {
    let code = record.strategy.as_deref().unwrap_or_default();
    if has_removed_strategy(record) { format!("{code} (removed)") } else { code.to_owned() }
}

fn summary_json(record: &DeckRecord) -> Value {
    let DeckRecord { name, deck, strategy, .. } = record;
    let mut json = json!({
        "name": name,
        "main": deck.main.len(),
        "extra": deck.extra.len(),
        "side": deck.side.len(),
        "strategy": strategy,
        "format": format_json(&record.format),
    });
    if has_removed_strategy(record) {
        json["strategy_removed"] = true.into();
    }
    json
}

/// Whether a deck is legal, and every violation. The answer is "no" if there is any.
pub fn deck_verdict<'a>(verdict: &Verdict) -> Report<'a> {
    Report::new(verdict_page(verdict), verdict_json(verdict))
        .with_verdict(verdict.violations.is_empty())
        .with_notes(&verdict.notes)
        .with_notes(&verdict.view.plan_notes())
}

/// What a deck was held to: `its own format, 2026.05 TCG and the TCG pool`.
pub(crate) fn rules_text(verdict: &Verdict) -> String {
    let own = if verdict.is_own_format { "its own format, " } else { "" };
    format!("{own}{}", KeptFormat::of(&verdict.format))
}

pub(super) fn verdict_page(verdict: &Verdict) -> Page {
    let Verdict { view, format, violations, .. } = verdict;
    let deck = &view.record.deck;
    let cards = &*view.cards;
    let mut page = Page::default();
    let legal = if violations.is_empty() { "legal" } else { "not legal" };
    page.result(format!("{} is {legal} under {}.", view.record.name, rules_text(verdict)));

    let mut table = Table::new(&[""]);
    for violation in violations {
        row!(table, describe(violation, view));
    }
    page.table(table);

    if let Some(points) = format.deck_cost(deck, cards) {
        page.text(format!("It costs {points} of {} points.", format.points));
    }
    page
}

/// A violation in words, which name a card that was removed.
pub(crate) fn describe(violation: &Violation, view: &DeckView) -> String {
    match violation.card().and_then(|passcode| view.removed.get(&passcode)) {
        Some(name) if matches!(violation, Violation::Unknown(_)) => {
            format!("{name} was removed from the library")
        }
        _ => violation.describe(&*view.cards),
    }
}

pub(super) fn verdict_json<'a>(verdict: &Verdict) -> Json<'a> {
    let Verdict { view, format, violations, .. } = verdict;
    let cards = &*view.cards;
    let described = violations.iter().map(|violation| {
        json!({
            "kind": violation.id(),
            "card": violation.card().map(|passcode| passcode.0),
            "message": describe(violation, view),
        })
    });
    object! {
        "legal": violations.is_empty(),
        "violations": described.collect::<Value>(),
        "points": format.deck_cost(&view.record.deck, cards),
        "banlist": format.banlist.as_ref().map(|list| list.name.as_str()),
        "region": format.region.map(Region::id),
        "own_format": verdict.is_own_format,
    }
}
