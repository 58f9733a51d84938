//! Storing the decks that files list.

use std::collections::{BTreeSet, HashMap};

use super::identify::Identifier;
use super::list::DeckList;
use super::plan_limits::plans_of;
use super::storage::{IfNameTaken, insert};
use super::view::{DeckView, with_cards};
use crate::library::banlists::{self, FormatChoice};
use crate::library::model::{DeckRecord, ENGLISH, KeptFormat};
use crate::library::naming::checked_name;
use crate::library::{Actor, Library};
use crate::{Code, Error, Problem, Result, names};

/// The most decks of one import.
pub const MAX_DECKS: usize = 2000;
/// The most cards of all its decks: as many as that many of the largest legal decks have.
const MOST_CARDS: usize = 90 * MAX_DECKS;
/// The most replaced passcodes that a note names.
const PASSCODES_NAMED: usize = 3;

/// How decks are imported.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImportOptions {
    /// The name of a single deck, in the place of the one that its list suggests.
    pub name: Option<String>,
    /// Whether cards move to the section where they belong.
    pub sort: bool,
    /// The format for each deck to keep, which is laid over any that its list has.
    pub format: FormatChoice,
}

/// What an import stored.
#[non_exhaustive]
pub struct Imported {
    /// A deck for each list.
    pub decks: Vec<DeckView>,
    /// What the lists held that was not used, or not as it was written.
    pub notes: Vec<Problem>,
}

/// Stores a file's deck whole, legal or not. [`import_all`] also says what it did not use.
///
/// With `sort`, cards move to the section where they belong.
pub async fn import(
    library: &Library,
    actor: &Actor,
    list: &DeckList,
    name: Option<&str>,
    sort: bool,
) -> Result<DeckRecord> {
    let lists = std::slice::from_ref(list);
    let options = ImportOptions { name: name.map(str::to_owned), sort, ..ImportOptions::default() };
    let mut imported = import_all(library, actor, lists, &options, ENGLISH).await?;
    Ok(imported.decks.remove(0).record)
}

/// Stores the deck of every list, or of none. Their cards come back named in `language`.
pub async fn import_all(
    library: &Library,
    actor: &Actor,
    lists: &[DeckList],
    options: &ImportOptions,
    language: &str,
) -> Result<Imported> {
    let ImportOptions { name, sort, format } = options;
    if lists.len() > MAX_DECKS {
        return Err(Error::TooLarge(format!("an import is past the limit of {MAX_DECKS} decks")));
    }
    if name.is_some() && lists.len() > 1 {
        let count = lists.len();
        return Err(Error::invalid(format!("one name was given for {count} decks; leave it out")));
    }
    let chosen = banlists::to_keep(library, &KeptFormat::default(), format).await?;
    let mut identifier = Identifier::new(library);
    let mut decks = Vec::new();
    let mut cards_in_all = 0;
    for list in lists {
        let deck = identifier.deck(list, *sort).await?;
        cards_in_all += deck.all().count();
        if cards_in_all > MOST_CARDS {
            let message = format!("an import is past the limit of {MOST_CARDS} cards in all");
            return Err(Error::TooLarge(message));
        }
        let checked = match name {
            Some(name) => checked_name("deck", name),
            None => checked_name("deck", &list.name).map_err(|error| list.blamed(error)),
        };
        let problems = &mut identifier.problems;
        if let (Some(name), Some(plans)) = (problems.keep(checked), problems.keep(plans_of(list))) {
            let mut record = DeckRecord::new(actor.id, &name, deck);
            (record.format, record.plans) = (chosen.clone(), plans);
            if list.format != KeptFormat::default() {
                let blamed = |error| list.blamed(error);
                record.format =
                    banlists::to_keep(library, &list.format, format).await.map_err(blamed)?;
                let note = banlists::adopt(library, &mut record.format).await.map_err(blamed)?;
                problems.notes.extend(note.map(|note| note.in_file(&list.file, None)));
            }
            let mut view = with_cards(library, record, language).await?;
            let note = use_released_passcodes(&mut view).map(|note| note.in_file(&list.file, None));
            identifier.problems.notes.extend(note);
            decks.push(view);
        }
    }
    let mut problems = identifier.problems;
    problems.check()?;

    let if_name_taken = if name.is_some() { IfNameTaken::Refuse } else { IfNameTaken::AddNumber };
    let wanted: Vec<String> = decks.iter().map(|view| view.record.name.clone()).collect();
    insert_all(library, actor, &mut decks, if_name_taken).await?;
    // A single deck is shown under its name, but in a table of many a new one would be missed.
    for ((view, wanted), list) in decks.iter().zip(wanted).zip(lists) {
        if lists.len() > 1 && view.record.name != wanted {
            let message = format!("\"{wanted}\" was taken, so this is \"{}\"", view.record.name);
            let note = Problem::new(message).in_file(&list.file, None);
            problems.notes.push(note.with_code(Code::Note));
        }
    }
    Ok(Imported { decks, notes: problems.notes })
}

/// Replaces each passcode from before a card's release by its printed one, as EDOPro does, and says
/// which cards those were.
fn use_released_passcodes(view: &mut DeckView) -> Option<Problem> {
    let deck = &mut view.record.deck;
    let mut replaced = BTreeSet::new();
    for passcode in [&mut deck.main, &mut deck.extra, &mut deck.side].into_iter().flatten() {
        if let Some(card) = view.cards.card(*passcode)
            && passcode.is_provisional()
            && card.id.is_printed()
        {
            replaced.insert(format!("{passcode} is now {} ({})", card.id, card.name));
            *passcode = card.id;
        }
    }
    let listed = names::listed(&Vec::from_iter(&replaced), PASSCODES_NAMED);
    let note = Problem::new(format!("passcodes from before a release were replaced: {listed}"));
    (!replaced.is_empty()).then(|| note.with_code(Code::Note))
}

/// Stores decks, which get their final names. If the store fails, those before are taken out again.
async fn insert_all(
    library: &Library,
    actor: &Actor,
    decks: &mut [DeckView],
    if_name_taken: IfNameTaken,
) -> Result<()> {
    // Numbering the decks that share a name here spares each a try of all the numbers before it.
    let mut uses: HashMap<String, usize> = HashMap::new();
    for place in 0..decks.len() {
        let mut record = decks[place].record.clone();
        let used = uses.entry(names::key(&record.name)).or_default();
        *used += 1;
        if *used > 1 {
            record.name += &format!(" {used}");
        }
        match insert(library, actor, record, if_name_taken).await {
            Ok(stored) => decks[place].record = stored,
            Err(error) => {
                take_out(library, actor, &decks[..place]).await?;
                return Err(error);
            }
        }
    }
    Ok(())
}

async fn take_out(library: &Library, actor: &Actor, decks: &[DeckView]) -> Result<()> {
    for view in decks {
        let stored = library.decks.deck(actor.id, view.record.name.clone()).await?;
        if let Some(id) = stored.and_then(|record| record.id) {
            library.decks.delete(id).await?;
        }
    }
    Ok(())
}
