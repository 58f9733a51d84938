//! A deck as a table with a header: CSV, or cells pasted from a sheet.

use std::borrow::Cow;

use oddsmith_application::library::decks::DeckList;
use oddsmith_application::{Problems, Result, names};
use oddsmith_domain::deck::Section;

use super::card_line::{self, Reading};
use super::heading::Heading;
use super::list::{Listing, new_list, note};
use super::row;
use crate::files::TextFile;
use crate::files::table::{Row, Table};
use crate::number::GROUP_DIGITS;

// The headers of each column. Of two that a table has, the earlier is taken.
const NAME: [&str; 8] =
    ["card name", "name", "card", "cards", "product name", "nom", "carte", "nom de la carte"];
const PASSCODE: [&str; 6] = ["passcode", "password", "card id", "id", "serial number", "code"];
const COPIES: [&str; 19] = [
    "quantity",
    "qty",
    "count",
    "copies",
    "amount",
    "cardq",
    "card quantity",
    "card count",
    "total quantity",
    "quantity owned",
    "qty owned",
    "copies owned",
    "owned",
    "have",
    "quantite",
    "qte",
    "nombre",
    "exemplaires",
    "x",
];
const SECTION: [&str; 3] = ["section", "board", "zone"];
/// These hold the sections only if each of their cells names one.
const MAYBE_SECTION: [&str; 7] =
    ["deck", "deck type", "location", "part", "category", "type", "card type"];
/// The header is looked for among this many lines that are not empty.
const HEADER_SEARCH: usize = 30;
/// Far above a header or a name with its remarks.
const LONGEST_TEXT: usize = 1000;
/// Far above a table of the most cards, even with their texts. Rows take far more room than text.
pub(super) const MOST_BYTES: usize = 4 << 20;
/// As large as any text file may be.
const MOST_BYTES_OF_A_COLLECTION: usize = 16 << 20;
const MOST_FAULTS: usize = 20;
/// The most columns that the note on the unused ones names.
const COLUMNS_NAMED: usize = 20;

/// Where each thing is in a row.
struct Columns {
    name: Option<usize>,
    passcode: Option<usize>,
    copies: Option<usize>,
    section: Option<usize>,
}

/// Whether a cell is the header of the names or passcodes.
pub(super) fn is_card_header(cell: &str) -> bool {
    cell.len() <= LONGEST_TEXT && (is_one_of(&NAME, cell) || is_one_of(&PASSCODE, cell))
}

fn is_one_of(headers: &[&str], cell: &str) -> bool {
    let key = names::bare_key(cell);
    headers.iter().any(|header| names::bare_key(header) == key)
}

/// Reads a file that has a header of several columns.
pub(super) fn parse(file: &TextFile, listing: Listing) -> Option<Result<DeckList>> {
    let filled = file.text.lines().filter(|line| !line.trim().is_empty());
    filled.take(HEADER_SEARCH).any(is_header).then(|| parse_table(file, listing))
}

fn is_header(line: &str) -> bool {
    let is_header_with = |delimiter| {
        let cells = row::cells(line, delimiter);
        // "Card, 40" is a name, or a name and its count.
        let has_number = line.contains(|letter: char| letter.is_ascii_digit());
        let has_copies = cells.iter().any(|cell| is_one_of(&COPIES, cell));
        cells.len() > 1
            && (!has_number || has_copies)
            && cells.iter().any(|cell| is_card_header(cell))
    };
    line.len() <= LONGEST_TEXT && b",;\t|".iter().copied().any(is_header_with)
}

pub(super) fn most_bytes(listing: Listing) -> usize {
    if listing == Listing::Deck { MOST_BYTES } else { MOST_BYTES_OF_A_COLLECTION }
}

fn parse_table(file: &TextFile, listing: Listing) -> Result<DeckList> {
    if file.text.len() > most_bytes(listing) {
        let what = if listing == Listing::Deck { "deck" } else { "collection" };
        let most = most_bytes(listing) >> 20;
        let message = format!("a table of a {what} is past the limit of {most} MiB");
        return Err(file.problem(None, message).into());
    }
    let expected = [&NAME[..], &PASSCODE, &COPIES, &SECTION].concat();
    let mut table = Table::parse(file, &expected)?;
    table.keep_headings();
    let mut columns = Columns::of(&table);
    if listing == Listing::Collection {
        // Its "section" or "location" is a binder or a box.
        columns.section = None;
    }
    if columns.name.or(columns.passcode).is_none() {
        let message = "expected a column \"name\" or \"passcode\"";
        return Err(file.problem(table.header.line, message).into());
    }
    let mut list = new_list(file);
    let mut section = read_above_header(file, &table, &mut list);
    columns.note_unused(&table, &mut list);
    list.notes.extend(table.notes.iter().cloned());

    let mut problems = Problems::default();
    for row in &table.rows {
        if !row.cells.iter().any(|cell| cell.contains(char::is_alphanumeric)) {
            continue;
        }
        if let Some(heading) = heading_of(row) {
            section = heading.section_after(section);
            continue;
        }
        let used = [columns.name, columns.passcode, columns.copies, columns.section];
        let read = table.check_cells(file, row, used.into_iter().flatten()).and_then(|()| {
            let read = columns.read(row, table.header.cells.len());
            read.map_err(|cause| file.problem(row.line, cause).into())
        });
        match read {
            Ok((named, readings)) => {
                if columns.copies.is_some() && cell(row, columns.copies).is_empty() {
                    note(&mut list, row.line, "this row has no count, and is one copy".to_owned());
                }
                listing.push(&mut list, card_line::line(row.line, named.or(section), readings))?;
            }
            Err(error) => _ = problems.keep(listing.reject(&mut list, error)),
        }
        if problems.errors.len() >= MOST_FAULTS {
            break;
        }
    }
    problems.check()?;
    if list.lines.is_empty() && listing == Listing::Deck {
        note(&mut list, None, "no row names a card, so the deck is empty".to_owned());
    }
    Ok(list)
}

/// Notes the titles above the header, and returns the section that a heading there opens.
fn read_above_header(file: &TextFile, table: &Table, list: &mut DeckList) -> Option<Section> {
    let mut section = None;
    for (number, text) in (1..table.header.line).zip(file.text.lines()) {
        if let Some(heading) = Heading::of(text) {
            section = heading.section_after(section);
        } else if text.contains(char::is_alphanumeric) && !text.starts_with("sep=") {
            let text = names::shortened(text.trim());
            note(list, number, format!("\"{text}\" is above the header, and was not used"));
        }
    }
    section
}

/// A row that has only a heading, and perhaps its count.
fn heading_of(row: &Row) -> Option<Heading> {
    let mut words = row.cells.iter().filter(|cell| cell.contains(char::is_alphabetic));
    let numbers = row.cells.iter().filter(|cell| card_line::is_passcode(cell)).count();
    match (words.next(), words.next()) {
        // "main,1,7" is a card.
        (Some(only), None) if numbers == 0 => Heading::of(only),
        (Some(only), None) => Heading::of(only).filter(|&found| found == Heading::Aside),
        _ => None,
    }
}

impl Columns {
    fn of(table: &Table) -> Self {
        let place = |header: &&str| {
            let written = table.column(header)?;
            table.header.cells.iter().position(|cell| cell == written)
        };
        let holds_sections = |&column: &usize| {
            let rows = table.rows.iter().filter(|row| heading_of(row).is_none());
            let mut filled =
                rows.map(|row| cell(row, Some(column))).filter(|cell| !cell.is_empty());
            filled.all(|cell| Heading::of(cell).is_some())
        };
        let named_section = SECTION.iter().find_map(place);
        Self {
            name: NAME.iter().find_map(place),
            passcode: PASSCODE.iter().filter_map(place).find(|&column| {
                // "id" or "code" may as well be a set code, or the number of the row.
                let is_plain = names::bare_key(&table.header.cells[column]).starts_with("pass");
                is_plain || NAME.iter().find_map(place).is_none() || holds_passcodes(table, column)
            }),
            copies: COPIES.iter().find_map(place),
            section: named_section
                .or_else(|| MAYBE_SECTION.iter().filter_map(place).find(holds_sections)),
        }
    }

    fn note_unused(&self, table: &Table, list: &mut DeckList) {
        let used = [self.name, self.passcode, self.copies, self.section];
        let mut is_filled = vec![false; table.header.cells.len()];
        for row in &table.rows {
            for (filled, cell) in is_filled.iter_mut().zip(&row.cells) {
                *filled |= cell.contains(char::is_alphanumeric);
            }
        }
        let mut unused = Vec::new();
        for (place, header) in table.header.cells.iter().enumerate() {
            if is_filled[place] && !used.contains(&Some(place)) {
                unused.push(match header.as_str() {
                    "" => format!("column {}", place + 1),
                    header => format!("\"{}\"", names::shortened(header)),
                });
            }
        }
        if unused.is_empty() {
            return;
        }
        let mut message = format!("columns not used: {}", names::listed(&unused, COLUMNS_NAMED));
        if self.copies.is_none() {
            message += "; with no column \"quantity\", each row is one copy";
        }
        note(list, table.header.line, message);
    }

    /// The section that a row names, and its readings.
    fn read(&self, row: &Row, width: usize) -> Result<(Option<Section>, Vec<Reading>), String> {
        let expected = |what: &str, found: &str| {
            format!("expected {what}, found \"{}\"", names::shortened(found))
        };
        if let Some(extra) = row.cells.iter().skip(width).find(|cell| !cell.is_empty()) {
            let fault = expected(&format!("{width} columns"), extra);
            return Err(format!("{fault} past them; quote a name that holds the separator"));
        }
        let copies = match cell(row, self.copies) {
            "" => 1,
            count => count_of(count).ok_or_else(|| expected("a count", count))?,
        };
        let section = match cell(row, self.section) {
            "" => None,
            text => {
                let heading =
                    Heading::of(text).ok_or_else(|| expected("main, extra or side", text));
                heading?.section_after(None)
            }
        };
        let name = cell(row, self.name);
        if name.len() > LONGEST_TEXT {
            return Err(expected("a card's name", name));
        }
        let readings = match &*passcode_in(cell(row, self.passcode)) {
            "" if name.is_empty() => return Err("this row names no card".to_owned()),
            "" => card_line::card_readings(name, copies),
            passcode if card_line::is_passcode(passcode) => {
                vec![card_line::with_passcode(passcode, name, copies)]
            }
            other => return Err(expected("a passcode", other)),
        };
        Ok((section, readings))
    }
}

/// A count however a spreadsheet has formatted it, such as `2E+00`.
fn count_of(cell: &str) -> Option<u32> {
    let folded = names::fold(cell);
    let number = folded.parse::<f64>().ok().filter(|_| folded.contains('e'));
    card_line::count_in_cell(&number.map_or(folded, |number| number.to_string()))
}

/// A passcode without what a spreadsheet adds to a number, as in `53,129,443` or `53129443.0`.
pub(super) fn passcode_in(cell: &str) -> Cow<'_, str> {
    let cell = cell.trim_end_matches(".0");
    let groups: Vec<&str> = cell.split([',', '.', ' ', '\'', '\u{a0}', '\u{202f}']).collect();
    let is_in_thousands = groups.iter().all(|group| card_line::is_passcode(group))
        && groups[1..].iter().all(|group| group.len() == GROUP_DIGITS);
    if is_in_thousands { groups.concat().into() } else { cell.into() }
}

/// Whether a column holds only numbers, and not only the small ones that count rows.
fn holds_passcodes(table: &Table, column: usize) -> bool {
    let cells = table.rows.iter().map(|row| passcode_in(cell(row, Some(column))));
    let mut filled = cells.filter(|cell| cell.contains(char::is_alphanumeric));
    filled.clone().all(|cell| card_line::is_passcode(&cell))
        && filled.any(|cell| cell.len() >= card_line::PASSCODE_DIGITS)
}

fn cell(row: &Row, column: Option<usize>) -> &str {
    column.and_then(|column| row.cells.get(column)).map_or("", String::as_str)
}
