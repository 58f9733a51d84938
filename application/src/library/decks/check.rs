//! Checking whether a deck can use its cards.

use oddsmith_domain::card::{Card, CardRepository, Passcode};
use oddsmith_domain::deck::{Deck, Finding, FindingKind, Section, Supply, counted};

use super::findings::message;
use super::read::DeckSource;
use super::view::{CARDS_NAMED, DeckView, with_cards};
use crate::library::model::ENGLISH;
use crate::library::{Actor, Library};
use crate::{Code, Hint, Problem, Result, names};

/// A deck, and what is wrong with it.
#[non_exhaustive]
pub struct Checked {
    /// The deck.
    pub view: DeckView,
    /// The gravest first.
    pub findings: Vec<DeckFinding>,
    /// What could not be judged.
    pub notes: Vec<Problem>,
}

/// Something that is wrong with one card of a deck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeckFinding {
    /// Its kind.
    pub kind: FindingKind,
    /// The card, by the passcode that the deck holds.
    pub card: Passcode,
    /// Where the card is.
    pub section: Section,
    /// What is wrong, in a sentence that starts with the card's name.
    pub message: String,
}

/// Finds the cards that a deck cannot use, and those that work against it.
pub async fn check(
    library: &Library,
    actor: &Actor,
    source: &DeckSource,
    language: &str,
) -> Result<Checked> {
    let (record, mut notes) = source.record(library, actor).await?;
    let view = with_cards(library, record, language).await?;
    // Texts quote one another by their English names.
    let cards = library.cards.cards(view.record.deck.all().collect(), ENGLISH.to_owned()).await?;
    let supply = Supply::of_deck(&view.record.deck, &*cards);
    let findings = findings_in(&view, &supply, &*cards);
    notes.extend(not_judged(&view, &supply));
    Ok(Checked { view, findings, notes })
}

/// What is wrong with a deck, given its `supply` and its `cards` under their English names.
pub(crate) fn findings_in<'a>(
    view: &DeckView,
    supply: &Supply<'a>,
    cards: &'a dyn CardRepository,
) -> Vec<DeckFinding> {
    let deck = &view.record.deck;
    let mut findings = Vec::new();
    for finding in &with_side_deck(supply.findings(), deck, cards) {
        let (card, section) = as_held(deck, finding.card());
        let message = message(finding, view);
        let finding = DeckFinding { kind: finding.kind(), card, section, message };
        // Each choice of an effect with several has the same cost.
        if !findings.contains(&finding) {
            findings.push(finding);
        }
    }
    findings
}

/// Judges the Side Deck as if all of it came in. So is the Extra Deck, in which players keep the
/// monsters for a sided card, as they cost no draw.
pub(crate) fn with_side_deck<'a>(
    mut findings: Vec<Finding<'a>>,
    deck: &Deck,
    cards: &'a dyn CardRepository,
) -> Vec<Finding<'a>> {
    if deck.side.is_empty() {
        return findings;
    }
    let known = |(passcode, copies)| Some((cards.card(passcode)?, copies));
    let sided = Supply::new(counted(deck.all()).into_iter().filter_map(known));
    let is_dead = |finding: &Finding<'_>| finding.kind() == FindingKind::Dead;
    findings.retain(|it| !(is_dead(it) && it.card().is_extra()) || sided.is_dead(it.card()));
    let is_only_sided = |finding: &Finding<'_>| as_held(deck, finding.card()).1 == Section::Side;
    findings.extend(sided.findings().into_iter().filter(|it| is_dead(it) && is_only_sided(it)));
    findings.sort_by_key(Finding::kind);
    findings
}

/// The first artwork of a card that the deck holds, and where.
fn as_held(deck: &Deck, card: &Card) -> (Passcode, Section) {
    let in_section = |&section: &Section| {
        let is_artwork = |held: &&Passcode| card.passcodes().any(|artwork| artwork == **held);
        deck.section(section).iter().find(is_artwork).map(|&held| (held, section))
    };
    Section::ALL.iter().find_map(in_section).unwrap_or((card.id, Section::Main))
}

fn not_judged(view: &DeckView, supply: &Supply<'_>) -> Vec<Problem> {
    let mut notes = Vec::new();
    let unknown = view.unknown();
    if !unknown.is_empty() {
        let message = format!(
            "the library lacks {}, so what they do for other cards is not counted",
            names::listed(&unknown, CARDS_NAMED)
        );
        notes.push(Problem::new(message).with_code(Code::Note).with_hint(Hint::FetchCards));
    }
    let cards: Vec<String> = supply.not_understood().map(|card| view.name_of(card.id)).collect();
    if !cards.is_empty() {
        let message = format!(
            "not judged, as their English text or their materials were not understood: {}",
            names::listed(&cards, CARDS_NAMED)
        );
        notes.push(Problem::new(message).with_code(Code::Note));
    }
    notes
}
