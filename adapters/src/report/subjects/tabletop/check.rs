//! Reports of d20 checks.

use oddsmith_application::Chance;
use oddsmith_application::tabletop::{CheckOdds, CheckRequest, TierOdds};
use oddsmith_domain::check::CheckRoll;
use serde_json::Value;

use super::{d20, left_out};
use crate::report::Report;
use crate::report::model::{Cell, Json, Page, Sheet, Table, object, row};
use crate::report::subjects::odds;

/// A rolled check. Without a threshold, `odds` adds the chance that each tier had.
pub fn check_roll<'a>(
    request: &'a CheckRequest,
    roll: &'a CheckRoll,
    odds: Option<&'a CheckOdds>,
) -> Report<'a> {
    Report::new(roll_page(request, roll, odds), roll_json(request, roll, odds))
}

fn roll_page(request: &CheckRequest, roll: &CheckRoll, solved: Option<&CheckOdds>) -> Page {
    let mut page = Page::titled(d20::title(request));
    page.table(d20::roll_table(&request.check, roll));
    let total = roll.total;
    let natural = roll.natural().map_or(String::new(), |face| format!(", with a natural {face}"));
    page.result(match request.dc {
        Some(dc) if roll.succeeds(dc) => format!("Success: {total} reaches DC {dc}{natural}."),
        Some(dc) => format!("Failure: {total} is short of DC {dc}{natural}."),
        None => format!("Total: {total}{natural}."),
    });
    if let Some(solved) = solved {
        page.table(tiers_table(&solved.tiers, Some(roll)));
    }
    page.table(left_out::table(&request.left_out));
    page
}

fn roll_json<'a>(
    request: &CheckRequest,
    roll: &'a CheckRoll,
    solved: Option<&'a CheckOdds>,
) -> Json<'a> {
    let mut json = d20::roll_json(&request.check, roll);
    json.insert("dc", request.dc);
    json.insert("success", request.dc.map(|dc| roll.succeeds(dc)));
    json.insert("not_applied", left_out::json(&request.left_out));
    if let Some(solved) = solved {
        json.insert("tiers", tiers_json(&solved.tiers));
    }
    json
}

/// A solved check.
pub fn check_odds<'a>(request: &'a CheckRequest, solved: &'a CheckOdds) -> Report<'a> {
    Report::new(odds_page(request, solved), odds_json(request, solved))
        .with_sheet(odds_sheet(request, solved))
}

/// A solved check, which lists the chance of each tier even where it has a threshold of its own.
pub(crate) fn check_odds_and_tiers<'a>(
    request: &'a CheckRequest,
    solved: &'a CheckOdds,
) -> Report<'a> {
    let mut report = check_odds(request, solved);
    if solved.success.is_some() {
        let page = &mut report.contents.page;
        page.heading("Against each difficulty");
        page.table(tiers_table(&solved.tiers, None));
    }
    report
}

fn odds_page(request: &CheckRequest, solved: &CheckOdds) -> Page {
    let mut page = Page::titled(d20::title(request));
    page.text(d20::formula(&request.check));
    match &solved.success {
        Some(success) => page.result(format!("Chance of success: {}", odds::chance(success))),
        None => page.table(tiers_table(&solved.tiers, None)),
    }
    page.table(left_out::table(&request.left_out));
    page
}

fn odds_json<'a>(request: &CheckRequest, solved: &'a CheckOdds) -> Json<'a> {
    let mut json = match &solved.success {
        Some(success) => odds::chance_json(success),
        None => object! { "p": Value::Null },
    };
    json.extend(d20::stance_json(&request.check));
    json.extend(object! {
        "dc": request.dc,
        "modifiers": d20::modifiers_json(&request.check.modifiers),
        "tiers": tiers_json(&solved.tiers),
        "distribution": odds::json(&solved.total),
        "not_applied": left_out::json(&request.left_out),
    });
    json
}

/// The threshold that was asked about, if any, then each tier.
fn odds_sheet<'a>(request: &'a CheckRequest, solved: &'a CheckOdds) -> Sheet<'a> {
    Sheet::new(["difficulty", "dc", "p", "fraction"], || {
        let mut rows = Vec::new();
        if let (Some(dc), Some(success)) = (request.dc, &solved.success) {
            rows.push(sheet_row("asked", dc, success));
        }
        for TierOdds { tier, success, .. } in &solved.tiers {
            rows.push(sheet_row(&tier.name, tier.dc, success));
        }
        rows.into_iter()
    })
    .with_chances(&["p"])
}

fn sheet_row(difficulty: &str, dc: i64, success: &Chance) -> Vec<Value> {
    vec![difficulty.into(), dc.into(), success.p.into(), success.fraction.clone().into()]
}

/// The chance of each tier, beside how a roll fared against it, or else beside a bar.
fn tiers_table(tiers: &[TierOdds], roll: Option<&CheckRoll>) -> Table {
    let last_title = if roll.is_some() { "This roll" } else { "" };
    let mut table = Table::new(&["Difficulty", ">DC", ">Chance", last_title]);
    for TierOdds { tier, success, .. } in tiers {
        let last_cell = match roll {
            Some(roll) if roll.succeeds(tier.dc) => Cell::from("succeeds"),
            Some(_) => Cell::from("fails"),
            None => Cell::Bar(success.p),
        };
        row!(table, &tier.name, tier.dc, odds::chance(success), last_cell);
    }
    table
}

fn tiers_json(tiers: &[TierOdds]) -> Json<'_> {
    Json::list(|| tiers.iter().map(tier_json))
}

fn tier_json<'a>(TierOdds { tier, success, .. }: &TierOdds) -> Json<'a> {
    let mut json = object! {
        "id": tier.id.as_str(),
        "name": tier.name.as_str(),
        "dc": tier.dc,
    };
    json.extend(odds::chance_json(success));
    json
}
