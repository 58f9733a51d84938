//! Splitting a file of content by kind.
//!
//! A table holds one kind. A document has one of three shapes: one entry, a list of entries, or a
//! list under the name of each kind (`[[weapons]]`, `[[armors]]`). Only the last says what it
//! holds; the others take their kind from the name of the file or its folder. A script is one
//! entry, whatever its file is called.

use oddsmith_application::{Result, names};

use super::kind::Kind;
use crate::files::TextFile;
use crate::files::document::{Entry, Node, Value};
use crate::files::table::MAX_ROWS;

/// The newest version of the content format.
const FORMAT: u32 = 1;
pub(super) const DOCUMENT_EXTENSIONS: [&str; 2] = ["toml", "json"];
pub(super) const SCRIPT_EXTENSION: &str = "odds";
/// The key under which the entry of a script has its text.
pub(crate) const SCRIPT_KEY: &str = "script";

/// What one file holds of one kind.
#[derive(Clone, Debug)]
pub(super) struct Source {
    pub(super) kind: Kind,
    pub(super) file: TextFile,
    /// The entries of a TOML or JSON file. A table is parsed later, when its columns are known.
    pub(super) nodes: Option<Vec<Node>>,
    /// Whether it is a sheet that only lay in a folder, and so may not be meant as content at all.
    pub(super) is_optional: bool,
}

/// Splits a file by kind. It gives nothing if neither `named_kind` nor the file says what it holds.
pub(super) fn split_by_kind(file: TextFile, named_kind: Option<Kind>) -> Result<Vec<Source>> {
    if file.extension() == SCRIPT_EXTENSION {
        return Ok(vec![source_of_script(&file)]);
    }
    if !DOCUMENT_EXTENSIONS.contains(&file.extension().as_str()) {
        return Ok(match named_kind {
            Some(kind) => vec![Source { kind, file, nodes: None, is_optional: false }],
            None => Vec::new(),
        });
    }
    let mut root = Node::parse(&file)?;
    take_format(&file, &mut root)?;
    if is_standalone(&root, named_kind) && root.get("name").is_none() {
        root.set("name", Node::text(&file.stem()));
    }
    let has_lists_by_kind = has_lists_by_kind(&root, named_kind);
    let nodes = match root.value {
        Value::Table(lists) if has_lists_by_kind => {
            return lists.into_iter().map(|list| source_of_list(&file, list)).collect();
        }
        Value::List(nodes) => nodes,
        _ => vec![root],
    };
    Ok(match named_kind {
        Some(kind) => vec![source_of_document(&file, kind, nodes)?],
        None => Vec::new(),
    })
}

/// Checks the version that a document states, and removes it, as it is no key of an entry.
fn take_format(file: &TextFile, root: &mut Node) -> Result<()> {
    let Some(format) = root.get("format") else { return Ok(()) };
    if format.node.scalar() != Some(&FORMAT.to_string()) {
        let message = format!("this release reads content format {FORMAT} only; upgrade oddsmith");
        return Err(file.problem(format.node.line, message).in_field("format").into());
    }
    if let Value::Table(entries) = &mut root.value {
        entries.retain(|entry| &*entry.key != "format");
    }
    Ok(())
}

/// Whether this is a scenario or a rule in a file of its own, which needs no name inside it.
fn is_standalone(root: &Node, named_kind: Option<Kind>) -> bool {
    match named_kind {
        Some(Kind::Scenarios) => root.get("ticks").is_some(),
        Some(Kind::Rules) => root.get("formula").is_some(),
        _ => false,
    }
}

/// In a file that is named after a kind, keys that name none are taken for misspelt ones.
fn has_lists_by_kind(root: &Node, named_kind: Option<Kind>) -> bool {
    let is_one_entry = root.get("name").or(root.get("id")).is_some();
    let entries = root.entries();
    !is_one_entry
        && entries.iter().all(|entry| matches!(entry.node.value, Value::List(_)))
        && (named_kind.is_some() || entries.iter().any(|entry| Kind::named(&entry.key).is_some()))
}

fn source_of_list(file: &TextFile, list: Entry) -> Result<Source> {
    match (Kind::named(&list.written), list.node.value) {
        (Some(kind), Value::List(nodes)) => source_of_document(file, kind, nodes),
        _ => {
            let message = names::unknown("kind", &list.written, Kind::names());
            Err(file.problem(list.node.line, message).into())
        }
    }
}

fn source_of_document(file: &TextFile, kind: Kind, nodes: Vec<Node>) -> Result<Source> {
    if nodes.len() > MAX_ROWS {
        return Err(file.problem(None, format!("past the limit of {MAX_ROWS} entries")).into());
    }
    // Only a scenario's text is needed again, as an example to edit.
    let text = if kind == Kind::Scenarios { file.text.as_str() } else { "" };
    Ok(Source {
        kind,
        file: TextFile::new(&file.name, text),
        nodes: Some(nodes),
        is_optional: false,
    })
}

/// A script is named after its file, and described by the comment that it starts with.
fn source_of_script(file: &TextFile) -> Source {
    let lines = file.text.trim_start().lines().map_while(|line| line.trim().strip_prefix('#'));
    let paragraph = lines.map(|line| line.trim_start_matches('#').trim());
    let description = paragraph.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");

    let mut node = Node { line: 1, value: Value::Table(Vec::new()) };
    node.set("name", Node::text(&file.stem()));
    if !description.is_empty() {
        node.set("description", Node::text(&description));
    }
    node.set(SCRIPT_KEY, Node::text(&file.text));
    Source {
        kind: Kind::Scripts,
        file: TextFile::new(&file.name, ""),
        nodes: Some(vec![node]),
        is_optional: false,
    }
}
