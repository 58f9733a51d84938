//! Everything that a character can be made of.

use oddsmith_domain::character::{
    Ability, Background, Class, Creation, Equipment, Feat, Feature, Skill, Species, Subclass,
};

use crate::{Catalog, Error, Label, Result, names};

/// A game's character options.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compendium {
    /// The rules of creation.
    pub creation: Creation,
    /// Species and subspecies.
    pub species: Catalog<Species>,
    /// Backgrounds.
    pub backgrounds: Catalog<Background>,
    /// Classes.
    pub classes: Catalog<Class>,
    /// Skills.
    pub skills: Catalog<Skill>,
    /// Equipment.
    pub equipment: Catalog<Equipment>,
    /// Subclasses.
    pub subclasses: Catalog<Subclass>,
    /// Feats.
    pub feats: Catalog<Feat>,
}

impl Compendium {
    /// A game with no options yet.
    pub fn new(creation: Creation) -> Self {
        Self {
            creation,
            species: Catalog::new("species"),
            backgrounds: Catalog::new("background"),
            classes: Catalog::new("class"),
            skills: Catalog::new("skill"),
            equipment: Catalog::new("equipment"),
            subclasses: Catalog::new("subclass"),
            feats: Catalog::new("feat"),
        }
    }

    /// Every feature of the game with the entry that has it, down to those inside other features.
    #[doc(hidden)]
    pub fn features(&self) -> Vec<(&Label, &Feature)> {
        let mut lists: Vec<(&Label, &[Feature])> = Vec::new();
        lists.extend(self.species.iter().map(|(label, it)| (label, &it.features[..])));
        lists.extend(self.backgrounds.iter().map(|(label, it)| (label, &it.features[..])));
        lists.extend(self.subclasses.iter().map(|(label, it)| (label, &it.features[..])));
        lists.extend(self.feats.iter().map(|(label, it)| (label, &it.features[..])));
        for (label, class) in self.classes.iter() {
            lists.extend([(label, &class.features[..]), (label, &class.multiclass.features[..])]);
            lists.extend(class.levels.iter().map(|level| (label, &level.features[..])));
        }
        let mut all = Vec::new();
        for (label, features) in lists {
            all.extend(with_inner(features.iter()).into_iter().map(|feature| (label, feature)));
        }
        all
    }
}

/// These features, and then all that come with them or are offered by them.
pub(super) fn with_inner<'a>(features: impl Iterator<Item = &'a Feature>) -> Vec<&'a Feature> {
    let mut all: Vec<&Feature> = features.collect();
    let mut done = 0;
    while let Some(&feature) = all.get(done) {
        all.extend(feature.inner());
        done += 1;
    }
    all
}

/// The ability with this English or French name, whole or cut to three letters.
pub fn find_ability(name: &str) -> Result<Ability> {
    const FRENCH: [&str; 6] =
        ["force", "dexterite", "constitution", "intelligence", "sagesse", "charisme"];
    let key = names::key(name);
    let matches = |name: &str| key == name || key == name[..3];
    let found = Ability::ALL
        .iter()
        .zip(FRENCH)
        .find(|(ability, french)| matches(ability.id()) || matches(french));
    let unknown =
        || names::unknown("ability", name, Ability::ALL.iter().map(|ability| ability.id()));
    found.map(|(&ability, _)| ability).ok_or_else(|| Error::NotFound(unknown()))
}
