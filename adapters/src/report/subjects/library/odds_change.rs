//! The odds before and after, as a siding plan and a comparison both show them.

use oddsmith_application::Precision;
use oddsmith_application::library::decks::Going;
use oddsmith_application::library::hands::{ChangedLine, OPENING_HAND, OddsChange};
use oddsmith_domain::hand::HandOdds;
use serde_json::{Value, json};

use super::hands::{BROKEN, NOT_COUNTED, chance_json, chance_text, why_broken};
use super::matches::{add_changed_matches, changed_matches_json};
use crate::report::Report;
use crate::report::model::{Cell, Column, Json, Page, Sheet, Table};

const CHANCES: [&str; 4] = ["before", "after", "before_one_more_card", "after_one_more_card"];

/// A report that goes on with the odds. The page has those of one turn, if `only` names one.
pub(super) fn with_odds<'a>(
    mut page: Page,
    mut json: Json<'a>,
    odds: &'a OddsChange,
    only: Option<Going>,
    precision: Precision,
) -> Report<'a> {
    if !odds.lines.is_empty() {
        let turns = if only.is_some() { only.as_slice() } else { Going::ALL };
        page.heading("Opening hands, before → after");
        page.table(table(odds, turns, precision));
        add_changed_matches(&mut page, &odds.matches);
        page.note(format!("A change is in points of percentage. {NOT_COUNTED}"));
    }
    let lines = odds.lines.iter().map(|line| line_json(line, precision));
    let broken = odds.broken.iter().map(|it| json!({"name": it.name, "error": it.problem.message}));
    json.insert("draw", odds.draw);
    json.insert("conditions", lines.collect::<Value>());
    json.insert("broken", broken.collect::<Value>());
    json.insert("matches", changed_matches_json(&odds.matches));
    let notes: Vec<_> = odds.broken.iter().map(why_broken).chain(odds.notes.clone()).collect();
    Report::new(page, json).with_sheet(sheet(&odds.lines)).with_notes(&notes)
}

/// The odds before and after on one turn, if both decks have the cards for it.
fn on_turn(ChangedLine { before, after, .. }: &ChangedLine, going: Going) -> Option<[HandOdds; 2]> {
    match going {
        Going::First => Some([before.first, after.first]),
        Going::Second => Some([before.second?, after.second?]),
    }
}

fn table(odds: &OddsChange, turns: &[Going], precision: Precision) -> Table {
    let mut table = Table::new(&[""]);
    for &going in turns {
        let title = match odds.draw {
            OPENING_HAND => format!("Going {}", going.id()),
            draw => format!("In {}", draw + u32::from(going == Going::Second)),
        };
        table.columns.extend([Column::of_figures(&title), Column::of_figures("Change")]);
    }
    for line in &odds.lines {
        let figures = turns.iter().flat_map(|&going| cells(on_turn(line, going), precision));
        table
            .rows
            .push([line.before.name.clone()].into_iter().chain(figures).map(Cell::from).collect());
    }
    for broken in &odds.broken {
        let mut row = vec![Cell::from(&broken.name), Cell::from(BROKEN)];
        row.resize(table.columns.len(), Cell::from(""));
        table.rows.push(row);
    }
    table
}

/// `33.76% → 42.71%` and `+8.95`. Odds that are exactly the same have no change.
fn cells(odds: Option<[HandOdds; 2]>, precision: Precision) -> [String; 2] {
    let Some([before, after]) = odds else { return Default::default() };
    let [from, to] = [before, after].map(|odds| chance_text(odds, precision));
    if before.fraction() == after.fraction() {
        return [to, String::new()];
    }
    let gap = if precision == Precision::Fractions { '\n' } else { ' ' };
    [format!("{from}{gap}→ {to}"), format!("{:+.2}", 100.0 * (after.p() - before.p()))]
}

fn line_json(line: &ChangedLine, precision: Precision) -> Value {
    let turn = |[before, after]: [HandOdds; 2]| {
        json!({
            "before": chance_json(before, precision),
            "after": chance_json(after, precision),
            "change": after.p() - before.p(),
        })
    };
    json!({
        "name": line.before.name,
        "first": on_turn(line, Going::First).map(turn),
        "second": on_turn(line, Going::Second).map(turn),
    })
}

pub(super) fn sheet(lines: &[ChangedLine]) -> Sheet<'_> {
    let row = |ChangedLine { before, after, .. }: &ChangedLine| {
        let chances = [Some(before.first), Some(after.first), before.second, after.second];
        let chances = chances.map(|odds| json!(odds.map(HandOdds::p)));
        [json!(before.name)].into_iter().chain(chances).collect()
    };
    Sheet::new(["condition"].into_iter().chain(CHANCES), move || lines.iter().map(row))
        .with_chances(&CHANCES)
}
