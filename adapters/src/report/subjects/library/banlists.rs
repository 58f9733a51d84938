//! The report of banlists.

use oddsmith_application::Hint;
use oddsmith_application::library::banlists::Summary;
use oddsmith_application::names::counted;
use serde_json::{Value, json};

use crate::report::Report;
use crate::report::model::{Line, Page, Table, object, row};

/// Banlists, with a line that says what was `done` to them.
pub fn banlists<'a>(done: Option<&str>, lists: &[Summary]) -> Report<'a> {
    let json = object! { "banlists": lists.iter().map(list_json).collect::<Value>() };
    Report::new(page(done, lists), json)
}

fn page(done: Option<&str>, lists: &[Summary]) -> Page {
    let mut table = Table::new(&["Banlist", "Kind", ">Passcodes"]);
    for list in lists {
        row!(table, &list.name, list.kind.id(), list.entries);
    }
    let mut page = Page::default();
    page.table(table);
    if let Some(done) = done {
        page.result(format!("{done} {}.", counted(lists.len(), "banlist")));
    } else if lists.is_empty() {
        page.text(Line::sentence("No banlist yet", Hint::ImportBanlists));
    }
    page
}

fn list_json(list: &Summary) -> Value {
    json!({
        "name": list.name,
        "kind": list.kind.id(),
        "entries": list.entries,
    })
}
