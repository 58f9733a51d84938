//! Finding content files, and telling which kind each holds.

use std::path::Path;

use oddsmith_application::{Problem, Problems, Result, names};
use walkdir::WalkDir;

use super::{BUILT_IN, Kind};
use crate::files::TextFile;
use crate::files::document::{Node, Value};

/// The newest version of the content format.
const FORMAT: u32 = 1;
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

pub(super) fn sources(root: &Path, problems: &mut Problems) -> Vec<Source> {
    let at = |path: &Path, message: String| {
        Problem::new(message).in_file(&path.display().to_string(), None)
    };
    if !root.exists() {
        problems.error(at(root, "no such folder or file".to_owned()));
        return Vec::new();
    }
    let (mut sources, faults) = (Vec::new(), problems.errors.len());
    // Editors and office suites leave hidden copies and lock files beside the real ones.
    let visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with(['.', '~'])
    };
    let walk = WalkDir::new(root).follow_links(true).max_depth(8).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(visible) {
        let entry = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry,
            Err(error) => {
                problems.error(at(error.path().unwrap_or(root), error.to_string()));
                continue;
            }
        };
        let (path, alone) = (entry.path(), entry.depth() == 0);
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let kind = kind_of(path, entry.depth());
        let extension = extension.as_str();
        if WORKBOOKS.contains(&extension) && !alone {
            problems.note(at(path, "not read; save the sheet as CSV".to_owned()));
            continue;
        }
        let known = DOCUMENTS.contains(&extension) || TABLES.contains(&extension);
        let exported = extension == "txt" && Kind::named(&stem(path)).is_some();
        if !(known || exported || alone) {
            continue;
        }
        match problems.keep(TextFile::read(path).and_then(|file| parse(file, kind))) {
            Some(found) if found.is_empty() && kind.is_some() => {
                problems.error(at(path, "holds no entry".to_owned()));
            }
            Some(found) if found.is_empty() => {
                let folder = path.parent().map(stem).unwrap_or_default();
                let near = [stem(path), folder]
                    .into_iter()
                    .find_map(|name| names::nearest(&name, Kind::names()).map(|near| (name, near)));
                let advice = "name it or its folder after the kind, as in weapons.csv";
                match near {
                    Some((name, near)) => {
                        problems.error(at(path, names::unknown("kind", &name, [near])))
                    }
                    None if alone => {
                        problems.error(at(path, format!("its kind is unknown; {advice}")))
                    }
                    None => problems
                        .note(at(path, format!("not read, as its kind is unknown; {advice}"))),
                }
            }
            found => sources.extend(found.into_iter().flatten()),
        }
    }
    if sources.is_empty() && problems.errors.len() == faults {
        let kinds = Kind::names().collect::<Vec<_>>().join(", ");
        problems.error(at(
            root,
            format!("holds no content; name files or folders after a kind: {kinds}"),
        ));
    }
    sources
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The kind named by a folder that holds the file, or else by one word of the file's name.
fn kind_of(path: &Path, depth: usize) -> Option<Kind> {
    let absolute = std::path::absolute(path).ok()?;
    let folders = absolute.ancestors().skip(1).take(depth.max(1));
    let by_folder = folders.into_iter().find_map(|folder| Kind::named(&stem(folder)));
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
