//! The features that a character has gained, and their lines on the sheet.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Character, Effect, Feature, FeatureLine, Status};

/// A feature that the character has.
#[derive(Clone, Copy)]
pub(super) struct GainedFeature<'a> {
    pub(super) feature: &'a Feature,
    /// The name of the species, background or class that gives it.
    pub(super) from: &'a str,
    /// The level that brings it.
    pub(super) level: u32,
}

/// The features of the species, the background, the class and its levels, in that order.
pub(super) fn gained_features<'a>(character: &Character<'a>) -> Vec<GainedFeature<'a>> {
    let Character { species, background, class, .. } = *character;
    let mut gained = Vec::new();
    gained.extend(from_the_start(&species.name, &species.features));
    if let Some(background) = background {
        gained.extend(from_the_start(&background.name, &background.features));
    }
    gained.extend(from_the_start(&class.name, &class.features));

    for (level, row) in (1..=character.level).zip(&class.levels) {
        for feature in &row.features {
            gained.retain(|earlier| {
                earlier.from != class.name || !replaces(feature, earlier.feature)
            });
            gained.push(GainedFeature { feature, from: &class.name, level });
        }
    }
    gained
}

fn from_the_start<'a>(
    from: &'a str,
    features: &'a [Feature],
) -> impl Iterator<Item = GainedFeature<'a>> {
    features.iter().map(move |feature| GainedFeature { feature, from, level: 1 })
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

impl GainedFeature<'_> {
    /// What the sheet gives as the origin of its effects.
    pub(super) fn origin(&self) -> String {
        let offers_points = |effect: &Effect| matches!(effect, Effect::ChooseIncreases { .. });
        // The same increase comes at several levels, and only the level tells them apart.
        if self.level > 1 && self.feature.effects.iter().any(offers_points) {
            format!("{} at level {}", self.feature.name, self.level)
        } else {
            self.feature.name.clone()
        }
    }

    /// Its line on the sheet, if it is worth one.
    pub(super) fn line(&self, character: &Character<'_>) -> Option<FeatureLine> {
        let Self { feature, from, level } = *self;
        let lacking: Vec<String> = feature.lacking().map(String::from).collect();
        // What a species or a class gives under its own name is no feature to a reader.
        let is_named_after_its_giver =
            feature.name == from || character.species.ancestors.contains(&feature.name);
        if is_named_after_its_giver && lacking.is_empty() {
            return None;
        }
        let status = if feature.effects.is_empty() {
            Status::Named
        } else if !character.is_active(feature) {
            Status::Inactive
        } else if lacking.is_empty() {
            Status::Applied
        } else {
            Status::Partly
        };
        Some(FeatureLine { name: feature.name.clone(), from: from.into(), level, status, lacking })
    }
}
