//! A line that may be a row of a table without a header, whose cells are told by what they hold.

use oddsmith_domain::deck::MAX_COPIES;

use super::card_line::{
    COUNT_DIGITS, Counts, MOST_READINGS, PASSCODE_DIGITS, Reading, card_readings, count_in_cell,
    is_passcode, large_counts, named, passcode_in_brackets, plain_readings, with_passcode,
};
use super::heading::Heading;
use super::list::Listing;

const BULLETS: [&str; 5] = ["- ", "* ", "• ", "· ", "+ "];
/// A card's name is looked for in this many cells of words.
const CELLS_TRIED: usize = 4;

/// Every reading of a line of text, or why it has none.
pub(super) fn readings(
    text: &str,
    counts: Counts,
    listing: Listing,
) -> Result<Vec<Reading>, &'static str> {
    let text = BULLETS.iter().find_map(|bullet| text.strip_prefix(bullet)).unwrap_or(text).trim();
    let mut all = Vec::new();
    if text.contains('\t') {
        all = cell_readings(&cells(text, b'\t'), true)?;
    } else if passcode_in_brackets(text).is_none() {
        for delimiter in *b",;|" {
            all.extend(cell_readings(&cells(text, delimiter), false).unwrap_or_default());
        }
    }
    if all.is_empty() || !text.contains('\t') {
        all.extend(plain_readings(&text.replace('\t', " "), counts));
    }
    if listing == Listing::Collection {
        let spaced = text.replace('\t', " ");
        let large = large_counts(&spaced).flat_map(|(card, copies)| card_readings(card, copies));
        // In a cell of its own, the number would otherwise be taken for a passcode beside the name.
        let has_own_cell =
            |cell: &str| large_counts(text).any(|(_, copies)| cell.trim() == copies.to_string());
        let place = if text.split(['\t', ',', ';', '|']).any(has_own_cell) { 0 } else { all.len() };
        all.splice(place..place, large);
    }
    Ok(all)
}

/// The filled cells of a row.
pub(super) fn cells(text: &str, delimiter: u8) -> Vec<String> {
    // Building a reader costs far more than a line does.
    if !text.contains('"') || !text.as_bytes().contains(&delimiter) {
        let parts = text.split(char::from(delimiter)).map(str::trim);
        return parts.filter(|cell| !cell.is_empty()).map(str::to_owned).collect();
    }
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).delimiter(delimiter).trim(csv::Trim::All);
    let record = builder.from_reader(text.as_bytes()).into_records().next().and_then(Result::ok);
    record.iter().flatten().filter(|cell| !cell.is_empty()).map(str::to_owned).collect()
}

/// The readings of a row of cells.
///
/// Unless the row `is_certain`, as tabs make it, it needs a number to be one: a comma may as well
/// be part of a name.
fn cell_readings(cells: &[String], is_certain: bool) -> Result<Vec<Reading>, &'static str> {
    let mut counts = Vec::new();
    let mut passcode = None;
    let mut section = None;
    let mut words = Vec::new();
    for cell in cells {
        // After a comma, a number that is too high for a count may be the end of a name.
        let ends_a_name = !is_certain
            && !words.is_empty()
            && cell.len() < PASSCODE_DIGITS
            && cell.parse().is_ok_and(|number: u32| number > MAX_COPIES);
        if ends_a_name {
            words.push(cell.as_str());
        } else if is_passcode(cell) && cell.len() > COUNT_DIGITS {
            if passcode.replace(cell).is_some() {
                return Err(
                    "this row has several passcodes; give each card a row, or add a header",
                );
            }
        } else if let Some(count) = count_in_cell(cell) {
            counts.push((cell.as_str(), count));
        } else if let Some(Heading::Section(named)) = Heading::of(cell) {
            section = Some(named);
        } else {
            words.push(cell.as_str());
        }
    }
    let has_card = passcode.is_some() || !words.is_empty();
    let mut all = match counts[..] {
        _ if cells.len() < 2 => Vec::new(),
        [] if !is_certain && passcode.is_none() && section.is_none() => Vec::new(),
        [] => row_readings(passcode, &words, None),
        [(_, copies)] if has_card => row_readings(passcode, &words, Some(copies)),
        // One of the two is the card called "7", or a very short passcode.
        [(first, first_count), (second, second_count)] if !has_card => {
            [named(second, first_count, ""), named(first, second_count, "")].concat()
        }
        [_, _, ..] => {
            return Err("this row has several counts; give each card a row, or add a header");
        }
        _ => Vec::new(),
    };
    for reading in &mut all {
        reading.section = section;
    }
    Ok(all)
}

/// The name is in the first cells of words, which an unquoted comma may have parted, or else in
/// any one of them. The others are remarks.
fn row_readings(passcode: Option<&String>, words: &[&str], copies: Option<u32>) -> Vec<Reading> {
    let starts = (1..=words.len().min(CELLS_TRIED)).rev().map(|end| 0..end);
    let later = (1..words.len().min(CELLS_TRIED)).map(|place| place..place + 1);
    let mut all = Vec::new();
    if let Some(passcode) = passcode {
        let name = words.first().copied().unwrap_or_default();
        all = match copies {
            Some(copies) => vec![with_passcode(passcode, name, copies)],
            None => plain_readings(&format!("{name} [{passcode}]"), Counts::Before),
        };
        for reading in &mut all {
            reading.remark = words.get(1..).unwrap_or_default().join(", ");
        }
        return all;
    }
    for places in starts.chain(later) {
        if all.len() >= MOST_READINGS {
            break;
        }
        let card = words[places.clone()].join(", ");
        let others = [&words[..places.start], &words[places.end..]].concat().join(", ");
        let readings = match copies {
            Some(copies) => card_readings(&card, copies),
            None => plain_readings(&card, Counts::Before),
        };
        for mut reading in readings {
            reading.remark = format!("{} {others}", reading.remark).trim().to_owned();
            all.push(reading);
        }
    }
    all
}
