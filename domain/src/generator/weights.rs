//! How likely each card is to be drawn.
//!
//! A card's affinity is the sum of its ties to the cards of the deck so far. Weights go with its
//! cube, so that the few cards that the deck is closely tied to outweigh the many that it is
//! loosely tied to.
//!
//! No number here is a rule of the game. They were chosen by trial, on decks from the full pool,
//! and each comment says what its number does. Changing one changes the deck of every seed.

use super::phrases::{Breadth, Phrase};
use super::pool::Candidate;
use crate::card::CardType;

// What one tie adds to a card's affinity.
/// A card of the deck quotes this card's whole name, so it is the very card that is meant.
pub(super) const WHOLE_NAME_TIE: u32 = 12;
/// Either card quotes a phrase that the other bears. The fewer bear it, the more that means.
const CARD_TIE: u32 = 5;
const ARCHETYPE_TIE: u32 = 3;
const BROAD_TIE: u32 = 1;
/// What the cards of the archetype that a recipe asks for start with. It is more than any one tie.
pub(super) const ASKED_ARCHETYPE_AFFINITY: u32 = 20;

/// From this affinity up, a card counts as related to the deck.
pub(super) const RELATED_AFFINITY: u32 = ARCHETYPE_TIE;
/// From this affinity up, an Extra Deck monster is so clearly the deck's that its frame is never
/// too crowded for it.
pub(super) const CLOSE_AFFINITY: u32 = 2 * ARCHETYPE_TIE;
/// More affinity than this counts no further, which keeps sums of cubes far from overflow.
const MOST_AFFINITY: u32 = 200;

// What is added to a card's quality, which starts at 1.
const MOST_STAPLE_EFFECTS: u64 = 2;
const STAPLE_EFFECT_BONUS: u64 = 2;
const PLAYABLE_BONUS: u64 = 2;
const EXTRA_DECK_STAPLE_EFFECT_BONUS: u64 = 3;
const EXTRA_DECK_ANY_EFFECT_BONUS: u64 = 3;

/// Favours a related card that needs no new partner, and so deepens a theme that is there.
const ANSWERED_FACTOR: u64 = 4;
/// Favours an unrelated card that brings a partner, and so gives the deck a tie.
const BRINGS_PARTNER_FACTOR: u64 = 4;
/// An archetype that more cards than this quote is no likelier as a theme.
const MOST_THEME_QUOTERS: usize = 20;

/// Favours the partner whose whole name is quoted over those whose names only hold the quote. A
/// text that says "Dark Magician" wants that card, though dozens of others have it in their names.
const WHOLE_NAME_PARTNER_FACTOR: u64 = 200;
/// Favours a partner that needs no partner of its own, which keeps the package small enough to fit.
const SELF_SUFFICIENT_PARTNER_FACTOR: u64 = 20;
const PLAYABLE_PARTNER_FACTOR: u64 = 3;

/// Favours a Fusion. It is only a candidate if the Main Deck has a card that fuses, and that card
/// is useless without one.
const FUSION_FACTOR: u64 = 50;

/// How much a turn of a combo wants a card that has both of its effects, against 1 for one.
pub(super) const BOTH_EFFECTS_FACTOR: u64 = 3;

/// The affinity that a phrase gives between a card that quotes it and one that bears it.
pub(super) fn tie(phrase: &Phrase<'_>) -> u32 {
    match phrase.breadth() {
        Breadth::Card => CARD_TIE,
        Breadth::Archetype => ARCHETYPE_TIE,
        Breadth::Broad => BROAD_TIE,
        Breadth::CommonWord => 0,
    }
}

/// How good a Main Deck card is in any deck.
#[inline]
pub(super) fn quality(candidate: &Candidate<'_>) -> u64 {
    let staple_effects = candidate.staple_effects.min(MOST_STAPLE_EFFECTS);
    let playable = if candidate.card.facts.playable { PLAYABLE_BONUS } else { 0 };
    1 + STAPLE_EFFECT_BONUS * staple_effects + playable
}

/// Whether a card can come in by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quotes {
    /// It quotes nothing, or a name that the deck has.
    Answered,
    /// It would bring a partner.
    Unanswered,
}

#[inline]
pub(super) fn of_related(quality: u64, affinity: u32, quotes: Quotes) -> u64 {
    let affinity = u64::from(affinity.min(MOST_AFFINITY));
    quality * affinity.pow(3) * factor_if(quotes == Quotes::Answered, ANSWERED_FACTOR)
}

/// An archetype that more cards quote has more to build on.
#[inline]
pub(super) fn of_theme(quality: u64, quoters: usize) -> u64 {
    quality * (quoters.min(MOST_THEME_QUOTERS) as u64).pow(2)
}

/// Thousands of cards stand alone. The cube picks out the few that are good in any deck.
#[inline]
pub(super) fn of_standalone(quality: u64) -> u64 {
    quality.pow(3)
}

#[inline]
pub(super) fn of_other(quality: u64, quotes: Quotes) -> u64 {
    quality * factor_if(quotes == Quotes::Unanswered, BRINGS_PARTNER_FACTOR)
}

/// The weight of `partner` among the cards that would give `needy` what it lacks.
pub(super) fn of_partner(partner: &Candidate<'_>, needy: &Candidate<'_>, affinity: u32) -> u64 {
    let is_named_in_whole = needy.card.facts.mentions.contains(&partner.card.name);
    let is_self_sufficient = partner.links.quotes.is_empty() || partner.links.names(&needy.links);
    (1 + u64::from(affinity))
        * factor_if(is_named_in_whole, WHOLE_NAME_PARTNER_FACTOR)
        * factor_if(is_self_sufficient, SELF_SUFFICIENT_PARTNER_FACTOR)
        * factor_if(partner.card.facts.playable, PLAYABLE_PARTNER_FACTOR)
}

pub(super) fn of_extra_deck_monster(candidate: &Candidate<'_>, affinity: u32) -> u64 {
    let card = candidate.card;
    let staple_effects = candidate.staple_effects.min(MOST_STAPLE_EFFECTS);
    let any_effect = if card.facts.effects.is_empty() { 0 } else { EXTRA_DECK_ANY_EFFECT_BONUS };
    let quality = 1 + EXTRA_DECK_STAPLE_EFFECT_BONUS * staple_effects + any_effect;
    let affinity = u64::from(affinity.min(MOST_AFFINITY));
    quality * (1 + affinity).pow(3) * factor_if(card.is(CardType::Fusion), FUSION_FACTOR)
}

#[inline]
fn factor_if(applies: bool, factor: u64) -> u64 {
    if applies { factor } else { 1 }
}
