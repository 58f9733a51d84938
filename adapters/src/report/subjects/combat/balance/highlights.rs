//! The pairs that a full report shows closely, with their break points and their distributions.

use oddsmith_application::combat::{Grid, Highlight};

use crate::report::model::{Block, Chart, Page, Table, row};
use crate::report::subjects::{fractions, odds};

pub(super) fn add_highlights(page: &mut Page, grid: &Grid, highlights: &[Highlight]) {
    if highlights.is_empty() {
        return;
    }
    page.heading("Break points");
    page.note(format!(
        "The hits that kill {:.0}% of the time, \
         and how far the weapon can move before that changes.",
        Highlight::CHANCE * 100.0
    ));
    page.table(break_points(grid, highlights));
    page.heading("Distributions of hits to kill");
    page.add(Block::Gallery(highlights.iter().map(|highlight| chart(grid, highlight)).collect()));
}

fn break_points(grid: &Grid, highlights: &[Highlight]) -> Table {
    let mut table =
        Table::new(&["Weapon", "Armor", ">Hits", "Statistic", ">Now", ">The same from"]);
    for highlight in highlights {
        let (weapon, armor) = names(grid, highlight);
        let (statistic, value) = &highlight.statistic;
        let same_hits = match highlight.band {
            // No value is high enough to take fewer hits than one.
            Some((low, high)) if highlight.usual == 1 && low != high => format!("{low} up"),
            Some(band) => fractions::span(band),
            None => String::new(),
        };
        row!(table, weapon, armor, highlight.usual, statistic, value, same_hits);
    }
    table
}

fn chart(grid: &Grid, highlight: &Highlight) -> Chart {
    let (weapon, armor) = names(grid, highlight);
    odds::chart(&format!("{weapon} against {armor}"), &highlight.hits)
}

/// The names of the weapon and of the armour.
fn names<'a>(grid: &'a Grid, highlight: &Highlight) -> (&'a str, &'a str) {
    let (weapon, armor) = highlight.pair;
    let (armor, _) = &grid.armors()[armor];
    (&grid.weapons()[weapon].name, &armor.name)
}
