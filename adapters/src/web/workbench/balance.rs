//! The heat map of uploaded tables.

use std::collections::HashSet;

use maud::{Markup, html};
use oddsmith_application::{Error, Result, names};
use oddsmith_domain::damage::{Rule, Slot, Stats};

use super::gear::{self, Gear};
use super::page::Page;
use super::rule;
use super::tables::{self, Preview};
use super::tool::Tool;
use crate::content::{Kind, table_of};
use crate::report::Search;
use crate::web::controls::{Options, fold, group, in_words, options, or_none, plain};
use crate::web::fields::Fields;
use crate::web::visit::Reply;
use crate::workbench::{Balance, Matrix};

pub(super) const PAGE: Page = Page { path: "/balance", example: &[], rolls: false, prepare, draw };

const LAYOUTS: &[(&str, &str)] =
    &[("", "A row for each pair"), ("hits", "A matrix of hits"), ("damage", "A matrix of damage")];
const SEARCH: [&str; 3] = ["find-weapon", "find-armor", "outliers"];

/// One of the two tables.
struct Side {
    key: &'static str,
    title: &'static str,
    kind: Kind,
    /// The slots whose statistics its rows may have.
    slots: [Slot; 2],
    example: &'static str,
}

const SIDES: [Side; 2] = [
    Side {
        key: "weapons",
        title: "Weapons",
        kind: Kind::Weapons,
        slots: [Slot::Weapon, Slot::Attacker],
        example: "name,power\nDagger,20",
    },
    Side {
        key: "armors",
        title: "Armours",
        kind: Kind::Armors,
        slots: [Slot::Armor, Slot::Shield],
        example: "name,resistance\nHide,10",
    },
];

/// What was given for one side.
struct Given {
    /// The key and the label of each thing that a column may hold, if a table was given.
    keys: Options,
    /// Those of a workbook.
    sheets: Vec<String>,
    preview: Option<Preview>,
}

fn prepare(tool: &mut Tool<'_>) -> Result<()> {
    rule::adopt(&mut tool.fields);
    gear::adopt(&mut tool.fields, "attacker");
    // The choice of a sheet goes with its workbook, when that is unticked.
    for Side { key, .. } in &SIDES {
        if tool.upload(key).is_none() {
            tool.fields.remove(&format!("{key}-sheet"));
        }
    }
    tables::adopt(&mut tool.fields)?;
    gear::refuse_commas(&tool.fields, &["attacker"])
}

impl Side {
    fn given(&self, tool: &Tool<'_>, gear: &Gear) -> Given {
        let statistics = self.slots.iter().flat_map(|&slot| gear.rule.used_statistics(slot));
        let mut keys: Options =
            statistics.map(|it| (it.name.clone(), in_words(&it.name))).collect();
        keys.truncate(tables::MOST_KEYS / SIDES.len() - 2);
        keys.push(match self.kind {
            Kind::Weapons => ("interval".to_owned(), gear.interval_label()),
            _ => ("hp".to_owned(), "Their own HP".to_owned()),
        });

        let book = tool.file(self.key, "csv").ok().flatten().and_then(|file| file.book().ok());
        let sheets = book.iter().filter(|book| book.is_workbook()).flat_map(|book| book.tables());
        let chosen = tool.fields.under("column.");
        let expected = keys.iter().map(|(key, _)| key.as_str()).chain(["name"]);
        let expected: Vec<&str> =
            expected.chain(chosen.iter().map(|&(_, header)| header)).collect();
        let table = book.as_ref().and_then(|book| table_of(book, self.kind).ok());
        let preview = table.and_then(|table| Preview::of(table, &expected));
        keys.retain(|_| book.is_some());
        Given { sheets: sheets.map(|sheet| sheet.table_name()).collect(), preview, keys }
    }

    fn controls(&self, tool: &Tool<'_>, given: &Given) -> Markup {
        let (fields, key) = (&tool.fields, self.key);
        let sheet = format!("{key}-sheet");
        let headers = tables::headers(&given.preview);
        let controls = html! {
            (tool.file_controls(key, "A CSV file or a workbook; the built-in ones without it"))
            @if !given.sheets.is_empty() || fields.has(&sheet) {
                (fields.select(&sheet, "Sheet", &or_none("Found by its name", plain(&given.sheets))))
            }
            @if tool.upload(key).is_none() || fields.has(key) {
                (fields.folded("Or paste them", &[key], fields.area(key, self.title, 3, self.example)))
            }
            @for (key, label) in &given.keys {
                (fields.column_menu(key, label, &headers))
            }
        };
        group(self.title, controls)
    }
}

fn draw(tool: &Tool<'_>) -> Result<Reply> {
    let (fields, gear) = (&tool.fields, Gear::of(tool)?);
    let given = SIDES.each_ref().map(|side| side.given(tool, &gear));
    let previews = || given.iter().filter_map(|given| given.preview.as_ref());
    let headers = tables::headers(previews());
    let mapped = given.iter().flat_map(|given| &given.keys);
    let mut drawn: Vec<&str> = mapped.map(|(key, _)| key.as_str()).collect();
    let has_table = !drawn.is_empty();
    drawn.extend(has_table.then_some("name"));

    let search = html! {
        (fields.input(SEARCH[0], "Weapons called", "any"))
        (fields.input(SEARCH[1], "Armours called", "any"))
        (fields.tick(SEARCH[2], "Only the outliers"))
    };
    let attacker = html! {
        (fields.leftover("attacker", "Other statistics"))
        (gear.statistics(fields, "attacker", &[Slot::Attacker], Some(&Stats::new()), &[]))
    };
    let more = html! {
        (group("Attacker's statistics", attacker))
        (fields.target_control("target"))
        (fields.figure("top", "Best and worst", "all"))
        (fields.select("matrix", "A saved table has", &options(LAYOUTS)))
    };
    let has_more = gear::described(fields, "attacker").is_some()
        || ["target", "top", "matrix"].iter().any(|key| fields.has(key));
    let baseline = html! {
        (tool.file_controls("baseline", "The JSON file of an earlier heat map"))
        (fields.area("baseline", "or pasted", 3, ""))
        (fields.input("tolerance", "Tolerance", "0%"))
    };
    let has_baseline =
        tool.upload("baseline").is_some() || fields.has("baseline") || fields.has("tolerance");
    let controls = html! {
        (tool.rule_controls()?)
        (fields.figure("hp", "HP", &Balance::HP.to_string()))
        @for (side, given) in SIDES.iter().zip(&given) { (side.controls(tool, given)) }
        @if has_table { (fields.column_menu("name", "The column of names", &headers)) }
        (fields.other_column_menus(&drawn, &headers))
        @if has_table || fields.has("group") {
            (fields.header_control("group", "Group by", "Nothing", &headers))
        }
        @if has_table || fields.has_filters() { (fields.filter_controls(&headers)) }
        (fields.tick("skip", "Skip bad rows"))
        (group("Find in the heat map", search))
        (fold("More options", has_more, more))
        (fold("What has moved since a baseline", has_baseline, baseline))
    };
    let (columns, unused) = columns(fields, &gear.rule);
    let asked = request(tool, columns);
    let results = html! {
        @if !unused.is_empty() {
            p.remarks { "Not used, as this rule has no such statistic: " (unused.join(", ")) }
        }
        (tables::previews(previews()))
        @if let Ok(asked) = &asked { (for_paper(asked, &gear.rule)) }
        (tool.or_alert(asked.and_then(|asked| tool.panel("balance", &asked))))
    };
    tool.reply(tool.live_form(controls, "Draw the heat map"), Ok(results))
}

/// Each `KEY=HEADER` that the rule reads, and those that were chosen under another rule.
fn columns(fields: &Fields, rule: &Rule) -> (Vec<String>, Vec<String>) {
    let slots = [Slot::Weapon, Slot::Attacker, Slot::Armor, Slot::Shield, Slot::Rune];
    let statistics = slots.iter().flat_map(|&slot| rule.statistics(slot));
    let known =
        statistics.map(|it| it.name_in_formula()).chain(["name", "interval", "hp"].map(Into::into));
    let known: HashSet<String> = known.map(|key| names::bare_key(&key)).collect();
    let is_read = |column: &String| {
        column.split_once('=').is_none_or(|(key, _)| known.contains(&names::bare_key(key)))
    };
    fields.columns().into_iter().partition(is_read)
}

/// What a printed page has to say of the controls that it leaves out.
fn for_paper(asked: &Balance, rule: &Rule) -> Markup {
    let files = [&asked.weapons, &asked.armors]
        .map(|file| file.as_ref().map_or("built in", |it| it.name()));
    let lines = [
        ("Tables", files.join(", ")),
        ("Rule", rule.text().unwrap_or("Standard").trim().to_owned()),
        ("Columns", asked.columns.join(", ")),
        ("Only rows where", asked.filters.join(", ")),
        ("Attacker", asked.attacker.clone().unwrap_or_default()),
    ];
    html! {
        dl.glossary.printed {
            @for (label, text) in lines { @if !text.is_empty() { dt { (label) } dd { (text) } } }
        }
    }
}

fn request(tool: &Tool<'_>, columns: Vec<String>) -> Result<Balance> {
    let fields = &tool.fields;
    let matrix = match fields.get("matrix") {
        None => None,
        Some("hits") => Some(Matrix::Hits),
        Some("damage") => Some(Matrix::Damage),
        Some(other) => {
            return Err(Error::invalid(names::unknown("matrix", other, ["hits", "damage"])));
        }
    };
    let [weapons, armors, outliers] = SEARCH.map(|key| fields.text(key).to_owned());
    Ok(Balance {
        weapons: tool.file("weapons", "csv")?,
        armors: tool.file("armors", "csv")?,
        hp: fields.number("hp")?,
        attacker: gear::described(fields, "attacker"),
        target: fields.owned("target"),
        columns,
        filters: fields.filters()?,
        group_by: fields.owned("group"),
        skip_bad_rows: fields.has("skip"),
        rules: tool.chosen_rule()?,
        table: tool.lookup_tables()?,
        top: None,
        detailed: true,
        detailed_top: fields.number("top")?,
        matrix,
        baseline: tool.file("baseline", "json")?,
        tolerance: fields.owned("tolerance"),
        search: Search { weapons, armors, outliers: !outliers.is_empty() },
    })
}
