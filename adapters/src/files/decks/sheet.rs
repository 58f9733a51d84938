//! A deck in a sheet of a workbook: a table, or a list as it would be pasted.

use oddsmith_application::Result;
use oddsmith_application::library::decks::DeckList;

use super::list::Listing;
use super::{lines, table};
use crate::files::TextFile;
use crate::files::book::Book;

/// What the sheet of a deck may be called, among several.
const SHEET_NAMES: [&str; 2] = ["deck", "decklist"];
const COLLECTION_SHEET_NAMES: [&str; 4] = ["collection", "inventory", "binder", "cards"];

pub(super) fn parse(book: &Book, listing: Listing) -> Result<DeckList> {
    let (sheet, note) = match listing {
        Listing::Deck => book.take_one("the deck", &SHEET_NAMES)?,
        Listing::Collection => book.take_one("the collection", &COLLECTION_SHEET_NAMES)?,
    };
    let sheet = sheet.with_copied_text(table::most_bytes(listing))?;
    let mut list = table::parse(&sheet, listing).unwrap_or_else(|| parse_list(&sheet, listing))?;
    if book.picked().is_some() {
        list.name = sheet.table_name();
    }
    list.notes.extend(note);
    Ok(list)
}

/// Whether it plainly holds a deck. A folder of decks may hold other workbooks too.
pub(super) fn has_a_table_of_cards(book: &Book) -> bool {
    let sheet = book.one("the deck", &SHEET_NAMES);
    let sheet = sheet.and_then(|sheet| sheet.with_copied_text(table::most_bytes(Listing::Deck)));
    sheet.is_ok_and(|sheet| table::parse(&sheet, Listing::Deck).is_some_and(|list| list.is_ok()))
}

/// Without a header, every cell is read.
fn parse_list(sheet: &TextFile, listing: Listing) -> Result<DeckList> {
    match sheet.grid().and_then(|grid| grid.first_flaw()) {
        Some((place, flaw)) => Err(sheet.cell_problem(place, flaw).into()),
        None => lines::parse(sheet, listing),
    }
}
