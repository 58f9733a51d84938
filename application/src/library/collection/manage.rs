//! Adding and removing copies of one card, and starting afresh.

use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::Collection;

use super::change::{Size, change};
use super::view::{Holding, holdings, list};
use crate::library::cards::{self, NameMatch};
use crate::library::model::search_key;
use crate::library::{Actor, Cards, Library};
use crate::{Error, Result};

/// A card whose copies were changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changed {
    /// The card, with its copies now.
    pub holding: Holding,
    /// Its copies before.
    pub before: u32,
    /// The whole collection now.
    pub size: Size,
}

/// Adds copies of a card, by passcode or name. It comes back named in `language`.
pub async fn add(
    library: &Library,
    actor: &Actor,
    card: &str,
    copies: u32,
    language: &str,
) -> Result<Changed> {
    if copies == 0 {
        return Err(Error::invalid("add at least 1 copy"));
    }
    let passcode = cards::resolve(library, card, NameMatch::Partial).await?;
    recount(library, actor, passcode, language, |held, _| Ok(held.saturating_add(copies))).await
}

/// Removes so many copies of a card, or all of them. More than are owned are refused.
pub async fn remove(
    library: &Library,
    actor: &Actor,
    card: &str,
    copies: Option<u32>,
    language: &str,
) -> Result<Changed> {
    if copies == Some(0) {
        return Err(Error::invalid("remove at least 1 copy"));
    }
    let passcode = match cards::resolve(library, card, NameMatch::Whole).await {
        Ok(passcode) => passcode,
        Err(_) => match lacking_card(library, actor, card, language).await? {
            Some(passcode) => passcode,
            None => cards::resolve(library, card, NameMatch::Partial).await?,
        },
    };
    let fewer = |held: u32, name: &str| match (held, copies.unwrap_or(held)) {
        (0, _) => Err(Error::NotFound(format!("{name} is not in your collection"))),
        (_, copies) => held.checked_sub(copies).ok_or_else(|| {
            Error::invalid(format!("you own {held} {name}, so {copies} cannot be removed"))
        }),
    };
    recount(library, actor, passcode, language, fewer).await
}

/// Removes every card, and says how many there were.
pub async fn clear(library: &Library, actor: &Actor) -> Result<Size> {
    let take_all =
        |collection: &mut Collection, _: &Cards| Ok(Size::of(&std::mem::take(collection)));
    Ok(change(library, actor, &[], take_all).await?.0)
}

/// The card of the collection that has this passcode or name, though the library lacks it.
async fn lacking_card(
    library: &Library,
    actor: &Actor,
    text: &str,
    language: &str,
) -> Result<Option<Passcode>> {
    let (passcode, key) = (text.trim().parse().ok().map(Passcode), search_key(text));
    let is_meant = |holding: &Holding| {
        passcode == Some(holding.passcode)
            || holding.removed.as_ref().is_some_and(|name| search_key(name) == key)
    };
    Ok(list(library, actor, language).await?.into_iter().find(is_meant).map(|found| found.passcode))
}

/// Gives a card the copies that `count` makes of its present ones and its name.
async fn recount(
    library: &Library,
    actor: &Actor,
    passcode: Passcode,
    language: &str,
    count: impl Fn(u32, &str) -> Result<u32> + Sync,
) -> Result<Changed> {
    let one = Collection::from_iter([(passcode, 1)]);
    let mut holding = holdings(library, &one, language).await?.remove(0);
    let name = holding.name();
    let edit = |collection: &mut Collection, cards: &Cards| {
        let passcode = cards.card(passcode).map_or(passcode, |card| card.id);
        let before = collection.under(passcode);
        let after = count(before, &name)?;
        collection.set(passcode, after);
        Ok((before, after))
    };
    let ((before, after), size) = change(library, actor, &[passcode], edit).await?;
    holding.copies = after;
    Ok(Changed { holding, before, size })
}
