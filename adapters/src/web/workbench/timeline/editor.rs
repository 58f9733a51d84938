//! A scenario's targets, sources and grants as controls.
//!
//! The scenario's text is the page's state. The controls are drawn from it, and what is changed in
//! them is written back into it, so its comments and its other keys stay.

use maud::{Markup, html};
use oddsmith_application::{Result, names};
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, Value};

use super::keys::{Control, Key, Menu, SCENARIO_KEYS, SECTIONS, Section};
use crate::content::{ImmunityRules, Kind};
use crate::web::controls::{
    Options, entries, hidden, in_words, options, or_none, plain, with_chosen,
};
use crate::web::fields::Fields;
use crate::web::workbench::gear::{self, Gear};
use crate::web::workbench::kept::digest_of;
use crate::web::workbench::tool::Tool;

pub(super) const SCENARIO: &str = "scenario";
/// The digest of the text that the controls were drawn from.
pub(super) const DRAWN: &str = "drawn";
/// The start of the key of each control: `edit.ticks`, `edit.source.1.cooldown`.
const EDIT: &str = "edit.";
/// With more entries, the controls would be more fields than a request may have.
const MOST_ENTRIES: usize = 14;
/// So many entries take far less. It bounds the ticks that their lists can ask for.
const LONGEST_TEXT: usize = 8 << 10;

/// A scenario that controls can edit.
pub(super) struct Scenario(DocumentMut);

fn prefix(section: &Section, place: usize) -> String {
    format!("{EDIT}{}.{}.", section.name, place + 1)
}

/// Writes what was done in the controls into the text, unless that has been changed itself.
pub(super) fn apply(fields: &mut Fields) -> Result<()> {
    let drawn = fields.take(DRAWN);
    // A box that has been emptied is not sent, and is still the scenario.
    if drawn.is_some() && fields.raw(SCENARIO).is_none() {
        fields.push(SCENARIO, "");
    }
    let is_as_drawn = drawn == Some(digest_of(fields.text(SCENARIO).as_bytes()));
    let gear = SECTIONS.iter().flat_map(|section| {
        let keys = section.keys.iter().filter(|key| matches!(key.control, Control::Gear(_)));
        keys.flat_map(|key| (0..MOST_ENTRIES).map(|place| prefix(section, place) + key.name))
    });
    let checked = gear.into_iter().try_for_each(|key| gear::refuse_commas(fields, &[&key]));
    let [added, removed] = ["add", "remove"].map(|key| fields.take(key));
    if let Some(mut scenario) = Scenario::of(fields).filter(|_| is_as_drawn && checked.is_ok()) {
        write_keys(&mut scenario.0, SCENARIO_KEYS, fields, EDIT);
        for section in &SECTIONS {
            scenario.edit(section, fields, removed.as_deref());
            if added.as_deref() == Some(section.name) {
                scenario.add(section);
            }
        }
        fields.set(SCENARIO, scenario.0.to_string());
    }
    fields.pairs.retain(|(key, _)| !key.starts_with(EDIT));
    checked
}

/// Says which text the form was drawn from.
pub(super) fn drawn_from(fields: &Fields) -> Markup {
    hidden(DRAWN, digest_of(fields.text(SCENARIO).as_bytes()))
}

impl Scenario {
    /// One in JSON, with a mistake in its TOML, or of very many parts is edited only as text.
    pub(super) fn of(fields: &Fields) -> Option<Self> {
        let scenario =
            Self(fields.raw(SCENARIO).filter(|it| it.len() <= LONGEST_TEXT)?.parse().ok()?);
        let is_plain =
            |(key, item): (&str, &Item)| match SECTIONS.iter().any(|it| is_same(it.name, key)) {
                true => item.is_array_of_tables(),
                false => item.is_value(),
            };
        let count: usize = SECTIONS.iter().map(|section| scenario.entries(section).len()).sum();
        (scenario.0.iter().all(is_plain) && count <= MOST_ENTRIES).then_some(scenario)
    }

    fn entries(&self, section: &Section) -> Vec<&Table> {
        let list = self.0.get(&spelling(&self.0, section.name)).and_then(Item::as_array_of_tables);
        list.into_iter().flatten().collect()
    }

    fn edit(&mut self, section: &Section, fields: &Fields, removed: Option<&str>) {
        let key = spelling(&self.0, section.name);
        let Some(list) = self.0.get_mut(&key).and_then(Item::as_array_of_tables_mut) else {
            return;
        };
        for (place, entry) in list.iter_mut().enumerate() {
            write_keys(entry, section.keys, fields, &prefix(section, place));
            write_keys(entry, section.of_projectiles, fields, &prefix(section, place));
        }
        let is_removed = |(place, entry)| removed == Some(&identity(section, place, entry));
        let gone = list.iter().enumerate().position(is_removed);
        if let Some(place) = gone {
            list.remove(place);
        }
    }

    fn add(&mut self, section: &Section) {
        let mut entry = Table::new();
        if section.keys[0].name == "name" {
            let taken: Vec<String> =
                self.entries(section).iter().map(|it| text(it, "name")).collect();
            let name = (1..).map(|number| format!("{} {number}", section.name));
            entry["name"] =
                name.into_iter().find(|it| !taken.contains(it)).unwrap_or_default().into();
        }
        section.blank.iter().for_each(|(key, value)| entry[key] = scalar(value, true).into());
        let key = spelling(&self.0, section.name);
        let list = self.0.entry(&key).or_insert(ArrayOfTables::new().into());
        list.as_array_of_tables_mut().into_iter().for_each(|list| list.push(entry.clone()));
    }

    /// What a comparison may vary, as `SOURCE.KEY`.
    pub(super) fn variables(&self) -> Options {
        let [_, sources, _] = &SECTIONS;
        let mut all = Options::new();
        for name in self.entries(sources).into_iter().map(|source| text(source, "name")) {
            let keys = sources.keys.iter().chain(sources.of_projectiles);
            let keys =
                keys.filter(|key| key.name != "name" && !matches!(key.control, Control::Ticks(_)));
            all.extend(
                keys.map(|key| (format!("{name}.{}", key.name), format!("{name}: {}", key.label))),
            );
        }
        all
    }

    pub(super) fn controls(&self, tool: &Tool<'_>) -> Result<Markup> {
        let form = Form {
            gear: Gear::of(tool)?,
            rules: tool.content.immunity()?,
            groups: tool.menu(Kind::Groups)?,
            targets: plain(
                self.entries(&SECTIONS[0]).into_iter().map(|target| text(target, "name")),
            ),
        };
        Ok(html! {
            @for key in SCENARIO_KEYS { (form.control(&self.0, key, EDIT)) }
            @for section in &SECTIONS {
                fieldset.wide.group id={ (section.name) "s" } {
                    legend { (section.title) }
                    @for (place, entry) in self.entries(section).into_iter().enumerate() {
                        (form.entry(section, place, entry))
                    }
                    button.quiet name="add" value=(section.name) { "Add a " (section.name) }
                }
            }
        })
    }
}

/// What a button calls the entry that it removes, which is no other's once that is gone.
fn identity(section: &Section, place: usize, entry: &Table) -> String {
    format!("{} {} {}", section.name, place + 1, text(entry, "name").trim()).trim_end().to_owned()
}

fn is_same(one: &str, other: &str) -> bool {
    names::bare_key(one) == names::bare_key(other)
}

/// A key as the table spells it, if it has it.
fn spelling(table: &Table, key: &str) -> String {
    let own = table.iter().map(|(own, _)| own).find(|own| is_same(own, key));
    // A source may say `target` for `targets`.
    let singular = || (key == "targets" && table.contains_key("target")).then_some("target");
    own.or_else(singular).unwrap_or(key).to_owned()
}

/// The values under a key as text: one, or those of a list.
fn texts(table: &Table, key: &str) -> Vec<String> {
    let shown = |value: &Value| match value.as_str() {
        Some(text) => text.to_owned(),
        None => value.clone().decorated("", "").to_string(),
    };
    match table.get(&spelling(table, key)).and_then(Item::as_value) {
        Some(Value::Array(values)) => values.iter().map(shown).collect(),
        value => value.into_iter().map(shown).collect(),
    }
}

fn text(table: &Table, key: &str) -> String {
    texts(table, key).join("; ")
}

/// A number stays text unless it reads back as it was typed, which leaves the box as it is.
fn scalar(text: &str, may_be_a_number: bool) -> Value {
    let number = text.parse::<i64>().ok().filter(|it| may_be_a_number && it.to_string() == text);
    number.map_or(text.into(), Value::from)
}

/// The fields that show one key of a table.
fn fields_of(table: &Table, key: &Key, field: &str) -> Fields {
    let mut fields = Fields::default();
    match key.control {
        Control::Ticks(_) => {
            texts(table, key.name).into_iter().for_each(|it| fields.push(field, it))
        }
        _ => fields.push(field, text(table, key.name)),
    }
    if matches!(key.control, Control::Gear(_)) {
        gear::adopt(&mut fields, field);
    }
    fields
}

/// What the fields give a key.
fn given(fields: &Fields, key: &Key, field: &str) -> Vec<String> {
    match key.control {
        Control::Gear(_) => gear::described(fields, field).into_iter().collect(),
        _ => fields.all(field).into_iter().filter(|value| !value.trim().is_empty()).collect(),
    }
}

/// Writes the keys whose controls have been changed, and leaves the others as the text has them.
fn write_keys(table: &mut Table, keys: &[Key], fields: &Fields, prefix: &str) {
    for key in keys {
        let field = format!("{prefix}{}", key.name);
        let (new, old) =
            (given(fields, key, &field), given(&fields_of(table, key, &field), key, &field));
        let sorted = |values: &[String]| {
            let mut parts: Vec<String> =
                values.iter().flat_map(|it| it.split(',')).map(Into::into).collect();
            parts.sort();
            parts
        };
        // Controls come in an order of their own, and that of a source's targets matters.
        let is_listed = matches!(key.control, Control::Ticks(_) | Control::Gear(_));
        if new == old || (is_listed && sorted(&new) == sorted(&old)) {
            continue;
        }
        let spelt = spelling(table, key.name);
        let mut value = match (&new[..], key.control) {
            ([], _) => {
                table.remove(&spelt);
                continue;
            }
            (_, Control::Ticks(_)) => new.iter().collect::<Array>().into(),
            ([first, ..], control) => scalar(first, control == Control::Number),
        };
        if let Some(old) = table.get(&spelt).and_then(Item::as_value) {
            value.decor_mut().clone_from(old.decor());
        }
        table[spelt.as_str()] = value.into();
    }
}

/// What the controls offer.
struct Form {
    gear: Gear,
    rules: ImmunityRules,
    groups: Options,
    targets: Options,
}

impl Form {
    fn entry(&self, section: &Section, place: usize, entry: &Table) -> Markup {
        let prefix = prefix(section, place);
        let is_projectile = names::key(&text(entry, "kind")) == "projectile";
        let has = |key: &&Key| is_projectile || !texts(entry, key.name).is_empty();
        let name = Some(text(entry, "name")).filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| format!("{} {}", in_words(section.name), place + 1));
        // One that was just added still has the name that it was given.
        let is_new = !entry.contains_key("name") || text(entry, "name").starts_with(section.name);
        let is_open = is_new || (section.name == "source" && place == 0);
        html! {
            details.entry id={ (section.name) "-" (place + 1) } open[is_open] {
                summary { (name) " " span.note { (text(entry, "kind")) } }
                div.controls {
                    @for key in section.keys.iter().chain(section.of_projectiles.iter().filter(has)) {
                        (self.control(entry, key, &prefix))
                    }
                    button.danger name="remove" value=(identity(section, place, entry)) {
                        "Remove " (name)
                    }
                }
            }
        }
    }

    fn control(&self, table: &Table, key: &Key, prefix: &str) -> Markup {
        let field = format!("{prefix}{}", key.name);
        let fields = fields_of(table, key, &field);
        let control = match key.control {
            Control::Text | Control::Number => fields.input(&field, key.label, key.usual),
            Control::Menu(menu) => {
                let none = if key.usual.is_empty() { "Choose…" } else { key.usual };
                fields.select(&field, key.label, &or_none(none, self.options(menu)))
            }
            Control::Ticks(menu) => fields.ticks(
                &field,
                key.label,
                &with_chosen(self.options(menu), fields.all(&field)),
            ),
            Control::Gear(slot) => return self.gear.controls(&fields, &field, key.label, slot),
        };
        let is_wide = matches!(key.control, Control::Ticks(_)) || key.meaning.len() > 60;
        html! {
            div.explained.wide[is_wide] id={ "of-" (field) } {
                (control)
                @if !key.meaning.is_empty() { small { (key.meaning) } }
            }
        }
    }

    fn options(&self, menu: Menu) -> Options {
        let in_words =
            |ids: Options| ids.into_iter().map(|(id, _)| (id.clone(), in_words(&id))).collect();
        match menu {
            Menu::Fixed(all) => options(all),
            Menu::Accessories => {
                let profiles = self.rules.profiles().iter();
                in_words(with_chosen(Vec::new(), profiles.flat_map(|(_, it)| &it.accessories)))
            }
            Menu::Causes => entries(self.rules.causes()),
            Menu::Groups => self.groups.clone(),
            Menu::SourceKinds => in_words(entries(self.rules.kinds())),
            Menu::Targets => self.targets.clone(),
        }
    }
}
