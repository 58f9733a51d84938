//! What a player has chosen, with the rules that the choices are made under.

use alloc::string::String;
use alloc::vec::Vec;

use super::{
    Ability, Background, Category, Class, Condition, Creation, Equipment, Feat, Feature, Method,
    Scores, Skill, Species, Subclass,
};

/// A game's rules and one player's choices.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Character<'a> {
    /// The rules of creation.
    pub rules: &'a Creation,
    /// Every skill of the game.
    pub all_skills: Vec<&'a Skill>,
    /// The species.
    pub species: &'a Species,
    /// The background.
    pub background: Option<&'a Background>,
    /// The class, or the first of several.
    pub class: &'a Class,
    /// The level, from 1, in all classes together.
    pub level: u32,
    /// The scores before any increase.
    pub scores: Scores,
    /// How they were come by.
    pub method: Method,
    /// One ability for each point of chosen increase.
    pub increases: Vec<Ability>,
    /// The skills chosen.
    pub skills: Vec<&'a Skill>,
    /// The skills chosen for expertise.
    pub expertise: Vec<&'a Skill>,
    /// The names of the features chosen among several.
    pub options: Vec<String>,
    /// What is carried. Armour and a shield are worn.
    pub equipment: Vec<&'a Equipment>,
    /// Further classes, each with its level. The first class has the levels that these leave.
    pub other_classes: Vec<(&'a Class, u32)>,
    /// At most one subclass for each class.
    pub subclasses: Vec<&'a Subclass>,
    /// The feats, which take the place of the earliest increases that levels bring.
    pub feats: Vec<&'a Feat>,
    /// Whether a choice that has no place is passed over, as when a character is seen at a lower level.
    pub drops_what_does_not_fit: bool,
}

impl<'a> Character<'a> {
    /// A character of level 1 who has made no other choice.
    pub fn new(
        rules: &'a Creation,
        species: &'a Species,
        class: &'a Class,
        scores: Scores,
    ) -> Self {
        Self {
            rules,
            all_skills: Vec::new(),
            species,
            background: None,
            class,
            level: 1,
            scores,
            method: Method::Given,
            increases: Vec::new(),
            skills: Vec::new(),
            expertise: Vec::new(),
            options: Vec::new(),
            equipment: Vec::new(),
            other_classes: Vec::new(),
            subclasses: Vec::new(),
            feats: Vec::new(),
            drops_what_does_not_fit: false,
        }
    }

    /// Each class with its level, from the first.
    pub fn classes(&self) -> impl Iterator<Item = (&'a Class, u32)> {
        let others = self.other_classes.iter().copied();
        let first = others.clone().fold(self.level, |left, (_, level)| left.saturating_sub(level));
        [(self.class, first)].into_iter().chain(others)
    }

    /// The equipment whose category passes `test`.
    pub(super) fn carried(
        &self,
        test: fn(Category) -> bool,
    ) -> impl Iterator<Item = &'a Equipment> {
        self.equipment.iter().copied().filter(move |item| test(item.category))
    }

    /// A light melee weapon that is carried besides these.
    pub fn spare_light_weapon(&self, in_use: &[&Equipment]) -> Option<&'a Equipment> {
        let mut spare: Vec<&'a Equipment> = self.carried(Category::is_weapon).collect();
        for (done, weapon) in in_use.iter().enumerate() {
            if let Some(place) = spare
                .iter()
                .position(|it| it == weapon)
                .filter(|_| !in_use[..done].contains(weapon))
            {
                spare.remove(place);
            }
        }
        spare.into_iter().find(|weapon| weapon.is_light_melee())
    }

    /// Whether what is worn meets a feature's conditions.
    pub(super) fn is_active(&self, feature: &Feature) -> bool {
        let wears = |test| self.carried(test).next().is_some();
        feature.conditions.iter().all(|condition| match condition {
            Condition::Armor => wears(Category::is_armor),
            Condition::NoArmor => !wears(Category::is_armor),
            Condition::NoHeavyArmor => !wears(|category| category == Category::HeavyArmor),
            Condition::NoShield => !wears(Category::is_shield),
        })
    }
}
