//! Reports of attack rolls and saving throws.

use oddsmith_application::tabletop::{CheckRequest, SaveOdds, StrikeOdds, StrikeRequest};
use oddsmith_domain::check::{Landing, Modifier, Round, SaveRoll, SavingThrow, Swing};

use super::check::{self, added, applied_json, applied_rows, d20_json, d20_rows};
use super::json::{Json, object};
use super::page::{Page, Table, counted};
use super::{Report, odds};

/// A rolled round.
pub fn strike_roll<'a>(request: &'a StrikeRequest, round: &'a Round) -> Report<'a> {
    let mut page = Page::titled(title(request));
    for (number, Swing { roll, landing, parts, damage, .. }) in (1..).zip(&round.swings) {
        if round.swings.len() > 1 {
            page.heading(format!("Attack {number}"));
        }
        let mut table = Table::new(&["", ">", ""]);
        d20_rows(&mut table, &request.strike.check, roll);
        page.table(table);
        page.text(match landing {
            Landing::Miss if roll.kept == 1 => "A natural 1 misses.".to_owned(),
            Landing::Miss => format!("{} misses.", roll.total),
            Landing::Hit => format!("{} hits, for {damage}:", roll.total),
            Landing::Critical => format!(
                "A natural {} is a critical hit, with twice the dice, for {damage}:",
                roll.kept
            ),
        });
        let mut table = Table::new(&["", ">", ""]);
        applied_rows(&mut table, parts);
        page.table(table);
    }
    page.result(format!("Damage: {}.", round.damage));
    let swing = |swing: &'a Swing| {
        let mut json = d20_json(&request.strike.check, &swing.roll);
        json.extend(object! {
            "hit": swing.landing != Landing::Miss, "critical": swing.landing == Landing::Critical,
            "damage": swing.damage, "damage_parts": applied_json(&swing.parts),
        });
        json
    };
    let attacks = Json::list(move || round.swings.iter().map(swing));
    Report::new(
        page,
        object! { "ac": request.armor_class, "damage": round.damage, "attacks": attacks },
    )
}

/// A solved round.
pub fn strike_odds<'a>(request: &StrikeRequest, solved: &'a StrikeOdds) -> Report<'a> {
    let (mut page, strike) = (Page::titled(title(request)), &request.strike);
    page.text(format!(
        "{}: {}",
        counted(strike.attacks() as usize, "attack"),
        check::formula(&strike.check)
    ));
    for (when, parts) in [
        ("each hit", &strike.damage),
        ("the first hit", &strike.first_hit),
        ("a critical hit", &strike.on_critical),
    ] {
        if !parts.is_empty() {
            page.text(format!("On {when}: {}", sum(parts)));
        }
    }
    let (hit, critical) = (odds::chance(&solved.hit), odds::chance(&solved.critical));
    page.result(format!("Chance that an attack hits: {hit}; critically: {critical}"));
    odds::histogram(&mut page, "Damage of the round", &solved.damage);
    let json = object! {
        "ac": request.armor_class, "hit": odds::chance_json(&solved.hit),
        "critical": odds::chance_json(&solved.critical), "damage": odds::json(&solved.damage),
    };
    Report::new(page, json).with_sheet(odds::sheet(vec![("damage", &solved.damage)]))
}

/// A rolled saving throw.
pub fn save_roll<'a>(request: &CheckRequest, save: &SavingThrow, roll: &'a SaveRoll) -> Report<'a> {
    let mut page = Page::titled(check::title(request));
    let mut table = Table::new(&["", ">", ""]);
    d20_rows(&mut table, &save.check, &roll.roll);
    page.table(table);
    page.text(match (roll.success, save.half_on_success) {
        (false, _) => format!("{} fails, and takes all of:", roll.roll.total),
        (true, true) => format!("{} saves, and takes half of:", roll.roll.total),
        (true, false) => format!("{} saves.", roll.roll.total),
    });
    let mut table = Table::new(&["", ">", ""]);
    applied_rows(&mut table, &roll.parts);
    page.table(table);
    page.result(format!("Damage: {}.", roll.damage));
    let mut json = d20_json(&save.check, &roll.roll);
    json.extend(object! {
        "dc": save.dc, "success": roll.success, "damage": roll.damage, "damage_parts": applied_json(&roll.parts),
    });
    Report::new(page, json)
}

/// A solved saving throw.
pub fn save_odds<'a>(
    request: &CheckRequest,
    save: &SavingThrow,
    solved: &'a SaveOdds,
) -> Report<'a> {
    let mut page = Page::titled(check::title(request));
    page.text(check::formula(&save.check));
    page.text(format!(
        "On a failure: {}; on a success, {}",
        sum(&save.damage),
        if save.half_on_success { "half" } else { "none" }
    ));
    page.result(format!("Chance of success: {}", odds::chance(&solved.success)));
    odds::histogram(&mut page, "Damage", &solved.damage);
    let mut json = odds::chance_json(&solved.success);
    json.extend(check::stance_json(&save.check));
    json.extend(object! { "dc": save.dc, "damage": odds::json(&solved.damage) });
    Report::new(page, json).with_sheet(odds::sheet(vec![("damage", &solved.damage)]))
}

fn title(request: &StrikeRequest) -> String {
    format!("{} against AC {}", request.title, request.armor_class)
}

/// `1d8 (Longsword) + 3 (Strength)`.
pub(super) fn sum(parts: &[Modifier]) -> String {
    added(parts).trim_start().trim_start_matches("+ ").to_owned()
}
