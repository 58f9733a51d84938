//! What a player should know about the plays of a deck, and about the entries behind them.

use oddsmith_domain::hand::play::{Deed, Play, Step};

use super::playbook::Playbook;
use crate::library::Library;
use crate::library::cards::{self, ENGLISH, NameMatch};
use crate::library::decks::{CARDS_NAMED, DeckView};
use crate::{Error, Hint, Problem, Problems, Result, names};

/// What limits the plays of one card in a deck with an Extra Deck of this size.
pub(super) fn of_plays(plays: &[Play], extra: usize) -> Option<String> {
    let hindrances: Option<Vec<String>> = plays.iter().map(|play| hindrance(play, extra)).collect();
    let stacks = plays.iter().flat_map(|play| &play.bars).any(|bar| bar.deed == Deed::TakeFromTop);
    let on_top = "puts a card on top of the Deck, so no later draw or dig is counted";
    hindrances.and_then(|mut each| each.pop()).or(stacks.then(|| on_top.to_owned()))
}

/// Why a play can never be made, or never gains a card.
fn hindrance(play: &Play, extra: usize) -> Option<String> {
    let finds_nothing = |step: &Step| match step {
        Step::Search { cards, .. } | Step::Dig { only: Some(cards), .. } => cards.is_empty(),
        Step::Bridge(links) => links.is_empty(),
        _ => false,
    };
    play.steps.iter().find_map(|step| match step {
        Step::LoseExtra(count) if usize::from(*count) > extra => {
            Some(format!("needs {} in the Extra Deck", names::counted((*count).into(), "card")))
        }
        Step::Spend { cards, .. } | Step::Hold { cards, .. } if cards.is_empty() => {
            Some("has nothing in this deck to pay with".to_owned())
        }
        _ => finds_nothing(step).then(|| "finds nothing in this deck".to_owned()),
    })
}

/// A note on the cards of the Main Deck that the library lacks, with what follows for them.
pub(super) fn on_unknown_cards(view: &DeckView, what_follows: &str) -> Option<Problem> {
    let mut unknown = view.unknown();
    unknown.retain(|passcode| view.record.deck.main.contains(passcode));
    let listed = names::listed(&unknown, CARDS_NAMED);
    let message = format!("the library lacks these cards, so {what_follows}: {listed}");
    (!unknown.is_empty()).then(|| Problem::new(message).with_hint(Hint::FetchCards))
}

/// Notes each of the player's entries that is for no card, or names one and has another's passcode.
pub(super) async fn note_stray_entries(
    library: &Library,
    playbook: &Playbook,
    problems: &mut Problems,
) -> Result<()> {
    for entry in playbook.entries.iter().filter(|entry| !entry.is_standard) {
        let name = entry.names.first().map_or("", String::as_str);
        let mut note =
            |what: String| problems.note(Problem::new(format!("the card play \"{name}\" {what}")));
        match (cards::resolve(library, name, NameMatch::Whole).await, entry.passcode) {
            (Err(error @ Error::Unavailable(_)), _) => return Err(error),
            (Err(error), None) if entry.names.len() == 1 => note(format!("is not used: {error}")),
            (named, Some(passcode)) => {
                let cards = library.cards.cards(vec![passcode], ENGLISH.to_owned()).await?;
                match (cards.card(passcode), named) {
                    (None, _) => {
                        note(format!("has the passcode {passcode}, which the library lacks"))
                    }
                    (Some(card), Ok(named)) if !card.passcodes().any(|own| own == named) => {
                        note(format!("is used for {}, whose passcode it has", card.name));
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }
    Ok(())
}
