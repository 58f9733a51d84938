//! What a query is answered against, besides the library.

use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::Format;

use crate::Result;
use crate::library::model::{Query, Term};
use crate::library::{Cards, Library};

/// Why a query is asked, and in which format.
pub(crate) struct Setting<'a> {
    pub(crate) purpose: Purpose<'a>,
    /// It gives cards their status, where the query names no banlist.
    pub(crate) format: &'a Format,
}

#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    /// To show cards of the library.
    Search,
    /// To pick from the library for a generated deck.
    Pool,
    /// To pick from these cards of a deck, each under the passcode by which it holds them.
    Deck(&'a [Passcode]),
}

impl Setting<'_> {
    /// What every card that may match has to meet.
    pub(super) fn bounds(&self) -> Query {
        match self.purpose {
            Purpose::Deck(held) => Query::Term(Term::Among(held.to_vec())),
            Purpose::Search | Purpose::Pool => Query::default(),
        }
    }

    /// The cards that may match.
    pub(super) async fn pool(&self, library: &Library) -> Result<Cards> {
        library.cards.pool(self.bounds()).await
    }
}
