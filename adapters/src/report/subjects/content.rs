//! Reports about the content itself.

use std::path::{Path, PathBuf};

use oddsmith_application::names::{self, counted};
use oddsmith_application::{Error, Hint, Problem, Result};
use serde_json::{Map, Value, json};

use crate::content::{Content, Kind, Mechanism, Record, SCRIPT_KEY, SRD_CREDIT, Validation};
use crate::files::document::{self, Node};
use crate::report::Report;
use crate::report::model::{Block, Json, Line, Page, Table, object, problems, row};

/// The keys that say which entry it is and where it comes from, and not what it does.
const IDENTIFYING_KEYS: [&str; 4] = ["id", "name", "aliases", "source"];
/// The most entries that are named as needing a mechanism. Chosen to fit a row.
const MOST_NEEDING_ENTRIES: usize = 4;

/// The entries of these kinds.
pub fn content_list<'a>(content: &Content, kinds: &[Kind]) -> Result<Report<'a>> {
    let mut page = Page::default();
    let mut entries = Vec::new();
    for &kind in kinds {
        let mut table = Table::new(&["Id", "Name", "From", ""]);
        for (label, record) in content.entries(kind)?.iter() {
            let from = if record.is_built_in() { "built-in" } else { record.file() };
            row!(table, &label.id, &label.name, from, summary(kind, record));
            entries.push(json!({
                "kind": kind.name(),
                "id": label.id,
                "name": label.name,
                "file": record.file(),
            }));
        }
        page.heading(format!("{} ({})", kind.name(), table.rows.len()));
        page.table(table);
    }
    Ok(Report::new(page, object! { "entries": entries }))
}

fn summary(kind: Kind, record: &Record) -> String {
    match kind {
        Kind::Scripts => first_sentence(record.node.scalar_at("description").unwrap_or_default()),
        _ => names::shortened(&plain_values(record)),
    }
}

fn first_sentence(text: &str) -> String {
    let end = text.match_indices([' ']).find(|&(at, _)| text[..at].ends_with(['.', '?', '!']));
    end.map_or(text, |(at, _)| &text[..at]).to_owned()
}

/// The plain values at the top of an entry, leaving out those that say nothing.
fn plain_values(record: &Record) -> String {
    let mut values = Vec::new();
    for field in record.node.entries() {
        if IDENTIFYING_KEYS.contains(&&*field.key) {
            continue;
        }
        match field.node.scalar() {
            None | Some("0" | "no" | "false") => {}
            Some("yes" | "true") => values.push(field.written.to_string()),
            Some(value) => {
                if let Some(first_line) = value.lines().next() {
                    values.push(format!("{}={first_line}", field.written));
                }
            }
        }
    }
    values.join(", ")
}

/// Everything about the one entry called `name` among these kinds.
pub fn content_entry<'a>(content: &Content, kinds: &[Kind], name: &str) -> Result<Report<'a>> {
    let mut catalogs = Vec::new();
    for &kind in kinds {
        catalogs.push((kind, content.entries(kind)?));
    }
    let mut found = Vec::new();
    for (kind, records) in &catalogs {
        if let Ok(record) = records.find(name) {
            found.push((*kind, record));
        }
    }
    // A script may be named after what it is about, which that name alone has always found.
    if found.len() > 1 {
        found.retain(|&(kind, _)| kind != Kind::Scripts);
    }
    match found.as_slice() {
        &[(kind, record)] => Ok(Report::new(entry_page(kind, record), entry_json(kind, record))),
        [] => {
            let entries = catalogs.iter().flat_map(|(_, records)| records.iter());
            let ids = entries.map(|(label, _)| label.id.as_str());
            Err(Error::NotFound(names::unknown("entry", name, ids)))
        }
        several => {
            let kinds: Vec<_> = several.iter().map(|(kind, _)| kind.name()).collect();
            let ambiguous = Problem::new(format!("\"{name}\" is in {}", kinds.join(" and ")));
            Err(ambiguous.with_hint(Hint::NameKind(format!("{} {name}", kinds[0]))).into())
        }
    }
}

fn entry_page(kind: Kind, record: &Record) -> Page {
    let label = &record.label;
    let mut page = Page::titled(format!("{} ({} {})", label.name, kind.noun(), label.id));
    if let (Kind::Scripts, Some(script)) = (kind, record.node.scalar_at(SCRIPT_KEY)) {
        page.add(Block::Code(script.trim_end().to_owned()));
        page.note(format!("From {}", record.file()));
        return page;
    }
    let mut table = Table::new(&["", ""]);
    for field in record.node.entries() {
        row!(table, &field.written, field_text(&field.node));
    }
    page.table(table);
    let unit = if record.origin.in_sheet.is_some() { "row" } else { "line" };
    page.note(format!("From {}, {unit} {}", record.file(), record.node.line));
    if record.node.scalar_at("source").is_some_and(|source| source.starts_with("SRD")) {
        page.note(SRD_CREDIT);
    }
    page
}

/// A list that holds tables or other lists has an item to a line. Anything else has one line.
fn field_text(node: &Node) -> String {
    match &node.value {
        document::Value::List(items) if items.iter().any(|item| item.scalar().is_none()) => {
            items.iter().map(on_one_line).collect::<Vec<_>>().join("\n")
        }
        _ => on_one_line(node),
    }
}

/// `level=3, skills=(stealth, insight)`.
fn on_one_line(node: &Node) -> String {
    let nested = |node: &Node| match node.scalar() {
        Some(text) => text.to_owned(),
        None => format!("({})", on_one_line(node)),
    };
    let parts: Vec<String> = match &node.value {
        document::Value::List(items) => items.iter().map(nested).collect(),
        document::Value::Table(fields) => fields
            .iter()
            .map(|field| format!("{}={}", field.written, nested(&field.node)))
            .collect(),
        _ => return node.scalar().unwrap_or_default().to_owned(),
    };
    parts.join(", ")
}

fn entry_json<'a>(kind: Kind, record: &Record) -> Json<'a> {
    let mut fields = Map::new();
    for field in record.node.entries() {
        fields.insert(field.written.to_string(), field.node.to_json());
    }
    object! {
        "kind": kind.name(),
        "id": record.label.id.as_str(),
        "name": record.label.name.as_str(),
        "file": record.file(),
        "line": record.node.line,
        "fields": fields,
    }
}

/// Every fault in the content. The answer is "no" if there is any.
pub fn validation<'a>(validation: &Validation) -> Report<'a> {
    Report::new(validation_page(validation), validation_json(validation))
        .with_list_of_notes(validation.notes.clone())
        .with_verdict(validation.errors.is_empty())
}

fn validation_page(validation: &Validation) -> Page {
    let mut page = Page::default();
    page.table(needed_mechanisms(&validation.mechanisms));

    let mut provisional = Table::new(&["Provisional", "To remove when"]);
    for entry in &validation.provisional {
        row!(provisional, format!("{} {}", entry.kind.noun(), entry.id), &entry.remove_when);
    }
    page.table(provisional);

    for error in &validation.errors {
        page.text(Line::problem("error", error));
    }
    for note in &validation.notes {
        page.text(Line::problem("note", note));
    }
    page.result(match validation.errors.len() {
        0 => "The content is valid.".to_owned(),
        count => format!("The content has {}.", counted(count, "error")),
    });
    let counts: Vec<_> =
        validation.counts.iter().map(|(kind, count)| format!("{} {count}", kind.name())).collect();
    page.note(format!("With the built-in entries: {}", counts.join(", ")));
    page
}

fn needed_mechanisms(mechanisms: &[Mechanism]) -> Table {
    let mut table = Table::new(&["Mechanism", "Engine", "Needed by"]);
    for mechanism in mechanisms.iter().filter(|mechanism| !mechanism.required_by.is_empty()) {
        let engine = match (mechanism.supported, mechanism.is_beside_the_rolls) {
            (true, _) => "has it",
            (false, true) => "lacks it; changes no roll",
            (false, false) => "lacks it; may change rolls",
        };
        let needed_by = names::listed(&mechanism.required_by, MOST_NEEDING_ENTRIES);
        row!(table, &mechanism.id, engine, needed_by);
    }
    table
}

fn validation_json<'a>(validation: &Validation) -> Json<'a> {
    let provisional = validation.provisional.iter().map(|entry| entry.id.as_str());
    let mechanisms = validation.mechanisms.iter().map(|mechanism| {
        json!({
            "id": mechanism.id,
            "supported": mechanism.supported,
            "required_by": mechanism.required_by,
        })
    });
    let missed = validation.mechanisms.iter().filter(|it| !it.supported && !it.is_beside_the_rolls);
    let counts = validation.counts.iter().map(|(kind, count)| (kind.name(), *count));
    object! {
        "valid": validation.errors.is_empty(),
        "errors": problems::json(&validation.errors),
        "provisional": provisional.collect::<Value>(),
        "mechanisms": mechanisms.collect::<Value>(),
        "missed_by_rolls": missed.map(|it| it.id.as_str()).collect::<Value>(),
        "counts": counts.collect::<Value>(),
    }
}

/// The copies of the built-in content that were written into `folder`.
pub fn content_files<'a>(folder: &Path, files: &[PathBuf]) -> Report<'a> {
    let folder = folder.display().to_string();
    let mut page = Page::default();
    page.result(format!("Wrote {} into {folder}.", counted(files.len(), "file")));
    page.text(Line::sentence("Edit or delete any of them", Hint::UseContent(folder)));
    let files = files.iter().map(|file| file.display().to_string());
    Report::new(page, object! { "files": files.collect::<Value>() })
}
