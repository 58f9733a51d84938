//! Finding content files, and telling which kind each holds.
//!
//! Users lay their folders out as they like, so a kind is taken from the name of a file or of a
//! folder around it. A folder may hold other files too. Those that could be meant as content, such
//! as a sheet or a table of no known kind, are noted, so that none is ignored in silence.

use std::fmt::Display;
use std::path::Path;
use std::sync::OnceLock;

use oddsmith_application::{Error, Problem, Problems, Result, names};
use walkdir::{DirEntry, WalkDir};

use super::built_in;
use super::kind::Kind;
use super::source::{DOCUMENT_EXTENSIONS, SCRIPT_EXTENSION, Source, split_by_kind};
use super::workbooks;
use crate::files::book::{Book, WORKBOOK_EXTENSIONS};
use crate::files::{Encoding, InputFile, TextFile};
use crate::oversight;

/// How deep a folder of content is searched.
const MOST_FOLDERS: usize = 8;
const TABLE_EXTENSIONS: [&str; 2] = ["csv", "tsv"];

/// The built-in sources of one kind.
pub(super) fn built_in(kind: Kind, problems: &mut Problems) -> &'static [Source] {
    type Parsed = (Vec<Source>, Vec<Problem>);
    static PARSED: [OnceLock<Parsed>; Kind::ALL.len()] = [const { OnceLock::new() }; _];
    let (sources, faults) = PARSED[kind as usize].get_or_init(|| {
        let mut problems = Problems::default();
        // What is kept for every request must not be cut short by the end of one.
        let sources = oversight::under(None, || parse_built_in(kind, &mut problems));
        (sources, problems.errors)
    });
    problems.errors.extend_from_slice(faults);
    sources
}

fn parse_built_in(kind: Kind, problems: &mut Problems) -> Vec<Source> {
    let mut sources = Vec::new();
    for file in built_in::files_of(kind) {
        let name = format!("{}{}", built_in::NAME_PREFIX, file.path().display());
        let text = TextFile::decode(&name, file.contents());
        let split = text.and_then(|text| split_by_kind(text, Some(kind)));
        sources.extend(problems.keep(split).unwrap_or_default());
    }
    sources
}

/// The sources of a folder or file on the disk.
pub(super) fn on_disk(
    root: &Path,
    encoding: Option<Encoding>,
    problems: &mut Problems,
) -> Vec<Source> {
    if let (path, Some(_)) = InputFile::split_path(root) {
        let book = InputFile::read(root).and_then(|file| file.book());
        return sources_of_book(&path, book, kind_on_disk(&path, 0), Reached::ByName, problems);
    }
    if !root.exists() {
        problems.error(about(root, "no such folder or file"));
        return Vec::new();
    }
    let earlier_faults = problems.errors.len();
    let mut sources = Vec::new();
    let mut workbooks = Vec::new();
    for entry in walk(root) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {
                if entry.depth() == MOST_FOLDERS {
                    let message = format!("not read, as it is {MOST_FOLDERS} folders deep");
                    problems.note(about(entry.path(), message));
                }
            }
            Ok(entry) if entry.depth() > 0 && is_named_as_workbook(entry.path()) => {
                workbooks.push(entry.into_path());
            }
            Ok(entry) => sources.extend(walked_file(&entry, encoding, problems)),
            Err(error) => problems.error(about(error.path().unwrap_or(root), &error)),
        }
    }
    let of_workbooks = workbooks.iter().map(|path| workbook_in_folder(path, &sources, problems));
    let of_workbooks: Vec<Source> = of_workbooks.flatten().collect();
    sources.extend(of_workbooks);
    if sources.is_empty() && problems.errors.len() == earlier_faults {
        let kinds = Kind::names().collect::<Vec<_>>().join(", ");
        let message = format!(
            "holds no content; name files, folders or sheets after a kind: {kinds}; \
             a script is a .{SCRIPT_EXTENSION} file"
        );
        problems.error(about(root, message));
    }
    sources
}

/// A folder or file, and all that can be seen in it.
pub(super) fn walk(root: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> + use<> {
    let walk = WalkDir::new(root).follow_links(true).max_depth(MOST_FOLDERS).sort_by_file_name();
    walk.into_iter().filter_entry(is_visible)
}

/// The sources of files that are named as they would be within a folder of content.
pub(super) fn in_memory(files: &[InputFile], problems: &mut Problems) -> Vec<Source> {
    let mut sources = Vec::new();
    for file in files {
        let path = Path::new(file.name());
        let kind = kind_of(path, MOST_FOLDERS);
        sources.extend(sources_of_book(path, file.book(), kind, Reached::ByName, problems));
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

fn walked_file(
    entry: &DirEntry,
    encoding: Option<Encoding>,
    problems: &mut Problems,
) -> Vec<Source> {
    let path = entry.path();
    let reached = if entry.depth() == 0 { Reached::ByName } else { Reached::InFolder };
    if reached == Reached::InFolder {
        let extension = extension(path);
        if extension == SCRIPT_EXTENSION {
            return script_in_folder(path, encoding, problems);
        }
        if !may_be_content(path, &extension) {
            return Vec::new();
        }
    }
    let book = InputFile::read(path).and_then(|file| file.with_encoding(encoding).book());
    sources_of_book(path, book, kind_on_disk(path, entry.depth()), reached, problems)
}

/// A workbook in a folder is never a fault. Where `texts` has a kind, it is taken for the export
/// of that sheet, and is read in its place.
fn workbook_in_folder(path: &Path, texts: &[Source], problems: &mut Problems) -> Vec<Source> {
    let book = match InputFile::read(path).and_then(|file| file.book()) {
        Ok(book) if book.is_workbook() => book,
        Ok(_) => {
            problems.note(about(path, "not read, as it is no workbook"));
            return Vec::new();
        }
        Err(error) => return passed_over(path, error, problems),
    };
    let mut sources = workbooks::optional_sources(&book);
    if sources.is_empty() {
        problems.note(about(path, format!("not read, as {}", workbooks::no_kind(&book))));
    } else if let Some(note) = workbooks::note_on_unused(&book, &sources) {
        problems.note(note);
    }
    sources.retain(|sheet| {
        let Some(text) = texts.iter().find(|text| text.kind == sheet.kind) else { return true };
        let message = format!("not read, as {} has the {}", text.file.name, sheet.kind.name());
        problems.note(sheet.file.problem(None, message));
        false
    });
    sources
}

fn passed_over(path: &Path, error: Error, problems: &mut Problems) -> Vec<Source> {
    for fault in error.into_problems() {
        problems.note(about(path, format!("not read: {}", fault.message)));
    }
    Vec::new()
}

/// What a workbook holds of each kind, or a file of text. If that is nothing, it says why.
fn sources_of_book(
    path: &Path,
    book: Result<Book>,
    kind: Option<Kind>,
    reached: Reached,
    problems: &mut Problems,
) -> Vec<Source> {
    let Some(book) = problems.keep(book) else { return Vec::new() };
    if !book.is_workbook() {
        return sources_of(path, Ok(book.tables()[0].clone()), kind, reached, problems);
    }
    let Some(sources) = problems.keep(workbooks::sources(&book, kind)) else { return Vec::new() };
    if !sources.is_empty() {
        if let Some(note) = workbooks::note_on_unused(&book, &sources) {
            problems.note(note);
        }
        return sources;
    }
    let unknown = workbooks::no_kind(&book);
    match reached {
        Reached::ByName => problems.error(about(path, unknown)),
        Reached::InFolder => problems.note(about(path, format!("not read, as {unknown}"))),
    }
    Vec::new()
}

fn is_named_as_workbook(path: &Path) -> bool {
    WORKBOOK_EXTENSIONS.contains(&extension(path).as_str())
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A file that is named alone, at depth 0, still takes its kind from the folder that it is in.
fn kind_on_disk(path: &Path, depth: usize) -> Option<Kind> {
    kind_of(&std::path::absolute(path).ok()?, depth.max(1))
}

/// A file that only has a script's extension must not hold up the content around it.
fn script_in_folder(
    path: &Path,
    encoding: Option<Encoding>,
    problems: &mut Problems,
) -> Vec<Source> {
    match TextFile::read_as(path, encoding) {
        Ok(file) => sources_of(path, Ok(file), None, Reached::InFolder, problems),
        Err(error) => passed_over(path, error, problems),
    }
}

fn may_be_content(path: &Path, extension: &str) -> bool {
    // Spreadsheets export tab-separated text as `.txt`.
    let is_exported = extension == "txt" && Kind::named(&stem(path)).is_some();
    is_exported || DOCUMENT_EXTENSIONS.contains(&extension) || TABLE_EXTENSIONS.contains(&extension)
}

/// What a file holds of each kind. If that is nothing, it says why.
fn sources_of(
    path: &Path,
    file: Result<TextFile>,
    kind: Option<Kind>,
    reached: Reached,
    problems: &mut Problems,
) -> Vec<Source> {
    const NAME_IT: &str = "name it or its folder after the kind, as in weapons.csv";
    if let Some(note) = file.as_ref().ok().and_then(TextFile::note) {
        problems.note(note);
    }
    let Some(mut sources) = problems.keep(file.and_then(|file| split_by_kind(file, kind))) else {
        return Vec::new();
    };
    for source in sources.iter_mut().filter(|it| it.kind.yields() && reached == Reached::InFolder) {
        source.is_optional = true;
    }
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
        // A folder of format 1 may hold a `beats.csv`, which is near only to a kind that it lacked.
        let is_newer = |kind: Kind| kind.yields() || kind == Kind::CardPlays;
        let near = names::nearest(
            &name,
            Kind::names().filter(|it| !Kind::named(it).is_some_and(is_newer)),
        )?;
        Some(names::unknown("kind", &name, [near]))
    })
}

fn about(path: &Path, message: impl Display) -> Problem {
    Problem::new(message).in_file(&path.display().to_string(), None)
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The kind of a file, by its name and by the nearest `folders` around it.
fn kind_of(path: &Path, folders: usize) -> Option<Kind> {
    let name = stem(path);
    // `armors/shields.csv` holds shields, but `equipment/shield.toml` is equipment.
    if let Some(kind) = Kind::named(&name)
        && name.eq_ignore_ascii_case(kind.name())
    {
        return Some(kind);
    }
    let mut around = path.ancestors().skip(1).take(folders);
    around.find_map(|folder| Kind::named(&stem(folder))).or_else(|| Kind::among_words(&name))
}
