//! Finding, inserting and changing a deck, as every use case of decks does.

mod wording;

use oddsmith_domain::card::Passcode;

use crate::library::model::{DeckRecord, ENGLISH, Saved};
use crate::library::naming::checked_name;
use crate::library::retry::{MOST_TRIES, too_busy};
use crate::library::{Actor, Cards, Library};
use crate::{Error, Result, names};

/// The most decks of a player. An administrator has no limit.
pub const QUOTA: usize = 500;
/// The highest number that is put after a name. It is only there so that the search ends.
const HIGHEST_NUMBER: usize = 100_000;

/// What is done with a new deck whose name another has.
#[derive(Clone, Copy)]
pub(crate) enum IfNameTaken {
    /// The player chose the name, and so hears that it is taken.
    Refuse,
    /// The name was only suggested, and becomes "Name 2", "Name 3" and so on.
    AddNumber,
}

/// The actor's deck of this name, with today's names in its conditions.
pub(crate) async fn find(library: &Library, actor: &Actor, name: &str) -> Result<DeckRecord> {
    if let Some(record) = library.decks.deck(actor.id, name.to_owned()).await? {
        return with_todays_names(library, record).await;
    }
    let decks = library.decks.decks(actor.id).await?;
    let known = decks.iter().map(|record| record.name.as_str());
    Err(Error::NotFound(names::unknown("deck", name, known)))
}

pub(super) async fn with_todays_names(
    library: &Library,
    mut record: DeckRecord,
) -> Result<DeckRecord> {
    wording::use_todays_names(library, &mut record).await?;
    Ok(record)
}

/// Stores a new deck, and gives it back with the name that it got.
pub(crate) async fn insert(
    library: &Library,
    actor: &Actor,
    mut record: DeckRecord,
    if_name_taken: IfNameTaken,
) -> Result<DeckRecord> {
    let name = checked_name("deck", &record.name)?;
    let last_number = match if_name_taken {
        IfNameTaken::Refuse => 1,
        IfNameTaken::AddNumber => HIGHEST_NUMBER,
    };
    for number in 1..=last_number {
        record.name = if number == 1 { name.clone() } else { format!("{name} {number}") };
        if library.decks.save_within(record.clone(), quota(actor)).await?.ok_or_else(full)?
            == Saved::Done
        {
            return Ok(record);
        }
    }
    Err(name_taken(&name))
}

/// The most decks that the actor may keep.
pub(super) fn quota(actor: &Actor) -> usize {
    if actor.is_admin() { usize::MAX } else { QUOTA }
}

pub(super) fn full() -> Error {
    Error::TooLarge(format!("a player keeps up to {QUOTA} decks; delete some first"))
}

/// Reads, edits and saves a deck, and starts again if another writer came between.
///
/// `edit` is given the deck's cards, and `other_card` with them.
pub(crate) async fn change(
    library: &Library,
    actor: &Actor,
    name: &str,
    other_card: Option<Passcode>,
    edit: impl FnMut(&mut DeckRecord, &Cards) -> Result<()>,
) -> Result<DeckRecord> {
    change_with(library, actor, name, other_card.as_slice(), edit).await
}

/// Like [`change`], with several other cards.
pub(super) async fn change_with(
    library: &Library,
    actor: &Actor,
    name: &str,
    other_cards: &[Passcode],
    mut edit: impl FnMut(&mut DeckRecord, &Cards) -> Result<()>,
) -> Result<DeckRecord> {
    for _ in 0..MOST_TRIES {
        let mut record = find(library, actor, name).await?;
        let passcodes = record.deck.all().chain(other_cards.iter().copied()).collect();
        let cards = library.cards.cards(passcodes, ENGLISH.to_owned()).await?;
        edit(&mut record, &cards)?;
        match library.decks.save(record.clone()).await? {
            Saved::Done => return Ok(record),
            Saved::NameTaken => return Err(name_taken(&record.name)),
            Saved::Stale => {}
        }
    }
    Err(too_busy())
}

pub(super) fn name_taken(name: &str) -> Error {
    Error::invalid(format!("there is already a deck called \"{name}\""))
}
