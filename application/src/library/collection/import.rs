//! Taking the cards that files list into a collection.

use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::Collection;

use super::change::{Size, change};
use crate::library::decks::{DeckList, count_copies};
use crate::library::{Actor, Cards, Library};
use crate::{Code, Error, Hint, Problem, Problems, Result, names};

/// The most rows of one import. There are about 40,000 printings of all cards.
pub const MAX_ROWS: usize = 200_000;
/// The most faulty rows that a refusal lists.
const FAULTS_LISTED: usize = 20;

/// What becomes of the copies that are in the collection already.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Merge {
    /// Each card gets the copies that the files list, unless it has more. So nothing is lost, and
    /// importing a file again changes nothing.
    #[default]
    AtLeast,
    /// The files list further copies, such as a purchase.
    Add,
    /// The files list all that is owned.
    Replace,
}

/// How files are imported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Import {
    /// What becomes of the copies that are there.
    pub merge: Merge,
    /// Whether to go on without faulty rows even where a second import could not make up for
    /// them. Under [`Merge::AtLeast`] it can, so they are always skipped.
    pub skip_bad_rows: bool,
}

/// What an import did. The counts are of different cards.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// What the files list.
    pub listed: Size,
    /// The cards that were not in the collection.
    pub added: usize,
    /// Those that have other copies than before.
    pub changed: usize,
    /// Those of the files that have the same copies as before.
    pub unchanged: usize,
    /// Those that are no longer in the collection.
    pub removed: usize,
    /// Those that were there, and whose listed copies were not counted on top.
    pub already_owned: usize,
    /// Those that kept more copies than the files list.
    pub kept_more: usize,
    /// The passcodes that were kept, though the library lacks them.
    pub unknown: Vec<Passcode>,
    /// Each row that was left out, and why.
    pub skipped: Vec<Problem>,
    /// What else the files held that was not used, or not as it was written.
    pub notes: Vec<Problem>,
    /// The whole collection now.
    pub size: Size,
}

/// Takes in the cards of some files. All the rows of a card add up, whatever their file, section,
/// printing or artwork.
pub async fn import(
    library: &Library,
    actor: &Actor,
    lists: &[DeckList],
    options: Import,
) -> Result<Imported> {
    if lists.iter().map(|list| list.lines.len()).sum::<usize>() > MAX_ROWS {
        return Err(Error::TooLarge(format!("an import is past the limit of {MAX_ROWS} rows")));
    }
    let (listed, Problems { errors: skipped, notes, .. }) = count_copies(library, lists).await?;
    if listed.is_empty() {
        return Err(refusal(&skipped, Problem::new("no row lists a copy of a card")));
    }
    if !skipped.is_empty() && options.merge != Merge::AtLeast && !options.skip_bad_rows {
        let faulty = format!("{} cannot be used", names::counted(skipped.len(), "row"));
        return Err(refusal(&skipped, Problem::new(faulty).with_hint(Hint::SkipBadRows)));
    }
    let passcodes: Vec<Passcode> = listed.entries().map(|(passcode, _)| passcode).collect();
    let edit = |collection: &mut Collection, cards: &Cards| {
        let mut imported = merge(collection, &listed.by_card(&**cards), options.merge);
        imported.unknown = passcodes.clone();
        imported.unknown.retain(|&passcode| cards.card(passcode).is_none());
        Ok(imported)
    };
    let (imported, size) = change(library, actor, &passcodes, edit).await?;
    let skipped = skipped.into_iter().map(|row| row.with_code(Code::Skipped)).collect();
    Ok(Imported { skipped, notes, size, ..imported })
}

fn merge(collection: &mut Collection, listed: &Collection, how: Merge) -> Imported {
    let mut imported = Imported { listed: Size::of(listed), ..Imported::default() };
    for (card, copies) in listed.entries() {
        let before = collection.under(card);
        let after = match how {
            Merge::AtLeast => before.max(copies),
            Merge::Add => before.saturating_add(copies),
            Merge::Replace => copies,
        };
        match before {
            0 => imported.added += 1,
            _ if after == before => imported.unchanged += 1,
            _ => imported.changed += 1,
        }
        if how == Merge::AtLeast {
            imported.already_owned += usize::from(before > 0);
            imported.kept_more += usize::from(before > copies);
        }
        collection.set(card, after);
    }
    if how == Merge::Replace {
        imported.removed = collection.entries().len() - listed.entries().len();
        collection.clone_from(listed);
    }
    imported
}

/// The first faulty rows, and then why nothing was imported.
fn refusal(skipped: &[Problem], reason: Problem) -> Error {
    let faults = skipped.iter().take(FAULTS_LISTED).cloned();
    Error::Invalid(faults.chain([reason]).collect())
}
