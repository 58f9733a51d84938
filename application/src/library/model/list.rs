//! A list that a player has had learnt, as it is stored.

use oddsmith_domain::deck::Deck;

/// A list that a player has had learnt.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListRecord {
    /// The name that its file suggested. Other lists may have it too.
    pub name: String,
    /// The file that it came from, as the player called it.
    pub source: String,
    /// Its cards, each section in order. No other list of the account has just these.
    pub deck: Deck,
}

impl ListRecord {
    /// A list with this name, from this file.
    pub fn new(name: &str, source: &str, deck: Deck) -> Self {
        Self { name: name.to_owned(), source: source.to_owned(), deck }
    }
}
