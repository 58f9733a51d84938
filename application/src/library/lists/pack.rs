//! Making what a release ships.

use oddsmith_domain::learnt::{List, Ranker, Tally};

use super::prepare::{Prepared, prepare};
use crate::library::Library;
use crate::library::decks::DeckList;
use crate::library::model::Query;
use crate::{Problem, Result};

/// What some lists teach, in a form that may be given to others.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Packed {
    /// Their tally, which holds counts and no list.
    pub tally: Tally,
    /// How many lists were left out as near copies of others.
    pub near_copies: usize,
    /// What the lists held that was not used.
    pub notes: Vec<Problem>,
}

/// Learns from `lists` alone, and stores nothing. The same lists and cards give the same result.
pub async fn pack(library: &Library, lists: &[DeckList]) -> Result<Packed> {
    let Prepared { records, cards, notes } = prepare(library, lists).await?;
    let lists: Vec<List> = records.iter().map(|record| List::new(&record.deck, &*cards)).collect();
    let tally = Tally::to_share(&lists);
    Ok(Packed { near_copies: lists.len() - tally.lists as usize, tally, notes })
}

/// Trains the ranker of suggestions on `lists`, which takes a minute or two for some thousands.
/// The same lists and cards give the same weights.
pub async fn train_ranker(library: &Library, lists: &[DeckList]) -> Result<Ranker> {
    let Prepared { records, .. } = prepare(library, lists).await?;
    let cards = library.cards.pool(Query::default()).await?;
    let lists: Vec<List> = records.iter().map(|record| List::new(&record.deck, &*cards)).collect();
    Ok(Ranker::train(&lists, &*cards))
}
