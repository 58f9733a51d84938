//! Reading a deck with its cards, and holding it to a format.

use std::collections::BTreeMap;

use oddsmith_domain::card::{Passcode, Region};
use oddsmith_domain::deck::{Format, Violation, counted};

use super::read::DeckSource;
use super::storage::find;
use crate::library::banlists::{self, FormatChoice};
use crate::library::model::{DeckRecord, search_key};
use crate::library::{Actor, Cards, Library};
use crate::{Code, Hint, Problem, Result, names};

/// The most cards that a note names.
pub(in crate::library) const CARDS_NAMED: usize = 5;

/// A deck with its cards.
#[non_exhaustive]
pub struct DeckView {
    /// The deck.
    pub record: DeckRecord,
    /// The cards that the library knows.
    pub cards: Cards,
    /// What the cards that an administrator removed were called.
    pub removed: BTreeMap<Passcode, String>,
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
    /// What the user should know about the answer.
    pub notes: Vec<Problem>,
    /// Whether the format is just the one that the deck keeps.
    pub is_own_format: bool,
}

impl DeckView {
    /// A deck with these cards, and the names of those of its others that were removed.
    pub(crate) async fn new(
        library: &Library,
        record: DeckRecord,
        cards: Cards,
        language: &str,
    ) -> Result<Self> {
        let mut view = Self { record, cards, removed: BTreeMap::new() };
        let unknown = view.unknown();
        if !unknown.is_empty() {
            view.removed = library.cards.removed_names(unknown, language.to_owned()).await?;
        }
        Ok(view)
    }

    /// A card's name, or its passcode if the library never had it.
    pub fn name_of(&self, passcode: Passcode) -> String {
        match (self.cards.card(passcode), self.removed.get(&passcode)) {
            (Some(card), _) => card.name.clone(),
            (None, Some(name)) => format!("{name} (removed)"),
            (None, None) => passcode.to_string(),
        }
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

/// Like [`show`], for a saved deck, a file or a link, with notes on what was not used of its list.
#[doc(hidden)]
pub async fn show_source(
    library: &Library,
    actor: &Actor,
    source: &DeckSource,
    language: &str,
) -> Result<(DeckView, Vec<Problem>)> {
    let (record, notes) = source.record(library, actor).await?;
    Ok((with_cards(library, record, language).await?, notes))
}

/// Lists every way in which a deck is illegal, in its own format as `choice` changes it.
pub async fn validate(
    library: &Library,
    actor: &Actor,
    name: &str,
    choice: &FormatChoice,
    language: &str,
) -> Result<Verdict> {
    validate_source(library, actor, &DeckSource::Saved(name.to_owned()), choice, language).await
}

/// Like [`validate`], for a saved deck, a file or a link.
#[doc(hidden)]
pub async fn validate_source(
    library: &Library,
    actor: &Actor,
    source: &DeckSource,
    choice: &FormatChoice,
    language: &str,
) -> Result<Verdict> {
    let (record, mut notes) = source.record_as_written(library, actor).await?;
    let view = with_cards(library, record, language).await?;
    let kept = &view.record.format;
    let settled = banlists::settle(library, kept, choice).await?;
    let is_own_format = !kept.is_basic() && settled.to_keep == *kept;
    // A verdict names its whole format, so only a part that came from the deck needs a note.
    notes.extend(settled.note_inherited().filter(|_| !is_own_format));
    notes.extend(settled.note_unused_cap());
    let format = settled.format;
    let violations = view.record.deck.violations(&format, &*view.cards);
    notes.extend(note_other_region(&view, &format));
    Ok(Verdict { view, format, violations, notes, is_own_format })
}

/// A list of one region names no card of the other alone, so it lets them all pass.
fn note_other_region(view: &DeckView, format: &Format) -> Option<Problem> {
    let list_name = search_key(&format.banlist.as_ref()?.name);
    let is_named = |region: &&Region| list_name.split(' ').any(|word| word == region.id());
    let named: Vec<&Region> = Region::ALL.iter().filter(is_named).collect();
    let (None, [region]) = (format.region, &named[..]) else { return None };

    let mut absent = Vec::new();
    for (passcode, _) in counted(view.record.deck.all()) {
        if let Some(card) = view.cards.card(passcode)
            && !card.regions.is_empty()
            && !card.regions.contains(region)
        {
            absent.push(&card.name);
        }
    }
    if absent.is_empty() {
        return None;
    }
    let message = format!(
        "not released in the {}, which its list does not say: {}; hold the deck to that pool",
        region.id().to_uppercase(),
        names::listed(&absent, CARDS_NAMED)
    );
    Some(Problem::new(message).with_code(Code::Note).with_hint(Hint::With("region")))
}

/// Loads the cards of a deck and of its plans, named in `language`.
pub(crate) async fn with_cards(
    library: &Library,
    record: DeckRecord,
    language: &str,
) -> Result<DeckView> {
    let planned = record.plans.iter().flat_map(|plan| plan.siding.cards());
    let passcodes = record.deck.all().chain(planned).collect();
    let cards = library.cards.cards(passcodes, language.to_owned()).await?;
    DeckView::new(library, record, cards, language).await
}
