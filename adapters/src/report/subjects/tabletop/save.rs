//! Reports of saving throws against damage.

use oddsmith_application::tabletop::{CheckRequest, SaveOdds};
use oddsmith_domain::check::{SaveRoll, SavingThrow};

use super::d20;
use crate::report::Report;
use crate::report::model::{Json, Page, object};
use crate::report::subjects::odds;

/// A rolled saving throw.
pub fn save_roll<'a>(request: &CheckRequest, save: &SavingThrow, roll: &'a SaveRoll) -> Report<'a> {
    Report::new(roll_page(request, save, roll), roll_json(save, roll))
}

fn roll_page(request: &CheckRequest, save: &SavingThrow, rolled: &SaveRoll) -> Page {
    let mut page = Page::titled(d20::title(request));
    page.table(d20::roll_table(&save.check, &rolled.roll));
    let total = rolled.roll.total;
    page.text(if !rolled.success {
        format!("{total} fails, and takes all of:")
    } else if save.half_on_success {
        format!("{total} saves, and takes half of:")
    } else {
        format!("{total} saves.")
    });
    page.table(d20::applied_table(&rolled.parts));
    page.result(format!("Damage: {}.", rolled.damage));
    page
}

fn roll_json<'a>(save: &SavingThrow, rolled: &'a SaveRoll) -> Json<'a> {
    let mut json = d20::roll_json(&save.check, &rolled.roll);
    json.extend(object! {
        "dc": save.dc,
        "success": rolled.success,
        "damage": rolled.damage,
        "damage_parts": d20::applied_json(&rolled.parts),
    });
    json
}

/// A solved saving throw.
pub fn save_odds<'a>(
    request: &CheckRequest,
    save: &SavingThrow,
    solved: &'a SaveOdds,
) -> Report<'a> {
    Report::new(odds_page(request, save, solved), odds_json(save, solved))
        .with_sheet(odds::sheet(vec![("damage", &solved.damage)]))
}

fn odds_page(request: &CheckRequest, save: &SavingThrow, solved: &SaveOdds) -> Page {
    let mut page = Page::titled(d20::title(request));
    page.text(d20::formula(&save.check));
    let on_success = if save.half_on_success { "half" } else { "none" };
    page.text(format!("On a failure: {}; on a success, {on_success}", d20::sum(&save.damage)));
    page.result(format!("Chance of success: {}", odds::chance(&solved.success)));
    odds::add_histogram(&mut page, "Damage", &solved.damage);
    page
}

fn odds_json<'a>(save: &SavingThrow, solved: &'a SaveOdds) -> Json<'a> {
    let mut json = odds::chance_json(&solved.success);
    json.extend(d20::stance_json(&save.check));
    json.insert("dc", save.dc);
    json.insert("damage", odds::json(&solved.damage));
    json
}
