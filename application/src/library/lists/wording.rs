//! The reasons for suggestions and cuts, in words.

use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::deck::{Finding, Section};
use oddsmith_domain::learnt::{Cut, Fault, Reason, Share, Suggestion};

use crate::library::decks::{DeckView, finding_message};

/// Copies of a card to add, or to take out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The card. One to take out has the passcode that the deck holds.
    pub card: Passcode,
    /// Its name, in the language that was asked for.
    pub name: String,
    /// Where.
    pub section: Section,
    /// How many.
    pub copies: u32,
    /// Why, in a few words.
    pub reason: String,
}

pub(super) fn addition(suggestion: &Suggestion<'_>, view: &DeckView) -> Change {
    let Suggestion { card, section, copies, .. } = *suggestion;
    let mut reasons: Vec<String> = suggestion.reasons.iter().map(|it| reason(it, view)).collect();
    let name = view.name_of(card.id);
    if let Some(dead) = &suggestion.dead {
        let said = predicate(dead, view);
        let lack = said.split_once(": ").map_or(said.as_str(), |(_, lack)| lack);
        reasons.push(format!("dead for now, as {lack}"));
    }
    Change { card: card.id, name, section, copies, reason: reasons.join("; ") }
}

pub(super) fn cut(cut: &Cut<'_>, view: &DeckView) -> Change {
    let Cut { card, section, copies, .. } = *cut;
    let is_held = |artwork: &_| view.record.deck.all().any(|held| held == *artwork);
    let held = card.passcodes().find(is_held).unwrap_or(card.id);
    let name = view.name_of(card.id);
    let reason = fault(&cut.fault, view);
    Change { card: held, name, section, copies, reason }
}

fn reason(reason: &Reason<'_>, view: &DeckView) -> String {
    let name = |card: &Card| view.name_of(card.id);
    let among = |Share { lists, of, .. }| format!("in {lists} of {of}");
    match *reason {
        Reason::InListsOf(archetype, share) => {
            format!("{} {archetype} {}", among(share), lists(share))
        }
        Reason::InListsWith(card, share) => {
            format!("{} {} with {}", among(share), lists(share), name(card))
        }
        Reason::InLists(share) => format!("{} {} of all kinds", among(share), lists(share)),
        Reason::FoundBy(card) => format!("found by your {}", name(card)),
        Reason::Finds(card) => format!("finds your {}", name(card)),
        Reason::NamedBy(card) => format!("named by your {}", name(card)),
        Reason::Names(card) => format!("names your {}", name(card)),
        Reason::Member(archetype, copies) => {
            format!("joins your {}", cards_of(archetype, copies))
        }
        Reason::Supports(archetype, copies) => {
            format!("works with your {}", cards_of(archetype, copies))
        }
        Reason::Shares(shared, card) => format!("tied to your {} by \"{shared}\"", name(card)),
        _ => "suits the deck".to_owned(),
    }
}

fn lists(share: Share) -> &'static str {
    if share.of == 1 { "list" } else { "lists" }
}

fn cards_of(archetype: &str, copies: u32) -> String {
    if copies == 1 {
        format!("\"{archetype}\" card")
    } else {
        format!("{copies} \"{archetype}\" cards")
    }
}

fn fault(fault: &Fault<'_>, view: &DeckView) -> String {
    let copies = |count| if count == 1 { "1 copy".to_owned() } else { format!("{count} copies") };
    match *fault {
        Fault::OverLimit(0) => "not allowed in this format".to_owned(),
        Fault::OverLimit(limit) => format!("over the limit of {}", copies(limit)),
        Fault::Found(ref dead @ Finding::Dead { .. }) => {
            format!("{}; cut it, or add what it lacks", predicate(dead, view))
        }
        Fault::Found(ref finding) => predicate(finding, view),
        Fault::Unplayed { archetype, lists } => {
            format!("in at most 1 of {lists} {archetype} lists")
        }
        Fault::Surplus { archetype, enough, share: Share { lists, of, .. } } => {
            let kind = archetype.map_or(String::new(), |archetype| format!("{archetype} "));
            format!("{lists} of the {of} {kind}lists that play it stop at {}", copies(enough))
        }
        _ => "does not suit the deck".to_owned(),
    }
}

/// What the check of a deck would say, without the card's name that it starts with.
fn predicate(finding: &Finding<'_>, view: &DeckView) -> String {
    let (sentence, name) = (finding_message(finding, view), view.name_of(finding.card().id));
    sentence.strip_prefix(&name).unwrap_or(&sentence).trim_matches([' ', '.']).to_owned()
}
