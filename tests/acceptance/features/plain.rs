//! Dice and rounds by plain enumeration, which shares nothing with the product.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::support::{Scratch, list, number};

pub type Odds = BTreeMap<i64, f64>;

/// A human with these has Strength +3, Dexterity +2, Constitution +2, Wisdom +2 and Charisma +3.
pub const STRONG: &str = "--scores 15,13,13,9,13,15";
/// The same, with Strength +0 and Dexterity +4.
pub const NIMBLE: &str = "--scores 9,17,13,9,13,15";

/// A folder with `hero.toml`, who is a strong human unless the options say otherwise.
pub fn hero(options: &str) -> Scratch {
    let scratch = Scratch::new();
    let species = if options.contains("--species") { "" } else { "--species human" };
    let scores = if options.contains("--scores") { "" } else { STRONG };
    scratch.ok(&format!("character build Hero {species} {scores} {options} --out hero.toml"));
    scratch
}

pub fn flat(value: i64) -> Odds {
    [(value, 1.0)].into()
}

pub fn both(one: &Odds, other: &Odds, join: impl Fn(i64, i64) -> i64) -> Odds {
    let mut all = Odds::new();
    for (&a, p) in one {
        for (&b, q) in other {
            *all.entry(join(a, b)).or_default() += p * q;
        }
    }
    all
}

pub fn plus(one: &Odds, other: &Odds) -> Odds {
    both(one, other, |a, b| a + b)
}

pub fn mapped(odds: &Odds, change: impl Fn(i64) -> i64) -> Odds {
    both(odds, &flat(0), |value, _| change(value))
}

pub fn dice(count: usize, sides: i64) -> Odds {
    let die: Odds = (1..=sides).map(|face| (face, 1.0 / sides as f64)).collect();
    (0..count).fold(flat(0), |sum, _| plus(&sum, &die))
}

pub fn d20() -> Odds {
    dice(1, 20)
}

pub fn advantage() -> Odds {
    both(&d20(), &d20(), i64::max)
}

/// One die, which is rolled again if it shows at most `low`.
pub fn rerolled(sides: i64, low: i64) -> Odds {
    both(&dice(1, sides), &dice(1, sides), |first, again| if first <= low { again } else { first })
}

pub fn at_least(odds: &Odds, least: i64) -> f64 {
    odds.range(least..).map(|(_, p)| p).sum()
}

/// One attack against armour class 15.
#[derive(Clone)]
pub struct Attack {
    pub d20: Odds,
    pub to_hit: i64,
    pub critical_on: i64,
    /// The damage of a hit and of a critical hit.
    pub damage: [Odds; 2],
}

impl Attack {
    pub fn new(to_hit: i64, dice: Odds, bonus: i64) -> Self {
        let damage = [plus(&dice, &flat(bonus)), plus(&plus(&dice, &dice), &flat(bonus))];
        Self { d20: d20(), to_hit, critical_on: 20, damage }
    }

    pub fn with_d20(self, d20: Odds) -> Self {
        Self { d20, ..self }
    }

    pub fn times(&self, count: usize) -> Vec<Self> {
        vec![self.clone(); count]
    }
}

/// Dice for a hit, which a critical one doubles.
pub fn doubled(dice: Odds) -> [Odds; 2] {
    [dice.clone(), plus(&dice, &dice)]
}

/// The damage of these attacks, whose first hits add the `riders` in turn.
pub fn round(attacks: &[Attack], riders: &[[Odds; 2]]) -> Odds {
    let Some((attack, later)) = attacks.split_first() else { return flat(0) };
    let after_a_miss = round(later, riders);
    let after_a_hit = round(later, riders.get(1..).unwrap_or_default());
    let mut all = Odds::new();
    for (&face, p) in &attack.d20 {
        let is_critical = face >= attack.critical_on;
        let total = if is_critical || (face > 1 && face + attack.to_hit >= 15) {
            let kind = usize::from(is_critical);
            let rider = riders.first().map_or(flat(0), |rider| rider[kind].clone());
            plus(&plus(&attack.damage[kind], &rider), &after_a_hit)
        } else {
            after_a_miss.clone()
        };
        for (damage, q) in total {
            *all.entry(damage).or_default() += p * q;
        }
    }
    all
}

#[track_caller]
pub fn assert_odds(found: &Value, expected: &Odds, what: &str) {
    let outcome = |it: &Value| (it["value"].as_i64().unwrap(), number(&it["p"]));
    let found: Odds = list(&found["outcomes"]).iter().map(outcome).collect();
    for value in found.keys().chain(expected.keys()) {
        let [found, expected] = [&found, expected].map(|odds| odds.get(value).unwrap_or(&0.0));
        assert!((found - expected).abs() < 1e-12, "{what}: {value} has {found}, not {expected}");
    }
}

/// The names and reasons of a roll's `not_applied`.
pub fn not_applied(roll: &Value) -> Vec<(&str, &str)> {
    let all = list(&roll["not_applied"]).iter();
    all.map(|it| (it["name"].as_str().unwrap(), it["reason"].as_str().unwrap())).collect()
}
