//! Everything that a character can be made of.

use oddsmith_domain::character::{Ability, Background, Class, Creation, Equipment, Skill, Species};

use crate::{Catalog, Error, Result, names};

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
        }
    }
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
