//! A character's sheet as people read it, with where each number comes from.

use oddsmith_application::Hint;
use oddsmith_application::character::{ClassLine, Profile};
use oddsmith_domain::character::{FeatureLine, Figure, Sheet, Status};
use oddsmith_domain::check::{Check, Modifier, Strike};

use super::totals::{bonus, damage};
use crate::content::SRD_CREDIT;
use crate::report::model::{Line, Page, Table, row};
use crate::report::subjects::tabletop::strike::rider_text;
use crate::report::subjects::tabletop::{d20, defenses};
use crate::terms::titled;

pub(super) fn page(profile: &Profile) -> Page {
    let sheet = &profile.sheet;
    let mut page = Page::titled(title(profile));
    page.table(main_figures(profile));
    page.table(abilities(sheet));
    page.table(saving_throws(sheet));
    page.table(skills(sheet));
    page.table(weapons(sheet));
    page.table(switches(sheet));
    page.table(features(sheet));
    page.table(open_choices(profile));
    page.note(SRD_CREDIT);
    page
}

fn title(profile: &Profile) -> String {
    let Profile { choices, species, classes, .. } = profile;
    let class = |ClassLine { class, level, subclass, .. }: &ClassLine| match subclass {
        Some(subclass) => format!("{} {level} ({})", class.name, subclass.name),
        None => format!("{} {level}", class.name),
    };
    let classes = classes.iter().map(class).collect::<Vec<_>>().join(" and ");
    let title = format!("{}: {} {classes}", choices.name, species.name);
    match &profile.background {
        Some(background) => format!("{title}, {}", background.name),
        None => title,
    }
}

fn main_figures(Profile { sheet, class, equipment, .. }: &Profile) -> Table {
    let mut table = Table::new(&["", ">", ""]);
    row!(table, "Hit points", sheet.hp.value, explained(&sheet.hp));
    row!(table, "Armour class", sheet.armor_class.value, explained(&sheet.armor_class));
    row!(table, "Speed", format!("{} ft", sheet.speed.value), explained(&sheet.speed));
    row!(table, "Size", sheet.size.id(), "");
    let origin = format!("level {} of the table of the {}", sheet.level, class.name);
    row!(table, "Proficiency", format!("{:+}", sheet.proficiency_bonus), origin);
    add_check(&mut table, "Initiative", &sheet.initiative.check);
    for casting in sheet.other_castings.iter().chain(&sheet.casting) {
        row!(table, "Spell DC", casting.save_dc.value, explained(&casting.save_dc));
        row!(
            table,
            "Spell attack",
            format!("{:+}", casting.attack.value),
            explained(&casting.attack)
        );
    }
    if let Some(casting) = &sheet.casting {
        add_slots(&mut table, &casting.slots);
    }
    if !sheet.defenses.is_empty() {
        row!(table, "Defences", "", defenses::text(&sheet.defenses));
    }
    if !equipment.is_empty() {
        let names: Vec<_> = equipment.iter().map(|item| item.name.as_str()).collect();
        row!(table, "Equipment", "", names.join("; "));
    }
    table
}

fn add_slots(table: &mut Table, slots: &[u32]) {
    let mut by_level = Vec::new();
    for (level, &count) in (1..).zip(slots) {
        if count > 0 {
            by_level.push(format!("{count} of level {level}"));
        }
    }
    row!(table, "Spell slots", slots.iter().sum::<u32>(), by_level.join(", "));
}

fn abilities(sheet: &Sheet) -> Table {
    let mut table = Table::new(&["Ability", ">Score", ">Modifier", "From"]);
    for line in &sheet.abilities {
        let modifier = format!("{:+}", line.modifier);
        row!(table, line.ability.name(), line.score.value, modifier, explained(&line.score));
    }
    table
}

fn saving_throws(sheet: &Sheet) -> Table {
    let mut table = Table::new(&["Saving throw", ">", "From"]);
    for line in &sheet.abilities {
        add_check(&mut table, line.ability.name(), &line.save.check);
    }
    table
}

fn skills(sheet: &Sheet) -> Table {
    let mut table = Table::new(&["Skill", ">", "From"]);
    for line in &sheet.skills {
        add_check(&mut table, &line.skill.name, &line.roll.check);
    }
    table
}

fn add_check(table: &mut Table, name: &str, check: &Check) {
    row!(table, name, bonus(&check.modifiers), origins(check));
}

fn weapons(sheet: &Sheet) -> Table {
    let mut table = Table::new(&["Weapon", ">Attacks", ">To hit", "Damage", "From"]);
    for weapon in sheet.weapons.iter().chain([&sheet.unarmed]) {
        add_strike(&mut table, &weapon.name, &weapon.strike);
        if let Some(strike) = &weapon.two_handed {
            add_strike(&mut table, &format!("{} (both hands)", weapon.name), strike);
        }
    }
    table
}

fn add_strike(table: &mut Table, name: &str, strike: &Strike) {
    let to_hit = bonus(&strike.check.modifiers);
    let mut lines = vec![origins(&strike.check), d20::sum(&strike.damage)];
    lines.extend(strike.riders.iter().map(rider_text));
    if strike.critical_on() < 20 {
        lines.push(format!("Critical from {}", strike.critical_on()));
    }
    let from = lines.join("\n");
    row!(table, name, strike.attacks(), to_hit, damage(&strike.damage), from.trim_end());
}

fn switches(sheet: &Sheet) -> Table {
    let mut table = Table::new(&["Switch", "Feature", "What it does"]);
    for line in &sheet.switches {
        let slot = if line.spends_slot { "=1" } else { "" };
        row!(table, format!("{}{slot}", line.switch), &line.name, &line.summary);
    }
    table
}

fn features(sheet: &Sheet) -> Table {
    let mut table = Table::new(&["Features", ""]);
    for (status, title) in [
        (Status::Applied, "In the numbers"),
        (Status::Partly, "Partly in the numbers"),
        (Status::Inactive, "Not with this equipment"),
        (Status::Named, "Only named, not applied"),
    ] {
        // A feature that is gained at several levels is named once.
        let mut names: Vec<String> = Vec::new();
        for feature in sheet.features.iter().filter(|feature| feature.status == status) {
            let name = feature_name(feature);
            if !names.contains(&name) {
                names.push(name);
            }
        }
        if !names.is_empty() {
            row!(table, title, names.join("; "));
        }
    }
    table
}

fn feature_name(feature: &FeatureLine) -> String {
    let name = &feature.name;
    let lacking = feature.lacking.join(", ");
    if lacking.is_empty() { name.clone() } else { format!("{name} (needs {lacking})") }
}

fn open_choices(profile: &Profile) -> Table {
    let mut table = Table::new(&["Open choice", "From", ""]);
    for choice in &profile.sheet.open_choices {
        let field = choice.kind.id();
        row!(table, Line::phrase(titled(field), Hint::Choose(field)), &choice.origin, choice);
    }
    if profile.points_left > 0 {
        let name = Line::phrase("Point buy", Hint::Choose("point_buy"));
        row!(table, name, "point buy", format!("{} left to spend", profile.points_left));
    }
    table
}

/// `15 (base) + 2 (Dwarf)`.
fn explained(figure: &Figure) -> String {
    let parts: Vec<_> =
        figure.parts.iter().map(|part| Modifier::new(&part.origin, part.value)).collect();
    d20::sum(&parts)
}

/// `Dexterity +2, proficiency (Rogue) +2; advantage (Mossy)`.
fn origins(check: &Check) -> String {
    let with_origin = |modifier: &Modifier| {
        format!("{} {}", modifier.origin, bonus(std::slice::from_ref(modifier)))
    };
    let modifiers = check.modifiers.iter().map(with_origin).collect::<Vec<_>>().join(", ");
    let knacks = check.knacks.iter().map(|(origin, _)| origin.clone());
    let all = [modifiers, d20::stance_text(check)].into_iter().chain(knacks);
    all.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("; ")
}
