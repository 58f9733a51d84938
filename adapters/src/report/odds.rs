//! Probabilities and distributions, the same way in every report.

use oddsmith_application::{Chance, Odds, Outcome};
use serde_json::Value;

use super::json::{Json, object};
use super::page::{Cell, Page, Table, row};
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

pub(super) fn json(odds: &Odds) -> Json<'_> {
    let outcome = |Outcome { value, chance, .. }: &Outcome| {
        let mut json = object! { "value": *value, "p": chance.p };
        if let Some(fraction) = &chance.fraction {
            json.insert("fraction", fraction.as_str());
        }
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

pub(super) fn histogram(page: &mut Page, title: &str, odds: &Odds) {
    page.heading(title);
    let exact = odds.mean_fraction.as_ref().filter(|fraction| fraction.len() < 60);
    let exact = exact.map_or(String::new(), |fraction| format!(" ({fraction})"));
    page.text(format!(
        "Mean {:.2}{exact}, standard deviation {:.2}, {}",
        odds.mean,
        odds.spread,
        range(odds)
    ));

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
            match (low == high, start == 0 && odds.min.is_none(), last && odds.max.is_none()) {
                (true, ..) => low.to_string(),
                (_, true, _) => format!("≤ {high}"),
                (_, _, true) => format!("≥ {low}"),
                _ => format!("{low} to {high}"),
            };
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
        page.note(format!("{} outcomes are grouped here; --json lists each.", all.len()));
    }
    if fractions && odds.cut_off > 0.0 {
        page.note(format!(
            "The tail is cut, so a fraction may fall short by up to {:.0e}.",
            odds.cut_off
        ));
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
