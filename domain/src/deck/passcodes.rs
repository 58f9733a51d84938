//! What a passcode says about itself, by the conventions of EDOPro's card files.

use core::ops::Range;

use crate::card::{Card, Passcode};

const RUSH_DUEL: Range<u32> = 160_000_000..161_000_000;
/// Anime cards, and old texts such as those of GOAT.
const NEVER_PRINTED: Range<u32> = 500_000_000..600_000_000;

pub(super) fn are_near(one: Passcode, other: Passcode) -> bool {
    one.0.abs_diff(other.0) < Passcode::ARTWORK_RANGE
}

pub(super) fn are_split_by_erratum(one: Passcode, other: Passcode) -> bool {
    one.0.abs_diff(other.0) == Passcode::ARTWORK_RANGE
}

/// Whether this is an unofficial namesake of `card`, which a library may have filed as its artwork.
pub(super) fn is_unofficial_version(passcode: Passcode, card: &Card) -> bool {
    let is_unofficial = |Passcode(id)| RUSH_DUEL.contains(&id) || NEVER_PRINTED.contains(&id);
    is_unofficial(passcode) && !is_unofficial(card.id)
}
