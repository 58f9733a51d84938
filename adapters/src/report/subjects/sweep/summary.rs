//! The parts of a sweep's report, put together.

use oddsmith_application::names::{self, counted};
use oddsmith_application::sweep::Figure;
use oddsmith_application::{Hint, Result};
use serde_json::{Value, json};

use super::lines::Lines;
use super::means::Means;
use super::roster::RosterView;
use super::swept::{Extent, Swept};
use super::{drift, pictures, sheet, words};
use crate::report::Report;
use crate::report::model::{
    Cell, Column, FrozenJson, Json, Line, Page, Scale, Table, evenly, object, problems, row,
};

/// The most rows of the table of variants, in a summary and in a full report. Chosen by trial, as
/// are the most figures that have a column in each.
const SUMMARY_SIZE: (usize, usize) = (50, 6);
const FULL_SIZE: (usize, usize) = (1000, 16);
/// The most figures that a note names.
const MOST_NAMED: usize = 8;

/// The report of a sweep. `variants` makes the JSON of each in turn.
pub(crate) fn sweep<'a, I>(
    swept: &'a Swept,
    extent: Extent,
    variants: impl Fn() -> I + 'a,
) -> Report<'a>
where
    I: Iterator<Item = Result<FrozenJson>> + 'a,
{
    let variant = move |(number, frozen): (usize, Result<FrozenJson>)| match frozen {
        Ok(frozen) => variant_json(swept, number, frozen),
        Err(error) => Json::Failed(error.to_string()),
    };
    let mut json = object! {
        "varied": swept.axes.all().iter().map(|axis| axis.name.as_str()).collect::<Value>(),
        "figures": swept.figures.all().iter().map(|figure| figure_json(swept, figure)).collect::<Value>(),
        "variants": Json::list(move || variants().enumerate().map(variant)),
    };
    let mut page = page(swept, extent);
    let (sheet, further_sheets) = sheet::sheets(swept);
    if let Some(rivalry) = &swept.rivalry {
        json.insert("roster", RosterView { swept, rivalry }.json());
    }
    if let Some(means) = Means::of(swept) {
        json.insert("means", means.json());
    }
    if let Some(moved) = &swept.drift {
        drift::add_drift(&mut page, swept, moved);
        json.insert("baseline", drift::json(swept, moved));
    }
    let has_held = swept.drift.as_ref().is_none_or(|drift| drift.beyond == 0);
    Report::new(page, json)
        .with_sheet(sheet)
        .with_further_sheets(further_sheets)
        .with_verdict(has_held)
}

fn variant_json<'a>(swept: &Swept, number: usize, frozen: FrozenJson) -> Json<'a> {
    let mut json = object! { "values": swept.axes.values(number).collect::<Value>() };
    let members = frozen.members.into_iter().map(|(key, text)| (key, Json::Raw(text)));
    json.extend(Json::Object(members.collect()));
    if let Some(notes) = frozen.notes {
        json.insert("notes", problems::json(&notes));
    }
    json
}

fn figure_json(swept: &Swept, figure: &Figure) -> Value {
    let end = |end: Option<(usize, f64)>| {
        end.map(|(variant, value)| {
            json!({ "value": value, "values": swept.axes.values(variant).collect::<Value>() })
        })
    };
    let (least, greatest) = ends(swept, figure).unzip();
    json!({
        "name": figure.name,
        "title": figure.title,
        "is_chance": figure.is_chance(),
        "least": end(least),
        "greatest": end(greatest),
    })
}

/// The first variants in which a figure is least and greatest, each with its value there.
fn ends(swept: &Swept, figure: &Figure) -> Option<((usize, f64), (usize, f64))> {
    let all = (0..swept.axes.count()).filter_map(|at| Some((at, figure.value(at)?)));
    all.map(|one| (one, one)).reduce(|(least, greatest), (one, _)| {
        (if one.1 < least.1 { one } else { least }, if one.1 > greatest.1 { one } else { greatest })
    })
}

fn page(swept: &Swept, extent: Extent) -> Page {
    let count = counted(swept.axes.count(), "variant");
    let mut page = Page::titled(format!("{}: {count}", swept.title));
    if let Some(runs) = swept.runs {
        page.text(format!("Each is sampled from {}, not exact.", counted(runs as usize, "run")));
    } else if swept.is_rolled {
        page.note(Line::sentence(
            "Each is rolled once, from the same seed. Solve them",
            Hint::With("odds"),
        ));
    }
    if swept.figures.all().is_empty() {
        page.note(Line::sentence(
            "Only lists or records are output, which have no figure",
            Hint::ListRows,
        ));
    }
    match (swept.axes.all(), &swept.rivalry) {
        (_, Some(rivalry)) => {
            RosterView { swept, rivalry }.add_to(&mut page, extent);
            add_other_figures(&mut page, swept, &swept.drawn);
        }
        ([axis], _) => {
            add_table(&mut page, swept, extent, pictures::positions(axis).is_none());
            pictures::add_curves(&mut page, swept, axis);
        }
        ([down, across], _) if !swept.drawn.is_empty() => {
            let figures = pictures::pictured(&mut page, swept);
            if let Some(lines) = Lines::of(swept) {
                lines.add_to(&mut page, &figures, size(extent).0);
            } else {
                pictures::add_maps(&mut page, &figures, down, across);
                add_ends(&mut page, swept);
                if let Some(means) = Means::of(swept).filter(|_| !figures.is_empty()) {
                    means.add_to(&mut page, &figures, size(extent).0);
                }
            }
            add_other_figures(&mut page, swept, &swept.drawn);
        }
        _ => {
            add_table(&mut page, swept, extent, true);
            add_ends(&mut page, swept);
        }
    }
    page
}

fn size(extent: Extent) -> (usize, usize) {
    if extent == Extent::Full { FULL_SIZE } else { SUMMARY_SIZE }
}

/// A row for each variant, or for some of them. Bars show the first figure that is drawn.
fn add_table(page: &mut Page, swept: &Swept, extent: Extent, has_bars: bool) {
    let (most_rows, most_figures) = size(extent);
    let all = swept.figures.all();
    let others = (0..all.len()).filter(|place| !swept.drawn.contains(place));
    let mut shown: Vec<usize> =
        swept.drawn.iter().copied().chain(others).take(most_figures).collect();
    shown.sort_unstable();
    let barred = swept.drawn.first().copied().filter(|_| has_bars);
    let rows = evenly(swept.axes.count(), Table::shown_of(swept.axes.count(), most_rows));

    let mut table = Table::default();
    for axis in swept.axes.all() {
        table.columns.push(Column {
            title: axis.name.clone(),
            numeric: pictures::positions(axis).is_some(),
        });
    }
    for &variant in &rows {
        table.rows.push(swept.axes.values(variant).map(|(_, value)| value.into()).collect());
    }
    for &place in &shown {
        let figure = &all[place];
        table.columns.push(Column::of_figures(&names::shortened(&words::header(swept, figure))));
        let is_whole = |value: f64| value.fract() == 0.0 && value.abs() < 1e15;
        let is_count = rows.iter().filter_map(|&at| figure.value(at)).all(is_whole);
        for (cells, &variant) in table.rows.iter_mut().zip(&rows) {
            cells.push(match figure.value(variant) {
                Some(count) if is_count && !figure.is_chance() => (count as i64).into(),
                value => words::text(swept, figure.measure, value).into(),
            });
        }
    }
    if let Some(figure) = barred.map(|place| &all[place]) {
        let scale = Scale::covering(rows.iter().filter_map(|&at| figure.value(at)).chain([0.0]));
        table.columns.push(Column::of_text(&names::shortened(&figure.title)));
        for (cells, &variant) in table.rows.iter_mut().zip(&rows) {
            cells.push(Cell::Bar(figure.value(variant).map_or(0.0, |value| scale.level(value))));
        }
    }
    page.table(table);
    if rows.len() < swept.axes.count() {
        let shown = format!("{} of the variants are listed, evenly spaced", rows.len());
        page.note(Line::sentence(shown, Hint::ListRows));
    }
    add_other_figures(page, swept, &shown);
}

/// Where the first figure that is drawn is least and greatest.
fn add_ends(page: &mut Page, swept: &Swept) {
    let Some(figure) = swept.drawn().next() else { return };
    let Some((least, greatest)) = ends(swept, figure) else { return };
    let mut table = Table::new(&["", ">", ""]);
    for (word, (variant, value)) in [("Least", least), ("Greatest", greatest)] {
        let text = words::text(swept, figure.measure, Some(value));
        let what = format!("{word} {}", names::shortened(&figure.name));
        row!(table, what, text, format!("with {}", swept.axes.title(variant)));
    }
    page.table(table);
}

/// Names the figures that are not at these places, and says how to see one.
fn add_other_figures(page: &mut Page, swept: &Swept, shown: &[usize]) {
    let others = swept.figures.all().iter().enumerate().filter(|(place, _)| !shown.contains(place));
    let others: Vec<String> = others.map(|(_, figure)| names::shortened(&figure.name)).collect();
    if !others.is_empty() {
        let message = format!("Other figures: {}. Show one", names::listed(&others, MOST_NAMED));
        page.note(Line::sentence(message, Hint::With("figures")));
    }
}
