//! Features: the keys that change a sheet.

use oddsmith_application::character::find_ability;
use oddsmith_application::{Error, names};
use oddsmith_domain::character::{
    Ability, Amount, Category, Condition, Effect, Feature, Proficiency, Target, Weapons,
};
use oddsmith_domain::check::Strike;

use super::Citing;

use crate::files::fields::Field;

/// The keys of a feature, which an entry may also hold itself.
pub(super) const KEYS: [&str; 22] = [
    "increases",
    "cap",
    "choose_increases",
    "skills",
    "saves",
    "proficiency",
    "choose_skills",
    "expertise",
    "choose_expertise",
    "bonus",
    "advantage",
    "disadvantage",
    "hp_per_level",
    "armor_class",
    "attacks",
    "critical_on",
    "critical_dice",
    "casting_ability",
    "unhindered",
    "choose_one",
    "when",
    "requires",
];
/// The other keys of a species, a background or a class.
pub(super) const ENTRY_KEYS: [&str; 2] = ["features", "suggested_classes"];
const MOST_PICKS: u32 = 100;

impl Citing<'_> {
    /// What an entry gives under its own `name`, and then its features.
    pub(super) fn features(&self, name: &str, fields: &Field<'_>) -> Vec<Feature> {
        fields.each("suggested_classes", |class| self.cite(&self.shelf.classes, class));
        let named = fields.each("features", |feature| self.named(feature, true));
        [self.feature(name, fields, true)].into_iter().chain(named).collect()
    }

    /// A feature as a table, or a bare name.
    pub(super) fn named(&self, field: &Field<'_>, may_offer: bool) -> Option<Feature> {
        if !field.is_table() {
            return field.text().map(Feature::new);
        }
        field.allow(&[&["name", "description"][..], &KEYS].concat())?;
        Some(self.feature(field.require("name")?.text()?, field, may_offer))
    }

    fn feature(&self, name: &str, fields: &Field<'_>, may_offer: bool) -> Feature {
        let mut feature = Feature::new(name);
        feature.effects =
            [self.abilities(fields), self.training(fields), self.numbers(fields)].concat();
        if let Some(options) = fields.get("choose_one") {
            if !may_offer {
                options.report("an option cannot offer options of its own");
            }
            feature
                .effects
                .push(Effect::ChooseOne(options.list(|option| self.named(option, false))));
        }
        feature.conditions =
            fields.each("when", |when| when.choice("condition", Condition::ALL, Condition::id));
        feature.requires = fields.each("requires", |id| id.text().map(names::key));
        feature
    }

    fn abilities(&self, fields: &Field<'_>) -> Vec<Effect> {
        let cap = fields.get("cap").and_then(|cap| cap.whole(1..=1000));
        let mut effects = fields.members("increases", |name, by| {
            let (ability, by) = (by.check(find_ability(name)), by.whole(-1000..=1000));
            Some(Effect::Increase { ability: ability?, by: by?, cap })
        });
        effects.extend(fields.get("choose_increases").and_then(|offer| {
            let points = count(&offer, "points", &["points", "most", "from", "except"])?;
            let most = offer.get("most").map_or(Some(points), |most| most.whole(1..=MOST_PICKS))?;
            let listed = |key| offer.each(key, |ability| ability.parse(find_ability));
            let (from, except) = (listed("from"), listed("except"));
            let offered = |ability: &Ability| {
                (from.is_empty() || from.contains(ability)) && !except.contains(ability)
            };
            let from: Vec<Ability> = Ability::ALL.iter().copied().filter(offered).collect();
            if from.len() as u32 * most < points {
                return offer.fail(format!("{points} points do not fit in the abilities on offer"));
            }
            Some(Effect::ChooseIncreases { points, most, from })
        }));
        effects.extend(
            fields
                .get("casting_ability")
                .and_then(|name| name.parse(find_ability))
                .map(Effect::CastingAbility),
        );
        effects
    }

    fn training(&self, fields: &Field<'_>) -> Vec<Effect> {
        let skill = |field: &Field<'_>| self.cite(&self.shelf.skills, field);
        let proficiencies = [
            fields.each("skills", |field| skill(field).map(Proficiency::Skill)),
            fields.each("saves", |field| field.parse(find_ability).map(Proficiency::Save)),
            fields.each("proficiency", |field| self.proficiency(field)),
        ];
        let mut effects: Vec<Effect> =
            proficiencies.into_iter().flatten().map(Effect::Proficiency).collect();
        effects.extend(fields.get("choose_skills").and_then(|offer| {
            let from = offer.each("from", skill);
            let count = count(&offer, "count", &["count", "from"])?;
            if offer.get("from").is_some() && from.len() < count as usize {
                return offer.fail(format!("{count} skills cannot be chosen from {}", from.len()));
            }
            Some(Effect::ChooseSkills { count, from })
        }));
        effects.extend(fields.each("expertise", |field| skill(field).map(Effect::Expertise)));
        let expertise =
            fields.get("choose_expertise").and_then(|count| count.whole(1..=MOST_PICKS));
        effects.extend(expertise.map(Effect::ChooseExpertise));
        effects
    }

    fn numbers(&self, fields: &Field<'_>) -> Vec<Effect> {
        let mut effects = fields.members("bonus", |name, field| {
            let target = self.target(name, field)?;
            let amount = if target.is_figure() { flat(field) } else { amount(field) };
            Some(Effect::Bonus(target, amount?))
        });
        let d20 = |field: &Field<'_>| {
            let name = field.text()?;
            let target = self.target(name, field)?;
            if target.is_d20() {
                Some(target)
            } else {
                field.fail(format!("\"{name}\" is not a roll of the d20"))
            }
        };
        effects.extend(fields.each("advantage", d20).into_iter().map(Effect::Advantage));
        effects.extend(fields.each("disadvantage", d20).into_iter().map(Effect::Disadvantage));
        let whole = |key, range| fields.get(key)?.whole(range);
        let single = [
            fields.get("hp_per_level").as_ref().and_then(flat).map(Effect::HpPerLevel),
            fields.get("armor_class").as_ref().and_then(flat).map(Effect::ArmorClass),
            whole("attacks", 1..=Strike::MAX_ATTACKS).map(Effect::Attacks),
            whole("critical_on", 2..=20).map(Effect::CriticalOn),
            whole("critical_dice", 1..=100).map(Effect::CriticalDice),
            fields.get("unhindered").and_then(|flag| flag.flag()?.then_some(Effect::Unhindered)),
        ];
        effects.extend(single.into_iter().flatten());
        effects
    }

    fn proficiency(&self, field: &Field<'_>) -> Option<Proficiency> {
        let saves = Ability::ALL
            .iter()
            .map(|&ability| (format!("{} saves", ability.id()), Proficiency::Save(ability)));
        let categories = Category::ALL
            .iter()
            .map(|&category| (category.id().to_owned(), Proficiency::Category(category)));
        let (name, known) = (field.text()?, saves.chain(categories).collect::<Vec<_>>());
        if let Some(found) = among(&known, name) {
            return Some(found);
        }
        match (self.shelf.skills.get(name), self.shelf.equipment.get(name)) {
            (Some(skill), _) => self.id(skill, field).map(Proficiency::Skill),
            (_, Some(item)) => self.id(item, field).map(Proficiency::Equipment),
            _ => {
                let entries = self.shelf.skills.iter().chain(self.shelf.equipment.iter());
                let all =
                    known.iter().map(|(name, _)| name).chain(entries.map(|(label, _)| &label.id));
                field.fail(names::unknown("proficiency", name, all.map(String::as_str)))
            }
        }
    }

    fn target(&self, name: &str, field: &Field<'_>) -> Option<Target> {
        let known = targets();
        if let Some(found) = among(&known, name) {
            return Some(found);
        }
        if let Some(skill) = self.shelf.skills.get(name) {
            return self.id(skill, field).map(Target::Skill);
        }
        let all = known
            .iter()
            .map(|(name, _)| name)
            .chain(self.shelf.skills.iter().map(|(label, _)| &label.id));
        field.fail(names::unknown("target", name, all.map(String::as_str)))
    }
}

fn targets() -> Vec<(String, Target)> {
    let plain = [
        ("armor class", Target::ArmorClass),
        ("speed", Target::Speed),
        ("hp", Target::Hp),
        ("initiative", Target::Initiative),
        ("checks", Target::Checks(None)),
        ("untrained checks", Target::UntrainedChecks),
        ("saves", Target::Saves(None)),
    ];
    let mut all: Vec<(String, Target)> =
        plain.map(|(name, target)| (name.to_owned(), target)).into();
    let mut add =
        |of: &str, what: &str, target| all.push((format!("{of} {what}").trim().to_owned(), target));
    for &weapons in Weapons::ALL {
        add(weapons.id(), "attacks", Target::Attacks(weapons));
        add(weapons.id(), "damage", Target::Damage(weapons));
    }
    for &ability in Ability::ALL {
        add(ability.id(), "checks", Target::Checks(Some(ability)));
        add(ability.id(), "saves", Target::Saves(Some(ability)));
    }
    all
}

/// What `name` stands for, whether it is singular or plural.
fn among<T: Clone>(known: &[(String, T)], name: &str) -> Option<T> {
    let singular = |name: &str| names::bare_key(name).trim_end_matches('s').to_owned();
    let wanted = singular(name);
    known.iter().find(|(known, _)| singular(known) == wanted).map(|(_, found)| found.clone())
}

/// The size of an offer, which is a bare number or a table that holds it under `key`.
fn count(offer: &Field<'_>, key: &str, keys: &[&str]) -> Option<u32> {
    let count = if offer.is_table() { offer.allow(keys)?.require(key)? } else { offer.clone() };
    count.whole(1..=MOST_PICKS)
}

fn amount(field: &Field<'_>) -> Option<Amount> {
    field.parse(|text| text.parse().map_err(|error| Error::in_expression(text, &error)))
}

/// An amount without dice.
pub(super) fn flat(field: &Field<'_>) -> Option<Amount> {
    let amount = amount(field)?;
    if amount.has_dice() {
        field.fail("this is a fixed number, so it cannot hold dice")
    } else {
        Some(amount)
    }
}
