//! Several distributions side by side.

use oddsmith_application::{Odds, Outcome};

use super::bins::{Bounds, MOST_SINGLE_OUTCOMES, bins, uncertain_sum};
use super::chart::{MOST_OVERLAID, overlaid};
use super::histogram::shape;
use super::words::{mean, percent, range};
use crate::report::model::{Block, Cell, Column, Page, Table, row};

/// Adds the figures of each named distribution, then their chances over common ranges.
pub(crate) fn add_comparison(page: &mut Page, all: &[(&str, &Odds)]) {
    page.table(summary(all));
    page.heading("Chance of each total");
    if all.len() <= MOST_OVERLAID {
        let each = all.iter().map(|(name, odds)| (shape(name, odds), &odds.outcomes[..]));
        let read = |outcome: &Outcome| (outcome.value, outcome.chance.p);
        page.add(Block::Chart(overlaid("Chance of each total", each.collect(), read, percent)));
    }
    page.table(chances(all));
}

fn summary(all: &[(&str, &Odds)]) -> Table {
    let mut table = Table::new(&["", ">Mean", ">Standard deviation", "Range"]);
    for (name, odds) in all {
        row!(table, name, mean(odds), format!("{:.2}", odds.spread), range(odds));
    }
    table
}

fn chances(all: &[(&str, &Odds)]) -> Table {
    let mut table = Table::new(&[">Value"]);
    for (name, _) in all {
        table.columns.extend([Column::of_figures(name), Column::of_figures("At least")]);
    }
    let endless_below = all.iter().any(|(_, odds)| odds.min.is_none());
    let endless_above = all.iter().any(|(_, odds)| odds.max.is_none());

    let starts = common_starts(all);
    for (place, &low) in starts.iter().enumerate() {
        let next_start = starts.get(place + 1).copied();
        let mut bounds = Bounds {
            low,
            high: low,
            open_below: place == 0 && endless_below,
            open_above: next_start.is_none() && endless_above,
        };
        let mut cells = Vec::new();
        for (_, odds) in all {
            let bin = between(odds, low, next_start);
            if let Some(last) = bin.last() {
                bounds.high = bounds.high.max(last.value);
            }
            cells.push(Cell::from(chance_of(bin, odds)));
            cells.push(Cell::from(percent(at_least(low, odds))));
        }
        cells.insert(0, Cell::from(bounds.label()));
        table.rows.push(cells);
    }
    table
}

/// The value at which each row starts: wherever a bin of any distribution does, thinned out evenly
/// where that makes too many rows.
fn common_starts(all: &[(&str, &Odds)]) -> Vec<i64> {
    let mut starts: Vec<i64> =
        all.iter().flat_map(|(_, odds)| bins(odds)).map(|bin| bin[0].value).collect();
    starts.sort_unstable();
    starts.dedup();
    let keep_one_in = starts.len().div_ceil(MOST_SINGLE_OUTCOMES).max(1);
    starts.into_iter().step_by(keep_one_in).collect()
}

/// The outcomes from `low` to just before `end`, or to the last if there is no end.
fn between(odds: &Odds, low: i64, end: Option<i64>) -> &[Outcome] {
    let place_of = |value: i64| odds.outcomes.partition_point(|outcome| outcome.value < value);
    &odds.outcomes[place_of(low)..end.map_or(odds.outcomes.len(), place_of)]
}

/// The chance of a bin, which is left blank where it has no outcome.
fn chance_of(bin: &[Outcome], odds: &Odds) -> String {
    if bin.is_empty() {
        return String::new();
    }
    let is_certain = bin.len() == odds.outcomes.len() && odds.cut_off == 0.0;
    percent(if is_certain { 1.0 } else { uncertain_sum(bin) })
}

fn at_least(value: i64, odds: &Odds) -> f64 {
    if odds.min.is_some_and(|min| min >= value) {
        return 1.0;
    }
    let listed = uncertain_sum(between(odds, value, None));
    // An endless tail reaches every value, even past the outcomes that are listed.
    if odds.max.is_none() { listed.max(f64::MIN_POSITIVE) } else { listed }
}
