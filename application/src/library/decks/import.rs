//! Storing the deck that a file lists.

use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::deck::{Deck, Section};

use super::storage::{IfNameTaken, insert};
use crate::library::cards::{self, NameMatch};
use crate::library::model::{DeckRecord, ENGLISH};
use crate::library::{Actor, Library};
use crate::{Error, Problems, Result};

/// The most cards of an imported deck, legal or not.
pub const MAX_CARDS: usize = 2000;
/// A file is read no further than this many faults, since each unknown name costs a search of all
/// names for the nearest.
const MOST_FAULTS: usize = 20;

/// One line of a deck's file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Its number in the file.
    pub number: usize,
    /// Its section, if the file says.
    pub section: Option<Section>,
    /// A passcode or a name.
    pub card: String,
    /// Its copies.
    pub copies: u32,
}

/// A deck as its file gives it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeckList {
    /// What messages call the file.
    pub file: String,
    /// The name that it suggests.
    pub name: String,
    /// Its cards.
    pub lines: Vec<Line>,
}

impl Line {
    /// A line.
    pub fn new(number: usize, section: Option<Section>, card: &str, copies: u32) -> Self {
        Self { number, section, card: card.to_owned(), copies }
    }
}

/// Stores a file's deck whole, legal or not.
///
/// With `sort`, cards move to the section where they belong.
pub async fn import(
    library: &Library,
    actor: &Actor,
    list: &DeckList,
    name: Option<&str>,
    sort: bool,
) -> Result<DeckRecord> {
    let size: u64 = list.lines.iter().map(|line| u64::from(line.copies)).sum();
    if size > MAX_CARDS as u64 {
        let file = &list.file;
        return Err(Error::TooLarge(format!("{file} is past the limit of {MAX_CARDS} cards")));
    }
    let passcodes = passcode_of_each_line(library, list).await?;
    let cards = library.cards.cards(passcodes.clone(), ENGLISH.to_owned()).await?;

    let mut deck = Deck::default();
    for (line, passcode) in list.lines.iter().zip(passcodes) {
        let is_extra = cards.card(passcode).is_some_and(Card::is_extra);
        let usual_section = if is_extra { Section::Extra } else { Section::Main };
        let copies = std::iter::repeat_n(passcode, line.copies as usize);
        deck.section_mut(line.section.unwrap_or(usual_section)).extend(copies);
    }
    if sort {
        deck.sort_sections(&*cards);
    }

    let record = DeckRecord::new(actor.id, name.unwrap_or(&list.name), deck);
    let if_name_taken = if name.is_some() { IfNameTaken::Refuse } else { IfNameTaken::AddNumber };
    insert(library, record, if_name_taken).await
}

/// A number is taken as it is, even if the library lacks the card. A name has to be known.
async fn passcode_of_each_line(library: &Library, list: &DeckList) -> Result<Vec<Passcode>> {
    let mut problems = Problems::default();
    let mut passcodes = Vec::new();
    for line in &list.lines {
        let found = match line.card.parse() {
            Ok(number) => Ok(Passcode(number)),
            Err(_) => cards::resolve(library, &line.card, NameMatch::Whole).await,
        };
        match found {
            Ok(passcode) => passcodes.push(passcode),
            Err(error) => {
                for problem in error.into_problems() {
                    problems.error(problem.in_file(&list.file, line.number));
                }
            }
        }
        if problems.errors.len() == MOST_FAULTS {
            break;
        }
    }
    problems.check()?;
    Ok(passcodes)
}
