//! Which monsters lead to which, for a card that goes from one to another by what they share.

use alloc::vec::Vec;

use super::rule::Step;
use crate::card::{Card, CardType, Stat};
use crate::hand::Group;

named! {
    /// What two monsters may have in common.
    Trait {
        /// Their Type, such as Dragon.
        Race = "type",
        /// Their Attribute.
        Attribute = "attribute",
        /// Their Level.
        Level = "level",
        /// Their ATK.
        Atk = "atk",
        /// Their DEF.
        Def = "def",
    }
}

/// What two monsters of the Main Deck have in common, if that is exactly one thing.
pub fn link(first: &Card, second: &Card) -> Option<Trait> {
    let is_main_monster =
        |card: &Card| card.is_monster() && !card.is_extra() && !card.is(CardType::Token);
    if !is_main_monster(first) || !is_main_monster(second) {
        return None;
    }
    let mut shared = Trait::ALL.iter().copied().filter(|shared| match shared {
        Trait::Race => is_same(first.race, second.race),
        Trait::Attribute => is_same(first.attribute, second.attribute),
        Trait::Level => is_same(first.level, second.level),
        Trait::Atk => is_same_figure(first.atk, second.atk),
        Trait::Def => is_same_figure(first.def, second.def),
    });
    shared.next().filter(|_| shared.next().is_none())
}

/// The step that bridges among these cards.
pub fn bridge_among(cards: &[&Card]) -> Step {
    let linked_to = |card: &Card| -> Group {
        cards.iter().filter(|other| link(card, other).is_some()).map(|other| other.id).collect()
    };
    let links = cards.iter().map(|card| (Group::from([card.id]), linked_to(card)));
    Step::Bridge(links.filter(|(_, linked)| !linked.is_empty()).collect::<Vec<_>>())
}

fn is_same<T: PartialEq>(first: Option<T>, second: Option<T>) -> bool {
    first.is_some() && first == second
}

/// An ATK or DEF of "?" is like no other, as in EDOPro.
fn is_same_figure(first: Option<Stat>, second: Option<Stat>) -> bool {
    matches!(first, Some(Stat::Value(_))) && first == second
}
