//! Adding a player's own lists.

use std::collections::BTreeSet;

use super::load::{cards_of, store};
use super::prepare::{Prepared, in_plain_form, prepare};
use super::review::{KnownList, known};
use crate::library::decks::{CARDS_NAMED, DeckList};
use crate::library::model::ListRecord;
use crate::library::{Actor, Library};
use crate::{Code, Error, Problem, Result, names};

/// The most lists that one account may have had learnt. They are counted anew for each question.
pub const MAX_LISTS: usize = 5000;

/// What came of learning some lists.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lesson {
    /// Those that were new.
    pub learnt: Vec<KnownList>,
    /// Those with just the cards of one that was learnt before them, which were not counted again.
    pub repeated: Vec<ListRecord>,
    /// How many lists the account has now.
    pub own_lists: usize,
    /// What the lists held that was not used.
    pub notes: Vec<Problem>,
}

/// Learns every list, or none if one is faulty.
pub async fn learn(library: &Library, actor: &Actor, lists: &[DeckList]) -> Result<Lesson> {
    let store = store(library)?;
    let Prepared { mut records, cards, notes } = prepare(library, lists).await?;

    // A list that was learnt before the library had its cards is stored as its file had it. Giving
    // the new one that same form lets the store see that they are one.
    let earlier = store.lists(actor.id).await?;
    let earlier_cards = cards_of(library, earlier.iter().map(|record| &record.deck)).await?;
    for stored in &earlier {
        let plain = in_plain_form(stored.deck.clone(), &*earlier_cards);
        if plain != stored.deck {
            for record in records.iter_mut().filter(|record| record.deck == plain) {
                record.deck = stored.deck.clone();
            }
        }
    }

    let Some(are_new) = store.add(actor.id, records.clone(), MAX_LISTS).await? else {
        let message = format!("that is past the limit of {MAX_LISTS} lists for one account");
        return Err(Error::TooLarge(message));
    };
    let mut lesson = Lesson { learnt: Vec::new(), repeated: Vec::new(), own_lists: 0, notes };
    for (record, is_new) in records.into_iter().zip(are_new) {
        if is_new {
            lesson.learnt.push(known(record, &*cards));
        } else {
            lesson.repeated.push(record);
        }
    }
    lesson.notes.extend(note_earlier_versions(&lesson.learnt, &earlier));
    lesson.own_lists = earlier.len() + lesson.learnt.len();
    Ok(lesson)
}

/// A file that has changed may be a new list under an old name, so the old one is not replaced.
fn note_earlier_versions(learnt: &[KnownList], earlier: &[ListRecord]) -> Option<Problem> {
    let known: BTreeSet<_> = earlier.iter().map(|list| (&list.source, &list.name)).collect();
    let records = learnt.iter().map(|list| &list.record);
    let changed = records.filter(|list| known.contains(&(&list.source, &list.name)));
    let changed: Vec<&str> = changed.map(|list| list.name.as_str()).collect();
    let message = format!(
        "an earlier version still counts too, until you forget both and learn the new one: {}",
        names::listed(&changed, CARDS_NAMED)
    );
    (!changed.is_empty()).then(|| Problem::new(message).with_code(Code::Note))
}
