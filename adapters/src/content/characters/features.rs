//! Features: the keys that change a sheet.

use std::ops::RangeInclusive;

use oddsmith_application::character::find_ability;
use oddsmith_application::{Error, names};
use oddsmith_domain::character::{
    Ability, Amount, Category, Condition, Effect, Feature, Proficiency, Target, Weapons,
};
use oddsmith_domain::check::Strike;

use super::citations::EntryReader;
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

// These limits are far above any game's figures, and keep every sum on a sheet from overflowing.
/// The most for a score, a cost, a count or the sides of a die.
pub(super) const LARGEST_FIGURE: u32 = 1000;
/// The same, for a figure that enters sums which may be negative.
pub(super) const LARGEST_SIGNED_FIGURE: i64 = LARGEST_FIGURE as i64;
const MOST_PICKS: u32 = 100;
const MOST_CRITICAL_DICE: u32 = 100;
/// The faces of the d20 from which a hit may be critical. A 1 always misses.
const CRITICAL_FACES: RangeInclusive<u32> = 2..=20;

/// The features of a species, a background or a class.
#[derive(Clone)]
pub(super) struct EntryFeatures {
    /// What the entry's own keys give, as a feature with the entry's name.
    pub(super) direct: Feature,
    /// Those under `features`.
    pub(super) listed: Vec<Feature>,
}

impl EntryFeatures {
    pub(super) fn into_list(self) -> Vec<Feature> {
        [self.direct].into_iter().chain(self.listed).collect()
    }
}

/// Where a feature stands. One that is an option of `choose_one` may not offer a choice itself.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Nesting {
    Outermost,
    InChoice,
}

impl EntryReader<'_> {
    /// What an entry called `name` gives.
    pub(super) fn features(&self, name: &str, fields: &Field<'_>) -> EntryFeatures {
        // Suggestions change no sheet, but they are citations, and are checked as such.
        fields.each("suggested_classes", |class| self.cite(&self.records.classes, class));
        let listed =
            fields.each("features", |feature| self.listed_feature(feature, Nesting::Outermost));
        EntryFeatures { direct: self.feature(name, fields, Nesting::Outermost), listed }
    }

    /// A feature as a table, or a bare name.
    pub(super) fn listed_feature(&self, field: &Field<'_>, nesting: Nesting) -> Option<Feature> {
        if !field.is_table() {
            return field.text().map(Feature::new);
        }
        field.allow(&[&["name", "description"][..], &KEYS].concat())?;
        Some(self.feature(field.required_text("name")?, field, nesting))
    }

    fn feature(&self, name: &str, fields: &Field<'_>, nesting: Nesting) -> Feature {
        let mut feature = Feature::new(name);
        feature.effects = ability_effects(fields);
        feature.effects.extend(self.training_effects(fields));
        feature.effects.extend(self.roll_effects(fields));
        feature.effects.extend(figure_effects(fields));
        if let Some(choice) = fields.get("choose_one") {
            if nesting == Nesting::InChoice {
                choice.report("an option cannot offer options of its own");
            }
            let options = choice.list(|option| self.listed_feature(option, Nesting::InChoice));
            feature.effects.push(Effect::ChooseOne(options));
        }
        feature.conditions =
            fields.each("when", |when| when.choice("condition", Condition::ALL, Condition::id));
        feature.requires = fields.each("requires", |id| id.text().map(names::key));
        feature
    }

    /// Proficiencies and expertise, given or to be chosen.
    fn training_effects(&self, fields: &Field<'_>) -> Vec<Effect> {
        let proficiencies = [
            fields.each("skills", |field| self.skill(field).map(Proficiency::Skill)),
            fields.each("saves", |field| field.parse(find_ability).map(Proficiency::Save)),
            fields.each("proficiency", |field| self.proficiency(field)),
        ];
        let mut effects: Vec<Effect> =
            proficiencies.into_iter().flatten().map(Effect::Proficiency).collect();
        if let Some(offer) = fields.get("choose_skills")
            && let Some(choice) = self.choice_of_skills(&offer)
        {
            effects.push(choice);
        }
        effects.extend(fields.each("expertise", |field| self.skill(field).map(Effect::Expertise)));
        if let Some(count) = fields.optional_whole("choose_expertise", 1..=MOST_PICKS) {
            effects.push(Effect::ChooseExpertise(count));
        }
        effects
    }

    fn choice_of_skills(&self, offer: &Field<'_>) -> Option<Effect> {
        let from = offer.each("from", |field| self.skill(field));
        let count = size_of_offer(offer, "count", &["count", "from"])?;
        if offer.get("from").is_some() && from.len() < count as usize {
            return offer.fail(format!("{count} skills cannot be chosen from {}", from.len()));
        }
        Some(Effect::ChooseSkills { count, from })
    }

    /// Bonuses, advantage and disadvantage, each on the target that it names.
    fn roll_effects(&self, fields: &Field<'_>) -> Vec<Effect> {
        let mut effects = fields.members("bonus", |name, field| {
            let target = self.target(name, field)?;
            let amount = if target.is_figure() { fixed_amount(field) } else { amount(field) };
            Some(Effect::Bonus(target, amount?))
        });
        let rolls = |key| fields.each(key, |field| self.d20_roll(field));
        effects.extend(rolls("advantage").into_iter().map(Effect::Advantage));
        effects.extend(rolls("disadvantage").into_iter().map(Effect::Disadvantage));
        effects
    }

    fn d20_roll(&self, field: &Field<'_>) -> Option<Target> {
        let name = field.text()?;
        let target = self.target(name, field)?;
        if !target.is_d20() {
            return field.fail(format!("\"{name}\" is not a roll of the d20"));
        }
        Some(target)
    }

    fn skill(&self, field: &Field<'_>) -> Option<String> {
        self.cite(&self.records.skills, field)
    }

    /// A saving throw, a category of equipment, a skill or one item, tried in that order.
    fn proficiency(&self, field: &Field<'_>) -> Option<Proficiency> {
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
    fn target(&self, name: &str, field: &Field<'_>) -> Option<Target> {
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

/// Increases of abilities, given or to be chosen, and the ability that casts spells.
fn ability_effects(fields: &Field<'_>) -> Vec<Effect> {
    let cap = fields.optional_whole("cap", 1..=LARGEST_SIGNED_FIGURE);
    let mut effects = fields.members("increases", |name, field| {
        let ability = field.check(find_ability(name));
        let by = field.whole(-LARGEST_SIGNED_FIGURE..=LARGEST_SIGNED_FIGURE);
        Some(Effect::Increase { ability: ability?, by: by?, cap })
    });
    if let Some(offer) = fields.get("choose_increases")
        && let Some(choice) = choice_of_increases(&offer)
    {
        effects.push(choice);
    }
    if let Some(field) = fields.get("casting_ability")
        && let Some(ability) = field.parse(find_ability)
    {
        effects.push(Effect::CastingAbility(ability));
    }
    effects
}

fn choice_of_increases(offer: &Field<'_>) -> Option<Effect> {
    let points = size_of_offer(offer, "points", &["points", "most", "from", "except"])?;
    let most = match offer.get("most") {
        Some(most) => most.whole(1..=MOST_PICKS)?,
        None => points,
    };
    let only = offer.each("from", |ability| ability.parse(find_ability));
    let except = offer.each("except", |ability| ability.parse(find_ability));
    let is_offered = |ability: &Ability| {
        (only.is_empty() || only.contains(ability)) && !except.contains(ability)
    };
    let from: Vec<Ability> = Ability::ALL.iter().copied().filter(is_offered).collect();
    if from.len() as u32 * most < points {
        return offer.fail(format!("{points} points do not fit in the abilities on offer"));
    }
    Some(Effect::ChooseIncreases { points, most, from })
}

/// The keys that each set one figure of the sheet.
fn figure_effects(fields: &Field<'_>) -> Vec<Effect> {
    let amount = |key| fixed_amount(&fields.get(key)?);
    let figures = [
        amount("hp_per_level").map(Effect::HpPerLevel),
        amount("armor_class").map(Effect::ArmorClass),
        fields.optional_whole("attacks", 1..=Strike::MAX_ATTACKS).map(Effect::Attacks),
        fields.optional_whole("critical_on", CRITICAL_FACES).map(Effect::CriticalOn),
        fields.optional_whole("critical_dice", 1..=MOST_CRITICAL_DICE).map(Effect::CriticalDice),
    ];
    let mut effects: Vec<Effect> = figures.into_iter().flatten().collect();
    if fields.optional_flag("unhindered") == Some(true) {
        effects.push(Effect::Unhindered);
    }
    effects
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

/// The size of an offer: a bare number, or the `size_key` of a table of `keys`.
fn size_of_offer(offer: &Field<'_>, size_key: &str, keys: &[&str]) -> Option<u32> {
    if offer.is_table() {
        offer.allow(keys)?.required_whole(size_key, 1..=MOST_PICKS)
    } else {
        offer.whole(1..=MOST_PICKS)
    }
}

fn amount(field: &Field<'_>) -> Option<Amount> {
    field.parse(|text| text.parse().map_err(|error| Error::in_expression(text, &error)))
}

/// An amount without dice.
pub(super) fn fixed_amount(field: &Field<'_>) -> Option<Amount> {
    let amount = amount(field)?;
    if amount.has_dice() {
        return field.fail("this is a fixed number, so it cannot hold dice");
    }
    Some(amount)
}
