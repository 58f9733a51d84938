//! Reports of one attack.

use oddsmith_application::combat::{AttackOdds, AttackRequest, AttackRoll, Defense};
use oddsmith_domain::damage::{DamageKind, Stage, Step};
use serde_json::{Value, json};

use crate::report::Report;
use crate::report::model::{Json, Page, Sheet, Table, object, row};
use crate::report::subjects::{fractions, odds};

/// A rolled attack, step by step.
pub fn attack_roll<'a>(request: &AttackRequest, roll: &AttackRoll) -> Report<'a> {
    Report::new(roll_page(request, roll), roll_json(roll))
}

fn roll_page(request: &AttackRequest, roll: &AttackRoll) -> Page {
    let mut page = opening(request);
    page.table(steps_table(&roll.steps));
    let lost = hp_lost(roll);
    page.result(match roll.wound {
        None => format!("The defender loses {lost} HP."),
        Some(wound) if wound.left > 0 => {
            format!("The defender loses {lost} HP, and has {} left.", wound.left)
        }
        Some(wound) => {
            format!("The defender loses {lost} HP and dies, with {} overkill.", wound.overkill)
        }
    });
    page
}

fn steps_table(steps: &[Step]) -> Table {
    // Without magic every step is physical, which goes without saying.
    let has_magic = steps.iter().any(|step| step.kind() == Some(DamageKind::Magic));
    let mut table = Table::new(&["", ""]);
    for step in steps {
        let (_, label) = name_and_label(step.stage());
        match damage_kind(step) {
            Some(kind) if has_magic => row!(table, format!("{label} ({kind})"), step),
            _ => row!(table, label, step),
        }
    }
    table
}

fn roll_json<'a>(roll: &AttackRoll) -> Json<'a> {
    let mut json = object! {
        "hp_lost": hp_lost(roll),
        "damage": roll.damage,
        "steps": roll.steps.iter().map(step_json).collect::<Value>(),
    };
    if let Some(wound) = roll.wound {
        json.insert("hp_left", wound.left);
        json.insert("overkill", wound.overkill);
    }
    json
}

fn step_json(step: &Step) -> Value {
    let (name, label) = name_and_label(step.stage());
    json!({
        "name": name,
        "label": label,
        "kind": damage_kind(step),
        "arithmetic": step.to_string(),
        "value": fractions::number(step.value()),
    })
}

/// A defender whose hit points were not given loses all of the damage.
fn hp_lost(roll: &AttackRoll) -> u64 {
    roll.wound.map_or(roll.damage, |wound| wound.lost)
}

/// A solved attack.
pub fn attack_odds<'a>(request: &AttackRequest, solved: &'a AttackOdds) -> Report<'a> {
    Report::new(odds_page(request, solved), odds_json(request, solved))
        .with_sheet(odds_sheet(request, solved))
}

fn odds_page(request: &AttackRequest, solved: &AttackOdds) -> Page {
    let mut page = opening(request);
    odds::add_histogram(&mut page, "Damage of one hit", &solved.damage);
    if let Some(hp) = request.hp {
        let title = format!("Hits to take {} HP", hp.get());
        if let Some(hits) = &solved.hits_to_kill {
            odds::add_histogram(&mut page, &title, hits);
        } else {
            page.heading(title);
            page.text("This weapon cannot kill.");
        }
    }
    page
}

fn odds_json<'a>(request: &AttackRequest, solved: &'a AttackOdds) -> Json<'a> {
    let mut json = object! { "damage": odds::json(&solved.damage) };
    if request.hp.is_some() {
        json.insert("hits_to_kill", Json::or_null(solved.hits_to_kill.as_ref().map(odds::json)));
    }
    json
}

fn odds_sheet<'a>(request: &AttackRequest, solved: &'a AttackOdds) -> Sheet<'a> {
    let mut distributions = vec![("damage", &solved.damage)];
    if request.hp.is_some()
        && let Some(hits) = &solved.hits_to_kill
    {
        distributions.push(("hits_to_kill", hits));
    }
    odds::sheet(distributions)
}

/// The title, and where the attacker's bonuses come from.
fn opening(request: &AttackRequest) -> Page {
    let weapon = &request.offense.weapon.name;
    let mut page = Page::titled(format!("{weapon} against {}", protection(&request.defense)));
    for origin in &request.origins {
        page.text(origin);
    }
    page
}

/// `Chainmail + Basic rune + Minor shield`.
pub(super) fn protection(defense: &Defense) -> String {
    let armor = defense.armor.as_ref().map_or("no armor", |armor| &armor.name);
    let mut names = vec![armor];
    names.extend(defense.runes.iter().chain(&defense.shield).map(|item| item.name.as_str()));
    names.join(" + ")
}

fn damage_kind(step: &Step) -> Option<&'static str> {
    step.kind().map(|kind| match kind {
        DamageKind::Physical => "physical",
        DamageKind::Magic => "magic",
    })
}

/// A stage's name for programs, and its label for people.
fn name_and_label(stage: &Stage) -> (&str, &str) {
    match stage {
        Stage::Invulnerable => ("invulnerable", "Taken while invulnerable"),
        Stage::Power => ("power", "Power with the attacker's bonus"),
        Stage::Dealt => ("dealt", "Dealt, with the critical factor"),
        Stage::Pierced => ("pierced", "Pierces the armor"),
        Stage::Absorbable => ("absorbable", "Meets the armor"),
        Stage::PiercingCancelled => ("piercing_cancelled", "Pierces reinforced armor"),
        Stage::Runes => ("runes", "Resistance with runes"),
        Stage::Absorbed => ("absorbed", "Absorbed by the armor"),
        Stage::Unabsorbed => ("unabsorbed", "Not absorbed"),
        Stage::Reinforced => ("reinforced", "Absorbed by the reinforcement"),
        Stage::Left => ("left", "Gets through"),
        Stage::Total => ("total", "Physical and magic"),
        Stage::Shield => ("shield", "Left after the shield"),
        Stage::Named(name) => (name, name),
        _ => ("step", "Step"),
    }
}
