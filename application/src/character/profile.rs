//! From a player's choices to their sheet.

use oddsmith_domain::DiceRoller;
use oddsmith_domain::character::{
    Background, Character, CharacterError, Class, Effect, Equipment, Feat, Method, Scores, Sheet,
    Skill, Species, Subclass,
};

use super::choices::Choices;
use super::compendium::{Compendium, with_inner};
use crate::{Catalog, Error, Label, Problem, Problems, Result, names};

/// A character and its sheet.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Profile {
    /// The choices, each by its id.
    pub choices: Choices,
    /// The species.
    pub species: Label,
    /// The class, or the first of several.
    pub class: Label,
    /// The background.
    pub background: Option<Label>,
    /// What is carried.
    pub equipment: Vec<Label>,
    /// The points that a point buy has left unspent.
    pub points_left: u64,
    /// The numbers.
    pub sheet: Sheet,
    /// Every class, from the first.
    pub classes: Vec<ClassLine>,
    /// The feats.
    pub feats: Vec<Label>,
    /// Whether it is seen at a level other than its own, where some choices may have no place.
    is_at_another_level: bool,
}

/// One of a character's classes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClassLine {
    /// Which.
    pub class: Label,
    /// The level in it.
    pub level: u32,
    /// Its subclass.
    pub subclass: Option<Label>,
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
    build(compendium, choices, false)
}

impl Profile {
    /// The same character at another level. Choices that come later than it are passed over, and
    /// those that higher levels bring stay open.
    pub fn at_level(&self, compendium: &Compendium, level: u32) -> Result<Self> {
        build(compendium, &self.choices.at_level(level), true)
    }

    /// The choices with their rules, from which rolls are made.
    pub(super) fn character<'a>(&self, compendium: &'a Compendium) -> Result<Character<'a>> {
        let mut problems = Problems::default();
        let found = Found::find(compendium, &self.choices, &mut problems);
        let found = found.ok_or_else(|| problems.take_error())?;
        Ok(found.character(compendium, &self.choices, self.is_at_another_level))
    }
}

pub(super) fn error_of(faults: Vec<CharacterError>) -> Error {
    Error::Invalid(faults.iter().map(Problem::new).collect())
}

fn build(compendium: &Compendium, choices: &Choices, is_at_another_level: bool) -> Result<Profile> {
    let mut problems = Problems::default();
    if choices.name.trim().is_empty() {
        problems.error(Problem::new("the character's name is empty"));
    }
    let Some(found) = Found::find(compendium, choices, &mut problems) else {
        return Err(problems.take_error());
    };
    let character = found.character(compendium, choices, is_at_another_level);
    let sheet = problems.keep(character.sheet().map_err(error_of));
    let Some(sheet) = sheet.filter(|_| problems.errors.is_empty()) else {
        return Err(problems.take_error());
    };

    let rules = &compendium.creation;
    let points_left = match choices.method {
        Method::PointBuy => u64::from(rules.point_budget) - rules.cost(choices.scores),
        _ => 0,
    };
    let classes = found.class_lines(&character);
    Ok(Profile {
        choices: Choices {
            species: found.species.0.id.clone(),
            class: found.class.0.id.clone(),
            background: found.background.map(|(label, _)| label.id.clone()),
            skills: ids(&found.skills),
            expertise: ids(&found.expertise),
            options: character.options.iter().map(|name| names::key(name)).collect(),
            equipment: ids(&found.equipment),
            multiclass: classes[1..].iter().map(|it| (it.class.id.clone(), it.level)).collect(),
            subclasses: ids(&found.subclasses),
            feats: ids(&found.feats),
            ..choices.clone()
        },
        species: found.species.0.clone(),
        class: found.class.0.clone(),
        background: found.background.map(|(label, _)| label.clone()),
        equipment: labels(&found.equipment),
        points_left,
        sheet,
        classes,
        feats: labels(&found.feats),
        is_at_another_level,
    })
}

type Entry<'a, T> = (&'a Label, &'a T);

/// The entries that a player's choices name.
struct Found<'a> {
    species: Entry<'a, Species>,
    class: Entry<'a, Class>,
    background: Option<Entry<'a, Background>>,
    skills: Vec<Entry<'a, Skill>>,
    expertise: Vec<Entry<'a, Skill>>,
    equipment: Vec<Entry<'a, Equipment>>,
    other_classes: Vec<(Entry<'a, Class>, u32)>,
    subclasses: Vec<Entry<'a, Subclass>>,
    feats: Vec<Entry<'a, Feat>>,
}

impl<'a> Found<'a> {
    /// All that can be found, if the species and the class can.
    fn find(game: &'a Compendium, choices: &Choices, problems: &mut Problems) -> Option<Self> {
        let species = problems.keep(game.species.find_labelled(&choices.species));
        let class = problems.keep(game.classes.find_labelled(&choices.class));
        let background = find_all(&game.backgrounds, choices.background.as_slice(), problems).pop();
        let skills = find_all(&game.skills, &choices.skills, problems);
        let expertise = find_all(&game.skills, &choices.expertise, problems);
        let equipment = find_all(&game.equipment, &choices.equipment, problems);
        let subclasses = find_all(&game.subclasses, &choices.subclasses, problems);
        let feats = find_all(&game.feats, &choices.feats, problems);
        let other_class = |(name, level): &(String, u32)| {
            Some((problems.keep(game.classes.find_labelled(name))?, *level))
        };
        let other_classes = choices.multiclass.iter().filter_map(other_class).collect();
        let (species, class) = (species?, class?);
        Some(Self {
            species,
            class,
            background,
            skills,
            expertise,
            equipment,
            other_classes,
            subclasses,
            feats,
        })
    }

    fn character(
        &self,
        game: &'a Compendium,
        choices: &Choices,
        drops_misfits: bool,
    ) -> Character<'a> {
        let mut character =
            Character::new(&game.creation, self.species.1, self.class.1, choices.scores);
        character.all_skills = game.skills.iter().map(|(_, skill)| skill).collect();
        character.all_skills.sort_by_key(|skill| names::fold(&skill.name));
        character.background = self.background.map(|(_, background)| background);
        character.level = choices.level;
        character.method = choices.method;
        character.increases.clone_from(&choices.increases);
        character.skills = entries(&self.skills);
        character.expertise = entries(&self.expertise);
        character.equipment = entries(&self.equipment);
        character.other_classes =
            self.other_classes.iter().map(|&((_, class), level)| (class, level)).collect();
        character.subclasses = entries(&self.subclasses);
        character.feats = entries(&self.feats);
        character.drops_what_does_not_fit = drops_misfits;
        character.options = option_names(&character, &choices.options);
        character
    }

    fn class_lines(&self, character: &Character<'_>) -> Vec<ClassLine> {
        let others = self.other_classes.iter().map(|&((label, _), _)| label);
        let line = |(label, (class, level)): (&Label, (&Class, u32))| {
            let subclass = self.subclasses.iter().find(|(_, it)| it.class == class.name);
            ClassLine { class: label.clone(), level, subclass: subclass.map(|it| it.0.clone()) }
        };
        [self.class.0].into_iter().chain(others).zip(character.classes()).map(line).collect()
    }
}

fn find_all<'a, T>(
    catalog: &'a Catalog<T>,
    names: &[String],
    problems: &mut Problems,
) -> Vec<Entry<'a, T>> {
    names.iter().filter_map(|name| problems.keep(catalog.find_labelled(name))).collect()
}

fn ids<T>(found: &[Entry<'_, T>]) -> Vec<String> {
    found.iter().map(|(label, _)| label.id.clone()).collect()
}

fn labels<T>(found: &[Entry<'_, T>]) -> Vec<Label> {
    found.iter().map(|&(label, _)| label.clone()).collect()
}

fn entries<'a, T>(found: &[Entry<'a, T>]) -> Vec<&'a T> {
    found.iter().map(|&(_, entry)| entry).collect()
}

/// The options that `typed` names, each spelt as its feature spells it.
fn option_names(character: &Character<'_>, typed: &[String]) -> Vec<String> {
    let mut lists = vec![&character.species.features];
    lists.extend(character.background.map(|it| &it.features));
    lists.extend(character.subclasses.iter().map(|it| &it.features));
    lists.extend(character.feats.iter().map(|it| &it.features));
    for (class, _) in character.classes() {
        lists.extend([&class.features, &class.multiclass.features]);
        lists.extend(class.levels.iter().map(|level| &level.features));
    }
    let features = with_inner(lists.into_iter().flatten());
    let options = features.iter().flat_map(|it| &it.effects).flat_map(Effect::options);
    let spelt = |typed: &String| {
        let found = options.clone().find(|option| names::key(&option.name) == names::key(typed));
        found.map_or(typed, |option| &option.name).clone()
    };
    typed.iter().map(spelt).collect()
}
