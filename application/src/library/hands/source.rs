//! The hands of a deck that does not have to be stored.

use super::inquiry::Inquiry;
use super::odds::PreparedDeck;
use super::prepare::prepare_record;
use crate::Result;
use crate::library::decks::DeckSource;
use crate::library::{Actor, Library};

/// Like `prepare`, for a saved deck, a file or a link. The deck's notes start with what was not
/// used of its list.
#[doc(hidden)]
pub async fn prepare_source(
    library: &Library,
    actor: &Actor,
    source: &DeckSource,
    inquiry: &Inquiry,
    language: &str,
) -> Result<PreparedDeck> {
    let (record, unused) = source.record(library, actor).await?;
    let mut deck = prepare_record(library, actor, record, inquiry, &[], language).await?.deck;
    deck.notes.splice(0..0, unused);
    Ok(deck)
}
