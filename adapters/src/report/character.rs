//! A character's sheet.

use oddsmith_application::character::Profile;
use oddsmith_application::{Hint, Label};
use oddsmith_domain::character::{FeatureLine, Figure, OpenChoice, Part, RollLine, Sheet, Status};
use oddsmith_domain::check::{Check, Modifier, Strike};
use serde_json::{Value, json};

use super::Report;
use super::check::{stance_id, stance_text};
use super::json::object;
use super::line::Line;
use super::page::{Page, Table, row};
use crate::terms::titled;

/// A sheet that explains each number.
pub fn character<'a>(profile: &Profile) -> Report<'a> {
    let Profile { choices, sheet, .. } = profile;
    let background =
        profile.background.as_ref().map_or(String::new(), |label| format!(", {}", label.name));
    let mut page = Page::titled(format!(
        "{}: {} {} {}{background}",
        choices.name, profile.species.name, profile.class.name, sheet.level
    ));
    page.table(figures(profile));
    rolls(&mut page, sheet);
    features(&mut page, sheet);
    open_choices(&mut page, profile);

    let id = |label: &Label| label.id.clone();
    let by_ability = |value: &dyn Fn(&oddsmith_domain::character::AbilityLine) -> Value| {
        sheet.abilities.iter().map(|line| (line.ability.id(), value(line))).collect::<Value>()
    };
    let skills = sheet.skills.iter().map(|line| {
        let mut json = roll_json(&line.roll);
        (json["name"], json["ability"]) = (json!(line.skill.name), json!(line.skill.ability.id()));
        (&line.skill.id, json)
    });
    let weapons = sheet.weapons.iter().map(|weapon| {
        let mut json = strike_json(&weapon.strike);
        (json["id"], json["name"]) = (json!(weapon.id), json!(weapon.name));
        json["two_handed"] = json!(weapon.two_handed.as_ref().map(strike_json));
        json
    });
    let feature = |line: &FeatureLine| json!({"name": line.name, "from": line.from, "level": line.level, "status": line.status.id(), "lacking": line.lacking});
    let open = |open: &OpenChoice| json!({"kind": open.kind.id(), "origin": open.origin, "count": open.count, "most": open.most, "from": open.from});
    let casting = sheet.casting.as_ref().map(|casting| {
        json!({"ability": casting.ability.id(), "save_dc": casting.save_dc.value, "attack": casting.attack.value, "slots": casting.slots})
    });
    let json = object! {
        "name": choices.name.as_str(), "species": id(&profile.species), "class": id(&profile.class),
        "background": profile.background.as_ref().map(id), "level": sheet.level,
        "size": sheet.size.id(), "speed": sheet.speed.value, "proficiency_bonus": sheet.proficiency_bonus,
        "hp": sheet.hp.value, "armor_class": sheet.armor_class.value,
        "parts": json!({"hp": parts_json(&sheet.hp), "armor_class": parts_json(&sheet.armor_class), "speed": parts_json(&sheet.speed)}),
        "abilities": by_ability(&|line| json!({"score": line.score.value, "modifier": line.modifier, "parts": parts_json(&line.score)})),
        "saves": by_ability(&|line| roll_json(&line.save)),
        "initiative": roll_json(&sheet.initiative),
        "skills": skills.collect::<Value>(),
        "weapons": weapons.collect::<Value>(),
        "spellcasting": casting,
        "equipment": profile.equipment.iter().map(id).collect::<Value>(),
        "features": sheet.features.iter().map(feature).collect::<Value>(),
        "not_applied": sheet.features.iter().filter(|line| line.status != Status::Applied).map(feature).collect::<Value>(),
        "open_choices": sheet.open_choices.iter().map(open).collect::<Value>(),
        "points_left": profile.points_left,
    };
    Report::new(page, json)
}

fn figures(Profile { sheet, class, equipment, .. }: &Profile) -> Table {
    let mut table = Table::new(&["", ">", ""]);
    row!(table, "Hit points", sheet.hp.value, explained(&sheet.hp));
    row!(table, "Armour class", sheet.armor_class.value, explained(&sheet.armor_class));
    row!(table, "Speed", format!("{} ft", sheet.speed.value), explained(&sheet.speed));
    row!(table, "Size", sheet.size.id(), "");
    let origin = format!("level {} of the table of the {}", sheet.level, class.name);
    row!(table, "Proficiency", format!("{:+}", sheet.proficiency_bonus), origin);
    row!(
        table,
        "Initiative",
        total(&sheet.initiative.check.modifiers),
        origins(&sheet.initiative.check)
    );
    if let Some(casting) = &sheet.casting {
        row!(table, "Spell DC", casting.save_dc.value, explained(&casting.save_dc));
        row!(
            table,
            "Spell attack",
            format!("{:+}", casting.attack.value),
            explained(&casting.attack)
        );
        let slots = (1..).zip(&casting.slots).filter(|(_, slots)| **slots > 0);
        let slots: Vec<_> =
            slots.map(|(level, slots)| format!("{slots} of level {level}")).collect();
        row!(table, "Spell slots", casting.slots.iter().sum::<u32>(), slots.join(", "));
    }
    if !equipment.is_empty() {
        row!(
            table,
            "Equipment",
            "",
            equipment.iter().map(|item| item.name.as_str()).collect::<Vec<_>>().join("; ")
        );
    }
    table
}

fn rolls(page: &mut Page, sheet: &Sheet) {
    let mut abilities = Table::new(&["Ability", ">Score", ">Modifier", "From"]);
    let mut saves = Table::new(&["Saving throw", ">", "From"]);
    for line in &sheet.abilities {
        row!(
            abilities,
            line.ability.name(),
            line.score.value,
            format!("{:+}", line.modifier),
            explained(&line.score)
        );
        row!(
            saves,
            line.ability.name(),
            total(&line.save.check.modifiers),
            origins(&line.save.check)
        );
    }
    let mut skills = Table::new(&["Skill", ">", "From"]);
    for line in &sheet.skills {
        row!(
            skills,
            &line.skill.name,
            total(&line.roll.check.modifiers),
            origins(&line.roll.check)
        );
    }
    let mut weapons = Table::new(&["Weapon", ">Attacks", ">To hit", "Damage", "From"]);
    for weapon in &sheet.weapons {
        let grips = [("", Some(&weapon.strike)), (" (both hands)", weapon.two_handed.as_ref())];
        for (grip, strike) in grips.into_iter().filter_map(|(grip, strike)| Some((grip, strike?))) {
            let from =
                format!("{}\n{}", origins(&strike.check), super::strike::sum(&strike.damage));
            let (name, damage) = (format!("{}{grip}", weapon.name), dice_first(&strike.damage));
            row!(
                weapons,
                name,
                strike.attacks(),
                total(&strike.check.modifiers),
                damage,
                from.trim_end()
            );
        }
    }
    [abilities, saves, skills, weapons].into_iter().for_each(|table| page.table(table));
}

fn features(page: &mut Page, sheet: &Sheet) {
    let mut table = Table::new(&["Features", ""]);
    for (status, title) in [
        (Status::Applied, "In the numbers"),
        (Status::Partly, "Partly in the numbers"),
        (Status::Inactive, "Not with this equipment"),
        (Status::Named, "Only named, not applied"),
    ] {
        let mut names: Vec<String> = Vec::new();
        for line in sheet.features.iter().filter(|line| line.status == status) {
            let name = match line.lacking.join(", ") {
                lacking if lacking.is_empty() => line.name.clone(),
                lacking => format!("{} (needs {lacking})", line.name),
            };
            if !names.contains(&name) {
                names.push(name);
            }
        }
        if !names.is_empty() {
            row!(table, title, names.join("; "));
        }
    }
    page.table(table);
}

fn open_choices(page: &mut Page, profile: &Profile) {
    let mut table = Table::new(&["Open choice", "From", ""]);
    for open in &profile.sheet.open_choices {
        let field = open.kind.id();
        row!(table, Line::phrase(titled(field), Hint::Choose(field)), &open.origin, open);
    }
    if profile.points_left > 0 {
        let choice = Line::phrase("Point buy", Hint::Choose("point_buy"));
        row!(table, choice, "point buy", format!("{} left to spend", profile.points_left));
    }
    page.table(table);
}

/// `15 (base) + 2 (Dwarf)`.
fn explained(figure: &Figure) -> String {
    let parts: Vec<_> =
        figure.parts.iter().map(|part| Modifier::new(&part.origin, part.value)).collect();
    super::strike::sum(&parts)
}

/// `Dexterity +2, proficiency (Rogue) +2; advantage (Mossy)`.
fn origins(check: &Check) -> String {
    let each = check
        .modifiers
        .iter()
        .map(|modifier| format!("{} {}", modifier.origin, total(std::slice::from_ref(modifier))));
    let all = [each.collect::<Vec<_>>().join(", "), stance_text(check)];
    all.join("; ").trim_end_matches("; ").to_owned()
}

fn flat(modifiers: &[Modifier]) -> i64 {
    modifiers.iter().filter_map(|modifier| modifier.amount.constant()).fold(0, i64::saturating_add)
}

fn dice(modifiers: &[Modifier]) -> String {
    let rolled = modifiers.iter().filter(|modifier| modifier.amount.constant().is_none());
    let signed = rolled.map(|Modifier { amount, .. }| match amount.text() {
        text if text.starts_with(['+', '-']) => text.to_owned(),
        text => format!("+{text}"),
    });
    signed.collect()
}

/// `+5+1d4`.
fn total(modifiers: &[Modifier]) -> String {
    match (flat(modifiers), dice(modifiers)) {
        (0, dice) if !dice.is_empty() => dice,
        (flat, dice) => format!("{flat:+}{dice}"),
    }
}

/// `1d8+3`.
fn dice_first(modifiers: &[Modifier]) -> String {
    let text = match (dice(modifiers), flat(modifiers)) {
        (dice, 0) if !dice.is_empty() => dice,
        (dice, flat) => format!("{dice}{flat:+}"),
    };
    text.trim_start_matches('+').to_owned()
}

fn parts_json(figure: &Figure) -> Value {
    figure
        .parts
        .iter()
        .map(|Part { origin, value, .. }| json!({"origin": origin, "value": value}))
        .collect()
}

fn check_json(check: &Check) -> Value {
    let parts = check
        .modifiers
        .iter()
        .map(|part| json!({"origin": part.origin, "amount": part.amount.text()}));
    json!({
        "modifier": flat(&check.modifiers), "parts": parts.collect::<Value>(), "stance": stance_id(check),
        "advantages": check.advantages, "disadvantages": check.disadvantages,
    })
}

fn roll_json(line: &RollLine) -> Value {
    let mut json = check_json(&line.check);
    (json["proficient"], json["expertise"]) = (json!(line.proficient), json!(line.expertise));
    json
}

fn strike_json(strike: &Strike) -> Value {
    json!({
        "attacks": strike.attacks(), "critical_on": strike.critical_on(),
        "to_hit": check_json(&strike.check), "damage": dice_first(&strike.damage),
    })
}
