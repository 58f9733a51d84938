//! Letting whoever has a link read a deck.

use super::revising::{Target, locate};
use super::view::{Verdict, with_cards};
use crate::library::banlists::{self, FormatChoice};
use crate::library::model::DeckRecord;
use crate::library::{Actor, Library, LinkStore};
use crate::{Error, Result};

/// Shares a deck under `token`, which must be hard to guess. One that is shared keeps its token.
pub async fn share(library: &Library, actor: &Actor, deck: &Target, token: &str) -> Result<()> {
    let id = locate(library, actor, deck).await?.id.unwrap_or_default();
    store(library)?.put_link(id, token.to_owned()).await
}

/// Makes a deck's token useless for good.
pub async fn withdraw(library: &Library, actor: &Actor, deck: &Target) -> Result<()> {
    let id = locate(library, actor, deck).await?.id.unwrap_or_default();
    store(library)?.delete_link(id).await
}

/// The token of the actor's deck, if it is shared.
pub async fn link(library: &Library, actor: &Actor, deck: &DeckRecord) -> Result<Option<String>> {
    match deck.id {
        Some(id) if deck.owner == actor.id => store(library)?.link(id).await,
        _ => Ok(None),
    }
}

/// The name, the cards and the format of the deck that has this token, for anyone. Its plans and
/// its conditions stay private. If its banlist was removed, it is held to the rest of its format.
pub async fn shared(library: &Library, token: &str, language: &str) -> Result<Verdict> {
    let unknown = || Error::NotFound("this link is wrong, or was withdrawn".to_owned());
    let stored = store(library)?.linked(token.to_owned()).await?.ok_or_else(unknown)?;
    let record =
        DeckRecord { format: stored.format, ..DeckRecord::new(0, &stored.name, stored.deck) };
    let no_banlist = record.format.is_banlist_removed;
    let choice = FormatChoice { no_banlist, ..FormatChoice::default() };
    let format = banlists::settle(library, &record.format, &choice).await?.format;
    let view = with_cards(library, record, language).await?;
    let violations = view.record.deck.violations(&format, &*view.cards);
    Ok(Verdict { view, format, violations, notes: Vec::new(), is_own_format: false })
}

fn store(library: &Library) -> Result<&dyn LinkStore> {
    let none = || Error::Unavailable("this library keeps no links".to_owned());
    library.links.as_deref().ok_or_else(none)
}
