//! Finding the cards of lists that are not to be stored as decks.

use oddsmith_domain::deck::Deck;

use super::identify::Identifier;
use super::list::DeckList;
use crate::library::Library;
use crate::{Problem, Result};

/// The deck of each list with its cards where they belong, and notes on what was not used.
pub(crate) async fn read_all(
    library: &Library,
    lists: &[DeckList],
) -> Result<(Vec<Deck>, Vec<Problem>)> {
    let mut identifier = Identifier::new(library);
    let mut decks = Vec::new();
    for list in lists {
        decks.push(identifier.deck(list, true).await?);
    }
    identifier.problems.check()?;
    Ok((decks, identifier.problems.notes))
}
