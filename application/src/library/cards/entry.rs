//! A card as the library keeps it, and the changes that can be made to it.

use std::collections::{BTreeMap, BTreeSet};

use oddsmith_domain::card::{
    Attribute, Card, CardKind, CardType, Marker, Passcode, Race, Region, Stat,
};

use super::{ENGLISH, EffectRule};

/// A card with its texts, and what administrators did to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Its facts.
    pub card: Card,
    /// Its name and text, by language.
    pub texts: BTreeMap<String, Text>,
    /// The codes of its archetypes, whose names may come with a later import.
    pub setcodes: Vec<u16>,
    /// The fields that an administrator set, which imports leave alone.
    pub edited: BTreeSet<String>,
    /// The effects that an administrator gave it or took from it, whatever its text says.
    pub corrections: BTreeMap<String, bool>,
}

/// What a card says in one language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    /// Its name.
    pub name: String,
    /// Its text, or nothing if that is not known.
    pub text: String,
}

/// Cards as they are at one moment.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Snapshot {
    /// Grows with each change of any card.
    pub revision: i64,
    /// The entries that were asked for.
    pub entries: Vec<Entry>,
    /// The rules of the effects.
    pub effects: Vec<EffectRule>,
    /// The names of archetypes by code. Several are separated by `|`.
    pub setnames: BTreeMap<u16, String>,
    /// The passcodes that an administrator removed.
    pub removed: BTreeSet<Passcode>,
}

/// Changes that are made together or not at all.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Changes {
    /// Entries to store, in place of any with their ids. Their passcodes are no longer removed.
    pub put: Vec<Entry>,
    /// Entries that have turned out to be artworks of others.
    pub merged: Vec<Passcode>,
    /// Entries to remove, and to keep out of later imports.
    pub removed: Vec<Passcode>,
    /// Names of archetypes to store.
    pub setnames: BTreeMap<u16, String>,
    /// An effect's rule to store, or to remove if it is `None`.
    pub effect: Option<(String, Option<EffectRule>)>,
}

macro_rules! patch {
    ($($(#[$doc:meta])* $field:ident: $kind:ty,)*) => {
        /// New values of some of a card's fields. `None` leaves a field as it is.
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Patch {
            /// The name.
            pub name: Option<String>,
            /// The text.
            pub text: Option<String>,
            $($(#[$doc])* pub $field: Option<$kind>,)*
        }

        impl Patch {
            /// The fields that it sets, where its name and text are in `language`.
            pub(super) fn fields(&self, language: &str) -> Vec<String> {
                let texts = [("name", self.name.is_some()), ("text", self.text.is_some())];
                let texts = texts.map(|(field, set)| (format!("{field}:{language}"), set));
                let others = [$((stringify!($field).to_owned(), self.$field.is_some())),*];
                texts.into_iter().chain(others).filter_map(|(field, set)| set.then_some(field)).collect()
            }

            fn set_figures(&self, card: &mut Card, kept: &BTreeSet<String>) {
                $(if let Some(value) = self.$field.clone().filter(|_| !kept.contains(stringify!($field))) {
                    card.$field = value.into();
                })*
            }
        }
    };
}

patch! {
    /// The kind.
    kind: CardKind,
    /// The types.
    types: Vec<CardType>,
    /// The race.
    race: Race,
    /// The attribute.
    attribute: Attribute,
    /// The Level, Rank or Link rating.
    level: u8,
    /// The ATK.
    atk: Stat,
    /// The DEF.
    def: Stat,
    /// The Pendulum scales.
    scales: (u8, u8),
    /// The Link markers.
    markers: Vec<Marker>,
    /// The card that it is treated as, if any.
    alias: Option<Passcode>,
    /// The archetypes.
    archetypes: Vec<String>,
    /// Where it was released.
    regions: Vec<Region>,
}

impl Entry {
    /// A card with no text, which no one has edited.
    pub fn new(card: Card) -> Self {
        Self {
            card,
            texts: BTreeMap::new(),
            setcodes: Vec::new(),
            edited: BTreeSet::new(),
            corrections: BTreeMap::new(),
        }
    }

    /// Its name and text in `language`, or else in English, or else in any.
    pub fn text(&self, language: &str) -> (&str, &str) {
        let order = || {
            [language, ENGLISH]
                .into_iter()
                .filter_map(|own| self.texts.get(own))
                .chain(self.texts.values())
        };
        let text = order().map(|own| own.text.as_str()).find(|text| !text.is_empty());
        (
            self.texts.get(language).map_or(&self.card.name, |own| &own.name),
            text.unwrap_or_default(),
        )
    }

    /// Its English text, if that is known.
    pub(super) fn english(&self) -> Option<&str> {
        self.texts.get(ENGLISH).map(|own| own.text.as_str()).filter(|text| !text.is_empty())
    }

    /// Applies `patch`, but for the fields that are `kept`.
    pub(super) fn apply(&mut self, patch: &Patch, language: &str, kept: &BTreeSet<String>) {
        patch.set_figures(&mut self.card, kept);
        self.card.tidy();
        let free = |field: &str| kept.is_empty() || !kept.contains(&format!("{field}:{language}"));
        let (name, text) = (
            patch.name.as_ref().filter(|_| free("name")),
            patch.text.as_ref().filter(|_| free("text")),
        );
        if name.is_some() || text.is_some() {
            let own = self.texts.entry(language.to_owned()).or_default();
            own.name = name
                .or(Some(&own.name).filter(|name| !name.is_empty()))
                .unwrap_or(&self.card.name)
                .clone();
            own.text = text.unwrap_or(&own.text).clone();
        }
        if let Some(shown) = self.texts.get(ENGLISH).or(self.texts.values().next()) {
            self.card.name.clone_from(&shown.name);
        }
    }
}
