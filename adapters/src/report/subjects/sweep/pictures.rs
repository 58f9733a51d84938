//! The curves of a sweep of one name, and the heat maps of a sweep of two.

use oddsmith_application::sweep::{Axis, Figure};

use super::swept::Swept;
use super::words::unit;
use crate::number;
use crate::report::model::{Block, Curves, FigureMap, Page, Series, Unit, evenly};

/// The most points of a curve, bars of a chart, and cells along a side of a map. Chosen to be about
/// as many as a screen tells apart.
const MOST_POINTS: usize = 1000;
const MOST_BARS: usize = 100;
const MOST_CELLS_A_SIDE: usize = 500;
/// The most figures that are drawn.
const MOST_DRAWN: usize = 8;

/// Some of the values of an axis, in the order in which a map shows them.
pub(super) struct Side<'a> {
    pub(super) axis: &'a Axis,
    pub(super) places: Vec<usize>,
}

impl<'a> Side<'a> {
    pub(super) fn of(axis: &'a Axis, order: &[usize]) -> Self {
        let kept = evenly(order.len(), MOST_CELLS_A_SIDE);
        Self { axis, places: kept.into_iter().map(|kept| order[kept]).collect() }
    }

    fn whole(axis: &'a Axis) -> Self {
        Self { axis, places: evenly(axis.values.len(), MOST_CELLS_A_SIDE) }
    }

    fn names(&self) -> Vec<String> {
        self.places.iter().map(|&place| self.axis.values[place].clone()).collect()
    }
}

/// Where each value of an axis lies, if they are all numbers on one scale, as 10% and 0.5 are not.
pub(super) fn positions(axis: &Axis) -> Option<Vec<f64>> {
    let position = |value: &String| Some(number::number(value, Some('.')).ok()?.to_f64());
    let all: Vec<f64> = axis.values.iter().map(position).collect::<Option<_>>()?;
    let others_than_0 = axis.values.iter().zip(&all).filter(|(_, at)| **at != 0.0);
    let mut kinds = others_than_0.map(|(value, _)| number::is_percentage(value));
    let first = kinds.next();
    kinds.all(|kind| Some(kind) == first).then_some(all)
}

/// The figures that get a picture. A note tells of any that were chosen and get none.
pub(super) fn pictured<'s>(page: &mut Page, swept: &'s Swept) -> Vec<&'s Figure> {
    if swept.drawn.len() > MOST_DRAWN {
        page.note(format!("The first {MOST_DRAWN} of {} figures are drawn.", swept.drawn.len()));
    }
    let mut figures: Vec<&Figure> = swept.drawn().take(MOST_DRAWN).collect();
    let is_empty =
        |figure: &mut &Figure| (0..swept.axes.count()).all(|at| figure.value(at).is_none());
    for empty in figures.extract_if(.., is_empty) {
        page.note(format!("{} has no value in any variant, so it is not drawn.", empty.name));
    }
    figures
}

pub(super) fn add_curves(page: &mut Page, swept: &Swept, axis: &Axis) {
    let figures = pictured(page, swept);
    add_curves_of(page, figures, axis, "", Figure::value);
}

/// One chart for the figures that are chances, and one for the rest. `value` is given a place on
/// the axis, and `remark` follows what a title says is drawn.
pub(super) fn add_curves_of(
    page: &mut Page,
    mut figures: Vec<&Figure>,
    axis: &Axis,
    remark: &str,
    value: impl Fn(&Figure, usize) -> Option<f64>,
) {
    while let Some(unit_of_chart) = figures.first().map(|first| unit(first)) {
        let alike: Vec<_> = figures.extract_if(.., |of| unit(of) == unit_of_chart).collect();
        let what = match (alike.as_slice(), unit_of_chart) {
            ([only], _) => &only.title,
            (_, Unit::Chance) => "Chances",
            (_, Unit::Amount) => "Figures",
        };
        let names: Vec<String> = alike.iter().map(|figure| figure.title.clone()).collect();
        let value = |curve: usize, place| value(alike[curve], place);
        page.add(curves(&format!("{what}{remark}"), unit_of_chart, axis, &names, value));
    }
}

/// `value` is given the place of a curve among the `names`, and a place on the axis.
pub(super) fn curves(
    what: &str,
    unit: Unit,
    axis: &Axis,
    names: &[String],
    value: impl Fn(usize, usize) -> Option<f64>,
) -> Block {
    let positions = positions(axis);
    let mut order: Vec<usize> = (0..axis.values.len()).collect();
    if let Some(positions) = &positions {
        order.sort_by(|&one, &other| positions[one].total_cmp(&positions[other]));
    }
    let most = if positions.is_some() { MOST_POINTS } else { MOST_BARS };
    let points: Vec<usize> = evenly(order.len(), most).into_iter().map(|at| order[at]).collect();

    let series = |(curve, name): (usize, &String)| Series {
        name: name.clone(),
        figures: points.iter().map(|&point| value(curve, point)).collect(),
    };
    Block::Curves(Curves {
        title: format!("{what}, by {}", axis.name),
        across: axis.name.clone(),
        labels: points.iter().map(|&point| axis.values[point].clone()).collect(),
        positions: positions.as_ref().map(|all| points.iter().map(|&at| all[at]).collect()),
        unit,
        series: names.iter().enumerate().map(series).collect(),
    })
}

pub(super) fn add_maps(page: &mut Page, figures: &[&Figure], down: &Axis, across: &Axis) {
    let sides = [Side::whole(down), Side::whole(across)];
    for figure in figures {
        let value = |row: usize, column| figure.value(row * across.values.len() + column);
        page.add(map(&figure.title, unit(figure), &sides, value));
    }
}

/// `value` is given the places of a row and of a column on their axes.
pub(super) fn map(
    what: &str,
    unit: Unit,
    [down, across]: &[Side<'_>; 2],
    value: impl Fn(usize, usize) -> Option<f64>,
) -> Block {
    let value = &value;
    let row = |&row: &usize| across.places.iter().map(move |&column| value(row, column));
    Block::Map(FigureMap {
        title: format!("{what}, with {} down and {} across", down.axis.name, across.axis.name),
        down: down.axis.name.clone(),
        across: across.axis.name.clone(),
        rows: down.names(),
        columns: across.names(),
        unit,
        figures: down.places.iter().flat_map(row).collect(),
    })
}
