//! Reports of saving throws against damage.

use oddsmith_application::tabletop::{CheckRequest, SaveOdds};
use oddsmith_domain::check::{SaveRoll, SavingThrow};

use super::{d20, defenses, left_out};
use crate::report::Report;
use crate::report::model::{Json, Page, object};
use crate::report::subjects::odds;

/// A rolled saving throw.
pub fn save_roll<'a>(request: &CheckRequest, save: &SavingThrow, roll: &'a SaveRoll) -> Report<'a> {
    Report::new(roll_page(request, save, roll), roll_json(request, save, roll))
}

fn roll_page(request: &CheckRequest, save: &SavingThrow, rolled: &SaveRoll) -> Page {
    let mut page = Page::titled(d20::title(request));
    page.table(d20::roll_table(&save.check, &rolled.roll));
    let total = rolled.roll.total;
    let outcome = if rolled.success { "saves" } else { "fails" };
    page.text(match share_text(save, rolled.success) {
        "none" => format!("{total} {outcome}{}.", evasion_text(save)),
        share => format!("{total} {outcome}{}, and takes {share} of:", evasion_text(save)),
    });
    page.table(d20::applied_table(&rolled.parts));
    defenses::add_adjusted(&mut page, &rolled.adjusted);
    page.result(format!("Damage: {}.", rolled.damage));
    page.table(left_out::table(&request.left_out));
    page
}

fn share_text(save: &SavingThrow, success: bool) -> &'static str {
    match save.share_taken(success) {
        None => "none",
        Some(1) => "all",
        Some(_) => "half",
    }
}

/// What lets the target evade, if that changes anything.
fn evasion(save: &SavingThrow) -> Option<&str> {
    save.evasion.as_deref().filter(|_| save.half_on_success)
}

fn evasion_text(save: &SavingThrow) -> String {
    evasion(save).map_or(String::new(), |origin| format!(", with {origin}"))
}

/// What a rolled and a solved saving throw both have.
fn shared_json<'a>(request: &CheckRequest, save: &SavingThrow) -> Json<'a> {
    let mut json = defenses::json(&save.defenses);
    json.insert("evasion", evasion(save));
    json.insert("not_applied", left_out::json(&request.left_out));
    json
}

fn roll_json<'a>(request: &CheckRequest, save: &SavingThrow, rolled: &'a SaveRoll) -> Json<'a> {
    let mut json = d20::roll_json(&save.check, &rolled.roll);
    json.extend(object! {
        "dc": save.dc,
        "success": rolled.success,
        "damage": rolled.damage,
        "damage_parts": d20::applied_json(&rolled.parts),
        "adjusted": defenses::adjusted_json(&rolled.adjusted),
    });
    json.extend(shared_json(request, save));
    json
}

/// A solved saving throw.
pub fn save_odds<'a>(
    request: &CheckRequest,
    save: &SavingThrow,
    solved: &'a SaveOdds,
) -> Report<'a> {
    Report::new(odds_page(request, save, solved), odds_json(request, save, solved))
        .with_sheet(odds::sheet(vec![("damage", &solved.damage)]))
}

fn odds_page(request: &CheckRequest, save: &SavingThrow, solved: &SaveOdds) -> Page {
    let mut page = Page::titled(d20::title(request));
    page.text(d20::formula(&save.check));
    let (damage, on_success) = (d20::sum(&save.damage), share_text(save, true));
    let half = if share_text(save, false) == "half" { "half of " } else { "" };
    page.text(format!(
        "On a failure: {half}{damage}; on a success, {on_success}{}",
        evasion_text(save)
    ));
    defenses::add_line(&mut page, &save.defenses);
    page.result(format!("Chance of success: {}", odds::chance(&solved.success)));
    odds::add_histogram(&mut page, "Damage", &solved.damage);
    page.table(left_out::table(&request.left_out));
    page
}

fn odds_json<'a>(request: &CheckRequest, save: &SavingThrow, solved: &'a SaveOdds) -> Json<'a> {
    let mut json = odds::chance_json(&solved.success);
    json.extend(d20::stance_json(&save.check));
    json.insert("dc", save.dc);
    json.insert("damage", odds::json(&solved.damage));
    json.extend(shared_json(request, save));
    json
}
