//! Turning the criteria that depend on the library, or on who asks, into those that a store answers.

use oddsmith_domain::card::{Card, Closeness};
use oddsmith_domain::deck::Collection;

use super::judged::list_judged;
use super::resolve::{NameMatch, resolve, unknown_card};
use super::setting::Setting;
use crate::library::model::{ENGLISH, Query, Term, replace_with_effect_ids};
use crate::library::{Actor, Cards, Library, owning};
use crate::{Error, Result};

/// Each of these criteria costs a look at every card.
const MOST_RELATIONS: usize = 20;
/// Each of these costs that too, or the loading of a list.
const MOST_ON_A_BANLIST: usize = 20;

/// A query as a store takes it, and what was learnt on the way.
pub(crate) struct Resolved {
    pub(crate) query: Query,
    /// The actor's collection, if the query asks about it.
    pub(crate) owned: Option<Collection>,
}

/// Calls each effect by its id, and lists the cards that are owned, that find a card or that it
/// finds, or that a banlist judges so.
pub(crate) async fn resolved(
    library: &Library,
    actor: &Actor,
    mut query: Query,
    setting: &Setting<'_>,
) -> Result<Resolved> {
    check_limits(&mut query)?;
    let mut effects = Vec::new();
    let mut asking_owned = Vec::new();
    let mut relations = Vec::new();
    for term in query.terms_mut() {
        match term {
            Term::Effect(name) => effects.push(name),
            Term::Owned => asking_owned.push(term),
            Term::GetsAt(..) | Term::GotAtBy(..) => relations.push(term),
            _ => {}
        }
    }
    if !effects.is_empty() {
        replace_with_effect_ids(&library.cards.effects().await?, effects)?;
    }
    let mut owned = None;
    if !asking_owned.is_empty() {
        let collection = owning::owned(library, actor).await?;
        for term in asking_owned {
            *term = Term::Among(collection.entries().map(|(passcode, _)| passcode).collect());
        }
        owned = Some(collection);
    }
    list_related(library, relations, setting).await?;
    list_judged(library, &mut query, setting).await?;
    Ok(Resolved { query, owned })
}

/// Refuses a query with too many of the criteria that are slow to answer.
pub(crate) fn check_limits(query: &mut Query) -> Result<()> {
    let (mut relations, mut on_a_banlist) = (0, 0);
    for term in query.terms_mut() {
        match term {
            Term::GetsAt(..) | Term::GotAtBy(..) => relations += 1,
            Term::Banlist(_) | Term::Status(_) | Term::Points(..) => on_a_banlist += 1,
            _ => {}
        }
    }
    let limit = if relations > MOST_RELATIONS {
        format!("{MOST_RELATIONS} criteria on what finds a card")
    } else if on_a_banlist > MOST_ON_A_BANLIST {
        format!("{MOST_ON_A_BANLIST} criteria on a banlist")
    } else {
        return Ok(());
    };
    Err(Error::TooLarge(format!("the query is past the limit of {limit}")))
}

async fn list_related(
    library: &Library,
    terms: Vec<&mut Term>,
    setting: &Setting<'_>,
) -> Result<()> {
    let mut loaded: Option<Cards> = None;
    for term in terms {
        let (Term::GetsAt(scope, name) | Term::GotAtBy(scope, name)) = &*term else { continue };
        // A name that is still being typed is refused before the pool is loaded for it.
        let passcode = resolve(library, name, NameMatch::Partial).await?;
        let pool = match &mut loaded {
            Some(pool) => pool,
            none => none.insert(setting.pool(library).await?),
        };
        let alone = library.cards.cards(vec![passcode], ENGLISH.to_owned()).await?;
        let named = alone.card(passcode).ok_or_else(|| unknown_card(name, None))?;
        let closeness = |card: &Card| -> Option<Closeness> {
            match term {
                Term::GetsAt(..) => card.gets_at(named, *scope),
                _ => named.gets_at(card, *scope),
            }
        };
        let related = pool.cards().into_iter().filter_map(|card| Some((card.id, closeness(card)?)));
        *term = Term::Ranked(related.collect());
    }
    Ok(())
}
