//! The report on what to add to a deck, and what to cut.

use oddsmith_application::library::lists::{Change, Suggested};
use oddsmith_application::names::counted;
use oddsmith_domain::deck::Section;
use serde_json::{Value, json};

use crate::report::Report;
use crate::report::model::{Page, Table, object, row};

/// The advice on a deck. Its answer is never "no".
pub fn suggestions<'a>(suggested: &Suggested) -> Report<'a> {
    let json = object! {
        "name": suggested.view.record.name.as_str(),
        "suggestions": suggested.suggestions.iter().map(change_json).collect::<Value>(),
        "cuts": suggested.cuts.iter().map(change_json).collect::<Value>(),
        "shipped_lists": suggested.shipped_lists,
        "own_lists": suggested.own_lists,
    };
    Report::new(page(suggested), json).with_notes(&suggested.notes)
}

fn page(suggested: &Suggested) -> Page {
    let record = &suggested.view.record;
    let size = |&it: &Section| format!("{} {}", record.deck.section(it).len(), short_name(it));
    let sizes: Vec<String> = Section::ALL.iter().map(size).collect();
    let mut page = Page::titled(format!("{}: {}", record.name, sizes.join(", ")));
    page.table(table("Add, the best first", &suggested.suggestions));
    page.table(table("Cut", &suggested.cuts));
    let cuts = if suggested.cuts.is_empty() { " Nothing stands out as a cut." } else { "" };
    page.result(format!("{}{cuts}", basis(suggested)));
    page
}

/// What the advice rests on, in a sentence.
pub(crate) fn basis(suggested: &Suggested) -> String {
    let mut lists = counted(suggested.shipped_lists as usize, "real list");
    if suggested.own_lists > 0 {
        lists += &format!(", {} of yours", suggested.own_lists);
    }
    format!("This rests on {lists} and the cards' texts.")
}

fn table(title: &str, changes: &[Change]) -> Table {
    let mut table = Table::new(&[">", title, "Deck", "Why"]);
    for change in changes {
        row!(table, change.copies, &change.name, short_name(change.section), &change.reason);
    }
    table
}

fn short_name(section: Section) -> &'static str {
    section.name().trim_end_matches(" Deck")
}

fn change_json(change: &Change) -> Value {
    json!({
        "id": change.card.0,
        "name": change.name,
        "section": change.section.id(),
        "copies": change.copies,
        "reason": change.reason,
    })
}
