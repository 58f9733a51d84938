//! The names of what a feature bears on, and of what it gives proficiency in.

use oddsmith_application::names;
use oddsmith_domain::character::{Ability, Category, Proficiency, Target, Weapons};

use crate::content::characters::citations::EntryReader;
use crate::files::fields::Field;

impl EntryReader<'_> {
    pub(super) fn d20_roll(&self, field: &Field<'_>) -> Option<Target> {
        let name = field.text()?;
        let target = self.target(name, field)?;
        if !target.is_d20() {
            return field.fail(format!("\"{name}\" is not a roll of the d20"));
        }
        Some(target)
    }

    /// A saving throw, a category of equipment, a skill or one item, tried in that order.
    pub(super) fn proficiency(&self, field: &Field<'_>) -> Option<Proficiency> {
        let name = field.text()?;
        let fixed = fixed_proficiencies();
        if let Some(proficiency) = meaning_of(name, &fixed) {
            return Some(proficiency);
        }
        if let Some(skill) = self.records.skills.get(name) {
            return self.cite_record(skill, field).map(Proficiency::Skill);
        }
        if let Some(item) = self.records.equipment.get(name) {
            return self.cite_record(item, field).map(Proficiency::Equipment);
        }
        let entries = self.records.skills.iter().chain(self.records.equipment.iter());
        let ids = entries.map(|(label, _)| label.id.as_str());
        let known = fixed.iter().map(|(name, _)| name.as_str()).chain(ids);
        field.fail(names::unknown("proficiency", name, known))
    }

    /// The roll or the figure that `name` stands for, which may be a skill.
    pub(super) fn target(&self, name: &str, field: &Field<'_>) -> Option<Target> {
        let fixed = fixed_targets();
        if let Some(target) = meaning_of(name, &fixed) {
            return Some(target);
        }
        if let Some(skill) = self.records.skills.get(name) {
            return self.cite_record(skill, field).map(Target::Skill);
        }
        let skills = self.records.skills.iter().map(|(label, _)| label.id.as_str());
        let known = fixed.iter().map(|(name, _)| name.as_str()).chain(skills);
        field.fail(names::unknown("target", name, known))
    }
}

/// The proficiencies that no entry defines, by name.
fn fixed_proficiencies() -> Vec<(String, Proficiency)> {
    let mut all = Vec::new();
    for &ability in Ability::ALL {
        all.push((format!("{} saves", ability.id()), Proficiency::Save(ability)));
    }
    for &category in Category::ALL {
        all.push((category.id().to_owned(), Proficiency::Category(category)));
    }
    all
}

/// The targets that no entry defines, by name.
fn fixed_targets() -> Vec<(String, Target)> {
    let plain = [
        ("armor class", Target::ArmorClass),
        ("speed", Target::Speed),
        ("hp", Target::Hp),
        ("initiative", Target::Initiative),
        ("checks", Target::Checks(None)),
        ("untrained checks", Target::UntrainedChecks),
        ("trained checks", Target::TrainedChecks),
        ("saves", Target::Saves(None)),
    ];
    let mut all: Vec<(String, Target)> =
        plain.map(|(name, target)| (name.to_owned(), target)).into();
    // The id of all weapons is empty, which leaves plain "attacks" and "damage".
    let mut add = |qualifier: &str, noun: &str, target| {
        all.push((format!("{qualifier} {noun}").trim().to_owned(), target));
    };
    for &weapons in Weapons::ALL {
        add(weapons.id(), "attacks", Target::Attacks(weapons));
        add(weapons.id(), "damage", Target::Damage(weapons));
    }
    for &ability in Ability::ALL {
        add(ability.id(), "checks", Target::Checks(Some(ability)));
        add(&format!("untrained {}", ability.id()), "checks", Target::UntrainedChecksOf(ability));
        add(ability.id(), "saves", Target::Saves(Some(ability)));
    }
    all
}

/// What `name` stands for, whether it is singular or plural.
fn meaning_of<T: Clone>(name: &str, meanings: &[(String, T)]) -> Option<T> {
    let singular = |name: &str| names::bare_key(name).trim_end_matches('s').to_owned();
    let wanted = singular(name);
    let (_, meaning) = meanings.iter().find(|(known, _)| singular(known) == wanted)?;
    Some(meaning.clone())
}
