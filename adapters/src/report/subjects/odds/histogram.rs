//! One distribution, as a chart and a table.

use oddsmith_application::{Hint, Odds, Outcome};

use super::bins::{Bounds, bins, uncertain_sum};
use super::chart::{Bin, Shape, of_bins};
use super::words::{mean, percent, range};
use crate::report::model::{Block, Cell, Chart, Line, Page, Table, row};

/// A range of outcomes has no fraction to show. So where there are fractions, up to this many
/// outcomes keep a row each. Chosen by trial.
pub(super) const MOST_FRACTION_ROWS: usize = 200;

/// What the table shows after the chances of each row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LastColumn {
    Bar,
    Fraction,
}

pub(crate) fn add_histogram(page: &mut Page, title: &str, odds: &Odds) {
    page.heading(title);
    let spread = odds.spread;
    page.text(format!("Mean {}, standard deviation {spread:.2}, {}", mean(odds), range(odds)));
    page.add(Block::Chart(chart(title, odds)));

    let last_column = last_column(&odds.outcomes);
    let rows = match last_column {
        LastColumn::Bar => bins(odds),
        LastColumn::Fraction => odds.outcomes.chunks(1).collect(),
    };
    page.table(table(odds, &rows, last_column));

    if rows.len() < odds.outcomes.len() {
        let grouped = format!("{} outcomes are grouped here", odds.outcomes.len());
        page.note(Line::sentence(grouped, Hint::ListOutcomes));
    }
    if last_column == LastColumn::Fraction && odds.cut_off > 0.0 {
        page.note(format!(
            "The tail is cut, so a fraction may fall short by up to {:.0e}.",
            odds.cut_off
        ));
    }
}

/// A distribution as a chart.
pub(crate) fn chart(title: &str, odds: &Odds) -> Chart {
    let bins = bins(odds);
    let bin = |bin: &&[Outcome]| {
        let bounds = Bounds::of(bin);
        Bin {
            label: bounds.label(),
            ends: Some([bounds.low.to_string(), bounds.high.to_string()]),
            chances: vec![Some(if bins.len() == 1 { 1.0 } else { uncertain_sum(bin) })],
        }
    };
    of_bins(title, &[shape(title, odds)], &bins.iter().map(bin).collect::<Vec<_>>(), percent)
}

pub(super) fn shape<'a>(name: &'a str, odds: &Odds) -> Shape<'a> {
    Shape { name, is_bounded: [odds.min.is_some(), odds.max.is_some()] }
}

fn last_column(outcomes: &[Outcome]) -> LastColumn {
    let shows_fractions = outcomes.len() <= MOST_FRACTION_ROWS
        && outcomes.iter().any(|outcome| outcome.chance.fraction.is_some());
    if shows_fractions { LastColumn::Fraction } else { LastColumn::Bar }
}

fn table(odds: &Odds, bins: &[&[Outcome]], last_column: LastColumn) -> Table {
    let last_title = match last_column {
        LastColumn::Bar => "",
        LastColumn::Fraction => "Fraction",
    };
    let mut table = Table::new(&[">Value", ">Chance", ">At least", last_title]);
    let highest = bins.iter().map(|bin| uncertain_sum(bin)).fold(0.0, f64::max);
    let one_certain_bin = bins.len() == 1 && odds.cut_off == 0.0;

    // The outcomes of the present bin and of all those after it.
    let mut rest = odds.outcomes.as_slice();
    for (place, bin) in bins.iter().enumerate() {
        let bounds = Bounds {
            open_below: place == 0 && odds.min.is_none(),
            open_above: place + 1 == bins.len() && odds.max.is_none(),
            ..Bounds::of(bin)
        };
        let chance = if one_certain_bin { 1.0 } else { uncertain_sum(bin) };
        let at_least = if odds.min == Some(bounds.low) { 1.0 } else { uncertain_sum(rest) };
        let last_cell = match (last_column, &bin[0].chance.fraction) {
            (LastColumn::Fraction, Some(fraction)) => Cell::from(fraction),
            _ => Cell::Bar(chance / highest),
        };
        row!(table, bounds.label(), percent(chance), percent(at_least), last_cell);
        rest = &rest[bin.len()..];
    }
    table
}
