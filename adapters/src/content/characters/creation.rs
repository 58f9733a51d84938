//! The rules of character creation.

use oddsmith_application::tabletop::parse_expression;
use oddsmith_domain::character::Creation;

use super::features::flat;
use super::{Columns, Content, Kind, with_common};
use crate::files::fields::Field;

const KEYS: [&str; 8] = [
    "score_cap",
    "point_budget",
    "point_costs",
    "standard_array",
    "score_dice",
    "unarmored",
    "spell_dc",
    "armor_speed_penalty",
];
const MOST: u32 = 1000;

impl Content {
    /// The built-in rules, with the keys of each later entry laid over them.
    pub(super) fn creation(&self) -> Option<Creation> {
        let layers = [&Self::default(), self]
            .map(|content| content.records(Kind::Creation, &Columns::default()));
        let mut rules: Option<Creation> = None;
        for (_, record) in layers.iter().flat_map(|layer| layer.iter()) {
            rules = self.keep(record.read(|fields| read(fields, rules.clone()))).or(rules);
        }
        rules
    }
}

fn read(fields: &Field<'_>, earlier: Option<Creation>) -> Option<Creation> {
    fields.allow(&with_common(KEYS))?;
    let amount = |key| fields.get(key).as_ref().and_then(flat);
    let whole = |key, least| fields.get(key)?.whole(least..=MOST);
    let mut rules =
        earlier.or_else(|| Some(Creation::new(1, amount("unarmored")?, amount("spell_dc")?)))?;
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
        let costs = fields.members("point_costs", |score, cost| {
            let score =
                score.trim().parse().ok().or_else(|| cost.fail("expected a score, as in 14 = 7"));
            score.zip(cost.whole(0..=MOST))
        });
        rules.point_costs = costs.into_iter().collect();
    }
    if let Some(array) = fields.get("standard_array") {
        rules.standard_array = array.list(|score| score.whole(1..=MOST));
        if rules.standard_array.len() != 6 {
            array.report("expected six scores");
        }
    }
    Some(rules)
}
