//! Distributions as a chart, which is read as "exactly", "at least" or "at most".

use super::bins::{body, uncertain};
use crate::report::model::{Chart, ChartColumn, ChartView};

/// The most distributions of one chart, which is as many as its lines have looks.
pub(super) const MOST_OVERLAID: usize = 8;
/// The most points of an overlaid distribution. Chosen by trial.
const MOST_POINTS: u64 = 120;

/// A value, or a range of them.
pub(super) struct Bin {
    pub(super) label: String,
    /// Its least and its greatest value, if values have an order.
    pub(super) ends: Option<[String; 2]>,
    /// One for each distribution, unless it has no outcome here.
    pub(super) chances: Vec<Option<f64>>,
}

/// What a chart has to know of a distribution besides its bins.
pub(super) struct Shape<'a> {
    pub(super) name: &'a str,
    /// Whether it has a least value, and a greatest, that every run reaches.
    pub(super) is_bounded: [bool; 2],
}

/// `words` tells a chance.
pub(super) fn of_bins(
    title: &str,
    shapes: &[Shape<'_>],
    bins: &[Bin],
    words: fn(f64) -> String,
) -> Chart {
    let view = |name, event: &dyn Fn(&Bin) -> [String; 2], chance: &dyn Fn(usize, usize) -> f64| {
        let column = |(place, bin)| {
            let chances = (0..shapes.len()).map(|of| chance(place, of));
            let [label, event] = event(bin);
            ChartColumn { label, event, chances: chances.map(|p| (p, words(p))).collect() }
        };
        ChartView { name, columns: bins.iter().enumerate().map(column).collect() }
    };
    let exactly = |place: usize, of: usize| bins[place].chances[of].unwrap_or(0.0);
    let mut views = vec![view("Exactly", &|bin| [bin.label.clone(), bin.label.clone()], &exactly)];
    if bins.iter().all(|bin| bin.ends.is_some()) {
        let event = |bin: &Bin, end: usize, way: &str| {
            let value = bin.ends.as_ref().map_or("", |ends| &ends[end]);
            [value.to_owned(), format!("{value} or {way}")]
        };
        views.push(view("At least", &|bin| event(bin, 0, "more"), &|place, of| {
            let [has_least, has_greatest] = shapes[of].is_bounded;
            tail(&bins[place..], &bins[..place], of, [has_greatest, has_least])
        }));
        views.push(view("At most", &|bin| event(bin, 1, "less"), &|place, of| {
            tail(&bins[..=place], &bins[place + 1..], of, shapes[of].is_bounded)
        }));
    }
    let names = shapes.iter().map(|shape| shape.name.to_owned()).collect();
    Chart { title: title.to_owned(), names, views }
}

/// The chance of the bins at one end. It is 0 or 1 only if that is certain, which takes a bound on
/// that end, or on the other.
fn tail(bins: &[Bin], others: &[Bin], of: usize, [ends, others_end]: [bool; 2]) -> f64 {
    let is_empty = |bins: &[Bin]| bins.iter().all(|bin| bin.chances[of].is_none());
    if others_end && is_empty(others) {
        1.0
    } else if ends && is_empty(bins) {
        0.0
    } else {
        uncertain(bins.iter().filter_map(|bin| bin.chances[of]).sum()).max(f64::MIN_POSITIVE)
    }
}

/// Several distributions of whole numbers over the same equal ranges. The first and the last range
/// also hold the thin ends beyond them. `read` gives the value and the chance of an outcome.
pub(super) fn overlaid<T>(
    title: &str,
    all: Vec<(Shape<'_>, &[T])>,
    read: impl Fn(&T) -> (i64, f64),
    words: fn(f64) -> String,
) -> Chart {
    let (shapes, all): (Vec<_>, Vec<_>) = all.into_iter().take(MOST_OVERLAID).unzip();
    let value = |outcome: &T| read(outcome).0;
    let bodies = || all.iter().map(|outcomes| body(outcomes, |outcome| read(outcome).1));
    let low = bodies().filter_map(<[T]>::first).map(value).min().unwrap_or(0);
    let high = bodies().filter_map(<[T]>::last).map(value).max().unwrap_or(0);
    let width = high.abs_diff(low) / MOST_POINTS + 1;
    let last = high.abs_diff(low) / width;

    let bin = |place: u64| {
        let from = low.saturating_add_unsigned(place * width);
        let to = from.saturating_add_unsigned(width - 1).min(high);
        let [least, greatest] =
            [if place == 0 { i64::MIN } else { from }, if place == last { i64::MAX } else { to }];
        let parts = all.iter().map(|outcomes| {
            let start = outcomes.partition_point(|outcome| value(outcome) < least);
            &outcomes[start..outcomes.partition_point(|outcome| value(outcome) <= greatest)]
        });
        let from = parts.clone().filter_map(<[T]>::first).map(value).fold(from, i64::min);
        let to = parts.clone().filter_map(<[T]>::last).map(value).fold(to, i64::max);
        let chance = |part: &[T]| match part {
            [] => None,
            [only] => Some(read(only).1),
            _ => Some(uncertain(part.iter().map(|outcome| read(outcome).1).sum())),
        };
        Bin {
            label: if from == to { from.to_string() } else { format!("{from} to {to}") },
            ends: Some([from.to_string(), to.to_string()]),
            chances: parts.map(chance).collect(),
        }
    };
    of_bins(title, &shapes, &(0..=last).map(bin).collect::<Vec<_>>(), words)
}

#[cfg(test)]
mod tests {
    use super::super::words::percent;
    use super::{Shape, overlaid};

    #[test]
    fn two_dice_are_read_in_three_ways_over_the_same_values() {
        let d2 = [(1, 0.5), (2, 0.5)];
        let d4_plus_1 = [2, 3, 4, 5].map(|value| (value, 0.25));
        let shape = |name| Shape { name, is_bounded: [true; 2] };
        let both = vec![(shape("d2"), &d2[..]), (shape("d4+1"), &d4_plus_1[..])];
        let chart = overlaid("Both", both, |&outcome| outcome, percent);
        let read = |view: usize, of: usize| -> Vec<f64> {
            chart.views[view].columns.iter().map(|column| column.chances[of].0).collect()
        };
        assert_eq!(read(0, 1), [0.0, 0.25, 0.25, 0.25, 0.25]);
        assert_eq!(read(1, 0), [1.0, 0.5, 0.0, 0.0, 0.0]);
        assert_eq!(read(1, 1), [1.0, 1.0, 0.75, 0.5, 0.25]);
        assert_eq!(read(2, 0), [0.5, 1.0, 1.0, 1.0, 1.0]);
        assert_eq!(read(2, 1), [0.0, 0.25, 0.5, 0.75, 1.0]);
        assert_eq!(chart.views[1].columns[2].event, "3 or more");
    }

    #[test]
    fn the_widest_range_of_values_is_drawn_whole() {
        let ends = [(i64::MIN, 0.5), (i64::MAX, 0.5)];
        let shape = Shape { name: "ends", is_bounded: [true; 2] };
        let chart = overlaid("Wide", vec![(shape, &ends[..])], |&outcome| outcome, percent);
        let total: f64 = chart.views[0].columns.iter().map(|column| column.chances[0].0).sum();
        assert_eq!(total, 1.0);
    }
}
