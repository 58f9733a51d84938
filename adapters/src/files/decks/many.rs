//! A table of many decks: one to a row, with a column of passcodes for each section.

use oddsmith_application::library::decks::{DeckList, Line};
use oddsmith_application::library::lists::MAX_LISTS;
use oddsmith_application::{Error, Problems, Result, names};
use oddsmith_domain::deck::Section;

use super::list::{new_list, note, push};
use super::table::{MOST_BYTES, passcode_in};
use crate::files::TextFile;
use crate::files::book::Book;
use crate::number::GROUP_DIGITS;

/// Spreadsheets save the table with any of these, and no cell of passcodes holds one.
const SEPARATORS: [u8; 3] = *b"\t,;";
/// A table without a header is known by a first cell with so many passcodes.
const PASSCODES_WITHOUT_A_HEADER: usize = 10;
/// The header is looked for among so many rows, as a title may stand above it.
const ROWS_FOR_A_HEADER: usize = 10;
/// As many faulty rows as are worth listing.
const MOST_FAULTS: usize = 20;

/// What a column holds.
#[derive(Clone, PartialEq)]
enum Column {
    Cards(Section),
    Name,
    Unused(String),
}

/// The deck of each row, or `None` if the file is no such table.
pub(super) fn parse(book: &Book) -> Option<Result<Vec<DeckList>>> {
    let file = book.only()?.with_copied_text(MOST_BYTES).ok()?;
    SEPARATORS.into_iter().find_map(|separator| {
        let first: Vec<_> = rows(&file, separator).take(ROWS_FOR_A_HEADER).collect();
        let headed =
            first.iter().enumerate().find_map(|(place, row)| Some((place, header(&row.1)?)));
        let (titles, skipped, columns) = match headed {
            Some((place, columns)) => (&first[..place], place + 1, columns),
            None if starts_without_a_header(&first.first()?.1) => {
                (&first[..0], 0, Section::ALL.iter().copied().map(Column::Cards).collect())
            }
            None => return None,
        };
        Some(decks(&file, &columns, rows(&file, separator).skip(skipped)).map(|mut lists| {
            for (line, cells) in titles {
                let title = names::shortened(cells.join(" ").trim());
                note(
                    &mut lists[0],
                    *line,
                    format!("\"{title}\" is above the header, and was not used"),
                );
            }
            lists
        }))
    })
}

/// The rows that are not empty, each with the number of its line.
fn rows(file: &TextFile, separator: u8) -> impl Iterator<Item = (usize, Vec<String>)> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator).trim(csv::Trim::All);
    // Text in memory with rows of any length is always read.
    let records = reader.from_reader(file.text.as_bytes()).into_records().flatten();
    records.filter(|record| record.iter().any(|cell| !cell.is_empty())).map(|record| {
        // The position is where reading began, which is before any empty lines.
        let start = record.position().map_or((0, 1), |it| (it.byte() as usize, it.line() as usize));
        let empty_lines = file.text[start.0..].bytes().take_while(|&byte| byte == b'\n').count();
        (start.1 + empty_lines, record.iter().map(str::to_owned).collect())
    })
}

/// The columns that a row names, if they are the Main Deck and at least one other section.
fn header(cells: &[String]) -> Option<Vec<Column>> {
    let column = |cell: &String| {
        let key = names::bare_key(cell);
        let section = Section::ALL.iter().find(|it| key.trim_end_matches("deck") == it.id());
        match (section, key.as_str()) {
            (Some(&section), _) => Column::Cards(section),
            (None, "name" | "deck" | "deckname") => Column::Name,
            (None, _) => Column::Unused(cell.clone()),
        }
    };
    let columns: Vec<Column> = cells.iter().map(column).collect();
    let has = |section| columns.contains(&Column::Cards(section));
    (has(Section::Main) && (has(Section::Extra) || has(Section::Side))).then_some(columns)
}

fn starts_without_a_header(cells: &[String]) -> bool {
    let mut words = cells[0].split(' ');
    cells.len() > 1
        && words.clone().count() >= PASSCODES_WITHOUT_A_HEADER
        && words.all(|word| word.parse::<u32>().is_ok())
}

/// The lists of the rows, of which there is at least one.
fn decks(
    file: &TextFile,
    columns: &[Column],
    rows: impl Iterator<Item = (usize, Vec<String>)>,
) -> Result<Vec<DeckList>> {
    let mut problems = Problems::default();
    let mut lists = Vec::new();
    let mut totals = Vec::new();
    for (line, cells) in rows {
        if matches!(names::bare_key(&cells[0]).as_str(), "total" | "totals") {
            totals.push(line);
            continue;
        }
        if lists.len() == MAX_LISTS {
            let message = format!("{} is past the limit of {MAX_LISTS} lists", file.name);
            return Err(Error::TooLarge(message));
        }
        lists.extend(problems.keep(deck(file, columns, line, &cells)));
        if problems.errors.len() >= MOST_FAULTS {
            break;
        }
    }
    problems.check()?;
    let Some(first) = lists.first_mut() else {
        return Err(file.problem(None, "the table has a header and no list").into());
    };
    first.notes.extend(file.note());
    for line in totals {
        note(first, line, "the row of totals was not used".to_owned());
    }
    for column in columns {
        if let Column::Unused(title) = column
            && !title.is_empty()
        {
            note(first, None, format!("the column \"{}\" was not used", names::shortened(title)));
        }
    }
    Ok(lists)
}

fn deck(file: &TextFile, columns: &[Column], line: usize, cells: &[String]) -> Result<DeckList> {
    let mut list = new_list(file);
    list.name = format!("{} {line}", list.name);
    for (place, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
        let fault = |message: String| Error::from(file.problem(line, message));
        match columns.get(place) {
            Some(&Column::Cards(section)) => {
                // A spreadsheet takes the cell of a single card for a number.
                let is_several = cell.find(' ').is_some_and(|end| end > GROUP_DIGITS);
                let cell = if is_several { cell.into() } else { passcode_in(cell) };
                for word in cell.split_whitespace() {
                    if word.parse::<u32>().is_err() {
                        let (word, section) = (names::shortened(word), section.name());
                        return Err(fault(format!(
                            "\"{word}\" in the {section} is no passcode; expected one for each \
                             copy, with spaces between"
                        )));
                    }
                    push(&mut list, Line::new(line, Some(section), word, 1))?;
                }
            }
            Some(Column::Name) => list.name = names::shortened(cell),
            Some(Column::Unused(title)) if !title.is_empty() => {}
            _ => return Err(fault(format!("cell {} is in no column of the table", place + 1))),
        }
    }
    Ok(list)
}
