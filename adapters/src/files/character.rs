//! A character's file: the player's choices, in TOML or JSON.

use std::path::Path;

use oddsmith_application::character::{Choices, Compendium, Profile, build_sheet, find_ability};
use oddsmith_application::{Error, Hint, Problem, Result};
use oddsmith_domain::character::{Ability, Method, Scores};
use serde_json::{Map, Value, json};
use toml_edit::{Array, DocumentMut, Item, Table};

use super::document::Node;
use super::fields::{Field, Origin};
use super::{TextFile, write_whole};

/// The newest version of the format.
const FORMAT: u32 = 2;
/// The keys that it adds. A file without any is written as version 1, which any release opens.
const KEYS_OF_FORMAT_2: [&str; 3] = ["multiclass", "subclasses", "feats"];
/// Far above any score or level. The rules have their own limits, with messages that explain them.
const LARGEST_FIGURE: u32 = 1000;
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
        let choices = Origin::file(&file.name).read(&root, None, read_choices)?;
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
        if let Some(notes) = earlier.and_then(|earlier| earlier.root.get("notes")) {
            members.insert("notes".to_owned(), notes.node.to_json());
        }
        if has_extension(path, "json") || (was_json && !has_extension(path, "toml")) {
            format!("{:#}\n", Value::Object(members))
        } else {
            updated_toml(members, earlier.filter(|_| !was_json))
        }
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn read_choices(fields: &Field<'_>) -> Option<Choices> {
    fields.version("character", FORMAT)?;
    fields.allow(&[&KEYS[..], &KEYS_OF_FORMAT_2].concat())?;
    let scores = fields.require("scores").and_then(|scores| read_scores(&scores));
    let name = fields.required_text("name");
    let species = fields.required_text("species");
    let class = fields.required_text("class");
    let mut choices = Choices::new(name?, species?, class?, scores?);
    choices.background = fields.optional_text("background").map(str::to_owned);
    choices.level = fields.optional_whole("level", 0..=LARGEST_FIGURE).unwrap_or(1);
    let method =
        fields.get("method").and_then(|method| method.choice("method", Method::ALL, Method::id));
    choices.method = method.unwrap_or(Method::Given);
    choices.increases = fields.each("increases", |ability| ability.parse(find_ability));
    let texts = |key| fields.each(key, |item| item.text().map(str::to_owned));
    choices.skills = texts("skills");
    choices.expertise = texts("expertise");
    choices.options = texts("options");
    choices.equipment = texts("equipment");
    choices.subclasses = texts("subclasses");
    choices.feats = texts("feats");
    choices.multiclass = fields.members("multiclass", |class, level| {
        Some((class.to_owned(), level.whole(0..=LARGEST_FIGURE)?))
    });
    Some(choices)
}

fn read_scores(fields: &Field<'_>) -> Option<Scores> {
    let abilities: Vec<&str> = Ability::ALL.iter().map(|ability| ability.id()).collect();
    fields.allow(&abilities)?;
    let scores: Vec<_> = abilities
        .iter()
        .filter_map(|ability| fields.required_whole(ability, 0..=LARGEST_FIGURE))
        .collect();
    scores.try_into().ok().map(Scores::new)
}

/// The keys and values of the file. The scores come last, because TOML writes them as a table.
fn members(choices: &Choices) -> Map<String, Value> {
    let scores = Ability::ALL.iter().map(|&ability| (ability.id(), choices.scores[ability]));
    let all = json!({
        "format": FORMAT,
        "name": choices.name,
        "species": choices.species,
        "class": choices.class,
        "background": choices.background,
        "level": choices.level,
        "method": choices.method.id(),
        "increases": choices.increases.iter().map(|ability| ability.id()).collect::<Value>(),
        "skills": choices.skills,
        "expertise": choices.expertise,
        "options": choices.options,
        "equipment": choices.equipment,
        "subclasses": choices.subclasses,
        "feats": choices.feats,
        "multiclass": choices.multiclass.iter().cloned().collect::<Value>(),
        "scores": scores.collect::<Value>(),
    });
    let mut members = all.as_object().cloned().unwrap_or_default();
    let is_empty = |value: &Value| *value == json!([]) || *value == json!({});
    members.retain(|key, value| {
        !(value.is_null() || KEYS_OF_FORMAT_2.contains(&key.as_str()) && is_empty(value))
    });
    if !KEYS_OF_FORMAT_2.iter().any(|&key| members.contains_key(key)) {
        members["format"] = json!(1);
    }
    members
}

/// The earlier document, with only the values that differ written anew.
fn updated_toml(members: Map<String, Value>, earlier: Option<&CharacterFile>) -> String {
    let mut document: DocumentMut =
        earlier.and_then(|earlier| earlier.file.text.parse().ok()).unwrap_or_default();
    let optional = KEYS_OF_FORMAT_2.into_iter().chain(["background"]);
    for key in optional.filter(|&key| !members.contains_key(key)) {
        if let Some(old) = earlier.and_then(|earlier| earlier.root.get(key)) {
            document.remove(&old.written);
        }
    }
    for (key, value) in members {
        match earlier.and_then(|earlier| earlier.root.get(&key)) {
            Some(old) if old.node.to_json() == value => {}
            // The file may spell the key in its own way.
            Some(old) => update_item(&mut document[&*old.written], &value),
            None => update_item(&mut document[key.as_str()], &value),
        }
    }
    document.to_string()
}

/// Gives `item` a new value, and keeps the comments around it.
fn update_item(item: &mut Item, value: &Value) {
    if let (Some(array), Value::Array(wanted)) = (item.as_array_mut(), value) {
        update_array(array, wanted);
        return;
    }
    let mut replacement = to_toml(value);
    if let (Some(new), Some(old)) = (replacement.as_value_mut(), item.as_value()) {
        new.decor_mut().clone_from(old.decor());
    }
    *item = replacement;
}

/// Makes `array` hold `wanted`. The items that stay in their order keep their comments.
fn update_array(array: &mut Array, wanted: &[Value]) {
    array.retain(|old| wanted.iter().any(|new| new.as_str() == old.as_str()));
    let in_order =
        array.iter().zip(wanted).take_while(|(old, new)| old.as_str() == new.as_str()).count();
    while array.len() > in_order {
        array.remove(in_order);
    }
    array.extend(to_toml_values(&wanted[in_order..]));
}

fn to_toml(value: &Value) -> Item {
    match value {
        Value::Array(items) => toml_edit::value(to_toml_values(items).collect::<Array>()),
        Value::Object(members) => {
            Item::Table(members.iter().map(|(key, value)| (key, to_toml(value))).collect::<Table>())
        }
        Value::String(text) => toml_edit::value(text),
        other => match other.as_i64() {
            Some(integer) => toml_edit::value(integer),
            None => toml_edit::value(other.to_string()),
        },
    }
}

fn to_toml_values(items: &[Value]) -> impl Iterator<Item = toml_edit::Value> {
    items.iter().filter_map(|item| to_toml(item).into_value().ok())
}
