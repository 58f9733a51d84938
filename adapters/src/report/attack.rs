//! Reports of one attack.

use oddsmith_application::combat::{AttackOdds, AttackRequest, AttackRoll, Defense, Item};
use oddsmith_domain::damage::{DamageKind, Stage, Step};
use serde_json::{Value, json};

use super::json::{Json, object};
use super::page::{Page, Table, row};
use super::{Report, odds};

/// A rolled attack, step by step.
pub fn attack_roll<'a>(request: &AttackRequest, roll: &AttackRoll) -> Report<'a> {
    let mut page = Page::titled(title(request));
    request.origins.iter().for_each(|origin| page.text(origin));
    let both_kinds = roll.steps.iter().any(|step| step.kind() == Some(DamageKind::Magic));
    let mut table = Table::new(&["", ""]);
    for step in &roll.steps {
        let label = describe(step.stage()).1;
        match kind(step).filter(|_| both_kinds) {
            Some(kind) => row!(table, format!("{label} ({kind})"), step),
            None => row!(table, label, step),
        }
    }
    page.table(table);

    let steps = roll.steps.iter().map(|step| {
        let (name, label) = describe(step.stage());
        json!({"name": name, "label": label, "kind": kind(step), "arithmetic": step.to_string(), "value": super::json::number(step.value())})
    });
    let lost = roll.wound.map_or(roll.damage, |wound| wound.lost);
    let mut json =
        object! { "hp_lost": lost, "damage": roll.damage, "steps": steps.collect::<Value>() };
    page.result(match roll.wound {
        None => format!("The defender loses {lost} HP."),
        Some(wound) if wound.left > 0 => {
            format!("The defender loses {lost} HP, and has {} left.", wound.left)
        }
        Some(wound) => {
            format!("The defender loses {lost} HP and dies, with {} overkill.", wound.overkill)
        }
    });
    if let Some(wound) = roll.wound {
        json.insert("hp_left", wound.left);
        json.insert("overkill", wound.overkill);
    }
    Report::new(page, json)
}

/// A solved attack.
pub fn attack_odds<'a>(request: &AttackRequest, solved: &'a AttackOdds) -> Report<'a> {
    let mut page = Page::titled(title(request));
    request.origins.iter().for_each(|origin| page.text(origin));
    let mut json = object! { "damage": odds::json(&solved.damage) };
    let mut distributions = vec![("damage", &solved.damage)];
    odds::histogram(&mut page, "Damage of one hit", &solved.damage);
    if let Some(hp) = request.hp {
        let title = format!("Hits to take {} HP", hp.get());
        json.insert("hits_to_kill", Json::or_null(solved.hits_to_kill.as_ref().map(odds::json)));
        if let Some(hits) = &solved.hits_to_kill {
            odds::histogram(&mut page, &title, hits);
            distributions.push(("hits_to_kill", hits));
        } else {
            page.heading(title);
            page.text("This weapon cannot kill.");
        }
    }
    Report::new(page, json).with_sheet(odds::sheet(distributions))
}

fn title(request: &AttackRequest) -> String {
    format!("{} against {}", request.offense.weapon.name, protection(&request.defense))
}

pub(super) fn protection(defense: &Defense) -> String {
    let armor = defense.armor.as_ref().map_or("no armor", |armor| &armor.name);
    let others = defense.runes.iter().chain(&defense.shield).map(|item: &Item| item.name.as_str());
    [armor].into_iter().chain(others).collect::<Vec<_>>().join(" + ")
}

fn kind(step: &Step) -> Option<&'static str> {
    step.kind().map(|kind| match kind {
        DamageKind::Physical => "physical",
        DamageKind::Magic => "magic",
    })
}

/// A stage's name in JSON, and its label.
fn describe(stage: &Stage) -> (&str, &str) {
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
