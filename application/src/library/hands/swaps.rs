//! Changing a deck for one question, as a player does between duels.

use oddsmith_domain::card::{Card, Passcode};
use oddsmith_domain::deck::{Deck, Section};

use super::glossary::first_artwork;
use super::inquiry::Inquiry;
use crate::library::Library;
use crate::library::decks::{self, DeckRecord, DeckView, SidingPlan};
use crate::{Error, Result};

/// One copy that leaves the Main Deck, and the card that takes its place.
pub(super) struct Swap {
    leaving: Passcode,
    entering: Passcode,
}

/// The deck after the inquiry's plan, if it names one.
pub(super) async fn follow_plan(
    library: &Library,
    record: DeckRecord,
    inquiry: &Inquiry,
    language: &str,
) -> Result<(DeckRecord, Option<SidingPlan>)> {
    let Some(name) = &inquiry.plan else { return Ok((record, None)) };
    let (sided, plan) = decks::after_plan(library, record, name, language).await?;
    Ok((sided, Some(plan)))
}

pub(super) async fn find_swaps(
    library: &Library,
    deck: &Deck,
    inquiry: &Inquiry,
) -> Result<Vec<Swap>> {
    let mut swaps = Vec::new();
    for (leaving, entering) in &inquiry.swaps {
        swaps.push(Swap {
            leaving: decks::find_card(library, deck, leaving).await?,
            entering: decks::find_card(library, deck, entering).await?,
        });
    }
    Ok(swaps)
}

/// The cards of the deck, and those that it may gain.
pub(super) fn passcodes_in_play(
    deck: &Deck,
    swaps: &[Swap],
    other_cards: &[Passcode],
) -> Vec<Passcode> {
    let mut passcodes: Vec<Passcode> = deck.all().collect();
    for swap in swaps {
        passcodes.extend([swap.leaving, swap.entering]);
    }
    passcodes.extend(other_cards);
    passcodes
}

/// Makes the swaps in the view, whose Main Deck then has only first artworks. It returns the same
/// cards under the passcodes by which the deck holds them.
pub(super) fn make_swaps(view: &mut DeckView, swaps: &[Swap]) -> Result<Deck> {
    let mut as_held = view.record.deck.clone();
    let mut as_counted = with_first_artworks(view);
    for swap in swaps {
        swap.apply(&mut as_held, swap.entering, view)?;
        swap.apply(&mut as_counted, first_artwork(&view.cards, swap.entering), view)?;
    }
    view.record.deck = as_counted;
    Ok(as_held)
}

/// Gives every copy of a card in the Main Deck one passcode, so that they are counted together.
fn with_first_artworks(view: &DeckView) -> Deck {
    let mut deck = view.record.deck.clone();
    for passcode in &mut deck.main {
        *passcode = first_artwork(&view.cards, *passcode);
    }
    deck
}

impl Swap {
    /// Swaps as a player does between duels: the copy that leaves goes to the Side Deck, and the
    /// one that enters, as this `artwork`, comes from there if it can.
    fn apply(&self, deck: &mut Deck, artwork: Passcode, view: &DeckView) -> Result<()> {
        if view.cards.card(self.entering).is_some_and(Card::is_extra) {
            return Err(self.refusal(view));
        }
        if deck.remove(self.leaving, 1, &[Section::Main], &*view.cards) == 0 {
            return Err(self.refusal(view));
        }
        deck.remove(self.entering, 1, &[Section::Side], &*view.cards);
        deck.main.push(artwork);
        deck.side.push(self.leaving);
        Ok(())
    }

    fn refusal(&self, view: &DeckView) -> Error {
        let entering = view.name_of(self.entering);
        let leaving = view.name_of(self.leaving);
        Error::invalid(format!(
            "{entering} cannot take the place of a copy of {leaving} in the Main Deck"
        ))
    }
}
