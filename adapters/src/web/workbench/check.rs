//! A d20 check or a saving throw.

use maud::{Markup, html};
use oddsmith_application::Result;
use oddsmith_domain::character::Ability;

use super::d20::{self, DAMAGE, DEFENSES};
use super::page::Page;
use super::tool::Tool;
use crate::content::Kind;
use crate::web::controls::{Options, fold, options};
use crate::web::visit::Reply;
use crate::workbench::{Check, Mode, Subject};

pub(super) const PAGE: Page = Page {
    path: "/check",
    example: &[("dc", "medium"), ("mod", "dexterity=3; bless=1d4")],
    rolls: true,
    prepare,
    draw,
};

fn prepare(tool: &mut Tool<'_>) -> Result<()> {
    d20::adopt(&mut tool.fields)?;
    if tool.gets_a_character() {
        d20::drop_example(&mut tool.fields, PAGE.example)?;
        if !tool.fields.has("subject") {
            tool.fields.set("subject", "initiative".to_owned());
        }
    }
    Ok(())
}

fn draw(tool: &Tool<'_>) -> Result<Reply> {
    let fields = &tool.fields;
    let character = html! {
        (tool.character_controls("character", "Upload a character"))
        @if fields.has("character") || fields.has("subject") {
            (fields.select("subject", "Their roll", &subjects(tool)?))
        }
        (fields.switch_controls(tool.hero("character").as_slice()))
    };
    let controls = html! {
        (roll_controls(tool)?)
        (fields.folded("Roll for a character", &["character", "subject", "use"], character))
        (fields.fractions_control())
    };
    tool.reply(tool.live_form(controls, "Roll"), tool.roll_and_odds(request))
}

/// What a check has whoever makes it.
pub(super) fn roll_controls(tool: &Tool<'_>) -> Result<Markup> {
    let fields = &tool.fields;
    let damage = html! {
        (fields.damage_controls(DAMAGE, "Damage", "8d6"))
        (fields.tick("half", "Half on a success"))
        (fields.defenses_controls())
    };
    let has_damage = DAMAGE.is_filled(fields)
        || fields.has("half")
        || DEFENSES.iter().any(|(key, _)| fields.has(key));
    Ok(html! {
        (fields.suggest("dc", "Difficulty or DC", &tool.menu(Kind::Difficulty)?))
        (fields.d20_controls())
        (fold("Damage on a failure", has_damage, damage))
    })
}

/// Each roll of a sheet, as [`subject`] reads it.
fn subjects(tool: &Tool<'_>) -> Result<Options> {
    let mut subjects = options(&[("", "None"), ("initiative", "Initiative")]);
    subjects.extend(tool.menu(Kind::Skills)?);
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

pub(super) fn request(tool: &Tool<'_>, mode: Mode) -> Result<Check> {
    let fields = &tool.fields;
    let damage = fields.damage(DAMAGE)?;
    let [advantages, disadvantages] = fields.edges();
    Ok(Check {
        dc: fields.owned("dc"),
        modifiers: fields.modifiers()?,
        advantages,
        disadvantages,
        character: fields.pasted("character", "toml"),
        subject: fields.get("subject").map(subject),
        tiers: mode != Mode::Roll && damage.is_empty(),
        damage,
        half_on_success: fields.has("half"),
        uses: fields.names("use"),
        resists: fields.names("resists"),
        vulnerable: fields.names("vulnerable"),
        immune: fields.names("immune"),
        mode,
        seed: tool.seed(mode)?,
    })
}
