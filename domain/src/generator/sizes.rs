//! How large a Main Deck may be, and how its places are shared among the roles.

use alloc::string::String;
use alloc::vec::Vec;

use super::given::{self, Given};
use super::plans::FEWEST_MEMBERS;
use super::pool::Pool;
use super::{GeneratorError, Plan};
use crate::card::Card;
use crate::deck::{MAX_COPIES, Section};
use crate::learnt::Usage;
use crate::strategy::ByRole;

/// The places of each role. If the given cards have too many of one, the others make way.
pub(super) fn quotas(pool: &Pool<'_>, given: &[Given], size: u32) -> ByRole {
    let held = given::copies_by_role(pool, given);
    let mut quotas = pool.recipe.quotas(size);
    for role in ByRole::KEYS {
        while quotas[role] < held[role] {
            let free = |&other: &_| quotas[other].saturating_sub(held[other]);
            let roomiest = ByRole::KEYS.into_iter().max_by_key(free).unwrap_or(role);
            quotas[roomiest] -= 1;
            quotas[role] += 1;
        }
    }
    quotas
}

/// The sizes that hold the given cards and that the pool can fill.
pub(super) fn sizes(pool: &Pool<'_>, given: &[Given]) -> Result<Vec<u32>, GeneratorError> {
    let recipe = pool.recipe;
    let held = given::copies_by_role(pool, given);
    let held_in_all: u32 = ByRole::KEYS.into_iter().map(|role| held[role]).sum();
    let legal = Section::Main.sizes().map(|size| size as u32);
    let is_allowed = |&size: &u32| size >= held_in_all && recipe.size.is_none_or(|it| it == size);
    let mut sizes: Vec<u32> = legal.filter(is_allowed).collect();
    let largest = sizes[sizes.len() - 1];
    let wanted = if recipe.start.main.is_empty() { 0 } else { places_wanted(pool, given) };
    if held_in_all == largest && lacks_what_was_asked(pool, given) {
        return Err(GeneratorError::Full(largest));
    }
    sizes.retain(|&size| size >= largest.min(held_in_all + wanted));
    if recipe.start.main.len() >= *Section::Main.sizes().start() {
        // The Main Deck is complete, and grows by no more than it has to.
        sizes.truncate(1);
    }

    // A deck to complete may bend a strategy's ratios, and an included card may not.
    let included = || given.iter().filter(|given| given.is_included && given.kept == 0);
    let included_by_role = given::copies_by_role(pool, included());
    let crowded = |size: u32| {
        let quotas = recipe.quotas(size);
        included().map(|given| &pool.candidates[given.place]).rfind(|candidate| {
            !candidate.is_extra && included_by_role[candidate.role] > quotas[candidate.role]
        })
    };
    keep_sizes(&mut sizes, |size| {
        crowded(size).map(|candidate| GeneratorError::CannotInclude(candidate.card.name.clone()))
    })?;

    let copies = pool.copies_by_role();
    keep_sizes(&mut sizes, |size| {
        let quotas = quotas(pool, given, size);
        let is_short = |&role: &_| copies[role].max(held[role]) < quotas[role];
        let role = ByRole::KEYS.into_iter().find(is_short)?;
        Some(GeneratorError::Short {
            role: recipe.strategy().is_some().then_some(role),
            needed: quotas[role],
            available: copies[role],
        })
    })?;
    Ok(sizes)
}

/// Whether an archetype or an effect that was asked for is on none of the given cards.
fn lacks_what_was_asked(pool: &Pool<'_>, given: &[Given]) -> bool {
    let cards = || given.iter().filter(|it| it.copies() > 0).map(|it| pool.card(it.place));
    pool.recipe.archetypes().any(|name| !cards().any(|card| card.belongs_to(name)))
        || effects(pool).iter().any(|effect| !cards().any(|card| card.has_effect(effect)))
}

fn effects<'a>(pool: &Pool<'a>) -> &'a [String] {
    if let Plan::Effects(effects) = &pool.recipe.plan { effects } else { &[] }
}

/// The places that the given cards have to leave, for the archetypes and the effects that were asked
/// for and that they lack.
fn places_wanted(pool: &Pool<'_>, given: &[Given]) -> u32 {
    let copies = |is_counted: &dyn Fn(&Card) -> bool| -> u32 {
        let counted = |given: &&Given| {
            let card = pool.card(given.place);
            !card.is_extra() && is_counted(card)
        };
        given.iter().filter(counted).map(Given::copies).sum()
    };
    let for_archetype = |name: &str| {
        let core = pool.learnt.archetype(name).map(|lists| lists.core()).unwrap_or_default();
        let for_core_card = |(passcode, usage): (_, Usage)| {
            let card = pool.card(pool.place_of(passcode)?);
            usage.usual_copies(Section::Main).filter(|_| copies(&|it| it.id == card.id) == 0)
        };
        let for_members = FEWEST_MEMBERS.saturating_sub(copies(&|card| card.belongs_to(name)));
        core.into_iter().filter_map(for_core_card).sum::<u32>().max(for_members)
    };
    let lacking =
        effects(pool).iter().filter(|effect| copies(&|card| card.has_effect(effect)) == 0);
    pool.recipe.archetypes().map(for_archetype).sum::<u32>() + MAX_COPIES * lacking.count() as u32
}

/// Keeps the sizes that have no fault. If all have one, that of the smallest is the error.
fn keep_sizes(
    sizes: &mut Vec<u32>,
    fault: impl Fn(u32) -> Option<GeneratorError>,
) -> Result<(), GeneratorError> {
    let of_smallest = fault(sizes[0]);
    sizes.retain(|&size| fault(size).is_none());
    of_smallest.filter(|_| sizes.is_empty()).map_or(Ok(()), Err)
}
