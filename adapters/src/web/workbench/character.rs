//! A character's sheet, whose skills roll when they are clicked.

use maud::{Markup, html};
use oddsmith_application::{Error, Result, names};
use oddsmith_domain::character::Ability;

use super::check;
use super::tool::Tool;
use crate::content::Kind;
use crate::files::InputFile;
use crate::rng::SeededChance;
use crate::web::controls::{Options, entries, options, or_none};
use crate::web::fields::{Fields, url};
use crate::web::visit::{Reply, Visit};
use crate::workbench::{Character, Check, Scores, Subject};

const FILE: &str = "character.toml";
const METHODS: &[(&str, &str)] = &[
    ("", "As given"),
    ("point-buy", "Point buy"),
    ("standard-array", "Standard array"),
    ("rolled", "Rolled"),
];
const EXAMPLE: &[(&str, &str)] = &[
    ("name", "Scout"),
    ("species", "hill-dwarf"),
    ("class", "rogue"),
    ("level", "3"),
    ("scores", "8,15,14,12,13,10"),
    ("skills", "stealth, perception"),
    ("expertise", "stealth"),
];

pub(in crate::web) async fn character(visit: &Visit) -> Result<Reply> {
    let mut tool = Tool::open(visit, EXAMPLE)?;
    let drawn = keep_rolled_scores(&mut tool.fields);
    let form =
        if tool.fields.has("character") { changing_form(&tool)? } else { building_form(&tool)? };
    tool.reply(form, drawn.and_then(|()| results(&tool)))
}

/// Gives rolled scores a seed of their own, so that they stay while skills are rolled.
fn keep_rolled_scores(fields: &mut Fields) -> Result<()> {
    if !fields.has("scores-seed") {
        let seed = SeededChance::from_seed_or_system(None)?.seed();
        fields.set("scores-seed", seed.to_string());
    }
    Ok(())
}

fn building_form(tool: &Tool<'_>) -> Result<Markup> {
    let fields = &tool.fields;
    let all = |kind| -> Result<Options> { Ok(entries(&tool.content.entries(kind)?)) };
    let controls = html! {
        (fields.input("name", "Name", ""))
        (fields.figure("level", "Level", "1"))
        (fields.select("species", "Species", &all(Kind::Species)?))
        (fields.select("class", "Class", &all(Kind::Classes)?))
        (fields.select("background", "Background", &or_none("None", all(Kind::Backgrounds)?)))
        (fields.select("method", "Scores", &options(METHODS)))
        div.controls.wide.unless-rolled {
            (fields.input("scores", "Str, Dex, Con, Int, Wis, Cha", "15,14,13,12,10,8"))
        }
        div.controls.wide.if-rolled { (fields.input("scores-seed", "Seed of the scores", "")) }
        (choice_controls(tool)?)
    };
    Ok(html! {
        (tool.live_form(controls, "Update the sheet"))
        (fields.character_form("/character", &[], html! {}))
    })
}

fn changing_form(tool: &Tool<'_>) -> Result<Markup> {
    let fields = &tool.fields;
    let controls = html! {
        (fields.character_control())
        (fields.figure("level", "New level", ""))
        (fields.input("level-up-in", "Gained in the class", "the first"))
        (fields.input("remove", "Take back", "dagger, stealth"))
        (choice_controls(tool)?)
    };
    Ok(html! {
        (tool.live_form(controls, "Update the sheet"))
        p.note { a href="/character" { "Start a new character" } }
    })
}

fn choice_controls(tool: &Tool<'_>) -> Result<Markup> {
    let fields = &tool.fields;
    Ok(html! {
        (fields.input("skills", "Skills", "stealth, perception"))
        (fields.input("expertise", "Expertise", ""))
        (fields.input("increases", "Increases", "dexterity=2"))
        (fields.input("options", "Options", ""))
        (fields.input("subclasses", "Subclass", "thief"))
        (fields.input("feats", "Feats", ""))
        (fields.input("equipment", "Equipment", "rapier, leather-armor"))
        h2.wide { "When a skill is rolled" }
        (fields.switches_control())
        (check::roll_controls(tool)?)
    })
}

fn request(fields: &Fields) -> Result<Character> {
    let names = |key| fields.names(key);
    let file = fields.character();
    let is_new = file.is_none();
    let has_scores = is_new || fields.has("scores") || fields.has("method");
    Ok(Character {
        file,
        name: fields.owned("name").or(is_new.then(|| "Unnamed".to_owned())),
        species: fields.owned("species"),
        class: fields.owned("class"),
        background: fields.owned("background"),
        scores: if has_scores { Some(scores(fields)?) } else { None },
        seed: fields.number("scores-seed")?,
        level: fields.number("level")?,
        level_up: fields.has("level-up-in"),
        level_up_in: fields.owned("level-up-in"),
        subclasses: names("subclasses"),
        feats: names("feats"),
        remove: names("remove"),
        increases: names("increases"),
        skills: names("skills"),
        expertise: names("expertise"),
        options: names("options"),
        equipment: names("equipment"),
        save_as: Some(FILE.to_owned()),
    })
}

fn scores(fields: &Fields) -> Result<Scores> {
    let typed = fields.text("scores").to_owned();
    match fields.text("method") {
        "" => Ok(Scores::Given(typed)),
        "point-buy" => Ok(Scores::PointBuy(typed)),
        "standard-array" => Ok(Scores::StandardArray(typed)),
        "rolled" => Ok(Scores::Rolled),
        other => {
            let methods = METHODS[1..].iter().map(|&(id, _)| id);
            Err(Error::invalid(names::unknown("method", other, methods)))
        }
    }
}

fn results(tool: &Tool<'_>) -> Result<Markup> {
    let sheet = tool.ask(&request(&tool.fields)?)?;
    let file = sheet.answer.file().ok_or_else(|| Error::invalid("the character has no file"))?;
    if tool.wants(FILE) {
        let bytes = file.bytes().to_vec();
        tool.send(Reply::File { kind: "application/toml", save_as: Some(FILE.to_owned()), bytes });
    }
    Ok(html! {
        section.panel { (roll_buttons(tool)?) }
        @if let Some(subject) = subject(&tool.fields) { (tool.or_alert(rolled(tool, file, subject))) }
        (tool.show("sheet", &sheet)?)
        (file_panel(tool, file))
    })
}

fn subject(fields: &Fields) -> Option<Subject> {
    fields.owned("skill").map(Subject::Skill).or(fields.owned("save").map(Subject::Save))
}

fn rolled(tool: &Tool<'_>, character: &InputFile, subject: Subject) -> Result<Markup> {
    tool.roll_and_odds(|fields, mode| {
        let character = Some(character.clone());
        Ok(Check { character, subject: Some(subject.clone()), ..check::request(fields, mode)? })
    })
}

fn roll_buttons(tool: &Tool<'_>) -> Result<Markup> {
    let link =
        |skill: &str, save: &str| tool.url(&[("skill", skill), ("save", save), ("seed", "")]);
    Ok(html! {
        h2 { "Roll a skill" }
        p.actions {
            @for (id, name) in entries(&tool.content.entries(Kind::Skills)?) {
                a.chip id={ "skill-" (id) } href=(link(&id, "")) data-live { (name) }
            }
        }
        h2 { "Roll a saving throw" }
        p.actions {
            @for ability in Ability::ALL {
                a.chip id={ "save-" (ability.id()) } href=(link("", ability.id())) data-live {
                    (ability.name())
                }
            }
        }
    })
}

fn file_panel(tool: &Tool<'_>, file: &InputFile) -> Markup {
    let text = String::from_utf8_lossy(file.bytes());
    html! {
        section.panel {
            h2 { "The character's file" }
            pre { (text) }
            p.actions {
                a.button href=(tool.url(&[("download", FILE)])) { "Save the file" }
                a.button.quiet href=(url("/strike", [("ac", "15"), ("character", &text)])) {
                    "Roll a round of attacks"
                }
            }
        }
    }
}
