//! Turning the criteria that depend on the library, or on who asks, into those that a store answers.

use oddsmith_domain::deck::Collection;

use crate::Result;
use crate::library::model::{Query, Term, replace_with_effect_ids};
use crate::library::{Actor, Library, owning};

/// A query as a store takes it, and what was learnt on the way.
pub(crate) struct Resolved {
    pub(crate) query: Query,
    /// The actor's collection, if the query asks about it.
    pub(crate) owned: Option<Collection>,
}

/// Calls each effect by its id, and lists the cards that are owned.
pub(crate) async fn resolved(
    library: &Library,
    actor: &Actor,
    mut query: Query,
) -> Result<Resolved> {
    let mut effects = Vec::new();
    let mut owned = None;
    for term in query.terms_mut() {
        match term {
            Term::Effect(name) => effects.push(name),
            Term::Owned => {
                let collection = match owned.take() {
                    Some(collection) => collection,
                    None => owning::owned(library, actor).await?,
                };
                *term = Term::Among(collection.entries().map(|(passcode, _)| passcode).collect());
                owned = Some(collection);
            }
            _ => {}
        }
    }
    if !effects.is_empty() {
        replace_with_effect_ids(&library.cards.effects().await?, effects)?;
    }
    Ok(Resolved { query, owned })
}
