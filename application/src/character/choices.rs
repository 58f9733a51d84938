//! A player's choices, by name.

use oddsmith_domain::character::{Ability, Method, Scores};

use super::compendium::{Compendium, find_ability};
use crate::{Error, Result, names};

/// What a player has chosen, which is all that a character's file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choices {
    /// The character's name.
    pub name: String,
    /// The species, by id or name.
    pub species: String,
    /// The class.
    pub class: String,
    /// The background.
    pub background: Option<String>,
    /// The level.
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
        }
    }

    /// Takes back every choice of a skill, an option, a piece of equipment or an ability's
    /// increases.
    pub fn take_back(&mut self, compendium: &Compendium, name: &str) -> Result<()> {
        let before = self.clone();
        if let Ok(ability) = find_ability(name) {
            self.increases.retain(|&increase| increase != ability);
        }
        // A choice is kept by its id, which may differ from the name that was typed.
        let mut keys = vec![names::key(name)];
        if let Ok((skill, _)) = compendium.skills.find_labelled(name) {
            keys.push(names::key(&skill.id));
        }
        if let Ok((item, _)) = compendium.equipment.find_labelled(name) {
            keys.push(names::key(&item.id));
        }
        for list in [&mut self.skills, &mut self.expertise, &mut self.options, &mut self.equipment]
        {
            list.retain(|chosen| !keys.contains(&names::key(chosen)));
        }
        if *self != before {
            return Ok(());
        }
        let made = self.skills.iter().chain(&self.options).chain(&self.equipment);
        Err(Error::NotFound(names::unknown("choice", name, made.map(String::as_str))))
    }
}
