//! What the names in a card's abilities and materials stand for in this library.

use oddsmith_domain::card::{Card, Need};

use super::naming::namesakes;
use crate::Result;
use crate::library::Library;
use crate::library::model::{ENGLISH, Entry, Query, Term, search_key};

/// A name that a card's text quotes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Quoted {
    /// The name, as the English text has it.
    pub name: String,
    /// What it stands for.
    pub meaning: Meaning,
}

/// What a quoted name stands for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Meaning {
    /// This card.
    Card(Box<Entry>),
    /// A card that the library lacks.
    AbsentCard,
    /// An archetype of which the library has cards.
    Archetype,
    /// An archetype of which it has none.
    AbsentArchetype,
}

/// Each name by which a card picks others, once and in the order of its text.
pub(super) async fn quoted_by(library: &Library, card: &Card) -> Result<Vec<Quoted>> {
    let mut names = Vec::new();
    for material in &card.facts.materials {
        gather(&material.needs, &mut names);
    }
    for ability in &card.facts.abilities {
        let needed = ability.needs.iter().map(|need| &need.cards);
        // A Token comes from nowhere, and is no card to look for.
        let reached = ability.reaches.iter().filter(|reach| !reach.from.is_empty());
        let locked = ability.locks.iter().map(|lock| &lock.cards);
        for filter in needed.chain(reached.map(|reach| &reach.cards)).chain(locked) {
            gather(&filter.needs, &mut names);
        }
    }
    let mut quoted = Vec::new();
    for (name, is_archetype) in names {
        let meaning = if is_archetype {
            archetype_called(library, name).await?
        } else {
            card_called(library, name).await?
        };
        quoted.push(Quoted { name: name.to_owned(), meaning });
    }
    Ok(quoted)
}

/// Adds each name that is not there yet, with whether it is an archetype's.
fn gather<'a>(needs: &'a [Need], names: &mut Vec<(&'a str, bool)>) {
    for need in needs {
        let name = match need {
            Need::Name(name) | Need::Mentions(name) => (name.as_str(), false),
            Need::Series(name) | Need::MentionsSeries(name) => (name.as_str(), true),
            Need::AnyOf(options) => {
                options.iter().for_each(|needs| gather(needs, names));
                continue;
            }
            Need::Except(needs) => {
                gather(needs, names);
                continue;
            }
            _ => continue,
        };
        if !names.contains(&name) {
            names.push(name);
        }
    }
}

/// A text may put a name in the plural.
async fn card_called(library: &Library, name: &str) -> Result<Meaning> {
    for spelling in std::iter::once(name).chain(name.strip_suffix('s')) {
        if let Some(best) = namesakes(library, spelling, ENGLISH).await?.into_iter().next() {
            return Ok(Meaning::Card(Box::new(best.entry)));
        }
    }
    Ok(Meaning::AbsentCard)
}

async fn archetype_called(library: &Library, name: &str) -> Result<Meaning> {
    // The store's test is of letters, so it only narrows the cards down.
    let terms = [Term::Name, Term::Archetype].map(|term| Query::Term(term(search_key(name))));
    let likely = library.cards.pool(Query::Any(terms.into())).await?;
    let has_member = likely.cards().iter().any(|card| card.belongs_to(name));
    Ok(if has_member { Meaning::Archetype } else { Meaning::AbsentArchetype })
}
