//! Features: the keys that change a sheet.

mod in_play;
mod targets;
mod values;

use std::ops::RangeInclusive;

use oddsmith_application::character::find_ability;
use oddsmith_application::names;
use oddsmith_domain::character::{Ability, Condition, Effect, Feature, Prerequisite, Proficiency};
use oddsmith_domain::check::Strike;

pub(super) use self::values::fixed_amount;
use self::values::{amount, flagged};
use super::citations::EntryReader;
use crate::files::fields::Field;

/// The keys of a feature, which an entry may also hold itself.
pub(super) const KEYS: [&str; 48] = [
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
    "choose_several",
    "choose_subclass",
    "choose_feats",
    "double_proficiency",
    "reroll",
    "least_roll",
    "least_total",
    "reroll_failure",
    "turn_failure",
    "evasion",
    "resists",
    "immune",
    "first_hit",
    "after_hit",
    "attack_ability",
    "weapon_dice",
    "best_of_two",
    "more_actions",
    "more_attacks",
    "off_hand_modifier",
    "ignores_loading",
    "switch",
    "spends_slot",
    "instead_of",
    "with",
    "damage_type",
];
/// The keys that only a feature in a list has.
const LISTED_KEYS: [&str; 5] = ["name", "description", "level", "also", "needs_option"];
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

/// The features of an entry.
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
        field.allow(&[&LISTED_KEYS[..], &KEYS].concat())?;
        let mut feature = self.feature(field.required_text("name")?, field, nesting);
        feature.level = field.optional_whole("level", 1..=LARGEST_FIGURE).unwrap_or(1);
        feature.needs_option = field.optional_text("needs_option").map(str::to_owned);
        if feature.needs_option.is_some() && nesting != Nesting::InChoice {
            field.report("only an option has \"needs_option\"");
        }
        feature.also = field.each("also", |other| self.listed_feature(other, nesting));
        Some(feature)
    }

    pub(super) fn feature(&self, name: &str, fields: &Field<'_>, nesting: Nesting) -> Feature {
        let mut feature = Feature::new(name);
        feature.effects = ability_effects(fields);
        feature.effects.extend(self.training_effects(fields));
        feature.effects.extend(self.roll_effects(fields));
        feature.effects.extend(figure_effects(fields));
        feature.effects.extend(self.effects_in_play(fields));
        feature.effects.extend(self.offers(fields, nesting));
        feature.conditions =
            fields.each("when", |when| when.choice("condition", Condition::ALL, Condition::id));
        feature.requires = fields.each("requires", |id| id.text().map(names::key));
        in_play::read_moment(&mut feature, fields);
        feature
    }

    /// Choices among features, of a subclass, and of feats.
    fn offers(&self, fields: &Field<'_>, nesting: Nesting) -> Vec<Effect> {
        let options = |list: &Field<'_>| {
            if nesting == Nesting::InChoice {
                list.report("an option cannot offer options of its own");
            }
            list.list(|option| self.listed_feature(option, Nesting::InChoice))
        };
        let several = |offer: Field<'_>| {
            offer.allow(&["count", "from"])?;
            let count = fixed_amount(&offer.require("count")?);
            Some(Effect::ChooseSeveral(count?, options(&offer.require("from")?)))
        };
        if let Some(offer) = fields.get("choose_feats").filter(|_| nesting == Nesting::InChoice) {
            offer.report("an option cannot offer feats");
        }
        let offers = [
            fields.get("choose_one").map(|list| Effect::ChooseOne(options(&list))),
            fields.get("choose_several").and_then(several),
            flagged(fields, "choose_subclass", Effect::ChooseSubclass),
            fields.optional_whole("choose_feats", 1..=MOST_PICKS).map(Effect::ChooseFeats),
        ];
        offers.into_iter().flatten().collect()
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

    fn skill(&self, field: &Field<'_>) -> Option<String> {
        self.cite(&self.records.skills, field)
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
        flagged(fields, "unhindered", Effect::Unhindered),
    ];
    figures.into_iter().flatten().collect()
}

/// The scores under `needs`, as in `{ "strength or dexterity" = 13 }`.
pub(super) fn prerequisites(fields: &Field<'_>) -> Vec<Prerequisite> {
    fields.members("needs", |names, field| {
        let abilities = names.split(" or ").map(|name| field.check(find_ability(name)));
        let abilities = abilities.collect::<Option<_>>()?;
        Some(Prerequisite::new(abilities, field.whole(1..=LARGEST_SIGNED_FIGURE)?))
    })
}

/// The size of an offer: a bare number, or the `size_key` of a table of `keys`.
fn size_of_offer(offer: &Field<'_>, size_key: &str, keys: &[&str]) -> Option<u32> {
    if offer.is_table() {
        offer.allow(keys)?.required_whole(size_key, 1..=MOST_PICKS)
    } else {
        offer.whole(1..=MOST_PICKS)
    }
}
