//! Finding the cards of lists that are not to be stored as decks.

use std::slice;

use oddsmith_domain::deck::Deck;

use super::identify::Identifier;
use super::list::DeckList;
use super::plan_limits::plans_of;
use super::storage::find;
use crate::library::model::DeckRecord;
use crate::library::{Actor, Library};
use crate::{Problem, Result};

/// A deck to look at and not to change, which does not have to be stored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeckSource {
    /// The player's deck with this name.
    Saved(String),
    /// That of a file or a link.
    Listed(DeckList),
}

impl DeckSource {
    /// The deck, and notes on what was not used of its list.
    pub(crate) async fn record(
        &self,
        library: &Library,
        actor: &Actor,
    ) -> Result<(DeckRecord, Vec<Problem>)> {
        let sort = true;
        self.read(library, actor, sort).await
    }

    /// Like [`Self::record`], where a card stays in the wrong section if its list has it there.
    pub(crate) async fn record_as_written(
        &self,
        library: &Library,
        actor: &Actor,
    ) -> Result<(DeckRecord, Vec<Problem>)> {
        let sort = false;
        self.read(library, actor, sort).await
    }

    async fn read(
        &self,
        library: &Library,
        actor: &Actor,
        sort: bool,
    ) -> Result<(DeckRecord, Vec<Problem>)> {
        match self {
            Self::Saved(name) => Ok((find(library, actor, name).await?, Vec::new())),
            Self::Listed(list) => {
                let plans = plans_of(list)?;
                let (mut decks, notes) = identify(library, slice::from_ref(list), sort).await?;
                let mut record = DeckRecord::new(actor.id, &list.name, decks.remove(0));
                (record.format, record.plans) = (list.format.clone(), plans);
                Ok((record, notes))
            }
        }
    }
}

/// The deck of each list with its cards where they belong, and notes on what was not used.
pub(crate) async fn read_all(
    library: &Library,
    lists: &[DeckList],
) -> Result<(Vec<Deck>, Vec<Problem>)> {
    let sort = true;
    identify(library, lists, sort).await
}

async fn identify(
    library: &Library,
    lists: &[DeckList],
    sort: bool,
) -> Result<(Vec<Deck>, Vec<Problem>)> {
    let mut identifier = Identifier::new(library);
    let mut decks = Vec::new();
    for list in lists {
        decks.push(identifier.deck(list, sort).await?);
    }
    identifier.problems.check()?;
    Ok((decks, identifier.problems.notes))
}
