//! The built-in classes, skills and equipment against a database of the System Reference Document.

use std::fs;
use std::path::Path;

use oddsmith_domain::character::{Ability, Effect, Feature, Level, Proficiency};
use oddsmith_domain::expression::Expression;
use serde_json::Value;

use crate::support::built_in_compendium;

const SKILLS: usize = 18;

/// The entries of one file. They belong to others, and so lie outside the project.
fn srd(name: &str) -> Vec<Value> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data/srd");
    let text = fs::read_to_string(folder.join(format!("5e-SRD-{name}.json"))).unwrap();
    let entries: Vec<Value> = serde_json::from_str(&text).unwrap();
    assert!(!entries.is_empty(), "{name}");
    entries
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// The database calls an ability by its first three letters.
fn abbreviated(ability: Ability) -> &'static str {
    &ability.id()[..3]
}

fn effects(features: &[Feature]) -> impl Iterator<Item = &Effect> {
    features.iter().flat_map(|feature| &feature.effects)
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn skills_agree_with_the_srd() {
    let compendium = built_in_compendium();
    for entry in srd("Skills") {
        let skill = compendium.skills.find(text(&entry["index"])).unwrap();
        assert_eq!(entry["ability_score"]["index"], abbreviated(skill.ability));
    }
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn classes_agree_with_the_srd() {
    let compendium = built_in_compendium();
    for entry in srd("Classes") {
        let id = text(&entry["index"]);
        let class = compendium.classes.find(id).unwrap();
        assert_eq!(entry["hit_die"], class.hit_die, "{id}");

        let mut saves = Vec::new();
        let mut skill_offers = Vec::new();
        for effect in effects(&class.features) {
            match effect {
                Effect::Proficiency(Proficiency::Save(ability)) => {
                    saves.push(abbreviated(*ability))
                }
                // An offer that lists no skill is of them all.
                Effect::ChooseSkills { count, from } => {
                    let offered = if from.is_empty() { SKILLS } else { from.len() };
                    skill_offers.push((u64::from(*count), offered));
                }
                _ => {}
            }
        }
        let expected: Vec<_> =
            list(&entry["saving_throws"]).iter().map(|save| text(&save["index"])).collect();
        assert_eq!(saves, expected, "{id}");
        let offer = &entry["proficiency_choices"][0];
        let expected = (offer["choose"].as_u64().unwrap(), list(&offer["from"]["options"]).len());
        assert_eq!(skill_offers, [expected], "{id}");
    }
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn levels_agree_with_the_srd() {
    let compendium = built_in_compendium();
    for row in srd("Levels").iter().filter(|row| row.get("subclass").is_none()) {
        let id = text(&row["class"]["index"]);
        let number = row["level"].as_u64().unwrap() as usize;
        let so_far = &compendium.classes.find(id).unwrap().levels[..number];
        let level = &so_far[number - 1];
        assert_eq!(row["prof_bonus"], level.proficiency_bonus, "{id} {number}");
        for expected in list(&row["features"]) {
            let name = text(&expected["name"]);
            let is_granted = level.features.iter().any(|feature| feature.name.starts_with(name));
            assert!(is_granted, "{id} {number}: {name}");
        }
        // The database's running count is wrong for the rogue from level 11.
        let expected = match (id, number) {
            ("rogue", 11) => 3,
            ("rogue", 12..=15) => 4,
            ("rogue", 16..=18) => 5,
            ("rogue", 19..=20) => 6,
            _ => row["ability_score_bonuses"].as_u64().unwrap() as usize,
        };
        assert_eq!(ability_increases(so_far), expected, "{id} {number}");
    }
}

fn ability_increases(levels: &[Level]) -> usize {
    let all = levels.iter().flat_map(|level| effects(&level.features));
    all.filter(|effect| matches!(effect, Effect::ChooseIncreases { .. })).count()
}

#[test]
#[ignore = "reads ../shared/data, which belongs to others"]
fn equipment_agrees_with_the_srd() {
    let compendium = built_in_compendium();
    let entries = srd("Equipment");
    assert_eq!(compendium.equipment.iter().len(), entries.len());
    for entry in entries {
        let id = text(&entry["index"]);
        let item = compendium.equipment.find(id).unwrap();
        let dice = |key: &str| entry[key]["damage_dice"].as_str();
        assert_eq!(item.damage.as_ref().map(Expression::text), dice("damage"), "{id}");
        assert_eq!(
            item.versatile.as_ref().map(Expression::text),
            dice("two_handed_damage"),
            "{id}"
        );
        assert_eq!(item.armor_class, entry["armor_class"]["base"].as_i64().unwrap_or(0), "{id}");
        assert_eq!(item.strength, entry["str_minimum"].as_i64().unwrap_or(0), "{id}");
        assert_eq!(!item.hinders.is_empty(), entry["stealth_disadvantage"] == true, "{id}");
    }
}
