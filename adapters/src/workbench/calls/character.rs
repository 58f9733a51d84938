//! The calls `character` and `character-script`.

use oddsmith_application::Error;
use serde::Deserialize;

use super::shared::Asked;
use super::values::{File, Many, Text, TextOrFlag};
use crate::files::CharacterFile;
use crate::workbench::fields::refuse_if;
use crate::workbench::{self, Scores};

pub(super) const SCRIPT_EXAMPLE: &str = concat!(
    r#"{"file": "name = 'Scout'\nspecies = 'elf'\nclass = 'rogue'\nequipment = ['rapier']\n"#,
    r#"[scores]\nstrength = 8\ndexterity = 15\nconstitution = 14\nintelligence = 12\n"#,
    r#"wisdom = 13\ncharisma = 10", "use": "sneak-attack"}"#,
);

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "web", derive(schemars::JsonSchema))]
#[serde(default)]
pub(super) struct Character {
    /// A character to start from. A single value then replaces theirs, and a list is added to.
    file: Option<File>,
    /// The name. A new character needs it, a species, a class and scores.
    name: Option<String>,
    /// The species.
    species: Option<String>,
    /// The class, or several with their levels: `fighter=5,rogue=3`.
    class: Option<String>,
    /// The background.
    background: Option<String>,
    /// The level. A new character's is 1.
    level: Option<u32>,
    /// Any six scores, in the order Strength, Dexterity, Constitution, Intelligence, Wisdom, Charisma.
    scores: Many<Text>,
    /// Six scores, paid for with points.
    point_buy: Many<Text>,
    /// The standard array: `true`, its six scores in any order, or the abilities from best to worst.
    standard_array: Many<TextOrFlag>,
    /// Roll each score in order.
    roll: bool,
    /// The seed to replay rolled scores.
    seed: Option<u64>,
    /// The file's character gains levels, up to `level` or else one: `true`, or the class that gains them.
    level_up: Option<TextOrFlag>,
    /// Choices of any kind to take back, before any is added.
    remove: Many<Text>,
    /// Abilities to raise by 1, or by more as in `dexterity=2`.
    increase: Many<Text>,
    /// Skills to be proficient in.
    skill: Many<Text>,
    /// Skills that add the proficiency bonus twice.
    expertise: Many<Text>,
    /// Features taken among several, such as a fighting style.
    option: Many<Text>,
    /// Weapons and gear to carry, and armour to wear.
    equip: Many<Text>,
    /// Subclasses, at most one for each class.
    subclass: Many<Text>,
    /// Feats, each in the place of a level's increase.
    feat: Many<Text>,
    /// Adds the character's file to the answer under this name, which ends in `.toml` or `.json`.
    out: Option<String>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "web", derive(schemars::JsonSchema))]
pub(super) struct RoundScript {
    /// The character.
    file: File,
    /// The weapon, unless they carry just one. Further ones make the later attacks.
    #[serde(default)]
    weapon: Many<Text>,
    /// Hold a versatile weapon in both hands.
    #[serde(default)]
    two_handed: bool,
    /// The switches that are on: `rage`, `sneak-attack`.
    #[serde(default, rename = "use")]
    uses: Many<Text>,
}

pub(super) fn character(own: Character) -> Asked {
    let order = Some(own.standard_array.texts()).filter(|order| !order.is_empty());
    let methods = [
        own.scores.joined().map(Scores::Given),
        own.point_buy.joined().map(Scores::PointBuy),
        order.map(|order| Scores::StandardArray(order.join(","))),
        own.roll.then_some(Scores::Rolled),
    ];
    let mut methods = methods.into_iter().flatten();
    let scores = methods.next();
    if methods.next().is_some() {
        let message = "give only one of `scores`, `point_buy`, `standard_array` and `roll`";
        return Err(Error::invalid(message));
    }
    refuse_if(own.seed.is_some() && !own.roll, "seed", "it needs `roll`")?;
    let is_no_character = own.out.as_ref().is_some_and(|name| !CharacterFile::fits(name.as_ref()));
    refuse_if(is_no_character, "out", "a character is saved as .toml or .json")?;
    let gaining_class = own.level_up.and_then(|TextOrFlag(class)| class);
    Ok(Box::new(workbench::Character {
        file: own.file.map(|file| file.or_named("character.toml")),
        name: own.name,
        species: own.species,
        class: own.class,
        background: own.background,
        scores,
        seed: own.seed,
        level: own.level,
        level_up: gaining_class.is_some(),
        level_up_in: gaining_class.filter(|class| !class.is_empty()),
        remove: own.remove.names(),
        increases: own.increase.names(),
        skills: own.skill.names(),
        expertise: own.expertise.names(),
        options: own.option.names(),
        equipment: own.equip.names(),
        subclasses: own.subclass.names(),
        feats: own.feat.names(),
        save_as: own.out,
    }))
}

pub(super) fn round_script(own: RoundScript) -> Asked {
    Ok(Box::new(workbench::RoundScript {
        character: own.file.or_named("character.toml"),
        weapons: own.weapon.texts(),
        two_handed: own.two_handed,
        uses: own.uses.names(),
    }))
}
