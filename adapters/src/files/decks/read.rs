//! From files, folders and links to lists.

use std::path::{Path, PathBuf};

use oddsmith_application::library::decks::{DeckList, MAX_DECKS};
use oddsmith_application::{Code, Error, Problem, Problems, Result, names};
use walkdir::WalkDir;

use super::list::Listing;
use super::{json, lines, link, many, sheet, table, xml};
use crate::files::book::{Book, WORKBOOK_EXTENSIONS};
use crate::files::{Encoding, InputFile, TextFile};

/// The files of a folder that are taken for decks.
const EXTENSIONS: [&str; 6] = ["ydk", "ydke", "txt", "csv", "xml", "tsv"];
/// What files are called that describe a folder.
const ABOUT_THE_FOLDER: [&str; 4] = ["readme", "license", "index", "notes"];
/// The most files that the note on those that were passed over names.
const FILES_NAMED: usize = 8;
/// Far above a folder of decks with their pictures. It ends the walk of a whole disk.
const MOST_ENTRIES: usize = 50_000;
/// As many faults as are worth listing.
const MOST_FAULTS: usize = 50;
/// The text of all the files of one import: 16 KiB for each deck that it may hold.
const MOST_BYTES: usize = 32 << 20;
/// The lines of all those files, each as often as it can be read: 150 for each deck.
const MOST_LINES: usize = 300_000;

/// Reads a deck in any of the formats, which its content tells apart.
pub fn parse(file: &TextFile) -> Result<DeckList> {
    parse_as(file, Listing::Deck)
}

/// Reads a file as a table of lists, or else as a collection. It is public only for the fuzzer.
#[doc(hidden)]
pub fn parse_lists_or_collection(file: &InputFile) -> Result<Vec<DeckList>> {
    let book = file.book()?;
    many::parse(&book).unwrap_or_else(|| Ok(vec![parse_book_as(&book, Listing::Collection)?]))
}

fn parse_as(file: &TextFile, listing: Listing) -> Result<DeckList> {
    let text = file.text.trim_start();
    if text.is_empty() {
        return Err(file.problem(None, "the file is empty").into());
    }
    let mut list = if xml::is_xml(text) {
        xml::parse(file)?
    } else if text.starts_with('{') {
        json::parse(file, |text| parse_text(text, listing))?
    } else {
        parse_text(file, listing)?
    };
    list.notes.extend(file.note());
    Ok(list)
}

/// Like [`parse`], for a file that may be a workbook.
#[cfg(feature = "web")]
pub(crate) fn parse_book(book: &Book) -> Result<DeckList> {
    parse_book_as(book, Listing::Deck)
}

/// Like [`parse_book`], for a list of the cards that are owned.
#[cfg(feature = "web")]
pub(crate) fn parse_collection(book: &Book) -> Result<DeckList> {
    parse_book_as(book, Listing::Collection)
}

fn parse_book_as(book: &Book, listing: Listing) -> Result<DeckList> {
    if book.is_workbook() {
        sheet::parse(book, listing)
    } else {
        parse_as(&book.tables()[0], listing)
    }
}

fn parse_text(file: &TextFile, listing: Listing) -> Result<DeckList> {
    if lines::has_ydk_marker(file) {
        return lines::parse(file, listing);
    }
    let link_or_table = link::parse(file).or_else(|| table::parse(file, listing));
    link_or_table.unwrap_or_else(|| lines::parse(file, listing))
}

/// The sources, with each folder replaced by the decks in and below it, in the order of their
/// names. Faults, and a note on the other files, go to `problems`.
pub fn expand_folders(sources: &[PathBuf], problems: &mut Problems) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for source in sources {
        if source.is_dir() {
            let decks = decks_in(source, &mut problems.notes);
            paths.extend(problems.keep(decks).unwrap_or_default());
        } else {
            paths.push(source.clone());
        }
    }
    paths
}

/// The list of each file or link. Their faults go to `problems`.
///
/// Files are in `encoding`, if one is named and they are not plainly UTF-8 or UTF-16.
pub fn read_all(
    sources: &[PathBuf],
    encoding: Option<Encoding>,
    problems: &mut Problems,
) -> Vec<DeckList> {
    read_each(sources, encoding, Listing::Deck, |_| None, problems)
}

/// Like [`read_all`], where a file may also be a table with a deck in each row.
pub fn read_lists(
    sources: &[PathBuf],
    encoding: Option<Encoding>,
    problems: &mut Problems,
) -> Vec<DeckList> {
    read_each(sources, encoding, Listing::Deck, many::parse, problems)
}

/// Like [`read_all`], for the files of a collection. They may be far longer than a deck's, and
/// each list keeps its faulty rows, which are no faults of the file.
pub fn read_collection(
    sources: &[PathBuf],
    encoding: Option<Encoding>,
    problems: &mut Problems,
) -> Vec<DeckList> {
    read_each(sources, encoding, Listing::Collection, |_| None, problems)
}

/// `parse_many` gives the lists of a file that holds several, and `None` for any other.
fn read_each(
    sources: &[PathBuf],
    encoding: Option<Encoding>,
    listing: Listing,
    parse_many: fn(&Book) -> Option<Result<Vec<DeckList>>>,
    problems: &mut Problems,
) -> Vec<DeckList> {
    let too_large = |limit: String| {
        Problem::new(format!("an import is past the limit of {limit}")).with_code(Code::TooLarge)
    };
    if sources.len() > MAX_DECKS {
        problems.error(too_large(format!("{MAX_DECKS} decks")));
        return Vec::new();
    }
    let mut lists = Vec::new();
    let mut bytes = 0;
    let mut lines = 0;
    for source in sources {
        let found = match source.to_str() {
            Some(text) if link::is_link(text) => link::link(text).map(|list| vec![list]),
            _ => InputFile::read(source).and_then(|file| {
                let file = file.with_encoding(encoding);
                let book = file.book()?;
                bytes += if book.is_workbook() {
                    file.bytes().len()
                } else {
                    book.tables()[0].text.len()
                };
                parse_many(&book).unwrap_or_else(|| Ok(vec![parse_book_as(&book, listing)?]))
            }),
        };
        for list in problems.keep(found).unwrap_or_default() {
            lines += list.lines.len() + list.faulty_rows.len();
            if listing == Listing::Deck {
                lines += list.lines.iter().map(|line| line.other_readings.len()).sum::<usize>();
            }
            lists.push(list);
        }
        let is_too_large = bytes > MOST_BYTES || lines > MOST_LINES;
        if is_too_large {
            problems.error(too_large(format!("{} MiB or {MOST_LINES} lines", MOST_BYTES >> 20)));
        }
        if is_too_large || problems.errors.len() >= MOST_FAULTS {
            break;
        }
    }
    lists
}

fn decks_in(folder: &Path, notes: &mut Vec<Problem>) -> Result<Vec<PathBuf>> {
    let mut decks = Vec::new();
    let mut others = Vec::new();
    for path in files_in(folder)? {
        if is_deck(&path) {
            decks.push(path);
        } else {
            others.push(path.strip_prefix(folder).unwrap_or(&path).display().to_string());
        }
    }
    let name = folder.display().to_string();
    if decks.is_empty() {
        let message = format!("holds no deck; expected files named .{}", EXTENSIONS.join(", ."));
        return Err(Problem::new(message).in_file(&name, None).into());
    }
    if !others.is_empty() {
        let message = format!("passed over, as no decks: {}", names::listed(&others, FILES_NAMED));
        notes.push(Problem::new(message).in_file(&name, None).with_code(Code::Note));
    }
    Ok(decks)
}

/// Whether a file of a folder is meant as a deck. If it is, a fault in it stops the import.
fn is_deck(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    match extension(path).as_str() {
        "ydk" | "ydke" => true,
        // Beside a deck of its own name, it is what that deck was exported from.
        other if WORKBOOK_EXTENSIONS.contains(&other) => {
            !EXTENSIONS.iter().any(|exported| path.with_extension(exported).exists())
                && InputFile::read(path)
                    .and_then(|file| file.book())
                    .is_ok_and(|book| sheet::has_a_table_of_cards(&book))
        }
        other => EXTENSIONS.contains(&other) && !ABOUT_THE_FOLDER.contains(&stem.as_str()),
    }
}

/// Hidden files and folders are the system's, and are left out.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).sort_by_file_name();
    let visible = walk
        .into_iter()
        .filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let name = folder.display();
    let mut files = Vec::new();
    for (count, entry) in visible.enumerate() {
        if count == MOST_ENTRIES {
            return Err(Error::TooLarge(format!("{name} is past the limit of {count} files")));
        }
        let entry =
            entry.map_err(|error| Error::Unavailable(format!("cannot read {name}: {error}")))?;
        if entry.file_type().is_file() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
