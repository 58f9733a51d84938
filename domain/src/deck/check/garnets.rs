//! Cards that are only good when they are not drawn. Players call one a garnet.

use super::supply::Supply;
use crate::card::{
    Ability, Action, Card, CardType, Filter, Need, Place, Places, Purpose, Reach, Timing,
};

/// The card for whose sake `card` is in the deck, if it does nothing in the hand by itself and that
/// card can take it from the Deck.
pub(super) fn taker<'a>(supply: &Supply<'a>, card: &Card) -> Option<&'a Card> {
    let acts_in_hand =
        |ability: &Ability| ability.from.has(Place::Hand) && supply.lack(card, ability).is_none();
    let is_worth_summoning = card.facts.playable && !card.is(CardType::Normal);
    if !card.is_monster()
        || card.is_extra()
        || card.is(CardType::Pendulum)
        || card.is(CardType::Ritual)
        || is_worth_summoning
        || card.facts.abilities.iter().any(acts_in_hand)
    {
        return None;
    }
    let is_meant = |cards: &Filter| cards.is_by_name() && cards.accepts(card);
    let only_in_hand = |from: Places| from.has(Place::Hand) && !from.has(Place::Deck);
    let wants_it_drawn = |ability: &Ability| {
        ability.needs.iter().any(|need| only_in_hand(need.from) && is_meant(&need.cards))
            || ability.reaches.iter().any(|reach| {
                only_in_hand(reach.from) && reach.action != Action::Add && is_meant(&reach.cards)
            })
    };
    if supply.usable_abilities().any(|(_, ability)| wants_it_drawn(ability)) {
        return None;
    }
    let takes = |reach: &Reach| {
        reach.from.has(Place::Deck)
            && reach.action != Action::Add
            && super::supply::names_card(&reach.cards)
            && reach.cards.accepts(card)
    };
    let is_material_of = |reach: &Reach| {
        let fusions = supply.held.iter().filter(|held| {
            held.is_summoned
                && reach.action == Action::FusionSummon
                && reach.cards.accepts(held.card)
        });
        fusions
            .flat_map(|held| &held.card.facts.materials)
            .any(|material| material.needs.iter().any(Need::is_by_name) && material.accepts(card))
    };
    let fuses_it = |ability: &Ability| {
        let only_from_deck = |from: Places| from.has(Place::Deck) && !from.has(Place::Hand);
        ability.timing != Timing::OwnSummon
            && ability
                .needs
                .iter()
                .any(|need| need.purpose == Purpose::Material && only_from_deck(need.from))
            && ability.reaches.iter().any(is_material_of)
    };
    let mut abilities = supply.usable_abilities();
    abilities
        .find(|(held, ability)| {
            held.card.id != card.id && (ability.reaches.iter().any(takes) || fuses_it(ability))
        })
        .map(|(held, _)| held.card)
}
