//! Checking whether a deck can use its cards.

use oddsmith_domain::card::{Card, CardRepository, Passcode};
use oddsmith_domain::deck::{Deck, Finding, FindingKind, Section, Supply, counted};

use super::findings::message;
use super::view::{CARDS_NAMED, DeckView, show};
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
    name: &str,
    language: &str,
) -> Result<Checked> {
    let view = show(library, actor, name, language).await?;
    let deck = &view.record.deck;
    // Texts quote one another by their English names.
    let cards = library.cards.cards(deck.all().collect(), ENGLISH.to_owned()).await?;
    let supply = Supply::of_deck(deck, &*cards);
    let found = with_side_deck(supply.findings(), deck, &*cards);

    let mut findings = Vec::new();
    let not_judged: Vec<&Card> = supply.not_understood().collect();
    for finding in &found {
        let (card, section) = as_held(deck, finding.card());
        let message = message(finding, &view);
        let finding = DeckFinding { kind: finding.kind(), card, section, message };
        // Each choice of an effect with several has the same cost.
        if !findings.contains(&finding) {
            findings.push(finding);
        }
    }
    let notes = notes(&view, &not_judged);
    Ok(Checked { view, findings, notes })
}

/// Judges the Side Deck as if all of it came in. So is the Extra Deck, in which players keep the
/// monsters for a sided card, as they cost no draw.
fn with_side_deck<'a>(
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

fn notes(view: &DeckView, not_judged: &[&Card]) -> Vec<Problem> {
    let mut notes = Vec::new();
    let unknown = view.unknown();
    if !unknown.is_empty() {
        let message = format!(
            "the library lacks {}, so what they do for other cards is not counted",
            names::listed(&unknown, CARDS_NAMED)
        );
        notes.push(Problem::new(message).with_code(Code::Note).with_hint(Hint::FetchCards));
    }
    if !not_judged.is_empty() {
        let cards: Vec<String> = not_judged.iter().map(|card| view.name_of(card.id)).collect();
        let message = format!(
            "not judged, for want of an English text that is understood: {}",
            names::listed(&cards, CARDS_NAMED)
        );
        notes.push(Problem::new(message).with_code(Code::Note));
    }
    notes
}
