//! Reports about all the cards together: imports, counts, and the effects that are read from them.

use oddsmith_application::library::cards::{EffectRule, Stats, Tally};
use oddsmith_application::names::{counted, listed};
use oddsmith_application::{Code, Hint, Problem};
use serde_json::{Value, json};

use crate::report::Report;
use crate::report::model::{Cell, Json, Line, Page, Table, object, row};
use crate::terms::titled;

/// The most reasons for skipping cards that the page lists. Chosen by trial.
const MOST_REASONS: usize = 20;
/// The most cards that are named beside each reason. Chosen to fit a row.
const MOST_EXAMPLES: usize = 3;

/// What an import did.
pub fn card_import<'a>(tally: &Tally) -> Report<'a> {
    // The page has the skipped rows in a table.
    let report = Report::new(import_page(tally), import_json(tally));
    report.with_notes(&tally.notes).with_notes_in_json(&skipped_as_notes(tally))
}

fn skipped_as_notes(tally: &Tally) -> Vec<Problem> {
    let note = |(reason, rows): (&String, &Vec<String>)| {
        let count = counted(rows.len(), "row");
        let message = format!("skipped {count} ({reason}): {}", listed(rows, MOST_EXAMPLES));
        Problem::new(message).with_code(Code::Skipped)
    };
    tally.skipped.iter().map(note).collect()
}

fn import_page(tally: &Tally) -> Page {
    let Tally { added, changed, unchanged, .. } = tally;
    let skipped = skipped_count(tally);
    let mut page = Page::default();
    page.result(format!(
        "Cards: {added} added, {changed} changed, {unchanged} unchanged, {skipped} skipped."
    ));
    let mut table = Table::new(&[">Skipped", "Because", ""]);
    for (reason, cards) in tally.skipped.iter().take(MOST_REASONS) {
        row!(table, cards.len(), reason, listed(cards, MOST_EXAMPLES));
    }
    page.table(table);
    if tally.skipped.len() > MOST_REASONS {
        let more = counted(tally.skipped.len() - MOST_REASONS, "more reason");
        page.text(Line::sentence(format!("The table leaves out {more}"), Hint::ListRows));
    }

    if tally.archetype_names > 0 {
        page.text(format!("Names of archetypes: {} new or changed.", tally.archetype_names));
    }
    if tally.mappings > 0 {
        page.text(format!("Passcodes from before release: {} new or changed.", tally.mappings));
    }
    if tally.edits_kept > 0 {
        let cards_have = cards_have(tally.edits_kept);
        page.text(format!("{cards_have} edits by an administrator, which were kept."));
    }
    if tally.without_english > 0 {
        let cards_have = cards_have(tally.without_english);
        let untranslated = format!("{cards_have} no English text, and so no effects");
        page.text(Line::sentence(untranslated, Hint::FetchEnglish));
    }
    if tally.without_archetypes > 0 {
        let cards_have = cards_have(tally.without_archetypes);
        page.text(format!("{cards_have} archetypes without names; import EDOPro's strings.conf."));
    }
    page
}

/// `1 card has`, `2 cards have`.
fn cards_have(count: usize) -> String {
    format!("{} {}", counted(count, "card"), if count == 1 { "has" } else { "have" })
}

fn skipped_count(tally: &Tally) -> usize {
    tally.skipped.values().map(Vec::len).sum()
}

fn import_json<'a>(tally: &Tally) -> Json<'a> {
    let reasons = tally.skipped.iter().map(|(reason, cards)| {
        json!({
            "reason": reason,
            "count": cards.len(),
            "cards": cards,
        })
    });
    object! {
        "added": tally.added,
        "changed": tally.changed,
        "unchanged": tally.unchanged,
        "skipped": skipped_count(tally),
        "reasons": reasons.collect::<Value>(),
        "edits_kept": tally.edits_kept,
        "without_english": tally.without_english,
        "without_archetypes": tally.without_archetypes,
        "archetype_names": tally.archetype_names,
        "mappings": tally.mappings,
    }
}

/// The counts of the library, with a chart of the kinds of card.
pub fn card_stats<'a>(stats: &Stats) -> Report<'a> {
    Report::new(stats_page(stats), stats_json(stats))
}

fn stats_page(stats: &Stats) -> Page {
    let cards = counted(stats.cards() as usize, "card");
    let decks = counted(stats.decks as usize, "deck");
    let accounts = counted(stats.accounts as usize, "account");
    let mut page = Page::titled(format!("{cards}, {decks} and {accounts}"));

    // At least 1, so that the bars of an empty library are not 0 over 0.
    let most = stats.kinds.iter().map(|&(_, count)| count).fold(1, u64::max);
    let mut table = Table::new(&["", ">", ""]);
    for &(kind, count) in &stats.kinds {
        let plural = format!("{}s", titled(kind.id()));
        row!(table, plural, count, Cell::Bar(count as f64 / most as f64));
    }
    page.table(table);
    for (language, count) in &stats.languages {
        page.note(format!("{} with text in {language}", counted(*count as usize, "card")));
    }
    page
}

fn stats_json<'a>(stats: &Stats) -> Json<'a> {
    let mut json = object! {
        "cards": stats.cards(),
        "decks": stats.decks,
        "accounts": stats.accounts,
    };
    // The kinds are always counted in this order.
    for (key, &(_, count)) in ["monsters", "spells", "traps"].into_iter().zip(&stats.kinds) {
        json.insert(key, count);
    }
    json.insert("languages", stats.languages.iter().cloned().collect::<Value>());
    json
}

/// The effects.
pub fn effects<'a>(rules: &[EffectRule]) -> Report<'a> {
    let mut table = Table::new(&["Effect", "Name", ""]);
    for rule in rules {
        row!(table, &rule.id, &rule.name, &rule.description);
    }
    let mut page = Page::default();
    page.table(table);
    Report::new(page, object! { "effects": rules.iter().map(rule_json).collect::<Value>() })
}

fn rule_json(rule: &EffectRule) -> Value {
    json!({
        "id": rule.id,
        "name": rule.name,
        "description": rule.description,
        "does": rule.does,
        "says": rule.says,
        "unless": rule.unless,
    })
}

/// An effect that was defined and how many cards have it, or one that was removed.
pub fn effect_changed<'a>(id: &str, cards: Option<usize>) -> Report<'a> {
    let mut page = Page::default();
    page.result(match cards {
        Some(count) => format!("The effect {id} is on {}.", counted(count, "card")),
        None => format!("Removed the rule of {id}."),
    });
    Report::new(page, object! { "id": id, "cards": cards })
}
