//! Finding the card that a player means among those of a deck.
//!
//! "ash" is part of hundreds of names, and of only one in a Side Deck.

use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::deck::{Deck, Section};

use super::view::CARDS_NAMED;
use crate::library::Library;
use crate::library::cards::{self, NameMatch, likeliest, namesakes};
use crate::library::model::{ENGLISH, Query, Term, search_key};
use crate::library::naming::counts_and_names;
use crate::{Error, Result, names};

/// Some sections of a deck, in which a name is looked for before the library is asked.
pub(super) struct Held<'a> {
    library: &'a Library,
    deck: &'a Deck,
    sections: &'a [Section],
}

/// The card that `text` calls in the library, or where that could be several, the deck's own.
pub(crate) async fn find_card(library: &Library, deck: &Deck, text: &str) -> Result<Passcode> {
    find_card_among(library, &Vec::from_iter(deck.all()), text).await
}

/// Like [`find_card`], for the cards of a deck together with others that it may gain.
pub(crate) async fn find_card_among(
    library: &Library,
    held: &[Passcode],
    text: &str,
) -> Result<Passcode> {
    // The library goes first, so that a text which calls one card there calls it in every deck.
    match in_library(library, held, text).await {
        Err(several @ Error::Invalid(_)) => by_name(library, held, text).await?.ok_or(several),
        found => found,
    }
}

impl<'a> Held<'a> {
    pub(super) fn new(library: &'a Library, deck: &'a Deck, sections: &'a [Section]) -> Self {
        Self { library, deck, sections }
    }

    /// The card of a passcode, a name or a part of one, by its first artwork. It need not be held.
    pub(super) async fn card(&self, text: &str) -> Result<Passcode> {
        match by_name(self.library, &self.passcodes(), text).await? {
            Some(card) => Ok(card),
            None => self.elsewhere(text).await,
        }
    }

    /// Like [`Self::card`], with the count that may stand beside the name, or else 1.
    pub(super) async fn copies(&self, text: &str) -> Result<(Passcode, u32)> {
        // A name may start or end with digits, so the text is first taken as it stands.
        let readings = [vec![(1, text)], counts_and_names(text)].concat();
        for &(copies, name) in &readings {
            if let Some(card) = by_name(self.library, &self.passcodes(), name).await? {
                return Ok((card, copies));
            }
        }
        let mut found = self.elsewhere(text).await.map(|card| (card, 1));
        for &(copies, name) in &readings[1..] {
            if found.is_err() {
                found = self.elsewhere(name).await.map(|card| (card, copies));
            }
        }
        found
    }

    fn passcodes(&self) -> Vec<Passcode> {
        self.sections.iter().flat_map(|&section| self.deck.section(section)).copied().collect()
    }

    /// The card of a text that is in no name of these sections.
    async fn elsewhere(&self, text: &str) -> Result<Passcode> {
        let passcode = match in_library(self.library, &Vec::from_iter(self.deck.all()), text).await
        {
            // Whichever of the library's cards was meant, it is not here.
            Err(Error::Invalid(_)) => return Err(self.lacks(text)),
            found => found?,
        };
        let cards = self.library.cards.cards(vec![passcode], ENGLISH.to_owned()).await?;
        Ok(cards.card(passcode).map_or(passcode, |card| card.id))
    }

    fn lacks(&self, text: &str) -> Error {
        let sections: Vec<&str> = self.sections.iter().map(|section| section.name()).collect();
        let place = if self.sections == Section::ALL { "deck" } else { &sections.join(" or the ") };
        let text = names::shortened(text);
        Error::NotFound(format!("no card of the {place} has \"{text}\" in its name"))
    }
}

/// A passcode that is held, even if the library lacks it, or else a card of the library.
async fn in_library(library: &Library, held: &[Passcode], text: &str) -> Result<Passcode> {
    match text.trim().parse().map(Passcode) {
        Ok(passcode) if held.contains(&passcode) => Ok(passcode),
        _ => cards::resolve(library, text, NameMatch::Partial).await,
    }
}

/// The card whose whole name is `text`, or else the one that is held and has it as a part.
async fn by_name(library: &Library, held: &[Passcode], text: &str) -> Result<Option<Passcode>> {
    let key = search_key(text);
    if key.is_empty() || key.parse::<u32>().is_ok() {
        return Ok(None);
    }
    let in_any_language = [Term::Among(held.to_vec()), Term::Name(key.clone())].map(Query::Term);
    let pool = library.cards.pool(Query::All(in_any_language.into())).await?;
    let mut matching = pool.cards();
    let place = |card: &&Card| held.iter().position(|&it| card.passcodes().any(|own| own == it));
    matching.sort_by_key(place);

    if matching.iter().any(|card| search_key(&card.name) == key) {
        matching.retain(|card| search_key(&card.name) == key);
    } else {
        // "Dark Magician" is that card, even in a deck that has only Dark Magician Girl.
        match likeliest(&namesakes(library, text, ENGLISH).await?)[..] {
            [] => {}
            [only] => return Ok(Some(only.id)),
            ref several => matching.retain(|card| several.iter().any(|it| it.id == card.id)),
        }
    }
    // Importing a language must not take away a short name that used to work.
    let is_english = |card: &&Card| search_key(&card.name).contains(&key);
    if matching.iter().any(is_english) {
        matching.retain(is_english);
    }
    match matching[..] {
        [] => Ok(None),
        [only] => Ok(Some(only.id)),
        _ => Err(ambiguous(text, &matching)),
    }
}

fn ambiguous(text: &str, cards: &[&Card]) -> Error {
    let each: Vec<String> = cards.iter().map(|it| format!("{} ({})", it.name, it.id)).collect();
    Error::invalid(format!(
        "in this deck \"{}\" could be {}; give the whole name or the passcode",
        names::shortened(text),
        names::listed(&each, CARDS_NAMED)
    ))
}
