//! A d20 check or a saving throw.

use maud::{Markup, html};
use oddsmith_application::Result;
use oddsmith_domain::character::Ability;

use super::tool::Tool;
use crate::content::Kind;
use crate::web::controls::{Options, entries, options};
use crate::web::fields::Fields;
use crate::web::visit::{Reply, Visit};
use crate::workbench::{Check, Mode, Subject};

const EXAMPLE: &[(&str, &str)] = &[("dc", "medium"), ("mod", "dexterity=3; bless=1d4")];

pub(in crate::web) async fn check(visit: &Visit) -> Result<Reply> {
    let tool = Tool::open(visit, EXAMPLE)?;
    let fields = &tool.fields;
    let subject = fields.select("subject", "Their roll", &subjects(&tool)?);
    let has_character = fields.has("character");
    let controls = html! {
        @if has_character { (fields.character_control()) (subject) (fields.switches_control()) }
        (roll_controls(&tool)?)
        (fields.fractions_control())
    };
    let form = html! {
        (tool.live_form(controls, "Roll"))
        @if !has_character { (fields.character_form("/check", &["dc"], subject)) }
    };
    tool.reply(form, tool.roll_and_odds(request))
}

/// What a check has whoever makes it.
pub(super) fn roll_controls(tool: &Tool<'_>) -> Result<Markup> {
    let fields = &tool.fields;
    let damage = html! {
        (fields.input("damage", "Damage (; between)", "8d6"))
        (fields.tick("half", "Half on a success"))
        (fields.defenses_controls())
    };
    Ok(html! {
        (tool.entry_control("dc", "Difficulty or DC", Kind::Difficulty)?)
        (fields.d20_controls())
        (fields.folded("Damage on a failure", &["damage", "half", "resists", "vulnerable", "immune"], damage))
    })
}

/// Each roll of a sheet, as [`subject`] reads it.
fn subjects(tool: &Tool<'_>) -> Result<Options> {
    let mut subjects = options(&[("", "None"), ("initiative", "Initiative")]);
    subjects.extend(entries(&tool.content.entries(Kind::Skills)?));
    for (kind, noun) in [("save", "save"), ("ability", "check")] {
        for ability in Ability::ALL {
            subjects
                .push((format!("{kind}:{}", ability.id()), format!("{} {noun}", ability.name())));
        }
    }
    Ok(subjects)
}

fn subject(text: &str) -> Subject {
    match text.split_once(':') {
        Some(("save", ability)) => Subject::Save(ability.to_owned()),
        Some(("ability", ability)) => Subject::Ability(ability.to_owned()),
        _ if text == "initiative" => Subject::Initiative,
        _ => Subject::Skill(text.to_owned()),
    }
}

pub(super) fn request(fields: &Fields, mode: Mode) -> Result<Check> {
    let damage = fields.items("damage")?;
    Ok(Check {
        dc: fields.owned("dc"),
        modifiers: fields.items("mod")?,
        advantages: fields.items("advantage")?,
        disadvantages: fields.items("disadvantage")?,
        character: fields.character(),
        subject: fields.get("subject").map(subject),
        tiers: mode != Mode::Roll && damage.is_empty(),
        damage,
        half_on_success: fields.has("half"),
        uses: fields.names("use"),
        resists: fields.names("resists"),
        vulnerable: fields.names("vulnerable"),
        immune: fields.names("immune"),
        mode,
        seed: fields.number("seed")?,
    })
}
