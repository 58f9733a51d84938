//! Entries of one kind, found by id or by name.

use std::collections::HashMap;

use crate::{Error, Result, names};

/// The most entries that an unknown name is compared with, as a file may hold hundreds of those.
const MOST_COMPARED: usize = 2000;

/// What an entry is called.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// Unique within its kind.
    pub id: String,
    /// What reports show.
    pub name: String,
    /// Other names that find it, such as translations.
    pub aliases: Vec<String>,
}

impl Label {
    /// A label whose id comes from its name.
    pub fn new(name: &str) -> Self {
        Self { id: names::key(name), name: name.to_owned(), aliases: Vec::new() }
    }
}

/// Entries of one kind, in the order in which they were added.
#[derive(Clone, Debug)]
pub struct Catalog<T> {
    noun: &'static str,
    entries: Vec<(Label, T)>,
    ids: HashMap<String, usize>,
    names: HashMap<String, usize>,
}

impl<T> Catalog<T> {
    /// An empty catalogue. Messages call an entry a `noun`.
    pub fn new(noun: &'static str) -> Self {
        Self { noun, entries: Vec::new(), ids: HashMap::new(), names: HashMap::new() }
    }

    /// Adds an entry, or replaces the one with its id, whose names then find the new one.
    pub fn insert(&mut self, mut label: Label, entry: T) {
        let index = *self.ids.entry(names::key(&label.id)).or_insert(self.entries.len());
        for name in label.aliases.iter().chain([&label.name]) {
            self.names.insert(names::key(name), index);
        }
        match self.entries.get_mut(index) {
            Some((old_label, old_entry)) => {
                label.aliases.append(&mut old_label.aliases);
                label.aliases.push(std::mem::take(&mut old_label.name));
                *old_label = label;
                *old_entry = entry;
            }
            None => self.entries.push((label, entry)),
        }
    }

    /// The entry with this id or name. Where both match, the one added last wins.
    pub fn find(&self, name: &str) -> Result<&T> {
        self.find_labelled(name).map(|(_, entry)| entry)
    }

    /// Like [`Self::find`], without the cost of suggesting another name.
    pub fn get(&self, name: &str) -> Option<&T> {
        self.entry(name).map(|(_, entry)| entry)
    }

    fn entry(&self, name: &str) -> Option<&(Label, T)> {
        let key = names::key(name);
        let index = |key: &str| self.ids.get(key).max(self.names.get(key));
        // Pages and reports have both spellings of the word.
        let respelt = || match key.contains("armour") {
            true => key.replace("armour", "armor"),
            false => key.replace("armor", "armour"),
        };
        index(&key).or_else(|| index(&respelt())).map(|&index| &self.entries[index])
    }

    /// Like [`Self::find`], with the entry's label.
    pub fn find_labelled(&self, name: &str) -> Result<(&Label, &T)> {
        if let Some((label, entry)) = self.entry(name) {
            return Ok((label, entry));
        }
        let labels = self.labels_to_suggest_from(name);
        let ids = labels.iter().map(|label| label.id.as_str());
        let aliases = labels.iter().flat_map(|label| &label.aliases).map(String::as_str);
        let near = names::nearest(name, ids.clone().chain(aliases));
        Err(Error::NotFound(match near {
            Some(near) => names::unknown(self.noun, name, [near]),
            None => names::unknown(self.noun, name, ids),
        }))
    }

    /// All labels, or of very many, first of all those that start as `name` does.
    fn labels_to_suggest_from(&self, name: &str) -> Vec<&Label> {
        let labels = self.iter().map(|(label, _)| label);
        if labels.len() <= MOST_COMPARED {
            return labels.collect();
        }
        let initial = names::key(name).chars().next();
        let is_alike = |label: &&Label| label.id.chars().next() == initial;
        let others = labels.clone().filter(|label| !is_alike(label));
        labels.filter(is_alike).chain(others).take(MOST_COMPARED).collect()
    }

    /// What messages call an entry.
    pub fn noun(&self) -> &'static str {
        self.noun
    }

    /// Every entry with its label.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Label, &T)> + Clone {
        self.entries.iter().map(|(label, entry)| (label, entry))
    }
}
