//! A character's file: the player's choices, in TOML or JSON.

use std::path::Path;

use oddsmith_application::character::{Choices, Compendium, Profile, build_sheet, find_ability};
use oddsmith_application::{Error, Hint, Problem, Result};
use oddsmith_domain::character::{Ability, Method, Scores};
use serde_json::{Map, Value, json};
use toml_edit::{DocumentMut, Item, Table};

use super::document::Node;
use super::fields::{Field, Origin};
use super::{TextFile, write_whole};

/// The newest version of the format.
const FORMAT: u32 = 1;
const KEYS: [&str; 14] = [
    "format",
    "name",
    "species",
    "class",
    "background",
    "level",
    "method",
    "scores",
    "increases",
    "skills",
    "expertise",
    "options",
    "equipment",
    "notes",
];

/// A character's file as it was read, so that saving keeps its comments and notes.
#[derive(Clone, Debug)]
pub struct CharacterFile {
    file: TextFile,
    root: Node,
    choices: Choices,
}

impl CharacterFile {
    /// Reads the choices of `file`.
    pub fn parse(file: TextFile) -> Result<Self> {
        let root = Node::parse(&file)?;
        let choices = Origin::file(&file.name).read(&root, None, read)?;
        Ok(Self { file, root, choices })
    }

    /// The player's choices.
    pub fn choices(&self) -> &Choices {
        &self.choices
    }

    /// The sheet, with any fault placed in this file.
    pub fn profile(&self, compendium: &Compendium) -> Result<Profile> {
        let place = |mut problem: Problem| {
            if problem.message.starts_with("unknown") {
                problem.hint = Some(Hint::AddHomebrew);
            }
            problem.in_file(&self.file.name, None)
        };
        build_sheet(compendium, &self.choices)
            .map_err(|error| Error::Invalid(error.into_problems().into_iter().map(place).collect()))
    }

    /// Whether `path` is named as a character's file is.
    pub fn fits(path: &Path) -> bool {
        has_extension(path, "toml") || has_extension(path, "json")
    }

    /// Writes `choices` as JSON or TOML, by the extension. What else `earlier` holds stays.
    pub fn save(path: &Path, choices: &Choices, earlier: Option<&Self>) -> Result<()> {
        let text = Self::text(path, choices, earlier);
        write_whole(path, |out| out.write_all(text.as_bytes()))
    }

    /// What [`Self::save`] would write.
    pub(crate) fn text(path: &Path, choices: &Choices, earlier: Option<&Self>) -> String {
        let was_json =
            earlier.is_some_and(|earlier| earlier.file.text.trim_start().starts_with('{'));
        let mut members = members(choices);
        members.extend(
            earlier
                .and_then(|earlier| earlier.root.get("notes"))
                .map(|notes| ("notes".to_owned(), notes.node.to_json())),
        );
        if has_extension(path, "json") || (was_json && !has_extension(path, "toml")) {
            format!("{:#}\n", Value::Object(members))
        } else {
            edited(members, earlier.filter(|_| !was_json))
        }
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn read(fields: &Field<'_>) -> Option<Choices> {
    fields.version("character", FORMAT)?;
    fields.allow(&KEYS)?;
    let text = |key| fields.require(key)?.text();
    let texts = |key| fields.each(key, |item| item.text().map(str::to_owned));
    let scores = fields.require("scores").and_then(|scores| {
        scores.allow(&Ability::ALL.iter().map(|ability| ability.id()).collect::<Vec<_>>())?;
        let each: Vec<_> = Ability::ALL
            .iter()
            .filter_map(|ability| scores.require(ability.id())?.whole(0..=1000))
            .collect();
        each.try_into().ok().map(Scores::new)
    });
    let (name, species, class) = (text("name"), text("species"), text("class"));
    let mut choices = Choices::new(name?, species?, class?, scores?);
    choices.background = fields.get("background").and_then(|name| name.text().map(str::to_owned));
    choices.level = fields.get("level").and_then(|level| level.whole(0..=1000)).unwrap_or(1);
    let method =
        fields.get("method").and_then(|method| method.choice("method", Method::ALL, Method::id));
    choices.method = method.unwrap_or(Method::Given);
    choices.increases = fields.each("increases", |ability| ability.parse(find_ability));
    [choices.skills, choices.expertise, choices.options, choices.equipment] =
        ["skills", "expertise", "options", "equipment"].map(texts);
    Some(choices)
}

fn members(choices: &Choices) -> Map<String, Value> {
    let scores = Ability::ALL.iter().map(|&ability| (ability.id(), choices.scores[ability]));
    let all = json!({
        "format": FORMAT, "name": choices.name, "species": choices.species, "class": choices.class,
        "background": choices.background, "level": choices.level, "method": choices.method.id(),
        "increases": choices.increases.iter().map(|ability| ability.id()).collect::<Value>(),
        "skills": choices.skills, "expertise": choices.expertise, "options": choices.options,
        "equipment": choices.equipment, "scores": scores.collect::<Value>(),
    });
    let mut members = all.as_object().cloned().unwrap_or_default();
    members.retain(|_, value| !value.is_null());
    members
}

/// The earlier document, with only the values that differ written anew.
fn edited(members: Map<String, Value>, earlier: Option<&CharacterFile>) -> String {
    let mut document: DocumentMut =
        earlier.and_then(|earlier| earlier.file.text.parse().ok()).unwrap_or_default();
    for (key, value) in members {
        let old = earlier.and_then(|earlier| earlier.root.get(&key));
        if old.is_some_and(|old| old.node.to_json() == value) {
            continue;
        }
        let slot = &mut document[old.map_or(key.as_str(), |old| &old.written)];
        match (slot.as_array_mut(), &value) {
            // Items that stay keep their comments.
            (Some(array), Value::Array(items)) => {
                array.retain(|kept| items.iter().any(|item| item.as_str() == kept.as_str()));
                let same = array
                    .iter()
                    .zip(items)
                    .take_while(|(kept, item)| kept.as_str() == item.as_str())
                    .count();
                (same..array.len()).for_each(|_| drop(array.remove(same)));
                array.extend(
                    items[same..].iter().filter_map(|item| to_toml(item).into_value().ok()),
                );
            }
            _ => {
                let mut item = to_toml(&value);
                if let (Some(new), Some(old)) = (item.as_value_mut(), slot.as_value()) {
                    new.decor_mut().clone_from(old.decor());
                }
                *slot = item;
            }
        }
    }
    document.to_string()
}

fn to_toml(value: &Value) -> Item {
    match value {
        Value::Array(items) => toml_edit::value(
            items
                .iter()
                .filter_map(|item| to_toml(item).into_value().ok())
                .collect::<toml_edit::Array>(),
        ),
        Value::Object(members) => {
            Item::Table(members.iter().map(|(key, value)| (key, to_toml(value))).collect::<Table>())
        }
        Value::String(text) => toml_edit::value(text),
        other => {
            other.as_i64().map_or_else(|| toml_edit::value(other.to_string()), toml_edit::value)
        }
    }
}
