//! Reports of strategies.

use oddsmith_application::Hint;
use oddsmith_domain::strategy::{Combo, Role, Strategy};
use serde_json::Value;

use crate::files::strategies::to_json;
use crate::report::Report;
use crate::report::model::{Cell, Line, Page, Table, object, row};

/// `50% starters, 30% extenders, 20% hand traps`.
pub(crate) fn ratios(strategy: &Strategy) -> String {
    let shares = Role::ALL.iter().zip(strategy.ratios.get());
    let shares = shares.map(|(role, percent)| format!("{percent}% {}s", role.name()));
    shares.collect::<Vec<_>>().join(", ")
}

/// Strategies, with a line that says what was `done` to them.
pub fn strategies<'a>(done: Option<&str>, all: &[Strategy]) -> Report<'a> {
    let json = object! { "strategies": all.iter().map(to_json).collect::<Value>() };
    Report::new(list_page(done, all), json)
}

fn list_page(done: Option<&str>, all: &[Strategy]) -> Page {
    let mut table = Table::new(&["Code", "Name", "Ratios", "Heaviest combo"]);
    for strategy in all {
        let ratios = strategy.ratios.get().map(|percent| percent.to_string()).join("/");
        let heaviest = strategy.by_weight().first().map(|(_, combo)| combo.to_string());
        row!(table, &strategy.code, &strategy.name, ratios, heaviest.unwrap_or_default());
    }
    let mut page = Page::default();
    page.table(table);
    if let Some(done) = done {
        let noun = if all.len() == 1 { "strategy" } else { "strategies" };
        page.result(format!("{done} {} {noun}.", all.len()));
    }
    page
}

/// A strategy, with its combos drawn as a tree under each parent.
pub fn strategy<'a>(strategy: &Strategy) -> Report<'a> {
    Report::new(strategy_page(strategy), to_json(strategy).into())
}

fn strategy_page(strategy: &Strategy) -> Page {
    let mut page = Page::titled(format!("{} ({})", strategy.name, strategy.code));
    page.text(ratios(strategy));
    page.text(format!("Effects: {}", strategy.effects().join(", ")));
    page.table(combo_trees(strategy));
    if strategy.combos().is_empty() {
        page.note(Line::phrase("No combo yet", Hint::AddFirstCombo(strategy.code.clone())));
    }
    page
}

fn combo_trees(strategy: &Strategy) -> Table {
    // At least 1, so that no bar is 0 over 0.
    let heaviest = strategy.combos().iter().map(|combo| combo.weight).fold(1, u32::max);
    let mut table = Table::new(&["Parent", "", "Child", ">Weight", ""]);
    for siblings in by_parent(strategy) {
        for (place, combo) in siblings.iter().enumerate() {
            let parent = if place == 0 { combo.parent.as_str() } else { "" };
            let bar = Cell::Bar(f64::from(combo.weight) / f64::from(heaviest));
            row!(table, parent, branch(place, siblings.len()), &combo.child, combo.weight, bar);
        }
    }
    table
}

/// The combos of each parent, the heaviest first. Parents are in the order of their heaviest.
fn by_parent(strategy: &Strategy) -> Vec<Vec<&Combo>> {
    let mut groups: Vec<Vec<&Combo>> = Vec::new();
    for (_, combo) in strategy.by_weight() {
        match groups.iter_mut().find(|siblings| siblings[0].parent == combo.parent) {
            Some(siblings) => siblings.push(combo),
            None => groups.push(vec![combo]),
        }
    }
    groups
}

/// The arrow to the child at this place among so many.
fn branch(place: usize, children: usize) -> &'static str {
    if children == 1 {
        "───▶"
    } else if place == 0 {
        "─┬─▶"
    } else if place + 1 < children {
        " ├─▶"
    } else {
        " └─▶"
    }
}
