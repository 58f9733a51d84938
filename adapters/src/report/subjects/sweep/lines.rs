//! Where a few characters are compared over some numbers: a curve for each, in one chart.

use oddsmith_application::sweep::{Axis, Figure};
use oddsmith_application::{Hint, names};

use super::swept::Swept;
use super::{pictures, words};
use crate::report::model::{Cell, Column, Line, Page, Table, evenly};
use crate::report::subjects::odds;

/// With more curves than this, a heat map is easier to read.
const MOST_CURVES: usize = 8;

pub(super) struct Lines<'a> {
    swept: &'a Swept,
    /// The place of the axis whose values each have a curve.
    of: usize,
}

impl<'a> Lines<'a> {
    pub(super) fn of(swept: &'a Swept) -> Option<Self> {
        let (Some(of), [_, _]) = (swept.curved_axis, swept.axes.all()) else { return None };
        let lines = Self { swept, of };
        let are_few = lines.curves().values.len() <= MOST_CURVES;
        (are_few && pictures::positions(lines.numbers()).is_some()).then_some(lines)
    }

    /// Adds a table of at most so many rows and a chart, for each figure.
    pub(super) fn add_to(&self, page: &mut Page, figures: &[&Figure], most_rows: usize) {
        let count = self.numbers().values.len();
        let places = evenly(count, Table::shown_of(count, most_rows));
        for figure in figures {
            page.heading(&figure.title);
            page.table(self.table(figure, &places));
            if places.len() < count {
                let shown = format!("{} of the rows are listed, evenly spaced", places.len());
                page.note(Line::sentence(shown, Hint::ListRows));
            }
            let (unit, names) = (words::unit(figure), &self.curves().values);
            let value = |curve, place| self.value(figure, curve, place);
            page.add(pictures::curves(&figure.title, unit, self.numbers(), names, value));
        }
    }

    fn table(&self, figure: &Figure, places: &[usize]) -> Table {
        let mut table = Table::default();
        let titles = [&self.numbers().name].into_iter().chain(&self.curves().values);
        table.columns.extend(titles.map(|title| Column::of_figures(&names::shortened(title))));
        for &place in places {
            let text = |curve| match self.value(figure, curve, place) {
                None => words::NONE.to_owned(),
                Some(value) if figure.is_chance() => odds::percent(value),
                Some(value) => words::amount(value),
            };
            let texts = (0..self.curves().values.len()).map(text);
            let row = [self.numbers().values[place].clone()].into_iter().chain(texts);
            table.rows.push(row.map(Cell::from).collect());
        }
        table
    }

    fn value(&self, figure: &Figure, curve: usize, place: usize) -> Option<f64> {
        let (row, column) = if self.of == 0 { (curve, place) } else { (place, curve) };
        figure.value(row * self.swept.axes.all()[1].values.len() + column)
    }

    fn curves(&self) -> &'a Axis {
        &self.swept.axes.all()[self.of]
    }

    fn numbers(&self) -> &'a Axis {
        &self.swept.axes.all()[1 - self.of]
    }
}
