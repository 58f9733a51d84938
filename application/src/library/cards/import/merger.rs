//! Deciding which card each row of a file is about.
//!
//! One card may have several artworks, each with a passcode, and the library keeps one entry for
//! them all. Sources disagree on how they say so. A `.cdb` has a row for each artwork, whose alias
//! is the original, but it also uses an alias for a different card that is only "treated as" that
//! one. YGOPRODeck has one row, under any of the artworks, that lists the others. So the merger
//! keeps a map from every passcode to its entry, and moves passcodes between entries as a later
//! file shows that an earlier one was mistaken.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use oddsmith_domain::card::{Card, Passcode, Stat};

use crate::library::model::{Batch, ENGLISH, Entry, Listing, Patch};

/// An alias nearer than this is always another artwork of the same card, as it is in EDOPro.
const ARTWORK_RANGE: u32 = 10;

/// The rows of one file, by passcode.
type Rows<'a> = HashMap<Passcode, &'a Listing>;

/// The library while files are merged into it.
pub(super) struct Merger<'a> {
    language: &'a str,
    entries: BTreeMap<Passcode, Entry>,
    /// For the passcode of any artwork, the id of its entry.
    entry_ids: HashMap<Passcode, Passcode>,
    /// The passcodes that an administrator removed, which stay out.
    removed: BTreeSet<Passcode>,
    listed: BTreeSet<Passcode>,
    skipped: BTreeMap<String, Vec<String>>,
}

/// The library after the files.
pub(super) struct Merged {
    pub(super) entries: BTreeMap<Passcode, Entry>,
    /// The ids of the entries that a file had something to say about.
    pub(super) listed: BTreeSet<Passcode>,
    /// What could not be used, by reason.
    pub(super) skipped: BTreeMap<String, Vec<String>>,
}

impl<'a> Merger<'a> {
    pub(super) fn new(
        entries: BTreeMap<Passcode, Entry>,
        removed: BTreeSet<Passcode>,
        language: &'a str,
    ) -> Self {
        let mut entry_ids = HashMap::new();
        for (&id, entry) in &entries {
            entry_ids.extend(entry.card.passcodes().map(|passcode| (passcode, id)));
        }
        Self {
            language,
            entries,
            entry_ids,
            removed,
            listed: BTreeSet::new(),
            skipped: BTreeMap::new(),
        }
    }

    /// Merges one file. Its cards come before its aliases and artworks, which point to them.
    pub(super) fn add_batch(&mut self, batch: &Batch) {
        for (reason, what) in &batch.skipped {
            self.skip(reason, what);
        }
        let rows: Rows = batch.listings.iter().map(|listing| (listing.id, listing)).collect();
        let (artworks, cards): (Vec<&Listing>, Vec<&Listing>) =
            batch.listings.iter().partition(|listing| self.is_artwork(listing, &rows));
        for listing in &artworks {
            self.file_under_original(original_of(listing), listing.id);
        }
        for listing in cards {
            self.add_card(listing);
        }
        for listing in &batch.listings {
            self.set_alias_by_name(listing);
        }
        for listing in artworks {
            self.add_artwork(listing, &rows);
        }
    }

    pub(super) fn finish(self) -> Merged {
        Merged { entries: self.entries, listed: self.listed, skipped: self.skipped }
    }

    /// Whether a row's alias means that it is another artwork, and not a card of its own.
    fn is_artwork(&self, listing: &Listing, rows: &Rows) -> bool {
        let original = original_of(listing);
        if original == listing.id {
            return false;
        }
        let is_filed_with_it = self
            .entry_ids
            .get(&listing.id)
            .is_some_and(|id| *id != listing.id && self.entry_ids.get(&original) == Some(id));
        is_filed_with_it
            || original.0.abs_diff(listing.id.0) < ARTWORK_RANGE
            || self.has_name_and_types_of(&listing.patch, original, rows)
    }

    /// The name alone is no proof: one Black Luster Soldier is a Normal Monster, and one a Ritual.
    fn has_name_and_types_of(&self, patch: &Patch, original: Passcode, rows: &Rows) -> bool {
        if let Some(row) = rows.get(&original) {
            return patch.name == row.patch.name && patch.types == row.patch.types;
        }
        let Some(stored) = self.entry_ids.get(&original).and_then(|id| self.entries.get(id)) else {
            return patch.name.is_none() && patch.types.is_none();
        };
        let (stored_name, _) = stored.text(self.language);
        patch.name.as_deref() == Some(stored_name)
            && patch.types.as_ref() == Some(&stored.card.types)
    }

    /// Makes `original` the id of its card, if an earlier file had that filed under `artwork`.
    fn file_under_original(&mut self, original: Passcode, artwork: Passcode) {
        if self.entry_ids.get(&original) == Some(&artwork)
            && let Some(mut entry) = self.entries.remove(&artwork)
        {
            entry.card.artworks.push(entry.card.id);
            entry.card.id = original;
            entry.card.tidy();
            self.entry_ids.extend(entry.card.passcodes().map(|passcode| (passcode, original)));
            self.entries.insert(original, entry);
        }
    }

    /// Adds the card of a row, or lays the row over the entry that it already has.
    fn add_card(&mut self, listing: &Listing) {
        let name = listing.patch.name.as_deref().unwrap_or_default();
        if passcodes_of(listing).any(|passcode| self.removed.contains(&passcode)) {
            self.skip("removed by an administrator", name);
            return;
        }
        let Some(kind) = listing.patch.kind else {
            self.skip("it has no type", name);
            return;
        };
        let id = self.entry_id_for(listing);
        let entry = self.entries.entry(id).or_insert_with(|| Entry::new(Card::new(id, name, kind)));
        update(entry, listing, self.language);
        self.entry_ids.insert(id, id);
        for artwork in passcodes_of(listing) {
            self.attach_artwork(id, artwork);
        }
    }

    /// The id of the entry that has any of a row's passcodes, or else the id for a new one.
    fn entry_id_for(&self, listing: &Listing) -> Passcode {
        if let Some(&id) = passcodes_of(listing).find_map(|passcode| self.entry_ids.get(&passcode))
        {
            return id;
        }
        // Artworks are numbered up from the original, so that is the lowest passcode near the
        // row's. Two artworks that are each in range of a third are within twice the range.
        let is_near = |passcode: &Passcode| passcode.0.abs_diff(listing.id.0) < 2 * ARTWORK_RANGE;
        passcodes_of(listing).filter(is_near).min().unwrap_or(listing.id)
    }

    /// Sets the alias of a card whose row names the card that it is treated as.
    fn set_alias_by_name(&mut self, listing: &Listing) {
        let Some(name) = &listing.treated_as else { return };
        // YGOPRODeck also says so of a name that changes only on the field, so the text must agree.
        let text = listing.patch.text.as_deref().unwrap_or_default();
        if !text.contains(&format!("always treated as \"{name}\"")) {
            return;
        }
        let mut cards = self.entries.values().map(|entry| &entry.card);
        let original = cards.find(|card| card.name == *name && card.alias.is_none());
        let Some(alias) = original.map(|card| card.id) else { return };
        if let Some(id) = self.entry_ids.get(&listing.id)
            && let Some(entry) = self.entries.get_mut(id)
            && !entry.edited.contains("alias")
            && alias != entry.card.id
        {
            entry.card.alias = Some(alias);
        }
    }

    /// Adds the passcode and the regions of an artwork's row to the entry of its original.
    fn add_artwork(&mut self, listing: &Listing, rows: &Rows) {
        let original = original_of(listing);
        // A file of changes may hold an artwork alone, whose row says all that the card's would.
        if !self.entry_ids.contains_key(&original) && !rows.contains_key(&original) {
            let mut as_original = listing.clone();
            as_original.id = original;
            as_original.patch.alias = None;
            self.add_card(&as_original);
        }
        let Some(&id) = self.entry_ids.get(&original) else { return };
        self.attach_artwork(id, listing.id);
        // An erratum splits some cards into an artwork for each region.
        if let Some(entry) = self.entries.get_mut(&id)
            && !entry.edited.contains("regions")
        {
            entry.card.regions.extend(listing.patch.regions.iter().flatten());
            entry.card.tidy();
        }
    }

    /// Files `artwork` under the entry `id`, and takes it from wherever it was.
    fn attach_artwork(&mut self, id: Passcode, artwork: Passcode) {
        self.listed.insert(id);
        let mut moved = vec![artwork];
        match self.entry_ids.get(&artwork).copied() {
            None => {}
            Some(former_id) if former_id == id => {}
            // It was an entry of its own. That goes, unless an administrator's edits would be lost.
            Some(former_id) if former_id == artwork => {
                if self.entries.get(&former_id).is_some_and(|entry| !entry.edited.is_empty()) {
                    return;
                }
                if let Some(former) = self.entries.remove(&former_id) {
                    moved.extend(former.card.artworks);
                }
            }
            // It was an artwork of another card.
            Some(former_id) => {
                if let Some(former) = self.entries.get_mut(&former_id) {
                    former.card.artworks.retain(|&passcode| passcode != artwork);
                }
                self.listed.insert(former_id);
            }
        }
        self.entry_ids.extend(moved.iter().map(|&passcode| (passcode, id)));
        if let Some(entry) = self.entries.get_mut(&id) {
            entry.card.artworks.extend(moved);
            entry.card.tidy();
        }
    }

    fn skip(&mut self, reason: &str, what: &str) {
        self.skipped.entry(reason.to_owned()).or_default().push(what.to_owned());
    }
}

/// The passcode that a row's alias points to, or else the row's own.
fn original_of(listing: &Listing) -> Passcode {
    listing.patch.alias.flatten().unwrap_or(listing.id)
}

fn passcodes_of(listing: &Listing) -> impl Iterator<Item = Passcode> {
    [listing.id].into_iter().chain(listing.artworks.iter().copied())
}

/// Lays a row over an entry, but for the fields that an administrator set.
fn update(entry: &mut Entry, listing: &Listing, language: &str) {
    let mut patch = listing.patch.clone();
    if patch.text.as_deref() == Some("") {
        patch.text = None;
    }
    if listing.lossy && patch.kind == Some(entry.card.kind) {
        keep_richer_fields(&mut patch, entry);
    }
    let kept = entry.edited.clone();
    entry.apply(&patch, language, &kept);
    if listing.english_name.is_some() && !entry.texts.contains_key(ENGLISH) {
        let english = Patch { name: listing.english_name.clone(), ..Patch::default() };
        entry.apply(&english, ENGLISH, &kept);
    }
    if let Some(setcodes) = &listing.setcodes {
        entry.setcodes.clone_from(setcodes);
    }
}

/// Keeps what a richer file said, where a lossy one is silent or vague.
fn keep_richer_fields(patch: &mut Patch, entry: &Entry) {
    let card = &entry.card;
    if let Some(types) = &mut patch.types {
        types.extend(&card.types);
    }
    if !entry.setcodes.is_empty() || !card.archetypes.is_empty() {
        patch.archetypes = None;
    }
    // A lossy file writes a printed "?" as 0.
    if patch.atk == Some(Stat::Value(0)) && card.atk == Some(Stat::Unknown) {
        patch.atk = None;
    }
    if patch.def == Some(Stat::Value(0)) && card.def == Some(Stat::Unknown) {
        patch.def = None;
    }
}
