//! A player's choices, by name.

use oddsmith_domain::character::{Ability, Method, Scores};

use super::compendium::{Compendium, find_ability};
use crate::{Catalog, Error, Result, names};

/// What a player has chosen, which is all that a character's file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choices {
    /// The character's name.
    pub name: String,
    /// The species, by id or name.
    pub species: String,
    /// The class, or the first of several.
    pub class: String,
    /// The background.
    pub background: Option<String>,
    /// The level, in all classes together.
    pub level: u32,
    /// The scores before any increase.
    pub scores: Scores,
    /// How they were come by.
    pub method: Method,
    /// One ability for each point of chosen increase.
    pub increases: Vec<Ability>,
    /// The skills chosen.
    pub skills: Vec<String>,
    /// The skills chosen for expertise.
    pub expertise: Vec<String>,
    /// The features chosen among several, such as a fighting style.
    pub options: Vec<String>,
    /// What is carried.
    pub equipment: Vec<String>,
    /// Further classes, each with its level. The first class has the levels that these leave.
    pub multiclass: Vec<(String, u32)>,
    /// At most one subclass for each class.
    pub subclasses: Vec<String>,
    /// The feats.
    pub feats: Vec<String>,
}

impl Choices {
    /// A character of level 1 who has made no other choice.
    pub fn new(name: &str, species: &str, class: &str, scores: Scores) -> Self {
        Self {
            name: name.to_owned(),
            species: species.to_owned(),
            class: class.to_owned(),
            background: None,
            level: 1,
            scores,
            method: Method::Given,
            increases: Vec::new(),
            skills: Vec::new(),
            expertise: Vec::new(),
            options: Vec::new(),
            equipment: Vec::new(),
            multiclass: Vec::new(),
            subclasses: Vec::new(),
            feats: Vec::new(),
        }
    }

    /// Takes back every choice of a skill, an option, a piece of equipment, an ability's increases,
    /// a subclass, a feat, or a further class with its levels.
    pub fn take_back(&mut self, compendium: &Compendium, name: &str) -> Result<()> {
        let before = self.clone();
        if let Ok(ability) = find_ability(name) {
            self.increases.retain(|&increase| increase != ability);
        }
        drop_named(&mut self.skills, &compendium.skills, name);
        drop_named(&mut self.expertise, &compendium.skills, name);
        drop_named(&mut self.equipment, &compendium.equipment, name);
        drop_named(&mut self.subclasses, &compendium.subclasses, name);
        drop_named(&mut self.feats, &compendium.feats, name);
        self.options.retain(|chosen| names::key(chosen) != names::key(name));
        if let Some(place) = self.place_of_further_class(compendium, name) {
            self.level = self.level.saturating_sub(self.multiclass.remove(place).1);
        }
        if *self != before {
            return Ok(());
        }
        let lists = [&self.skills, &self.options, &self.equipment, &self.subclasses, &self.feats];
        let made =
            lists.into_iter().flatten().chain(self.multiclass.iter().map(|(class, _)| class));
        Err(Error::NotFound(names::unknown("choice", name, made.map(String::as_str))))
    }

    /// Adds so many levels in a class, which may be a new one.
    pub fn gain_levels(&mut self, compendium: &Compendium, class: &str, levels: u32) {
        self.level = self.level.saturating_add(levels);
        match self.place_of_further_class(compendium, class) {
            Some(place) => {
                let level = &mut self.multiclass[place].1;
                *level = level.saturating_add(levels);
            }
            None if are_same(&compendium.classes, &self.class, class) => {}
            None => self.multiclass.push((class.to_owned(), levels)),
        }
    }

    /// The same choices at another level. The last classes lose levels first, and the first gains.
    pub(super) fn at_level(&self, level: u32) -> Self {
        let mut choices = Self { level, ..self.clone() };
        let mut to_lose = self.level.saturating_sub(level);
        for (_, own) in choices.multiclass.iter_mut().rev() {
            let lost = to_lose.min(*own);
            *own -= lost;
            to_lose -= lost;
        }
        choices.multiclass.retain(|&(_, own)| own > 0);
        choices
    }

    fn place_of_further_class(&self, compendium: &Compendium, name: &str) -> Option<usize> {
        self.multiclass.iter().position(|(class, _)| are_same(&compendium.classes, class, name))
    }
}

fn drop_named<T>(chosen: &mut Vec<String>, catalog: &Catalog<T>, name: &str) {
    chosen.retain(|chosen| !are_same(catalog, chosen, name));
}

/// A choice is kept by its id, which may differ from the name that was typed.
fn are_same<T>(catalog: &Catalog<T>, one: &str, other: &str) -> bool {
    let key = |name| names::key(catalog.find_labelled(name).map_or(name, |(label, _)| &label.id));
    key(one) == key(other)
}
