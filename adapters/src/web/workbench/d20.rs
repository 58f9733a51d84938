//! The controls of d20 rolls, each beside the function that reads it.

use maud::{Markup, html};
use oddsmith_application::character::{Profile, Switches};
use oddsmith_application::{Error, Result};
use oddsmith_domain::character::{OFF_HAND, SwitchLine};

use super::rows::Rows;
use super::tool::Tool;
use crate::arguments::{DAMAGE_TYPES, split_origin};
use crate::files::CharacterFile;
use crate::number;
use crate::web::controls::{Options, fold, in_words, or_none, with_chosen};
use crate::web::fields::Fields;

const MODIFIERS: Rows<2> = Rows { key: "mod", columns: ["amount", "from"] };
pub(super) const DAMAGE: Rows<2> = damage_rows("damage");
pub(super) const FIRST_HIT: Rows<2> = damage_rows("first-hit");
pub(super) const ON_CRITICAL: Rows<2> = damage_rows("on-critical");
const EDGES: [(&str, &str); 2] = [("advantage", "Advantage"), ("disadvantage", "Disadvantage")];
pub(super) const DEFENSES: [(&str, &str); 3] =
    [("resists", "Resists"), ("vulnerable", "Vulnerable to"), ("immune", "Immune to")];
/// What a report gives as the source of an edge that was only ticked.
const UNNAMED_SOURCE: &str = "circumstances";

const fn damage_rows(key: &'static str) -> Rows<2> {
    Rows { key, columns: ["dice", "type"] }
}

pub(super) fn adopt(fields: &mut Fields) -> Result<()> {
    for key in ["use"].into_iter().chain(DEFENSES.map(|(key, _)| key)) {
        fields.set_all(key, fields.names(key));
    }
    for (key, _) in EDGES {
        // "no" answers the question, and is not the name of a source.
        let is_no =
            |text: &str| number::flag(text) == Ok(false) || text.eq_ignore_ascii_case("none");
        fields.pairs.retain(|(name, value)| name != key || !is_no(value.trim()));
    }
    MODIFIERS.adopt(fields, ';', |text| {
        let (origin, amount) = split_origin(text);
        [amount, origin.unwrap_or_default()]
    })?;
    [DAMAGE, FIRST_HIT, ON_CRITICAL]
        .iter()
        .try_for_each(|it| it.adopt(fields, ';', |dice| [dice, ""]))
}

impl Fields {
    /// The modifiers, and a tick each for advantage and disadvantage.
    pub(super) fn d20_controls(&self) -> Markup {
        html! {
            (MODIFIERS.controls(self, "Modifiers", |[amount, from]| html! {
                (self.input(&amount, "Number or dice", "such as 1d4")) (self.input(&from, "From", "optional"))
            }))
            @for (key, label) in EDGES {
                @let source = self.get(key).unwrap_or(UNNAMED_SOURCE);
                label.tick {
                    input type="checkbox" name=(key) value=(source) checked[self.has(key)];
                    (label) @if source != UNNAMED_SOURCE { " (" (source) ")" }
                }
            }
        }
    }

    pub(super) fn modifiers(&self) -> Result<Vec<String>> {
        let read = |[amount, from]: [&str; 2]| match (amount, from) {
            ("", _) => {
                Err(Error::invalid(format!("give {from} a number or dice")).in_request("mod"))
            }
            (_, "") => Ok(amount.to_owned()),
            _ => Ok(format!("{from}={amount}")),
        };
        MODIFIERS.filled(self)?.into_iter().map(read).collect()
    }

    /// The sources of advantage, and those of disadvantage.
    pub(super) fn edges(&self) -> [Vec<String>; 2] {
        EDGES.map(|(key, _)| self.list(key, &[';']))
    }

    pub(super) fn damage_controls(&self, rows: Rows<2>, legend: &str, example: &str) -> Markup {
        let (types, example) = (or_none("No type", damage_types()), &format!("such as {example}"));
        rows.controls(self, legend, |[dice, kind]| {
            html! { (self.input(&dice, "Dice", example)) (self.select(&kind, "Type", &types)) }
        })
    }

    pub(super) fn damage(&self, rows: Rows<2>) -> Result<Vec<String>> {
        let read =
            |[dice, kind]: [&str; 2]| match dice {
                "" => Err(Error::invalid(format!("give the dice of the {kind} damage"))
                    .in_request(rows.key)),
                _ => Ok(format!("{dice} {kind}").trim_end().to_owned()),
            };
        rows.filled(self)?.into_iter().map(read).collect()
    }

    pub(super) fn defenses_controls(&self) -> Markup {
        let mut types = damage_types();
        types.push(("all".to_owned(), "All".to_owned()));
        html! {
            @for (key, label) in DEFENSES {
                @let types = with_chosen(types.clone(), self.all(key));
                (fold(label, self.has(key), self.ticks(key, "Types of damage", &types)))
            }
        }
    }

    /// A control for each feature that any of these characters may switch on.
    pub(super) fn switch_controls(&self, heroes: &[Profile]) -> Markup {
        let mut lines: Vec<&SwitchLine> = Vec::new();
        for line in heroes.iter().flat_map(|hero| &hero.sheet.switches) {
            if lines.iter().all(|known| known.switch != line.switch) {
                lines.push(line);
            }
        }
        let castings = heroes.iter().filter_map(|hero| hero.sheet.casting.as_ref());
        let levels = castings.filter_map(|it| it.slots.iter().rposition(|&slots| slots > 0));
        let top_level = levels.max().map_or(1, |place| place + 1);

        let mut unshown = self.all("use");
        let mut ticks: Options = Vec::new();
        let mut menus = Vec::new();
        for line in lines {
            if !line.spends_slot {
                ticks.push((line.switch.clone(), line.name.clone()));
                continue;
            }
            let is_its = |typed: &mut String| Switches::is_use_of(typed, &line.switch);
            let mut uses: Vec<String> = unshown.extract_if(.., is_its).collect();
            if line.is_repeatable || uses.is_empty() {
                uses.push(String::new());
            }
            menus.extend(uses.into_iter().map(|chosen| slot_menu(line, top_level, chosen)));
        }
        if heroes.iter().any(|hero| hero.sheet.weapons.len() > 1) {
            ticks.push((OFF_HAND.to_owned(), "A second weapon in the off hand".to_owned()));
        }
        let ticks = with_chosen(ticks, unshown);
        html! {
            @if !ticks.is_empty() { (self.ticks("use", "Switches", &ticks)) }
            @for menu in menus { (menu) }
        }
    }
}

fn damage_types() -> Options {
    DAMAGE_TYPES.iter().map(|&kind| (kind.to_owned(), in_words(kind))).collect()
}

/// One use of a feature that spends a spell slot.
fn slot_menu(line: &SwitchLine, top_level: usize, chosen: String) -> Markup {
    let slot =
        |level| (format!("{}={level}", line.switch), format!("With a slot of level {level}"));
    let only = Fields { pairs: vec![("use".to_owned(), chosen)], uploads: Vec::new() };
    only.select("use", &line.name, &or_none("Not used", (1..=top_level).map(slot).collect()))
}

impl Tool<'_> {
    /// The character in this field, unless there is none or it has a fault, which asking will tell.
    pub(super) fn hero(&self, key: &str) -> Option<Profile> {
        let file = CharacterFile::parse(self.fields.pasted(key, "toml")?.decode().ok()?).ok()?;
        file.profile(&self.content.compendium().ok()?).ok()
    }

    /// The character in a field, which can be unticked, or else the ways to give one.
    pub(super) fn character_controls(&self, key: &str, label: &str) -> Markup {
        let text = self.fields.raw(key).unwrap_or_default();
        let Some(Profile { choices, classes, .. }) = self.hero(key) else {
            let pasted = self.fields.area(key, "A character's file", 5, "");
            return html! {
                div.wide.controls id={ "without-" (key) } {
                    (self.file_controls(key, label))
                    (fold("Or paste it", self.fields.has(key), pasted))
                }
            };
        };
        html! {
            label.tick.wide id={ "with-" (key) } {
                input type="checkbox" name=(key) value=(text) checked;
                strong { (choices.name) }
                @for (place, line) in classes.iter().enumerate() {
                    @if place > 0 { " and " } (line.class.name) " " (line.level)
                }
            }
        }
    }

    /// Whether a character has come with this request, who is to replace an example's numbers.
    pub(super) fn gets_a_character(&self) -> bool {
        let asked = &self.visit.fields;
        let saved = asked.pairs.iter().map(|(key, _)| key).filter(|key| key.ends_with("-saved"));
        let uploaded = asked.uploads.iter().map(|upload| &upload.field);
        saved.chain(uploaded).any(|key| key.starts_with("character"))
    }
}

/// Empties the rows that are still those of a page's example, which are no part of a character.
pub(super) fn drop_example(fields: &mut Fields, example: &[(&str, &str)]) -> Result<()> {
    let mut untouched = Fields::default().or_example(example);
    adopt(&mut untouched)?;
    for rows in [MODIFIERS, DAMAGE] {
        if rows.filled(fields)? == rows.filled(&untouched)? {
            let prefix = format!("{}.", rows.key);
            fields.pairs.retain(|(key, _)| !key.starts_with(&prefix));
        }
    }
    Ok(())
}
