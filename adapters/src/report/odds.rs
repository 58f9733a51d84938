//! Probabilities and distributions, the same way in every report.

use oddsmith_application::{Chance, Hint, Odds, Outcome};
use serde_json::Value;

use super::charts::Columns;
use super::json::{Json, object};
use super::line::Line;
use super::page::{Block, Cell, Page, Table, row};
use super::sheet::Sheet;

/// More outcomes than this are drawn in ranges.
const MOST_ROWS: usize = 45;
/// With fractions, rows are worth more than a short chart.
const MOST_FRACTION_ROWS: usize = 200;
/// In a long distribution, each end that holds less than this is one row.
const THIN_END: f64 = 0.0001;

/// "0%" and "100%" only when certain.
pub(super) fn percent(p: f64) -> String {
    match p {
        0.0 => "0%".to_owned(),
        1.0 => "100%".to_owned(),
        ..0.0001 => "<0.01%".to_owned(),
        _ if p > 0.9999 => ">99.99%".to_owned(),
        _ => format!("{:.2}%", p * 100.0),
    }
}

/// A percentage, and its fraction if there is one.
pub(super) fn chance(chance: &Chance) -> String {
    match &chance.fraction {
        Some(fraction) => format!("{} ({fraction})", percent(chance.p)),
        None => percent(chance.p),
    }
}

/// `p`, and `fraction` if there is one.
pub(super) fn chance_json<'a>(chance: &Chance) -> Json<'a> {
    let mut json = object! { "p": chance.p };
    if let Some(fraction) = &chance.fraction {
        json.insert("fraction", fraction.as_str());
    }
    json
}

pub(super) fn json(odds: &Odds) -> Json<'_> {
    let outcome = |Outcome { value, chance, .. }: &Outcome| {
        let mut json = object! { "value": *value };
        json.extend(chance_json(chance));
        json
    };
    let mut json = object! {
        "min": odds.min, "max": odds.max, "mean": odds.mean, "std_dev": odds.spread, "cut_off": odds.cut_off,
    };
    if let Some(fraction) = &odds.mean_fraction {
        json.insert("mean_fraction", fraction.as_str());
    }
    json.insert("outcomes", Json::list(move || odds.outcomes.iter().map(outcome)));
    json
}

/// One row for each outcome of each named distribution.
pub(super) fn sheet<'a>(distributions: Vec<(&'a str, &'a Odds)>) -> Sheet<'a> {
    Sheet::new(["distribution", "value", "p", "fraction"], move || {
        distributions.clone().into_iter().flat_map(|(name, odds)| {
            odds.outcomes.iter().map(move |Outcome { value, chance, .. }| {
                vec![
                    name.into(),
                    (*value).into(),
                    chance.p.into(),
                    Value::from(chance.fraction.clone()),
                ]
            })
        })
    })
}

fn mean(odds: &Odds) -> String {
    // A symmetric distribution's mean may come out a hair below 0.
    let mean = if odds.mean.abs() < 1e-9 { 0.0 } else { odds.mean };
    match odds.mean_fraction.as_ref().filter(|fraction| fraction.len() < 60) {
        Some(fraction) => format!("{mean:.2} ({fraction})"),
        None => format!("{mean:.2}"),
    }
}

pub(super) fn range(odds: &Odds) -> String {
    match (odds.min, odds.max) {
        (Some(min), Some(max)) if min == max => format!("always {min}"),
        (Some(min), Some(max)) => format!("{min} to {max}"),
        (Some(min), None) => format!("{min} or more"),
        (None, Some(max)) => format!("{max} or less"),
        (None, None) => "no least or greatest".to_owned(),
    }
}

/// A sum of probabilities, kept off 0 and 1 unless it is certain.
pub(super) fn sum_of(outcomes: &[Outcome], certain: bool) -> f64 {
    let sum: f64 = outcomes.iter().map(|outcome| outcome.chance.p).sum();
    if certain { 1.0 } else { sum.min(1f64.next_down()).abs() }
}

/// A distribution as a chart.
pub(super) fn columns(title: &str, odds: &Odds, small: bool) -> Columns {
    let bins = bins(&odds.outcomes, odds.cut_off > 0.0);
    let bar = |bin: &&[Outcome]| {
        (
            bin_label(bin[0].value, bin[bin.len() - 1].value, false, false),
            sum_of(bin, bins.len() == 1),
        )
    };
    Columns { title: title.to_owned(), bars: bins.iter().map(bar).collect(), small }
}

pub(super) fn histogram(page: &mut Page, title: &str, odds: &Odds) {
    page.heading(title);
    page.text(format!(
        "Mean {}, standard deviation {:.2}, {}",
        mean(odds),
        odds.spread,
        range(odds)
    ));

    page.blocks.push(Block::Columns(columns(title, odds, false)));
    let all = odds.outcomes.as_slice();
    let fractions =
        all.len() <= MOST_FRACTION_ROWS && all.iter().any(|o| o.chance.fraction.is_some());
    let bins = if fractions { all.chunks(1).collect() } else { bins(all, odds.cut_off > 0.0) };
    let highest = bins.iter().map(|bin| sum_of(bin, false)).fold(0.0, f64::max);
    let mut table =
        Table::new(&[">Value", ">Chance", ">At least", if fractions { "Fraction" } else { "" }]);
    let mut start = 0;
    for bin in &bins {
        let (low, high) = (bin[0].value, bin[bin.len() - 1].value);
        let last = start + bin.len() == all.len();
        let label =
            bin_label(low, high, start == 0 && odds.min.is_none(), last && odds.max.is_none());
        let p = sum_of(bin, bins.len() == 1 && odds.cut_off == 0.0);
        let at_least = sum_of(&all[start..], odds.min == Some(low));
        let picture = match &bin[0].chance.fraction {
            Some(fraction) if fractions => Cell::from(fraction),
            _ => Cell::Bar(p / highest),
        };
        row!(table, label, percent(p), percent(at_least), picture);
        start += bin.len();
    }
    page.table(table);
    if bins.len() < all.len() {
        let grouped = format!("{} outcomes are grouped here", all.len());
        page.note(Line::sentence(grouped, Hint::ListOutcomes));
    }
    if fractions && odds.cut_off > 0.0 {
        page.note(format!(
            "The tail is cut, so a fraction may fall short by up to {:.0e}.",
            odds.cut_off
        ));
    }
}

/// Several distributions side by side: their figures, then their chances over common ranges.
pub(super) fn comparison(page: &mut Page, all: &[(&str, &Odds)]) {
    let mut summary = Table::new(&["", ">Mean", ">Standard deviation", "Range"]);
    for (name, odds) in all {
        row!(summary, name, mean(odds), format!("{:.2}", odds.spread), range(odds));
    }
    page.table(summary);

    let mut starts: Vec<i64> = all
        .iter()
        .flat_map(|(_, odds)| bins(&odds.outcomes, odds.cut_off > 0.0))
        .map(|bin| bin[0].value)
        .collect();
    starts.sort_unstable();
    starts.dedup();
    let starts: Vec<i64> =
        starts.iter().copied().step_by(starts.len().div_ceil(MOST_ROWS).max(1)).collect();
    let titles = all.iter().flat_map(|(name, _)| [format!(">{name}"), ">At least".to_owned()]);
    let titles: Vec<String> = [">Value".to_owned()].into_iter().chain(titles).collect();
    let mut table = Table::new(&titles.iter().map(String::as_str).collect::<Vec<_>>());
    for (index, &low) in starts.iter().enumerate() {
        let (mut cells, mut high) = (Vec::new(), low);
        for (_, odds) in all {
            let rest = &odds.outcomes[odds.outcomes.partition_point(|o| o.value < low)..];
            let bin = &rest[..rest
                .partition_point(|o| starts.get(index + 1).is_none_or(|&next| o.value < next))];
            high = bin.last().map_or(high, |last| high.max(last.value));
            let whole = bin.len() == odds.outcomes.len() && odds.cut_off == 0.0;
            let at_least = sum_of(rest, odds.min.is_some_and(|min| min >= low));
            let endless = if odds.max.is_none() { f64::MIN_POSITIVE } else { 0.0 };
            cells.push(if bin.is_empty() { String::new() } else { percent(sum_of(bin, whole)) });
            cells.push(percent(at_least.max(endless)));
        }
        let open_below = index == 0 && all.iter().any(|(_, odds)| odds.min.is_none());
        let open_above =
            index + 1 == starts.len() && all.iter().any(|(_, odds)| odds.max.is_none());
        let label = bin_label(low, high, open_below, open_above);
        table.rows.push([label].into_iter().chain(cells).map(Cell::from).collect());
    }
    page.heading("Chance of each total");
    page.table(table);
}

fn bin_label(low: i64, high: i64, open_below: bool, open_above: bool) -> String {
    match (low == high, open_below, open_above) {
        (true, ..) => low.to_string(),
        (_, true, _) => format!("≤ {high}"),
        (_, _, true) => format!("≥ {low}"),
        _ => format!("{low} to {high}"),
    }
}

/// The rows of a histogram: single outcomes if they are few, else thin ends and equal ranges.
fn bins(all: &[Outcome], endless: bool) -> Vec<&[Outcome]> {
    if all.len() <= MOST_ROWS && !endless {
        return all.chunks(1).collect();
    }
    let thin = |outcomes: &mut dyn Iterator<Item = &Outcome>| {
        let mut held = 0.0;
        outcomes
            .take_while(|outcome| {
                held += outcome.chance.p;
                held < THIN_END
            })
            .count()
    };
    let (low, rest) = all.split_at(thin(&mut all.iter()));
    let (body, high) = rest.split_at(rest.len() - thin(&mut rest.iter().rev()));
    let mut bins = vec![low];
    match body {
        [first, .., last] if body.len() > MOST_ROWS => {
            let width = last.value.abs_diff(first.value) / 30 + 1;
            let bin = |outcome: &Outcome| outcome.value.abs_diff(first.value) / width;
            bins.extend(body.chunk_by(|a, b| bin(a) == bin(b)));
        }
        _ => bins.extend(body.chunks(1)),
    }
    bins.push(high);
    bins.retain(|bin| !bin.is_empty());
    bins
}

#[cfg(test)]
mod tests {
    use super::percent;

    #[test]
    fn only_what_is_certain_shows_as_all_or_nothing() {
        let shown = [0.0, 1e-300, 0.5, 4095.0 / 4096.0, 0.99996, 1.0].map(percent);
        assert_eq!(shown, ["0%", "<0.01%", "50.00%", "99.98%", ">99.99%", "100%"]);
    }
}
