//! What every reader does to the list that it fills.

use oddsmith_application::library::collection::MAX_ROWS;
use oddsmith_application::library::decks::{DeckList, Line, MAX_CARDS};
use oddsmith_application::{Code, Error, Problem, Result};

use crate::files::TextFile;

/// A file of another format can earn a note on every line, and the first few say enough.
const MOST_NOTES: usize = 20;

/// What a file is read as.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Listing {
    Deck,
    /// It is far longer, has any number of copies and no sections, and may have faulty rows.
    Collection,
}

impl Listing {
    /// Adds a line, unless the list is too long already.
    pub(super) fn push(self, list: &mut DeckList, line: Line) -> Result<()> {
        let (most, what) = match self {
            Self::Deck => (MAX_CARDS, "cards"),
            Self::Collection => (MAX_ROWS, "rows"),
        };
        if list.lines.len() == most {
            let file = &list.file;
            return Err(Error::TooLarge(format!("{file} is past the limit of {most} {what}")));
        }
        list.lines.push(line);
        Ok(())
    }

    /// A faulty row stops a deck. A collection keeps it, for the import to judge.
    pub(super) fn reject(self, list: &mut DeckList, fault: Error) -> Result<()> {
        if self == Self::Deck {
            return Err(fault);
        }
        let first = fault.into_problems().into_iter().take(1);
        list.faulty_rows.extend(first);
        Ok(())
    }
}

pub(super) fn new_list(file: &TextFile) -> DeckList {
    let mut list = DeckList::default();
    list.file = file.name.clone();
    list.name = file.stem();
    list
}

/// Adds a line of a format that only decks are written in.
pub(super) fn push(list: &mut DeckList, line: Line) -> Result<()> {
    Listing::Deck.push(list, line)
}

pub(super) fn note(list: &mut DeckList, line: impl Into<Option<usize>>, message: String) {
    let note = match list.notes.len() {
        ..MOST_NOTES => Problem::new(message).in_file(&list.file, line),
        MOST_NOTES => Problem::new("there is more that was not used").in_file(&list.file, None),
        _ => return,
    };
    list.notes.push(note.with_code(Code::Note));
}
