//! One player's character.

use oddsmith_domain::DiceRoller;
use oddsmith_domain::character::{
    Ability, Category, Character, Effect, Feature, Method, Scores, Sheet, WeaponLine,
};
use oddsmith_domain::check::{Check, Strike};
use oddsmith_domain::damage::{Rule, Slot};

use super::Compendium;
use crate::combat::AttackRequest;
use crate::{Catalog, Error, Hint, Label, Problem, Problems, Result, names};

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

/// A character and its sheet.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Profile {
    /// The choices, each by its id.
    pub choices: Choices,
    /// The species.
    pub species: Label,
    /// The class.
    pub class: Label,
    /// The background.
    pub background: Option<Label>,
    /// What is carried.
    pub equipment: Vec<Label>,
    /// The points that a point buy has left unspent.
    pub points_left: u64,
    /// The numbers.
    pub sheet: Sheet,
}

/// Which of a sheet's d20 rolls to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject<'a> {
    /// The skill with this id or name.
    Skill(&'a str),
    /// A saving throw.
    Save(Ability),
    /// A check with no skill.
    Ability(Ability),
    /// Initiative.
    Initiative,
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

    /// Takes back every choice of a skill, an option, a piece of equipment or an ability's increases.
    pub fn take_back(&mut self, compendium: &Compendium, name: &str) -> Result<()> {
        let (before, ability) = (self.clone(), super::find_ability(name).ok());
        let ids = [
            compendium.skills.find_labelled(name).map(|(label, _)| label.id.as_str()),
            compendium.equipment.find_labelled(name).map(|(label, _)| label.id.as_str()),
            Ok(name),
        ];
        let keys: Vec<String> = ids.into_iter().flatten().map(names::key).collect();
        self.increases.retain(|&increase| Some(increase) != ability);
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

/// Rolls a score for each ability, in order.
pub fn roll_scores(compendium: &Compendium, dice: &mut impl DiceRoller) -> Result<Scores> {
    let expression = compendium.creation.score_dice.as_ref();
    let expression = expression.ok_or_else(|| Error::invalid("this game does not roll scores"))?;
    let mut scores = [0; 6];
    for score in &mut scores {
        let rolled = expression
            .roll(dice)
            .map_err(|error| Error::in_expression(expression.source(), &error))?;
        *score = rolled.clamp(1, compendium.creation.score_cap.into()) as u32;
    }
    Ok(Scores::new(scores))
}

/// Finds each name of `choices`, and derives the sheet. It fails with every fault at once.
pub fn build_sheet(compendium: &Compendium, choices: &Choices) -> Result<Profile> {
    let mut problems = Problems::default();
    if choices.name.trim().is_empty() {
        problems.error(Problem::new("the character's name is empty"));
    }
    let species = problems.keep(compendium.species.find_labelled(&choices.species));
    let class = problems.keep(compendium.classes.find_labelled(&choices.class));
    let background =
        find_all(&compendium.backgrounds, choices.background.as_slice(), &mut problems).pop();
    let skills = find_all(&compendium.skills, &choices.skills, &mut problems);
    let expertise = find_all(&compendium.skills, &choices.expertise, &mut problems);
    let equipment = find_all(&compendium.equipment, &choices.equipment, &mut problems);
    let (Some((species_label, species)), Some((class_label, class))) = (species, class) else {
        return Err(problems.take_error());
    };

    let mut character = Character::new(&compendium.creation, species, class, choices.scores);
    character.all_skills = compendium.skills.iter().map(|(_, skill)| skill).collect();
    character.all_skills.sort_by_key(|skill| names::fold(&skill.name));
    character.background = background.map(|(_, background)| background);
    (character.level, character.method) = (choices.level, choices.method);
    character.increases.clone_from(&choices.increases);
    character.skills = skills.iter().map(|&(_, skill)| skill).collect();
    character.expertise = expertise.iter().map(|&(_, skill)| skill).collect();
    character.equipment = equipment.iter().map(|&(_, item)| item).collect();
    character.options = choices.options.iter().map(|name| option_name(&character, name)).collect();
    let faults = |faults: Vec<_>| Error::Invalid(faults.iter().map(Problem::new).collect());
    let sheet = problems.keep(character.sheet().map_err(faults));
    let Some(sheet) = sheet.filter(|_| problems.errors.is_empty()) else {
        return Err(problems.take_error());
    };

    let rules = &compendium.creation;
    let bought = choices.method == Method::PointBuy;
    Ok(Profile {
        choices: Choices {
            species: species_label.id.clone(),
            class: class_label.id.clone(),
            background: background.map(|(label, _)| label.id.clone()),
            skills: ids(&skills),
            expertise: ids(&expertise),
            options: character.options.iter().map(|name| names::key(name)).collect(),
            equipment: ids(&equipment),
            ..choices.clone()
        },
        species: species_label.clone(),
        class: class_label.clone(),
        background: background.map(|(label, _)| label.clone()),
        equipment: equipment.iter().map(|&(label, _)| label.clone()).collect(),
        points_left: if bought {
            u64::from(rules.point_budget) - rules.cost(choices.scores)
        } else {
            0
        },
        sheet,
    })
}

fn find_all<'a, T>(
    catalog: &'a Catalog<T>,
    names: &[String],
    problems: &mut Problems,
) -> Vec<(&'a Label, &'a T)> {
    names.iter().filter_map(|name| problems.keep(catalog.find_labelled(name))).collect()
}

fn ids<T>(found: &[(&Label, T)]) -> Vec<String> {
    found.iter().map(|(label, _)| label.id.clone()).collect()
}

/// The option that `typed` names, spelt as its feature spells it.
fn option_name(character: &Character<'_>, typed: &str) -> String {
    let by_level = character.class.levels.iter().flat_map(|level| &level.features);
    let background = character.background.into_iter().flat_map(|background| &background.features);
    let features = character
        .species
        .features
        .iter()
        .chain(background)
        .chain(&character.class.features)
        .chain(by_level);
    let mut options =
        features.flat_map(|feature| &feature.effects).flat_map(|effect| match effect {
            Effect::ChooseOne(options) => options.as_slice(),
            _ => &[],
        });
    let found: Option<&Feature> =
        options.find(|option| names::key(&option.name) == names::key(typed));
    found.map_or(typed, |option| &option.name).to_owned()
}

impl Profile {
    /// One of the sheet's rolls, and what reports call it.
    pub fn check(&self, compendium: &Compendium, subject: Subject<'_>) -> Result<(String, Check)> {
        let (title, line) = match subject {
            Subject::Skill(name) => {
                let wanted = compendium.skills.find(name)?;
                let line = self.sheet.skills.iter().find(|line| line.skill == *wanted);
                let line = line
                    .ok_or_else(|| Error::NotFound(format!("the sheet has no {}", wanted.name)))?;
                (wanted.name.clone(), &line.roll)
            }
            Subject::Save(ability) => {
                (format!("{} save", ability.name()), &self.sheet.ability(ability).save)
            }
            Subject::Ability(ability) => {
                (format!("{} check", ability.name()), &self.sheet.ability(ability).check)
            }
            Subject::Initiative => ("Initiative".to_owned(), &self.sheet.initiative),
        };
        Ok((format!("{}: {title}", self.choices.name), line.check.clone()))
    }

    /// A round with any weapon of the game, or else with the only one carried, and what reports call it.
    pub fn strike(
        &self,
        compendium: &Compendium,
        weapon: Option<&str>,
        two_handed: bool,
    ) -> Result<(String, Strike)> {
        let mut choices = self.choices.clone();
        if let Some(name) = weapon {
            let weapon = compendium.equipment.find(name)?;
            if !weapon.category.is_weapon() {
                return Err(Error::invalid(format!("{} is not a weapon", weapon.name)));
            }
            choices.equipment.retain(|id| {
                compendium.equipment.find(id).is_ok_and(|item| !item.category.is_weapon())
            });
            choices.equipment.push(weapon.id.clone());
        }
        let mut weapons = build_sheet(compendium, &choices)?.sheet.weapons;
        weapons.dedup_by(|a, b| a.id == b.id);
        let who = &self.choices.name;
        let [WeaponLine { id, name, strike, two_handed: in_both, .. }] = &weapons[..] else {
            let ids: Vec<&str> = weapons.iter().map(|weapon| weapon.id.as_str()).collect();
            let carried =
                if ids.is_empty() { "no weapon".to_owned() } else { names::listed(&ids, 10) };
            let unclear = Problem::new(format!("{who} carries {carried}"));
            return Err(unclear.with_hint(Hint::NameWeapon).into());
        };
        let is_shield = |id: &String| {
            compendium.equipment.find(id).is_ok_and(|item| item.category == Category::Shield)
        };
        let always_both = compendium.equipment.find(id)?.two_handed;
        let aside = if (two_handed || always_both) && choices.equipment.iter().any(is_shield) {
            ", with the shield put aside"
        } else {
            ""
        };
        match in_both.as_ref().filter(|_| two_handed) {
            Some(strike) => Ok((format!("{who}: {name} in both hands{aside}"), strike.clone())),
            None if two_handed && !always_both => {
                Err(Error::invalid(format!("{name} is not versatile")))
            }
            None => Ok((format!("{who}: {name}{aside}"), strike.clone())),
        }
    }

    /// Adds Strength to the attacker's `power_bonus`, and the casting ability to `magic_bonus`.
    pub fn lend_to(&self, request: &mut AttackRequest, rule: &Rule) -> Result<()> {
        let is_read = |(name, _): &(&str, Ability)| {
            rule.statistics(Slot::Attacker).any(|own| own.name == *name)
        };
        if !is_read(&("power_bonus", Ability::Strength)) {
            return Err(Error::invalid(
                "this rule does not read the attacker's power_bonus, which a character gives",
            ));
        }
        let magic = self.sheet.casting.as_ref().map(|casting| ("magic_bonus", casting.ability));
        for (statistic, ability) in
            [("power_bonus", Ability::Strength)].into_iter().chain(magic.filter(is_read))
        {
            let (bonuses, modifier) =
                (&mut request.offense.bonuses, self.sheet.ability(ability).modifier);
            let given = bonuses.get(statistic).map_or(0, |bonus| bonus.floor());
            *bonuses = std::mem::take(bonuses).with(statistic, given.saturating_add(modifier));
            request.origins.push(format!(
                "{statistic} {modifier:+} from the {} of {}",
                ability.name(),
                self.choices.name
            ));
        }
        Ok(())
    }
}
