//! Reports about the content itself.

use std::path::PathBuf;

use oddsmith_application::{Error, Hint, Problem, Result, names};
use serde_json::{Map, Value, json};

use super::Report;
use super::json::{self, object};
use super::line::Line;
use super::page::{Page, Table, counted, row};
use crate::content::{Content, Kind, Mechanism, Record, Validation};
use crate::files::document::{self, Node};

/// The entries of these kinds.
pub fn content_list<'a>(content: &Content, kinds: &[Kind]) -> Result<Report<'a>> {
    let (mut page, mut entries) = (Page::default(), Vec::new());
    for &kind in kinds {
        let records = content.entries(kind)?;
        let mut table = Table::new(&["Id", "Name", "From", ""]);
        for (label, record) in records.iter() {
            let from = if record.is_built_in() { "built-in" } else { record.file() };
            row!(table, &label.id, &label.name, from, names::shortened(&summary(record)));
            entries.push(json!({"kind": kind.name(), "id": label.id, "name": label.name, "file": record.file()}));
        }
        page.heading(format!("{} ({})", kind.name(), table.rows.len()));
        page.table(table);
    }
    Ok(Report::new(page, object! { "entries": entries }))
}

/// Everything about the one entry called `name` among these kinds.
pub fn content_entry<'a>(content: &Content, kinds: &[Kind], name: &str) -> Result<Report<'a>> {
    let catalogs: Vec<_> =
        kinds.iter().map(|&kind| Ok((kind, content.entries(kind)?))).collect::<Result<_>>()?;
    let found =
        catalogs.iter().filter_map(|(kind, records)| Some((*kind, records.find(name).ok()?)));
    let (kind, record) = match found.collect::<Vec<_>>().as_slice() {
        [one] => *one,
        [] => {
            let ids = catalogs
                .iter()
                .flat_map(|(_, records)| records.iter())
                .map(|(label, _)| label.id.as_str());
            return Err(Error::NotFound(names::unknown("entry", name, ids)));
        }
        several => {
            let kinds: Vec<_> = several.iter().map(|(kind, _)| kind.name()).collect();
            let (all, first) = (kinds.join(" and "), kinds[0]);
            let ambiguous = Problem::new(format!("\"{name}\" is in {all}"));
            return Err(ambiguous.with_hint(Hint::NameKind(format!("{first} {name}"))).into());
        }
    };
    let mut page =
        Page::titled(format!("{} ({} {})", record.label.name, kind.noun(), record.label.id));
    let (mut table, mut fields) = (Table::new(&["", ""]), Map::new());
    for entry in record.node.entries() {
        match &entry.node.value {
            document::Value::List(items) if items.iter().any(|item| item.scalar().is_none()) => {
                row!(table, &entry.written, items.iter().map(flat).collect::<Vec<_>>().join("\n"));
            }
            _ => row!(table, &entry.written, flat(&entry.node)),
        }
        fields.insert(entry.written.to_string(), entry.node.to_json());
    }
    page.table(table);
    page.note(format!("From {}, line {}", record.file(), record.node.line));
    let json = object! {
        "kind": kind.name(), "id": record.label.id.as_str(), "name": record.label.name.as_str(),
        "file": record.file(), "line": record.node.line, "fields": fields,
    };
    Ok(Report::new(page, json))
}

/// Every fault in the content. The answer is "no" if there is any.
pub fn validation<'a>(validation: &Validation) -> Report<'a> {
    let Validation { errors, notes, counts, provisional, mechanisms } = validation;
    let mut page = Page::default();
    let mut table = Table::new(&["Mechanism", "Engine", "Needed by"]);
    for Mechanism { id, supported, required_by } in
        mechanisms.iter().filter(|m| !m.required_by.is_empty())
    {
        row!(
            table,
            id,
            if *supported { "has it" } else { "lacks it" },
            names::listed(required_by, 4)
        );
    }
    page.table(table);
    let mut table = Table::new(&["Provisional", "To remove when"]);
    provisional.iter().for_each(|entry| {
        row!(table, format!("{} {}", entry.kind.noun(), entry.id), &entry.remove_when)
    });
    page.table(table);
    errors.iter().for_each(|error| page.text(Line::Problem("error", Box::new(error.clone()))));
    notes.iter().for_each(|note| page.text(Line::Problem("note", Box::new(note.clone()))));
    page.result(match errors.len() {
        0 => "The content is valid.".to_owned(),
        count => format!("The content has {}.", counted(count, "error")),
    });
    let tally: Vec<_> =
        counts.iter().map(|(kind, count)| format!("{} {count}", kind.name())).collect();
    page.note(format!("With the built-in entries: {}", tally.join(", ")));
    let json = object! {
        "valid": errors.is_empty(),
        "errors": json::problems(errors),
        "notes": json::problems(notes),
        "provisional": provisional.iter().map(|entry| entry.id.as_str()).collect::<Value>(),
        "mechanisms": mechanisms.iter().map(|m| json!({"id": m.id, "supported": m.supported, "required_by": m.required_by})).collect::<Value>(),
        "counts": counts.iter().map(|(kind, count)| (kind.name(), *count)).collect::<Value>(),
    };
    Report::new(page, json).with_verdict(errors.is_empty())
}

/// The files that `content init` wrote into `folder`.
pub fn content_files<'a>(folder: &std::path::Path, files: &[PathBuf]) -> Report<'a> {
    let (mut page, folder) = (Page::default(), folder.display());
    page.result(format!("Wrote {} into {folder}.", counted(files.len(), "file")));
    page.text(Line::sentence("Edit or delete any of them", Hint::UseContent(folder.to_string())));
    let files = files.iter().map(|file| file.display().to_string());
    Report::new(page, object! { "files": files.collect::<Value>() })
}

/// An entry's own plain values, leaving out those that say nothing.
fn summary(record: &Record) -> String {
    let own = record
        .node
        .entries()
        .iter()
        .filter(|e| !["id", "name", "aliases", "source"].contains(&&*e.key));
    let values = own.filter_map(|entry| match entry.node.scalar()? {
        "0" | "no" | "false" => None,
        "yes" | "true" => Some(entry.written.to_string()),
        value => Some(format!("{}={}", entry.written, value.lines().next()?)),
    });
    values.collect::<Vec<_>>().join(", ")
}

fn flat(node: &Node) -> String {
    let nested =
        |node: &Node| node.scalar().map_or_else(|| format!("({})", flat(node)), str::to_owned);
    let parts: Vec<String> = match &node.value {
        document::Value::List(items) => items.iter().map(nested).collect(),
        document::Value::Table(entries) => {
            entries.iter().map(|e| format!("{}={}", e.written, nested(&e.node))).collect()
        }
        _ => return node.scalar().unwrap_or_default().to_owned(),
    };
    parts.join(", ")
}
