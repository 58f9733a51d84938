//! Grouping the outcomes of a distribution into few enough bins to read.
//!
//! A short distribution has a bin for each outcome. In a long one, most of the values often hold
//! next to no probability, and equal ranges over all of them would hide its shape. So each thin
//! end becomes one bin, and only the body between them is cut into equal ranges.

use oddsmith_application::{Odds, Outcome};

/// More outcomes than this are grouped. Chosen by trial.
pub(super) const MOST_SINGLE_OUTCOMES: usize = 45;
/// The most ranges into which a long body is cut. Chosen by trial.
const MOST_RANGES: u64 = 30;
/// A thin end holds less than this, which is too little for a percentage with two decimals.
const THIN_END: f64 = 0.0001;

/// The bins of a distribution, in order. None is empty.
pub(super) fn bins(odds: &Odds) -> Vec<&[Outcome]> {
    let range_of = |[first, last]: [&Outcome; 2], outcome: &Outcome| {
        whole_range([first.value, last.value], outcome.value)
    };
    bins_of(&odds.outcomes, odds.cut_off > 0.0, |outcome| outcome.chance.p, range_of)
}

/// The bins of any ascending outcomes. `range_of` numbers the range that holds an outcome, given
/// the first and the last of the body.
pub(super) fn bins_of<T>(
    all: &[T],
    is_cut: bool,
    p: impl Fn(&T) -> f64,
    range_of: impl Fn([&T; 2], &T) -> u64,
) -> Vec<&[T]> {
    if all.len() <= MOST_SINGLE_OUTCOMES && !is_cut {
        return all.chunks(1).collect();
    }
    let (low_end, rest) = all.split_at(thin_length(all.iter().map(&p)));
    let (body, high_end) = rest.split_at(rest.len() - thin_length(rest.iter().rev().map(&p)));

    let mut bins = vec![low_end];
    match body {
        [first, .., last] if body.len() > MOST_SINGLE_OUTCOMES => {
            let range_of = |outcome: &T| range_of([first, last], outcome);
            bins.extend(body.chunk_by(|before, after| range_of(before) == range_of(after)));
        }
        _ => bins.extend(body.chunks(1)),
    }
    bins.push(high_end);
    bins.retain(|bin| !bin.is_empty());
    bins
}

/// The outcomes between the two thin ends, or all of a few.
pub(super) fn body<T>(all: &[T], p: impl Fn(&T) -> f64) -> &[T] {
    if all.len() <= MOST_SINGLE_OUTCOMES {
        return all;
    }
    let rest = &all[thin_length(all.iter().map(&p))..];
    &rest[..rest.len() - thin_length(rest.iter().rev().map(&p))]
}

/// Which of the equal ranges from `first` to `last` holds a whole number.
pub(super) fn whole_range([first, last]: [i64; 2], value: i64) -> u64 {
    value.abs_diff(first) / (last.abs_diff(first) / MOST_RANGES + 1)
}

/// Which of the equal ranges from `first` to `last` holds any number.
pub(super) fn fine_range([first, last]: [f64; 2], value: f64) -> u64 {
    (((value - first) / (last - first) * MOST_RANGES as f64) as u64).min(MOST_RANGES - 1)
}

/// How many of the first outcomes, which have these probabilities, make a thin end together.
fn thin_length(chances: impl Iterator<Item = f64>) -> usize {
    let mut held = 0.0;
    let mut length = 0;
    for p in chances {
        held += p;
        if held >= THIN_END {
            break;
        }
        length += 1;
    }
    length
}

/// The probability of any of these outcomes, kept below 1.
///
/// Rounding can bring a sum to 1 although another value is possible. So a caller has to tell what
/// is certain from which values are possible, and not from this.
pub(super) fn uncertain_sum(outcomes: &[Outcome]) -> f64 {
    uncertain(outcomes.iter().map(|outcome| outcome.chance.p).sum())
}

/// A sum of probabilities, kept below 1.
pub(super) fn uncertain(sum: f64) -> f64 {
    // The sum of no floats is -0.0.
    sum.min(1f64.next_down()).abs()
}

/// The values that a bin stands for.
pub(super) struct Bounds {
    pub(super) low: i64,
    pub(super) high: i64,
    /// Whether it also stands for an endless tail below `low`.
    pub(super) open_below: bool,
    /// Whether it also stands for an endless tail above `high`.
    pub(super) open_above: bool,
}

impl Bounds {
    /// From the first value of a bin to its last.
    pub(super) fn of(bin: &[Outcome]) -> Self {
        let low = bin[0].value;
        let high = bin[bin.len() - 1].value;
        Self { low, high, open_below: false, open_above: false }
    }

    pub(super) fn label(&self) -> String {
        let Self { low, high, .. } = self;
        if low == high {
            low.to_string()
        } else if self.open_below {
            format!("≤ {high}")
        } else if self.open_above {
            format!("≥ {low}")
        } else {
            format!("{low} to {high}")
        }
    }
}
