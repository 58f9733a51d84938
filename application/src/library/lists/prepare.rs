//! From the lists of files to those that can be learnt from.

use std::collections::BTreeSet;

use oddsmith_domain::card::{CardRepository, Passcode};
use oddsmith_domain::deck::{Deck, Section};

use super::load::cards_of;
use crate::library::decks::{self, CARDS_NAMED, DeckList};
use crate::library::model::ListRecord;
use crate::library::{Cards, Library};
use crate::{Code, Error, Hint, Problem, Result, names};

/// A third more than the largest legal deck has. A longer list is a binder or a cube, and would tie
/// each of its cards to all the others.
const MOST_CARDS: usize = 120;

/// Lists that are ready to be learnt from.
pub(super) struct Prepared {
    pub(super) records: Vec<ListRecord>,
    pub(super) cards: Cards,
    pub(super) notes: Vec<Problem>,
}

/// Finds the cards of each list, and sets aside with a note those that teach nothing.
pub(super) async fn prepare(library: &Library, lists: &[DeckList]) -> Result<Prepared> {
    let (decks, mut notes) = decks::read_all(library, lists).await?;
    let cards = cards_of(library, &decks).await?;
    let mut records = Vec::new();
    let mut set_aside = Vec::new();
    for (list, deck) in lists.iter().zip(decks) {
        let deck = in_plain_form(deck, &*cards);
        match flaw(&deck) {
            None => records.push(ListRecord::new(&list.name, &list.file, deck)),
            Some(flaw) => {
                let message = format!("\"{}\" was not learnt, as it has {flaw}", list.name);
                set_aside.push(Problem::new(message).in_file(&list.file, None));
            }
        }
    }
    if records.is_empty() {
        let none = || Error::invalid("there is no list to learn");
        return Err(if set_aside.is_empty() { none() } else { Error::Invalid(set_aside) });
    }
    notes.extend(set_aside.into_iter().map(|problem| problem.with_code(Code::Note)));
    notes.extend(note_unknown(&records, &*cards));
    Ok(Prepared { records, cards, notes })
}

/// The one form of all the decks that differ only in their order and their artworks.
pub(super) fn in_plain_form(mut deck: Deck, cards: &dyn CardRepository) -> Deck {
    deck.sort_sections(cards);
    for &section in Section::ALL {
        let passcodes = deck.section_mut(section);
        for passcode in passcodes.iter_mut() {
            *passcode = cards.card(*passcode).map_or(*passcode, |card| card.id);
        }
        passcodes.sort_unstable();
    }
    deck
}

fn flaw(deck: &Deck) -> Option<String> {
    let size = deck.all().count();
    if size > MOST_CARDS {
        return Some(format!("{size} cards, and the limit is {MOST_CARDS}"));
    }
    let different = BTreeSet::from_iter(deck.all()).len();
    (different < 2).then(|| "fewer than two different cards".to_owned())
}

fn note_unknown(records: &[ListRecord], cards: &dyn CardRepository) -> Option<Problem> {
    let all = records.iter().flat_map(|record| record.deck.all());
    let unknown: BTreeSet<Passcode> = all.filter(|&card| cards.card(card).is_none()).collect();
    let message = format!(
        "the library lacks {} of these lists, which cannot count until it has them: {}",
        names::counted(unknown.len(), "card"),
        names::listed(&Vec::from_iter(&unknown), CARDS_NAMED)
    );
    let note = Problem::new(message).with_code(Code::Note).with_hint(Hint::FetchCards);
    (!unknown.is_empty()).then_some(note)
}
