//! The cards that have a whole name, and which of them is meant.

use std::collections::HashMap;

use oddsmith_domain::card::{Card, CardType};

use crate::library::Library;
use crate::library::model::{Entry, Query, Search, Term, search_key};
use crate::{Result, names};

/// Far more than the cards that share any one name.
const MOST_NAMESAKES: usize = 50;

/// A card that has a name.
pub(crate) struct Namesake {
    pub(super) entry: Entry,
    pub(super) fit: Fit,
}

/// How surely a card is the one that a name means, the surest first. Each field only breaks the
/// ties of those above it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fit {
    pub(super) spelling: Spelling,
    is_unofficial: bool,
    is_in_another_language: bool,
    is_token: bool,
    /// Of two cards with one name, one is treated as the other, which is then the one meant.
    has_alias: bool,
}

/// How closely a name was typed. Some names differ only by their signs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Spelling {
    Verbatim,
    /// But for case and accents.
    SameSigns,
    SameWords,
    /// As in "DD Crow" for "D.D. Crow".
    SameLetters,
}

impl Namesake {
    pub(crate) fn card(&self) -> &Card {
        &self.entry.card
    }
}

/// The cards whose whole name, in any language, is `name`, the likeliest first.
pub(crate) async fn namesakes(
    library: &Library,
    name: &str,
    language: &str,
) -> Result<Vec<Namesake>> {
    let entries = entries_matching(library, Term::WholeName(search_key(name))).await?;
    Ok(by_fit(entries, name, language))
}

/// Every card by its names, for so many look-ups that asking the store for each would be slow.
pub(crate) struct NameIndex {
    entries: Vec<Entry>,
    /// The places in `entries` of the cards that have a name with these letters.
    places: HashMap<String, Vec<usize>>,
}

impl NameIndex {
    pub(crate) async fn load(library: &Library) -> Result<Self> {
        let entries = library.cards.snapshot(None).await?.entries;
        let mut places: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, entry) in entries.iter().enumerate() {
            for version in entry.texts.values() {
                let bearers = places.entry(letters(&version.name)).or_default();
                if bearers.last() != Some(&place) {
                    bearers.push(place);
                }
            }
        }
        Ok(Self { entries, places })
    }

    /// The same as [`namesakes`].
    pub(crate) fn namesakes(&self, name: &str, language: &str) -> Vec<Namesake> {
        let places = self.places.get(&letters(name)).into_iter().flatten();
        by_fit(places.map(|&place| self.entries[place].clone()).collect(), name, language)
    }
}

/// The one of some archetypes that a name calls. Two may differ only by a sign, as "Abyss-" does.
pub(crate) fn archetype_called<'a>(
    name: &str,
    archetypes: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let with_spelling = |archetype| Some((spelling(name.trim(), archetype)?, archetype));
    archetypes.into_iter().filter_map(with_spelling).min().map(|(_, archetype)| archetype)
}

fn letters(name: &str) -> String {
    search_key(name).replace(' ', "")
}

fn by_fit(entries: Vec<Entry>, name: &str, language: &str) -> Vec<Namesake> {
    let mut called = Vec::new();
    for entry in entries {
        if let Some(fit) = fit(&entry, name.trim(), language) {
            called.push(Namesake { entry, fit });
        }
    }
    called.sort_by_key(|namesake| (namesake.fit, namesake.card().id));
    called
}

/// Those of some [`namesakes`] that fit best. There are several if nothing tells them apart.
pub(crate) fn likeliest(called: &[Namesake]) -> Vec<&Card> {
    called.iter().take_while(|other| other.fit == called[0].fit).map(Namesake::card).collect()
}

/// The best matches of a criterion, with their names in every language.
pub(super) async fn entries_matching(library: &Library, term: Term) -> Result<Vec<Entry>> {
    let search = Search { limit: MOST_NAMESAKES, ..Search::new(Query::Term(term)) };
    let found = library.cards.search(search).await?;
    if found.cards.is_empty() {
        return Ok(Vec::new());
    }
    let passcodes = found.cards.iter().map(|card| card.id).collect();
    Ok(library.cards.snapshot(Some(passcodes)).await?.entries)
}

fn fit(entry: &Entry, typed: &str, language: &str) -> Option<Fit> {
    let card = &entry.card;
    let fits = entry.texts.iter().filter_map(|(code, version)| {
        Some(Fit {
            spelling: spelling(typed, &version.name)?,
            is_unofficial: card.regions.is_empty(),
            is_in_another_language: code != language,
            is_token: card.is(CardType::Token),
            has_alias: card.alias.is_some(),
        })
    });
    fits.min()
}

fn spelling(typed: &str, name: &str) -> Option<Spelling> {
    if typed == name {
        return Some(Spelling::Verbatim);
    }
    if names::fold(typed) == names::fold(name) {
        return Some(Spelling::SameSigns);
    }
    let typed_key = search_key(typed);
    let name_key = search_key(name);
    if typed_key.is_empty() {
        None
    } else if typed_key == name_key {
        Some(Spelling::SameWords)
    } else if typed_key.replace(' ', "") == name_key.replace(' ', "") {
        Some(Spelling::SameLetters)
    } else {
        None
    }
}
