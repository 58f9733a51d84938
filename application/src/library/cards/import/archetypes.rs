//! Naming archetypes, which a `.cdb` gives only as codes.
//!
//! The low 12 bits of a code are a family, and each of the 4 high bits narrows it. A card of the
//! code `0x3002` thus belongs to `0x0002`, `0x1002`, `0x2002` and `0x3002`.

use std::collections::BTreeMap;

use crate::library::model::{Batch, ENGLISH, Entry};

const FAMILY_BITS: u32 = 12;
const FAMILY_MASK: u16 = (1 << FAMILY_BITS) - 1;

/// The names in the batches that have to be stored. Only English ones replace a stored name.
pub(super) fn new_names(
    stored: &BTreeMap<u16, String>,
    batches: &[Batch],
    language: &str,
) -> BTreeMap<u16, String> {
    let mut new = BTreeMap::new();
    for (code, name) in batches.iter().flat_map(|batch| &batch.setnames) {
        if stored.get(code).is_none_or(|old| language == ENGLISH && old != name) {
            new.insert(*code, name.clone());
        }
    }
    new
}

/// Gives an entry the archetypes of its codes, unless an administrator set them or none has a name.
pub(super) fn name(entry: &mut Entry, setnames: &BTreeMap<u16, String>) {
    let mut archetypes: Vec<String> = Vec::new();
    for code in entry.setcodes.iter().copied().flat_map(with_wider_codes) {
        let Some(names) = setnames.get(&code) else { continue };
        for name in names.split('|') {
            if !archetypes.iter().any(|known| known == name) {
                archetypes.push(name.to_owned());
            }
        }
    }
    if !archetypes.is_empty() && !entry.edited.contains("archetypes") {
        entry.card.archetypes = archetypes;
    }
}

/// Every code of the same family whose high bits are among those of `code`, in rising order.
fn with_wider_codes(code: u16) -> impl Iterator<Item = u16> {
    let family = code & FAMILY_MASK;
    (0..=u16::MAX >> FAMILY_BITS)
        .map(move |high_bits| (high_bits << FAMILY_BITS) | family)
        .filter(move |&wider| code & wider == wider)
}
