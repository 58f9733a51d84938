//! The features that a character has gained, and their lines on the sheet.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Character, Class, Effect, Feature, FeatureLine, Status};

/// A feature that the character has.
#[derive(Clone, Copy)]
pub(super) struct GainedFeature<'a> {
    pub(super) feature: &'a Feature,
    /// The name of the species, background, class, subclass or feat that gives it.
    pub(super) from: &'a str,
    /// The level that brings it.
    pub(super) level: u32,
    /// The level that the character has reached in its class, or else in all.
    pub(super) level_reached: u32,
    /// Whether a row of a class's table gives it.
    pub(super) is_of_a_level: bool,
}

/// The features of the species, the background, and each class with its subclass, in that order.
pub(super) fn gained_features<'a>(character: &Character<'a>) -> Vec<GainedFeature<'a>> {
    let Character { species, background, level, .. } = *character;
    let mut gained = given_by(&species.name, &species.features, level);
    if let Some(background) = background {
        gained.extend(given_by(&background.name, &background.features, level));
    }
    for (place, (class, level)) in character.classes().enumerate() {
        let from_the_start = if place == 0 { &class.features } else { &class.multiclass.features };
        let mut own = given_by(&class.name, from_the_start, level);
        add_levels(&mut own, class, level);
        // An armour class is not worked out a second way under a name that the character has.
        own.retain(|new| {
            place == 0 || !gained.iter().any(|earlier| offer_one_armor_class(new, earlier))
        });
        gained.extend(own);
        for subclass in character.subclasses.iter().filter(|it| it.class == class.name) {
            gained.extend(given_by(&subclass.name, &subclass.features, level));
        }
    }
    gained
}

/// Those of `features` that a character has by this level.
pub(super) fn given_by<'a>(
    from: &'a str,
    features: &'a [Feature],
    level_reached: u32,
) -> Vec<GainedFeature<'a>> {
    let mut gained = Vec::new();
    for feature in features {
        let level = feature.level;
        gained.extend(
            GainedFeature { feature, from, level, level_reached, is_of_a_level: false }
                .with_its_own(),
        );
    }
    gained
}

fn add_levels<'a>(gained: &mut Vec<GainedFeature<'a>>, class: &'a Class, level_reached: u32) {
    let mut of_levels: Vec<GainedFeature<'a>> = Vec::new();
    for (level, row) in (1..=level_reached).zip(&class.levels) {
        for feature in &row.features {
            gained.retain(|earlier| !replaces(feature, earlier.feature));
            of_levels.retain(|earlier| !replaces(feature, earlier.feature));
            of_levels.push(GainedFeature {
                feature,
                from: &class.name,
                level,
                level_reached,
                is_of_a_level: true,
            });
        }
    }
    gained.extend(of_levels.into_iter().flat_map(GainedFeature::with_its_own));
}

fn offer_one_armor_class(one: &GainedFeature<'_>, other: &GainedFeature<'_>) -> bool {
    let offers =
        |feature: &Feature| feature.effects.iter().any(|it| matches!(it, Effect::ArmorClass(_)));
    one.feature.name == other.feature.name && offers(one.feature) && offers(other.feature)
}

/// "Extra Attack (3)" replaces both "Extra Attack" and "Extra Attack (2)".
fn replaces(later: &Feature, earlier: &Feature) -> bool {
    let Some(later_stem) = stem(&later.name) else { return false };
    later_stem == stem(&earlier.name).unwrap_or(&earlier.name)
}

/// What comes before the brackets that end `name`.
fn stem(name: &str) -> Option<&str> {
    name.strip_suffix(')')?.split_once(" (").map(|(stem, _)| stem)
}

impl<'a> GainedFeature<'a> {
    /// It and the features that come with it, as far as the character has reached their levels.
    pub(super) fn with_its_own(self) -> Vec<Self> {
        if self.feature.level > self.level_reached {
            return Vec::new();
        }
        let own = self.feature.also.iter().flat_map(|feature| self.giving(feature).with_its_own());
        [self].into_iter().chain(own).collect()
    }

    /// A feature that this one gives or offers.
    pub(super) fn giving(self, feature: &'a Feature) -> Self {
        Self { feature, level: self.level.max(feature.level), ..self }
    }

    /// Whether a feat may take its place.
    pub(super) fn is_increase_of_a_level(&self) -> bool {
        self.is_of_a_level && self.offers_points()
    }

    /// What the sheet gives as the origin of its effects.
    pub(super) fn origin(&self) -> String {
        // The same increase comes at several levels, and only the level tells them apart.
        if self.level > 1 && self.offers_points() {
            format!("{} at level {}", self.feature.name, self.level)
        } else {
            self.feature.name.clone()
        }
    }

    fn offers_points(&self) -> bool {
        self.feature.effects.iter().any(|effect| matches!(effect, Effect::ChooseIncreases { .. }))
    }

    /// Its line on the sheet, if it is worth one.
    pub(super) fn line(&self, character: &Character<'_>) -> Option<FeatureLine> {
        let Self { feature, from, level, .. } = *self;
        let lacking: Vec<String> = feature.lacking().map(String::from).collect();
        // What a species or a class gives under its own name is no feature to a reader.
        let is_named_after_its_giver =
            feature.name == from || character.species.ancestors.contains(&feature.name);
        let is_a_feat = character.feats.iter().any(|feat| feat.name == from);
        if is_named_after_its_giver && !is_a_feat && lacking.is_empty() {
            return None;
        }
        let status = if feature.effects.is_empty() && feature.also.is_empty() {
            Status::Named
        } else if !character.is_active(feature) {
            Status::Inactive
        } else if feature.switch().is_some() {
            Status::Switched
        } else if lacking.is_empty() {
            Status::Applied
        } else {
            Status::Partly
        };
        Some(FeatureLine { name: feature.name.clone(), from: from.into(), level, status, lacking })
    }
}
