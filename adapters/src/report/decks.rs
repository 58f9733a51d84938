//! Reports about decks, banlists and accounts.

use oddsmith_application::library::accounts::Account;
use oddsmith_application::library::banlists::Summary;
use oddsmith_application::library::decks::{DeckRecord, DeckView, Verdict};
use oddsmith_application::{Hint, names};
use oddsmith_domain::card::{CardKind, CardRepository, CardType, Passcode};
use oddsmith_domain::deck::{self, Deck, Section};
use serde_json::{Value, json};

use super::Report;
use super::cards::{figures, type_line};
use super::json::{Json, object};
use super::line::Line;
use super::page::{Page, Table, counted, row};
use crate::files::decks::DeckFormat;

pub(super) fn passcodes(cards: &[Passcode]) -> Value {
    cards.iter().map(|card| card.0).collect()
}

pub(super) fn sections_json<'a>(deck: &Deck) -> Json<'a> {
    object! { "main": passcodes(&deck.main), "extra": passcodes(&deck.extra), "side": passcodes(&deck.side) }
}

fn record_json<'a>(record: &DeckRecord) -> Json<'a> {
    let mut json = object! { "name": record.name.as_str(), "strategy": record.strategy.as_deref() };
    json.extend(sections_json(&record.deck));
    json
}

pub(crate) fn sizes(deck: &Deck) -> String {
    format!("{} Main, {} Extra, {} Side", deck.main.len(), deck.extra.len(), deck.side.len())
}

/// `Main Deck: 40 (20 monsters, 12 spells, 8 traps)`.
pub(crate) fn section_title(
    section: Section,
    own: &[Passcode],
    cards: &dyn CardRepository,
) -> String {
    let count = |kind: CardKind| {
        own.iter().filter(|&&own| cards.card(own).is_some_and(|card| card.kind == kind)).count()
    };
    let kinds: Vec<String> =
        CardKind::ALL.iter().map(|&kind| counted(count(kind), kind.id())).collect();
    let detail = if section == Section::Main && !own.is_empty() {
        format!(" ({})", kinds.join(", "))
    } else {
        String::new()
    };
    format!("{}: {}{detail}", section.name(), own.len())
}

/// A section's distinct passcodes with their copies: monsters, Spells, Traps, then the unknown.
pub(crate) fn by_kind(own: &[Passcode], cards: &dyn CardRepository) -> Vec<(Passcode, u32)> {
    let mut lines = deck::counted(own.iter().copied());
    lines.sort_by_key(|&(own, _)| cards.card(own).map_or(usize::MAX, |card| card.kind as usize));
    lines
}

/// A deck, card by card.
pub fn deck<'a>(view: &DeckView) -> Report<'a> {
    let DeckView { record, cards, .. } = view;
    let mut page = Page::titled(&record.name);
    for &section in Section::ALL {
        let own = record.deck.section(section);
        page.text(section_title(section, own, &**cards));
        let mut table = Table::new(&[">", "", "", "", ">"]);
        for (passcode, copies) in by_kind(own, &**cards) {
            match cards.card(passcode) {
                Some(card) => {
                    row!(table, copies, &card.name, type_line(card), figures(card), passcode)
                }
                None => row!(table, copies, "Unknown card", "", "", passcode),
            }
        }
        page.table(table);
    }
    let unknown = view.unknown();
    if !unknown.is_empty() {
        let kept = format!("Kept, though the library lacks them: {}", names::listed(&unknown, 8));
        page.note(Line::sentence(kept, Hint::FetchCards));
    }
    let mut sorted = record.deck.clone();
    sorted.sort_sections(&**cards);
    if sorted != record.deck {
        let misplaced = "Some cards are in the wrong section, as in their file";
        page.note(Line::sentence(misplaced, Hint::SortSections));
    }
    let mut json = record_json(record);
    json.extend(object! {
        "unknown": passcodes(&unknown),
        "names": record.deck.all().filter_map(|own| Some((own.to_string(), cards.card(own)?.name.as_str()))).collect::<Value>(),
        "groups": record.groups.iter().map(|(name, cards)| (name, passcodes(cards))).collect::<Value>(),
        "conditions": record.conditions.iter().cloned().collect::<Value>(),
    });
    Report::new(page, json)
}

/// What was `done` to a deck, and its sizes now.
pub fn deck_changed<'a>(done: &str, record: &DeckRecord) -> Report<'a> {
    let mut page = Page::default();
    page.result(format!("{done} {}: {}.", record.name, sizes(&record.deck)));
    Report::new(page, record_json(record))
}

/// A deck in one of its formats.
pub fn deck_export<'a>(view: &DeckView, format: DeckFormat) -> Report<'a> {
    let (mut page, text) = (Page::default(), format.write(view));
    page.text(text.trim_end());
    Report::new(
        page,
        object! { "name": view.record.name.as_str(), "format": format.id(), "text": text },
    )
}

/// An account's decks.
pub fn deck_list<'a>(records: &[DeckRecord]) -> Report<'a> {
    let (mut page, mut table) =
        (Page::default(), Table::new(&["Deck", ">Main", ">Extra", ">Side", "Strategy"]));
    let each = records.iter().map(|DeckRecord { name, deck, strategy, .. }| {
        row!(table, name, deck.main.len(), deck.extra.len(), deck.side.len(), strategy.as_deref().unwrap_or_default());
        json!({"name": name, "main": deck.main.len(), "extra": deck.extra.len(), "side": deck.side.len(), "strategy": strategy})
    });
    let json = object! { "decks": each.collect::<Value>() };
    page.table(table);
    if records.is_empty() {
        page.text(Line::sentence("No deck yet", Hint::MakeDeck));
    }
    Report::new(page, json)
}

/// Whether a deck is legal, and every violation. The answer is "no" if there is any.
pub fn deck_verdict<'a>(Verdict { view, format, violations, .. }: &Verdict) -> Report<'a> {
    let (cards, deck) = (&*view.cards, &view.record.deck);
    let held = [
        format.banlist.as_ref().map(|list| list.name.clone()),
        format.region.map(|region| format!("the {} pool", region.id().to_uppercase())),
    ];
    let under = Some(held.into_iter().flatten().collect::<Vec<_>>().join(" and "))
        .filter(|held| !held.is_empty());
    let under = under.unwrap_or_else(|| "the basic rules, with no banlist".to_owned());
    let mut page = Page::default();
    page.result(format!(
        "{} is {} under {under}.",
        view.record.name,
        if violations.is_empty() { "legal" } else { "not legal" }
    ));
    let mut table = Table::new(&[""]);
    violations.iter().for_each(|violation| row!(table, violation.describe(cards)));
    page.table(table);
    let points = format.deck_cost(deck, cards);
    if let Some(points) = points {
        page.text(format!("It costs {points} of {} points.", format.points));
        if deck
            .all()
            .filter_map(|own| cards.card(own))
            .any(|card| card.is(CardType::Link) || card.is(CardType::Pendulum))
        {
            page.note("Genesys events also bar Link and Pendulum Monsters, which a list of points does not say.");
        }
    }
    let each = violations.iter().map(|own| json!({"kind": own.id(), "card": own.card().map(|card| card.0), "message": own.describe(cards)}));
    let json = object! {
        "legal": violations.is_empty(), "violations": each.collect::<Value>(), "points": points,
        "banlist": format.banlist.as_ref().map(|list| list.name.as_str()),
    };
    Report::new(page, json).with_verdict(violations.is_empty())
}

/// Banlists, under a line that says what was `done` to them.
pub fn banlists<'a>(done: Option<&str>, lists: &[Summary]) -> Report<'a> {
    let (mut page, mut table) = (Page::default(), Table::new(&["Banlist", "Kind", ">Passcodes"]));
    lists.iter().for_each(|list| row!(table, &list.name, list.kind.id(), list.entries));
    page.table(table);
    match done {
        Some(done) => page.result(format!("{done} {}.", counted(lists.len(), "banlist"))),
        None if lists.is_empty() => {
            page.text(Line::sentence("No banlist yet", Hint::ImportBanlists))
        }
        None => {}
    }
    let each = lists
        .iter()
        .map(|list| json!({"name": list.name, "kind": list.kind.id(), "entries": list.entries}));
    Report::new(page, object! { "banlists": each.collect::<Value>() })
}

fn account_json(account: &Account) -> Value {
    json!({"name": account.name, "role": account.role.id(), "decks": account.decks})
}

/// Every account.
pub fn accounts<'a>(accounts: &[Account]) -> Report<'a> {
    let (mut page, mut table) = (Page::default(), Table::new(&["Account", "Role", ">Decks"]));
    accounts
        .iter()
        .for_each(|account| row!(table, &account.name, account.role.id(), account.decks));
    page.table(table);
    Report::new(page, object! { "accounts": accounts.iter().map(account_json).collect::<Value>() })
}

/// What was `done` to an account.
pub fn account_changed<'a>(done: &str, account: &Account) -> Report<'a> {
    let mut page = Page::default();
    page.result(format!("{done} {} ({}).", account.name, account.role.id()));
    Report::new(page, account_json(account).into())
}
