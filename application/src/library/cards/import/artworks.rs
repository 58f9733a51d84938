//! Telling another artwork of a card from another card.
//!
//! A `.cdb` has a row for each artwork, whose alias is the original. But it also uses an alias for
//! a different card that is only "treated as" that one, and for its Rush, anime and pre-errata
//! versions, which may have the same name.

use std::collections::HashMap;

use oddsmith_domain::card::Passcode;

use super::shelf::Shelf;
use crate::library::model::{Listing, Patch};

/// The rows of one file, by passcode.
pub(super) type Rows<'a> = HashMap<Passcode, &'a Listing>;

/// Whether a row's alias means that it is another artwork, and not a card of its own.
pub(super) fn is_artwork(listing: &Listing, rows: &Rows, shelf: &Shelf, language: &str) -> bool {
    let original = original_of(listing);
    if original == listing.id || listing.is_variant != is_variant(original, listing, rows, shelf) {
        return false;
    }
    let is_filed_with_it = shelf
        .id_of(listing.id)
        .is_some_and(|id| id != listing.id && shelf.id_of(original) == Some(id));
    is_filed_with_it
        || original.0.abs_diff(listing.id.0) < Passcode::ARTWORK_RANGE
        || has_name_and_types_of(&listing.patch, original, rows, shelf, language)
}

/// The passcode that a row's alias points to, or else the row's own.
pub(super) fn original_of(listing: &Listing) -> Passcode {
    listing.patch.alias.flatten().unwrap_or(listing.id)
}

/// Whether the card that `listing` points to is a variant.
fn is_variant(original: Passcode, listing: &Listing, rows: &Rows, shelf: &Shelf) -> bool {
    if let Some(row) = rows.get(&original) {
        return row.is_variant;
    }
    match shelf.entry_of(original) {
        // An entry of the first release does not say, but a variant was released nowhere.
        Some(entry) => entry.is_variant || listing.is_variant && entry.card.regions.is_empty(),
        None => listing.is_variant && !original.is_printed(),
    }
}

/// The name alone is no proof: one Black Luster Soldier is a Normal Monster, and one a Ritual.
fn has_name_and_types_of(
    patch: &Patch,
    original: Passcode,
    rows: &Rows,
    shelf: &Shelf,
    language: &str,
) -> bool {
    if let Some(row) = rows.get(&original) {
        return patch.name == row.patch.name && patch.types == row.patch.types;
    }
    let Some(stored) = shelf.entry_of(original) else {
        return patch.name.is_none() && patch.types.is_none();
    };
    let (stored_name, _) = stored.text(language);
    patch.name.as_deref() == Some(stored_name) && patch.types.as_ref() == Some(&stored.card.types)
}
