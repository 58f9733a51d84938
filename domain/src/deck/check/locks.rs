//! Locks that hurt the deck that plays them.
//!
//! Most locks are written to spare their own archetype, and players accept one that stops a few
//! cards. One hurts if it stops most of the cards that it could concern, and those are many.

use alloc::vec::Vec;

use super::Finding;
use super::supply::{Held, Supply};
use crate::card::{
    Ability, Action, Barred, Card, CardKind, CardType, Lasts, Lock, Need, Place, Reach, Timing,
};
use crate::strategy::HAND_TRAP;

/// A lock hurts only if it stops this many copies, which is about one in each opening hand.
const FEWEST_COPIES: u32 = 9;
/// A lock on all Special Summons is a price that any deck pays, and most can wait a turn. It is
/// too high for one that has this many monsters to Special Summon from its Main Deck.
const FEWEST_COPIES_FOR_A_FULL_LOCK: u32 = 15;
/// The percentage that a lock has to stop, of the copies that it could concern. One that ends with
/// the turn can be played last, or on another turn, so it has to stop nearly all.
const LASTING_SHARE: u32 = 60;
const PASSING_SHARE: u32 = 90;
/// A lock on Spells or on Traps stops all of them, so it is weighed against the whole Main Deck.
const SHARE_OF_THE_MAIN_DECK: u32 = 40;

/// The locks of an ability of `card` that hurt the rest of the deck.
pub(super) fn harmful<'a>(
    supply: &Supply<'a>,
    card: &'a Card,
    ability: &'a Ability,
) -> Vec<Finding<'a>> {
    let mut findings = Vec::new();
    for lock in ability.locks.iter().filter(|lock| can_hurt(card, ability, lock)) {
        let (barred, among) = copies_barred(supply, card, lock);
        let fewest = if is_full(lock) { FEWEST_COPIES_FOR_A_FULL_LOCK } else { FEWEST_COPIES };
        let share = if is_on_spells_or_traps(lock) {
            SHARE_OF_THE_MAIN_DECK
        } else if is_lasting(lock) {
            LASTING_SHARE
        } else {
            PASSING_SHARE
        };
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
    let summons =
        |reach: &Reach| matches!(reach.action, Action::SpecialSummon | Action::FusionSummon);
    let is_boss = card.is_monster() && !card.facts.playable;
    let brings_boss = |reach: &Reach| summons(reach) && reach.from.has(Place::Extra);
    let is_last_play =
        is_boss || lock.lasts == Lasts::RestOfTurn && ability.reaches.iter().any(brings_boss);
    let is_for_opponents_turn = card.kind == CardKind::Trap || card.is(CardType::QuickPlay);
    match lock.bars {
        _ if lock.lasts == Lasts::Duel => true,
        _ if is_afterthought || is_last_play => false,
        _ if is_for_opponents_turn && !is_lasting(lock) => false,
        Barred::NormalSummon => false,
        Barred::Activate => is_lasting(lock) && (lock.cards.is_choosy() || negates(lock)),
        // Such a Summon is the whole of a turn's play, as its text means it to be.
        Barred::Summon | Barred::SpecialSummon if !lock.cards.is_choosy() && !is_lasting(lock) => {
            lock.lasts == Lasts::Turn && !ability.reaches.iter().any(summons)
        }
        _ => is_lasting(lock) || ability.timing != Timing::Triggered,
    }
}

fn is_lasting(lock: &Lock) -> bool {
    matches!(lock.lasts, Lasts::WhileFaceUp | Lasts::Duel)
}

/// Whether it stops the effects of cards that are on the field, and of no others.
fn negates(lock: &Lock) -> bool {
    lock.bars == Barred::Activate && lock.from == Place::Field.into()
}

fn is_on_spells_or_traps(lock: &Lock) -> bool {
    let is_kind = |need: &Need| matches!(need, Need::Kind(CardKind::Spell | CardKind::Trap));
    lock.bars == Barred::Activate && lock.cards.needs.iter().any(is_kind)
}

fn is_full(lock: &Lock) -> bool {
    lock.bars == Barred::SpecialSummon && lock.from.is_empty() && !lock.cards.is_choosy()
}

/// The copies that a lock stops, and those that it could concern.
fn copies_barred(supply: &Supply<'_>, card: &Card, lock: &Lock) -> (u32, u32) {
    let others = supply.held.iter().filter(|held| held.card.id != card.id);
    let concerned: Vec<&Held<'_>> = others.filter(|held| concerns(supply, lock, held)).collect();
    let copies = |is_counted: &dyn Fn(&Card) -> bool| -> u32 {
        concerned.iter().filter(|held| is_counted(held.card)).map(|held| held.copies).sum()
    };
    let most_alike = |are_alike: fn(&Card, &Card) -> bool| {
        let like_each = concerned.iter().map(|held| copies(&|card| are_alike(card, held.card)));
        like_each.max().unwrap_or(0)
    };
    let among = copies(&|_| true);
    let barred = match lock.bars {
        Barred::SecondAttribute => among - most_alike(|a, b| a.attribute == b.attribute),
        Barred::SecondRace => among - most_alike(|a, b| a.race == b.race),
        Barred::SameRace => most_alike(|a, b| a.race == b.race),
        Barred::Graveyard => copies(&uses_graveyard),
        _ if negates(lock) => copies(&|card| lock.cards.accepts(card) && !acts_off_field(card)),
        _ => copies(&|card| {
            let is_from_there =
                lock.from.is_empty() || lock.from.has(Place::Extra) && card.is_extra();
            is_from_there && lock.cards.accepts(card)
        }),
    };
    (barred, among)
}

/// Whether a lock of this sort could stop a card, whichever cards it spares.
fn concerns(supply: &Supply<'_>, lock: &Lock, held: &Held<'_>) -> bool {
    let is_main_monster = held.card.is_monster() && !held.card.is_extra();
    match lock.bars {
        Barred::SpecialSummon if held.card.is_extra() => {
            held.is_summoned && !is_full(lock) && is_part_of_the_plan(supply, held.card)
        }
        Barred::SpecialSummon => {
            lock.from != Place::Extra.into() && is_special_summoned(supply, held)
        }
        Barred::Summon => held.is_summoned,
        Barred::Activate if is_on_spells_or_traps(lock) => !held.card.is_extra(),
        Barred::Activate => is_main_monster && held.card.is(CardType::Effect),
        Barred::Graveyard => is_main_monster,
        // The rest limit what is on the field, where a hand trap never goes.
        _ => is_main_monster && !held.card.has_effect(HAND_TRAP),
    }
}

/// Whether the Main Deck is built for an Extra Deck monster. Players fill the spare places of an
/// Extra Deck with Xyz and Link Monsters that any deck can make, and do not miss them.
fn is_part_of_the_plan(supply: &Supply<'_>, monster: &Card) -> bool {
    let is_kin = |held: &Held<'_>| {
        !held.card.is_extra() && held.card.archetypes.iter().any(|it| monster.belongs_to(it))
    };
    monster.is(CardType::Fusion) || monster.is(CardType::Synchro) || supply.held.iter().any(is_kin)
}

/// Whether a Main Deck monster Special Summons itself, or another card does so by name.
fn is_special_summoned(supply: &Supply<'_>, held: &Held<'_>) -> bool {
    supply.usable_abilities().any(|(holder, ability)| {
        let is_own = holder.id == held.card.id;
        let summons = |reach: &Reach| {
            matches!(reach.action, Action::SpecialSummon | Action::RitualSummon)
                && (is_own && reach.cards.is_itself()
                    || reach.cards.is_by_name() && reach.cards.accepts(held.card))
        };
        is_own && ability.timing == Timing::OwnSummon || ability.reaches.iter().any(summons)
    })
}

/// Whether a monster is worth playing even with its effects on the field negated.
fn acts_off_field(card: &Card) -> bool {
    let is_off_field = |ability: &Ability| !ability.from.has(Place::Field);
    card.is_monster() && card.facts.abilities.iter().any(is_off_field)
}

fn uses_graveyard(card: &Card) -> bool {
    card.facts.abilities.iter().any(|ability| {
        ability.from.has(Place::Graveyard)
            || ability.needs.iter().any(|need| need.from == Place::Graveyard.into())
    })
}
