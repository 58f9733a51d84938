//! Finding the card that a player means among those of a deck.
//!
//! "ash" is part of hundreds of names, and of only one in a Side Deck.

use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::deck::{Deck, Section};

use super::storage::find_card;
use super::view::CARDS_NAMED;
use crate::library::cards::{likeliest, namesakes};
use crate::library::model::{ENGLISH, search_key};
use crate::library::naming::counts_and_names;
use crate::library::{Cards, Library};
use crate::{Error, Result, names};

/// Some sections of a deck, in which a name is looked for before the library is asked.
pub(super) struct Held<'a> {
    library: &'a Library,
    deck: &'a Deck,
    sections: &'a [Section],
    cards: Cards,
}

impl<'a> Held<'a> {
    pub(super) async fn new(
        library: &'a Library,
        deck: &'a Deck,
        sections: &'a [Section],
    ) -> Result<Self> {
        let cards = library.cards.cards(deck.all().collect(), ENGLISH.to_owned()).await?;
        Ok(Self { library, deck, sections, cards })
    }

    /// The card of a passcode, a name or a part of one, by its first artwork. It need not be held.
    pub(super) async fn card(&self, text: &str) -> Result<Passcode> {
        match self.by_name(text).await? {
            Some(card) => Ok(card),
            None => self.in_library(text).await,
        }
    }

    /// Like [`Self::card`], with the count that may stand beside the name, or else 1.
    pub(super) async fn copies(&self, text: &str) -> Result<(Passcode, u32)> {
        // A name may start or end with digits, so the text is first taken as it stands.
        let readings = [vec![(1, text)], counts_and_names(text)].concat();
        for &(copies, name) in &readings {
            if let Some(card) = self.by_name(name).await? {
                return Ok((card, copies));
            }
        }
        let mut found = self.in_library(text).await.map(|card| (card, 1));
        for &(copies, name) in &readings[1..] {
            if found.is_err() {
                found = self.in_library(name).await.map(|card| (card, copies));
            }
        }
        found
    }

    async fn by_name(&self, text: &str) -> Result<Option<Passcode>> {
        let key = search_key(text);
        if key.is_empty() || key.parse::<u32>().is_ok() {
            return Ok(None);
        }
        let mut matching: Vec<&Card> = Vec::new();
        for &passcode in self.sections.iter().flat_map(|&section| self.deck.section(section)) {
            if let Some(card) = self.cards.card(passcode)
                && search_key(&card.name).contains(&key)
                && matching.iter().all(|earlier| earlier.id != card.id)
            {
                matching.push(card);
            }
        }
        if matching.iter().any(|card| search_key(&card.name) == key) {
            matching.retain(|card| search_key(&card.name) == key);
        } else if let [other] = likeliest(&namesakes(self.library, text, ENGLISH).await?)[..] {
            // "Dark Magician" is that card, even in a deck that has only Dark Magician Girl.
            return Ok(Some(other.id));
        }
        match matching[..] {
            [] => Ok(None),
            [only] => Ok(Some(only.id)),
            _ => Err(ambiguous(text, &matching)),
        }
    }

    async fn in_library(&self, text: &str) -> Result<Passcode> {
        let passcode = find_card(self.library, self.deck, text).await?;
        let cards = self.library.cards.cards(vec![passcode], ENGLISH.to_owned()).await?;
        Ok(cards.card(passcode).map_or(passcode, |card| card.id))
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
