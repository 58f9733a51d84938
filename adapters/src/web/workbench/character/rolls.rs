//! Rolling from the sheet: a skill, a saving throw, initiative or a weapon.

use maud::{Markup, html};
use oddsmith_application::Result;
use oddsmith_application::character::Profile;

use crate::files::InputFile;
use crate::web::controls::fold;
use crate::web::workbench::tool::Tool;
use crate::web::workbench::{check, strike};
use crate::workbench::{Check, Strike, Subject};

/// The fields that say what is rolled, of which one at most is given.
const WHAT: [&str; 4] = ["skill", "save", "initiative", "weapon"];
/// The fields of the roll's own form, or the first word of their keys.
const HOW: [&str; 12] = [
    "dc",
    "ac",
    "mod",
    "advantage",
    "disadvantage",
    "use",
    "damage",
    "half",
    "resists",
    "vulnerable",
    "immune",
    "seed",
];
/// The armour class of a target until one is given.
const USUAL_AC: i64 = 15;

fn is_of_its_form(key: &str) -> bool {
    key.split('.').next().is_some_and(|word| HOW.contains(&word))
}

/// Whether a field says what is rolled or how, and nothing of the character.
pub(super) fn is_of_a_roll(key: &str) -> bool {
    WHAT.contains(&key) || is_of_its_form(key)
}

/// What can be rolled, and then what was.
pub(super) fn panels(tool: &Tool<'_>, profile: &Profile, file: &InputFile) -> Result<Markup> {
    let (fields, sheet) = (&tool.fields, &profile.sheet);
    let chip = |key: &str, id: &str, label: &str| {
        let mut changes: Vec<_> =
            WHAT.map(|other| (other, if other == key { id } else { "" })).into();
        changes.push(("seed", ""));
        html! {
            a.chip id={ "roll-" (key) "-" (id) } href=(tool.url(&changes)) data-live
                aria-current=[(fields.get(key) == Some(id)).then_some("true")] { (label) }
        }
    };
    let controls = html! {
        button.unseen tabindex="-1" aria-hidden="true" {}
        (fields.figure("ac", "Armour class", &USUAL_AC.to_string()))
        (check::roll_controls(tool)?)
        (fields.switch_controls(std::slice::from_ref(profile)))
        (fields.hidden_if(|key| key == "seed" || !is_of_its_form(key)))
        noscript { button.quiet { "Apply" } }
    };
    let has_circumstances = fields
        .pairs
        .iter()
        .any(|(key, value)| key != "seed" && is_of_its_form(key) && !value.is_empty());
    Ok(html! {
        section.panel.rolls.unprinted {
            h2 { "Roll" }
            noscript { p.note { "Press Update first, or a roll drops your latest changes." } }
            p.actions {
                span.note { "Skills" }
                @for line in &sheet.skills { (chip("skill", &line.skill.id, &line.skill.name)) }
            }
            p.actions {
                span.note { "Saving throws" }
                @for line in &sheet.abilities { (chip("save", line.ability.id(), line.ability.name())) }
            }
            p.actions {
                span.note { "In a fight" }
                (chip("initiative", "yes", "Initiative"))
                @for (place, line) in sheet.weapons.iter().chain([&sheet.unarmed]).enumerate() {
                    @let is_first = sheet.weapons.iter().take(place).all(|it| it.id != line.id);
                    @if is_first { (chip("weapon", &line.id, &line.name)) }
                }
            }
            (fold("DC, armour class, advantage and switches", has_circumstances, tool.form(controls)))
        }
        @if WHAT.iter().any(|key| fields.has(key)) { (tool.or_alert(rolled(tool, file))) }
    })
}

fn rolled(tool: &Tool<'_>, file: &InputFile) -> Result<Markup> {
    let fields = &tool.fields;
    let character = || Some(file.clone());
    if fields.has("weapon") {
        return tool.roll_and_odds(|tool, mode| {
            let strike = strike::request(tool, mode)?;
            // The damage and the defences of the form are those of a failed saving throw.
            let (damage, resists, vulnerable, immune) = Default::default();
            let ac = strike.ac.or(Some(USUAL_AC));
            Ok(Strike { character: character(), ac, damage, resists, vulnerable, immune, ..strike })
        });
    }
    let subject =
        fields.owned("skill").map(Subject::Skill).or(fields.owned("save").map(Subject::Save));
    let subject = Some(subject.unwrap_or(Subject::Initiative));
    tool.roll_and_odds(|tool, mode| {
        Ok(Check {
            character: character(),
            subject: subject.clone(),
            ..check::request(tool, mode)?
        })
    })
}
