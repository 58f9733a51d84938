//! The rules of character creation.

use oddsmith_application::tabletop::parse_expression;
use oddsmith_domain::character::{Ability, Creation};

use super::features::{LARGEST_FIGURE, fixed_amount};
use crate::content::kind::Kind;
use crate::content::layers::Content;
use crate::content::record::with_common;
use crate::content::sheet::Columns;
use crate::files::fields::Field;

const KEYS: [&str; 9] = [
    "score_cap",
    "point_budget",
    "point_costs",
    "standard_array",
    "score_dice",
    "unarmored",
    "spell_dc",
    "armor_speed_penalty",
    "multiclass_slots",
];

impl Content {
    /// The built-in rules, with the keys of each later entry laid over them.
    pub(super) fn creation(&self) -> Option<Creation> {
        // They are read apart as well, as an entry that replaces them may give only a few keys.
        let built_in = Self::default().records(Kind::Creation, &Columns::default());
        let layered = self.records(Kind::Creation, &Columns::default());
        let mut rules: Option<Creation> = None;
        for (_, record) in built_in.iter().chain(layered.iter()) {
            if let Some(changed) = self.keep(record.read(|fields| lay_over(rules.clone(), fields)))
            {
                rules = Some(changed);
            }
        }
        rules
    }
}

/// The earlier rules, with the keys that `fields` has.
fn lay_over(earlier: Option<Creation>, fields: &Field<'_>) -> Option<Creation> {
    fields.allow(&with_common(KEYS))?;
    let amount = |key| fixed_amount(&fields.get(key)?);
    let whole = |key, least| fields.optional_whole(key, least..=LARGEST_FIGURE);
    let mut rules = match earlier {
        Some(rules) => rules,
        // The first entry is the built-in one, whose cap replaces this 1 just below.
        None => Creation::new(1, amount("unarmored")?, amount("spell_dc")?),
    };
    rules.score_cap = whole("score_cap", 1).unwrap_or(rules.score_cap);
    rules.point_budget = whole("point_budget", 0).unwrap_or(rules.point_budget);
    rules.armor_speed_penalty =
        whole("armor_speed_penalty", 0).unwrap_or(rules.armor_speed_penalty);
    rules.unarmored = amount("unarmored").unwrap_or(rules.unarmored);
    rules.spell_dc = amount("spell_dc").unwrap_or(rules.spell_dc);
    if let Some(dice) = fields.get("score_dice") {
        rules.score_dice = dice.parse(|text| parse_expression(text, None));
    }
    if fields.get("point_costs").is_some() {
        rules.point_costs = fields.members("point_costs", score_and_cost).into_iter().collect();
    }
    if let Some(array) = fields.get("standard_array") {
        rules.standard_array = array.list(|score| score.whole(1..=LARGEST_FIGURE));
        if rules.standard_array.len() != Ability::ALL.len() {
            array.report("expected six scores");
        }
    }
    if let Some(table) = fields.get("multiclass_slots") {
        rules.multiclass_slots =
            table.list(|row| Some(row.list(|it| it.whole(0..=LARGEST_FIGURE))));
    }
    Some(rules)
}

fn score_and_cost(key: &str, value: &Field<'_>) -> Option<(u32, u32)> {
    let score = key.trim().parse().ok();
    if score.is_none() {
        value.report("expected a score, as in 14 = 7");
    }
    let cost = value.whole(0..=LARGEST_FIGURE);
    Some((score?, cost?))
}
