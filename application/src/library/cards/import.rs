//! Merging the cards of files and feeds into the library.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use oddsmith_domain::card::{Card, Passcode, Stat};

use super::edit::transact;
use super::effects::Matcher;
use super::{Changes, ENGLISH, Entry, Patch, Snapshot, reading};
use crate::library::{Actor, CardFeed, Library};
use crate::{Error, Hint, Problem, Result};

/// An alias nearer than this is always another artwork of the same card.
const ARTWORK_RANGE: u32 = 10;

/// One card as a file gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// Its passcode, which may be that of any artwork.
    pub id: Passcode,
    /// What the file says of it. An alias may turn out to mean an artwork.
    pub patch: Patch,
    /// The passcodes of other artworks.
    pub artworks: Vec<Passcode>,
    /// Its English name, where the file is in another language.
    pub english_name: Option<String>,
    /// The name of the card that it is always treated as, where the file gives no passcode.
    pub treated_as: Option<String>,
    /// The codes of its archetypes.
    pub setcodes: Option<Vec<u16>>,
    /// Whether the file leaves out types and archetypes and writes "?" as 0, so that it only adds.
    pub lossy: bool,
}

/// What one file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Batch {
    /// What messages call it.
    pub source: String,
    /// Its cards.
    pub listings: Vec<Listing>,
    /// Its names of archetypes.
    pub setnames: BTreeMap<u16, String>,
    /// What it holds and cannot be used: each with a reason, and what to call it.
    pub skipped: Vec<(String, String)>,
}

/// What an import did, in cards.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// New ones.
    pub added: usize,
    /// Known ones that it changed.
    pub changed: usize,
    /// Known ones that it left as they were.
    pub unchanged: usize,
    /// What was skipped, by reason.
    pub skipped: BTreeMap<String, Vec<String>>,
    /// Those whose edited fields were left alone.
    pub edits_kept: usize,
    /// Those that have no English text, and so no effects.
    pub without_english: usize,
    /// Those whose archetypes have no name, for lack of a `strings.conf`.
    pub without_archetypes: usize,
}

impl Listing {
    /// A card of which the file says just this.
    pub fn new(id: Passcode, patch: Patch) -> Self {
        Self {
            id,
            patch,
            artworks: Vec::new(),
            english_name: None,
            treated_as: None,
            setcodes: None,
            lossy: false,
        }
    }
}

/// Merges files whose text is in `language`, a later one over an earlier. It is all or nothing.
pub async fn import(
    library: &Library,
    actor: &Actor,
    batches: &[Batch],
    language: &str,
) -> Result<Tally> {
    actor.must_be_admin("import cards")?;
    if let Some(batch) = batches.iter().find(|batch| language == ENGLISH && is_foreign(batch)) {
        let foreign = Problem::new("its text is not English").with_hint(Hint::NameLanguage);
        return Err(foreign.in_file(&batch.source, None).into());
    }
    transact(library, None, |snapshot| merge(snapshot, batches, language)).await
}

/// Downloads the whole pool, and merges it.
pub async fn fetch(
    library: &Library,
    actor: &Actor,
    feed: &dyn CardFeed,
    language: &str,
) -> Result<Tally> {
    actor.must_be_admin("fetch cards")?;
    let batch = feed.fetch(language.to_owned()).await?;
    if batch.listings.is_empty() {
        return Err(Error::Unavailable(format!("{} gave no card", batch.source)));
    }
    import(library, actor, &[batch], language).await
}

/// Whether the texts are long enough to tell, and have too few of the commonest English words.
fn is_foreign(batch: &Batch) -> bool {
    const COMMON: [&str; 14] = [
        "the", "you", "your", "this", "that", "of", "to", "from", "and", "card", "with", "its",
        "it", "is",
    ];
    let texts = batch
        .listings
        .iter()
        .filter_map(|listing| listing.patch.text.as_deref())
        .step_by(batch.listings.len() / 500 + 1);
    let (mut bytes, mut common) = (0, 0);
    for text in texts {
        bytes += text.len();
        common += text
            .split(|c: char| !c.is_alphabetic())
            .filter(|word| COMMON.iter().any(|own| own.eq_ignore_ascii_case(word)))
            .count();
    }
    // English card text has one in about 18 bytes.
    bytes >= 120 && common * 120 < bytes
}

/// The library while files are merged into it.
struct Merger<'a> {
    language: &'a str,
    entries: BTreeMap<Passcode, Entry>,
    /// The entry of each passcode.
    homes: HashMap<Passcode, Passcode>,
    removed: BTreeSet<Passcode>,
    seen: BTreeSet<Passcode>,
    tally: Tally,
}

fn merge(snapshot: Snapshot, batches: &[Batch], language: &str) -> Result<(Changes, Tally)> {
    let Snapshot { entries, effects, mut setnames, removed, .. } = snapshot;
    let before: BTreeMap<Passcode, Entry> =
        entries.into_iter().map(|entry| (entry.card.id, entry)).collect();
    let homes = before
        .values()
        .flat_map(|entry| entry.card.passcodes().map(|own| (own, entry.card.id)))
        .collect();
    let mut merger = Merger {
        language,
        entries: before.clone(),
        homes,
        removed,
        seen: BTreeSet::new(),
        tally: Tally::default(),
    };
    let mut changes = Changes::default();
    for batch in batches {
        merger.batch(batch);
        // Archetypes keep their English names.
        let new = batch.setnames.iter().filter(|(code, name)| {
            setnames.get(code).is_none_or(|old| language == ENGLISH && old != *name)
        });
        changes.setnames.extend(new.map(|(code, name)| (*code, name.clone())));
    }
    setnames.extend(changes.setnames.clone());

    let Merger { entries, seen, mut tally, .. } = merger;
    changes.merged = before.keys().filter(|id| !entries.contains_key(id)).copied().collect();
    let touched = |entry: &Entry| {
        seen.contains(&entry.card.id)
            || (!changes.setnames.is_empty() && !entry.setcodes.is_empty())
    };
    let mut entries: Vec<Entry> = entries.into_values().filter(touched).collect();
    reading::derive_all(&mut entries, &Matcher::new(&effects)?);
    for mut entry in entries {
        name_archetypes(&mut entry, &setnames);
        if seen.contains(&entry.card.id) {
            tally.edits_kept +=
                usize::from(!entry.edited.is_empty() || !entry.corrections.is_empty());
            tally.without_english += usize::from(
                entry.english().is_none()
                    && entry.card.facts.effects.is_empty()
                    && !entry.text(language).1.is_empty(),
            );
            tally.without_archetypes +=
                usize::from(setnames.is_empty() && !entry.setcodes.is_empty());
        }
        match before.get(&entry.card.id) {
            Some(old) if *old == entry => {
                tally.unchanged += usize::from(seen.contains(&entry.card.id));
                continue;
            }
            Some(_) => tally.changed += 1,
            None => tally.added += 1,
        }
        changes.put.push(entry);
    }
    Ok((changes, tally))
}

/// The low 12 bits of a code are an archetype, and each higher bit narrows it.
fn name_archetypes(entry: &mut Entry, setnames: &BTreeMap<u16, String>) {
    let within = |code: u16| {
        (0..16)
            .map(move |high| high << 12 | code & 0xfff)
            .filter(move |wider| code & wider == *wider)
    };
    let mut names: Vec<String> = Vec::new();
    for name in entry
        .setcodes
        .iter()
        .flat_map(|&code| within(code))
        .filter_map(|code| setnames.get(&code))
        .flat_map(|name| name.split('|'))
    {
        if !names.iter().any(|own| own == name) {
            names.push(name.to_owned());
        }
    }
    if !names.is_empty() && !entry.edited.contains("archetypes") {
        entry.card.archetypes = names;
    }
}

impl Merger<'_> {
    fn batch(&mut self, batch: &Batch) {
        batch.skipped.iter().for_each(|(reason, what)| self.skip(reason, what));
        let own: HashMap<Passcode, &Listing> =
            batch.listings.iter().map(|listing| (listing.id, listing)).collect();
        let (artworks, cards): (Vec<&Listing>, Vec<&Listing>) =
            batch.listings.iter().partition(|listing| self.is_artwork(listing, &own));
        for listing in &artworks {
            self.release(listing.patch.alias.flatten().unwrap_or(listing.id), listing.id);
        }
        cards.into_iter().for_each(|listing| self.card(listing));
        batch.listings.iter().for_each(|listing| self.alias_by_name(listing));
        for listing in artworks {
            let original = listing.patch.alias.flatten().unwrap_or(listing.id);
            // A file of changes may hold an artwork alone, whose row says all that the card's would.
            if !self.homes.contains_key(&original) && !own.contains_key(&original) {
                self.card(&Listing {
                    id: original,
                    patch: Patch { alias: None, ..listing.patch.clone() },
                    ..listing.clone()
                });
            }
            let Some(&home) = self.homes.get(&original) else { continue };
            self.attach(home, listing.id);
            // An erratum splits some cards into an artwork for each region.
            if let Some(entry) =
                self.entries.get_mut(&home).filter(|entry| !entry.edited.contains("regions"))
            {
                entry.card.regions.extend(listing.patch.regions.iter().flatten());
                entry.card.tidy();
            }
        }
    }

    fn is_artwork(&self, listing: &Listing, batch: &HashMap<Passcode, &Listing>) -> bool {
        let Some(alias) = listing.patch.alias.flatten().filter(|&alias| alias != listing.id) else {
            return false;
        };
        let stored = self.homes.get(&alias).and_then(|home| self.entries.get(home));
        let (name, types) = match (batch.get(&alias), stored) {
            (Some(other), _) => (other.patch.name.as_deref(), other.patch.types.as_ref()),
            (None, Some(other)) => (Some(other.text(self.language).0), Some(&other.card.types)),
            (None, None) => (None, None),
        };
        let known = self
            .homes
            .get(&listing.id)
            .is_some_and(|home| *home != listing.id && self.homes.get(&alias) == Some(home));
        // The same name is no proof: one Black Luster Soldier is a Normal Monster, and one a Ritual.
        known
            || alias.0.abs_diff(listing.id.0) < ARTWORK_RANGE
            || (name == listing.patch.name.as_deref() && types == listing.patch.types.as_ref())
    }

    /// The API also says `treated_as` of a name that changes only on the field, so the text has to agree.
    fn alias_by_name(&mut self, listing: &Listing) {
        let always = |name: &&String| {
            let text = listing.patch.text.as_deref().unwrap_or_default();
            text.contains(&format!("always treated as \"{name}\""))
        };
        let Some(name) = listing.treated_as.as_ref().filter(always) else { return };
        let alias = self
            .entries
            .values()
            .map(|entry| &entry.card)
            .find(|card| card.name == *name && card.alias.is_none())
            .map(|card| card.id);
        let entry = self.homes.get(&listing.id).and_then(|home| self.entries.get_mut(home));
        if let Some(entry) = entry.filter(|entry| !entry.edited.contains("alias")) {
            entry.card.alias = alias.filter(|&alias| alias != entry.card.id).or(entry.card.alias);
        }
    }

    /// Makes `original` the id of its card, if an earlier file had that filed under `artwork`.
    fn release(&mut self, original: Passcode, artwork: Passcode) {
        if self.homes.get(&original) == Some(&artwork)
            && let Some(mut entry) = self.entries.remove(&artwork)
        {
            entry.card.artworks.push(std::mem::replace(&mut entry.card.id, original));
            entry.card.tidy();
            self.homes.extend(entry.card.passcodes().map(|own| (own, original)));
            self.entries.insert(original, entry);
        }
    }

    fn card(&mut self, listing: &Listing) {
        let all = || [listing.id].into_iter().chain(listing.artworks.iter().copied());
        let name = listing.patch.name.as_deref().unwrap_or_default();
        if all().any(|own| self.removed.contains(&own)) {
            return self.skip("removed by an administrator", name);
        }
        let near = all().filter(|own| own.0.abs_diff(listing.id.0) < 2 * ARTWORK_RANGE);
        let id = all()
            .find_map(|own| self.homes.get(&own).copied())
            .or(near.min())
            .unwrap_or(listing.id);
        let Some(kind) = listing.patch.kind else { return self.skip("it has no type", name) };
        let entry = self.entries.entry(id).or_insert_with(|| Entry::new(Card::new(id, name, kind)));

        let (mut patch, kept) = (listing.patch.clone(), entry.edited.clone());
        patch.text.take_if(|text| text.is_empty());
        if listing.lossy && entry.card.kind == kind {
            soften(&mut patch, entry);
        }
        entry.apply(&patch, self.language, &kept);
        if let Some(name) =
            listing.english_name.clone().filter(|_| !entry.texts.contains_key(ENGLISH))
        {
            entry.apply(&Patch { name: Some(name), ..Patch::default() }, ENGLISH, &kept);
        }
        entry.setcodes = listing.setcodes.clone().unwrap_or(std::mem::take(&mut entry.setcodes));
        self.homes.insert(id, id);
        all().for_each(|artwork| self.attach(id, artwork));
    }

    fn attach(&mut self, home: Passcode, artwork: Passcode) {
        self.seen.insert(home);
        let mut moved = vec![artwork];
        match self.homes.get(&artwork).copied().filter(|&old| old != home) {
            Some(old)
                if self
                    .entries
                    .get(&old)
                    .is_some_and(|entry| old == artwork && !entry.edited.is_empty()) =>
            {
                return;
            }
            Some(old) if old == artwork => moved.extend(
                self.entries.remove(&old).into_iter().flat_map(|entry| entry.card.artworks),
            ),
            Some(old) => {
                self.entries
                    .entry(old)
                    .and_modify(|entry| entry.card.artworks.retain(|&own| own != artwork));
                self.seen.insert(old);
            }
            None => {}
        }
        self.homes.extend(moved.iter().map(|&own| (own, home)));
        self.entries.entry(home).and_modify(|entry| {
            entry.card.artworks.extend(moved);
            entry.card.tidy();
        });
    }

    fn skip(&mut self, reason: &str, what: &str) {
        self.tally.skipped.entry(reason.to_owned()).or_default().push(what.to_owned());
    }
}

/// Keeps what a richer file said, where a lossy one is silent or vague.
fn soften(patch: &mut Patch, entry: &Entry) {
    let card = &entry.card;
    let described = !entry.setcodes.is_empty() || !card.archetypes.is_empty();
    patch.types.iter_mut().for_each(|types| types.extend(&card.types));
    patch.archetypes.take_if(|_| described);
    patch.atk.take_if(|atk| *atk == Stat::Value(0) && card.atk == Some(Stat::Unknown));
    patch.def.take_if(|def| *def == Stat::Value(0) && card.def == Some(Stat::Unknown));
}
