//! The headline figures of each question.
//!
//! They are read from a variant's JSON, so that one just answered and one of a baseline are read by
//! the same code, and a figure is always what the question gives when it is asked alone.

use oddsmith_application::names;
use oddsmith_application::sweep::{Measure, Reading};
use serde_json::Value;

use super::entries;
use crate::report::Report;
use crate::report::model::Part;

/// Which question is swept.
#[derive(Clone, Debug)]
pub(crate) enum Topic {
    Attack,
    Balance,
    Check,
    Duel,
    /// With what each expression is called.
    Roll(Vec<String>),
    Run,
    Strike,
}

impl Topic {
    /// The figures of a variant, the most telling first.
    pub(crate) fn headlines(&self, report: &Report<'_>) -> Vec<Reading> {
        self.read(Part::of(&report.contents.json))
    }

    /// The figures of a variant that a baseline guards.
    pub(crate) fn guarded(&self, report: &Report<'_>) -> Vec<Reading> {
        self.read_guarded(Part::of(&report.contents.json))
    }

    /// The same, of a variant of the baseline.
    pub(crate) fn guarded_in(&self, variant: &Value) -> Vec<Reading> {
        self.read_guarded(Part::Parsed(variant))
    }

    fn read_guarded(&self, json: Part<'_, '_>) -> Vec<Reading> {
        match self {
            // A mean over all pairs would hide one that has moved.
            Self::Balance => pairs(json),
            Self::Run => {
                let mut readings = self.read(json);
                entries::add_rest_of_outputs(json, &mut readings);
                readings
            }
            _ => self.read(json),
        }
    }

    fn read(&self, json: Part<'_, '_>) -> Vec<Reading> {
        let mut all = Readings::default();
        match self {
            Self::Attack => all.attack(json),
            Self::Balance => all.balance(json),
            Self::Check => all.check(json),
            Self::Duel => all.duel(json),
            Self::Roll(expressions) => all.roll(json, expressions),
            Self::Run => all.run(json),
            Self::Strike => all.strike(json),
        }
        all.0
    }
}

#[derive(Default)]
struct Readings(Vec<Reading>);

impl Readings {
    fn add(&mut self, name: &str, title: &str, measure: Measure, value: Option<f64>) {
        self.0.push(Reading::new(name, title, measure, value));
    }

    /// The member `key` if it is there: a number as it is, and a distribution as its mean.
    fn amount(&mut self, json: Part<'_, '_>, key: &str, noun: &str) {
        let Some(member) = json.get(key) else { return };
        match member.number() {
            Some(number) => self.add(key, &capitalized(noun), Measure::Amount, Some(number)),
            None => {
                self.add(key, &format!("Mean {noun}"), Measure::Amount, member.at("mean").number())
            }
        }
    }

    fn chance(&mut self, name: &str, title: &str, chance: Part<'_, '_>) {
        if let Some(p) = chance.number() {
            self.add(name, title, Measure::Chance, Some(p));
        }
    }

    fn attack(&mut self, json: Part<'_, '_>) {
        self.amount(json, "damage", "damage");
        self.amount(json, "hits_to_kill", "hits to kill");
        self.amount(json, "hp_left", "HP left");
    }

    fn duel(&mut self, json: Part<'_, '_>) {
        let winner = json.get("winner").map(Part::text);
        for (name, title, side) in [
            ("first_wins", "The first wins", Some("first")),
            ("second_wins", "The second wins", Some("second")),
            ("draw", "A draw", None),
        ] {
            match winner {
                Some(winner) => {
                    self.add(name, title, Measure::Chance, Some((winner == side).into()))
                }
                None => self.chance(name, title, json.at(name)),
            }
        }
        self.amount(json, "length", "turns");
        self.amount(json, "seconds", "seconds");
    }

    fn check(&mut self, json: Part<'_, '_>) {
        self.amount(json, "total", "total");
        self.chance("success", "Success", json.at("success"));
        self.chance("success", "Chance of success", json.at("p"));
        self.amount(json, "damage", "damage");
        let Some(total) = json.get("distribution") else { return };
        if json.at("p").number().is_none() {
            json.at("tiers").each(|tier| {
                let name = format!("tier={}", tier.at("id").text().unwrap_or_default());
                self.chance(&name, tier.at("name").text().unwrap_or_default(), tier.at("p"));
            });
        }
        self.add("total", "Mean total", Measure::Amount, total.at("mean").number());
    }

    fn strike(&mut self, json: Part<'_, '_>) {
        self.amount(json, "rounds", "rounds to bring it down");
        self.amount(json, "damage", "damage");
        self.chance("hit", "Chance to hit", json.at("hit").at("p"));
        self.chance("critical", "Chance of a critical hit", json.at("critical").at("p"));
        if let Some(attacks) = json.get("attacks") {
            let mut hits = 0.0;
            attacks.each(|attack| hits += attack.at("hit").number().unwrap_or(0.0));
            self.add("hits", "Hits", Measure::Amount, Some(hits));
        }
    }

    fn roll(&mut self, json: Part<'_, '_>, expressions: &[String]) {
        self.amount(json, "total", "total");
        if let Some(several) = json.get("distributions") {
            let mut expressions = expressions.iter();
            several.each(|one| {
                let expression = expressions.next().map_or("", String::as_str);
                self.mean(&format!("mean={expression}"), expression, one.at("distribution"));
            });
        } else if let Some(odds) = json.get("distribution") {
            self.mean("mean", "total", odds);
            for (key, title) in
                [("std_dev", "Standard deviation"), ("min", "Least"), ("max", "Greatest")]
            {
                self.add(key, title, Measure::Amount, odds.at(key).number());
            }
        }
        self.given(json);
    }

    fn run(&mut self, json: Part<'_, '_>) {
        let is_rolled = json.get("sampled").is_none();
        for (name, output) in json.at("outputs").members() {
            if !is_rolled {
                self.mean(name, name, output);
            } else if let Some(label) = output.text() {
                self.label(name, label, 1.0);
            } else if let Some(number) = output.number() {
                self.add(name, name, Measure::Amount, Some(number));
            }
        }
        if let Some(p) = json.at("never_ends").number().filter(|&p| p > 0.0) {
            let name = built_in("never_ends", json);
            self.add(&name, "Chance that it never ends", Measure::Label, Some(p));
        }
        self.given(json);
    }

    fn given(&mut self, json: Part<'_, '_>) {
        let title = "Chance that every \"given\" holds";
        self.chance(&built_in("given", json), title, json.at("given"));
    }

    fn label(&mut self, name: &str, label: &str, p: f64) {
        self.add(
            &format!("{name}={label}"),
            &format!("{name} is {label}"),
            Measure::Label,
            Some(p),
        );
    }

    /// A distribution's mean, which is a chance if it has only 0 and 1, and that of each label.
    fn mean(&mut self, name: &str, noun: &str, odds: Part<'_, '_>) {
        let mean = odds.at("mean").number();
        let is_within = |end: &str| odds.at(end).number().is_some_and(|at| at == 0.0 || at == 1.0);
        // The outcomes can be many, and are gone through only if they may say something.
        if mean.is_none() || (is_within("min") && is_within("max")) {
            let (mut is_yes_or_no, mut has_only_numbers, mut yes) = (true, true, 0.0);
            let mut has_outcomes = false;
            odds.at("outcomes").each(|outcome| {
                let (value, p) = (outcome.at("value"), outcome.at("p").number().unwrap_or(0.0));
                if let Some(label) = value.text() {
                    self.label(name, label, p);
                }
                has_outcomes = true;
                has_only_numbers &= value.number().is_some();
                is_yes_or_no &= matches!(value.number(), Some(0.0 | 1.0));
                if value.number() == Some(1.0) {
                    yes = p;
                }
            });
            if is_yes_or_no && has_outcomes {
                let title = match (name, noun) {
                    ("mean", "total") => "Chance of success".to_owned(),
                    _ => format!("Chance of \"{noun}\""),
                };
                return self.add(name, &title, Measure::Chance, Some(yes));
            } else if !has_only_numbers {
                return;
            }
        }
        self.add(name, &format!("Mean {noun}"), Measure::Amount, mean);
    }

    fn balance(&mut self, json: Part<'_, '_>) {
        let [mut hits, mut damage, mut seconds] = [Mean::default(); 3];
        let mut weapons: Vec<(String, Mean)> = Vec::new();
        json.at("cells").each(|cell| {
            hits.add(cell.at("mean_hits"));
            damage.add(cell.at("mean_damage"));
            seconds.add(cell.at("time_to_kill"));
            let weapon = weapon_of(cell);
            if weapons.last().is_none_or(|(last, _)| *last != weapon) {
                weapons.push((weapon, Mean::default()));
            }
            weapons.last_mut().into_iter().for_each(|(_, hits)| hits.add(cell.at("mean_hits")));
        });
        self.add("hits", "Mean hits to kill", Measure::Amount, hits.get());
        self.add("damage", "Mean damage", Measure::Amount, damage.get());
        if seconds.count > 0.0 {
            self.add("seconds", "Mean seconds to kill", Measure::Amount, seconds.get());
        }
        let unending = Some(damage.count - hits.count);
        self.add("cannot_kill", "Pairs that cannot kill", Measure::Amount, unending);
        for (weapon, hits) in weapons {
            let title = format!("{weapon}, hits to kill");
            self.add(&format!("weapon={weapon}"), &title, Measure::Amount, hits.get());
        }
    }
}

/// What a figure of a whole script is called, which must differ from each of its outputs.
fn built_in(name: &str, json: Part<'_, '_>) -> String {
    let key = names::bare_key(name);
    let outputs = json.at("outputs").members();
    let is_taken = outputs.iter().any(|(output, _)| names::bare_key(output) == key);
    if is_taken { format!("script.{name}") } else { name.to_owned() }
}

/// Every figure of every pair of a balance.
fn pairs(json: Part<'_, '_>) -> Vec<Reading> {
    let mut all = Readings::default();
    json.at("cells").each(|cell| {
        let (weapon, armor) = (weapon_of(cell), cell.at("armor").text().unwrap_or_default());
        for key in ["mean_damage", "mean_hits", "dps", "time_to_kill"] {
            if let Some(figure) = cell.get(key) {
                let name = format!("{weapon} against {armor}: {key}");
                all.add(&name, "", Measure::Amount, figure.number());
            }
        }
    });
    all.0
}

fn weapon_of(cell: Part<'_, '_>) -> String {
    let weapon = cell.at("weapon").text().unwrap_or_default();
    cell.at("group").text().map_or(weapon.to_owned(), |group| format!("{weapon} ({group})"))
}

/// The mean of those figures that are there.
#[derive(Clone, Copy, Default)]
struct Mean {
    sum: f64,
    count: f64,
}

impl Mean {
    fn add(&mut self, figure: Part<'_, '_>) {
        if let Some(number) = figure.number() {
            self.sum += number;
            self.count += 1.0;
        }
    }

    fn get(self) -> Option<f64> {
        (self.count > 0.0).then(|| self.sum / self.count)
    }
}

fn capitalized(noun: &str) -> String {
    let (first, rest) = noun.split_at(1);
    first.to_uppercase() + rest
}
