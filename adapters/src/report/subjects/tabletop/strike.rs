//! Reports of a round of attack rolls.

use oddsmith_application::names::counted;
use oddsmith_application::tabletop::{StrikeOdds, StrikeRequest};
use oddsmith_domain::check::{Check, Landing, Round, Swing};

use super::d20;
use crate::report::Report;
use crate::report::model::{Json, Page, object};
use crate::report::subjects::odds;

/// A rolled round.
pub fn strike_roll<'a>(request: &'a StrikeRequest, round: &'a Round) -> Report<'a> {
    Report::new(roll_page(request, round), roll_json(request, round))
}

fn roll_page(request: &StrikeRequest, round: &Round) -> Page {
    let mut page = Page::titled(title(request));
    for (place, swing) in round.swings.iter().enumerate() {
        if round.swings.len() > 1 {
            page.heading(format!("Attack {}", place + 1));
        }
        page.table(d20::roll_table(&request.strike.check, &swing.roll));
        page.text(landing_text(swing));
        page.table(d20::applied_table(&swing.parts));
    }
    page.result(format!("Damage: {}.", round.damage));
    page
}

fn landing_text(Swing { roll, landing, damage, .. }: &Swing) -> String {
    match landing {
        Landing::Miss if roll.kept == 1 => "A natural 1 misses.".to_owned(),
        Landing::Miss => format!("{} misses.", roll.total),
        Landing::Hit => format!("{} hits, for {damage}:", roll.total),
        Landing::Critical => {
            format!("A natural {} is a critical hit, with twice the dice, for {damage}:", roll.kept)
        }
    }
}

fn roll_json<'a>(request: &'a StrikeRequest, round: &'a Round) -> Json<'a> {
    let attacks = || round.swings.iter().map(|swing| swing_json(&request.strike.check, swing));
    object! {
        "ac": request.armor_class,
        "damage": round.damage,
        "attacks": Json::list(attacks),
    }
}

fn swing_json<'a>(check: &Check, swing: &'a Swing) -> Json<'a> {
    let mut json = d20::roll_json(check, &swing.roll);
    json.extend(object! {
        "hit": swing.landing != Landing::Miss,
        "critical": swing.landing == Landing::Critical,
        "damage": swing.damage,
        "damage_parts": d20::applied_json(&swing.parts),
    });
    json
}

/// A solved round.
pub fn strike_odds<'a>(request: &StrikeRequest, solved: &'a StrikeOdds) -> Report<'a> {
    Report::new(odds_page(request, solved), odds_json(request, solved))
        .with_sheet(odds::sheet(vec![("damage", &solved.damage)]))
}

fn odds_page(request: &StrikeRequest, solved: &StrikeOdds) -> Page {
    let strike = &request.strike;
    let mut page = Page::titled(title(request));
    let attacks = counted(strike.attacks() as usize, "attack");
    page.text(format!("{attacks}: {}", d20::formula(&strike.check)));
    for (when, parts) in [
        ("each hit", &strike.damage),
        ("the first hit", &strike.first_hit),
        ("a critical hit", &strike.on_critical),
    ] {
        if !parts.is_empty() {
            page.text(format!("On {when}: {}", d20::sum(parts)));
        }
    }
    let hit = odds::chance(&solved.hit);
    let critical = odds::chance(&solved.critical);
    page.result(format!("Chance that an attack hits: {hit}; critically: {critical}"));
    odds::add_histogram(&mut page, "Damage of the round", &solved.damage);
    page
}

fn odds_json<'a>(request: &StrikeRequest, solved: &'a StrikeOdds) -> Json<'a> {
    object! {
        "ac": request.armor_class,
        "hit": odds::chance_json(&solved.hit),
        "critical": odds::chance_json(&solved.critical),
        "damage": odds::json(&solved.damage),
    }
}

fn title(request: &StrikeRequest) -> String {
    format!("{} against AC {}", request.title, request.armor_class)
}
