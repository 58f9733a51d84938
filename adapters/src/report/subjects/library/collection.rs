//! Reports about the cards that a player owns, and those that a deck still needs.

use oddsmith_application::Hint;
use oddsmith_application::library::collection::{Changed, Holding, Imported, Size};
use oddsmith_application::library::decks::DeckView;
use oddsmith_application::names::{counted, listed};
use oddsmith_domain::deck::Shortfall;
use serde_json::{Value, json};

use super::cards::{figures, type_line};
use super::decks::{deck_json, deck_page, passcodes_json};
use crate::files::decks::{UNKNOWN_CARD, on_one_line};
use crate::report::Report;
use crate::report::model::{Json, Line, Page, Sheet, Table, object, row};

/// The most skipped rows that the page lists.
const MOST_SKIPPED: usize = 20;
/// The most passcodes that a note lists. Chosen to fit a line.
const MOST_UNKNOWN: usize = 8;

/// A collection, card by card.
pub fn collection(holdings: &[Holding]) -> Report<'_> {
    let mut table = Table::new(&[">Owned", "Name", "Type", "", ">Passcode"]);
    for holding @ Holding { passcode, copies, card, removed, .. } in holdings {
        match (card, removed) {
            (Some(card), _) => {
                row!(table, copies, &card.name, type_line(card), figures(card), passcode);
            }
            (None, Some(name)) => {
                row!(table, copies, format!("{name} (removed)"), "", "", passcode)
            }
            (None, None) => row!(table, copies, shown_name(holding), "", "", passcode),
        }
    }
    let size = size_of(holdings);
    let mut page = Page::default();
    page.table(table);
    if holdings.is_empty() {
        page.text(Line::sentence("Your collection is empty", Hint::StartCollection));
    } else {
        page.result(format!("{}.", size_text(size)));
    }
    let holding_json = |holding: &Holding| {
        json!({
            "id": holding.passcode.0,
            "name": holding.known_name(),
            "copies": holding.copies,
            "unknown": holding.card.is_none(),
        })
    };
    let mut json = size_json(size);
    json.insert("cards", holdings.iter().map(holding_json).collect::<Value>());
    Report::new(page, json).with_sheet(holdings_sheet(holdings))
}

/// A collection as an import takes it back: the page is a list, and the sheet a table.
pub fn collection_export(holdings: &[Holding]) -> Report<'_> {
    let line = |holding: &Holding| {
        let name = on_one_line(shown_name(holding));
        format!("{}x {name} [{}]\n", holding.copies, holding.passcode)
    };
    let text: String = holdings.iter().map(line).collect();
    let mut page = Page::default();
    page.text(text.trim_end());
    Report::new(page, object! { "format": "text", "text": text })
        .with_sheet(holdings_sheet(holdings))
}

/// That a collection was written to a file.
pub fn collection_exported<'a>(holdings: &[Holding]) -> Report<'a> {
    done("Exported", size_of(holdings))
}

/// That a collection of this size was emptied.
pub fn collection_cleared<'a>(size: Size) -> Report<'a> {
    done("Removed", size)
}

/// The copies of a card that were added or removed.
pub fn collection_changed<'a>(Changed { holding, before, size, .. }: &Changed) -> Report<'a> {
    let (name, now) = (holding.name(), holding.copies);
    let verb = if now > *before { "Added" } else { "Removed" };
    let mut page = Page::default();
    page.result(format!("{verb} {} {name}: you own {now}.", now.abs_diff(*before)));
    let mut json = object! {
        "id": holding.passcode.0,
        "name": holding.known_name(),
        "copies": now,
        "before": *before,
    };
    json.extend(size_json(*size));
    Report::new(page, json)
}

/// What an import did.
pub fn collection_import<'a>(imported: &Imported) -> Report<'a> {
    let mut json = object! {
        "added": imported.added,
        "changed": imported.changed,
        "unchanged": imported.unchanged,
        "removed": imported.removed,
        "skipped": imported.skipped.len(),
        "unknown": passcodes_json(&imported.unknown),
    };
    json.extend(size_json(imported.size));
    let report = Report::new(import_page(imported), json);
    report.with_notes(&imported.notes).with_notes_in_json(&imported.skipped)
}

fn import_page(imported: &Imported) -> Page {
    let Imported { added, changed, unchanged, removed, skipped, unknown, .. } = imported;
    let mut page = Page::default();
    let removed = if *removed > 0 { format!(", {removed} removed") } else { String::new() };
    page.text(format!(
        "Read {}: {added} new, {changed} changed, {unchanged} unchanged{removed}.",
        size_text(imported.listed)
    ));
    page.result(format!("You own {}.", size_text(imported.size)));
    if imported.already_owned > 0 {
        let cards = counted(imported.already_owned, "card");
        let not_twice = format!("Not counted on top of the copies that you had: {cards}");
        page.note(Line::sentence(not_twice, Hint::AddCopies));
    }
    if imported.kept_more > 0 {
        let cards = counted(imported.kept_more, "card");
        let kept = format!("Kept at more copies than were listed: {cards}");
        page.note(Line::sentence(kept, Hint::ReplaceCollection));
    }
    if !unknown.is_empty() {
        let kept =
            format!("Kept, though the library lacks them: {}", listed(unknown, MOST_UNKNOWN));
        page.note(Line::sentence(kept, Hint::FetchCards));
    }
    for row in skipped.iter().take(MOST_SKIPPED) {
        page.text(Line::problem("Skipped", row));
    }
    if skipped.len() > MOST_SKIPPED {
        let all = format!("{} rows were skipped in all", skipped.len());
        page.text(Line::sentence(all, Hint::ListRows));
    }
    page
}

/// A deck, card by card, and then what it holds beyond the player's collection.
pub fn deck_and_missing<'a>(view: &DeckView, missing: &[Shortfall]) -> Report<'a> {
    let mut page = deck_page(view);
    if missing.is_empty() {
        page.text("You own every card of it.");
    } else {
        page.text(format!("Missing from your collection: {}", copies_to_get(missing)));
    }
    let mut table = Table::new(&[">", "", ""]);
    for short in missing {
        let owned = format!("you own {} of {}", short.owned, short.needed);
        row!(table, short.copies(), view.name_of(short.card), owned);
    }
    page.table(table);
    let mut json = deck_json(view);
    json.insert("missing", missing_json(view, missing));
    Report::new(page, json)
}

/// Only what a deck holds beyond the collection, as lines that a shop or an import takes.
pub fn shopping_list<'a>(view: &'a DeckView, missing: &'a [Shortfall]) -> Report<'a> {
    let mut page = Page::default();
    if missing.is_empty() {
        page.result(format!("You own every card of {}.", view.record.name));
    }
    for short in missing {
        let name = name_in(view, short).map_or(short.card.to_string(), on_one_line);
        page.text(format!("{} {name}", short.copies()));
    }
    let json = object! {
        "name": view.record.name.as_str(),
        "copies": copies_to_get(missing),
        "missing": missing_json(view, missing),
    };
    let row = move |short: &Shortfall| {
        sheet_row(short.copies(), name_in(view, short).unwrap_or(UNKNOWN_CARD), short.card.0)
    };
    Report::new(page, json).with_sheet(Sheet::new(COLUMNS, move || missing.iter().map(row)))
}

fn copies_to_get(missing: &[Shortfall]) -> u32 {
    missing.iter().map(Shortfall::copies).sum()
}

fn name_in<'a>(view: &'a DeckView, short: &Shortfall) -> Option<&'a str> {
    let name = view.cards.card(short.card).map(|card| &card.name);
    name.or(view.removed.get(&short.card)).map(String::as_str)
}

fn missing_json(view: &DeckView, missing: &[Shortfall]) -> Value {
    let shortfall = |short: &Shortfall| {
        json!({
            "id": short.card.0,
            "name": name_in(view, short),
            "copies": short.copies(),
            "needed": short.needed,
            "owned": short.owned,
        })
    };
    missing.iter().map(shortfall).collect()
}

/// The headers that an import knows.
const COLUMNS: [&str; 3] = ["quantity", "name", "passcode"];

fn sheet_row(copies: u32, name: &str, passcode: u32) -> Vec<Value> {
    vec![json!(copies), json!(name), json!(passcode)]
}

fn holdings_sheet(holdings: &[Holding]) -> Sheet<'_> {
    let row = |held: &Holding| sheet_row(held.copies, shown_name(held), held.passcode.0);
    Sheet::new(COLUMNS, move || holdings.iter().map(row)).named("Collection")
}

fn shown_name(holding: &Holding) -> &str {
    holding.known_name().unwrap_or(UNKNOWN_CARD)
}

fn done<'a>(verb: &str, size: Size) -> Report<'a> {
    let mut page = Page::default();
    page.result(format!("{verb} {}.", size_text(size)));
    Report::new(page, size_json(size))
}

pub(crate) fn size_of(holdings: &[Holding]) -> Size {
    let mut size = Size::default();
    size.cards = holdings.len();
    size.copies = holdings.iter().map(|holding| holding.copies as usize).sum();
    size
}

/// `7 copies of 3 cards`.
pub(crate) fn size_text(Size { cards, copies, .. }: Size) -> String {
    let noun = if copies == 1 { "copy" } else { "copies" };
    format!("{copies} {noun} of {}", counted(cards, "card"))
}

fn size_json<'a>(size: Size) -> Json<'a> {
    object! { "total_cards": size.cards, "total_copies": size.copies }
}
