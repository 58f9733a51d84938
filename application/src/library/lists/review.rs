//! Showing what has been learnt.

use oddsmith_domain::card::{Card, CardRepository};
use oddsmith_domain::learnt::{List, Usage};

use super::load::{cards_of, learnt, own_lists};
use crate::library::cards::archetype_called;
use crate::library::model::ListRecord;
use crate::library::{Actor, Library};
use crate::{Error, Result, names};

/// One of a player's lists, and what it teaches about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KnownList {
    /// The list.
    pub record: ListRecord,
    /// The archetypes that it counts as a list of.
    pub archetypes: Vec<String>,
}

/// What a player's advice rests on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// How many lists the release has learnt from.
    pub shipped_lists: u32,
    /// The player's own lists, the oldest first.
    pub lists: Vec<KnownList>,
    /// How many shipped lists each of those counts for.
    pub own_weight: u32,
}

/// What the lists of one archetype hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ArchetypeReview {
    /// The archetype.
    pub name: String,
    /// How many lists it has.
    pub lists: u32,
    /// How many of them are the player's.
    pub own_lists: u32,
    /// Their cards that the library has, the most played first.
    pub cards: Vec<(Card, Usage)>,
}

/// What the actor's advice rests on.
pub async fn review(library: &Library, actor: &Actor) -> Result<Review> {
    let learnt = learnt(library, actor).await?;
    let records = own_lists(library, actor).await?;
    let cards = cards_of(library, records.iter().map(|record| &record.deck)).await?;
    Ok(Review {
        shipped_lists: learnt.shipped_lists(),
        lists: records.into_iter().map(|record| known(record, &*cards)).collect(),
        own_weight: learnt.own_weight(),
    })
}

/// What the lists of an archetype hold, with the cards named in `language`.
pub async fn review_archetype(
    library: &Library,
    actor: &Actor,
    name: &str,
    language: &str,
) -> Result<ArchetypeReview> {
    let learnt = learnt(library, actor).await?;
    let known = learnt.archetypes();
    let found = archetype_called(name, known.iter().copied());
    let Some((name, archetype)) = found.and_then(|it| Some((it, learnt.archetype(it)?))) else {
        let mut message = format!("no lists of \"{}\" are known", names::shortened(name));
        if let Some(nearest) = names::nearest(name, known.iter().copied()) {
            message += &format!("; did you mean \"{nearest}\"?");
        }
        return Err(Error::NotFound(message));
    };
    let used = archetype.cards();
    let passcodes = used.iter().map(|&(passcode, _)| passcode).collect();
    let cards = library.cards.cards(passcodes, language.to_owned()).await?;
    let with_card = |(passcode, usage)| Some((cards.card(passcode)?.clone(), usage));
    Ok(ArchetypeReview {
        name: name.to_owned(),
        lists: archetype.lists(),
        own_lists: archetype.own_lists(),
        cards: used.into_iter().filter_map(with_card).collect(),
    })
}

pub(super) fn known(record: ListRecord, cards: &dyn CardRepository) -> KnownList {
    KnownList { archetypes: List::new(&record.deck, cards).archetypes().to_vec(), record }
}
