//! A character's sheet, whose skills roll when they are clicked.

use maud::{Markup, html};
use oddsmith_application::Result;
use oddsmith_application::character::{self, Choices, Compendium, Profile, Subject, find_ability};

use super::dice::{check_controls, check_results};
use super::{bench, live};
use crate::web::controls::{entries, or_none};
use crate::web::fields::Fields;
use crate::web::visit::{Reply, Visit, shown};
use crate::{arguments, report};

const EXAMPLE: &[(&str, &str)] = &[
    ("name", "Scout"),
    ("species", "hill-dwarf"),
    ("class", "rogue"),
    ("level", "3"),
    ("scores", "8,15,14,12,13,10"),
    ("skills", "stealth, perception"),
    ("expertise", "stealth"),
];

pub(in crate::web) async fn show(visit: &Visit) -> Result<Reply> {
    let (fields, content) = (&visit.fields.or_example(EXAMPLE), &visit.content()?);
    let compendium = content.compendium()?;
    let controls = html! {
        (fields.input("name", "Name", "")) (fields.figure("level", "Level", "1"))
        (fields.select("species", "Species", &entries(&compendium.species))) (fields.select("class", "Class", &entries(&compendium.classes)))
        (fields.select("background", "Background", &or_none("None", entries(&compendium.backgrounds))))
        (fields.input("scores", "Str, Dex, Con, Int, Wis, Cha", "15,14,13,12,10,8"))
        (fields.input("skills", "Skills", "stealth, perception")) (fields.input("expertise", "Expertise", ""))
        (fields.input("increases", "Increases", "dexterity=2")) (fields.input("options", "Options", ""))
        (fields.input("equipment", "Equipment", "rapier, leather-armor"))
        h2.wide { "When a skill is rolled" } (check_controls(content, fields)?)
    };
    let results = || {
        let profile = character::build_sheet(&compendium, &choices(fields)?)?;
        let subject = match (fields.get("skill"), fields.get("save")) {
            (Some(skill), _) => Some(Subject::Skill(skill)),
            (None, save) => save.map(find_ability).transpose()?.map(Subject::Save),
        };
        let check = subject.map(|subject| profile.check(&compendium, subject)).transpose()?;
        Ok(html! {
            section.panel { (buttons(fields, &compendium, &profile)) }
            @if let Some((title, check)) = check { (visit.part(check_results(visit, content, fields, title, check))) }
            section.panel { (shown(report::character(&profile))) }
        })
    };
    bench(visit, live(visit, controls, "Update the sheet"), results())
}

fn choices(fields: &Fields) -> Result<Choices> {
    let (list, scores) =
        (|key| fields.list(key, &[',', ';']), arguments::scores(fields.text("scores"))?);
    let mut choices = Choices::new(
        fields.get("name").unwrap_or("Unnamed"),
        fields.text("species"),
        fields.text("class"),
        scores,
    );
    (choices.background, choices.level) =
        (fields.owned("background"), fields.number("level")?.unwrap_or(1));
    (choices.skills, choices.expertise, choices.options, choices.equipment) =
        (list("skills"), list("expertise"), list("options"), list("equipment"));
    for text in list("increases") {
        choices.increases.extend(arguments::increase(&text)?);
    }
    Ok(choices)
}

fn buttons(fields: &Fields, compendium: &Compendium, profile: &Profile) -> Markup {
    let link = |skill: &str, save: &str| {
        fields.url("/character", &[("skill", skill), ("save", save), ("seed", "")])
    };
    html! {
        h2 { "Roll a skill" }
        p.actions { @for (label, _) in compendium.skills.iter() { a.chip id={ "skill-" (label.id) } href=(link(&label.id, "")) data-live { (label.name) } } }
        h2 { "Roll a saving throw" }
        p.actions { @for line in &profile.sheet.abilities { a.chip id={ "save-" (line.ability.id()) } href=(link("", line.ability.id())) data-live { (line.ability.name()) } } }
    }
}
