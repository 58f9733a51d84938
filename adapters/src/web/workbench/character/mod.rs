//! A character, built by picking among the open choices, whose skills and weapons roll when clicked.
//!
//! The fields are the player's choices. A file that is opened fills them in, and stays as `base`, so
//! that its comments and notes are saved again.

mod picks;
mod rolls;
mod scores;

use std::path::Path;

use maud::{Markup, html};
use oddsmith_application::character::{Choices, Compendium, Profile};
use oddsmith_application::library::files::FileKind;
use oddsmith_application::{Error, Result};

use super::d20;
use super::page::Page;
use super::rows::Rows;
use super::tool::{DOWNLOAD, Tool};
use crate::files::{CharacterFile, InputFile};
use crate::web::controls::{entries, fold, or_none, plain};
use crate::web::fields::{Fields, url};
use crate::web::visit::Reply;
use crate::workbench::{Character, Scores};

pub(super) const PAGE: Page = Page {
    path: "/character",
    example: &[
        ("name", "Scout"),
        ("species", "hill-dwarf"),
        ("class", "rogue"),
        ("level", "3"),
        ("method", "standard-array"),
        ("scores", "8,15,14,12,13,10"),
        ("skills", "stealth, perception"),
        ("expertise", "stealth"),
        ("equipment", "rapier, leather-armor"),
    ],
    rolls: true,
    prepare,
    draw,
};

const FILE: &str = "character.toml";
const BASE: &str = "base";
const FURTHER_CLASSES: Rows<2> = Rows { key: "also", columns: ["class", "level"] };

fn prepare(tool: &mut Tool<'_>) -> Result<()> {
    d20::adopt(&mut tool.fields)?;
    let compendium = tool.content.compendium()?;
    if is_as_on_the_command_line(&tool.fields) {
        take_choices_from_request(tool)?;
    }
    let fields = &mut tool.fields;
    picks::adopt(fields, &compendium);
    scores::settle(fields, &compendium)
}

/// Whether the fields hold a file, or say something in a way that no control does.
fn is_as_on_the_command_line(fields: &Fields) -> bool {
    fields.has("character")
        || fields.has("increases")
        || fields.text("class").contains('=')
        || fields.text("scores").contains(char::is_alphabetic)
}

fn take_choices_from_request(tool: &mut Tool<'_>) -> Result<()> {
    let fields = &tool.fields;
    let file = fields.pasted("character", "toml");
    let is_new = file.is_none();
    let has_scores = is_new || fields.has("scores") || fields.has("method");
    let request = Character {
        name: is_new.then(|| name(fields).to_owned()),
        file,
        species: fields.owned("species"),
        class: fields.owned("class"),
        background: fields.owned("background"),
        scores: has_scores.then(|| scores::as_typed(fields)).transpose()?,
        seed: fields.number(scores::SEED)?,
        level: fields.number("level")?,
        level_up: fields.has("level-up-in"),
        level_up_in: fields.owned("level-up-in"),
        subclasses: fields.names("subclasses"),
        feats: fields.names("feats"),
        remove: fields.names("remove"),
        increases: fields.names("increases"),
        skills: fields.names("skills"),
        expertise: fields.names("expertise"),
        options: fields.names("options"),
        equipment: fields.names("equipment"),
        save_as: Some(FILE.to_owned()),
    };
    let answered = tool.ask(&request)?;
    let file = answered.answer.file().ok_or_else(|| Error::invalid("the character has no file"))?;
    let text = file.decode()?;
    let fields = &mut tool.fields;
    if !is_new {
        fields.set(BASE, text.text.clone());
    }
    ["character", "level-up-in", "remove", "increases"].iter().for_each(|key| fields.remove(key));
    fill_in(fields, CharacterFile::parse(text)?.choices())
}

fn fill_in(fields: &mut Fields, choices: &Choices) -> Result<()> {
    let further: u32 = choices.multiclass.iter().map(|(_, level)| level).sum();
    fields.set("name", choices.name.clone());
    fields.set("species", choices.species.clone());
    fields.set("class", choices.class.clone());
    fields.set("background", choices.background.clone().unwrap_or_default());
    fields.set("level", choices.level.saturating_sub(further).to_string());
    scores::fill_in(fields, choices);
    picks::fill_in(fields, choices);
    let mut classes = choices.multiclass.iter();
    classes.try_for_each(|(class, level)| FURTHER_CLASSES.add(fields, [class, &level.to_string()]))
}

fn name(fields: &Fields) -> &str {
    fields.get("name").unwrap_or("Unnamed")
}

fn choices(fields: &Fields) -> Result<Choices> {
    let (scores, method) = scores::read(fields)?;
    let mut choices =
        Choices::new(name(fields), fields.text("species"), fields.text("class"), scores);
    choices.method = method;
    choices.background = fields.owned("background");
    choices.level = fields.number("level")?.unwrap_or(1);
    for [class, level] in FURTHER_CLASSES.filled(fields)? {
        // A class that is set back to none takes its level with it.
        if !class.is_empty() {
            let not_a_level = |_| Error::invalid(format!("choose the level of {class}"));
            let level = if level.is_empty() { 1 } else { level.parse().map_err(not_a_level)? };
            choices.level = choices.level.saturating_add(level);
            choices.multiclass.push((class.to_owned(), level));
        }
    }
    picks::read(fields, &mut choices)?;
    Ok(choices)
}

fn file_of(fields: &Fields, profile: &Profile) -> Result<InputFile> {
    let base = fields.pasted(BASE, "toml").map(|file| CharacterFile::parse(file.decode()?));
    let text = CharacterFile::text(Path::new(FILE), &profile.choices, base.transpose()?.as_ref());
    Ok(InputFile::new(FILE, text))
}

/// The name and the text of the character's file. One with a pick that does not fit is refused.
pub(super) fn to_save(tool: &Tool<'_>) -> Result<(String, String)> {
    let built = picks::build(&tool.content.compendium()?, choices(&tool.fields)?)?;
    built.misfits.map_or(Ok(()), Err)?;
    Ok((built.profile.choices.name.clone(), file_of(&tool.fields, &built.profile)?.decode()?.text))
}

fn draw(tool: &Tool<'_>) -> Result<Reply> {
    let fields = &tool.fields;
    let compendium = tool.content.compendium()?;
    let built = choices(fields).and_then(|choices| picks::build(&compendium, choices));
    let profile = built.as_ref().ok().map(|built| &built.profile);
    // A file that could not be opened has filled nothing in.
    let is_unopened = fields.has("character");
    let opening = html! {
        (tool.file_controls("character", "Upload a character's file"))
        // Opening replaces the character, which a stray key must not do.
        div.wide data-not-live { (fields.area("character", "or paste it", 4, "")) }
        button.quiet { "Open" }
        a href=(PAGE.path) { "Start a new character" }
    };
    let form = html! {
        (fold("Open another character", is_unopened, tool.form(opening)))
        @if !is_unopened { (builder(tool, &compendium, profile)) }
    };
    tool.reply(form, built.and_then(|built| results(tool, built)))
}

fn builder(tool: &Tool<'_>, compendium: &Compendium, profile: Option<&Profile>) -> Markup {
    let fields = &tool.fields;
    let most_levels = compendium.classes.iter().map(|(_, class)| class.levels.len()).max();
    let levels = |from: usize| plain((from..=most_levels.unwrap_or(1)).map(|it| it.to_string()));
    let classes = or_none("None", entries(&compendium.classes));
    let further = FURTHER_CLASSES.controls(fields, "Further classes", |[class, level]| {
        html! {
            (fields.select(&class, "Class", &classes))
            (fields.select(&level, "Level", &or_none("1", levels(2))))
        }
    });
    tool.form(html! {
        button.unseen tabindex="-1" aria-hidden="true" {}
        div.wide { (fields.input("name", "Name", "Unnamed")) }
        (fields.select("species", "Species", &entries(&compendium.species)))
        (fields.select("background", "Background", &or_none("None", entries(&compendium.backgrounds))))
        (fields.select("class", "Class", &entries(&compendium.classes)))
        (fields.select("level", "Level", &levels(1)))
        (fold("Take levels in another class", FURTHER_CLASSES.is_filled(fields), further))
        (scores::controls(fields, &compendium.creation))
        (picks::controls(fields, compendium, profile))
        (fields.hidden_if(|key| key == BASE || rolls::is_of_a_roll(key)))
        div.go { button { "Update" } (tool.save_controls(FileKind::Character, name(fields))) }
    })
}

fn results(tool: &Tool<'_>, picks::Built { profile, misfits }: picks::Built) -> Result<Markup> {
    // A file would not show that something was left out of it.
    if let Some(misfits) = misfits.clone().filter(|_| tool.wants_a_file()) {
        return Err(misfits);
    }
    let file = file_of(&tool.fields, &profile)?;
    tool.offer(FILE, "application/toml", FILE, file.bytes());
    let mut request = Character { file: Some(file.clone()), ..Character::default() };
    if let Some(seed) = tool.fields.number(scores::SEED)? {
        (request.scores, request.seed) = (Some(Scores::Rolled), Some(seed));
    }
    let bare = CharacterFile::text(Path::new(FILE), &profile.choices, None);
    let weapon = profile.sheet.weapons.first().map_or("", |weapon| weapon.id.as_str());
    let strike = [("ac", "15"), ("character", bare.as_str()), ("weapon", weapon)];
    Ok(html! {
        @if let Some(misfits) = misfits { (tool.visit.alert(misfits)) }
        (rolls::panels(tool, &profile, &file)?)
        (tool.panel("sheet", &request)?)
        section.panel.unprinted {
            h2 { "The character's file" }
            pre tabindex="0" { (String::from_utf8_lossy(file.bytes())) }
            p.actions {
                a.button href=(tool.url(&[(DOWNLOAD, FILE)])) { "Download the file" }
                a.button.quiet href=(url("/strike", strike)) {
                    "Roll a round of attacks"
                }
                a.button.quiet href=(url("/strike", strike.into_iter().chain([("across", "ac")]))) {
                    "Compare with other builds"
                }
            }
        }
    })
}
