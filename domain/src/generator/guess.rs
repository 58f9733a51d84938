//! The chance that a deck plays a card, guessed from text alone.
//!
//! A theme's circle is its members, the cards that are written for them, and the cards that they
//! name. Within it, players take what finds the others and what the others ask for, and leave what
//! is slow. A name counts only whole: a piece of one ties nothing.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use super::pool::{Candidate, Pool};
use crate::card::{Action, Card, CardKind, CardType, Closeness, Need, Place, Reach, Scope, Timing};

// The chances that a guess starts from.
const MAIN_DECK_MEMBER: f32 = 0.25;
const EXTRA_DECK_MEMBER: f32 = 0.55;
const NAMED_OUTSIDER: f32 = 0.02;

// What is added to them.
const FINDS_MEMBERS: f32 = 0.3;
const SUMMONS: f32 = 0.12;
const PLAYABLE: f32 = 0.08;
const STAPLE_EFFECT: f32 = 0.06;
const SEEN_IN_LISTS: f32 = 0.12;
const NAMED_BY_A_MEMBER: f32 = 0.07;
const MOST_NAMERS_COUNTED: u32 = 4;

// What they are multiplied by.
/// A card that only quotes one member may be written for another deck, which borrows that member.
const QUOTES_ONE_MEMBER: f32 = 0.6;
/// A member that neither quotes nor is quoted may only share a word with the rest.
const LONER: f32 = 0.5;
const SLOW: f32 = 0.55;
const HIGHEST_GUESS: f32 = 0.8;

/// The chance of a card that has nothing to recommend it, which is not nothing.
const STRANGER: f32 = 0.0001;
/// Each list that plays such a card raises it, up to this many.
const MOST_LISTS_OF_A_STRANGER: u32 = 6;

/// The cards in the circle of `members`, each with its chance. They are the members of `archetype`,
/// or else the cards that a player gave.
pub(super) fn circle(
    pool: &Pool<'_>,
    archetype: Option<&str>,
    members: &[usize],
) -> Vec<(usize, f32)> {
    let member_cards: Vec<&Card> = members.iter().map(|&place| pool.card(place)).collect();
    let names: BTreeSet<&str> = member_cards.iter().map(|card| card.name.as_str()).collect();
    let mut namers: BTreeMap<&str, u32> = BTreeMap::new();
    for name in member_cards.iter().flat_map(|card| &card.facts.mentions) {
        *namers.entry(name).or_default() += 1;
    }
    let quotes_archetype = archetype.map(|name| Need::MentionsSeries(name.into()));

    let mut circle = Vec::new();
    for (place, candidate) in pool.candidates.iter().enumerate() {
        let card = candidate.card;
        let namers = namers.get(card.name.as_str()).copied().unwrap_or(0);
        let is_member = members.binary_search(&place).is_ok();
        let is_support = quotes_archetype.as_ref().is_some_and(|need| need.met_by(card));
        let quotes_member = card.facts.mentions.iter().any(|name| names.contains(name.as_str()));
        let factor = match () {
            () if is_support || is_member && (quotes_member || namers > 0) => 1.0,
            () if is_member => LONER,
            () if quotes_member => QUOTES_ONE_MEMBER,
            () if namers > 0 => {
                circle.push((place, NAMED_OUTSIDER + for_being_named(namers)));
                continue;
            }
            () => continue,
        };
        let chance = factor * merit(pool, candidate, &member_cards) + for_being_named(namers);
        circle.push((place, chance.min(HIGHEST_GUESS)));
    }
    circle
}

/// The chance of a card that is tied to nothing. It only ranks such cards among themselves.
pub(super) fn of_stranger(pool: &Pool<'_>, candidate: &Candidate<'_>) -> f32 {
    let merits = staple_effects(pool, candidate.card) + usize::from(candidate.is_usable_at_once());
    let is_of_another_theme = !candidate.card.archetypes.is_empty();
    let fame = 1 + candidate.lists.min(MOST_LISTS_OF_A_STRANGER);
    STRANGER * (1 + merits) as f32 * if is_of_another_theme { 1.0 } else { fame as f32 }
}

/// How many of the recipe's staple effects a card has, up to two.
pub(super) fn staple_effects(pool: &Pool<'_>, card: &Card) -> usize {
    pool.recipe.staples.iter().filter(|effect| card.has_effect(effect)).take(2).count()
}

/// Whether a card takes another from the Deck by its name or its archetype.
pub(super) fn finds_by_name(card: &Card, other: &Card) -> bool {
    card.gets_at(other, Scope::Finds).is_some_and(|closeness| closeness <= Closeness::Archetype)
}

/// Whether a card gets another out of a deck in any way, without waiting for something to happen.
/// To take just any card does not count.
pub(super) fn takes_at_will(card: &Card, other: &Card) -> bool {
    let takes = |reach: &Reach| {
        let is_there =
            reach.from.has(Place::Deck) || reach.from.has(Place::Extra) && reach.cards.is_by_name();
        is_there && reach.cards.accepts(other)
    };
    let mut at_will = card.facts.abilities.iter().filter(|it| it.timing != Timing::Triggered);
    at_will.any(|ability| ability.reaches.iter().any(takes))
        && card.gets_at(other, Scope::Reaches).is_some_and(|it| it <= Closeness::Traits)
}

/// Whether a monster does anything without a Normal Summon or another card's help.
pub(super) fn acts_from_hand(card: &Card) -> bool {
    let mut abilities = card.facts.abilities.iter();
    card.is(CardType::Pendulum)
        || abilities.any(|it| it.timing == Timing::OwnSummon || it.from.has(Place::Hand))
}

pub(super) fn acts_in_graveyard(card: &Card) -> bool {
    card.facts.abilities.iter().any(|ability| ability.from.has(Place::Graveyard))
}

fn for_being_named(namers: u32) -> f32 {
    NAMED_BY_A_MEMBER * namers.min(MOST_NAMERS_COUNTED) as f32
}

fn merit(pool: &Pool<'_>, candidate: &Candidate<'_>, members: &[&Card]) -> f32 {
    let card = candidate.card;
    let mut others = members.iter().filter(|member| member.id != card.id);
    let finds = others.any(|member| finds_by_name(card, member) || takes_at_will(card, member));
    let summons = card.facts.reaches().any(|reach| {
        matches!(reach.action, Action::SpecialSummon | Action::FusionSummon | Action::RitualSummon)
    });
    let bonuses = [
        (finds, FINDS_MEMBERS),
        (summons, SUMMONS),
        (candidate.is_usable_at_once(), PLAYABLE),
        (candidate.lists > 0, SEEN_IN_LISTS),
    ];
    let bonus: f32 = bonuses.into_iter().filter(|&(has, _)| has).map(|(_, bonus)| bonus).sum();
    let base = if candidate.is_extra { EXTRA_DECK_MEMBER } else { MAIN_DECK_MEMBER };
    let merit = base + bonus + STAPLE_EFFECT * staple_effects(pool, card) as f32;
    if is_slow(candidate) { merit * SLOW } else { merit }
}

fn is_slow(candidate: &Candidate<'_>) -> bool {
    let card = candidate.card;
    match card.kind {
        _ if candidate.is_extra || candidate.is_hand_trap => false,
        CardKind::Trap => true,
        CardKind::Spell => card.is(CardType::Equip) && !card.facts.playable,
        CardKind::Monster if card.is(CardType::Ritual) || acts_from_hand(card) => false,
        CardKind::Monster => card.is(CardType::Normal) || !card.facts.playable,
    }
}
