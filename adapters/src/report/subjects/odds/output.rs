//! One output of a script as a chart and a table. Unlike a total of dice it may be a fraction, a
//! label or a list, it may be sampled, and the script may never give it.

use oddsmith_application::Hint;
use oddsmith_application::script::{OutputChances, Sampling, ScriptOdds, ValueChance};

use super::chart::{self, Bin, MOST_OVERLAID, Shape};
use super::histogram::MOST_FRACTION_ROWS;
use super::rows::{self, Row};
use super::words::{TOO_LONG_A_FRACTION, mean_with_fraction, percent, range_between};
use crate::report::model::{Block, Cell, Chart, Column, Line, Page, Table};

pub(crate) fn add_output(page: &mut Page, output: &OutputChances, odds: &ScriptOdds) {
    page.heading(&output.name);
    if output.outcomes.is_empty() {
        return page.text("No run gives it a value.");
    }
    if let Some(summary) = summary(output, odds) {
        page.text(summary);
    }
    let grouped = rows::grouped(output);
    page.add(Block::Chart(chart(output, &grouped, odds)));

    let has_fractions = output.outcomes.iter().any(|outcome| outcome.chance.fraction.is_some());
    let shows_fractions = has_fractions && output.outcomes.len() <= MOST_FRACTION_ROWS;
    let rows = if shows_fractions { rows::each(output) } else { grouped };
    page.table(table(output, odds, &rows, shows_fractions));

    if rows.len() < output.outcomes.len() {
        let without = if has_fractions { ", without their fractions" } else { "" };
        let grouped = format!("{} outcomes are grouped here{without}", output.outcomes.len());
        page.note(Line::sentence(grouped, Hint::ListOutcomes));
    }
    if has_fractions {
        note_missing_fractions(page, output);
    }
}

/// Says why a fraction that was asked for is not there, or not exact.
fn note_missing_fractions(page: &mut Page, output: &OutputChances) {
    if output.cut_off > 0.0 {
        let most = output.cut_off;
        let of_mean = if output.mean.is_some() { ", and the mean has no exact one" } else { "" };
        page.note(format!(
            "The tail is cut, so a fraction may fall short by up to {most:.0e}{of_mean}."
        ));
    }
    if output.mean_fraction.as_ref().is_some_and(|mean| mean.len() >= TOO_LONG_A_FRACTION) {
        page.note(Line::sentence("The mean's fraction is too long to show", Hint::ShowInFull));
    }
}

/// A share of the runs of a sample, which never passes for a certainty as "100%" does.
pub(crate) fn share(p: f64) -> String {
    if p > 0.9999 { format!("{:.2}%", p * 100.0) } else { percent(p) }
}

fn figure(p: f64, sampling: Option<Sampling>) -> String {
    if sampling.is_some() { share(p) } else { percent(p) }
}

fn summary(output: &OutputChances, odds: &ScriptOdds) -> Option<String> {
    if !output.is_numeric() || odds.never_ends.is_some() {
        return None;
    }
    let mut range = range_between(output.min, output.max, output.cut_off);
    let Some(figure) = output.mean else {
        return Some(format!("No mean or standard deviation is known, {range}"));
    };
    let mut mean = mean_with_fraction(figure, output.mean_fraction.as_deref());
    if let Some(sampling) = odds.sampling {
        range += " in these runs";
        if let Some(error) = sampling.mean_error(output) {
            // Enough decimals to show two digits of the error.
            let decimals =
                if error > 0.0 { (1.0 - error.log10().floor()).clamp(2.0, 9.0) } else { 2.0 };
            mean = format!("{figure:.places$} ± {error:.places$}", places = decimals as usize);
        }
    }
    let spread = output.spread.map_or("unknown".to_owned(), |spread| format!("{spread:.2}"));
    Some(format!("Mean {mean}, standard deviation {spread}, {range}"))
}

fn shape<'a>(output: &'a OutputChances, odds: &ScriptOdds) -> Shape<'a> {
    let is_bounded = [output.min, output.max].map(|end| end.is_some() && odds.never_ends.is_none());
    Shape { name: &output.name, is_bounded }
}

fn words(odds: &ScriptOdds) -> fn(f64) -> String {
    if odds.sampling.is_some() { share } else { percent }
}

fn chart(output: &OutputChances, rows: &[Row<'_>], odds: &ScriptOdds) -> Chart {
    let bin = |row: &Row<'_>| Bin {
        label: row.label.clone(),
        ends: row.ends.filter(|_| output.is_numeric()).map(|ends| ends.map(|end| end.to_string())),
        chances: vec![Some(row.p)],
    };
    let bins: Vec<Bin> = rows.iter().map(bin).collect();
    chart::of_bins(&output.name, &[shape(output, odds)], &bins, words(odds))
}

/// Adds one chart of the outputs that are whole numbers, if there are a few. One that only says yes
/// or no would flatten the others.
pub(crate) fn add_overlay(page: &mut Page, odds: &ScriptOdds) {
    let whole = |outcome: &ValueChance| outcome.value.number()?.whole();
    let is_a_count = |output: &&OutputChances| {
        output.outcomes.len() > 2 && output.outcomes.iter().all(|it| whole(it).is_some())
    };
    let counts = odds.outputs.iter().filter(is_a_count);
    let all: Vec<_> = counts.map(|output| (shape(output, odds), &output.outcomes[..])).collect();
    if (2..=MOST_OVERLAID).contains(&all.len()) {
        let read = |outcome: &ValueChance| (whole(outcome).unwrap_or(0), outcome.chance.p);
        page.add(Block::Chart(chart::overlaid("The outputs together", all, read, words(odds))));
    }
}

fn table(
    output: &OutputChances,
    odds: &ScriptOdds,
    rows: &[Row<'_>],
    shows_fractions: bool,
) -> Table {
    let value = if output.is_numeric() { ">Value" } else { "Value" };
    let mut table = Table::new(&[value, ">Chance"]);
    table.columns.extend(odds.sampling.map(|_| Column::of_figures("±")));
    table.columns.extend(output.is_numeric().then(|| Column::of_figures("At least")));
    table.columns.push(Column::of_text(if shows_fractions { "Fraction" } else { "" }));

    let highest = rows.iter().map(|row| row.p).fold(0.0, f64::max);
    let always_reaches_least = output.min.is_some() && odds.never_ends.is_none();
    for (place, row) in rows.iter().enumerate() {
        let mut cells = vec![Cell::from(&row.label), Cell::from(figure(row.p, odds.sampling))];
        if let Some(sampling) = odds.sampling {
            cells.push(Cell::from(percent_points(sampling.error(row.p))));
        }
        if output.is_numeric() {
            let from_here =
                rows[place..].iter().map(|row| row.p).sum::<f64>().min(1f64.next_down());
            let at_least = if place == 0 && always_reaches_least { 1.0 } else { from_here };
            cells.push(Cell::from(figure(at_least, odds.sampling)));
        }
        cells.push(match row.fraction.filter(|_| shows_fractions) {
            Some(fraction) => Cell::from(fraction),
            None => Cell::Bar(row.p / highest),
        });
        table.rows.push(cells);
    }
    table
}

fn percent_points(error: f64) -> String {
    let points = error * 100.0;
    if points > 0.0 && points < 0.005 { "<0.01".to_owned() } else { format!("{points:.2}") }
}
