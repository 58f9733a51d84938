//! Cards that are only good when they are not drawn. Players call one a garnet.

use super::supply::Supply;
use crate::card::{Ability, Action, Card, CardType, Filter, Place, Places, Purpose, Reach, Timing};

/// The card for whose sake `card` is in the deck, if it does nothing in the hand by itself and that
/// card can take it from the Deck.
pub(super) fn taker<'a>(supply: &Supply<'a>, card: &Card) -> Option<&'a Card> {
    if is_good_in_hand(supply, card) {
        return None;
    }
    let takes_it = |(holder, ability): &(&Card, &Ability)| {
        holder.id != card.id
            && (ability.reaches.iter().any(|reach| takes_from_deck(reach, card))
                || fuses_from_deck(supply, ability, card))
    };
    supply.usable_abilities().find(takes_it).map(|(holder, _)| holder)
}

fn is_good_in_hand(supply: &Supply<'_>, card: &Card) -> bool {
    let acts_in_hand =
        |ability: &Ability| ability.from.has(Place::Hand) && supply.lack(card, ability).is_none();
    let is_worth_summoning = card.facts.playable && !card.is(CardType::Normal);
    !card.is_monster()
        || card.is_extra()
        || card.is(CardType::Pendulum)
        || card.is(CardType::Ritual)
        || is_worth_summoning
        || card.facts.abilities.iter().any(acts_in_hand)
        || supply.usable_abilities().any(|(_, ability)| wants_it_drawn(ability, card))
}

/// Whether an ability asks for the card by name, and cannot take it from the Deck.
fn wants_it_drawn(ability: &Ability, card: &Card) -> bool {
    let wants = |from: Places, cards: &Filter| {
        from.has(Place::Hand) && !from.has(Place::Deck) && cards.is_by_name() && cards.accepts(card)
    };
    let mut reaches = ability.reaches.iter().filter(|reach| reach.action != Action::Add);
    ability.needs.iter().any(|need| wants(need.from, &need.cards))
        || reaches.any(|reach| wants(reach.from, &reach.cards))
}

/// Adding a card to the hand does not count, as that is no better than having drawn it.
fn takes_from_deck(reach: &Reach, card: &Card) -> bool {
    reach.from.has(Place::Deck)
        && reach.action != Action::Add
        && reach.cards.names_cards()
        && reach.cards.accepts(card)
}

/// Whether an ability fuses from the Deck and not from the hand, into a monster that names `card`.
fn fuses_from_deck(supply: &Supply<'_>, ability: &Ability, card: &Card) -> bool {
    let takes_materials_from_deck = ability.needs.iter().any(|need| {
        need.purpose == Purpose::Material
            && need.from.has(Place::Deck)
            && !need.from.has(Place::Hand)
    });
    let makes = |fusion: &Card| {
        let mut reaches = ability.reaches.iter();
        reaches.any(|reach| reach.action == Action::FusionSummon && reach.cards.accepts(fusion))
    };
    let fusions = supply.held.iter().filter(|held| held.is_summoned && makes(held.card));
    let mut materials = fusions.flat_map(|held| &held.card.facts.materials);
    ability.timing != Timing::OwnSummon
        && takes_materials_from_deck
        && materials.any(|material| material.is_by_name() && material.accepts(card))
}
