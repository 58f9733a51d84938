//! Locks that hurt the deck that plays them.
//!
//! Most locks are written to spare their own archetype, and players accept one that stops a few
//! cards. One hurts if it stops most of the cards that it could concern, and those are many.

use alloc::vec::Vec;

use super::Finding;
use super::supply::{Held, Supply};
use crate::card::{
    Ability, Action, Barred, Card, CardType, Lasts, Lock, Need, Place, Reach, Timing,
};

/// A lock hurts only if it stops this many copies, which is about one in each opening hand.
const FEWEST_COPIES: u32 = 9;
/// A lock on all Special Summons is a price that any deck pays, and most can wait a turn. It is
/// too high for one that has this many monsters to Special Summon from its Main Deck.
const FEWEST_COPIES_FOR_A_FULL_LOCK: u32 = 15;
/// The percentage that a lock has to stop, of the copies that it could concern. One that ends with
/// the turn can be played last, or on another turn, so it has to stop nearly all.
const LASTING_SHARE: u32 = 60;
const PASSING_SHARE: u32 = 90;

/// The locks of an ability of `card` that hurt the rest of the deck.
pub(super) fn harmful<'a>(
    supply: &Supply<'a>,
    card: &'a Card,
    ability: &'a Ability,
) -> Vec<Finding<'a>> {
    let mut findings = Vec::new();
    for lock in ability.locks.iter().filter(|lock| can_hurt(card, ability, lock)) {
        let others: Vec<_> = supply.held.iter().filter(|held| held.card.id != card.id).collect();
        let (barred, among) = copies_barred(supply, lock, &others);
        let fewest = if is_full(lock) { FEWEST_COPIES_FOR_A_FULL_LOCK } else { FEWEST_COPIES };
        let share = if is_lasting(lock) { LASTING_SHARE } else { PASSING_SHARE };
        if barred >= fewest && barred * 100 >= share * among {
            findings.push(Finding::Lock { card, lock, barred, among });
        }
    }
    findings
}

/// A lock does no harm if it comes when its player has done all else, or with an effect that is not
/// what the card is played for.
fn can_hurt(card: &Card, ability: &Ability, lock: &Lock) -> bool {
    // What spares more cards than was understood would seem to bar too many.
    if lock.cards.asks_more {
        return false;
    }
    let is_afterthought =
        ability.from.iter().all(|place| matches!(place, Place::Graveyard | Place::Banished));
    let is_last_play = card.is_monster() && !card.facts.playable;
    let summons =
        |reach: &Reach| matches!(reach.action, Action::SpecialSummon | Action::FusionSummon);
    match lock.bars {
        _ if lock.lasts == Lasts::Duel => true,
        _ if is_afterthought || is_last_play => false,
        Barred::NormalSummon => false,
        Barred::Activate => is_lasting(lock) && spares_some(lock),
        // Such a Summon is the whole of a turn's play, as its text means it to be.
        Barred::Summon | Barred::SpecialSummon if !spares_some(lock) && !is_lasting(lock) => {
            lock.lasts == Lasts::Turn && !ability.reaches.iter().any(summons)
        }
        _ => is_lasting(lock) || ability.timing != Timing::Triggered,
    }
}

fn is_lasting(lock: &Lock) -> bool {
    matches!(lock.lasts, Lasts::WhileFaceUp | Lasts::Duel)
}

fn spares_some(lock: &Lock) -> bool {
    lock.cards.needs.iter().any(|need| !matches!(need, Need::Kind(_)))
}

fn is_full(lock: &Lock) -> bool {
    lock.bars == Barred::SpecialSummon && lock.from.is_empty() && !spares_some(lock)
}

/// The copies that a lock stops, and those that it could concern.
fn copies_barred(supply: &Supply<'_>, lock: &Lock, others: &[&Held<'_>]) -> (u32, u32) {
    let copies = |test: &dyn Fn(&Held<'_>) -> bool| -> u32 {
        others.iter().filter(|held| test(held)).map(|held| held.copies).sum()
    };
    let is_main_monster = |held: &Held<'_>| held.card.is_monster() && !held.card.is_extra();
    let concerns = |held: &Held<'_>| match lock.bars {
        Barred::SpecialSummon => {
            if held.card.is_extra() {
                held.is_summoned && !is_full(lock)
            } else {
                lock.from != Place::Extra.into() && is_special_summoned(supply, held)
            }
        }
        Barred::Summon => held.is_summoned,
        Barred::Activate => {
            !held.card.is_extra() && held.card.is_monster() && held.card.is(CardType::Effect)
        }
        Barred::Graveyard => is_main_monster(held),
        _ => is_main_monster(held) && !held.card.has_effect(crate::strategy::HAND_TRAP),
    };
    let among = copies(&concerns);
    let most_alike = |figure: &dyn Fn(&Card) -> Option<u32>| {
        let alike = |model: &&Held<'_>| {
            copies(&|held| concerns(held) && figure(held.card) == figure(model.card))
        };
        others.iter().map(alike).max().unwrap_or(0)
    };
    let race = |card: &Card| card.race.map(|race| race as u32);
    let barred = match lock.bars {
        Barred::SecondAttribute => among - most_alike(&|card| card.attribute.map(|it| it as u32)),
        Barred::SecondRace => among - most_alike(&race),
        Barred::SameRace => most_alike(&race),
        Barred::Graveyard => copies(&|held| concerns(held) && uses_graveyard(held.card)),
        _ => copies(&|held| {
            concerns(held)
                && lock.cards.accepts(held.card)
                && (lock.from.is_empty() || lock.from.has(Place::Extra) && held.card.is_extra())
        }),
    };
    (barred, among)
}

/// Whether a Main Deck monster Special Summons itself, or another card does so by name.
fn is_special_summoned(supply: &Supply<'_>, held: &Held<'_>) -> bool {
    supply.usable_abilities().any(|(holder, ability)| {
        let is_own = holder.card.id == held.card.id;
        let summons = |reach: &Reach| {
            matches!(reach.action, Action::SpecialSummon | Action::RitualSummon)
                && (is_own && reach.cards.is_itself()
                    || reach.cards.is_by_name() && reach.cards.accepts(held.card))
        };
        is_own && ability.timing == Timing::OwnSummon || ability.reaches.iter().any(summons)
    })
}

fn uses_graveyard(card: &Card) -> bool {
    card.facts.abilities.iter().any(|ability| {
        ability.from.has(Place::Graveyard)
            || ability.needs.iter().any(|need| need.from == Place::Graveyard.into())
    })
}
