//! From a player's choices to their sheet.

use oddsmith_domain::DiceRoller;
use oddsmith_domain::character::{Character, Effect, Method, Scores, Sheet};

use super::choices::Choices;
use super::compendium::Compendium;
use crate::{Catalog, Error, Label, Problem, Problems, Result, names};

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
    character.level = choices.level;
    character.method = choices.method;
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
    let points_left = match choices.method {
        Method::PointBuy => u64::from(rules.point_budget) - rules.cost(choices.scores),
        _ => 0,
    };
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
        points_left,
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
    let found = options.find(|option| names::key(&option.name) == names::key(typed));
    found.map_or(typed, |option| &option.name).to_owned()
}
