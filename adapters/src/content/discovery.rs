//! Finding content files, and telling which kind each holds.

use std::fmt::Display;
use std::path::Path;

use oddsmith_application::{Problem, Problems, Result, names};
use walkdir::{DirEntry, WalkDir};

use super::{BUILT_IN, Kind};
use crate::files::document::{Node, Value};
use crate::files::{InputFile, TextFile};

/// The newest version of the content format.
const FORMAT: u32 = 1;
/// How deep a folder of content is searched.
const MOST_FOLDERS: usize = 8;
const DOCUMENTS: [&str; 2] = ["toml", "json"];
const TABLES: [&str; 2] = ["csv", "tsv"];
const WORKBOOKS: [&str; 3] = ["xlsx", "xls", "ods"];

/// What one file holds of one kind.
#[derive(Debug)]
pub(super) struct Source {
    pub(super) kind: Kind,
    pub(super) file: TextFile,
    /// The entries of a TOML or JSON file. A table is parsed later, when its columns are known.
    pub(super) nodes: Option<Vec<Node>>,
}

pub(super) fn built_in(kind: Kind, problems: &mut Problems) -> Vec<Source> {
    let in_folder = BUILT_IN.get_dir(kind.name()).into_iter().flat_map(|folder| folder.files());
    let alone =
        BUILT_IN.files().filter(|file| file.path().file_stem() == Some(kind.name().as_ref()));
    let parsed = alone.chain(in_folder).map(|file| {
        let name = format!("built-in {}", file.path().display());
        parse(TextFile::decode(&name, file.contents())?, Some(kind))
    });
    parsed.filter_map(|sources| problems.keep(sources)).flatten().collect()
}

/// The sources of a folder or file on the disk.
pub(super) fn on_disk(root: &Path, problems: &mut Problems) -> Vec<Source> {
    if !root.exists() {
        problems.error(about(root, "no such folder or file"));
        return Vec::new();
    }
    let earlier_faults = problems.errors.len();
    let mut sources = Vec::new();
    let walk = WalkDir::new(root).follow_links(true).max_depth(MOST_FOLDERS).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(is_visible) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => sources.extend(walked_file(&entry, problems)),
            Err(error) => problems.error(about(error.path().unwrap_or(root), &error)),
        }
    }
    if sources.is_empty() && problems.errors.len() == earlier_faults {
        let kinds = Kind::names().collect::<Vec<_>>().join(", ");
        let message = format!("holds no content; name files or folders after a kind: {kinds}");
        problems.error(about(root, message));
    }
    sources
}

/// The sources of files that are named as they would be within a folder of content.
pub(super) fn in_memory(files: &[InputFile], problems: &mut Problems) -> Vec<Source> {
    let mut sources = Vec::new();
    for file in files {
        let path = Path::new(file.name());
        let kind = kind_of(path, MOST_FOLDERS);
        sources.extend(split(path, file.decode(), kind, Reached::ByName, problems));
    }
    sources
}

/// How a file came to be read. One that the user named must be content; a folder may hold others.
#[derive(Clone, Copy, PartialEq)]
enum Reached {
    ByName,
    InFolder,
}

/// Editors and office suites leave hidden copies and lock files beside the real ones.
fn is_visible(entry: &DirEntry) -> bool {
    entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with(['.', '~'])
}

fn walked_file(entry: &DirEntry, problems: &mut Problems) -> Vec<Source> {
    let path = entry.path();
    let reached = if entry.depth() == 0 { Reached::ByName } else { Reached::InFolder };
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let extension = extension.as_str();
    if reached == Reached::InFolder {
        if WORKBOOKS.contains(&extension) {
            problems.note(about(path, "not read; save the sheet as CSV"));
            return Vec::new();
        }
        // Spreadsheets export tab-separated text as `.txt`.
        let is_exported = extension == "txt" && Kind::named(&stem(path)).is_some();
        if !(DOCUMENTS.contains(&extension) || TABLES.contains(&extension) || is_exported) {
            return Vec::new();
        }
    }
    // A file that is named alone still takes its kind from the folder that it is in.
    let absolute = std::path::absolute(path).ok();
    let kind = absolute.and_then(|absolute| kind_of(&absolute, entry.depth().max(1)));
    split(path, TextFile::read(path), kind, reached, problems)
}

/// What a file holds of each kind. If that is nothing, it says why.
fn split(
    path: &Path,
    file: Result<TextFile>,
    kind: Option<Kind>,
    reached: Reached,
    problems: &mut Problems,
) -> Vec<Source> {
    const NAME_IT: &str = "name it or its folder after the kind, as in weapons.csv";
    let Some(sources) = problems.keep(file.and_then(|file| parse(file, kind))) else {
        return Vec::new();
    };
    if !sources.is_empty() {
        return sources;
    }
    if kind.is_some() {
        problems.error(about(path, "holds no entry"));
    } else if let Some(suggestion) = misspelt_kind(path) {
        problems.error(about(path, suggestion));
    } else if reached == Reached::ByName {
        problems.error(about(path, format!("its kind is unknown; {NAME_IT}")));
    } else {
        problems.note(about(path, format!("not read, as its kind is unknown; {NAME_IT}")));
    }
    Vec::new()
}

/// The message for a file or its folder whose name is nearly that of a kind.
fn misspelt_kind(path: &Path) -> Option<String> {
    let folder = path.parent().map(stem).unwrap_or_default();
    [stem(path), folder].into_iter().find_map(|name| {
        let near = names::nearest(&name, Kind::names())?;
        Some(names::unknown("kind", &name, [near]))
    })
}

fn about(path: &Path, message: impl Display) -> Problem {
    Problem::new(message).in_file(&path.display().to_string(), None)
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The kind named by one of the nearest `folders` around the file, or else by one word of its name.
fn kind_of(path: &Path, folders: usize) -> Option<Kind> {
    let mut around = path.ancestors().skip(1).take(folders);
    let by_folder = around.find_map(|folder| Kind::named(&stem(folder)));
    let name = stem(path);
    let mut by_word = name.split(|c: char| !c.is_alphabetic()).filter_map(Kind::named);
    // `equipment/shield.toml` is equipment, but `armors/shields.csv` holds shields.
    let plural = Kind::named(&name).filter(|kind| name.eq_ignore_ascii_case(kind.name()));
    plural
        .or(by_folder)
        .or_else(|| by_word.next().filter(|&first| by_word.all(|next| next == first)))
}

/// Splits a file by kind. It gives nothing if neither `kind` nor the file says what it holds.
pub(super) fn parse(file: TextFile, kind: Option<Kind>) -> Result<Vec<Source>> {
    if !DOCUMENTS.contains(&file.extension().as_str()) {
        return Ok(kind.map(|kind| Source { kind, file, nodes: None }).into_iter().collect());
    }
    let mut root = Node::parse(&file)?;
    if let Some(format) = root.get("format") {
        if format.node.scalar() != Some(&FORMAT.to_string()) {
            let message =
                format!("this release reads content format {FORMAT} only; upgrade oddsmith");
            return Err(file.problem(format.node.line, message).in_field("format").into());
        }
        if let Value::Table(entries) = &mut root.value {
            entries.retain(|entry| &*entry.key != "format");
        }
    }
    // Only a scenario's text is needed again, as an example to edit.
    let text = |kind| if kind == Kind::Scenarios { file.text.clone() } else { String::new() };
    let source = |kind, nodes| Source {
        kind,
        file: TextFile { name: file.name.clone(), text: text(kind) },
        nodes: Some(nodes),
    };
    // Scenarios and rules are also files of their own, which need no name.
    let stands_alone = [(Kind::Scenarios, "ticks"), (Kind::Rules, "formula")]
        .iter()
        .any(|&(own, key)| kind == Some(own) && root.get(key).is_some());
    if stands_alone && root.get("name").is_none() {
        root.set("name", Node::text(&stem(Path::new(&file.name))));
    }
    let is_entry = root.get("name").or(root.get("id")).is_some();
    let all_lists = root.entries().iter().all(|entry| matches!(entry.node.value, Value::List(_)));
    let names_a_kind = root.entries().iter().any(|entry| Kind::named(&entry.key).is_some());
    match root.value {
        Value::List(nodes) => Ok(kind.map(|kind| source(kind, nodes)).into_iter().collect()),
        Value::Table(entries) if !is_entry && all_lists && (names_a_kind || kind.is_some()) => {
            let by_kind =
                entries.into_iter().map(|entry| match (entry.written.parse(), entry.node.value) {
                    (Ok(kind), Value::List(nodes)) => Ok(source(kind, nodes)),
                    _ => Err(file
                        .problem(
                            entry.node.line,
                            names::unknown("kind", &entry.written, Kind::names()),
                        )
                        .into()),
                });
            by_kind.collect()
        }
        _ => Ok(kind.map(|kind| source(kind, vec![root])).into_iter().collect()),
    }
}
