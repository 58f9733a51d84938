//! The parts of a balance report, put together.

use std::rc::Rc;

use oddsmith_application::combat::Grid;
use oddsmith_application::names::counted;
use oddsmith_application::{Code, Hint, Problem};

use super::findings::add_findings;
use super::heat::{heat_map, large_heat_map};
use super::highlights::add_highlights;
use super::ranking::RankedGrid;
use super::search::{Search, add_found};
use super::sheet::{further_sheets, sheet};
use super::view::BalanceView;
use crate::report::Report;
use crate::report::model::{Json, Line, Page, object, problems};

/// A page stops after the group that brings it to so many groups, or so many ranked items. Chosen
/// to keep it of a bounded size.
const MOST_GROUPS: usize = 200;
const MOST_RANKED: usize = 50_000;
const MOST_GROUPS_FOUND: usize = 20;

/// Heat maps and summaries.
pub fn balance<'a>(
    grids: &'a [Grid],
    skipped: &[Problem],
    notes: &[Problem],
    view: &BalanceView,
) -> Report<'a> {
    let ranked: Vec<_> = grids.iter().map(|grid| Rc::new(RankedGrid::new(grid))).collect();
    let page = page(&ranked, skipped, view);
    let undecided = undecided_note(&ranked);
    let json = object! {
        "cells": Json::list(|| grids.iter().flat_map(cells_json)),
        "rankings": Json::list(move || ranked.clone().into_iter().map(|ranked| ranked.json())),
        "skipped": problems::json(skipped),
    };
    Report::new(page, json)
        .with_sheet(sheet(grids, view.layout))
        .with_further_sheets(further_sheets(grids, view.layout))
        .with_list_of_notes(notes.to_vec())
        .with_notes(undecided.as_slice())
}

/// A note if the search for outclassed items met its limit.
fn undecided_note(grids: &[Rc<RankedGrid<'_>>]) -> Option<Problem> {
    let rankings = grids.iter().flat_map(|ranked| [&ranked.weapons, &ranked.armors]);
    let standings = rankings.flat_map(|ranking| &ranking.standings);
    let undecided = standings.filter(|standing| standing.is_undecided).count();
    let message = format!(
        "{} may be outclassed, but had too many rivals to try; compare fewer at once",
        counted(undecided, "more item")
    );
    (undecided > 0).then(|| Problem::new(message).with_code(Code::Note))
}

fn page(grids: &[Rc<RankedGrid<'_>>], skipped: &[Problem], view: &BalanceView) -> Page {
    let mut page = Page::default();
    if view.search != Search::default() {
        let found = grids.iter().filter(|ranked| add_found(&mut page, ranked, &view.search));
        match found.take(MOST_GROUPS_FOUND).count() {
            0 => page.result("No pair is found."),
            MOST_GROUPS_FOUND => {
                page.note(format!("The search stops at {MOST_GROUPS_FOUND} groups."))
            }
            _ => {}
        }
    }
    let mut items_shown = 0;
    for (place, ranked) in grids.iter().enumerate() {
        if place == MOST_GROUPS || items_shown >= MOST_RANKED {
            let rest = format!("Not shown: {}", counted(grids.len() - place, "more group"));
            page.note(Line::phrase(&rest, Hint::ListRows));
            break;
        }
        for ranking in [&ranked.weapons, &ranked.armors] {
            items_shown += ranking.standings.len().min(view.top.saturating_mul(2));
        }
        let grid = ranked.grid;
        page.heading(title(grid));
        if grid.weapons().is_empty() || grid.armors().is_empty() {
            continue;
        }
        if let Some(map) = heat_map(grid) {
            page.add(map);
        } else if view.is_full() {
            page.add(large_heat_map(ranked));
        }
        ranked.add_rankings(&mut page, view.top);
        add_findings(&mut page, ranked, view.top);
        add_highlights(&mut page, grid, view.highlights(place));
    }
    if !skipped.is_empty() {
        page.note(format!("Rows were skipped for {}.", counted(skipped.len(), "fault")));
    }
    page
}

fn title(grid: &Grid) -> String {
    let group = grid.name().map_or(String::new(), |name| format!("Group {name}: "));
    let weapons = counted(grid.weapons().len(), "weapon");
    let armors = counted(grid.armors().len(), "armor");
    let hp = match grid.armors() {
        [] => String::new(),
        [(_, hp), rest @ ..] if rest.iter().all(|(_, other)| other == hp) => {
            format!(" at {} HP", hp.get())
        }
        _ => ", each with its own HP".to_owned(),
    };
    format!("{group}{weapons} against {armors}{hp}")
}

fn cells_json(grid: &Grid) -> impl Iterator<Item = Json<'_>> {
    grid.pairs().map(|(weapon, armor)| cell_json(grid, weapon, armor))
}

fn cell_json<'a>(grid: &Grid, weapon: usize, armor: usize) -> Json<'a> {
    let cell = grid.cell(weapon, armor);
    let (target, hp) = &grid.armors()[armor];
    let mut json = object! {
        "weapon": grid.weapons()[weapon].name.as_str(),
        "armor": target.name.as_str(),
        "mean_damage": cell.mean_damage(),
        "mean_hits": cell.mean_hits(),
        "hp": hp.get(),
    };
    if let Some((dps, time_to_kill)) = grid.pace(weapon, cell.mean_damage(), cell.mean_hits()) {
        json.insert("dps", dps);
        json.insert("time_to_kill", time_to_kill);
    }
    if let Some(group) = grid.name() {
        json.insert("group", group);
    }
    json
}
