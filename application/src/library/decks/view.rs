//! Reading a deck with its cards, and holding it to a format.

use oddsmith_domain::card::Passcode;
use oddsmith_domain::deck::{Format, Violation, counted};

use super::storage::find;
use crate::Result;
use crate::library::banlists::{self, FormatChoice};
use crate::library::model::DeckRecord;
use crate::library::{Actor, Cards, Library};

/// A deck with its cards.
#[non_exhaustive]
pub struct DeckView {
    /// The deck.
    pub record: DeckRecord,
    /// The cards that the library knows.
    pub cards: Cards,
}

/// A deck held to a format.
#[non_exhaustive]
pub struct Verdict {
    /// The deck.
    pub view: DeckView,
    /// The format.
    pub format: Format,
    /// Every violation.
    pub violations: Vec<Violation>,
}

impl DeckView {
    /// A card's name, or its passcode if the library lacks it.
    pub fn name_of(&self, passcode: Passcode) -> String {
        self.cards.card(passcode).map_or_else(|| passcode.to_string(), |card| card.name.clone())
    }

    /// The passcodes that the library lacks, each once.
    pub fn unknown(&self) -> Vec<Passcode> {
        let distinct = counted(self.record.deck.all()).into_iter().map(|(passcode, _)| passcode);
        distinct.filter(|&passcode| self.cards.card(passcode).is_none()).collect()
    }
}

/// The actor's decks.
pub async fn list(library: &Library, actor: &Actor) -> Result<Vec<DeckRecord>> {
    library.decks.decks(actor.id).await
}

/// One deck, with its cards named in `language`.
pub async fn show(
    library: &Library,
    actor: &Actor,
    name: &str,
    language: &str,
) -> Result<DeckView> {
    let record = find(library, actor, name).await?;
    with_cards(library, record, language).await
}

/// Lists every way in which a deck is illegal.
pub async fn validate(
    library: &Library,
    actor: &Actor,
    name: &str,
    choice: &FormatChoice,
    language: &str,
) -> Result<Verdict> {
    let view = show(library, actor, name, language).await?;
    let format = banlists::format(library, choice).await?;
    let violations = view.record.deck.violations(&format, &*view.cards);
    Ok(Verdict { view, format, violations })
}

/// Loads the cards of a deck, named in `language`.
pub(crate) async fn with_cards(
    library: &Library,
    record: DeckRecord,
    language: &str,
) -> Result<DeckView> {
    let cards = library.cards.cards(record.deck.all().collect(), language.to_owned()).await?;
    Ok(DeckView { record, cards })
}
