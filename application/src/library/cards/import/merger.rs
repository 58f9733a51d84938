//! Deciding which card each row of a file is about, and how much of it the row may change.
//!
//! One card may have several artworks, each with a passcode, and the library keeps one entry for
//! them all. A `.cdb` has a row for each. YGOPRODeck has one row, under any of them, that lists the
//! others. So passcodes move between entries as a later file shows that an earlier was mistaken.
//!
//! An English file describes its cards. A file in another language only translates them, as its
//! figures are often out of date. It does describe a card that is known in no other language.

use std::collections::{BTreeMap, BTreeSet};

use oddsmith_domain::card::{Card, Passcode};

use super::artworks::{Rows, is_artwork, original_of};
use super::language::would_displace;
use super::overlay::{describe, has_other_figures, translate};
use super::shelf::Shelf;
use crate::library::model::{Batch, ENGLISH, Entry, Listing};
use crate::{Problem, Result, names};

const EXAMPLES: usize = 3;

/// The library while files are merged into it.
pub(super) struct Merger<'a> {
    shelf: &'a mut Shelf,
    language: &'a str,
    /// The passcodes that an administrator removed, which stay out.
    removed: &'a BTreeSet<Passcode>,
    merged: Merged,
    /// The cards of the present file whose text, or whose figures, were left as they were.
    kept_texts: Vec<String>,
    kept_figures: Vec<String>,
}

/// What the files had to say.
#[derive(Default)]
pub(super) struct Merged {
    /// A passcode of each card that a file had something to say about.
    pub(super) listed: BTreeSet<Passcode>,
    /// The ids of those whose facts a file gave.
    pub(super) described: BTreeSet<Passcode>,
    /// What the files call the cards that were removed.
    pub(super) removed_names: BTreeMap<Passcode, String>,
    /// What could not be used, by reason.
    pub(super) skipped: BTreeMap<String, Vec<String>>,
    pub(super) notes: Vec<Problem>,
}

impl<'a> Merger<'a> {
    pub(super) fn new(
        shelf: &'a mut Shelf,
        removed: &'a BTreeSet<Passcode>,
        language: &'a str,
    ) -> Self {
        Self {
            shelf,
            language,
            removed,
            merged: Merged::default(),
            kept_texts: Vec::new(),
            kept_figures: Vec::new(),
        }
    }

    /// Merges one file. Its cards come before its aliases and artworks, which point to them.
    pub(super) fn add_batch(&mut self, batch: &Batch) -> Result<()> {
        self.check_some_row_is_usable(batch)?;
        for (reason, what) in &batch.skipped {
            self.skip(reason, what);
        }
        let rows: Rows = batch.listings.iter().map(|listing| (listing.id, listing)).collect();
        let mut texts = Vec::new();
        let mut artworks = Vec::new();
        let mut cards = Vec::new();
        for listing in &batch.listings {
            if listing.patch.kind.is_none() || self.is_translation(listing) {
                texts.push(listing);
            } else if is_artwork(listing, &rows, self.shelf, self.language) {
                artworks.push(listing);
            } else {
                cards.push(listing);
            }
        }
        for listing in &artworks {
            self.shelf.file_under(original_of(listing), listing.id);
        }
        for listing in &cards {
            self.add_card(listing);
        }
        for listing in cards {
            self.set_alias_by_name(listing);
        }
        for listing in artworks {
            self.add_artwork(listing, &rows);
        }
        for listing in texts {
            self.add_text(listing, &rows);
        }
        self.note_what_was_kept(&batch.source);
        Ok(())
    }

    pub(super) fn finish(self) -> Merged {
        self.merged
    }

    /// A file whose every row is faulty is likely not one of cards.
    fn check_some_row_is_usable(&self, batch: &Batch) -> Result<()> {
        let is_usable = |listing: &Listing| listing.fault.is_none() || self.is_translation(listing);
        if !batch.listings.iter().any(is_usable)
            && let Some(first) = batch.listings.first()
            && let Some(fault) = &first.fault
        {
            let message = format!("no card can be read; {}: {fault}", name_of(first));
            return Err(Problem::new(message).in_file(&batch.source, None).into());
        }
        Ok(())
    }

    fn is_translation(&self, listing: &Listing) -> bool {
        let Some(id) = self.entry_id_of(listing) else { return false };
        self.language != ENGLISH && (listing.fault.is_some() || !self.may_describe(id))
    }

    /// Whether files in this language give the facts of the entry that has this passcode.
    fn may_describe(&self, passcode: Passcode) -> bool {
        let Some(entry) = self.shelf.entry_of(passcode) else { return true };
        self.language == ENGLISH
            || self.merged.described.contains(&entry.card.id)
            || entry.texts.keys().all(|language| language == self.language)
    }

    /// The id of the entry that has any of a row's passcodes.
    fn entry_id_of(&self, listing: &Listing) -> Option<Passcode> {
        passcodes_of(listing).find_map(|passcode| self.shelf.id_of(passcode))
    }

    /// Gives a card the name and the text of a row, and nothing else.
    fn add_text(&mut self, listing: &Listing, rows: &Rows) {
        let name = name_of(listing);
        if self.skip_if_removed(listing) {
            return;
        }
        if let Some(fault) = &listing.fault
            && !self.is_translation(listing)
        {
            return self.skip(fault, name);
        }
        let Some(entry) = self.entry_id_of(listing).and_then(|id| self.shelf.entry_mut(id)) else {
            return self.skip("it is only a text, of a card that the library lacks", name);
        };
        let id = entry.card.id;
        self.merged.listed.insert(id);
        // An artwork's row may have an older text, or the name that the card had before release.
        let is_cards_row = listing.id == id || listing.lossy && !is_superseded(listing, id);
        let is_all_there_is = !rows.contains_key(&id) && !entry.texts.contains_key(self.language);
        if !is_cards_row && (!is_all_there_is || listing.is_variant) {
            return;
        }
        if is_cards_row && has_other_figures(listing, entry) {
            self.kept_figures.push(name.to_owned());
        }
        if would_displace(&listing.patch, entry, self.language) {
            self.kept_texts.push(name.to_owned());
        } else {
            translate(entry, listing, self.language);
        }
    }

    /// Adds the card of a row, or lays the row over the entry that it already has.
    fn add_card(&mut self, listing: &Listing) {
        let name = name_of(listing);
        let Some(kind) = listing.patch.kind else { return };
        if self.skip_if_removed(listing) {
            return;
        }
        if listing.is_variant && self.shelf.entry_of(listing.id).is_some_and(|it| !it.is_variant) {
            self.shelf.detach(listing.id);
        }
        let mut id = self.entry_id_of(listing).unwrap_or_else(|| id_for_new_entry(listing));
        if id.is_provisional() && listing.id.is_printed() {
            self.shelf.attach(id, listing.id);
            self.shelf.file_under(listing.id, id);
            id = listing.id;
        }
        if is_superseded(listing, id) {
            return self.skip("it has been released since, under another passcode", name);
        }
        if self.shelf.id_of(id).is_none() {
            self.shelf.insert(Entry::new(Card::new(id, name, kind)));
        }
        let Some(entry) = self.shelf.entry_mut(id) else { return };
        describe(entry, listing, self.language);
        if would_displace(&listing.patch, entry, self.language) {
            self.kept_texts.push(name.to_owned());
        } else {
            translate(entry, listing, self.language);
        }
        self.merged.listed.insert(id);
        self.merged.described.insert(id);
        for artwork in passcodes_of(listing) {
            self.attach_artwork(id, artwork);
        }
    }

    /// Sets the alias of a card whose row names the card that it is treated as.
    fn set_alias_by_name(&mut self, listing: &Listing) {
        let Some(name) = &listing.treated_as else { return };
        // YGOPRODeck also says so of a name that changes only on the field, so the text must agree.
        let text = listing.patch.text.as_deref().unwrap_or_default();
        if !text.contains(&format!("always treated as \"{name}\"")) {
            return;
        }
        let cards = self.shelf.entries().map(|entry| &entry.card);
        let namesakes = cards.filter(|card| card.name == *name && card.alias.is_none());
        let original = namesakes.min_by_key(|card| card.regions.is_empty());
        let Some(alias) = original.map(|card| card.id) else { return };
        if let Some(entry) = self.shelf.entry_mut(listing.id)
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
        if self.shelf.id_of(original).is_none() && !rows.contains_key(&original) {
            let mut as_original = listing.clone();
            as_original.id = original;
            as_original.patch.alias = None;
            self.add_card(&as_original);
        }
        let Some(id) = self.shelf.id_of(original) else { return };
        if !self.may_describe(id) {
            return self
                .skip("it is a new artwork, which a translation does not add", name_of(listing));
        }
        self.merged.listed.insert(id);
        self.attach_artwork(id, listing.id);
        // An erratum splits some cards into an artwork for each region.
        if let Some(entry) = self.shelf.entry_mut(id)
            && !entry.edited.contains("regions")
        {
            let regions = &mut entry.card.regions;
            regions.extend(listing.patch.regions.iter().flatten());
            regions.sort_unstable();
            regions.dedup();
        }
    }

    /// An entry that an administrator edited stays a card of its own.
    fn attach_artwork(&mut self, id: Passcode, artwork: Passcode) {
        let holder = self.shelf.entry_of(artwork);
        let is_edited_entry =
            holder.is_some_and(|entry| entry.card.id == artwork && !entry.edited.is_empty());
        if !is_edited_entry && self.may_describe(artwork) {
            self.shelf.attach(id, artwork);
        }
    }

    fn skip_if_removed(&mut self, listing: &Listing) -> bool {
        let name = name_of(listing);
        let mut is_removed = false;
        for passcode in passcodes_of(listing).filter(|passcode| self.removed.contains(passcode)) {
            self.merged.removed_names.insert(passcode, name.to_owned());
            is_removed = true;
        }
        if is_removed {
            self.skip("removed by an administrator", name);
        }
        is_removed
    }

    fn skip(&mut self, reason: &str, what: &str) {
        self.merged.skipped.entry(reason.to_owned()).or_default().push(what.to_owned());
    }

    fn note_what_was_kept(&mut self, source: &str) {
        for (cards, what, cause) in [
            (&mut self.kept_texts, "name and text", "this file has them in another language"),
            (&mut self.kept_figures, "figures", "a translation changes only text"),
        ] {
            if !cards.is_empty() {
                let message = format!(
                    "the library keeps its {what} for {}, as {cause}: {}",
                    names::counted(cards.len(), "card"),
                    names::listed(cards, EXAMPLES)
                );
                self.merged.notes.push(Problem::new(message).in_file(source, None));
            }
            cards.clear();
        }
    }
}

/// Whether a row is from before the release of the card that is now filed under `id`.
fn is_superseded(listing: &Listing, id: Passcode) -> bool {
    id.is_printed() && passcodes_of(listing).all(Passcode::is_provisional)
}

/// Artworks are numbered up from the original, so that is the lowest passcode near the row's.
fn id_for_new_entry(listing: &Listing) -> Passcode {
    // Two artworks that are each in range of a third are within twice the range.
    let is_near =
        |passcode: &Passcode| passcode.0.abs_diff(listing.id.0) < 2 * Passcode::ARTWORK_RANGE;
    passcodes_of(listing).filter(is_near).min().unwrap_or(listing.id)
}

fn name_of(listing: &Listing) -> &str {
    listing.patch.name.as_deref().unwrap_or_default()
}

fn passcodes_of(listing: &Listing) -> impl Iterator<Item = Passcode> {
    [listing.id].into_iter().chain(listing.artworks.iter().copied())
}
