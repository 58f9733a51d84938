//! The rows in which the outcomes of a script's output are shown.
//!
//! Many numbers are grouped into ranges, as those of dice are. Labels and lists have no ranges, so
//! of many of those only the likeliest keep a row.

use oddsmith_application::script::{OutputChances, ValueChance};
use oddsmith_domain::Fraction;

use super::bins::{MOST_SINGLE_OUTCOMES, bins_of, fine_range, whole_range};
use crate::report::subjects::values;

/// One outcome, or several.
pub(super) struct Row<'a> {
    pub(super) label: String,
    /// Its least and its greatest value, if they are numbers.
    pub(super) ends: Option<[Fraction; 2]>,
    /// A sum is kept below 1, as only a single outcome knows whether it is certain.
    pub(super) p: f64,
    /// That of a single outcome.
    pub(super) fraction: Option<&'a str>,
}

/// A row for each outcome.
pub(super) fn each(output: &OutputChances) -> Vec<Row<'_>> {
    output.outcomes.iter().map(single).collect()
}

/// Few enough rows to read.
pub(super) fn grouped(output: &OutputChances) -> Vec<Row<'_>> {
    if output.is_numeric() { ranges(output) } else { likeliest(&output.outcomes) }
}

fn single(outcome: &ValueChance) -> Row<'_> {
    let ValueChance { value, chance, .. } = outcome;
    let ends = value.number().map(|number| [number; 2]);
    Row { label: values::text(value), ends, p: chance.p, fraction: chance.fraction.as_deref() }
}

fn several<'a>(label: String, outcomes: impl IntoIterator<Item = &'a ValueChance>) -> Row<'a> {
    let sum: f64 = outcomes.into_iter().map(|outcome| outcome.chance.p).sum();
    Row { label, ends: None, p: sum.min(1f64.next_down()), fraction: None }
}

fn ranges(output: &OutputChances) -> Vec<Row<'_>> {
    let number = |outcome: &ValueChance| outcome.value.number().unwrap_or(Fraction::ZERO);
    let are_whole = output.outcomes.iter().all(|outcome| number(outcome).whole().is_some());
    let range_of = |ends: [&ValueChance; 2], outcome: &ValueChance| match are_whole {
        true => whole_range(ends.map(|end| number(end).floor()), number(outcome).floor()),
        false => fine_range(ends.map(|end| number(end).to_f64()), number(outcome).to_f64()),
    };
    let bins =
        bins_of(&output.outcomes, output.cut_off > 0.0, |outcome| outcome.chance.p, range_of);

    let mut rows = Vec::new();
    for (place, &bin) in bins.iter().enumerate() {
        let [first, .., last] = bin else {
            rows.extend(bin.iter().map(single));
            continue;
        };
        let (low, high) = (number(first), number(last));
        let label = if place == 0 && output.min.is_none() {
            format!("≤ {high}")
        } else if place + 1 == bins.len() && output.max.is_none() {
            format!("≥ {low}")
        } else {
            format!("{low} to {high}")
        };
        rows.push(Row { ends: Some([low, high]), ..several(label, bin) });
    }
    rows
}

fn likeliest(outcomes: &[ValueChance]) -> Vec<Row<'_>> {
    if outcomes.len() <= MOST_SINGLE_OUTCOMES {
        return outcomes.iter().map(single).collect();
    }
    let mut ranked: Vec<&ValueChance> = outcomes.iter().collect();
    ranked.sort_by(|one, other| other.chance.p.total_cmp(&one.chance.p));
    let others = ranked.split_off(MOST_SINGLE_OUTCOMES - 1);
    let rest = several(format!("{} others", others.len()), others);
    ranked.into_iter().map(single).chain([rest]).collect()
}
